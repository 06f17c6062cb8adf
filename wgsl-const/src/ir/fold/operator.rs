//! Prefix and infix operators. Concrete integers wrap; an abstract integer or a float that overflows is a fault.

use super::fault::Operation;
use super::formula::matrix_product;
use super::{Fault, Lanes, format_of, rank, wrap};
use crate::base::float::{self, FloatError};
use crate::base::support::attempt;
use crate::ir::scalars::CONCRETE_INTEGERS;
use crate::ir::{BinaryOp, Scalar, TypeId, UnaryOp, is_of, is_scalar};

/// `op value`. The most negative integer is its own negation.
#[inline]
pub const fn unary_scalar(op: UnaryOp, scalar: Scalar, bits: u64) -> Result<u64, Fault> {
    Ok(match (op, scalar) {
        (UnaryOp::Not, _) => bits ^ 1,
        (UnaryOp::Complement, _) => wrap(scalar, !bits as i128),
        (UnaryOp::Negate, Scalar::AbstractFloat | Scalar::F64) => bits ^ (1 << 63),
        (UnaryOp::Negate, Scalar::F32) => bits ^ (1 << 31),
        (UnaryOp::Negate, Scalar::F16) => bits ^ (1 << 15),
        (UnaryOp::Negate, Scalar::AbstractInt) => -(bits as i128) as u64,
        (UnaryOp::Negate, _) => wrap(scalar, -(bits as i128)),
    })
}

/// `op value`, for each component.
#[inline]
pub const fn unary(op: UnaryOp, value: &Lanes) -> Result<Lanes, Fault> {
    let (scalar, mut result, mut lane) = (value.ty.scalar(), *value, value.count());
    while lane > 0 {
        lane -= 1;
        result.bits[lane] = attempt!(unary_scalar(op, scalar, value.bits[lane]));
    }
    Ok(result)
}

/// `left op right`, whose type is `result`.
#[inline]
pub const fn binary(
    op: BinaryOp,
    left: &Lanes,
    right: &Lanes,
    result: TypeId,
) -> Result<Lanes, Fault> {
    if matches!(op, BinaryOp::Multiply)
        && !(is_scalar!(left.ty) || is_scalar!(right.ty))
        && (left.ty.is_matrix() || right.ty.is_matrix())
    {
        return matrix_product(left, right, result);
    }
    let mut result = Lanes {
        ty: result,
        bits: [0; 16],
    };
    let (scalar, count) = (left.ty.scalar(), result.count());
    let mut lane = 0;
    while lane < count {
        result.bits[lane] = attempt!(binary_scalar(op, scalar, left.get(lane), right.get(lane)));
        lane += 1;
    }
    Ok(result)
}

/// The errors that a constant right operand makes whatever the left one is.
#[inline]
pub const fn check_right(op: BinaryOp, left: TypeId, right: &Lanes) -> Result<(), Fault> {
    if !is_of!(left, CONCRETE_INTEGERS) {
        return Ok(());
    }
    let (count, scalar) = (right.count(), left.scalar());
    let mut lane = 0;
    while lane < count {
        match (op, right.bits[lane]) {
            (BinaryOp::Divide | BinaryOp::Remainder, 0) => return Err(Fault::DivisionByZero(op)),
            (BinaryOp::ShiftLeft | BinaryOp::ShiftRight, count @ 16..)
                if count >= scalar.bits() as u64 =>
            {
                return Err(Fault::ShiftCount { scalar, count });
            }
            _ => lane += 1,
        }
    }
    Ok(())
}

/// `left op right` on one component. `scalar` is the type of the left operand.
#[inline]
pub(super) const fn binary_scalar(
    op: BinaryOp,
    scalar: Scalar,
    left: u64,
    right: u64,
) -> Result<u64, Fault> {
    use BinaryOp::*;
    let result = match (op, format_of(scalar)) {
        (Add, Some(format)) => float::add(format, left, right),
        (Subtract, Some(format)) => float::sub(format, left, right),
        (Multiply, Some(format)) => float::mul(format, left, right),
        (Divide, Some(format)) => float::div(format, left, right),
        (Remainder, Some(format)) => float::rem(format, left, right),
        (Add | Subtract | Multiply | Divide | Remainder, None) => {
            integer_arithmetic(op, scalar, left, right)
        }
        (And, _) => return Ok(left & right),
        (Or, _) => return Ok(left | right),
        (Xor, _) => return Ok(left ^ right),
        (ShiftLeft | ShiftRight, _) => return shift(op, scalar, left, right),
        (Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual, _) => {
            return Ok(holds(op, rank(scalar, left), rank(scalar, right)) as u64);
        }
    };
    match result {
        Ok(bits) => Ok(bits),
        Err(FloatError::DivisionByZero) => Err(Fault::DivisionByZero(op)),
        // Only the quotient inside a remainder can overflow.
        Err(_) if matches!(op, Remainder) => Err(Fault::StepOverflow(Operation {
            op: Divide,
            scalar,
            left,
            right,
        })),
        Err(_) => Err(Fault::Overflow(Operation {
            op,
            scalar,
            left,
            right,
        })),
    }
}

#[inline]
const fn holds(comparison: BinaryOp, left: i128, right: i128) -> bool {
    match comparison {
        BinaryOp::Equal => left == right,
        BinaryOp::NotEqual => left != right,
        BinaryOp::Less => left < right,
        BinaryOp::LessEqual => left <= right,
        BinaryOp::Greater => left > right,
        _ => left >= right,
    }
}

/// `+ - * / %` on integers, which fail in the same two ways as on floats.
#[inline]
const fn integer_arithmetic(
    op: BinaryOp,
    scalar: Scalar,
    left: u64,
    right: u64,
) -> Result<u64, FloatError> {
    let (left, right) = (rank(scalar, left), rank(scalar, right));
    let exact = match op {
        BinaryOp::Add => left + right,
        BinaryOp::Subtract => left - right,
        BinaryOp::Multiply => left.wrapping_mul(right),
        _ if right == 0 => return Err(FloatError::DivisionByZero),
        _ if right == -1 && left == scalar.bounds().0 => return Err(FloatError::Overflow),
        BinaryOp::Divide => left / right,
        _ => left % right,
    };
    match scalar {
        Scalar::AbstractInt if exact != exact as i64 as i128 => Err(FloatError::Overflow),
        _ => Ok(wrap(scalar, exact)),
    }
}

#[inline]
const fn shift(op: BinaryOp, scalar: Scalar, bits: u64, count: u64) -> Result<u64, Fault> {
    if !matches!(scalar, Scalar::AbstractInt) && count >= scalar.bits() as u64 {
        return Err(Fault::ShiftCount { scalar, count });
    }
    // After 64 places, an abstract integer has no bits left to lose.
    let places = if count < 64 { count } else { 64 };
    let value = rank(scalar, bits);
    let exact = if let BinaryOp::ShiftLeft = op {
        value << places
    } else {
        value >> places
    };
    let shifted = wrap(scalar, exact);
    if rank(scalar, shifted) == exact {
        Ok(shifted)
    } else {
        Err(Fault::ShiftOverflow {
            scalar,
            bits,
            count,
        })
    }
}
