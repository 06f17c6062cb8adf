//! The builtins that compute a value from values: a table of those that are one instruction, and
//! code for those whose instruction is missing or promises less than WGSL does.

use super::constants::id_of;
use super::spec::{capability, glsl, op};
use super::types::{VEC4_I32, VEC4_U32};
use super::{Emitter, GLSL, Id};
use crate::ir::scalars::{FLOATS, OF_WGPU, SIGNED_INTEGERS, UNSIGNED_INTEGERS};
use crate::ir::{Builtin, FAMILIES, Family, List, Scalar, TypeId, Value, is_of};

/// How a builtin is written.
#[derive(Clone, Copy)]
enum Lowering {
    /// An instruction of `GLSL.std.450`, on the arguments as they are.
    Extended(u32),
    /// The same, by the type of the result: float, signed, unsigned.
    ByType(u32, u32, u32),
    /// A core instruction, on the arguments as they are.
    Core(u32),
    /// The same, needing `DerivativeControl`.
    ControlledDerivative(u32),
    /// Code of its own.
    Own,
}

#[inline]
const fn lowering(builtin: Builtin) -> Lowering {
    use Builtin::*;
    use Lowering::*;
    match builtin {
        Acos => Extended(glsl::ACOS),
        Acosh => Extended(glsl::ACOSH),
        Asin => Extended(glsl::ASIN),
        Asinh => Extended(glsl::ASINH),
        Atan => Extended(glsl::ATAN),
        Atan2 => Extended(glsl::ATAN2),
        Atanh => Extended(glsl::ATANH),
        Ceil => Extended(glsl::CEIL),
        Cos => Extended(glsl::COS),
        Cosh => Extended(glsl::COSH),
        Cross => Extended(glsl::CROSS),
        Degrees => Extended(glsl::DEGREES),
        Determinant => Extended(glsl::DETERMINANT),
        Distance => Extended(glsl::DISTANCE),
        Exp => Extended(glsl::EXP),
        Exp2 => Extended(glsl::EXP2),
        FaceForward => Extended(glsl::FACE_FORWARD),
        Floor => Extended(glsl::FLOOR),
        Fma => Extended(glsl::FMA),
        Fract => Extended(glsl::FRACT),
        Frexp => Extended(glsl::FREXP_STRUCT),
        InverseSqrt => Extended(glsl::INVERSE_SQRT),
        Ldexp => Extended(glsl::LDEXP),
        Length => Extended(glsl::LENGTH),
        Log => Extended(glsl::LOG),
        Log2 => Extended(glsl::LOG2),
        Modf => Extended(glsl::MODF_STRUCT),
        Normalize => Extended(glsl::NORMALIZE),
        Pow => Extended(glsl::POW),
        Radians => Extended(glsl::RADIANS),
        Reflect => Extended(glsl::REFLECT),
        Refract => Extended(glsl::REFRACT),
        Round => Extended(glsl::ROUND_EVEN),
        Sin => Extended(glsl::SIN),
        Sinh => Extended(glsl::SINH),
        Sqrt => Extended(glsl::SQRT),
        Step => Extended(glsl::STEP),
        Tan => Extended(glsl::TAN),
        Tanh => Extended(glsl::TANH),
        Trunc => Extended(glsl::TRUNC),
        Pack2x16Float => Extended(glsl::PACK_HALF_2X16),
        Pack2x16Snorm => Extended(glsl::PACK_SNORM_2X16),
        Pack2x16Unorm => Extended(glsl::PACK_UNORM_2X16),
        Pack4x8Snorm => Extended(glsl::PACK_SNORM_4X8),
        Pack4x8Unorm => Extended(glsl::PACK_UNORM_4X8),
        Unpack2x16Float => Extended(glsl::UNPACK_HALF_2X16),
        Unpack2x16Snorm => Extended(glsl::UNPACK_SNORM_2X16),
        Unpack2x16Unorm => Extended(glsl::UNPACK_UNORM_2X16),
        Unpack4x8Snorm => Extended(glsl::UNPACK_SNORM_4X8),
        Unpack4x8Unorm => Extended(glsl::UNPACK_UNORM_4X8),
        // An unsigned `abs` has no instruction: it is its argument.
        Abs => ByType(glsl::F_ABS, glsl::S_ABS, 0),
        Max => ByType(glsl::F_MAX, glsl::S_MAX, glsl::U_MAX),
        Sign => ByType(glsl::F_SIGN, glsl::S_SIGN, 0),
        Transpose => Core(op::TRANSPOSE),
        Dpdx => Core(op::DPDX),
        Dpdy => Core(op::DPDY),
        Fwidth => Core(op::FWIDTH),
        DpdxCoarse => ControlledDerivative(op::DPDX_COARSE),
        DpdxFine => ControlledDerivative(op::DPDX_FINE),
        DpdyCoarse => ControlledDerivative(op::DPDY_COARSE),
        DpdyFine => ControlledDerivative(op::DPDY_FINE),
        FwidthCoarse => ControlledDerivative(op::FWIDTH_COARSE),
        FwidthFine => ControlledDerivative(op::FWIDTH_FINE),
        _ => Own,
    }
}

static LOWERINGS: [Lowering; Builtin::COUNT] = {
    let mut table = [Lowering::Own; Builtin::COUNT];
    let mut index = 0;
    while index < table.len() {
        table[index] = lowering(Builtin::ALL[index]);
        index += 1;
    }
    table
};

/// Picks by the components of `ty`.
#[inline]
pub const fn by_type(ty: TypeId, float: u32, signed: u32, unsigned: u32) -> u32 {
    if is_of!(ty, SIGNED_INTEGERS) {
        signed
    } else if is_of!(ty, UNSIGNED_INTEGERS) {
        unsigned
    } else {
        float
    }
}

/// A number that orders scalars of this type as their values are ordered.
#[inline]
const fn rank(scalar: Scalar, bits: u32) -> i64 {
    let sign = match scalar {
        Scalar::Bool | Scalar::U32 => return bits as i64,
        Scalar::I32 => return bits as i32 as i64,
        Scalar::F16 => 1 << 15,
        Scalar::F32 => 1 << 31,
        _ => panic!("no other type has known components"),
    };
    if bits & sign == 0 {
        bits as i64
    } else {
        -((bits ^ sign) as i64)
    }
}

impl Emitter<'_> {
    /// `call` is the instruction itself.
    #[inline]
    pub(super) const fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: List,
        ty: TypeId,
        call: Value,
    ) -> Id {
        match LOWERINGS[builtin as usize] {
            Lowering::Extended(instruction) => self.extended(instruction, arguments, ty),
            Lowering::ByType(float, signed, unsigned) => match by_type(ty, float, signed, unsigned)
            {
                0 => self.value(self.argument(arguments, 0)),
                instruction => self.extended(instruction, arguments, ty),
            },
            Lowering::Core(opcode) => self.op_on_list(opcode, ty, 0, arguments),
            Lowering::ControlledDerivative(opcode) => {
                self.require(capability::DERIVATIVE_CONTROL);
                self.op_on_list(opcode, ty, 0, arguments)
            }
            Lowering::Own => match FAMILIES[builtin as usize] {
                Family::Pure => self.computed(builtin, arguments, ty),
                _ => self.operation(builtin, arguments, ty, call),
            },
        }
    }

    #[inline]
    const fn extended(&mut self, instruction: u32, arguments: List, ty: TypeId) -> Id {
        let at = arguments.start as usize;
        let first = self.operands[at];
        let first = id_of!(self, first);
        let count = arguments.end - arguments.start;
        if count == 1 {
            return self.op3(op::EXT_INST, ty, GLSL, instruction, first);
        }
        let second = self.value(self.operands[at + 1]);
        if count == 2 {
            return self.op4(op::EXT_INST, ty, GLSL, instruction, first, second);
        }
        let third = self.value(self.operands[at + 2]);
        self.op5(op::EXT_INST, ty, GLSL, instruction, first, second, third)
    }

    #[inline]
    pub(super) const fn glsl2(
        &mut self,
        instruction: u32,
        ty: TypeId,
        first: Id,
        second: Id,
    ) -> Id {
        self.op4(op::EXT_INST, ty, GLSL, instruction, first, second)
    }

    #[inline]
    const fn computed(&mut self, builtin: Builtin, arguments: List, ty: TypeId) -> Id {
        let at = arguments.start as usize;
        let first = self.operands[at];
        let id = id_of!(self, first);
        match builtin {
            Builtin::Select => {
                self.select_value(id, self.operands[at + 1], self.operands[at + 2], ty)
            }
            Builtin::Dot => self.dot(first, self.operands[at + 1], ty),
            Builtin::Min => {
                let second = self.value(self.operands[at + 1]);
                self.least(id, second, ty)
            }
            Builtin::Clamp => self.clamp(id, self.operands[at + 1], self.operands[at + 2], ty),
            Builtin::Mix => self.mix(id, self.operands[at + 1], self.operands[at + 2], ty),
            Builtin::Saturate => self.saturate(id, ty),
            Builtin::QuantizeToF16 => self.quantize(id, ty),
            Builtin::Smoothstep => self.smoothstep(arguments, ty),
            Builtin::All | Builtin::Any if self.values[first.0 as usize].ty.0 == ty.0 => id,
            Builtin::All => self.op1(op::ALL, ty, id),
            Builtin::Any => self.op1(op::ANY, ty, id),
            _ if is_of!(ty, OF_WGPU) => self.other_width_bits(builtin, id, arguments, ty),
            _ => self.bit_builtin(builtin, id, arguments, ty),
        }
    }

    #[inline]
    const fn select_value(
        &mut self,
        if_false: Id,
        if_true: Value,
        condition: Value,
        ty: TypeId,
    ) -> Id {
        let (if_true, condition) = (id_of!(self, if_true), self.widened(condition, ty));
        self.op3(op::SELECT, ty, condition, if_true, if_false)
    }

    #[inline]
    const fn mix(&mut self, from: Id, to: Value, weight: Value, ty: TypeId) -> Id {
        let (to, weight) = (id_of!(self, to), self.widened(weight, ty));
        self.op5(op::EXT_INST, ty, GLSL, glsl::F_MIX, from, to, weight)
    }

    #[inline]
    pub(super) const fn saturate(&mut self, value: Id, ty: TypeId) -> Id {
        let (zero, one) = (self.small(ty, 0), self.small(ty, 1));
        self.op5(op::EXT_INST, ty, GLSL, glsl::F_CLAMP, value, zero, one)
    }

    /// Some drivers get `OpQuantizeToF16` of a vector wrong, so it goes component by component.
    #[inline]
    const fn quantize(&mut self, value: Id, ty: TypeId) -> Id {
        if ty.is_scalar() {
            return self.op1(op::QUANTIZE_TO_F16, ty, value);
        }
        let (mut parts, mut lane) = ([0; 8], 0);
        while lane < ty.rows() {
            let part = self.op2(op::COMPOSITE_EXTRACT, TypeId::F32, value, lane);
            parts[lane as usize] = self.op1(op::QUANTIZE_TO_F16, TypeId::F32, part);
            lane += 1;
        }
        self.op_with(op::COMPOSITE_CONSTRUCT, ty, parts, lane as usize)
    }

    #[inline]
    const fn dot(&mut self, left: Value, right: Value, ty: TypeId) -> Id {
        let vector = self.values[left.0 as usize].ty;
        let (left, right) = (id_of!(self, left), id_of!(self, right));
        if is_of!(ty, FLOATS) {
            return self.op2(op::DOT, ty, left, right);
        }
        let products = self.op2(op::I_MUL, vector, left, right);
        self.sum(products, vector)
    }

    /// The sum of an integer vector's components.
    #[inline]
    const fn sum(&mut self, vector: Id, ty: TypeId) -> Id {
        let (mut sum, mut lane) = (
            self.op2(op::COMPOSITE_EXTRACT, ty.component(), vector, 0),
            1,
        );
        while lane < ty.rows() {
            let part = self.op2(op::COMPOSITE_EXTRACT, ty.component(), vector, lane);
            sum = self.op2(op::I_ADD, ty.component(), sum, part);
            lane += 1;
        }
        sum
    }

    /// Whether both are constants, and each component of `low` is less than that of `high`.
    #[inline]
    const fn known_to_rise(&self, low: Value, high: Value, ty: TypeId) -> bool {
        let Some(high) = self.known_components(high) else {
            return false;
        };
        let Some(low) = self.known_components(low) else {
            return false;
        };
        let (scalar, lanes, mut lane) = (ty.scalar(), ty.rows() as usize, 0);
        while lane < lanes {
            if rank(scalar, low[lane]) >= rank(scalar, high[lane]) {
                return false;
            }
            lane += 1;
        }
        true
    }

    /// The clamp instructions are undefined for bounds out of order.
    #[inline]
    const fn clamp(&mut self, value: Id, low: Value, high: Value, ty: TypeId) -> Id {
        let in_order = self.known_to_rise(low, high, ty);
        let (low, high) = (id_of!(self, low), id_of!(self, high));
        if in_order {
            let instruction = by_type(ty, glsl::F_CLAMP, glsl::S_CLAMP, glsl::U_CLAMP);
            return self.op5(op::EXT_INST, ty, GLSL, instruction, value, low, high);
        }
        let raised = self.glsl2(
            by_type(ty, glsl::F_MAX, glsl::S_MAX, glsl::U_MAX),
            ty,
            value,
            low,
        );
        self.least(raised, high, ty)
    }

    /// NVIDIA's driver 580 can get `SMin` of an `SMin` wrong, if an operand is negated.
    #[inline]
    const fn least(&mut self, first: Id, second: Id, ty: TypeId) -> Id {
        if is_of!(ty, SIGNED_INTEGERS) {
            let is_less = self.op2(op::S_LESS_THAN, ty.with_scalar(Scalar::Bool), first, second);
            return self.op3(op::SELECT, ty, is_less, first, second);
        }
        self.glsl2(by_type(ty, glsl::F_MIN, 0, glsl::U_MIN), ty, first, second)
    }

    /// `SmoothStep` is undefined for falling edges.
    #[inline]
    const fn smoothstep(&mut self, arguments: List, ty: TypeId) -> Id {
        let (from, to) = (self.argument(arguments, 0), self.argument(arguments, 1));
        if self.known_to_rise(from, to, ty) {
            return self.extended(glsl::SMOOTH_STEP, arguments, ty);
        }
        let (from, to, x) = (
            self.value(from),
            self.value(to),
            self.value(self.argument(arguments, 2)),
        );
        let (along, width) = (
            self.op2(op::F_SUB, ty, x, from),
            self.op2(op::F_SUB, ty, to, from),
        );
        let fraction = self.op2(op::F_DIV, ty, along, width);
        let (zero, one) = (self.small(ty, 0), self.small(ty, 1));
        self.op5(
            op::EXT_INST,
            ty,
            GLSL,
            glsl::SMOOTH_STEP,
            zero,
            one,
            fraction,
        )
    }

    #[inline]
    const fn bit_builtin(
        &mut self,
        builtin: Builtin,
        first: Id,
        arguments: List,
        ty: TypeId,
    ) -> Id {
        match builtin {
            Builtin::CountOneBits => self.op1(op::BIT_COUNT, ty, first),
            Builtin::ReverseBits => self.op1(op::BIT_REVERSE, ty, first),
            Builtin::FirstTrailingBit => self.extended(glsl::FIND_I_LSB, arguments, ty),
            Builtin::FirstLeadingBit => self.extended(
                by_type(ty, 0, glsl::FIND_S_MSB, glsl::FIND_U_MSB),
                arguments,
                ty,
            ),
            // Both searches give -1 for zero.
            Builtin::CountLeadingZeros => {
                let (top, found) = (
                    self.repeated(ty, 31),
                    self.extended(glsl::FIND_U_MSB, arguments, ty),
                );
                self.op2(op::I_SUB, ty, top, found)
            }
            Builtin::CountTrailingZeros => {
                let (width, found) = (
                    self.repeated(ty, 32),
                    self.extended(glsl::FIND_I_LSB, arguments, ty),
                );
                self.glsl2(glsl::U_MIN, ty, found, width)
            }
            Builtin::ExtractBits => {
                let (offset, count) = self.bit_field(arguments, 1, 32);
                self.op3(
                    by_type(ty, 0, op::BIT_FIELD_S_EXTRACT, op::BIT_FIELD_U_EXTRACT),
                    ty,
                    first,
                    offset,
                    count,
                )
            }
            Builtin::InsertBits => {
                let (bits, (offset, count)) = (
                    self.value(self.argument(arguments, 1)),
                    self.bit_field(arguments, 2, 32),
                );
                self.op4(op::BIT_FIELD_INSERT, ty, first, bits, offset, count)
            }
            Builtin::Unpack4xI8 | Builtin::Unpack4xU8 => self.unpack_bytes(first, ty),
            Builtin::Dot4I8Packed | Builtin::Dot4U8Packed => {
                let (vector, second) = (ty.resized(4), self.value(self.argument(arguments, 1)));
                let (left, right) = (
                    self.unpack_bytes(first, vector),
                    self.unpack_bytes(second, vector),
                );
                let products = self.op2(op::I_MUL, vector, left, right);
                self.sum(products, vector)
            }
            Builtin::Pack4xI8 | Builtin::Pack4xU8 => self.pack_bytes(first),
            Builtin::Pack4xI8Clamp => {
                let (low, high) = (
                    self.repeated(VEC4_I32, i8::MIN as u32),
                    self.repeated(VEC4_I32, i8::MAX as u32),
                );
                let clamped = self.op5(
                    op::EXT_INST,
                    VEC4_I32,
                    GLSL,
                    glsl::S_CLAMP,
                    first,
                    low,
                    high,
                );
                self.pack_bytes(clamped)
            }
            Builtin::Pack4xU8Clamp => {
                let high = self.repeated(VEC4_U32, u8::MAX as u32);
                let clamped = self.glsl2(glsl::U_MIN, VEC4_U32, first, high);
                self.pack_bytes(clamped)
            }
            _ => panic!("every pure builtin has a lowering"),
        }
    }

    /// The offset and count that start at argument `index`, clamped to `width` bits.
    #[inline]
    pub(super) const fn bit_field(&mut self, arguments: List, index: u32, width: u32) -> (Id, Id) {
        let (offset, count) = (
            self.argument(arguments, index),
            self.argument(arguments, index + 1),
        );
        if let (Some([offset, ..]), Some([count, ..])) =
            (self.known_components(offset), self.known_components(count))
            && offset <= width
            && count <= width - offset
        {
            return (self.uint(offset), self.uint(count));
        }
        let (offset, count, width) = (self.value(offset), self.value(count), self.uint(width));
        let offset = self.glsl2(glsl::U_MIN, TypeId::U32, offset, width);
        let left = self.op2(op::I_SUB, TypeId::U32, width, offset);
        (offset, self.glsl2(glsl::U_MIN, TypeId::U32, count, left))
    }

    /// Shifts each byte to the top and back, which extends it as `ty` wants.
    #[inline]
    const fn unpack_bytes(&mut self, word: Id, ty: TypeId) -> Id {
        let (up, down) = (self.uint4([24, 16, 8, 0]), self.repeated(VEC4_U32, 24));
        let words = self.op4(op::COMPOSITE_CONSTRUCT, VEC4_U32, word, word, word, word);
        let at_top = self.op2(op::SHIFT_LEFT_LOGICAL, ty, words, up);
        self.op2(
            by_type(ty, 0, op::SHIFT_RIGHT_ARITHMETIC, op::SHIFT_RIGHT_LOGICAL),
            ty,
            at_top,
            down,
        )
    }

    #[inline]
    const fn pack_bytes(&mut self, vector: Id) -> Id {
        let (mask, shifts) = (self.repeated(VEC4_U32, 0xff), self.uint4([0, 8, 16, 24]));
        let bytes = self.op2(op::BITWISE_AND, VEC4_U32, vector, mask);
        let placed = self.op2(op::SHIFT_LEFT_LOGICAL, VEC4_U32, bytes, shifts);
        self.sum(placed, VEC4_U32)
    }
}
