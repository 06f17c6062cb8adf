//! Elementary functions of `f64`, with no help from the host's library.
//!
//! The commonest have short series here, which are right to about 50 bits for arguments in the range
//! of `f32`. The others, and all of them for a result in `f64`, come from [`float`], which is slower.

use super::WHOLE_NUMBERS;
use crate::base::float::{self, Elementary, FloatError, Format};
use core::f64::consts::{FRAC_2_PI, FRAC_PI_2, LN_2, LOG2_E, SQRT_2};

/// `1 / (first + stride * k)!`, the highest `k` first.
#[inline]
const fn inverse_factorials<const N: usize>(first: u64, stride: u64) -> [f64; N] {
    let (mut terms, mut factorial, mut n, mut k) = ([0.0; N], 1_u64, 0, 0);
    while k < N {
        while n < first + stride * k as u64 {
            n += 1;
            factorial *= n;
        }
        terms[N - 1 - k] = 1.0 / factorial as f64;
        k += 1;
    }
    terms
}

static EXPONENTIAL: [f64; 13] = inverse_factorials(0, 1);
static SINE: [f64; 8] = inverse_factorials(1, 2);
static COSINE: [f64; 9] = inverse_factorials(0, 2);
/// `1 / (2k + 1)`, the highest `k` first.
static INVERSE_TANGENT: [f64; 10] = {
    let (mut terms, mut k) = ([0.0; 10], 0);
    while k < terms.len() {
        terms[terms.len() - 1 - k] = 1.0 / (2 * k + 1) as f64;
        k += 1;
    }
    terms
};

#[inline]
const fn polynomial(mut coefficients: &[f64], x: f64) -> f64 {
    let mut sum = 0.0;
    while let [coefficient, rest @ ..] = coefficients {
        sum = sum * x + *coefficient;
        coefficients = rest;
    }
    sum
}

/// The nearest whole number, ties to even.
#[inline]
pub const fn round(x: f64) -> f64 {
    let magnitude = x.abs();
    if magnitude < WHOLE_NUMBERS {
        (magnitude + WHOLE_NUMBERS - WHOLE_NUMBERS).copysign(x)
    } else {
        x
    }
}

#[inline]
pub const fn floor(x: f64) -> f64 {
    let nearest = round(x);
    if nearest > x { nearest - 1.0 } else { nearest }
}

#[inline]
pub const fn trunc(x: f64) -> f64 {
    floor(x.abs()).copysign(x)
}

/// The root of a number in the range of `f32`, by Newton's method.
#[inline]
const fn sqrt(x: f64) -> f64 {
    if !(x > 0.0 && x < f64::INFINITY) {
        return if x < 0.0 { f64::NAN } else { x };
    }
    // Halving the exponent is right to 4 bits, and each step doubles them.
    let mut root = f64::from_bits((x.to_bits() + 1_f64.to_bits()) >> 1);
    root = 0.5 * (root + x / root);
    root = 0.5 * (root + x / root);
    root = 0.5 * (root + x / root);
    0.5 * (root + x / root)
}

#[inline]
const fn exp2(x: f64) -> f64 {
    if x > -256.0 && x < 256.0 {
        let whole = round(x);
        let scale = f64::from_bits(((whole as i64 + 1023) as u64) << 52);
        polynomial(&EXPONENTIAL, (x - whole) * LN_2) * scale
    } else if x < 0.0 {
        0.0
    } else {
        x * f64::INFINITY
    }
}

/// The logarithm of a number in the range of `f32`.
#[inline]
pub const fn log2(x: f64) -> f64 {
    if !(x > 0.0 && x < f64::INFINITY) {
        return if x == 0.0 { f64::NEG_INFINITY } else { sqrt(x) };
    }
    // With `x = m * 2^power` and `m` near 1, `ln(m) = 2 atanh((m - 1) / (m + 1))`.
    let power = ((x * SQRT_2).to_bits() >> 52) as i64 - 1023;
    let m = f64::from_bits((x.to_bits() as i64 - (power << 52)) as u64);
    let t = (m - 1.0) / (m + 1.0);
    power as f64 + t * polynomial(&INVERSE_TANGENT, t * t) * (2.0 * LOG2_E)
}

/// Below this, `sine` reduces an angle well enough.
const LARGE_ANGLE: f64 = 100_000.0;

/// `sin(x + quarters * pi / 2)`.
#[inline]
const fn sine(x: f64, quarters: i64) -> f64 {
    // The product with `HEAD` is exact. `TAIL` includes what `FRAC_PI_2` lacks.
    const HEAD: f64 = f64::from_bits(FRAC_PI_2.to_bits() >> 20 << 20);
    const TAIL: f64 = FRAC_PI_2 - HEAD + 6.123_233_995_736_766e-17;
    let turns = round(x * FRAC_2_PI);
    let rest = if turns == 0.0 {
        x
    } else {
        x - turns * HEAD - turns * TAIL
    };
    let quadrant = turns as i64 + quarters;
    let value = if quadrant & 1 == 0 {
        rest * polynomial(&SINE, -rest * rest)
    } else {
        polynomial(&COSINE, -rest * rest)
    };
    if quadrant & 2 == 0 { value } else { -value }
}

/// `function(x)` for a result in `format`.
#[inline]
pub const fn apply(format: Format, function: Elementary, x: f64) -> f64 {
    match function {
        _ if matches!(format, Format::Double) => exactly(function, x),
        Elementary::Exp2 => exp2(x),
        Elementary::Exp => exp2(x * LOG2_E),
        Elementary::Log2 => log2(x),
        Elementary::Log => log2(x) * LN_2,
        Elementary::InverseSqrt => 1.0 / sqrt(x),
        Elementary::Degrees => x.to_degrees(),
        Elementary::Radians => x.to_radians(),
        Elementary::Sin if x.abs() < LARGE_ANGLE => sine(x, 0),
        Elementary::Cos if x.abs() < LARGE_ANGLE => sine(x, 1),
        Elementary::Tan if x.abs() < LARGE_ANGLE => sine(x, 0) / sine(x, 1),
        _ => exactly(function, x),
    }
}

/// The bits that [`float`] takes for `x`, which is no NaN.
#[inline]
const fn finite(x: f64) -> u64 {
    x.clamp(f64::MIN, f64::MAX).to_bits()
}

/// What IEEE 754 gives for a result of [`float`]. An infinite one has the sign of `sign`.
#[inline]
pub const fn outcome(result: Result<u64, FloatError>, sign: f64) -> f64 {
    match result {
        Ok(bits) => f64::from_bits(bits),
        Err(FloatError::Domain) => f64::NAN,
        Err(_) => f64::INFINITY.copysign(sign),
    }
}

#[inline]
const fn exactly(function: Elementary, x: f64) -> f64 {
    use Elementary::*;
    let sign = if let Cosh = function { 1.0 } else { x };
    match function {
        _ if x.is_nan() => x,
        Log | Log2 if x == 0.0 => f64::NEG_INFINITY,
        InverseSqrt if x == 0.0 || x == f64::INFINITY => 1.0 / x,
        Atanh if x.abs() == 1.0 => x * f64::INFINITY,
        Sin | Cos | Tan if x.is_infinite() => f64::NAN,
        Acosh | Log | Log2 if x == f64::INFINITY => x,
        Asinh | Radians if x.is_infinite() => x,
        _ => outcome(float::elementary(Format::Double, function, finite(x)), sign),
    }
}

/// The root of `x`, for a result in `format`.
#[inline]
pub const fn root(format: Format, x: f64) -> f64 {
    match format {
        Format::Double if x.is_finite() => outcome(float::sqrt(format, x.to_bits()), x),
        _ => sqrt(x),
    }
}

/// `exp2(power * log2(base))`, for a result in `format`.
#[inline]
pub const fn pow(format: Format, base: f64, power: f64) -> f64 {
    match format {
        Format::Double if base > 0.0 && !power.is_nan() && base.is_finite() => {
            outcome(float::pow(format, base.to_bits(), finite(power)), 1.0)
        }
        _ => exp2(power * log2(base)),
    }
}

#[inline]
pub const fn atan2(y: f64, x: f64) -> f64 {
    if y.is_nan() || x.is_nan() {
        return f64::NAN;
    }
    outcome(float::atan2(Format::Double, finite(y), finite(x)), y)
}
