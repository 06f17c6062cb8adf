#![doc = include_str!("../README.md")]
#![no_std]
#![allow(unused_imports, unused_macros, reason = "each library is optional")]

use wgsl_const::host::{HostLayout, HostType, Plain};

/// The type of our own that lets this crate implement another crate's trait for these libraries.
#[doc(hidden)]
pub struct Math;

macro_rules! glam {
    ($($feature:literal $glam:ident)*) => {$(
        #[cfg(feature = $feature)]
        glam! { $glam:
            Vec2: [f32; 2], Vec3: [f32; 3], Vec3A: [f32; 3], Vec4: [f32; 4], Quat: [f32; 4],
            IVec2: [i32; 2], IVec3: [i32; 3], IVec4: [i32; 4],
            UVec2: [u32; 2], UVec3: [u32; 3], UVec4: [u32; 4],
            DVec2: [f64; 2], DVec3: [f64; 3], DVec4: [f64; 4], DQuat: [f64; 4],
            I64Vec2: [i64; 2], I64Vec3: [i64; 3], I64Vec4: [i64; 4],
            U64Vec2: [u64; 2], U64Vec3: [u64; 3], U64Vec4: [u64; 4],
            I16Vec2: [i16; 2], I16Vec3: [i16; 3], I16Vec4: [i16; 4],
            U16Vec2: [u16; 2], U16Vec3: [u16; 3], U16Vec4: [u16; 4],
            I8Vec2: [i8; 2], I8Vec4: [i8; 4], U8Vec2: [u8; 2], U8Vec4: [u8; 4],
            DMat2: [[f64; 2]; 2], DMat3: [[f64; 3]; 3], DMat4: [[f64; 4]; 4],
            Mat2: [[f32; 2]; 2], Mat3: [[f32; 3]; 3], Mat3A: [[f32; 4]; 3], Mat4: [[f32; 4]; 4],
            Affine2: [[f32; 2]; 3], Affine3A: [[f32; 4]; 4],
        }
    )*};
    ($glam:ident: $($name:ident: $like:ty,)*) => {$(
        impl HostType<Math> for $glam::$name {
            // SAFETY: each of these types starts with those numbers, which may have any values.
            const __PLAIN: Plain<Self> = unsafe { Plain::new(true) };
            const LAYOUT: HostLayout = HostLayout::like::<Self, $like>(stringify!($name));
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

macro_rules! mint {
    ($($name:ident: $like:ty,)*) => {$(
        #[cfg(feature = "mint")]
        impl<T: HostType> HostType<Math> for mint::$name<T> {
            const LAYOUT: HostLayout = HostLayout::like::<Self, $like>(stringify!($name));
        }
    )*};
}

// mint names the rows first, and WGSL the columns.
mint! {
    Vector2: [T; 2], Vector3: [T; 3], Vector4: [T; 4], Point2: [T; 2], Point3: [T; 3], Quaternion: [T; 4],
    ColumnMatrix2: [[T; 2]; 2], ColumnMatrix2x3: [[T; 2]; 3], ColumnMatrix2x4: [[T; 2]; 4],
    ColumnMatrix3x2: [[T; 3]; 2], ColumnMatrix3: [[T; 3]; 3], ColumnMatrix3x4: [[T; 3]; 4],
    ColumnMatrix4x2: [[T; 4]; 2], ColumnMatrix4x3: [[T; 4]; 3], ColumnMatrix4: [[T; 4]; 4],
}

macro_rules! nalgebra {
    ($($feature:literal $nalgebra:ident)*) => {$(
        #[cfg(feature = $feature)]
        const _: () = {
            use $nalgebra::{Point, Quaternion, SMatrix, Scalar, Unit};

            impl<T: HostType, const R: usize, const C: usize> HostType<Math> for SMatrix<T, R, C> {
                const LAYOUT: HostLayout = match (R, C) {
                    (_, 1) => HostLayout::like::<Self, [T; R]>("Vector"),
                    (1, _) => HostLayout::like::<Self, [T; C]>("RowVector"),
                    _ => HostLayout::like::<Self, [[T; R]; C]>("Matrix"),
                };
            }

            impl<T: HostType + Scalar, const D: usize> HostType<Math> for Point<T, D> {
                const LAYOUT: HostLayout = HostLayout::like::<Self, [T; D]>("Point");
            }

            impl<T: HostType> HostType<Math> for Quaternion<T> {
                const LAYOUT: HostLayout = HostLayout::like::<Self, [T; 4]>("Quaternion");
            }

            impl<T: HostType<Math>> HostType<Math> for Unit<T> {
                const LAYOUT: HostLayout = T::LAYOUT;
            }
        };
    )*};
}

nalgebra! {
    "nalgebra-0-33" nalgebra_0_33
    "nalgebra-0-34" nalgebra_0_34
    "nalgebra-0-35" nalgebra_0_35
}
