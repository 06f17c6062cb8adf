//! The values of const-expressions: operators, conversions and `@const` builtins on scalars, vectors and
//! matrices.
//!
//! These are pure functions of bits, held as in [`Op::Scalar`](crate::ir::Op::Scalar). The checker has
//! already chosen the overload and converted the operands, so a [`Fault`] is always about values, never
//! about types. Where the specification defines a builtin by a formula, each step of that formula is
//! rounded to the operands' type and must not overflow.

mod builtin;
mod convert;
mod fault;
mod formula;
mod integer;
mod operator;
mod packing;
pub mod rounded;
#[cfg(test)]
mod tests;

pub use builtin::{builtin, check_partial, split};
pub use convert::{bitcast, convert, convert_scalar, saturation};
pub use fault::Fault;
pub use operator::{binary, check_right, unary, unary_scalar};

use crate::base::float::{self, Format};
use crate::ir::{Scalar, Shape, TypeId, lanes, shape};

/// The value of a scalar, a vector or a matrix.
#[derive(Clone, Copy, Debug)]
pub struct Lanes {
    /// Its type.
    pub ty: TypeId,
    /// Its components from the start, column after column.
    pub bits: [u64; 16],
}

impl Lanes {
    /// A stand-in for a value that is not there yet.
    pub const EMPTY: Self = Self {
        ty: TypeId::VOID,
        bits: [0; 16],
    };

    /// A value whose first component is `bits`, and whose others are zero.
    #[inline]
    const fn new(ty: TypeId, bits: u64) -> Self {
        let mut lanes = Self { ty, bits: [0; 16] };
        lanes.bits[0] = bits;
        lanes
    }

    /// The number of components.
    #[inline]
    const fn count(&self) -> usize {
        lanes!(self.ty) as usize
    }

    /// One component. A scalar stands for itself in every lane.
    #[inline]
    const fn get(&self, lane: usize) -> u64 {
        match shape!(self.ty) {
            Shape::SCALAR => self.bits[0],
            _ => self.bits[lane],
        }
    }
}

/// The format of a floating-point type.
#[inline]
pub const fn format_of(scalar: Scalar) -> Option<Format> {
    match scalar {
        Scalar::AbstractFloat | Scalar::F64 => Some(Format::Double),
        Scalar::F32 => Some(Format::Single),
        Scalar::F16 => Some(Format::Half),
        _ => None,
    }
}

/// An integer that orders as the value does. For an integer or a `bool`, it is the value.
#[inline]
pub const fn rank(scalar: Scalar, bits: u64) -> i128 {
    match scalar {
        Scalar::AbstractInt | Scalar::I64 => bits as i64 as i128,
        Scalar::Bool | Scalar::U32 | Scalar::U64 | Scalar::U16 => bits as i128,
        Scalar::I32 => bits as i32 as i128,
        Scalar::I16 => bits as i16 as i128,
        Scalar::AbstractFloat | Scalar::F64 => float::rank(Format::Double, bits) as i128,
        Scalar::F32 => float::rank(Format::Single, bits) as i128,
        Scalar::F16 => float::rank(Format::Half, bits) as i128,
    }
}

/// The bits of an integer, as many as its type has.
#[inline]
pub const fn wrap(scalar: Scalar, value: i128) -> u64 {
    match scalar {
        Scalar::AbstractInt | Scalar::I64 | Scalar::U64 => value as u64,
        Scalar::I16 | Scalar::U16 => value as u16 as u64,
        _ => value as u32 as u64,
    }
}

/// The value 1.
#[inline]
const fn one(scalar: Scalar) -> u64 {
    match format_of(scalar) {
        Some(format) => float::one(format),
        None => 1,
    }
}
