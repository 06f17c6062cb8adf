//! The vertex layouts that Rust structs give. The ui-tests cover those that fail.
#![allow(dead_code, reason = "only the layouts of these structs matter")]

mod random;

use wgsl_const::host::{VertexComponent::*, VertexLayout};
use wgsl_const::{Shader, host_struct, shader, vertex_layout};

static MESH: Shader = shader!("
    enable f16;
    struct Instance { @location(8) model_0: vec4f, @location(9) model_1: vec4f, @location(10) id: u32 }
    @vertex fn main(
        @location(3) position: vec3f, @builtin(vertex_index) index: u32, @location(0) normal: vec3f,
        @location(1) texCoord: vec2f, @location(2) joints: vec4u, @location(4) weight: vec2h,
        @location(5) cell: vec2i, instance: Instance,
    ) -> @builtin(position) vec4f { return vec4f(); }", wgsl);

#[repr(C)]
struct Vertex {
    position: glam::Vec3,
    normal: [i8; 4],
    uv: [u16; 2],
    unread: f32,
    joints: [u8; 4],
    weight: [u16; 2],
    cell: [i16; 2],
}

#[repr(C)]
struct Instance {
    id: u32,
    model: [[f32; 4]; 4],
}
host_struct!(Instance { id, model });

const LAYOUT: VertexLayout = vertex_layout!(MESH, "main",
    vertex: Vertex { position, normal, uv as "texCoord", unread, joints, weight, cell },
    instance: Instance,
);

#[test]
fn each_input_is_fed_by_the_field_of_its_name() {
    let buffers: Vec<_> = LAYOUT
        .buffers()
        .iter()
        .map(|it| (it.stride, it.per_instance))
        .collect();
    assert_eq!(buffers, [(36, false), (68, true)]);
    let attributes: Vec<_> = LAYOUT
        .attributes()
        .iter()
        .map(|it| {
            (
                it.location,
                it.buffer,
                it.offset,
                it.component,
                it.components,
            )
        })
        .collect();
    assert_eq!(
        attributes,
        [
            (3, 0, 0, Float32, 3),
            (0, 0, 12, Snorm8, 4),
            (1, 0, 16, Unorm16, 2),
            (2, 0, 24, Uint8, 4),
            (4, 0, 28, Float16, 2),
            (5, 0, 32, Sint16, 2),
            (8, 1, 4, Float32, 4),
            (9, 1, 20, Float32, 4),
            (10, 1, 0, Uint32, 1),
        ]
    );
}

/// The buffer and the number of components that feed each location, for an entry point with these
/// structs and parameters.
macro_rules! fed {
    ($structs:literal, $parameters:literal, $($buffers:tt)*) => {{
        static SHADER: Shader = shader!(
            concat!($structs, "@vertex fn main(", $parameters, ") -> @builtin(position) vec4f { return vec4f(); }"),
            wgsl
        );
        let mut attributes = vertex_layout!(SHADER, "main", $($buffers)*).attributes().to_vec();
        attributes.sort_by_key(|it| it.location);
        Vec::from_iter(attributes.iter().map(|it| (it.buffer, it.components)))
    }};
}

#[repr(C)]
struct Mesh {
    position: [f32; 3],
}
host_struct!(Mesh { position });

#[repr(C)]
struct Placed {
    position: [f32; 3],
    scale: f32,
}

#[test]
fn inputs_of_one_name_get_the_fields_of_their_own_structs() {
    // Each time the parameters and the locations stand against the order of the buffers.
    let by_name = fed!(
        "struct Other { @location(0) position: vec3f } struct Mesh { @location(1) position: vec3f }",
        "o: Other, m: Mesh", vertex: self::Mesh { position }, instance: Placed { position }
    );
    let by_step = fed!(
        "struct InstanceIn { @location(0) position: vec3f }",
        "i: InstanceIn, @location(1) position: vec3f", vertex: Mesh, instance: Placed { position }
    );
    let by_listing = fed!(
        "struct A { @location(0) position: vec3f } struct Placed { @location(1) position: vec3f }",
        "a: A, p: Placed", vertex: Mesh, instance: Placed { position as "A.position" }
    );
    assert_eq!([by_name, by_step, by_listing], [[(1, 3), (0, 3)]; 3]);
    let by_sibling = fed!(
        "struct A { @location(0) position: vec3f, @location(2) scale: f32 } struct B { @location(1) position: vec3f }",
        "a: A, b: B", vertex: Mesh, instance: Placed { position, scale }
    );
    assert_eq!(by_sibling, [(1, 3), (0, 3), (1, 1)]);
}

#[test]
fn with_no_other_clue_they_pair_in_order() {
    let morph = fed!(
        "struct From { @location(0) position: vec3f } struct To { @location(1) position: vec3f }",
        "a: From, b: To", vertex: Mesh, vertex: Mesh
    );
    assert_eq!(morph, [(0, 3), (1, 3)]);
}

#[test]
fn a_field_that_only_another_struct_has_an_input_for_is_skipped() {
    let shadow = fed!(
        "struct Mesh { @location(0) position: vec3f }",
        "m: Mesh", instance: Placed { position, scale }, vertex: Mesh
    );
    assert_eq!(shadow, [(1, 3)]);
}

#[test]
fn a_field_may_be_narrower_or_wider_than_its_input() {
    let fed = fed!("", "@location(0) position: vec2f, @location(1) scale: vec4f", vertex: Placed { position, scale });
    assert_eq!(fed, [(0, 3), (0, 1)]);
}
