//! Types as programs already have them. Those of egui, glyphon and iced are laid out as theirs are.

use super::programs::assert_only_right_builds;
use wgsl_const::host::VertexComponent::{self, *};
use wgsl_const::host::{HostLayout, VertexLayout};
use wgsl_const::{Shader, foreign_type, host_struct, runtime, shader, vertex_layout};

/// The offset and format of each input of an entry point with these parameters.
macro_rules! formats {
    ($parameters:literal, $($buffers:tt)*) => {{
        static SHADER: Shader = shader!(
            concat!("@vertex fn main(", $parameters, ") -> @builtin(position) vec4f { return vec4f(); }"),
            wgsl
        );
        described(&vertex_layout!(SHADER, "main", $($buffers)*))
    }};
}

fn described(layout: &VertexLayout) -> Vec<(u32, VertexComponent, u32)> {
    let attributes = layout.attributes().iter();
    attributes
        .map(|it| (it.offset, it.component, it.components))
        .collect()
}

mod egui {
    #[repr(C)]
    pub struct Pos2 {
        pub x: f32,
        pub y: f32,
    }
    #[repr(C, align(4))]
    pub struct Color32([u8; 4]);
    #[repr(C)]
    pub struct Vertex {
        pub pos: Pos2,
        pub uv: Pos2,
        pub color: Color32,
    }
}

mod elsewhere {
    wgsl_const::foreign_type!(super::egui::Color32 = [u8; 4]);
}
foreign_type!(egui::Pos2 { x, y });

#[test]
fn points_are_vectors_and_narrow_integers_are_words() {
    let egui = formats!(
        "@location(0) a_pos: vec2f, @location(1) a_tex_coord: vec2f, @location(2) a_color: u32",
        vertex: egui::Vertex { pos as "a_pos", uv as "a_tex_coord", color as "a_color" }
    );
    assert_eq!(egui, [(0, Float32, 2), (8, Float32, 2), (16, Uint32, 1)]);

    #[repr(C)]
    struct Glyph {
        pos: [i32; 2],
        dim: [u16; 2],
        pairs: [[i16; 2]; 2],
    }
    let glyphon = formats!(
        "@location(0) pos: vec2i, @location(1) dim: u32, @location(2) pairs: vec2i",
        instance: Glyph { pos, dim, pairs }
    );
    assert_eq!(glyphon, [(0, Sint32, 2), (8, Uint32, 1), (12, Sint32, 2)]);
}

#[repr(C)]
struct Color([f32; 4]);
host_struct!(Color { 0 });

#[repr(C)]
struct Quad {
    position: [f32; 2],
    size: [f32; 2],
    border_color: Color,
    snap: u32,
}
host_struct!(Quad { position as "pos", size as "scale", border_color, snap });

#[repr(C)]
struct Stops {
    colors: [[u32; 2]; 8],
    direction: [f32; 4],
}
host_struct!(Stops { colors as "colors_1" + "colors_2" + "colors_3" + "colors_4", direction });

#[test]
fn nested_structs_feed_inputs() {
    #[repr(C)]
    struct Solid {
        color: Color,
        quad: Quad,
    }
    let solid = formats!(
        "@location(0) color: vec4f, @location(1) pos: vec2f, @location(2) scale: vec2f, @location(3) snap: u32",
        instance: Solid { color, quad }
    );
    assert_eq!(
        solid,
        [
            (0, Float32, 4),
            (16, Float32, 2),
            (24, Float32, 2),
            (48, Uint32, 1)
        ]
    );
    let shadowed = formats!("@location(0) pos: vec4f", instance: Solid { color as "pos", quad });
    assert_eq!(shadowed, [(0, Float32, 4)]);

    #[repr(C)]
    struct Gradient {
        stops: Stops,
        quad: Quad,
    }
    let gradient = formats!(
        "@location(0) colors_1: vec4u, @location(1) colors_4: vec4u, @location(2) direction: vec4f,
         @location(3) position_and_scale: vec4f, @location(4) border_color: vec4f",
        instance: Gradient { stops, quad.position + quad.size as "position_and_scale", quad.border_color }
    );
    assert_eq!(
        gradient,
        [
            (0, Uint32, 4),
            (48, Uint32, 4),
            (64, Float32, 4),
            (80, Float32, 4),
            (96, Float32, 4)
        ]
    );
}

#[test]
fn a_field_takes_the_format_that_it_is_given() {
    #[repr(C)]
    struct Packed {
        _layer: u32,
        color: u32,
        uv: [u16; 2],
        normal: u32,
        tint: [u8; 4],
    }
    let packed = formats!(
        "@location(0) layer: i32, @location(1) color: vec4f, @location(2) uv: vec2f,
         @location(3) normal: vec3f, @location(4) tint: vec4f",
        vertex: Packed {
            _layer as "layer": Sint32, color: Unorm8x4, uv: Float16x2, normal: Unorm10_10_10_2, tint: Unorm8x4Bgra,
        }
    );
    assert_eq!(
        packed,
        [
            (0, Sint32, 1),
            (4, Unorm8, 4),
            (8, Float16, 2),
            (12, Unorm10_10_10_2, 4),
            (16, Unorm8Bgra, 4)
        ]
    );
}

const WGSL: &str =
    "struct U { point: vec2f, turn: vec4f, word: u32, signed: i32, words: vec2u, m: mat2x2f }
    @vertex fn main(@location(0) a: vec4f) -> @builtin(position) vec4f { return a; }";

#[test]
fn only_what_has_the_bytes_and_their_meaning_passes() {
    let check = |member: &str, fields: &str, listed: &str| {
        format!(
            "const _: () = {{ #[repr(C)] struct T {{ {fields} }} assert_layout!(SHADER, \"U.{member}\", T {{ {listed} }}); }};"
        )
    };
    let feed = |fields: &str, listed: &str| {
        format!(
            "#[repr(C)] struct V {{ {fields} }} const _: VertexLayout = vertex_layout!(SHADER, \"main\", vertex: V {{ {listed} }});"
        )
    };
    let wxyz =
        "#[repr(C)] struct Q { w: f32, x: f32, y: f32, z: f32 } host_struct!(Q { x, y, z, w });";
    let inner = "#[repr(C)] struct I { a: [f32; 4] } host_struct!(I { a });";
    let right = [
        check("point", "x: f32, y: f32", "y, x"),
        check("point", "a: f32, b: f32", "a, b"),
        check("turn", "r: f32, g: f32, b: f32, a: f32", "r, g, b, a"),
        check("word", "b: u8, g: u8, r: u8, a: u8", "b, g, r, a"),
        check("word", "v: [u16; 2]", "v"),
        check("signed", "v: [i8; 4]", "v"),
        check("words", "v: [[u8; 4]; 2]", "v"),
        "#[repr(C)] struct P(f32, f32); host_struct!(P { 0, 1 }); assert_layout!(SHADER, \"U.m\", [P; 2]);".into(),
    ];
    let wrong = [
        check("point", "y: f32, x: f32", "x, y"),
        check("point", "x: f32, y: u32", "x, y"),
        check("point", "x: f32, _gap: u32, y: f32", "x, _gap, y"),
        check("point", "x: f32, y: f32, z: f32", "x, y, z"),
        check("point", "x: f32, y: f32, z: f32", "x, y"),
        check("point", "x: f32, y: f32", "x, x"),
        check("turn", "b: f32, g: f32, r: f32, a: f32", "r, g, b, a"),
        check("word", "v: [u8; 3], _pad: u8", "v, _pad"),
        check("word", "v: [u8; 8]", "v"),
        check("word", "v: [f32; 1]", "v"),
        check("signed", "v: [u8; 4]", "v"),
        check("words", "v: [u8; 2]", "v"),
        format!("{wxyz} {}", feed("a: Q", "a")),
        format!("{inner} {}", feed("one: I, other: I", "one, other")),
        feed("a: [f32; 2], b: [f32; 2]", "a: Float32x4"),
        feed("a: [f32; 2]", "a: Float16x4"),
        feed("a: [u32; 4]", "a: Float32x4"),
        feed("a: u32", "a: Uint8x4"),
        feed("a: [u8; 3], _pad: u8", "a: Unorm8x3"),
        feed("a: [f32; 2], gap: u32, b: [f32; 2]", "a + b"),
        feed("b: [f32; 2], a: [f32; 2]", "a + b"),
        feed("a: [f32; 2], b: [u32; 2]", "a + b"),
        feed("m: [f32; 7]", "m as \"a\" + \"b\""),
    ];
    assert_only_right_builds(WGSL, &right.concat(), &wrong);
}

#[test]
fn the_struct_in_an_error_passes() {
    let wgsl = "enable f16; struct Inner { a: f32 }
        struct U { gain: f32, viewProj: mat3x3f, in: vec3h, inner: array<Inner, 2>, _pad0: f16, rest: array<vec3f> }";
    #[repr(C)]
    struct Mine {
        view_proj: f32,
    }
    host_struct!(Mine { view_proj as "viewProj" });
    let shader = runtime::compile(wgsl).unwrap();
    let mismatch = HostLayout::of::<Mine, _>()
        .check(shader.reflection(), "U")
        .unwrap_err();
    let (_, shown) = mismatch
        .as_str()
        .split_once("This struct matches:")
        .unwrap();
    let (code, rest) = shown.split_once("List it as `").unwrap();
    let listing = rest.split('`').next().unwrap();
    assert!(listing.contains("view_proj as \"viewProj\""), "{listing}");
    // The probe is built without bytemuck.
    let code = code
        .replace(", ::bytemuck::Pod, ::bytemuck::Zeroable", "")
        .replace('\n', " ");
    let inner = "#[repr(C)] #[derive(Clone, Copy, Debug, PartialEq)] struct Inner { a: f32 } host_struct!(Inner { a });";
    let pasted = format!("{inner} {code} assert_layout!(SHADER, \"U\", {listing});");
    assert_only_right_builds(wgsl, &pasted, &[]);
}
