//! Exponentials, logarithms, and the circular and hyperbolic functions with their inverses.
//!
//! Each reduces its argument, sums a power series in [`Real`] precision and rounds once. At least 70 bits
//! are right before that rounding, so the result is within 1 ULP in every format, and exact whenever
//! the format can hold the true value.

use super::real::{Real, multiply_high};
use super::{FloatError, Format, is_negative, is_zero, one, unpack};

const HALF_PI: Real = Real {
    negative: false,
    significand: 0xc90fdaa2_2168c234_c4c6628b_80dc1cd1,
    exponent: 0,
};
const LN_2: Real = Real {
    negative: false,
    significand: 0xb17217f7_d1cf79ab_c9e3b398_03f2f6af,
    exponent: -1,
};
const LOG2_E: Real = Real {
    negative: false,
    significand: 0xb8aa3b29_5c17f0bb_be87fed0_691d3e89,
    exponent: 0,
};

/// The binary digits of `2 / pi`, after one word for the zeros before the point.
static TWO_OVER_PI: [u64; 21] = [
    0,
    0xa2f9_836e_4e44_1529,
    0xfc27_57d1_f534_ddc0,
    0xdb62_9599_3c43_9041,
    0xfe51_63ab_debb_c561,
    0xb724_6e3a_424d_d2e0,
    0x0649_2eea_09d1_921c,
    0xfe1d_eb1c_b129_a73e,
    0xe882_35f5_2ebb_4484,
    0xe99c_7026_b45f_7e41,
    0x3991_d639_8353_39f4,
    0x9c84_5f8b_bdf9_283b,
    0x1ff8_97ff_de05_980f,
    0xef2f_118b_5a0a_6d1f,
    0x6d36_7ecf_27cb_09b7,
    0x4f46_3f66_9e5f_ea2d,
    0x7527_bac7_ebe5_f17b,
    0x3d07_39f7_8a52_92ea,
    0x6bfb_5fb1_1f8d_5d08,
    0x5603_3046_fc7b_6bab,
    0xf0cf_bc20_9af4_361d,
];

/// A function of one argument, named as in WGSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Elementary {
    Acos,
    Acosh,
    Asin,
    Asinh,
    Atan,
    Atanh,
    Cos,
    Cosh,
    Degrees,
    Exp,
    Exp2,
    InverseSqrt,
    Log,
    Log2,
    Radians,
    Sin,
    Sinh,
    Tan,
    Tanh,
}

/// `function(a)`. A pole, such as `log(0)`, is outside the domain.
#[inline]
pub const fn elementary(format: Format, function: Elementary, a: u64) -> Result<u64, FloatError> {
    use Elementary::*;
    let unit = Real::ONE;
    let x = Real::from_bits(format, a);
    let size = x.with_sign(false);
    let result = match function {
        Acos | Asin if x.exceeds(unit) => return Err(FloatError::Domain),
        Acosh if x.negative || x.exponent < 0 => return Err(FloatError::Domain),
        Atanh if x.exponent >= 0 => return Err(FloatError::Domain),
        InverseSqrt | Log | Log2 if x.negative || x.significand == 0 => {
            return Err(FloatError::Domain);
        }
        // These differ from `x` by less than `x^3`, and their formulas cancel near zero.
        Asin | Asinh | Atan | Atanh | Sin | Sinh | Tan | Tanh if x.exponent < -32 => return Ok(a),

        Acos => angle(unit.minus(x).times(unit.plus(x)).sqrt(), x),
        Asin => angle(x, unit.minus(x).times(unit.plus(x)).sqrt()),
        Atan => angle(x, unit),
        Acosh => ln(x.plus(x.minus(unit).times(x.plus(unit)).sqrt())),
        Asinh => ln(size.plus(x.times(x).plus(unit).sqrt())).with_sign(x.negative),
        Atanh => ln(unit.plus(x).over(unit.minus(x))).scaled(-1),
        Cos | Sin | Tan => {
            let (quadrant, rest) = reduce_angle(format, a);
            match function {
                Cos => sine(quadrant + 1, rest),
                Sin => sine(quadrant, rest),
                _ => sine(quadrant, rest).over(sine(quadrant + 1, rest)),
            }
        }
        Cosh | Sinh | Tanh => {
            let rising = exp2(x.times(LOG2_E));
            let falling = unit.over(rising);
            match function {
                Cosh => rising.plus(falling).scaled(-1),
                Sinh => rising.minus(falling).scaled(-1),
                _ => rising.minus(falling).over(rising.plus(falling)),
            }
        }
        Degrees => x
            .times(Real::from_integer(90))
            .over(HALF_PI)
            .with_sign(x.negative),
        Radians => x
            .times(HALF_PI)
            .over(Real::from_integer(90))
            .with_sign(x.negative),
        Exp => exp2(x.times(LOG2_E)),
        Exp2 => exp2(x),
        InverseSqrt => unit.over(x.sqrt()),
        Log => ln(x),
        Log2 => ln(x).times(LOG2_E),
    };
    result.to_bits(format)
}

/// The angle of the point `(x, y)`, from `-pi` to `pi`. Zeros follow IEEE 754.
#[inline]
pub const fn atan2(format: Format, y: u64, x: u64) -> Result<u64, FloatError> {
    angle(Real::from_bits(format, y), Real::from_bits(format, x)).to_bits(format)
}

/// `base` to the power `power`, on the domain of `exp2(power * log2(base))`: the base is positive, or
/// it is zero and the power is positive.
#[inline]
pub const fn pow(format: Format, base: u64, power: u64) -> Result<u64, FloatError> {
    if is_negative(format, base) {
        return Err(FloatError::Domain);
    }
    if is_zero(format, base) {
        let defined = !is_negative(format, power) && !is_zero(format, power);
        return if defined {
            Ok(0)
        } else {
            Err(FloatError::Domain)
        };
    }
    if base == one(format) {
        return Ok(base);
    }
    let logarithm = ln(Real::from_bits(format, base)).times(LOG2_E);
    exp2(Real::from_bits(format, power).times(logarithm)).to_bits(format)
}

/// The sum over `k` of `x^k * first! / (first + stride * k)!`, for `|x| < 1`.
#[inline]
const fn factorial_series(x: Real, first: u128, stride: u128) -> Real {
    let ratio = x.to_fixed(128);
    let (mut sum, mut term) = (1 << 126, 1 << 126);
    let (mut n, mut subtract) = (first, false);
    while term != 0 {
        n += stride;
        term = multiply_high(term, ratio) / if stride == 1 { n } else { n * (n - 1) };
        subtract ^= x.negative;
        sum = if subtract { sum - term } else { sum + term };
    }
    Real::new(false, sum, -126)
}

/// The sum over `k` of `x^k / (2k + 1)`, for small `x`.
#[inline]
const fn odd_series(x: Real) -> Real {
    let ratio = x.to_fixed(128);
    let (mut sum, mut power) = (1 << 126, 1 << 126);
    let (mut n, mut subtract) = (1, false);
    while power != 0 {
        n += 2;
        power = multiply_high(power, ratio);
        subtract ^= x.negative;
        sum = if subtract {
            sum - power / n
        } else {
            sum + power / n
        };
    }
    Real::new(false, sum, -126)
}

/// `2^x`, saturating far outside the range of every format.
#[inline]
const fn exp2(x: Real) -> Real {
    if x.exponent >= 16 {
        return Real::ONE.scaled(if x.negative { -(1 << 16) } else { 1 << 16 });
    }
    let magnitude = (x.to_fixed(1) as i32 + 1) / 2;
    let nearest = if x.negative { -magnitude } else { magnitude };
    let rest = x.minus(Real::from_integer(nearest));
    factorial_series(rest.times(LN_2), 0, 1).scaled(nearest)
}

/// The natural logarithm of a positive number.
#[inline]
const fn ln(x: Real) -> Real {
    // With `x = m * 2^power` and `m` from 3/4 to 3/2, `ln(m) = 2 atanh((m - 1) / (m + 1))`.
    let power = x.exponent + (x.significand >= 3 << 126) as i32;
    let m = x.scaled(-power);
    let t = m.minus(Real::ONE).over(m.plus(Real::ONE));
    let near_one = t.times(odd_series(t.times(t))).scaled(1);
    near_one.plus(Real::from_integer(power).times(LN_2))
}

/// The angle of the point `(x, y)`.
#[inline]
const fn angle(y: Real, x: Real) -> Real {
    let (rise, run) = (y.with_sign(false), x.with_sign(false));
    let acute = if y.significand == 0 {
        rise
    } else if x.significand == 0 {
        HALF_PI
    } else if rise.exceeds(run) {
        HALF_PI.minus(arctangent(run.over(rise)))
    } else {
        arctangent(rise.over(run))
    };
    let turned = if x.negative {
        HALF_PI.scaled(1).minus(acute)
    } else {
        acute
    };
    turned.with_sign(y.negative)
}

/// `atan(t)` for `t` from 0 to 1. The angle is halved until the series converges quickly.
#[inline]
const fn arctangent(mut t: Real) -> Real {
    let mut halvings = 0;
    while t.exponent >= -2 {
        t = t.over(Real::ONE.plus(t.times(t).plus(Real::ONE).sqrt()));
        halvings += 1;
    }
    t.times(odd_series(t.times(t).with_sign(true)))
        .scaled(halvings)
}

/// `sin(quadrant * pi / 2 + rest)`, for `|rest| < 1`.
#[inline]
const fn sine(quadrant: u32, rest: Real) -> Real {
    let square = rest.times(rest).with_sign(true);
    let value = if quadrant & 1 == 0 {
        rest.times(factorial_series(square, 1, 2))
    } else {
        factorial_series(square, 0, 2)
    };
    value.with_sign(value.negative != (quadrant & 2 != 0))
}

/// Writes `a` as `quadrant * pi / 2 + rest`, modulo a full turn, with `|rest| < 1`.
///
/// Only 192 digits of `2 / pi` matter to a given exponent: earlier ones add whole turns, and later ones
/// are worth less than `2^-137`, where no binary64 value comes within `2^-62` of a quadrant's edge.
#[inline]
const fn reduce_angle(format: Format, a: u64) -> (u32, Real) {
    let x = Real::from_bits(format, a);
    if x.exponent < 0 {
        return (0, x);
    }
    let parts = unpack(format, a);
    let first_digit = (parts.exponent + 62) as usize;
    let low = parts.significand * digits_of_two_over_pi(first_digit + 128);
    let window =
        (digits_of_two_over_pi(first_digit) << 64) | digits_of_two_over_pi(first_digit + 64);
    // Quarter turns, modulo 4, with 126 fraction bits.
    let quarters = parts
        .significand
        .wrapping_mul(window)
        .wrapping_add(low >> 64);
    let quadrant = (((quarters >> 125) + 1) >> 1) as u32 & 3;
    let fraction = (quarters << 2) as i128;
    let rest = Real::new(fraction < 0, fraction.unsigned_abs(), -128)
        .plus(Real::new(false, low as u64 as u128, -190))
        .times(HALF_PI);
    if x.negative {
        (4 - quadrant, rest.with_sign(!rest.negative))
    } else {
        (quadrant, rest)
    }
}

/// The 64 digits of [`TWO_OVER_PI`] that start `offset` bits in.
#[inline]
const fn digits_of_two_over_pi(offset: usize) -> u128 {
    let pair = ((TWO_OVER_PI[offset / 64] as u128) << 64) | TWO_OVER_PI[offset / 64 + 1] as u128;
    pair << (offset % 64) >> 64
}
