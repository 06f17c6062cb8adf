//! Each library's types against WGSL's. rustc makes these checks, so `cargo check` is enough.
#![allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "each library is optional"
)]

use wgsl_const::host::HostLayout;
use wgsl_const::{Dialect, Options, Shader, shader};
use wgsl_const_math as _;

static SHADER: Shader = shader!(
    "enable wgpu_f64, wgpu_int16;
     struct S { v2: vec2f, v3: vec3f, v4: vec4f, i3: vec3i, u2: vec2u, word: u32,
                m2: mat2x2f, m3: mat3x3f, m4: mat4x4f, m3x2: mat3x2f, m2x4: mat2x4f, m4x3: mat4x3f,
                d3: vec3<f64>, d4: vec4<f64>, l3: vec3<i64>, h3: vec3<u16>, dm4: mat4x4<f64> }",
    options = Options::new().dialect(Dialect::Wgpu),
    wgsl
);

/// Asserts that each type matches the first member, and not the second.
macro_rules! only {
    ($($rust:ty: $right:ident not $wrong:ident,)*) => {$(
        const _: () = {
            let layout = HostLayout::of::<$rust, _>();
            assert!(layout.check(SHADER.reflection(), concat!("S.", stringify!($right))).is_ok());
            assert!(layout.check(SHADER.reflection(), concat!("S.", stringify!($wrong))).is_err());
        };
    )*};
}

macro_rules! glam {
    ($($feature:literal $glam:ident)*) => {$(
        #[cfg(feature = $feature)]
        only! {
            $glam::Vec2: v2 not u2, $glam::Vec3: v3 not v4, $glam::Vec3A: v3 not v4, $glam::Quat: v4 not v2,
            $glam::IVec3: i3 not v3, $glam::UVec2: u2 not v2, $glam::U8Vec4: word not v4,
            $glam::Mat2: m2 not v4, $glam::Mat3A: m3 not m4, $glam::Mat4: m4 not m3,
            $glam::Affine2: m3x2 not m2x4, $glam::Affine3A: m4x3 not m3,
            $glam::DVec3: d3 not l3, $glam::DQuat: d4 not v4, $glam::I64Vec3: l3 not d3,
            $glam::U16Vec3: h3 not i3, $glam::DMat4: dm4 not m4,
        }
    )*};
}

glam! {
    "glam-0-30" glam_0_30
    "glam-0-31" glam_0_31
    "glam-0-32" glam_0_32
    "glam-0-33" glam_0_33
    "glam-0-34" glam_0_34
}

#[cfg(feature = "mint")]
only! {
    mint::Vector2<f32>: v2 not u2, mint::Point3<i32>: i3 not v3, mint::Quaternion<f32>: v4 not v2,
    mint::ColumnMatrix2x3<f32>: m3x2 not m2x4, mint::ColumnMatrix4x2<f32>: m2x4 not m3x2,
    mint::ColumnMatrix4x3<f32>: m3 not m4x3, mint::ColumnMatrix4<f32>: m4 not m3,
}

macro_rules! nalgebra {
    ($($feature:literal $nalgebra:ident)*) => {$(
        #[cfg(feature = $feature)]
        only! {
            $nalgebra::Vector3<f32>: v3 not v4, $nalgebra::RowVector2<u32>: u2 not v2,
            $nalgebra::Point3<i32>: i3 not v3, $nalgebra::UnitQuaternion<f32>: v4 not v2,
            $nalgebra::Matrix2x3<f32>: m3x2 not m2x4, $nalgebra::Matrix4x3<f32>: m3 not m4x3,
            $nalgebra::Matrix4<f32>: m4 not m3,
        }
    )*};
}

nalgebra! {
    "nalgebra-0-33" nalgebra_0_33
    "nalgebra-0-34" nalgebra_0_34
    "nalgebra-0-35" nalgebra_0_35
}
