//! The operators and conversions for which C++'s own could be undefined, or mean something else.

use crate::emit_text::{For, Rank, Right};
use crate::ir::scalars::{BOOL, F16, F32, I16, I32, I64, Scalars, U16, U32, U64};
use crate::ir::{BinaryOp, Scalar, UnaryOp};

/// C++ widens these to `int` before it computes, so each result is narrowed again.
pub const SHORTS: Scalars = I16 | U16;
pub const LONGS: Scalars = I64 | U64;

#[rustfmt::skip]
pub const UNARY: &[(UnaryOp, For, Rank, &str)] = &[
    (UnaryOp::Negate, For::Of(I32), Rank::Postfix, "wgsl::sub($T(0), $operand)"),
    (UnaryOp::Negate, For::Of(I16), Rank::Postfix, "$T(0u - $U($operand))"),
    (UnaryOp::Negate, For::Of(I64), Rank::Postfix, "$T(0ul - wgsl::wide($operand))"),
    (UnaryOp::Complement, For::Of(SHORTS), Rank::Postfix, "$T(~$operand:prefix)"),
];

/// A helper takes its type from the result, since an operand may be a scalar.
#[rustfmt::skip]
pub const BINARY: &[(BinaryOp, For, Right, Rank, &str)] = {
    use {BinaryOp::*, For::*, Rank::{Bits, Postfix, Product}, Right::*};
    &[
        (Add, Of(I32), Any, Postfix, "wgsl::add<$T>($left, $right)"),
        (Subtract, Of(I32), Any, Postfix, "wgsl::sub<$T>($left, $right)"),
        (Multiply, Of(I32), Any, Postfix, "wgsl::mul<$T>($left, $right)"),
        (Divide, Of(I32), Unchecked, Postfix, "wgsl::div<$T>($left, $right)"),
        // Apple silicon can get these wrong, even by a constant, unless they are a shift or a mask.
        (Divide, Of(U32), Any, Postfix, "wgsl::udiv<$T>($left, $right)"),
        (Divide, Of(U32), PowerOfTwo, Product, "$left:product / $right:prefix"),
        (Remainder, Of(U32), Any, Postfix, "wgsl::urem<$T>($left, $right)"),
        (Remainder, Of(U32), PowerOfTwo, Bits, "$left:prefix & ($right:sum - 1u)"),
        (Remainder, Of(I32), Any, Postfix, "wgsl::rem<$T>($left, $right)"),
        (Remainder, Of(F32 | F16), Any, Postfix, "wgsl::frem<$T>($left, $right)"),
        (And, Lone(BOOL), Any, Postfix, "bool($left:prefix & $right:prefix)"),
        (Or, Lone(BOOL), Any, Postfix, "bool($left:prefix | $right:prefix)"),
        (ShiftLeft, Of(I32), Any, Postfix, "wgsl::shl($left, $right)"),
        (ShiftLeft, Of(U32), Unchecked, Bits, "$left:prefix << ($right:prefix & 31u)"),
        (ShiftRight, Of(I32 | U32), Unchecked, Bits, "$left:prefix >> ($right:prefix & 31u)"),

        (Add, Of(SHORTS), Any, Postfix, "$T($U($left) + $U($right))"),
        (Subtract, Of(SHORTS), Any, Postfix, "$T($U($left) - $U($right))"),
        (Multiply, Of(SHORTS), Any, Postfix, "$T($U($left) * $U($right))"),
        (And, Of(SHORTS), Any, Postfix, "$T($left:prefix & $right:prefix)"),
        (Or, Of(SHORTS), Any, Postfix, "$T($left:prefix | $right:prefix)"),
        (Xor, Of(SHORTS), Any, Postfix, "$T($left:prefix ^ $right:prefix)"),
        (ShiftLeft, Of(SHORTS), Any, Postfix, "$T($U($left) << ($right:prefix & 15u))"),
        (ShiftRight, Of(SHORTS), Any, Postfix, "$T($left:prefix >> $T($right:prefix & 15u))"),
        (Add, Of(I64), Any, Postfix, "$T(wgsl::wide($left) + wgsl::wide($right))"),
        (Subtract, Of(I64), Any, Postfix, "$T(wgsl::wide($left) - wgsl::wide($right))"),
        (Multiply, Of(I64), Any, Postfix, "$T(wgsl::wide($left) * wgsl::wide($right))"),
        (ShiftLeft, Of(LONGS), Any, Postfix, "$T(wgsl::wide($left) << wgsl::wide($right:prefix & 63u))"),
        (ShiftRight, Of(LONGS), Any, Postfix, "$T($left:prefix >> $T($right:prefix & 63u))"),
        (Divide, Of(U16 | U64), Any, Postfix, "wgsl::quotient<$T>($left, $right, $T(0))"),
        (Divide, Of(I16), Any, Postfix, "wgsl::quotient<$T>($left, $right, $T(-32768))"),
        (Divide, Of(I64), Any, Postfix, "wgsl::quotient<$T>($left, $right, $T(1ul << 63))"),
        (Remainder, Of(U16 | U64), Any, Postfix, "wgsl::residue<$T>($left, $right, $T(0))"),
        (Remainder, Of(I16), Any, Postfix, "wgsl::residue<$T>($left, $right, $T(-32768))"),
        (Remainder, Of(I64), Any, Postfix, "wgsl::residue<$T>($left, $right, $T(1ul << 63))"),
    ]
};

/// The bounds of a saturating conversion are the extremes that both types hold.
#[rustfmt::skip]
pub const CONVERSIONS: &[(Scalar, Scalar, &str)] = {
    use Scalar::{F16, F32, I16, I32, I64, U16, U32, U64};
    &[
        (F32, I32, "$T(metal::clamp($operand, -2147483648.0, 2147483520.0))"),
        (F32, U32, "$T(metal::clamp($operand, 0.0, 4294967040.0))"),
        (F16, I32, "$T(metal::clamp($operand, -65504.0h, 65504.0h))"),
        (F16, U32, "$T(metal::clamp($operand, 0.0h, 65504.0h))"),
        (F32, I16, "$T(metal::clamp($operand, -32768.0, 32767.0))"),
        (F32, U16, "$T(metal::clamp($operand, 0.0, 65535.0))"),
        (F32, I64, "$T(metal::clamp($operand, -9223372036854775808.0, 9223371487098961920.0))"),
        (F32, U64, "$T(metal::clamp($operand, 0.0, 18446742974197923840.0))"),
        (F16, I16, "$T(metal::clamp($operand, -32768.0h, 32752.0h))"),
        (F16, U16, "$T(metal::clamp($operand, 0.0h, 65504.0h))"),
        (F16, I64, "$T(metal::clamp($operand, -65504.0h, 65504.0h))"),
        (F16, U64, "$T(metal::clamp($operand, 0.0h, 65504.0h))"),
    ]
};
