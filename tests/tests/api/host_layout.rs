//! Rust structs that match their shader build here; those that do not are checked at run time.
//! The ui-tests pin whole messages.
#![allow(dead_code, reason = "only the layouts of these structs matter")]

mod own_types;
pub mod programs;
mod random;

use crate::support::compiled;
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Mat2, Mat3, Mat3A, Mat4, Quat, UVec3, Vec2, Vec3, Vec3A};
use wgsl_const::host::{HostLayout, HostType};
use wgsl_const::{Artifact, Shader, assert_layout, compile, host_struct, include_shader};

static SCENE: Shader = include_shader!("shaders/scene.wgsl", wgsl);

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Light {
    position: [f32; 3],
    range: f32,
    _gap: [u8; 16],
    cone: Vec2,
    _end: [u32; 6],
}
host_struct!(Light {
    position,
    range,
    _gap,
    cone,
    _end
});

#[repr(C)]
struct Scene<const N: usize> {
    normal: Mat3A,
    count: u32,
    _pad: [u32; 3],
    sun: Light,
    lights: [Light; N],
}

#[repr(C)]
struct SceneHead {
    normal: [f32; 12],
    count: u32,
    _pad: [u32; 3],
    sun: Light,
}

#[repr(C)]
struct Camera {
    view_matrix: Mat4,
    jitter: [[f32; 4]; 2],
    tone: [u16; 2],
    _pad: [u32; 3],
}

assert_layout!(SCENE, "Light", Light);
assert_layout!(SCENE, "scene.sun", Light);
assert_layout!(SCENE, "scene.lights", Light);
assert_layout!(SCENE, "scene.lights", [Light]);
assert_layout!(SCENE, "scene.lights.cone", [f32; 2]);
assert_layout!(SCENE, "scene", Scene<0> { normal, count, _pad, sun, lights });
assert_layout!(SCENE, "scene", Scene<5> { normal, count, _pad, sun, lights });
assert_layout!(
    SCENE,
    "Scene",
    SceneHead {
        normal,
        count,
        _pad,
        sun
    }
);
assert_layout!(SCENE, "camera", Camera { view_matrix as "view", jitter, tone, _pad });
assert_layout!(SCENE, "time", f32);

const GLAM: Artifact = compile(
    "struct All { a: vec3f, b: vec3u, c: f32, d: vec4f, e: mat2x2f, f: vec2i, g: u32, _pad: u32 }",
);

#[repr(transparent)]
struct Flags(u32);
host_struct!(Flags { 0 });

#[repr(C)]
struct All {
    a: Vec3A,
    b: UVec3,
    c: f32,
    d: Quat,
    e: Mat2,
    f: IVec2,
    g: Flags,
    _other: f32,
}
assert_layout!(
    GLAM,
    "All",
    All {
        a,
        b,
        c,
        d,
        e,
        f,
        g,
        _other
    }
);

/// The lines of the message that state the difference and the fix, for `T` against `var x: wgsl`.
fn verdict<T: HostType<Via> + ?Sized, Via>(declarations: &str, wgsl: &str) -> Result<(), String> {
    let shader = compiled(&format!(
        "{declarations} @group(0) @binding(0) var<storage> x: {wgsl};"
    ));
    HostLayout::of::<T, Via>()
        .check(shader.reflection(), "x")
        .map_err(|mismatch| {
            let lines: Vec<_> = mismatch.as_str().lines().map(str::trim).collect();
            format!("{}; {}", lines[1], lines[lines.len() - 1])
        })
}

macro_rules! refused {
    ($rust:ty, $wgsl:literal, $expected:literal) => {
        assert_eq!(verdict::<$rust, _>("", $wgsl).unwrap_err(), $expected)
    };
    ($(#[$repr:meta])? { $($field:ident: $ty:ty),* }, $members:literal, $expected:literal) => {{
        $(#[$repr])?
        struct Host { $($field: $ty),* }
        host_struct!(Host { $($field),* });
        assert_eq!(verdict::<Host, _>(concat!("struct S {", $members, "}"), "S").unwrap_err(), $expected)
    }};
}

#[test]
fn numeric_types_and_shapes_must_match() {
    refused!(
        i32,
        "u32",
        "`x` is `i32` in Rust, but `u32` in WGSL; help: make it `u32`"
    );
    refused!(
        [f32; 3],
        "vec4f",
        "`x` is `[f32; 3]` in Rust, but `vec4<f32>` in WGSL; help: make it `[f32; 4]`"
    );
    refused!(
        [f32; 4],
        "vec2f",
        "`x` is `[f32; 4]` in Rust, but `vec2<f32>` in WGSL; help: make it `[f32; 2]`"
    );
    refused!(
        Mat3,
        "mat3x3f",
        "`x` is `Mat3` in Rust, but `mat3x3<f32>` in WGSL; help: make it `[[f32; 4]; 3]`"
    );
    refused!(
        [[f32; 4]; 2],
        "mat4x2f",
        "`x` is `[[f32; 4]; 2]` in Rust, but `mat4x2<f32>` in WGSL; help: make it `[[f32; 2]; 4]`"
    );
    refused!(
        [u32; 3],
        "array<u32, 4>",
        "`x` is `[u32; 3]` in Rust, but `array<u32, 4>` in WGSL; help: make it `[u32; 4]`"
    );
    refused!(
        [u32],
        "array<u32, 4>",
        "`x` is `[u32]` in Rust, but `array<u32, 4>` in WGSL; help: make it `[u32; 4]`"
    );
}

#[test]
fn strides_must_match() {
    refused!(
        [Vec3; 2],
        "array<vec3f, 2>",
        "`x` has an element every 12 bytes in Rust, but every 16 in WGSL; help: make each element `[f32; 4]`"
    );
    refused!(
        Vec3,
        "array<vec3f>",
        "`x` has an element every 12 bytes in Rust, but every 16 in WGSL; help: make each element `[f32; 4]`"
    );
    refused!(
        [Vec3],
        "array<vec3f>",
        "`x` has an element every 12 bytes in Rust, but every 16 in WGSL; help: make each element `[f32; 4]`"
    );
}

#[test]
fn a_runtime_sized_array_matches_its_element_or_several() {
    assert_eq!(verdict::<u32, _>("", "array<u32>"), Ok(()));
    assert_eq!(verdict::<[u32; 9], _>("", "array<u32>"), Ok(()));
    assert_eq!(verdict::<[f32; 4], _>("", "array<vec3f>"), Ok(()));
    assert_eq!(verdict::<[Vec3A; 3], _>("", "array<vec3f>"), Ok(()));
    assert_eq!(verdict::<[f32; 16], _>("", "array<mat4x4f>"), Ok(()));
    assert_eq!(verdict::<[[f32; 16]; 2], _>("", "array<mat4x4f>"), Ok(()));
    assert_eq!(verdict::<[u32; 1], _>("", "array<array<u32, 1>>"), Ok(()));
}

#[test]
fn fields_must_be_where_their_members_are() {
    refused!(#[repr(C)] { a: f32, b: [f32; 2] }, "a: f32, b: vec2f",
        "`x.b` is at offset 4 in Rust, but at 8 in WGSL; help: add `_pad: [u32; 1]` before `b`");
    refused!(#[repr(C)] { a: Vec3A, b: f32 }, "a: vec3f, b: f32",
        "`x.b` is at offset 16 in Rust, but at 12 in WGSL; help: remove 4 bytes before `b`");
    refused!(#[repr(C)] { b: f32, a: f32 }, "a: f32, b: f32",
        "`x.a` is at offset 4 in Rust, but at 0 in WGSL; help: declare the fields in WGSL's order, under `#[repr(C)]`");
}

#[test]
fn fields_and_members_must_pair_up() {
    refused!(#[repr(C)] { a: f32, _b: f32 }, "a: f32, b: f32",
        "`x.b` is in WGSL, but is not among the listed Rust fields; help: add `b: f32` at offset 4");
    refused!(#[repr(C)] { a: Vec3, pad: f32 }, "a: vec3f",
        "`x` has the field `pad` in Rust, but no member `pad` in WGSL; help: remove it, or if it is padding, call it `_pad`");
    refused!(#[repr(C)] { colour: f32 }, "color: f32",
        "`x` has the field `colour` in Rust, but no member `colour` in WGSL; help: rename it to `color`, or list it as `colour as \"color\"`");
}

#[test]
fn sizes_must_match_with_no_hidden_padding() {
    refused!(#[repr(C)] { a: Vec3 }, "a: vec3f",
        "`x` is 12 bytes in Rust, but 16 in WGSL; help: add `_pad: [u32; 1]` at the end");
    refused!(#[repr(C)] { a: f32, _pad: [u32; 3] }, "a: f32",
        "`x` is 16 bytes in Rust, but 4 in WGSL; help: remove 12 bytes from the end");
    refused!(#[repr(C)] { n: u32 }, "n: u32, tail: array<vec4f>",
        "`x` is 4 bytes in Rust, but 16 in WGSL, up to its runtime-sized array; help: add `_pad: [u32; 3]` at the end");
    refused!(#[repr(C)] { a: f32, b: Quat }, "a: f32, b: vec4f",
        "`x` has no listed field at offset 4 in Rust; help: list the field that is there, or add `_pad: [u32; 3]` there");
}

#[test]
fn a_difference_deep_inside_is_found_by_its_path() {
    let declarations =
        "struct Light { position: vec3f, range: u32, @align(32) @size(32) cone: vec2f }";
    let message = verdict::<[[Light; 2]; 3], _>(declarations, "array<array<Light, 2>, 3>");
    assert_eq!(
        message.unwrap_err(),
        "`x[_][_].range` is `f32` in Rust, but `u32` in WGSL; help: make it `u32`"
    );
}

#[test]
fn a_very_long_struct_still_ends_in_its_fix() {
    let members: String = (0..900).map(|n| format!("member_{n}: f32,")).collect();
    let message = verdict::<Flags, _>(&format!("struct S {{ {members} }}"), "S").unwrap_err();
    assert!(message.contains("; help: remove it"), "{message}");
}

/// The verdict on a `repr(C)` struct, with the fields that are listed, against a struct's members.
macro_rules! against {
    ($members:literal, { $($field:ident: $ty:ty),* }, $($listed:tt)*) => {{
        #[repr(C)]
        #[allow(non_snake_case)]
        struct Host { $($field: $ty),* }
        host_struct!(Host { $($listed)* });
        verdict::<Host, _>(concat!("struct S {", $members, "}"), "S").err().unwrap_or_default()
    }};
}

#[test]
fn a_member_with_an_underscore_is_compared_with_its_field() {
    assert_eq!(against!("_Time: f32", { time: f32 }, time as "_Time"), "");
    let retyped = "`x._Time` is `i32` in Rust, but `f32` in WGSL; help: make it `f32`";
    assert_eq!(
        against!("_Time: f32", { time: i32 }, time as "_Time"),
        retyped
    );
    assert_eq!(against!("_Time: f32", { _Time: i32 }, _Time), retyped);
    let moved = against!("_a: f32, _b: f32", { _b: f32, _a: f32 }, _b, _a);
    assert!(moved.starts_with("`x._a` is at offset 4"), "{moved}");
    let misspelt = against!("_Time: f32", { time: f32 }, time as "_Tmie");
    assert!(misspelt.contains("no member `_Tmie`"), "{misspelt}");
    assert_ne!(against!("_pad: f32", { count: u32 }, count as "_pad"), "");
}

#[test]
fn filler_need_not_be_like_filler() {
    assert_eq!(
        against!("a: f32, _pad: f32", { a: f32, _pad: [u8; 4] }, a, _pad),
        ""
    );
    assert_eq!(
        against!("a: f32, _p0: f32, _p1: f32", { a: f32, _p0: [u32; 2] }, a, _p0),
        ""
    );
    assert_eq!(
        against!("a: f32, _Time: f32", { a: f32, _pad: u32 }, a, _pad),
        ""
    );
    assert_eq!(
        against!("a: vec3f", { a: Vec3, spare: u32 }, a, spare as "_pad"),
        ""
    );
}

#[test]
fn a_member_has_one_field() {
    assert_eq!(
        against!("a: f32, b: vec2f", { a: f32, extra: u32, b: Vec2 }, a, extra as "a", b),
        "`x` has both `a` and `extra` in Rust for the member `a` in WGSL; help: pair each member with one field; padding needs a name that starts with `_`"
    );
}

#[test]
fn a_wrapper_lists_all_of_its_fields() {
    #[repr(C)]
    struct Point {
        position: [f32; 3],
        mass: f32,
    }
    host_struct!(Point { position });
    #[repr(transparent)]
    struct Outer(Point);
    host_struct!(Outer { 0 });
    let fix = "has no listed field at offset 12 in Rust; help: list the field that is there, or add `_pad: [u32; 1]` there";
    assert_eq!(
        verdict::<Point, _>("", "array<vec3f>"),
        Err(format!("`x[_]` {fix}"))
    );
    assert_eq!(verdict::<Outer, _>("", "vec3f"), Err(format!("`x` {fix}")));
    assert_eq!(
        verdict::<[Point; 3], _>("", "mat3x3f"),
        Err(format!("`x` {fix}"))
    );

    #[repr(C, align(16))]
    struct Aligned([f32; 3]);
    host_struct!(Aligned { 0 });
    assert_eq!(verdict::<Aligned, _>("", "array<vec3f>"), Ok(()));
}

#[test]
fn components_lie_side_by_side() {
    struct Wide([f32; 4]);
    impl HostType for Wide {
        const LAYOUT: HostLayout = HostLayout::like::<Self, f32>("Wide");
    }
    assert!(verdict::<[Wide; 4], _>("", "mat4x4f").is_err());
    assert!(verdict::<[Wide; 2], _>("", "vec2f").is_err());
}
