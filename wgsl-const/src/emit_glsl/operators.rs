//! The operators and conversions for which GLSL's own is missing, could be undefined, or means
//! something else. Its integers wrap, as WGSL's do.

use crate::emit_text::{For, Rank, Right};
use crate::ir::scalars::{BOOL, F32, I32, U32};
use crate::ir::{BinaryOp, Scalar, UnaryOp};

#[rustfmt::skip]
pub const UNARY: &[(UnaryOp, For, Rank, &str)] = &[
    (UnaryOp::Not, For::Of(BOOL), Rank::Postfix, "not($operand)"),
    (UnaryOp::Not, For::Lone(BOOL), Rank::Prefix, "!$operand:prefix"),
];

#[rustfmt::skip]
pub const BINARY: &[(BinaryOp, For, Right, Rank, &str)] = {
    use {BinaryOp::*, For::*, Rank::{Bits, Comparison, Postfix, Product}, Right::*};
    &[
        (Divide, Of(I32), Unchecked, Postfix, "@div<T>($wideleft, $wideright)"),
        (Divide, Of(U32), Unchecked, Product, "$left:product / max($right, 1u)"),
        // `%` is undefined for a negative operand.
        (Remainder, Of(I32), Any, Postfix, "@rem<T>($wideleft, $wideright)"),
        (Remainder, Of(U32), Unchecked, Product, "$left:product % max($right, 1u)"),
        (Remainder, Of(F32), Any, Postfix, "@frem<T>($wideleft, $wideright)"),
        (And, Of(BOOL), Any, Postfix, "$T($U($left) & $U($right))"),
        (Or, Of(BOOL), Any, Postfix, "$T($U($left) | $U($right))"),
        (ShiftLeft, Of(I32 | U32), Unchecked, Bits, "$left:prefix << ($right:prefix & 31u)"),
        (ShiftRight, Of(I32 | U32), Unchecked, Bits, "$left:prefix >> ($right:prefix & 31u)"),

        (Equal, Every, Any, Postfix, "equal($left, $right)"),
        (Equal, Lone(BOOL), Any, Comparison, "$left:sum == $right:sum"),
        (NotEqual, Every, Any, Postfix, "notEqual($left, $right)"),
        (NotEqual, Lone(BOOL), Any, Comparison, "$left:sum != $right:sum"),
        (Less, Every, Any, Postfix, "lessThan($left, $right)"),
        (Less, Lone(BOOL), Any, Comparison, "$left:sum < $right:sum"),
        (LessEqual, Every, Any, Postfix, "lessThanEqual($left, $right)"),
        (LessEqual, Lone(BOOL), Any, Comparison, "$left:sum <= $right:sum"),
        (Greater, Every, Any, Postfix, "greaterThan($left, $right)"),
        (Greater, Lone(BOOL), Any, Comparison, "$left:sum > $right:sum"),
        (GreaterEqual, Every, Any, Postfix, "greaterThanEqual($left, $right)"),
        (GreaterEqual, Lone(BOOL), Any, Comparison, "$left:sum >= $right:sum"),
    ]
};

/// The bounds of a saturating conversion are the extremes that both types hold.
#[rustfmt::skip]
pub const CONVERSIONS: &[(Scalar, Scalar, &str)] = &[
    (Scalar::F32, Scalar::I32, "$T(clamp($operand, -2147483648.0, 2147483520.0))"),
    (Scalar::F32, Scalar::U32, "$T(clamp($operand, 0.0, 4294967040.0))"),
];
