//! Conversions to and from integers, rounding to whole numbers, and scaling by powers of two.

use super::{FloatError, Format, pack, unpack};

/// Which whole number stands in for a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// The next towards zero.
    Trunc,
    /// The next below.
    Floor,
    /// The next above.
    Ceil,
    /// The nearest, or the even one of two.
    Nearest,
}

/// The value nearest to `value`.
#[inline]
pub const fn from_i64(format: Format, value: i64) -> Result<u64, FloatError> {
    from_integer(format, value as i128)
}

/// The same, for any integer of at most 64 bits.
#[inline]
pub const fn from_integer(format: Format, value: i128) -> Result<u64, FloatError> {
    let magnitude = if value < 0 { -value } else { value };
    pack(format, value < 0, magnitude as u128, 0)
}

/// `a` truncated towards zero, or the end of the range of `i64` that it lies beyond.
#[inline]
pub const fn to_i64(format: Format, a: u64) -> i64 {
    match truncate(format, a) {
        value if value == value as i64 as i128 => value as i64,
        ..0 => i64::MIN,
        _ => i64::MAX,
    }
}

/// `a` truncated towards zero. A magnitude of 2 to the 64 or more gives some such magnitude.
#[inline]
const fn truncate(format: Format, a: u64) -> i128 {
    let a = unpack(format, a);
    let magnitude = match a.exponent {
        ..-64 => 0,
        -64..0 => a.significand >> -a.exponent,
        0..64 => a.significand << a.exponent,
        64.. => 1 << 64,
    } as i128;
    if a.negative { -magnitude } else { magnitude }
}

/// WGSL's conversion to the integer type whose range is `min..=max`: `a` truncated, or else the
/// nearest integer of that range that `format` can hold. So `i32(1e20f)` is 2147483520.
#[inline]
pub const fn to_integer(format: Format, a: u64, min: i128, max: i128) -> i128 {
    let value = truncate(format, a);
    if value < min {
        return min;
    }
    if value < max {
        return value;
    }
    let width = 128 - max.leading_zeros();
    let dropped = width.saturating_sub(fields!(format).0 + 1);
    max >> dropped << dropped
}

/// `a` rounded to a whole number. A zero keeps the sign of `a`.
#[inline]
pub const fn to_whole(format: Format, a: u64, rounding: Rounding) -> u64 {
    let parts = unpack(format, a);
    if parts.exponent >= 0 {
        return a;
    }
    let places = if parts.exponent < -64 {
        64
    } else {
        -parts.exponent
    };
    let whole = parts.significand >> places;
    let fraction = parts.significand << (128 - places);
    let away_from_zero = match rounding {
        Rounding::Trunc => false,
        Rounding::Floor => parts.negative && fraction != 0,
        Rounding::Ceil => !parts.negative && fraction != 0,
        Rounding::Nearest => fraction | (whole & 1) > 1 << 127,
    };
    match pack(format, parts.negative, whole + away_from_zero as u128, 0) {
        Ok(rounded) => rounded,
        Err(_) => panic!("a number with a fraction is far from overflowing"),
    }
}

/// `a * 2^power`.
#[inline]
pub const fn ldexp(format: Format, a: u64, power: i64) -> Result<u64, FloatError> {
    // No format spans 4,096 binades.
    let power = match power {
        ..-4096 => -4096,
        4096.. => 4096,
        _ => power as i32,
    };
    let a = unpack(format, a);
    pack(format, a.negative, a.significand, a.exponent + power)
}

/// Splits `a` into `fraction * 2^power`, where the fraction's magnitude is at least 1/2 and below 1.
/// A zero gives itself and 0.
#[inline]
pub const fn frexp(format: Format, a: u64) -> (u64, i32) {
    let parts = unpack(format, a);
    if parts.significand == 0 {
        return (a, 0);
    }
    let width = 128 - parts.significand.leading_zeros() as i32;
    match pack(format, parts.negative, parts.significand, -width) {
        Ok(fraction) => (fraction, parts.exponent + width),
        Err(_) => panic!("a number below 1 is far from overflowing"),
    }
}
