//! The types that prefix and infix operators take and give.

use super::scalars::{
    ABSTRACT, ANY, BEST, BOOL, CONVERTS_TO, FLOATS, INTEGERS, NUMBERS, SIGNED, Scalars,
};
use super::{BinaryOp, Scalar, Shape, TypeId, UnaryOp};
use super::{
    component, has_shape, is_matrix, is_of, is_scalar, is_scalar_or_vector, of_shape, same_shape,
    scalar_index, shape, with_component,
};
use crate::base::support::coded;

impl UnaryOp {
    /// Whether it takes a value of type `ty`, which is then the result's type too.
    #[inline]
    pub const fn takes(self, ty: TypeId) -> bool {
        let scalars = match self {
            Self::Negate => SIGNED,
            Self::Not => BOOL,
            Self::Complement => INTEGERS,
        };
        is_scalar_or_vector!(ty) && is_of!(ty, scalars)
    }
}

coded! {
    /// How an infix operator relates its operands and its result.
    struct Class {
        /// All three have one scalar type.
        Alike,
        /// The right operand is made of `u32`.
        Shift,
        /// The result is made of `bool`.
        Comparison,
    }
}

/// For each infix operator, its class and the scalar types that its left operand may have.
static RULES: [(Class, Scalars); BinaryOp::COUNT] = {
    use BinaryOp::*;
    let mut rules = [(Class::Alike, 0); BinaryOp::COUNT];
    let mut op = 0;
    while op < rules.len() {
        rules[op] = match BinaryOp::ALL[op] {
            Add | Subtract | Multiply | Divide | Remainder => (Class::Alike, NUMBERS),
            And | Or => (Class::Alike, INTEGERS | BOOL),
            Xor => (Class::Alike, INTEGERS),
            ShiftLeft | ShiftRight => (Class::Shift, INTEGERS),
            Equal | NotEqual => (Class::Comparison, ANY),
            Less | LessEqual | Greater | GreaterEqual => (Class::Comparison, NUMBERS),
        };
        op += 1;
    }
    rules
};

/// The overload of an infix operator that is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    /// What the left operand is converted to.
    pub left: TypeId,
    /// What the right operand is converted to.
    pub right: TypeId,
    /// The type of the result.
    pub result: TypeId,
}

impl BinaryOp {
    /// Its overload for operands of these types, if it has one. Only a const-expression can be
    /// abstract.
    #[inline]
    pub const fn signature(self, left: TypeId, right: TypeId, is_const: bool) -> Option<Signature> {
        if !(has_shape!(left) && has_shape!(right)) {
            return None;
        }
        let (class, allowed) = RULES[self as usize];
        let mut scalars = allowed & CONVERTS_TO[scalar_index!(left)];
        if !is_const {
            scalars &= const { !ABSTRACT };
        }
        let shape = if is_matrix!(left) || is_matrix!(right) {
            scalars &= FLOATS;
            match self.shape_with_matrix(left, right) {
                Some(shape) => shape,
                None => return None,
            }
        } else {
            use BinaryOp::*;
            match self {
                _ if same_shape!(left, right) => shape!(left),
                Add | Subtract | Multiply | Divide | Remainder if is_scalar!(right) => shape!(left),
                Add | Subtract | Multiply | Divide | Remainder if is_scalar!(left) => shape!(right),
                _ => return None,
            }
        };
        match class {
            Class::Shift if matches!(component!(right), TypeId::ABSTRACT_INT | TypeId::U32) => {}
            Class::Shift => return None,
            _ => scalars &= CONVERTS_TO[scalar_index!(right)],
        }
        let scalar = match BEST[scalars as usize] {
            TypeId::VOID => return None,
            best => best,
        };
        Some(Signature {
            left: with_component!(left, scalar),
            right: match class {
                Class::Shift => right.with_scalar(Scalar::U32),
                _ => with_component!(right, scalar),
            },
            result: match class {
                Class::Comparison => of_shape!(TypeId::BOOL, shape),
                _ => of_shape!(scalar, shape),
            },
        })
    }

    /// The shape of its result where either operand is a matrix.
    #[inline]
    const fn shape_with_matrix(self, left: TypeId, right: TypeId) -> Option<Shape> {
        match self {
            Self::Add | Self::Subtract if left.same_shape(right) => Some(left.shape()),
            Self::Multiply if left.is_scalar() => Some(right.shape()),
            Self::Multiply if right.is_scalar() => Some(left.shape()),
            Self::Multiply if left.is_vector() && left.rows() == right.rows() => {
                Some(Shape::vector(right.columns()))
            }
            Self::Multiply if left.columns() == right.rows() => {
                Some(Shape::matrix(right.columns(), left.rows()))
            }
            _ => None,
        }
    }
}

/// By infix operator and type, the result for two run-time operands of that type, or `VOID`. It holds
/// the answers of [`BinaryOp::signature`] for most of the operators in a shader.
pub static SAME_TYPE_RESULTS: [[TypeId; TypeId::SHAPED]; BinaryOp::COUNT] = {
    let mut results = [[TypeId::VOID; TypeId::SHAPED]; BinaryOp::COUNT];
    let mut index = 0;
    while index < TypeId::SHAPED {
        let (ty, mut op) = (TypeId::at(index), 0);
        while op < BinaryOp::COUNT && !ty.is_matrix() && !ty.is_of(ABSTRACT) {
            if let Some(signature) = BinaryOp::ALL[op].signature(ty, ty, false) {
                results[op][index] = signature.result;
            }
            op += 1;
        }
        index += 1;
    }
    results
};
