//! The builtins that work on each component by itself.

use super::elementary::{self, floor, outcome, round, trunc};
use super::{Class, F16, Number};
use crate::base::float::{self, Elementary, Format};
use crate::ir::Builtin;

impl Number {
    /// The lesser of two numbers. Of a NaN and a number it is the number.
    #[inline]
    pub const fn min(&self, a: u64, b: u64) -> u64 {
        if self.gives_way(a, b, a) { b } else { a }
    }

    #[inline]
    pub const fn max(&self, a: u64, b: u64) -> u64 {
        if self.gives_way(a, a, b) { b } else { a }
    }

    /// Whether `low < high`, or `first` is a NaN.
    #[inline]
    const fn gives_way(&self, first: u64, low: u64, high: u64) -> bool {
        if self.is_float {
            self.real(low) < self.real(high) || self.real(first).is_nan()
        } else {
            self.is_below(low, high)
        }
    }

    /// One component of a builtin whose first argument has this type.
    #[inline]
    pub const fn builtin(&self, builtin: Builtin, arguments: [u64; 4]) -> u64 {
        let [a, b, c, _] = arguments;
        match builtin {
            Builtin::Min => self.min(a, b),
            Builtin::Max => self.max(a, b),
            Builtin::Clamp => self.min(self.max(a, b), c),
            _ if self.is_float => self.nearest(self.float_builtin(builtin, a, b, c)),
            _ => self.integer_builtin(builtin, arguments) & self.mask,
        }
    }

    #[inline]
    const fn float_builtin(&self, builtin: Builtin, a: u64, b: u64, c: u64) -> f64 {
        let (x, format) = (self.real(a), self.format());
        let function = match builtin {
            Builtin::Pow => return elementary::pow(format, x, self.real(b)),
            Builtin::Abs => return x.abs(),
            Builtin::Floor => return floor(x),
            Builtin::Ceil => return -floor(-x),
            Builtin::Round => return round(x),
            Builtin::Trunc => return trunc(x),
            Builtin::Fract => return x - floor(x),
            Builtin::Sqrt => return elementary::root(format, x),
            Builtin::Saturate => return saturate(x),
            Builtin::Sign => return ((x > 0.0) as i8 - (x < 0.0) as i8) as f64,
            Builtin::Step => return (x <= self.real(b)) as u8 as f64,
            Builtin::Fma => return self.rounded(x * self.real(b)) + self.real(c),
            Builtin::Mix => return self.mix(x, self.real(b), self.real(c)),
            Builtin::Smoothstep => return self.smoothstep(x, self.real(b), self.real(c)),
            Builtin::QuantizeToF16 => return F16.rounded(x),
            Builtin::Ldexp => return ldexp(x, b as i32),
            Builtin::Atan2 => return elementary::atan2(x, self.real(b)),
            Builtin::Exp2 => Elementary::Exp2,
            Builtin::Exp => Elementary::Exp,
            Builtin::Log2 => Elementary::Log2,
            Builtin::Log => Elementary::Log,
            Builtin::Sin => Elementary::Sin,
            Builtin::Cos => Elementary::Cos,
            Builtin::Tan => Elementary::Tan,
            Builtin::InverseSqrt => Elementary::InverseSqrt,
            Builtin::Degrees => Elementary::Degrees,
            Builtin::Radians => Elementary::Radians,
            Builtin::Asin => Elementary::Asin,
            Builtin::Acos => Elementary::Acos,
            Builtin::Atan => Elementary::Atan,
            Builtin::Sinh => Elementary::Sinh,
            Builtin::Cosh => Elementary::Cosh,
            Builtin::Tanh => Elementary::Tanh,
            Builtin::Asinh => Elementary::Asinh,
            Builtin::Acosh => Elementary::Acosh,
            Builtin::Atanh => Elementary::Atanh,
            _ => panic!("not a builtin of each float component"),
        };
        elementary::apply(format, function, x)
    }

    #[inline]
    const fn mix(&self, from: f64, to: f64, blend: f64) -> f64 {
        self.rounded(from * self.rounded(1.0 - blend)) + self.rounded(to * blend)
    }

    #[inline]
    const fn smoothstep(&self, low: f64, high: f64, x: f64) -> f64 {
        let t = self.rounded(self.rounded(x - low) / self.rounded(high - low));
        let t = t.clamp(0.0, 1.0);
        self.rounded(t * t) * self.rounded(3.0 - 2.0 * t)
    }

    /// The root of a float of this type, rounded.
    #[inline]
    pub const fn root(&self, x: f64) -> f64 {
        self.rounded(elementary::root(self.format(), x))
    }

    /// The two members of the result of `frexp` or `modf`.
    #[inline]
    pub const fn split(&self, builtin: Builtin, bits: u64) -> (u64, u64) {
        let x = self.real(bits);
        match builtin {
            Builtin::Modf => (self.nearest(x - trunc(x)), self.nearest(trunc(x))),
            _ if !x.is_finite() => (self.nearest(x), 0),
            _ => {
                let (fraction, power) = float::frexp(self.format(), bits);
                (fraction, power as u32 as u64)
            }
        }
    }

    #[inline]
    const fn integer_builtin(&self, builtin: Builtin, [a, b, c, d]: [u64; 4]) -> u64 {
        let spare = 64 - self.width;
        let is_negative = matches!(self.class, Class::Signed) && self.integer(a) < 0;
        match builtin {
            Builtin::Abs if is_negative => a.wrapping_neg(),
            Builtin::Abs => a,
            Builtin::Sign => self.integer(a).signum() as u64,
            Builtin::CountOneBits => a.count_ones() as u64,
            Builtin::CountLeadingZeros => (a.leading_zeros() - spare) as u64,
            Builtin::CountTrailingZeros if a == 0 => self.width as u64,
            Builtin::FirstTrailingBit if a == 0 => u64::MAX,
            Builtin::CountTrailingZeros | Builtin::FirstTrailingBit => a.trailing_zeros() as u64,
            Builtin::FirstLeadingBit => {
                let unlike_sign = if is_negative { a ^ self.mask } else { a };
                (63 - unlike_sign.leading_zeros() as i64) as u64
            }
            Builtin::ReverseBits => a.reverse_bits() >> spare,
            Builtin::ExtractBits => match (self.field(b, c), self.class) {
                ((_, 0), _) => 0,
                ((offset, count), Class::Signed) => {
                    ((a << (64 - offset - count)) as i64 >> (64 - count)) as u64
                }
                ((offset, count), _) => a << (64 - offset - count) >> (64 - count),
            },
            Builtin::InsertBits => match self.field(c, d) {
                (_, 0) => a,
                (offset, count) => {
                    let field = u64::MAX >> (64 - count) << offset;
                    a & !field | b << offset & field
                }
            },
            _ => panic!("not a builtin of each integer component"),
        }
    }

    /// The offset and count of the part of a bit field that lies in this type.
    #[inline]
    const fn field(&self, offset: u64, count: u64) -> (u64, u64) {
        let room = (self.width as u64).saturating_sub(offset);
        (offset, if count < room { count } else { room })
    }
}

/// `x` within 0 and 1. A NaN gives 0.
#[inline]
const fn saturate(x: f64) -> f64 {
    if x.is_nan() { 0.0 } else { x.clamp(0.0, 1.0) }
}

#[inline]
const fn ldexp(x: f64, power: i32) -> f64 {
    if x.is_finite() {
        outcome(float::ldexp(Format::Double, x.to_bits(), power as i64), x)
    } else {
        x
    }
}
