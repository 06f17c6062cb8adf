//! The operators and conversions for which HLSL's own could be undefined, or mean something else.

use crate::emit_text::{For, Rank, Right};
use crate::ir::scalars::{BOOL, CONCRETE_FLOATS, I16, I32, I64, SIGNED_INTEGERS, U16, U32, U64};
use crate::ir::{BinaryOp, Scalar, UnaryOp};

#[rustfmt::skip]
pub const UNARY: &[(UnaryOp, For, Rank, &str)] = &[
    (UnaryOp::Negate, For::Of(SIGNED_INTEGERS), Rank::Postfix, "@sub<T>(0, $operand)"),
];

/// DXC takes signed arithmetic not to overflow.
#[rustfmt::skip]
pub const BINARY: &[(BinaryOp, For, Right, Rank, &str)] = {
    use {BinaryOp::*, For::*, Rank::{Bits, Postfix, Product}, Right::*};
    &[
        (Add, Of(SIGNED_INTEGERS), Any, Postfix, "@add<T>($left, $right)"),
        (Subtract, Of(SIGNED_INTEGERS), Any, Postfix, "@sub<T>($left, $right)"),
        (Multiply, Of(SIGNED_INTEGERS), Any, Postfix, "@mul<T>($left, $right)"),
        // As in C, but a row of its own is never written as `&=`, which FXC refuses for a `bool`.
        (And, Of(BOOL), Any, Bits, "$left:prefix & $right:prefix"),
        (Or, Of(BOOL), Any, Bits, "$left:prefix | $right:prefix"),
        // A column of WGSL's is a row of HLSL's.
        (Multiply, Of(CONCRETE_FLOATS), Matrix, Postfix, "mul($right, $left)"),
        (Divide, Of(SIGNED_INTEGERS), Unchecked, Postfix, "@div<T>($left, $right)"),
        (Divide, Of(U32), Unchecked, Product, "$left:product / max($right, 1u)"),
        (Remainder, Of(SIGNED_INTEGERS), Any, Postfix, "@rem<T>($left, $right)"),
        (Remainder, Of(U32), Unchecked, Product, "$left:product % max($right, 1u)"),
        (Remainder, Of(CONCRETE_FLOATS), Any, Postfix, "@frem<T>($left, $right)"),
        (ShiftLeft, Of(I32), Any, Postfix, "$T($U($left) << $right:prefix)"),
        (ShiftLeft, Of(I32), Unchecked, Postfix, "$T($U($left) << ($right:prefix & 31u))"),
        (ShiftLeft, Of(U32), Unchecked, Bits, "$left:prefix << ($right:prefix & 31u)"),
        (ShiftRight, Of(U32), Unchecked, Bits, "$left:prefix >> ($right:prefix & 31u)"),
        // DXC would give a literal on the left the type of the right.
        (ShiftRight, Of(I32), Unchecked, Bits, "$T($left) >> ($right:prefix & 31u)"),

        (Divide, Of(U16 | U64), Unchecked, Product, "$left:product / max($right, ($T)1)"),
        (Remainder, Of(U16 | U64), Unchecked, Product, "$left:product % max($right, ($T)1)"),
        (ShiftLeft, Of(I16 | U16), Any, Postfix, "$T($U($left) << ($right:prefix & 15u))"),
        (ShiftRight, Of(I16 | U16), Any, Postfix, "$T($left:prefix >> ($right:prefix & 15u))"),
        (ShiftLeft, Of(I64 | U64), Any, Bits, "$left:prefix << $T($right:prefix & 63u)"),
        (ShiftRight, Of(I64 | U64), Any, Bits, "$left:prefix >> $T($right:prefix & 63u)"),
    ]
};

/// The bounds of a saturating conversion are the extremes that both types hold.
#[rustfmt::skip]
pub const CONVERSIONS: &[(Scalar, Scalar, &str)] = {
    use Scalar::{F16, F32, I16, I32, I64, U16, U32, U64};
    &[
        (F32, I32, "$T(clamp($operand, -2147483648.0f, 2147483520.0f))"),
        (F32, U32, "$T(clamp($operand, 0.0f, 4294967040.0f))"),
        (F16, I32, "$T(clamp($operand, -65504.0h, 65504.0h))"),
        (F16, U32, "$T(clamp($operand, 0.0h, 65504.0h))"),

        (F32, I16, "$T(clamp($operand, -32768.0f, 32767.0f))"),
        (F32, U16, "$T(clamp($operand, 0.0f, 65535.0f))"),
        (F32, I64, "$T(clamp($operand, -9223372036854775808.0f, 9223371487098961920.0f))"),
        (F32, U64, "$T(clamp($operand, 0.0f, 18446742974197923840.0f))"),
        (F16, I16, "$T(clamp($operand, -32768.0h, 32752.0h))"),
        (F16, U16, "$T(clamp($operand, 0.0h, 65504.0h))"),
        (F16, I64, "$T(clamp($operand, -65504.0h, 65504.0h))"),
        (F16, U64, "$T(clamp($operand, 0.0h, 65504.0h))"),
    ]
};
