//! Scalar values.

use super::Scalar;

/// The value of an override, or a scalar of a `const`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// An `i32`.
    I32(i32),
    /// A `u32`.
    U32(u32),
    /// An `f32`.
    F32(f32),
    /// An `f16`, held in the `f32` that equals it.
    F16(f32),
    /// An integer with no type of its own, such as `4`.
    AbstractInt(i64),
    /// A float with no type of its own, such as `0.5`.
    AbstractFloat(f64),
    /// An `i64`.
    I64(i64),
    /// A `u64`.
    U64(u64),
    /// An `f64`.
    F64(f64),
    /// An `i16`.
    I16(i16),
    /// A `u16`.
    U16(u16),
}

/// The `f32` that equals the finite `f16` with these bits.
#[inline]
const fn widen(half: u32) -> f32 {
    // With an `f32`'s bias the same exponent and fraction give the value divided by 2 to the 112.
    let scaled = f32::from_bits((half & 0x8000) << 16 | (half & 0x7fff) << 13);
    scaled * f32::from_bits((127 + 112) << 23)
}

impl Value {
    #[inline]
    pub(super) const fn of(scalar: Scalar, bits: u64) -> Self {
        match scalar {
            Scalar::Bool => Self::Bool(bits != 0),
            Scalar::I32 => Self::I32(bits as i32),
            Scalar::U32 => Self::U32(bits as u32),
            Scalar::F32 => Self::F32(f32::from_bits(bits as u32)),
            Scalar::F16 => Self::F16(widen(bits as u32)),
            Scalar::I64 => Self::I64(bits as i64),
            Scalar::U64 => Self::U64(bits),
            Scalar::F64 => Self::F64(f64::from_bits(bits)),
            Scalar::I16 => Self::I16(bits as i16),
            Scalar::U16 => Self::U16(bits as u16),
        }
    }

    /// The value as WebGPU's pipeline constants take it. Only an integer beyond 2<sup>53</sup> is rounded.
    #[inline]
    #[must_use]
    pub const fn to_f64(self) -> f64 {
        match self {
            Self::Bool(value) => value as u8 as f64,
            Self::I32(value) => value as f64,
            Self::U32(value) => value as f64,
            Self::F32(value) | Self::F16(value) => value as f64,
            Self::AbstractInt(value) | Self::I64(value) => value as f64,
            Self::AbstractFloat(value) | Self::F64(value) => value,
            Self::U64(value) => value as f64,
            Self::I16(value) => value as f64,
            Self::U16(value) => value as f64,
        }
    }

    /// An integer's value.
    ///
    /// # Panics
    /// If it is no integer, or none that an `i64` holds. In a constant, that fails the build.
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn to_i64(self) -> i64 {
        match self {
            Self::I32(value) => value as i64,
            Self::U32(value) => value as i64,
            Self::AbstractInt(value) | Self::I64(value) => value,
            Self::I16(value) => value as i64,
            Self::U16(value) => value as i64,
            Self::U64(value) if value <= i64::MAX as u64 => value as i64,
            Self::U64(_) => panic!("this value of the shader does not fit an `i64`"),
            _ => panic!("this value of the shader is not an integer; `to_f64` takes any"),
        }
    }

    /// An integer's value, as a count or a size.
    ///
    /// # Panics
    /// If it is no integer, or none that a `u32` holds. In a constant, that fails the build.
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn to_u32(self) -> u32 {
        let value = self.to_i64();
        assert!(
            value as u32 as i64 == value,
            "this value of the shader does not fit a `u32`"
        );
        value as u32
    }
}
