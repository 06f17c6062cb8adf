//! The `@const` builtins: which code computes each, the component-wise ones, and the rules on arguments
//! that hold even when only those arguments are constant.

use super::fault::Call;
use super::{
    Fault, Lanes, convert_scalar, format_of, formula, integer, one, packing, rank, unary_scalar,
    wrap,
};
use crate::base::float::{self, Elementary, FloatError, Format, Rounding};
use crate::base::support::attempt;
use crate::ir::{Builtin, Scalar, TypeId, UnaryOp};

/// The value of a call, whose type is `result`. `bitcast`, `frexp` and `modf` have functions of their own.
#[inline]
pub const fn builtin(function: Builtin, args: &[Lanes], result: TypeId) -> Result<Lanes, Fault> {
    use Builtin::*;
    if let Some((first, second)) = restricted_arguments(function) {
        attempt!(check_arguments(
            function,
            &args[first],
            &args[second],
            result
        ));
    }
    let word = args[0].bits[0] as u32;
    match function {
        All => Ok(Lanes::new(result, !contains(&args[0], 0) as u64)),
        Any => Ok(Lanes::new(result, contains(&args[0], 1) as u64)),
        Cross | Determinant | Distance | Dot | FaceForward | Length | Normalize | Reflect
        | Refract => formula::geometry(function, args),
        Fma | Mix | Smoothstep => formula::blend(function, args),
        Transpose => Ok(formula::transpose(&args[0], result)),
        Dot4I8Packed | Dot4U8Packed => {
            let signed = matches!(function, Dot4I8Packed);
            Ok(Lanes::new(
                result,
                packing::packed_dot(word, args[1].bits[0] as u32, signed) as u64,
            ))
        }
        Pack2x16Float | Pack2x16Snorm | Pack2x16Unorm | Pack4x8Snorm | Pack4x8Unorm | Pack4xI8
        | Pack4xI8Clamp | Pack4xU8 | Pack4xU8Clamp => packing::pack(function, &args[0]),
        Unpack2x16Float | Unpack2x16Snorm | Unpack2x16Unorm | Unpack4x8Snorm | Unpack4x8Unorm
        | Unpack4xI8 | Unpack4xU8 => packing::unpack(function, word, result),
        _ => {
            let mut result = Lanes::new(result, 0);
            let (scalar, count) = (result.ty.scalar(), result.count());
            let mut lane = 0;
            while lane < count {
                result.bits[lane] = attempt!(component(function, scalar, args, lane));
                lane += 1;
            }
            Ok(result)
        }
    }
}

/// The errors that some constant arguments make whatever the others are.
#[inline]
pub const fn check_partial(
    function: Builtin,
    args: &[Option<Lanes>],
    result: TypeId,
) -> Result<(), Fault> {
    if let Some((first, second)) = restricted_arguments(function)
        && let (Some(first), Some(second)) = (&args[first], &args[second])
    {
        return check_arguments(function, first, second, result);
    }
    Ok(())
}

/// The two members of the result of `frexp` or `modf`.
#[inline]
pub const fn split(function: Builtin, value: &Lanes) -> Result<(Lanes, Lanes), Fault> {
    let scalar = value.ty.scalar();
    let Some(format) = format_of(scalar) else {
        panic!("only floats are split")
    };
    let exponent_type = if let Scalar::AbstractFloat = scalar {
        Scalar::AbstractInt
    } else {
        Scalar::I32
    };
    let (mut fraction, mut other, mut lane) = (*value, *value, value.count());
    while lane > 0 {
        lane -= 1;
        let bits = value.bits[lane];
        (fraction.bits[lane], other.bits[lane]) = if let Builtin::Frexp = function {
            let (fraction, exponent) = float::frexp(format, bits);
            other.ty = value.ty.with_scalar(exponent_type);
            (fraction, wrap(exponent_type, exponent as i128))
        } else {
            let whole = float::to_whole(format, bits, Rounding::Trunc);
            let Ok(fraction) = float::sub(format, bits, whole) else {
                panic!("a fraction is below 1")
            };
            (fraction, whole)
        };
    }
    Ok((fraction, other))
}

/// The positions of the two arguments that a rule relates. The rule of `ldexp` is about one.
#[inline]
const fn restricted_arguments(function: Builtin) -> Option<(usize, usize)> {
    match function {
        Builtin::Smoothstep => Some((0, 1)),
        Builtin::Ldexp => Some((1, 1)),
        Builtin::Clamp | Builtin::ExtractBits => Some((1, 2)),
        Builtin::InsertBits => Some((2, 3)),
        _ => None,
    }
}

#[inline]
const fn check_arguments(
    function: Builtin,
    first: &Lanes,
    second: &Lanes,
    result: TypeId,
) -> Result<(), Fault> {
    let (scalar, count) = (first.ty.scalar(), first.count());
    let mut lane = 0;
    while lane < count {
        let (a, b) = (first.bits[lane], second.bits[lane]);
        match function {
            Builtin::Clamp if rank(scalar, a) > rank(scalar, b) => {
                return Err(Fault::ClampBounds {
                    scalar,
                    low: a,
                    high: b,
                });
            }
            Builtin::Smoothstep if rank(scalar, a) == rank(scalar, b) => {
                return Err(Fault::EqualEdges { scalar, edge: a });
            }
            Builtin::ExtractBits | Builtin::InsertBits if a + b > result.scalar().bits() as u64 => {
                return Err(Fault::BitField {
                    scalar: result.scalar(),
                    offset: a,
                    count: b,
                });
            }
            Builtin::Ldexp => {
                let (exponent, scalar) = (rank(scalar, a) as i64, result.scalar());
                let highest = match scalar {
                    Scalar::F16 => 16,
                    Scalar::F32 => 128,
                    _ => 1024,
                };
                if exponent > highest {
                    return Err(Fault::Exponent {
                        scalar,
                        exponent,
                        highest,
                    });
                }
            }
            _ => {}
        }
        lane += 1;
    }
    Ok(())
}

/// Whether any component has these bits.
#[inline]
const fn contains(value: &Lanes, bits: u64) -> bool {
    let mut lane = value.count();
    while lane > 0 && value.bits[lane - 1] != bits {
        lane -= 1;
    }
    lane > 0
}

#[inline]
const fn min(scalar: Scalar, a: u64, b: u64) -> u64 {
    if rank(scalar, b) < rank(scalar, a) {
        b
    } else {
        a
    }
}

#[inline]
const fn max(scalar: Scalar, a: u64, b: u64) -> u64 {
    if rank(scalar, a) < rank(scalar, b) {
        b
    } else {
        a
    }
}

/// One lane of a component-wise builtin.
#[inline]
const fn component(
    function: Builtin,
    scalar: Scalar,
    args: &[Lanes],
    lane: usize,
) -> Result<u64, Fault> {
    let a = args[0].bits[lane];
    let b = if let [_, second, ..] = args {
        second.get(lane)
    } else {
        0
    };
    Ok(match (function, format_of(scalar)) {
        (Builtin::Abs, Some(format)) => float::abs(format, a),
        (Builtin::Abs, None) if rank(scalar, a) < 0 => {
            attempt!(unary_scalar(UnaryOp::Negate, scalar, a))
        }
        (Builtin::Abs, None) => a,
        (Builtin::Clamp, _) => min(scalar, max(scalar, a, b), args[2].bits[lane]),
        (Builtin::Max, _) => max(scalar, a, b),
        (Builtin::Min, _) => min(scalar, a, b),
        (Builtin::Saturate, _) => min(scalar, max(scalar, a, 0), one(scalar)),
        (Builtin::Select, _) => {
            if args[2].get(lane) == 0 {
                a
            } else {
                b
            }
        }
        (Builtin::Sign, _) => match rank(scalar, a) {
            ..0 => attempt!(unary_scalar(UnaryOp::Negate, scalar, one(scalar))),
            0 => 0,
            1.. => one(scalar),
        },
        (Builtin::Step, _) => {
            if rank(scalar, a) <= rank(scalar, b) {
                one(scalar)
            } else {
                0
            }
        }
        (Builtin::QuantizeToF16, _) => {
            let half = attempt!(convert_scalar(scalar, Scalar::F16, a));
            attempt!(convert_scalar(Scalar::F16, scalar, half))
        }
        (_, None) => integer::bit_function(function, args, lane),
        (_, Some(format)) => {
            let second = if let Builtin::Ldexp = function {
                rank(args[1].ty.scalar(), b) as u64
            } else {
                b
            };
            let call = Call {
                function,
                scalar,
                first: a,
                second,
            };
            match float_function(function, format, a, second) {
                Ok(bits) => bits,
                Err(FloatError::Overflow) => return Err(Fault::CallOverflow(call)),
                Err(_) => return Err(Fault::Domain(call)),
            }
        }
    })
}

/// A builtin that is one operation of [`float`].
#[inline]
const fn float_function(
    function: Builtin,
    format: Format,
    a: u64,
    b: u64,
) -> Result<u64, FloatError> {
    let elementary = match function {
        Builtin::Atan2 => return float::atan2(format, a, b),
        Builtin::Ceil => return Ok(float::to_whole(format, a, Rounding::Ceil)),
        Builtin::Floor => return Ok(float::to_whole(format, a, Rounding::Floor)),
        Builtin::Fract => {
            return float::sub(format, a, float::to_whole(format, a, Rounding::Floor));
        }
        Builtin::Ldexp => return float::ldexp(format, a, b as i64),
        Builtin::Pow => return float::pow(format, a, b),
        Builtin::Round => return Ok(float::to_whole(format, a, Rounding::Nearest)),
        Builtin::Sqrt => return float::sqrt(format, a),
        Builtin::Trunc => return Ok(float::to_whole(format, a, Rounding::Trunc)),
        Builtin::Acos => Elementary::Acos,
        Builtin::Acosh => Elementary::Acosh,
        Builtin::Asin => Elementary::Asin,
        Builtin::Asinh => Elementary::Asinh,
        Builtin::Atan => Elementary::Atan,
        Builtin::Atanh => Elementary::Atanh,
        Builtin::Cos => Elementary::Cos,
        Builtin::Cosh => Elementary::Cosh,
        Builtin::Degrees => Elementary::Degrees,
        Builtin::Exp => Elementary::Exp,
        Builtin::Exp2 => Elementary::Exp2,
        Builtin::InverseSqrt => Elementary::InverseSqrt,
        Builtin::Log => Elementary::Log,
        Builtin::Log2 => Elementary::Log2,
        Builtin::Radians => Elementary::Radians,
        Builtin::Sin => Elementary::Sin,
        Builtin::Sinh => Elementary::Sinh,
        Builtin::Tan => Elementary::Tan,
        Builtin::Tanh => Elementary::Tanh,
        _ => panic!("not a `@const` builtin of floats"),
    };
    float::elementary(format, elementary, a)
}
