//! Text for constants: exact for WGSL, and short decimal for C++.

use super::{Format, unpack};
use crate::base::digits::{self, ZEROS};
use crate::base::wide::{Piece, Room, Text, piece, piece_of, put_in};

/// The ASCII text of one number, in `bytes[..len]`.
#[derive(Clone, Copy, Debug)]
pub struct Digits {
    /// The text, then zeros.
    pub bytes: [u8; 32],
    /// The length of the text.
    pub len: usize,
}

/// Appends bytes, without the cost of a call.
macro_rules! put {
    ($text:ident $(, $byte:expr)+) => {{
        $(
            $text.bytes[$text.len] = $byte;
            $text.len += 1;
        )+
    }};
}

/// Appends an integer in decimal.
#[inline]
const fn put_integer(text: &mut Digits, value: u32) {
    let mut place = 1;
    while value / place >= 10 {
        place *= 10;
    }
    while place > 0 {
        put!(text, b'0' + (value / place % 10) as u8);
        place /= 10;
    }
}

/// Writes `a` exactly, as in `-0x1.8p+1` or `0x0p+0`, and then `suffix`. Subnormals are normalised too.
#[inline]
pub const fn put_hex(text: &mut Text, format: Format, a: u64, suffix: Piece) {
    let (Room { starts, capacity }, mut at) = (text.room(), text.len);
    let (fraction_bits, sign_bit) = fields!(format);
    let magnitude = a & !(1 << sign_bit);
    if magnitude != a {
        put_in!(starts, capacity, at, byte b'-');
    }
    let (fraction, power) = match magnitude >> fraction_bits {
        0 if magnitude == 0 => {
            text.len = at;
            return text.put_pair(piece!("0x0p+0"), suffix);
        }
        0 => {
            let zeros = magnitude.leading_zeros();
            (
                magnitude << zeros << 1_u32,
                exponent_range!(format).0 + 63 - zeros as i32,
            )
        }
        biased => (
            a << (64 - fraction_bits),
            biased as i32 - exponent_range!(format).1,
        ),
    };
    put_in!(starts, capacity, at, piece!("0x1"));
    if fraction != 0 {
        let len = 17 - (fraction.trailing_zeros() >> 2_u32) as usize;
        put_in!(
            starts,
            capacity,
            at,
            digits::hexadecimal(fraction) << 8_u32 | b'.' as u128,
            len
        );
    }
    let (mark, power) = match power {
        0.. => (piece!("p+"), power),
        _ => (piece!("p-"), -power),
    };
    put_in!(starts, capacity, at, mark);
    text.len = at;
    text.put_pair(Piece::decimal(power as u32), suffix);
}

/// The `f16` `a` in decimal with all its digits, as in `-0.0999755859375` or `3`.
#[inline]
pub const fn exact_half(a: u64) -> Digits {
    /// Every `f16` is a multiple of two to the minus this.
    const POINT: i32 = 24;
    const FRACTION: u64 = (1 << POINT) - 1;

    let a = unpack(Format::Half, a);
    let mut text = Digits {
        bytes: [0; 32],
        len: 0,
    };
    if a.negative {
        put!(text, b'-');
    }
    let mut fixed = (a.significand as u64) << (POINT + a.exponent);
    put_integer(&mut text, (fixed >> POINT) as u32);
    if fixed & FRACTION != 0 {
        put!(text, b'.');
    }
    while fixed & FRACTION != 0 {
        fixed = (fixed & FRACTION) * 10;
        put!(text, b'0' + (fixed >> POINT) as u8);
    }
    text
}

/// The text that [`decimal`] gives the `f32` `a`, if that is zero or from 2^-13 to below 2^20. Nearly
/// every literal is, and this costs a third as much.
#[inline]
pub const fn short_decimal(a: u32) -> Option<Piece> {
    static POWERS_OF_TEN: [u128; 11] = {
        let (mut powers, mut n) = ([1; 11], 1);
        while n < powers.len() {
            powers[n] = powers[n - 1] * 10;
            n += 1;
        }
        powers
    };
    let biased @ 114..147 = (a >> 23_u32) as u8 else {
        return if a == 0 { Some(piece!("0.0")) } else { None };
    };
    // The gap above `a` is 2^-gap. Numbers are fixed point, with 2048 for that gap.
    let (gap, fraction) = (150 - biased as u32, (a & 0x7f_ffff) as u128);
    let (one, value) = (2048 << gap, (fraction | 0x80_0000) << 11_u32);
    // Start with the most places at which only one text can lie between the bounds. 1233 / 4096 is a
    // little under log10(2), and 1022 is the `margin`.
    let mut places = (gap * 1233) >> 12_u32;
    let mut scale = POWERS_OF_TEN[places as usize];
    let mut width = if fraction == 0 { 1533 } else { 2044 } * scale;
    let mut upper = (value + 1022) * scale;
    while upper % one >= width {
        upper *= 10;
        width *= 10;
        scale *= 10;
        places += 1;
    }
    // Of the texts that may do, take the nearest. A tie goes up.
    let mut number = (value * scale + (one >> 1_u32)) / one;
    if upper >= number * one + width {
        number += 1;
    }

    // A zero holds the place of the point. Only zeros next to it stay.
    let values = digits::decimal(number + number / scale * 9 * scale);
    let point = 1 << (120 - 8 * places);
    let kept = values | point >> 8_u32 | point << 8_u32;
    let (before, after) = (kept.trailing_zeros() & 0x78, kept.leading_zeros() & 0x78);
    let text = ((values | ZEROS) - 2 * point) << after >> (after + before);
    let len = 16 - ((before + after) >> 3_u32);
    Some(match a {
        ..0x8000_0000 => piece_of!(text, len),
        _ => piece_of!(text << 8_u32 | b'-' as u128, len + 1),
    })
}

/// A short C++ literal that reads back as `a`, as in `-0.2126`, `3.0` or `1e-10`.
///
/// The text stays clear of the midpoints on either side of `a`, so it survives being rounded to a wider
/// format first, and it never lies beyond the largest finite value.
#[inline]
pub const fn decimal(format: Format, a: u64) -> Digits {
    let parts = unpack(format, a);
    let mut text = Digits {
        bytes: [0; 32],
        len: 0,
    };
    if parts.negative {
        put!(text, b'-');
    }
    if parts.significand == 0 {
        put!(text, b'0', b'.', b'0');
        return text;
    }

    // From here on numbers are fixed point, with 92 fraction bits. `ulp` is the gap above `a`.
    let fraction_bits = fields!(format).0;
    let top = parts.exponent + fraction_bits as i32;
    let (value, ulp, power) = if top >= -14 && top < 32 {
        let shift = 92 + parts.exponent;
        (parts.significand << shift, 1 << shift, 0)
    } else {
        scale_to_one_digit(parts.significand, parts.exponent)
    };
    if power == 0 && value << 36 == 0 {
        put_integer(&mut text, (value >> 92) as u32);
        put!(text, b'.', b'0');
        return text;
    }
    with_fraction(text, format, a, (value, ulp, power))
}

/// Appends the digits of `a`, which is `value` times ten to the `power` and no small whole number.
#[inline]
const fn with_fraction(
    mut text: Digits,
    format: Format,
    a: u64,
    (value, ulp, power): (u128, u128, i32),
) -> Digits {
    let mut above = margin(ulp);
    let below = if unpack(format, a).significand == 1 << fields!(format).0 {
        above / 2
    } else {
        above
    };
    if power > 0 && !super::is_finite(format, a + 1) {
        above = 0;
    }

    // Write digits of the upper bound until the rest of it could be dropped without passing the lower.
    put_integer(&mut text, ((value + above) >> 92) as u32);
    let mut rest = (value + above) << 36 >> 36;
    let mut width = above + below;
    if rest >= width {
        put!(text, b'.');
    }
    while rest >= width {
        rest *= 10;
        width *= 10;
        above *= 10;
        put!(text, b'0' + (rest >> 92) as u8);
        rest = rest << 36 >> 36;
    }
    // Several last digits may do. Take the nearest.
    while rest + (1 << 91) < above && rest + (1 << 92) < width {
        text.bytes[text.len - 1] -= 1;
        rest += 1 << 92;
    }
    if power != 0 {
        put!(text, b'e', if power < 0 { b'-' } else { b'+' });
        put_integer(&mut text, power.unsigned_abs());
    }
    text
}

/// How far the text may stray from the value: a little under half of the gap to its neighbour.
#[inline]
const fn margin(ulp: u128) -> u128 {
    ulp / 2 - ulp / 1024
}

/// Divides by the power of ten that leaves one digit before the point. Returns the scaled value
/// and the scaled `2^exponent`, both with 92 fraction bits, and that power.
#[inline]
const fn scale_to_one_digit(significand: u128, exponent: i32) -> (u128, u128, i32) {
    // Start below the answer: 1233 / 4096 is log10(2) to within 0.002%.
    let top = exponent + 127 - significand.leading_zeros() as i32;
    let mut power = ((top * 1233) >> 12) - 1;
    let (mut scale, mut scale_exponent) = (1u128 << 120, exponent - 120);
    let mut left = power;
    while left != 0 {
        scale = if left > 0 { scale / 10 } else { scale * 10 };
        left += if left > 0 { -1 } else { 1 };
        let excess = 7 - scale.leading_zeros() as i32;
        scale = if excess > 0 {
            scale >> excess
        } else {
            scale << -excess
        };
        scale_exponent += excess;
    }
    let shift = -92 - scale_exponent;
    loop {
        let (ulp, next_64_bits) = (scale >> shift, scale << (128 - shift) >> 64);
        let value = significand * ulp + ((significand * next_64_bits) >> 64);
        if value + margin(ulp) < 10 << 92 {
            return (value, ulp, power);
        }
        scale /= 10;
        power += 1;
    }
}
