//! Operators, with the guards on integer division and shifts.

use super::constants::id_of;
use super::spec::op;
use super::{Emitter, Id};
use crate::ir::scalars::{FLOATS, SIGNED_INTEGERS};
use crate::ir::{
    BinaryOp, Scalar, TypeId, UnaryOp, Value, is_matrix, is_of, is_scalar, is_scalar_or_vector,
};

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
        Scalar::I32 | Scalar::I64 | Scalar::I16 => signed,
        Scalar::U32 | Scalar::U64 | Scalar::U16 => unsigned,
        Scalar::F32 | Scalar::F16 | Scalar::F64 => float,
        Scalar::AbstractInt | Scalar::AbstractFloat => 0,
    }
}

/// By operator and type, the one instruction that serves two operands of that type, or 0.
pub static SAME_TYPE_OPCODES: [[u8; TypeId::SHAPED]; BinaryOp::COUNT] = {
    let mut table = [[0; TypeId::SHAPED]; BinaryOp::COUNT];
    let mut entry = 0;
    while entry < BinaryOp::COUNT * Scalar::COUNT {
        let (operator, scalar) = (entry / Scalar::COUNT, entry % Scalar::COUNT);
        let opcode = opcode(BinaryOp::ALL[operator], Scalar::ALL[scalar]);
        assert!(opcode <= u8::MAX as u32);
        let mut size = 1;
        while size <= 4 {
            let ty = TypeId::vector(Scalar::ALL[scalar], size);
            table[operator][ty.0 as usize] = opcode as u8;
            size += 1;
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
            UnaryOp::Negate if is_of!(ty, FLOATS) => op::F_NEGATE,
            UnaryOp::Negate if let Scalar::I16 = ty.scalar() => {
                let operand = self.value(operand);
                return self.negate_i16(operand, ty);
            }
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
        let is_float = is_of!(ty, FLOATS);
        match operator {
            BinaryOp::Multiply if is_float => self.product(left, right, ty),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => self.shift(operator, left, right, ty),
            BinaryOp::Divide | BinaryOp::Remainder if !is_float => {
                self.divide(operator, left, right, ty)
            }
            _ => {
                let opcode = SAME_TYPE_OPCODES[operator as usize][ty.column().0 as usize] as u32;
                let left = self.widened(left, ty);
                let right = self.widened(right, ty);
                if is_scalar_or_vector!(ty) {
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
        let left_type = self.values[left.0 as usize].ty;
        let right_type = self.values[right.0 as usize].ty;
        let left = id_of!(self, left);
        let right = id_of!(self, right);
        let (by_scalar, of_matrix) = if is_matrix!(ty) {
            (op::MATRIX_TIMES_SCALAR, op::MATRIX_TIMES_MATRIX)
        } else {
            (op::VECTOR_TIMES_SCALAR, op::MATRIX_TIMES_VECTOR)
        };
        if is_scalar!(right_type) {
            self.op2(by_scalar, ty, left, right)
        } else if is_scalar!(left_type) {
            self.op2(by_scalar, ty, right, left)
        } else if is_matrix!(left_type) {
            self.op2(of_matrix, ty, left, right)
        } else {
            self.op2(op::VECTOR_TIMES_MATRIX, ty, left, right)
        }
    }

    /// The count is taken modulo the width.
    #[inline]
    const fn shift(&mut self, operator: BinaryOp, left: Value, right: Value, ty: TypeId) -> Id {
        let (value, mut count) = (self.value(left), self.value(right));
        let width = ty.scalar().bits();
        if !matches!(self.known_components(right), Some([x, y, z, w]) if x | y | z | w < width) {
            let counts = ty.with_scalar(Scalar::U32);
            let mask = self.repeated(counts, width - 1);
            count = self.op2(op::BITWISE_AND, counts, count, mask);
        }
        let opcode = match operator {
            BinaryOp::ShiftLeft => op::SHIFT_LEFT_LOGICAL,
            _ if ty.is_of(SIGNED_INTEGERS) => op::SHIFT_RIGHT_ARITHMETIC,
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
        let is_signed = ty.is_of(SIGNED_INTEGERS);
        if !is_harmless {
            divisor = self.guarded_divisor(dividend, divisor, ty, is_signed);
        }
        match (operator, is_signed) {
            (BinaryOp::Divide, false) => self.by_component(op::U_DIV, ty, dividend, divisor),
            (BinaryOp::Divide, true) => self.by_component(op::S_DIV, ty, dividend, divisor),
            (_, false) => self.by_component(op::U_MOD, ty, dividend, divisor),
            (_, true) => {
                let quotient = self.by_component(op::S_DIV, ty, dividend, divisor);
                let multiple = self.op2(op::I_MUL, ty, quotient, divisor);
                self.op2(op::I_SUB, ty, dividend, multiple)
            }
        }
    }

    /// NVIDIA's driver 580 loses components of a vector's quotient by a constant, if they are then
    /// moved to other places in a vector.
    #[inline]
    const fn by_component(&mut self, opcode: u32, ty: TypeId, left: Id, right: Id) -> Id {
        if is_scalar!(ty) {
            return self.op2(opcode, ty, left, right);
        }
        let scalar = ty.component();
        let (mut components, mut index) = ([0; 8], 0);
        while index < ty.rows() {
            let left = self.op2(op::COMPOSITE_EXTRACT, scalar, left, index);
            let right = self.op2(op::COMPOSITE_EXTRACT, scalar, right, index);
            components[index as usize] = self.op2(opcode, scalar, left, right);
            index += 1;
        }
        self.op_with(op::COMPOSITE_CONSTRUCT, ty, components, index as usize)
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
        let flags = ty.with_scalar(Scalar::Bool);
        let (zero, one) = (self.repeated(ty, 0), self.repeated(ty, 1));
        let mut undefined = self.op2(op::I_EQUAL, flags, divisor, zero);
        if is_signed {
            let sign = 1 << (ty.scalar().bits() - 1);
            let (least, minus_one) = (
                self.repeated_wide(ty, sign),
                self.repeated_wide(ty, sign | (sign - 1)),
            );
            let is_least = self.op2(op::I_EQUAL, flags, dividend, least);
            let is_minus_one = self.op2(op::I_EQUAL, flags, divisor, minus_one);
            let overflows = self.op2(op::LOGICAL_AND, flags, is_least, is_minus_one);
            undefined = self.op2(op::LOGICAL_OR, flags, undefined, overflows);
        }
        self.op3(op::SELECT, ty, undefined, one, divisor)
    }
}
