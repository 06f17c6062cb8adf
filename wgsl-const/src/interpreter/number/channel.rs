//! The fields of a texel or a packed word, and the 32-bit scalars that a shader sees for them.

use super::elementary::{floor, pow};
use super::{F16, F32, HALF_EXPONENT};
use crate::base::float::Format;

/// What a field holds.
#[derive(Clone, Copy, Debug)]
pub enum Channel {
    /// An `f32` or an `f16`. A narrower one is an `f16` without its sign and its last digits.
    Float,
    Unorm,
    Snorm,
    /// Encoding clamps, for this and `Sint`.
    Uint,
    Sint,
    /// `Unorm` after the sRGB transfer function. It is only ever decoded.
    Srgb,
}

impl Channel {
    /// The scalar for the `width` bits of `field`.
    #[inline]
    pub const fn decode(self, field: u64, width: u32) -> u64 {
        let most = u64::MAX >> (64 - width);
        let signed = (field << (64 - width)) as i64 >> (64 - width);
        F32.nearest(match self {
            Self::Float if width == 32 => return field,
            Self::Float if width == 16 => F16.real(field),
            Self::Float => F16.real(field << (15 - width)),
            Self::Unorm => field as f64 / most as f64,
            Self::Snorm => (signed as f64 / (most >> 1) as f64).max(-1.0),
            Self::Uint => return field,
            Self::Sint => return signed as u32 as u64,
            Self::Srgb => match field as f64 / most as f64 {
                dark @ ..=0.04045 => dark / 12.92,
                light => pow(Format::Single, (light + 0.055) / 1.055, 2.4),
            },
        })
    }

    /// The field of `width` bits that is nearest to a scalar.
    #[inline]
    pub const fn encode(self, bits: u64, width: u32) -> u64 {
        let (most, real) = (u64::MAX >> (64 - width), F32.real(bits));
        let positive = (most >> 1) as f64;
        most & match self {
            Self::Float if width == 32 => bits,
            Self::Float if width == 16 => F16.nearest(real),
            Self::Float if real <= 0.0 => 0,
            Self::Float => match F16.nearest(real) {
                HALF_EXPONENT if real.is_finite() => (HALF_EXPONENT - 1) >> (15 - width),
                half => half >> (15 - width),
            },
            Self::Unorm | Self::Srgb => floor(0.5 + most as f64 * real.clamp(0.0, 1.0)) as u64,
            Self::Snorm => floor(0.5 + positive * real.clamp(-1.0, 1.0)) as i64 as u64,
            Self::Uint if bits > most => most,
            Self::Uint => bits,
            Self::Sint => (bits as i32 as f64).clamp(-positive - 1.0, positive) as i64 as u64,
        }
    }
}
