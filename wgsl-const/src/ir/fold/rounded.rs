//! Results that lie beyond the largest finite float, but round to it. WGSL calls them an overflow,
//! and wgpu's dialect does not.
//!
//! Each is computed at half its size, where it rounds in the same way, and then doubled.

use super::operator::binary_scalar;
use super::{Lanes, convert_scalar, format_of};
use crate::base::float;
use crate::ir::{BinaryOp, Scalar, TypeId};

#[inline]
const fn scaled(scalar: Scalar, bits: u64, power: i64) -> Option<u64> {
    match format_of(scalar) {
        Some(format) if let Ok(bits) = float::ldexp(format, bits, power) => Some(bits),
        _ => None,
    }
}

/// Like [`super::convert_scalar`].
#[inline]
pub const fn scalar(from: Scalar, to: Scalar, bits: u64) -> Option<u64> {
    if let Ok(converted) = convert_scalar(from, to, bits) {
        return Some(converted);
    }
    if format_of(to).is_some()
        && let Ok(wide) = convert_scalar(from, Scalar::F64, bits)
        && let Some(half) = scaled(Scalar::F64, wide, -1)
        && let Ok(half) = convert_scalar(Scalar::F64, to, half)
    {
        return scaled(to, half, 1);
    }
    None
}

/// Like [`super::convert()`].
#[inline]
pub const fn convert(value: &Lanes, to: Scalar) -> Option<Lanes> {
    let (mut result, mut lane) = (Lanes::new(value.ty.with_scalar(to), 0), 0);
    while lane < value.count() {
        let Some(bits) = scalar(value.ty.scalar(), to, value.bits[lane]) else {
            return None;
        };
        result.bits[lane] = bits;
        lane += 1;
    }
    Some(result)
}

#[inline]
const fn arithmetic(op: BinaryOp, scalar: Scalar, left: u64, right: u64) -> Option<u64> {
    if let Ok(bits) = binary_scalar(op, scalar, left, right) {
        return Some(bits);
    }
    let right = match op {
        BinaryOp::Add | BinaryOp::Subtract => scaled(scalar, right, -1),
        BinaryOp::Multiply | BinaryOp::Divide => Some(right),
        _ => None,
    };
    if let (Some(left), Some(right)) = (scaled(scalar, left, -1), right)
        && let Ok(half) = binary_scalar(op, scalar, left, right)
    {
        return scaled(scalar, half, 1);
    }
    None
}

/// Like [`super::binary`], for scalars and vectors.
#[inline]
pub const fn binary(op: BinaryOp, left: &Lanes, right: &Lanes, ty: TypeId) -> Option<Lanes> {
    if left.ty.is_matrix() || right.ty.is_matrix() {
        return None;
    }
    let (mut result, mut lane) = (Lanes::new(ty, 0), 0);
    while lane < result.count() {
        let Some(bits) = arithmetic(op, left.ty.scalar(), left.get(lane), right.get(lane)) else {
            return None;
        };
        result.bits[lane] = bits;
        lane += 1;
    }
    Some(result)
}
