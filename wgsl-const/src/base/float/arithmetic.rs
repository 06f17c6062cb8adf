//! The basic operations. Each but `rem` finds its result exactly, or with a sticky lowest bit, and rounds once.

use super::{FloatError, Format, Rounding, convert, neg, pack, to_whole, unpack};
use crate::base::support::attempt;

/// `a + b`.
#[inline]
pub const fn add(format: Format, a: u64, b: u64) -> Result<u64, FloatError> {
    let magnitude = (1 << fields!(format).1) - 1;
    let (large, small) = if a & magnitude >= b & magnitude {
        (a, b)
    } else {
        (b, a)
    };
    let (large, small) = (unpack(format, large), unpack(format, small));
    let gap = large.exponent - small.exponent;
    // More than 64 places down, all that matters of an operand is whether it is zero.
    let addend = if gap <= 64 {
        small.significand << (64 - gap)
    } else {
        (small.significand != 0) as u128
    };
    let (sum, negative) = if large.negative == small.negative {
        ((large.significand << 64) + addend, large.negative)
    } else {
        let difference = (large.significand << 64) - addend;
        (difference, large.negative && difference != 0)
    };
    pack(format, negative, sum, large.exponent - 64)
}

/// `a - b`.
#[inline]
pub const fn sub(format: Format, a: u64, b: u64) -> Result<u64, FloatError> {
    add(format, a, neg(format, b))
}

/// `a * b`.
#[inline]
pub const fn mul(format: Format, a: u64, b: u64) -> Result<u64, FloatError> {
    let (a, b) = (unpack(format, a), unpack(format, b));
    let product = a.significand * b.significand;
    pack(
        format,
        a.negative != b.negative,
        product,
        a.exponent + b.exponent,
    )
}

/// `a / b`.
#[inline]
pub const fn div(format: Format, a: u64, b: u64) -> Result<u64, FloatError> {
    let (a, b) = (unpack(format, a), unpack(format, b));
    if b.significand == 0 {
        return Err(FloatError::DivisionByZero);
    }
    let shift = (a.significand | 1).leading_zeros();
    let dividend = a.significand << shift;
    let quotient = (dividend / b.significand) | (dividend % b.significand != 0) as u128;
    pack(
        format,
        a.negative != b.negative,
        quotient,
        a.exponent - b.exponent - shift as i32,
    )
}

/// WGSL's `a % b`, which is `a - b * trunc(a / b)` with each step rounded: `1.0 % 0.1` is 0.
#[inline]
pub const fn rem(format: Format, a: u64, b: u64) -> Result<u64, FloatError> {
    if let Format::Half = format {
        // The quotient of two ordinary binary16 values can be far beyond that format's range.
        let a = attempt!(convert(format, Format::Single, a));
        let b = attempt!(convert(format, Format::Single, b));
        return convert(Format::Single, format, attempt!(rem(Format::Single, a, b)));
    }
    let quotient = to_whole(format, attempt!(div(format, a, b)), Rounding::Trunc);
    match mul(format, b, quotient) {
        Ok(product) => sub(format, a, product),
        // Rounding the quotient up took the product just past an `a` at the end of the range.
        Err(_) => Ok(0),
    }
}

/// The square root of `a`.
#[inline]
pub const fn sqrt(format: Format, a: u64) -> Result<u64, FloatError> {
    let parts = unpack(format, a);
    if parts.significand == 0 {
        return Ok(a);
    }
    if parts.negative {
        return Err(FloatError::Domain);
    }
    // The widest shift that leaves the exponent even.
    let zeros = parts.significand.leading_zeros() as i32;
    let shift = zeros - ((parts.exponent - zeros) & 1);
    let square = parts.significand << shift;
    let root = square.isqrt();
    pack(
        format,
        false,
        root | (root * root != square) as u128,
        (parts.exponent - shift) / 2,
    )
}
