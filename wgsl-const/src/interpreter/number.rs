//! Operations on one scalar, which is its bits, zero-extended.
//!
//! Floats are computed in the host's `f64`, by `+ - * /` and casts alone, which IEEE 754 fixes. An
//! `f64` has over twice the digits of an `f32`, so rounding its result again gives the right one.
//! Only the bits of a NaN are up to the host, so every computed NaN is replaced by the same one.

mod builtin;
mod channel;
mod elementary;

pub use channel::Channel;
pub use elementary::{floor, log2};

use crate::base::float::Format;
use crate::ir::scalars::{BOOL, FLOATS, SIGNED_INTEGERS};
use crate::ir::{BinaryOp, FIXED_TYPES, Scalar, Shape, TypeId, UnaryOp, scalar_index};

/// How bits are read.
#[derive(Clone, Copy)]
pub enum Class {
    Single,
    Signed,
    /// `bool` too, with one bit.
    Unsigned,
    Half,
    Double,
}

/// A scalar type.
#[derive(Clone, Copy)]
pub struct Number {
    pub class: Class,
    pub is_float: bool,
    /// Its bits.
    pub width: u32,
    /// Its size in memory.
    pub bytes: usize,
    /// All its bits set.
    pub mask: u64,
    /// The bits that are all set in a NaN or an infinity.
    pub exponent: u64,
}

static NUMBERS: [Number; Scalar::COUNT] = {
    let mut numbers = [Number::new(Scalar::Bool); Scalar::COUNT];
    let mut index = 0;
    while index < numbers.len() {
        numbers[index] = Number::new(Scalar::ALL[index]);
        index += 1;
    }
    numbers
};

pub static F32: Number = Number::new(Scalar::F32);
pub static F16: Number = Number::new(Scalar::F16);

/// Adding and subtracting this rounds a smaller positive `f64` to a whole number, ties to even.
const WHOLE_NUMBERS: f64 = (1_u64 << 52) as f64;
const HALF_EXPONENT: u64 = 0x7c00;
/// The least normal `f16`, its least step, and the least number that rounds to its infinity.
const HALF_NORMAL: f64 = 1.0 / 16384.0;
const HALF_STEP: f64 = HALF_NORMAL / 1024.0;
const HALF_OVERFLOW: f64 = 65520.0;
/// How far the fields of an `f16` lie below those of an `f64`, and what its exponent lacks.
const HALF_SHIFT: u32 = 42;
const HALF_BIAS: u64 = (1023 - 15) << 52;

impl Number {
    #[inline]
    const fn new(scalar: Scalar) -> Self {
        let ty = Shape::SCALAR.of(scalar);
        let bytes = FIXED_TYPES[ty.0 as usize].size;
        let (class, exponent) = match bytes {
            _ if ty.is_of(SIGNED_INTEGERS) => (Class::Signed, 0),
            _ if !ty.is_of(FLOATS) => (Class::Unsigned, 0),
            2 => (Class::Half, HALF_EXPONENT),
            4 => (Class::Single, f32::INFINITY.to_bits() as u64),
            _ => (Class::Double, f64::INFINITY.to_bits()),
        };
        let width = if ty.is_of(BOOL) { 1 } else { 8 * bytes };
        Self {
            class,
            is_float: exponent != 0,
            width,
            bytes: bytes as usize,
            mask: u64::MAX >> (64 - width),
            exponent,
        }
    }

    /// The components of a scalar, vector or matrix.
    #[inline]
    pub const fn of(ty: TypeId) -> &'static Self {
        &NUMBERS[scalar_index!(ty)]
    }

    #[inline]
    const fn format(&self) -> Format {
        match self.class {
            Class::Half => Format::Half,
            Class::Single => Format::Single,
            _ => Format::Double,
        }
    }

    /// An integer, with its sign if it has one. A `u64` may wrap.
    #[inline]
    pub const fn integer(&self, bits: u64) -> i64 {
        match self.class {
            Class::Signed => (bits << (64 - self.width)) as i64 >> (64 - self.width),
            _ => bits as i64,
        }
    }

    /// The value of a float.
    #[inline]
    pub const fn real(&self, bits: u64) -> f64 {
        match self.class {
            Class::Single => f32::from_bits(bits as u32) as f64,
            Class::Half => widen_half(bits),
            _ => f64::from_bits(bits),
        }
    }

    /// The float nearest to `real`.
    #[inline]
    pub const fn nearest(&self, real: f64) -> u64 {
        match self.class {
            _ if real.is_nan() => self.exponent | self.exponent >> 1,
            Class::Single => (real as f32).to_bits() as u64,
            Class::Half => narrow_half(real),
            _ => real.to_bits(),
        }
    }

    /// `real` as one step of a formula in this type leaves it.
    #[inline]
    pub const fn rounded(&self, real: f64) -> f64 {
        match self.class {
            Class::Single => real as f32 as f64,
            _ => self.real(self.nearest(real)),
        }
    }

    /// The number 1.
    #[inline]
    pub const fn one(&self) -> u64 {
        if self.is_float { self.nearest(1.0) } else { 1 }
    }

    #[inline]
    pub const fn unary(&self, op: UnaryOp, bits: u64) -> u64 {
        match op {
            UnaryOp::Negate if self.is_float => bits ^ 1 << (self.width - 1),
            UnaryOp::Negate => bits.wrapping_neg() & self.mask,
            UnaryOp::Not | UnaryOp::Complement => bits ^ self.mask,
        }
    }

    #[inline]
    pub const fn binary(&self, op: BinaryOp, left: u64, right: u64) -> u64 {
        if self.is_float {
            self.float_binary(op, left, right)
        } else {
            self.integer_binary(op, left, right)
        }
    }

    #[inline]
    pub const fn float_binary(&self, op: BinaryOp, left: u64, right: u64) -> u64 {
        let (a, b) = (self.real(left), self.real(right));
        self.nearest(match op {
            BinaryOp::Multiply => a * b,
            BinaryOp::Add => a + b,
            BinaryOp::Subtract => a - b,
            BinaryOp::Divide => a / b,
            BinaryOp::Less => return (a < b) as u64,
            BinaryOp::LessEqual => return (a <= b) as u64,
            BinaryOp::Greater => return (a > b) as u64,
            BinaryOp::GreaterEqual => return (a >= b) as u64,
            BinaryOp::Equal => return (a == b) as u64,
            BinaryOp::NotEqual => return (a != b) as u64,
            _ => self.remainder(a, b),
        })
    }

    /// `a - b * trunc(a / b)`. The quotient of two ordinary `f16` can be far beyond their range.
    #[inline]
    const fn remainder(&self, a: f64, b: f64) -> f64 {
        let steps = if let Class::Half = self.class {
            &F32
        } else {
            self
        };
        a - steps.rounded(b * elementary::trunc(steps.rounded(a / b)))
    }

    #[inline]
    pub const fn integer_binary(&self, op: BinaryOp, a: u64, b: u64) -> u64 {
        let is_signed = matches!(self.class, Class::Signed);
        self.mask
            & match op {
                BinaryOp::Add => a.wrapping_add(b),
                BinaryOp::Subtract => a.wrapping_sub(b),
                BinaryOp::Multiply => a.wrapping_mul(b),
                BinaryOp::Less => self.is_below(a, b) as u64,
                BinaryOp::LessEqual => !self.is_below(b, a) as u64,
                BinaryOp::Greater => self.is_below(b, a) as u64,
                BinaryOp::GreaterEqual => !self.is_below(a, b) as u64,
                BinaryOp::Equal => (a == b) as u64,
                BinaryOp::NotEqual => (a != b) as u64,
                BinaryOp::And => a & b,
                BinaryOp::Or => a | b,
                BinaryOp::Xor => a ^ b,
                BinaryOp::ShiftLeft => a << (b as u32 & (self.width - 1)),
                BinaryOp::ShiftRight if is_signed => {
                    (self.integer(a) >> (b as u32 & (self.width - 1))) as u64
                }
                BinaryOp::ShiftRight => a >> (b as u32 & (self.width - 1)),
                BinaryOp::Divide if b == 0 => a,
                BinaryOp::Remainder if b == 0 => 0,
                BinaryOp::Divide if is_signed => {
                    self.integer(a).wrapping_div(self.integer(b)) as u64
                }
                BinaryOp::Remainder if is_signed => {
                    self.integer(a).wrapping_rem(self.integer(b)) as u64
                }
                BinaryOp::Divide => a / b,
                BinaryOp::Remainder => a % b,
            }
    }

    /// Whether the integer `a` is less than `b`.
    #[inline]
    const fn is_below(&self, a: u64, b: u64) -> bool {
        let sign = (matches!(self.class, Class::Signed) as u64) << (self.width - 1);
        a ^ sign < b ^ sign
    }

    /// The value conversion to another type.
    #[inline]
    pub const fn convert(&self, to: &Self, bits: u64) -> u64 {
        match (self.class, to.class) {
            _ if to.width == 1 => self.binary(BinaryOp::NotEqual, bits, 0),
            _ if self.is_float && to.is_float => to.nearest(self.real(bits)),
            _ if self.is_float => self.truncate(to, self.real(bits)),
            (_, Class::Signed | Class::Unsigned) => self.integer(bits) as u64 & to.mask,
            // By way of `f64`, a 64-bit integer would be rounded twice.
            (Class::Signed, Class::Single) => (self.integer(bits) as f32).to_bits() as u64,
            (_, Class::Single) => (bits as f32).to_bits() as u64,
            (Class::Signed, _) => to.nearest(self.integer(bits) as f64),
            _ => to.nearest(bits as f64),
        }
    }

    /// `real` without its fraction, or else the nearest integer of `to` that this float type holds.
    #[inline]
    const fn truncate(&self, to: &Self, real: f64) -> u64 {
        let is_signed = matches!(to.class, Class::Signed);
        let most = to.mask >> is_signed as u32;
        if real >= most as f64 {
            let digits = self.exponent.trailing_zeros() + 1;
            let dropped = most.count_ones().saturating_sub(digits);
            most >> dropped << dropped
        } else if !is_signed {
            real as u64
        } else if (real as i64) < !most as i64 {
            most + 1
        } else {
            real as i64 as u64 & to.mask
        }
    }
}

#[inline]
const fn widen_half(bits: u64) -> f64 {
    let magnitude = bits & 0x7fff;
    let real = match magnitude {
        ..0x400 => magnitude as f64 * HALF_STEP,
        0x400..HALF_EXPONENT => f64::from_bits((magnitude << HALF_SHIFT) + HALF_BIAS),
        HALF_EXPONENT => f64::INFINITY,
        _ => f64::NAN,
    };
    if magnitude == bits { real } else { -real }
}

#[inline]
const fn narrow_half(real: f64) -> u64 {
    let magnitude = real.abs();
    let bits = if magnitude < HALF_NORMAL {
        (magnitude / HALF_STEP + WHOLE_NUMBERS - WHOLE_NUMBERS) as u64
    } else if magnitude < HALF_OVERFLOW {
        let wide = magnitude.to_bits() - HALF_BIAS;
        (wide + (1 << (HALF_SHIFT - 1)) - 1 + (wide >> HALF_SHIFT & 1)) >> HALF_SHIFT
    } else {
        HALF_EXPONENT
    };
    bits | (real.is_sign_negative() as u64) << 15
}
