//! Operators, with the guards on integer division and shifts.

use super::constants::id_of;
use super::spec::op;
use super::types::{component, shaped};
use super::{Emitter, Id};
use crate::ir::{BinaryOp, Scalar, TypeId, UnaryOp, Value};

/// The instruction for an operator on scalars or vectors, before any guard; 0 if there is none.
#[inline]
const fn opcode(operator: BinaryOp, scalar: Scalar) -> u32 {
    let [boolean, signed, unsigned, float] = match operator {
        BinaryOp::Add => [0, op::I_ADD, op::I_ADD, op::F_ADD],
        BinaryOp::Subtract => [0, op::I_SUB, op::I_SUB, op::F_SUB],
        BinaryOp::Multiply => [0, op::I_MUL, op::I_MUL, op::F_MUL],
        BinaryOp::Divide => [0, 0, 0, op::F_DIV],
        BinaryOp::Remainder => [0, 0, 0, op::F_REM],
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight => [0; 4],
        BinaryOp::And => [op::LOGICAL_AND, op::BITWISE_AND, op::BITWISE_AND, 0],
        BinaryOp::Or => [op::LOGICAL_OR, op::BITWISE_OR, op::BITWISE_OR, 0],
        BinaryOp::Xor => [0, op::BITWISE_XOR, op::BITWISE_XOR, 0],
        BinaryOp::Equal => [op::LOGICAL_EQUAL, op::I_EQUAL, op::I_EQUAL, op::F_ORD_EQUAL],
        BinaryOp::NotEqual => [
            op::LOGICAL_NOT_EQUAL,
            op::I_NOT_EQUAL,
            op::I_NOT_EQUAL,
            op::F_UNORD_NOT_EQUAL,
        ],
        BinaryOp::Less => [0, op::S_LESS_THAN, op::U_LESS_THAN, op::F_ORD_LESS_THAN],
        BinaryOp::LessEqual => [
            0,
            op::S_LESS_THAN_EQUAL,
            op::U_LESS_THAN_EQUAL,
            op::F_ORD_LESS_THAN_EQUAL,
        ],
        BinaryOp::Greater => [
            0,
            op::S_GREATER_THAN,
            op::U_GREATER_THAN,
            op::F_ORD_GREATER_THAN,
        ],
        BinaryOp::GreaterEqual => [
            0,
            op::S_GREATER_THAN_EQUAL,
            op::U_GREATER_THAN_EQUAL,
            op::F_ORD_GREATER_THAN_EQUAL,
        ],
    };
    match scalar {
        Scalar::Bool => boolean,
        Scalar::I32 => signed,
        Scalar::U32 => unsigned,
        Scalar::F32 | Scalar::F16 => float,
        Scalar::AbstractInt | Scalar::AbstractFloat => 0,
    }
}

/// By operator and type, the one instruction that serves two operands of that type, or 0.
pub static SAME_TYPE_OPCODES: [[u8; TypeId::VOID.0 as usize]; BinaryOp::COUNT] = {
    let mut table = [[0; TypeId::VOID.0 as usize]; BinaryOp::COUNT];
    let mut entry = 0;
    while entry < BinaryOp::COUNT * Scalar::COUNT {
        let (operator, scalar) = (entry / Scalar::COUNT, entry % Scalar::COUNT);
        let opcode = opcode(BinaryOp::ALL[operator], Scalar::ALL[scalar]);
        assert!(opcode <= u8::MAX as u32);
        let mut rows = 0;
        while rows < 4 {
            table[operator][scalar * 16 + rows] = opcode as u8;
            rows += 1;
        }
        entry += 1;
    }
    table
};

impl Emitter<'_> {
    #[inline]
    pub(super) const fn unary(&mut self, operator: UnaryOp, operand: Value, ty: TypeId) -> Id {
        let opcode = match operator {
            UnaryOp::Not => op::LOGICAL_NOT,
            UnaryOp::Complement => op::NOT,
            UnaryOp::Negate if ty.0 >= TypeId::F32.0 => op::F_NEGATE,
            UnaryOp::Negate => op::S_NEGATE,
        };
        let operand = id_of!(self, operand);
        self.op1(opcode, ty, operand)
    }

    /// An operator that is not in [`SAME_TYPE_OPCODES`], or whose operands differ in type.
    #[inline]
    pub(super) const fn binary(
        &mut self,
        operator: BinaryOp,
        left: Value,
        right: Value,
        ty: TypeId,
    ) -> Id {
        let is_float = ty.0 >= TypeId::F32.0;
        match operator {
            BinaryOp::Multiply if is_float => self.product(left, right, ty),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => self.shift(operator, left, right, ty),
            BinaryOp::Divide | BinaryOp::Remainder if !is_float => {
                self.divide(operator, left, right, ty)
            }
            _ => {
                let opcode = SAME_TYPE_OPCODES[operator as usize][ty.0 as usize & !15] as u32;
                let (left, right) = (self.widened(left, ty), self.widened(right, ty));
                if ty.0 & 12 == 0 {
                    self.op2(opcode, ty, left, right)
                } else {
                    self.by_column(opcode, ty, ty, left, right)
                }
            }
        }
    }

    /// A float product that takes a matrix, or a vector and a scalar.
    #[inline]
    const fn product(&mut self, left: Value, right: Value, ty: TypeId) -> Id {
        let shapes = (
            self.values[left.0 as usize].ty.0 & 15,
            self.values[right.0 as usize].ty.0 & 15,
        );
        let (left, right) = (id_of!(self, left), id_of!(self, right));
        match shapes {
            (1..4, 0) => self.op2(op::VECTOR_TIMES_SCALAR, ty, left, right),
            (0, 1..4) => self.op2(op::VECTOR_TIMES_SCALAR, ty, right, left),
            _ => self.matrix_product(shapes, left, right, ty),
        }
    }

    #[inline]
    const fn matrix_product(&mut self, shapes: (u32, u32), left: Id, right: Id, ty: TypeId) -> Id {
        match shapes {
            (0, _) => self.op2(op::MATRIX_TIMES_SCALAR, ty, right, left),
            (_, 0) => self.op2(op::MATRIX_TIMES_SCALAR, ty, left, right),
            (1..4, _) => self.op2(op::VECTOR_TIMES_MATRIX, ty, left, right),
            (_, 1..4) => self.op2(op::MATRIX_TIMES_VECTOR, ty, left, right),
            _ => self.op2(op::MATRIX_TIMES_MATRIX, ty, left, right),
        }
    }

    /// The count is taken modulo 32.
    #[inline]
    const fn shift(&mut self, operator: BinaryOp, left: Value, right: Value, ty: TypeId) -> Id {
        let (value, mut count) = (self.value(left), self.value(right));
        if !matches!(
            self.known_components(right),
            Some([0..32, 0..32, 0..32, 0..32])
        ) {
            let counts = shaped(TypeId::U32, ty);
            let mask = self.repeated(counts, 31);
            count = self.op2(op::BITWISE_AND, counts, count, mask);
        }
        let opcode = match (operator, component(ty)) {
            (BinaryOp::ShiftLeft, _) => op::SHIFT_LEFT_LOGICAL,
            (_, TypeId::I32) => op::SHIFT_RIGHT_ARITHMETIC,
            _ => op::SHIFT_RIGHT_LOGICAL,
        };
        self.op2(opcode, ty, value, count)
    }

    /// Vulkan leaves `OpSRem` of a negative operand undefined, so that is computed from the quotient.
    #[inline]
    const fn divide(&mut self, operator: BinaryOp, left: Value, right: Value, ty: TypeId) -> Id {
        // Neither 0 nor, if signed, -1.
        let is_harmless = matches!(
            self.known_components(right),
            Some([
                1..=0xffff_fffe,
                1..=0xffff_fffe,
                1..=0xffff_fffe,
                1..=0xffff_fffe
            ])
        );
        let (dividend, mut divisor) = (self.widened(left, ty), self.widened(right, ty));
        let is_signed = matches!(component(ty), TypeId::I32);
        if !is_harmless {
            divisor = self.guarded_divisor(dividend, divisor, ty, is_signed);
        }
        match (operator, is_signed) {
            (BinaryOp::Divide, false) => self.op2(op::U_DIV, ty, dividend, divisor),
            (BinaryOp::Divide, true) => self.op2(op::S_DIV, ty, dividend, divisor),
            (_, false) => self.op2(op::U_MOD, ty, dividend, divisor),
            (_, true) => {
                let quotient = self.op2(op::S_DIV, ty, dividend, divisor);
                let multiple = self.op2(op::I_MUL, ty, quotient, divisor);
                self.op2(op::I_SUB, ty, dividend, multiple)
            }
        }
    }

    /// The divisor, or 1 where it is 0 or the quotient would overflow.
    #[inline]
    const fn guarded_divisor(
        &mut self,
        dividend: Id,
        divisor: Id,
        ty: TypeId,
        is_signed: bool,
    ) -> Id {
        let flags = shaped(TypeId::BOOL, ty);
        let (zero, one) = (self.repeated(ty, 0), self.repeated(ty, 1));
        let mut undefined = self.op2(op::I_EQUAL, flags, divisor, zero);
        if is_signed {
            let (least, minus_one) = (self.repeated(ty, 1 << 31), self.repeated(ty, u32::MAX));
            let is_least = self.op2(op::I_EQUAL, flags, dividend, least);
            let is_minus_one = self.op2(op::I_EQUAL, flags, divisor, minus_one);
            let overflows = self.op2(op::LOGICAL_AND, flags, is_least, is_minus_one);
            undefined = self.op2(op::LOGICAL_OR, flags, undefined, overflows);
        }
        self.op3(op::SELECT, ty, undefined, one, divisor)
    }
}
