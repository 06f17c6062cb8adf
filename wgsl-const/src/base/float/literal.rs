//! Decimal and hexadecimal literals, rounded directly to their format.
//!
//! A literal of up to 19 digits with a modest exponent takes one `u128` multiplication or division.
//! Any other goes through a fixed-size big integer, in time linear in its length.

use super::{FloatError, Format, pack, unpack};

/// `5^n` for every `n` at which that fits in 63 bits.
static POWERS_OF_FIVE: [u64; 28] = {
    let mut powers = [1; 28];
    let mut n = 1;
    while n < 28 {
        powers[n] = powers[n - 1] * 5;
        n += 1;
    }
    powers
};

/// Digits beyond these only break ties: no midpoint of two binary64 values has more than 768.
const DECIDING_DIGITS: i64 = 800;

/// The value of an unsigned literal that matches WGSL's grammar, less its suffix.
///
/// A decimal literal overflows when its nearest binary64 value lies beyond the format's range, so
/// `3.4028234663852886e38`, the usual spelling of the largest `f32`, is that value though a little above.
#[inline]
pub const fn parse(format: Format, text: &[u8]) -> Result<u64, FloatError> {
    let mut rest = text;
    let mut digits = 0u64;
    let mut power = 0i64;
    let mut step = 0;
    while let [byte, tail @ ..] = rest {
        rest = tail;
        match *byte {
            b'0'..=b'9' if digits < 1_000_000_000_000_000_000 => {
                digits = digits * 10 + (*byte & 15) as u64;
                power -= step;
            }
            b'0'..=b'9' => return parse_long_decimal(format, text),
            b'.' => step = 1,
            b'x' | b'X' => return parse_hex(format, tail),
            _ => {
                power += parse_exponent(tail);
                break;
            }
        }
    }
    match power {
        -27..=27 => scaled(format, digits, power),
        _ => parse_long_decimal(format, text),
    }
}

/// `digits` times ten to a `power` from -27 to 27, by the rule of [`parse`].
#[inline]
pub const fn scaled(format: Format, digits: u64, power: i64) -> Result<u64, FloatError> {
    if digits == 0 {
        return Ok(0);
    }
    // 10^power is 5^power * 2^power.
    let (significand, exponent) = if power < 0 {
        let shift = 64 + digits.leading_zeros();
        let dividend = (digits as u128) << shift;
        let divisor = POWERS_OF_FIVE[-power as usize] as u128;
        (
            (dividend / divisor) | (dividend % divisor != 0) as u128,
            power - shift as i64,
        )
    } else {
        (
            digits as u128 * POWERS_OF_FIVE[power as usize] as u128,
            power,
        )
    };
    let Format::Double = format else {
        return pack_decimal(format, significand, exponent as i32);
    };
    // Most literals are abstract, and these are far from both ends of binary64's range. 1149 is the
    // bias and the place of the top bit, less the 1 that the hidden bit adds.
    let zeros = significand.leading_zeros();
    let aligned = significand << zeros;
    let kept = (aligned >> 75_u32) as u64;
    let round_up =
        (aligned << 53_u32) | (kept & 1) as u128 > 0x8000_0000_0000_0000_0000_0000_0000_0000;
    Ok((((exponent + 1149 - zeros as i64) as u64) << 52_u32) + kept + round_up as u64)
}

/// An optional sign and digits, saturating far beyond what any literal's length can make up for.
#[inline]
const fn parse_exponent(mut text: &[u8]) -> i64 {
    let (mut sign, mut magnitude) = (1, 0);
    while let [byte, rest @ ..] = text {
        match *byte {
            b'-' => sign = -1,
            b'0'..=b'9' if magnitude < 1 << 48 => magnitude = magnitude * 10 + (*byte & 15) as i64,
            _ => {}
        }
        text = rest;
    }
    sign * magnitude
}

/// Rounds a decimal literal, letting through what only rounds down to the largest finite value in
/// binary64.
#[inline]
const fn pack_decimal(format: Format, significand: u128, exponent: i32) -> Result<u64, FloatError> {
    let packed = pack(format, false, significand, exponent);
    let Err(_) = packed else { return packed };
    let zeros = significand.leading_zeros();
    let aligned = significand << zeros;
    let kept = aligned >> 75;
    let round_up = (aligned << 53) | (kept & 1) > 1 << 127;
    pack(
        format,
        false,
        kept + round_up as u128,
        exponent + 75 - zeros as i32,
    )
}

/// What follows `0x`.
#[inline]
const fn parse_hex(format: Format, mut text: &[u8]) -> Result<u64, FloatError> {
    let mut significand = 0u128;
    let mut power = 0i64;
    let mut step = 0;
    while let [byte, rest @ ..] = text {
        text = rest;
        let digit = match *byte {
            b'.' => {
                step = 4;
                continue;
            }
            b'p' | b'P' => {
                power += parse_exponent(rest);
                break;
            }
            b'0'..=b'9' => *byte & 15,
            letter => (letter & 7) + 9,
        };
        power -= step;
        if significand < 1 << 120 {
            significand = (significand << 4) | digit as u128;
        } else {
            significand |= (digit != 0) as u128;
            power += 4;
        }
    }
    let exponent = match power {
        ..-4096 => -4096,
        4096.. => 4096,
        _ => power as i32,
    };
    let packed = pack(format, false, significand, exponent);
    if let (Format::Half | Format::Single, Ok(bits), 1..) = (format, packed, significand) {
        // Rounding, up or down, always moves the lowest set bit.
        let rounded = unpack(format, bits);
        let (zeros, rounded_zeros) = (
            significand.trailing_zeros(),
            rounded.significand.trailing_zeros(),
        );
        if bits == 0 || exponent + zeros as i32 != rounded.exponent + rounded_zeros as i32 {
            return Err(FloatError::Inexact);
        }
    }
    packed
}

/// An unsigned integer with room for [`DECIDING_DIGITS`], scaled for the smallest subnormal.
struct Big {
    /// Least significant first.
    limbs: [u64; 48],
    len: usize,
}

impl Big {
    /// `self = self * factor + addend`.
    #[inline]
    const fn multiply_add(&mut self, factor: u64, addend: u64) {
        let mut carry = addend as u128;
        let mut index = 0;
        while index < self.len {
            carry += self.limbs[index] as u128 * factor as u128;
            self.limbs[index] = carry as u64;
            carry >>= 64;
            index += 1;
        }
        if carry != 0 {
            self.limbs[index] = carry as u64;
            self.len += 1;
        }
    }

    /// Divides in place, and says whether anything was left over.
    #[inline]
    const fn divide(&mut self, divisor: u64) -> bool {
        let mut remainder = 0u128;
        let mut index = self.len;
        while index > 0 {
            index -= 1;
            remainder = (remainder << 64) | self.limbs[index] as u128;
            self.limbs[index] = (remainder / divisor as u128) as u64;
            remainder %= divisor as u128;
        }
        if self.limbs[self.len - 1] == 0 {
            self.len -= 1;
        }
        remainder != 0
    }

    /// Moves every limb up by `count` places.
    #[inline]
    const fn shift_limbs(&mut self, count: usize) {
        let mut index = self.len;
        while index > 0 {
            index -= 1;
            let limb = self.limbs[index];
            self.limbs[index] = 0;
            self.limbs[index + count] = limb;
        }
        self.len += count;
    }
}

/// Any decimal literal.
#[inline]
const fn parse_long_decimal(format: Format, mut text: &[u8]) -> Result<u64, FloatError> {
    let mut number = Big {
        limbs: [0; 48],
        len: 0,
    };
    let (mut chunk, mut chunk_scale) = (0, 1);
    let (mut count, mut power, mut step) = (0, 0, 0);
    let mut sticky = false;
    while let [byte, rest @ ..] = text {
        text = rest;
        match *byte {
            b'.' => step = 1,
            b'0' if count == 0 => power -= step,
            b'0'..=b'9' if count == DECIDING_DIGITS => {
                sticky |= *byte != b'0';
                power += 1 - step;
            }
            b'0'..=b'9' => {
                (chunk, chunk_scale) = (chunk * 10 + (*byte & 15) as u64, chunk_scale * 10);
                count += 1;
                power -= step;
                if count % 19 == 0 {
                    number.multiply_add(chunk_scale, chunk);
                    (chunk, chunk_scale) = (0, 1);
                }
            }
            _ => {
                power += parse_exponent(rest);
                break;
            }
        }
    }
    number.multiply_add(chunk_scale, chunk);
    if count == 0 || count + power < -324 {
        return Ok(0);
    }
    if count + power > 309 {
        return Err(FloatError::Overflow);
    }

    // 10^power is 5^power * 2^power. Widen first, so that at least two limbs survive: 5^27 takes less than one.
    let mut fives = power.unsigned_abs() as usize;
    let needed = if power < 0 { fives.div_ceil(27) + 2 } else { 2 };
    let widening = needed.saturating_sub(number.len);
    number.shift_limbs(widening);
    while fives > 0 {
        let now = if fives < 27 { fives } else { 27 };
        if power < 0 {
            sticky |= number.divide(POWERS_OF_FIVE[now]);
        } else {
            number.multiply_add(POWERS_OF_FIVE[now], 0);
        }
        fives -= now;
    }

    let dropped = number.len - 2;
    let mut index = 0;
    while index < dropped {
        sticky |= number.limbs[index] != 0;
        index += 1;
    }
    let top = ((number.limbs[dropped + 1] as u128) << 64) | number.limbs[dropped] as u128;
    let exponent = power as i32 + 64 * (dropped as i32 - widening as i32);
    pack_decimal(format, top | sticky as u128, exponent)
}
