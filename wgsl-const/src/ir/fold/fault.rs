//! Why a const-expression has no value, and the words for it.

use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{BinaryOp, Builtin, Scalar, TokenId, TypeId};

/// A shader-creation error that lies in values. Each `u64` is the bits of a value of the `Scalar` beside it.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum Fault {
    /// A value lies outside the range of the type that it is converted to.
    Conversion { from: Scalar, to: Scalar, bits: u64 },
    /// Reinterpreted bits are an infinity or a NaN of this type.
    NotFinite(Scalar),
    /// An operator's result lies outside the range of its type.
    Overflow(Operation),
    /// The same, in one step of a builtin's formula or of a matrix product.
    StepOverflow(Operation),
    /// The right operand of this operator is zero.
    DivisionByZero(BinaryOp),
    /// An integer is shifted by as many bits as it has, or more.
    ShiftCount { scalar: Scalar, count: u64 },
    /// A left shift drops a significant bit or changes the sign.
    ShiftOverflow {
        scalar: Scalar,
        bits: u64,
        count: u64,
    },
    /// A builtin's result lies outside the range of its type.
    CallOverflow(Call),
    /// A builtin is not defined for its arguments.
    Domain(Call),
    /// `normalize` of a vector whose length is zero.
    ZeroLength(Scalar),
    /// The bounds of `clamp` are the wrong way round.
    ClampBounds { scalar: Scalar, low: u64, high: u64 },
    /// Both edges of `smoothstep` are this value.
    EqualEdges { scalar: Scalar, edge: u64 },
    /// The field of `extractBits` or `insertBits` ends past the last bit.
    BitField {
        scalar: Scalar,
        offset: u64,
        count: u64,
    },
    /// The exponent of `ldexp` is above the highest that the type allows.
    Exponent {
        scalar: Scalar,
        exponent: i64,
        highest: i64,
    },
}

/// An infix operator with its operands.
#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub(super) op: BinaryOp,
    pub(super) scalar: Scalar,
    pub(super) left: u64,
    pub(super) right: u64,
}

/// A builtin with its arguments. Only `pow` and `ldexp` show the second.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub(super) function: Builtin,
    pub(super) scalar: Scalar,
    pub(super) first: u64,
    pub(super) second: u64,
}

impl Fault {
    /// The error to report at an operator, or at the name of a builtin or type.
    #[inline]
    pub const fn at(self, token: TokenId) -> Diagnostic {
        match self {
            Self::Conversion { from, to, bits } => {
                problem!(Unrepresentable, token, "the value {0} does not fit in `{1}`", value(from, bits), name(to))
                    .help(range(to))
            }
            Self::NotFinite(scalar) => {
                problem!(Unrepresentable, token, "these bits are an infinity or a NaN in `{0}`", name(scalar))
                    .help("a constant must be finite; to stand for infinity, use the type's largest value")
            }
            Self::Overflow(operation) => {
                operation.at(token, "`{0} {1} {2}` does not fit in `{3}`")
            }
            Self::StepOverflow(operation) => {
                operation.at(token, "the intermediate result `{0} {1} {2}` does not fit in `{3}`")
            }
            Self::DivisionByZero(op) => {
                problem!(DivisionByZero, token, "the right operand of `{0}` is zero", Arg::Text(op.name()))
            }
            Self::ShiftCount { scalar, count } => {
                problem!(InvalidShift, token, "a {1}-bit integer cannot be shifted by {0} bits", Arg::Number(count as i64), width(scalar))
                    .help("the count must be below {1}")
            }
            Self::ShiftOverflow { scalar, bits, count } => {
                problem!(InvalidShift, token, "`{0} << {1}` does not fit in `{2}`", value(scalar, bits), Arg::Number(count as i64), name(scalar))
                    .help(match scalar {
                        Scalar::I32 => "a constant shift must keep the sign and every significant bit; to set the top bit, shift a `u32`",
                        _ => "a constant shift must keep every significant bit; mask the others off first",
                    })
            }
            Self::CallOverflow(call) => {
                let Call { function, scalar, first, second } = call;
                let (function_name, first) = (Arg::Text(function.name()), value(scalar, first));
                let second = match function {
                    Builtin::Pow => value(scalar, second),
                    Builtin::Ldexp => Arg::Number(second as i64),
                    _ => {
                        return problem!(Unrepresentable, token, "`{0}({1})` does not fit in `{2}`", function_name, first, name(scalar))
                            .help(range(scalar));
                    }
                };
                problem!(Unrepresentable, token, "`{0}({1}, {2})` does not fit in `{3}`", function_name, first, second, name(scalar))
                    .help(range(scalar))
            }
            Self::Domain(Call { function, scalar, first, second }) => {
                let text = match function {
                    Builtin::Pow => "`{0}({1}, {2})` is not defined",
                    _ => "`{0}({1})` is not defined",
                };
                problem!(Domain, token, text, Arg::Text(function.name()), value(scalar, first), value(scalar, second))
                    .help(domain(function))
            }
            Self::ZeroLength(scalar) => {
                problem!(Domain, token, "`normalize` needs a direction, but this vector's length is zero in `{0}`", name(scalar))
            }
            Self::ClampBounds { scalar, low, high } => {
                problem!(ArgumentRange, token, "the lower bound of `clamp`, {0}, is above its upper bound, {1}", value(scalar, low), value(scalar, high))
                    .help("the arguments are `clamp(value, low, high)`")
            }
            Self::EqualEdges { scalar, edge } => {
                problem!(ArgumentRange, token, "both edges of `smoothstep` are {0}", value(scalar, edge))
                    .help("the edges must differ; for a hard edge, use `step`")
            }
            Self::BitField { scalar, offset, count } => {
                problem!(ArgumentRange, token, "a field of {0} bits at offset {1} does not fit in {2} bits", Arg::Number(count as i64), Arg::Number(offset as i64), width(scalar))
            }
            Self::Exponent { scalar, exponent, highest } => {
                problem!(ArgumentRange, token, "the exponent of `ldexp` is {0}, but `{1}` allows at most {2}", Arg::Number(exponent), name(scalar), Arg::Number(highest))
            }
        }
    }
}

impl Operation {
    #[inline]
    const fn at(self, token: TokenId, text: &'static str) -> Diagnostic {
        let Self {
            op,
            scalar,
            left,
            right,
        } = self;
        problem!(
            Unrepresentable,
            token,
            text,
            value(scalar, left),
            Arg::Text(op.name()),
            value(scalar, right),
            name(scalar)
        )
        .help(range(scalar))
    }
}

#[inline]
const fn value(scalar: Scalar, bits: u64) -> Arg {
    Arg::Scalar(TypeId::vector(scalar, 1), bits)
}

#[inline]
const fn name(scalar: Scalar) -> Arg {
    Arg::Text(scalar.name())
}

#[inline]
const fn width(scalar: Scalar) -> Arg {
    Arg::Number(scalar.bits() as i64)
}

#[inline]
const fn range(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "",
        Scalar::AbstractInt => {
            "an integer with no suffix has 64 bits and a sign, and does not wrap"
        }
        Scalar::I32 => "`i32` runs from -2147483648 to 2147483647",
        Scalar::U32 => "`u32` runs from 0 to 4294967295",
        Scalar::AbstractFloat => {
            "the largest magnitude of a float with no suffix is about 1.79e308"
        }
        Scalar::F32 => {
            "the largest magnitude of an `f32` is 0x1.fffffep+127, a little over 3.4028234e38"
        }
        Scalar::F16 => "the largest magnitude of an `f16` is 65504",
        Scalar::I64 => "`i64` runs from -9223372036854775808 to 9223372036854775807",
        Scalar::U64 => "`u64` runs from 0 to 18446744073709551615",
        Scalar::F64 => "the largest magnitude of an `f64` is about 1.79e308",
        Scalar::I16 => "`i16` runs from -32768 to 32767",
        Scalar::U16 => "`u16` runs from 0 to 65535",
    }
}

#[inline]
const fn domain(function: Builtin) -> &'static str {
    match function {
        Builtin::Acos | Builtin::Asin => "the argument must be from -1 to 1",
        Builtin::Acosh => "the argument must be at least 1",
        Builtin::Atanh => "the argument must be above -1 and below 1",
        Builtin::Sqrt => "the argument must not be negative",
        Builtin::Pow => "the base must be positive, or zero with a positive exponent",
        _ => "the argument must be positive",
    }
}
