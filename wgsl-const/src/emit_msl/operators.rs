//! Picks the syntax of an operator or conversion: C++'s own where that cannot be undefined.

use super::Emitter;
use super::syntax::Syntax;
use crate::ir::{BinaryOp, Op, TypeId, UnaryOp, Value};

/// For each operator, C++'s own, and the types of result for which that is right, a bit for each.
#[rustfmt::skip]
pub static PLAIN: [(Syntax, u128); BinaryOp::COUNT] = {
    const INTEGERS: u128 = 0xffff << TypeId::I32.0 | UNSIGNED;
    const UNSIGNED: u128 = 0xffff << TypeId::U32.0;
    const FLOATS: u128 = 0xffff << TypeId::F32.0 | 0xffff << TypeId::F16.0;
    const ALL: u128 = u128::MAX;
    [
        (Syntax::Add, UNSIGNED | FLOATS), (Syntax::Subtract, UNSIGNED | FLOATS),
        (Syntax::Multiply, UNSIGNED | FLOATS), (Syntax::Divide, FLOATS), (Syntax::Remainder, 0),
        (Syntax::BitAnd, INTEGERS), (Syntax::BitOr, INTEGERS), (Syntax::BitXor, ALL),
        (Syntax::ShiftLeft, 0), (Syntax::ShiftRight, 0),
        (Syntax::Equal, ALL), (Syntax::NotEqual, ALL), (Syntax::Less, ALL),
        (Syntax::LessEqual, ALL), (Syntax::Greater, ALL), (Syntax::GreaterEqual, ALL),
    ]
};

/// The syntax of `$op`, whose result has the type `$result` and whose right operand is `$right`.
macro_rules! binary {
    ($emitter:ident, $op:ident, $result:expr, $right:ident) => {{
        let plain = &$crate::emit_msl::operators::PLAIN[$op as usize];
        if plain.1 >> $result.0 & 1 != 0 {
            plain.0
        } else {
            $emitter.special($op, $result, $right)
        }
    }};
}
pub(super) use binary;

impl Emitter<'_> {
    #[inline]
    pub(super) const fn unary(op: UnaryOp, ty: TypeId) -> Syntax {
        match (op, TypeId(ty.0 & !15)) {
            (UnaryOp::Negate, TypeId::I32) => Syntax::WrappingNegate,
            (UnaryOp::Negate, _) => Syntax::Negate,
            (UnaryOp::Not, _) => Syntax::Not,
            (UnaryOp::Complement, _) => Syntax::Complement,
        }
    }

    #[inline]
    pub(super) const fn special(&self, op: BinaryOp, result: TypeId, right: Value) -> Syntax {
        match (op, TypeId(result.0 & !15)) {
            (BinaryOp::Add, _) => Syntax::WrappingAdd,
            (BinaryOp::Subtract, _) => Syntax::WrappingSubtract,
            (BinaryOp::Multiply, _) => Syntax::WrappingMultiply,
            (BinaryOp::Remainder, TypeId::F32 | TypeId::F16) => Syntax::FloatRemainder,
            (BinaryOp::And, _) if result.0 == TypeId::BOOL.0 => Syntax::BoolAnd,
            (BinaryOp::And, _) => Syntax::BitAnd,
            (BinaryOp::Or, _) if result.0 == TypeId::BOOL.0 => Syntax::BoolOr,
            (BinaryOp::Or, _) => Syntax::BitOr,
            (_, scalar) => self.guarded(op, matches!(scalar, TypeId::I32), right),
        }
    }

    /// Integer division, remainder and shifts. The checker has rejected a constant right operand
    /// that is a zero divisor or too long a shift.
    #[inline]
    const fn guarded(&self, op: BinaryOp, signed: bool, right: Value) -> Syntax {
        let constant = right.0 < self.module.first_instruction;
        match (op, signed, constant) {
            (BinaryOp::Divide, false, true) => Syntax::Divide,
            (BinaryOp::Divide, false, false) => Syntax::UnsignedDivide,
            (BinaryOp::Divide, true, _) => match self.values[right.0 as usize].op {
                Op::Scalar(divisor) if divisor as i32 != -1 => Syntax::Divide,
                _ => Syntax::SignedDivide,
            },
            (BinaryOp::Remainder, false, true) => Syntax::Remainder,
            (BinaryOp::Remainder, false, false) => Syntax::UnsignedRemainder,
            (BinaryOp::Remainder, true, _) => Syntax::SignedRemainder,
            (BinaryOp::ShiftLeft, true, _) => Syntax::SignedShiftLeft,
            (BinaryOp::ShiftLeft, false, true) => Syntax::ShiftLeft,
            (BinaryOp::ShiftLeft, false, false) => Syntax::MaskedShiftLeft,
            (_, _, true) => Syntax::ShiftRight,
            (_, _, false) => Syntax::MaskedShiftRight,
        }
    }

    #[inline]
    pub(super) const fn conversion(&self, from: Value, to: TypeId) -> Syntax {
        match (
            TypeId(self.values[from.0 as usize].ty.0 & !15),
            TypeId(to.0 & !15),
        ) {
            (TypeId::F32, TypeId::I32) => Syntax::FloatToSigned,
            (TypeId::F32, TypeId::U32) => Syntax::FloatToUnsigned,
            (TypeId::F16, TypeId::I32) => Syntax::HalfToSigned,
            (TypeId::F16, TypeId::U32) => Syntax::HalfToUnsigned,
            _ => Syntax::Convert,
        }
    }
}
