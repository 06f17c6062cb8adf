//! Working precision for the elementary functions: 128 significand bits and an exponent that cannot
//! overflow. Operations truncate, each losing at most the last few bits.

use super::{FloatError, Format, pack, unpack};

/// The value `significand * 2^(exponent - 127)`. The significand is zero or has its top bit set.
#[derive(Clone, Copy)]
pub(super) struct Real {
    pub negative: bool,
    pub significand: u128,
    pub exponent: i32,
}

/// The exponent of zero, far below that of any other value.
const ZERO_EXPONENT: i32 = -(1 << 24);

/// The upper half of the 256-bit product, at most 2 too small.
#[inline]
pub(super) const fn multiply_high(a: u128, b: u128) -> u128 {
    let (a_high, b_high) = (a >> 64, b >> 64);
    a_high * b_high + ((a_high * (b as u64 as u128)) >> 64) + ((b_high * (a as u64 as u128)) >> 64)
}

impl Real {
    pub const ONE: Real = Real {
        negative: false,
        significand: 1 << 127,
        exponent: 0,
    };

    /// `magnitude * 2^power`, negated if `negative`.
    #[inline]
    pub const fn new(negative: bool, magnitude: u128, power: i32) -> Real {
        if magnitude == 0 {
            return Real {
                negative,
                significand: 0,
                exponent: ZERO_EXPONENT,
            };
        }
        let zeros = magnitude.leading_zeros();
        Real {
            negative,
            significand: magnitude << zeros,
            exponent: power + 127 - zeros as i32,
        }
    }

    #[inline]
    pub const fn from_integer(value: i32) -> Real {
        Real::new(value < 0, value.unsigned_abs() as u128, 0)
    }

    #[inline]
    pub const fn from_bits(format: Format, bits: u64) -> Real {
        let parts = unpack(format, bits);
        Real::new(parts.negative, parts.significand, parts.exponent)
    }

    /// Rounds to `format` by way of 96 bits. That first step removes the working error from a result
    /// that is exactly a midpoint or exactly the largest finite value.
    #[inline]
    pub const fn to_bits(self, format: Format) -> Result<u64, FloatError> {
        let rounded = ((self.significand >> 31) + 1) >> 1;
        pack(format, self.negative, rounded, self.exponent - 95)
    }

    /// The magnitude, truncated to `fraction_bits` binary places. It must fit.
    #[inline]
    pub const fn to_fixed(self, fraction_bits: i32) -> u128 {
        let shift = 127 - fraction_bits - self.exponent;
        if shift < 128 {
            self.significand >> shift
        } else {
            0
        }
    }

    #[inline]
    pub const fn with_sign(self, negative: bool) -> Real {
        Real { negative, ..self }
    }

    /// `self * 2^power`.
    #[inline]
    pub const fn scaled(self, power: i32) -> Real {
        Real {
            exponent: self.exponent + power,
            ..self
        }
    }

    /// Whether `self` is further from zero than `other`.
    #[inline]
    pub const fn exceeds(self, other: Real) -> bool {
        self.exponent > other.exponent
            || (self.exponent == other.exponent && self.significand > other.significand)
    }

    #[inline]
    pub const fn plus(self, other: Real) -> Real {
        let (large, small) = if other.exceeds(self) {
            (other, self)
        } else {
            (self, other)
        };
        let (augend, addend) = (large.significand >> 1, small.to_fixed(126 - large.exponent));
        let sum = if large.negative == small.negative {
            augend + addend
        } else {
            augend - addend
        };
        Real::new(large.negative && sum != 0, sum, large.exponent - 126)
    }

    #[inline]
    pub const fn minus(self, other: Real) -> Real {
        self.plus(other.with_sign(!other.negative))
    }

    #[inline]
    pub const fn times(self, other: Real) -> Real {
        let product = multiply_high(self.significand, other.significand);
        Real::new(
            self.negative != other.negative,
            product,
            self.exponent + other.exponent - 126,
        )
    }

    /// `self / divisor`, which is not zero: a 63-bit reciprocal, then one correction.
    #[inline]
    pub const fn over(self, divisor: Real) -> Real {
        let inverse = (1 << 127) / (divisor.significand >> 64);
        let reciprocal = Real::new(divisor.negative, inverse, -64 - divisor.exponent);
        let estimate = self.times(reciprocal);
        estimate.plus(self.minus(estimate.times(divisor)).times(reciprocal))
    }

    /// The square root of the magnitude: a 64-bit root, then one step of Newton's method.
    #[inline]
    pub const fn sqrt(self) -> Real {
        let square = self.with_sign(false);
        if self.significand == 0 {
            return square;
        }
        let shift = (self.exponent - 127) & 1;
        let root = (self.significand >> shift).isqrt();
        let estimate = Real::new(false, root, (self.exponent - 127 + shift) / 2);
        estimate.plus(square.over(estimate)).scaled(-1)
    }
}
