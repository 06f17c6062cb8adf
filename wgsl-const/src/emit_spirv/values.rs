//! Making values, taking them apart and converting them.

use super::constants::{Key, id_of};
use super::spec::{class, glsl, op};
use super::{Emitter, GLSL, Id};
use crate::ir::{List, Op, Scalar, Space, TypeId, TypeKind, Value, is_matrix, rows, same_shape};

impl Emitter<'_> {
    #[inline]
    pub(super) const fn argument(&self, arguments: List, index: u32) -> Value {
        self.operands[(arguments.start + index) as usize]
    }

    /// An instruction whose operands are `first`, unless that is 0, and then the values of `list`.
    #[inline]
    pub(super) const fn op_on_list(
        &mut self,
        opcode: u32,
        ty: TypeId,
        first: u32,
        list: List,
    ) -> Id {
        let operands = self.operands;
        let mut at = list.start as usize;
        let end = list.end as usize;
        macro_rules! take {
            () => {{
                let value = operands[at];
                at += 1;
                id_of!(self, value)
            }};
        }
        let (1..=4) = end - at else {
            return self.op_on_any_list(opcode, ty, first, list);
        };
        let a = if let 0 = first { take!() } else { first };
        if at == end {
            return self.op1(opcode, ty, a);
        }
        let b = take!();
        if at == end {
            return self.op2(opcode, ty, a, b);
        }
        let c = take!();
        if at == end {
            return self.op3(opcode, ty, a, b, c);
        }
        let d = take!();
        if at == end {
            return self.op4(opcode, ty, a, b, c, d);
        }
        let e = self.value(operands[at]);
        self.op5(opcode, ty, a, b, c, d, e)
    }

    #[inline]
    const fn op_on_any_list(&mut self, opcode: u32, ty: TypeId, first: u32, mut list: List) -> Id {
        let mark = self.stack.len;
        if first != 0 {
            self.stack.word(first);
        }
        while list.start < list.end {
            let id = self.value(self.operands[list.start as usize]);
            self.stack.word(id);
            list.start += 1;
        }
        self.op_from_stack(opcode, ty, mark)
    }

    #[inline]
    pub(super) const fn construct(&mut self, parts: List, ty: TypeId) -> Id {
        if is_matrix!(ty) && parts.len() > ty.columns() {
            return self.matrix_from_scalars(parts, ty);
        }
        self.op_on_list(op::COMPOSITE_CONSTRUCT, ty, 0, parts)
    }

    #[inline]
    const fn matrix_from_scalars(&mut self, mut parts: List, ty: TypeId) -> Id {
        let (mut columns, mut count) = ([0; 8], 0);
        while parts.start < parts.end {
            let scalars = List {
                start: parts.start,
                end: parts.start + ty.rows(),
            };
            columns[count] = self.op_on_list(op::COMPOSITE_CONSTRUCT, ty.column(), 0, scalars);
            count += 1;
            parts.start = scalars.end;
        }
        self.op_with(op::COMPOSITE_CONSTRUCT, ty, columns, count)
    }

    /// A vector of the shape of `shape` with `scalar` in every component.
    #[inline]
    pub(super) const fn splat(&mut self, scalar: Value, shape: TypeId) -> Id {
        let inst = &self.values[scalar.0 as usize];
        let id = id_of!(self, scalar);
        let ty = shape.with_component(inst.ty);
        match inst.op {
            Op::Scalar(_) => self.splat_constant(ty, id),
            _ => match rows!(ty) {
                2 => self.op2(op::COMPOSITE_CONSTRUCT, ty, id, id),
                3 => self.op3(op::COMPOSITE_CONSTRUCT, ty, id, id, id),
                _ => self.op4(op::COMPOSITE_CONSTRUCT, ty, id, id, id, id),
            },
        }
    }

    /// `value`, splatted if it is a scalar and `shape` is a vector.
    #[inline]
    pub(super) const fn widened(&mut self, value: Value, shape: TypeId) -> Id {
        if same_shape!(self.values[value.0 as usize].ty, shape) {
            id_of!(self, value)
        } else {
            self.splat(value, shape)
        }
    }

    #[inline]
    pub(super) const fn swizzle(&mut self, vector: Value, lanes: u32, ty: TypeId) -> Id {
        let id = id_of!(self, vector);
        let x = lanes & 3;
        let y = lanes >> 2_u32 & 3;
        match rows!(ty) {
            2 => self.op4(op::VECTOR_SHUFFLE, ty, id, id, x, y),
            3 => self.op5(op::VECTOR_SHUFFLE, ty, id, id, x, y, lanes >> 4_u32 & 3),
            _ => self.op6(
                op::VECTOR_SHUFFLE,
                ty,
                id,
                id,
                x,
                y,
                lanes >> 4 & 3,
                lanes >> 6,
            ),
        }
    }

    /// Only memory can be indexed at run time, vectors apart. So in a function that indexes a value,
    /// each array or matrix with a name is stored once, and its note is the variable.
    #[inline]
    pub(super) const fn spill_named(&mut self, at: usize, value: Id) {
        let inst = &self.values[at];
        let is_indexable = matches!(
            self.types[inst.ty.0 as usize].kind,
            TypeKind::Array { .. } | TypeKind::Matrix { .. }
        );
        if is_indexable {
            self.notes[at] = self.spill(inst.ty, value);
        }
    }

    /// A new variable that holds `value`.
    #[inline]
    pub(super) const fn spill(&mut self, ty: TypeId, value: Id) -> Id {
        let variable = self.local(ty);
        self.code.put2(op::STORE, variable, value);
        variable
    }

    /// An element of a value, by an index that is known only at run time.
    #[inline]
    pub(super) const fn index_value(
        &mut self,
        base: Value,
        index: Value,
        in_range: bool,
        ty: TypeId,
    ) -> Id {
        let (inst, whole) = (&self.values[base.0 as usize], self.value(base));
        let index = if in_range {
            self.value(index)
        } else {
            self.clamp_index(base, index)
        };
        if let TypeKind::Vector { .. } = self.types[inst.ty.0 as usize].kind {
            return self.op2(op::VECTOR_EXTRACT_DYNAMIC, ty, whole, index);
        }
        let variable = match inst.op {
            Op::Let { .. } | Op::Param { .. } if self.spills => self.notes[base.0 as usize],
            Op::Composite(_) | Op::Zero => {
                let table = self.intern(Key::Table, self.function_id, whole);
                if self.interner.is_new {
                    let pointer = self.pointer_type(inst.ty, Space::Function);
                    self.locals
                        .put4(op::VARIABLE, pointer, table, class::FUNCTION, whole);
                }
                table
            }
            _ => self.spill(inst.ty, whole),
        };
        let pointer = self.element_pointer(variable, index, ty, Space::Function);
        self.op1(op::LOAD, ty, pointer)
    }

    #[inline]
    pub(super) const fn bitcast(&mut self, id: Id, from: TypeId, to: TypeId) -> Id {
        if from.0 == to.0 {
            id
        } else {
            self.op1(op::BITCAST, to, id)
        }
    }

    #[inline]
    pub(super) const fn convert(&mut self, value: Value, to: TypeId) -> Id {
        let id = id_of!(self, value);
        self.convert_id(id, self.values[value.0 as usize].ty, to)
    }

    #[inline]
    pub(super) const fn convert_id(&mut self, id: Id, from: TypeId, to: TypeId) -> Id {
        if from.0 == to.0 {
            return id;
        }
        use Scalar::{Bool, F16, F32, I32, U32};
        match (from.scalar(), to.scalar()) {
            (Bool, _) => self.number_from_bool(id, to),
            (_, Bool) => self.bool_from_number(id, from, to),
            (I32 | U32, I32 | U32) => self.op1(op::BITCAST, to, id),
            (I32, F32 | F16) => self.op1(op::CONVERT_S_TO_F, to, id),
            (U32, F32 | F16) => self.op1(op::CONVERT_U_TO_F, to, id),
            (F32 | F16, I32 | U32) => self.integer_from_float(id, from, to),
            (F32 | F16, F32 | F16) => self.by_column(op::F_CONVERT, to, from, id, 0),
            _ => self.convert_other_width(id, from, to),
        }
    }

    #[inline]
    const fn number_from_bool(&mut self, id: Id, to: TypeId) -> Id {
        let (zero, one) = (self.small(to, 0), self.small(to, 1));
        self.op3(op::SELECT, to, id, one, zero)
    }

    #[inline]
    const fn bool_from_number(&mut self, id: Id, from: TypeId, to: TypeId) -> Id {
        let zero = self.small(from, 0);
        self.op2(
            if from.is_float() {
                op::F_UNORD_NOT_EQUAL
            } else {
                op::I_NOT_EQUAL
            },
            to,
            id,
            zero,
        )
    }

    /// The result saturates at the last integers that the float type holds exactly.
    #[inline]
    const fn integer_from_float(&mut self, id: Id, from: TypeId, to: TypeId) -> Id {
        const F16_MAX: u32 = 0x7bff;
        let (opcode, low, high) = match (from.component(), to.component()) {
            (TypeId::F32, TypeId::I32) => (
                op::CONVERT_F_TO_S,
                const { (-2_147_483_648f32).to_bits() },
                const { 2_147_483_520f32.to_bits() },
            ),
            (TypeId::F32, _) => (op::CONVERT_F_TO_U, 0, const { 4_294_967_040f32.to_bits() }),
            (_, TypeId::I32) => (op::CONVERT_F_TO_S, F16_MAX | 0x8000, F16_MAX),
            _ => (op::CONVERT_F_TO_U, 0, F16_MAX),
        };
        let (low, high) = (self.repeated(from, low), self.repeated(from, high));
        let clamped = self.op5(op::EXT_INST, from, GLSL, glsl::F_CLAMP, id, low, high);
        self.op1(opcode, from.with_component(to), clamped)
    }

    /// Applies an instruction to `left`, and `right` unless that is 0, which have the type `from`.
    /// A matrix goes column by column.
    #[inline]
    pub(super) const fn by_column(
        &mut self,
        opcode: u32,
        ty: TypeId,
        from: TypeId,
        left: Id,
        right: Id,
    ) -> Id {
        let count = 1 + (right != 0) as usize;
        if ty.columns() == 1 {
            return self.op_with(opcode, ty, [left, right, 0, 0, 0, 0, 0, 0], count);
        }
        let (mut columns, mut index) = ([0; 8], 0);
        while index < ty.columns() {
            let mut operands = [self.op2(op::COMPOSITE_EXTRACT, from.column(), left, index); 8];
            if right != 0 {
                operands[1] = self.op2(op::COMPOSITE_EXTRACT, from.column(), right, index);
            }
            columns[index as usize] = self.op_with(opcode, ty.column(), operands, count);
            index += 1;
        }
        self.op_with(op::COMPOSITE_CONSTRUCT, ty, columns, index as usize)
    }
}
