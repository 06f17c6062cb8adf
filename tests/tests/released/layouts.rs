//! Rust types that have a shader's layout.
#![allow(dead_code, reason = "only the layouts of these structs matter")]

use glam::*;
use wgsl_const::host::{HostLayout, HostType, LayoutMismatch};
use wgsl_const::host::{VertexAttribute, VertexBuffer, VertexComponent, VertexLayout};
use wgsl_const::{Artifact, Shader, assert_layout, compile, freeze, host_struct, vertex_layout};
use wgsl_const_gpu as _;

const ARTIFACT: Artifact = compile(
    "enable f16;
     struct Light { position: vec3f, color: vec3f, flags: u32, _unused: vec4u }
     struct Scene { viewProj: mat4x4f, normal: mat3x3f, tone: vec2h, uv: vec2f, sun: Light, lamps: array<Light> }
     struct Signed { value: atomic<i32>, loop_: array<i32, 2> }
     @group(0) @binding(0) var<storage> scene: Scene;
     @group(0) @binding(1) var<storage> points: array<vec3f>;
     var<immediate> time: f32;

     struct Instance { @location(13) model_0: vec4f, @location(14) model_1: vec4f }
     @vertex fn place(
         @location(0) a: vec4u, @location(1) b: vec4i, @location(2) c: vec4f, @location(3) d: vec3f,
         @location(4) e: vec2u, @location(5) f: vec2i, @location(6) g: vec2f, @location(7) h: vec2f,
         @location(8) i: vec2h, @location(9) texCoord: vec3f, @location(10) k: u32, @location(11) l: i32,
         @builtin(vertex_index) index: u32, instance: Instance,
     ) -> @builtin(position) vec4f { return vec4f(); }",
);
static SHADER: Shader = freeze!(ARTIFACT, wgsl);

#[repr(transparent)]
struct Flags(u32);
host_struct!(Flags { 0 });

#[repr(C)]
struct Light {
    position: Vec3A,
    color: [f32; 3],
    flags: Flags,
    _pad: [u8; 16],
}
host_struct!(Light {
    position,
    color,
    flags,
    _pad
});

/// Another crate's type, described through a type of ours.
#[repr(C)]
struct Foreign(f32, f32);
struct Via;
impl HostType<Via> for Foreign {
    const LAYOUT: HostLayout = HostLayout::like::<Self, [f32; 2]>("Foreign");
}

#[repr(C)]
struct Scene<const N: usize> {
    view_proj: [f32; 16],
    normal: [[f32; 4]; 3],
    tone: [u16; 2],
    _pad: u32,
    uv: Foreign,
    sun: Light,
    lamps: [Light; N],
}

#[repr(C)]
struct Head {
    view_proj: Mat4,
    normal: Mat3A,
    tone: U16Vec2,
    _pad: u32,
    uv: Vec2,
    sun: Light,
}

#[repr(C)]
struct Signed {
    value: i32,
    r#loop: [i32; 2],
}

assert_layout!(SHADER, "scene", Scene<2> { view_proj as "viewProj", normal, tone, _pad, uv, sun, lamps });
assert_layout!(SHADER, "Scene", Head { view_proj as "viewProj", normal, tone, _pad, uv, sun, },);
assert_layout!(SHADER, "Signed", Signed { value, r#loop as "loop_" });
assert_layout!(SHADER, "scene.lamps", Light);
assert_layout!(SHADER, "scene.lamps", [Light]);
assert_layout!(SHADER, "scene.lamps.position", [f32; 4]);
assert_layout!(SHADER, "points", [Vec4; 5]);
assert_layout!(ARTIFACT, "time", f32);

#[test]
fn a_layout_can_be_checked_at_run_time() {
    const WORDS: HostLayout = HostLayout::of::<[u32], _>();
    let mismatch: LayoutMismatch = WORDS.check(SHADER.reflection(), "points").unwrap_err();
    assert_eq!(mismatch.to_string(), mismatch.as_str());
    assert!(mismatch.as_str().contains("points"));
    constant! {
        <Light as HostType>::LAYOUT.check(SHADER.reflection(), "Light").is_ok() => true;
    }
}

#[test]
fn glams_types_are_known() {
    macro_rules! matching {
        ($($rust:ident $wgsl:literal)*) => {$(
            let text = concat!("enable f16; @group(0) @binding(0) var<storage> x: ", $wgsl, ";");
            let shader = wgsl_const::runtime::compile(text).unwrap();
            HostLayout::of::<$rust, _>().check(shader.reflection(), "x").unwrap();
        )*};
    }
    matching! {
        Vec2 "vec2f" Vec3 "vec3f" Vec3A "vec3f" Vec4 "vec4f" Quat "vec4f"
        IVec2 "vec2i" IVec3 "vec3i" IVec4 "vec4i" UVec2 "vec2u" UVec3 "vec3u" UVec4 "vec4u"
        U16Vec2 "vec2h" U16Vec4 "vec4h" Mat2 "mat2x2f" Mat3 "array<array<f32, 3>, 3>"
        Mat3A "mat3x3f" Mat4 "mat4x4f" Affine2 "mat3x2f" Affine3A "mat4x3f"
    }
}

#[repr(C)]
struct Vertex {
    a: U8Vec4,
    b: I8Vec4,
    c: [u8; 4],
    d: [i8; 4],
    e: [u16; 2],
    f: I16Vec2,
    g: [u16; 2],
    h: [i16; 2],
    i: [u16; 2],
    uv: [f32; 3],
    k: u32,
    l: i32,
    unread: (U8Vec2, I8Vec2),
    also_unread: I16Vec4,
    last: U8Vec2,
    end: I8Vec2,
}

#[repr(C)]
struct Instance {
    model: [[f32; 4]; 2],
}
host_struct!(Instance { model });

#[test]
fn a_vertex_layout_has_each_format() {
    use VertexComponent::*;
    static LAYOUT: VertexLayout = vertex_layout!(SHADER, "place",
        vertex: Vertex { a, b, c, d, e, f, g, h, i, uv as "texCoord", k, l, also_unread, last, end },
        instance: Instance,
    );
    let buffers: &[VertexBuffer] = const { LAYOUT.buffers() };
    let buffers = Vec::from_iter(buffers.iter().map(|it| (it.stride, it.per_instance)));
    assert_eq!(buffers, [(72_u32, false), (32, true)]);
    let fields = |it: &VertexAttribute| {
        (
            [it.location, it.buffer, it.offset, it.components],
            it.component,
        )
    };
    assert_eq!(
        Vec::from_iter(const { LAYOUT.attributes() }.iter().map(fields)),
        [
            ([0_u32, 0, 0, 4], Uint8),
            ([1, 0, 4, 4], Sint8),
            ([2, 0, 8, 4], Unorm8),
            ([3, 0, 12, 4], Snorm8),
            ([4, 0, 16, 2], Uint16),
            ([5, 0, 20, 2], Sint16),
            ([6, 0, 24, 2], Unorm16),
            ([7, 0, 28, 2], Snorm16),
            ([8, 0, 32, 2], Float16),
            ([9, 0, 36, 3], Float32),
            ([10, 0, 48, 1], Uint32),
            ([11, 0, 52, 1], Sint32),
            ([13, 1, 0, 4], Float32),
            ([14, 1, 16, 4], Float32),
        ]
    );
}
