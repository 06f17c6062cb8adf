//! IEEE 754 binary16, binary32 and binary64 in integer arithmetic, so that a constant has the same
//! bits on every host.
//!
//! A value is its raw bits in a `u64`, and every operand is finite: no operation here produces an
//! infinity or a NaN. Results are rounded once, to nearest with ties to even, and keep subnormals and
//! the sign of zero. A result whose exact value lies beyond the largest finite one is an overflow,
//! even where IEEE 754 would round it back down.
//!
//! Masks are written as shifts of the two field widths, because rustc's interpreter evaluates a
//! named constant again on every call of a function that mentions it.

#![allow(
    clippy::manual_is_multiple_of,
    clippy::manual_range_contains,
    reason = "an operator costs the interpreter less than a call"
)]

/// The number of stored fraction bits, and the position of the sign bit.
macro_rules! fields {
    ($format:expr) => {
        match $format {
            Format::Half => (10u32, 15u32),
            Format::Single => (23, 31),
            Format::Double => (52, 63),
        }
    };
}

/// The power of two of the smallest subnormal, and that of the largest finite value's top bit.
macro_rules! exponent_range {
    ($format:expr) => {
        match $format {
            Format::Half => (-24i32, 15i32),
            Format::Single => (-149, 127),
            Format::Double => (-1074, 1023),
        }
    };
}

mod arithmetic;
mod elementary;
mod integral;
mod literal;
mod print;
mod real;
#[cfg(test)]
mod tests;

pub use arithmetic::{add, div, mul, rem, sqrt, sub};
pub use elementary::{Elementary, atan2, elementary, pow};
pub use integral::{Rounding, frexp, from_i64, from_integer, ldexp, to_i64, to_integer, to_whole};
pub use literal::{parse, scaled};
pub use print::{decimal, exact_half, put_hex, short_decimal};

/// An IEEE 754 binary format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// binary16, WGSL's `f16`.
    Half,
    /// binary32, WGSL's `f32`.
    Single,
    /// binary64, WGSL's abstract float and wgpu's `f64`.
    Double,
}

/// Why an operation has no finite result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatError {
    /// The result lies beyond the largest finite value.
    Overflow,
    /// The divisor is zero.
    DivisionByZero,
    /// The function is not defined for the argument.
    Domain,
    /// A hexadecimal `f16` or `f32` literal would have to be rounded. Only [`parse`] reports this.
    Inexact,
}

/// The exact value `significand * 2^exponent`, negated if `negative`.
#[derive(Clone, Copy)]
struct Parts {
    negative: bool,
    significand: u128,
    exponent: i32,
}

/// Splits a value. The significand of a subnormal is not normalised.
#[inline]
const fn unpack(format: Format, bits: u64) -> Parts {
    let (fraction_bits, sign_bit) = fields!(format);
    let (lowest, _) = exponent_range!(format);
    let magnitude = bits & ((1 << sign_bit) - 1);
    let biased = magnitude >> fraction_bits;
    let steps = if biased == 0 { 0 } else { biased - 1 };
    Parts {
        negative: magnitude != bits,
        significand: (magnitude - (steps << fraction_bits)) as u128,
        exponent: lowest + steps as i32,
    }
}

/// Rounds `significand * 2^exponent` to `format`.
///
/// A caller that has dropped nonzero bits sets the lowest bit of `significand`, which must then be at
/// least two bits wider than the format's.
#[inline]
const fn pack(
    format: Format,
    negative: bool,
    significand: u128,
    exponent: i32,
) -> Result<u64, FloatError> {
    let (fraction_bits, sign_bit) = fields!(format);
    let sign = (negative as u64) << sign_bit;
    if significand == 0 {
        return Ok(sign);
    }
    let (lowest, highest) = exponent_range!(format);
    let zeros = significand.leading_zeros();
    let aligned = significand << zeros;
    let top = exponent + 127 - zeros as i32;
    if top >= highest && (top > highest || aligned > !0 << (127 - fraction_bits)) {
        return Err(FloatError::Overflow);
    }
    // The hidden bit of a normal number adds the last 1 to its biased exponent.
    let mut steps = top - fraction_bits as i32 - lowest;
    let mut kept_bits = fraction_bits as i32 + 1;
    if steps < 0 {
        kept_bits += steps;
        steps = 0;
        if kept_bits <= 0 {
            return Ok(sign | (kept_bits == 0 && aligned > 1 << 127) as u64);
        }
    }
    let kept = (aligned >> (128 - kept_bits)) as u64;
    let round_up = (aligned << kept_bits) | (kept & 1) as u128 > 1 << 127;
    Ok(sign | (((steps as u64) << fraction_bits) + kept + round_up as u64))
}

/// A binary64 value in binary32.
#[inline]
pub const fn narrow(a: u64) -> Result<u64, FloatError> {
    /// The least normal binary32 value, and the start of its last binade.
    const LEAST: u64 = (1023 - 126) << 52;
    const GREAT: u64 = (1023 + 127) << 52;
    match a << 1_u32 >> 1_u32 {
        // Nearly every literal comes this way: rebias, and round off 29 fraction bits.
        magnitude @ LEAST..GREAT => {
            let rebiased = magnitude - const { (1023 - 127) << 52 };
            let rounded = (rebiased + 0x0fff_ffff + (rebiased >> 29_u32 & 1)) >> 29_u32;
            Ok((a ^ magnitude) >> 32_u32 | rounded)
        }
        0 => Ok(a >> 32_u32),
        _ => convert(Format::Double, Format::Single, a),
    }
}

/// Converts between formats.
#[inline]
pub const fn convert(from: Format, to: Format, a: u64) -> Result<u64, FloatError> {
    let a = unpack(from, a);
    pack(to, a.negative, a.significand, a.exponent)
}

/// The value 1.
#[inline]
pub const fn one(format: Format) -> u64 {
    match format {
        Format::Half => 0x3c00,
        Format::Single => 0x3f80_0000,
        Format::Double => 0x3ff0_0000_0000_0000,
    }
}

/// The largest finite value.
#[inline]
pub const fn largest(format: Format) -> u64 {
    let (fraction_bits, sign_bit) = fields!(format);
    (1 << sign_bit) - (1 << fraction_bits) - 1
}

/// `-a`.
#[inline]
pub const fn neg(format: Format, a: u64) -> u64 {
    a ^ (1 << fields!(format).1)
}

/// `a` without its sign.
#[inline]
pub const fn abs(format: Format, a: u64) -> u64 {
    a & ((1 << fields!(format).1) - 1)
}

/// Whether `a` is a zero of either sign.
#[inline]
pub const fn is_zero(format: Format, a: u64) -> bool {
    a << (64 - fields!(format).1) == 0
}

/// Whether `a` is below zero, which `-0` is not.
#[inline]
pub const fn is_negative(format: Format, a: u64) -> bool {
    a > 1 << fields!(format).1
}

/// Whether the bits are neither an infinity nor a NaN.
#[inline]
pub const fn is_finite(format: Format, a: u64) -> bool {
    let (fraction_bits, sign_bit) = fields!(format);
    let exponent_mask = (1 << sign_bit) - (1 << fraction_bits);
    a & exponent_mask != exponent_mask
}

/// An integer that orders as the values do, with both zeros at 0.
#[inline]
pub const fn rank(format: Format, a: u64) -> i64 {
    let sign = 1 << fields!(format).1;
    if a < sign {
        a as i64
    } else {
        -((a - sign) as i64)
    }
}
