//! Places: clamped indices, access chains, loads and stores.
//!
//! A `Member` or `Index` of a place writes no pointer. Its id is a *step*: the id of its index, with
//! the flags below. The load, store or call that uses the place gathers the steps into one access
//! chain. The id of a root is its variable.

use super::call::{STEP_COUNT, STEPS};
use super::constants::id_of;
use super::copies::MOST_WORDS_IN_PLACE;
use super::globals::{RAW, WRAPPED};
use super::spec::{glsl, op};
use super::transfer::{Memory, Spot};
use super::types::is_buffer;
use super::{Emitter, GLSL, Id};
use crate::base::limits::MAX_TYPE_DEPTH;
use crate::ir::{Op, Space, TypeId, TypeKind, Value, bound_kind, has_shape};

/// The variable, the member of its block, and a step for each level of a type.
pub const MAX_STEPS: usize = MAX_TYPE_DEPTH + 2;

/// The step is an array, matrix or vector index, not a member.
pub const INDEX: u32 = 1 << 31;
/// That index is an `i32`.
pub const SIGNED: u32 = 1 << 30;
/// No step, but the place's finished pointer, which a compound assignment uses again.
const REACHED: u32 = 1 << 29;
/// The id in a step.
pub const ID_BITS: u32 = REACHED - 1;

impl Emitter<'_> {
    /// The step for an element of the place `base`.
    #[inline]
    pub(super) const fn index_step(&mut self, base: Value, index: Value, in_range: bool) -> u32 {
        let inst = &self.values[index.0 as usize];
        match inst.op {
            Op::Scalar(constant) if in_range => self.uint(constant as u32) | INDEX,
            // NVIDIA's driver 580 can misread a local array of one element by a computed index.
            _ if let TypeKind::Array { count: 1, .. } =
                self.types[self.values[base.0 as usize].ty.0 as usize].kind =>
            {
                self.uint(0) | INDEX
            }
            _ if !in_range => self.clamp_index(base, index) | INDEX,
            _ if matches!(inst.ty, TypeId::I32) => self.value(index) | INDEX | SIGNED,
            _ => self.value(index) | INDEX,
        }
    }

    /// `index` as a `u32`, or the last index of `base` if that is less.
    #[inline]
    pub(super) const fn clamp_index(&mut self, base: Value, index: Value) -> Id {
        let last = match self.types[self.values[base.0 as usize].ty.0 as usize].kind {
            TypeKind::Array { count, .. } => self.uint(count - 1),
            TypeKind::Vector { size: count, .. } | TypeKind::Matrix { columns: count, .. } => {
                self.uint(count as u32 - 1)
            }
            TypeKind::BindingArray { count, .. } => {
                return self.clamp_binding_index(base, index, count);
            }
            // Vulkan binds no buffer too small for one element.
            _ if matches!(self.values[index.0 as usize].op, Op::Scalar(0)) => return self.uint(0),
            _ => {
                let (length, one) = (self.array_length(base), self.uint(1));
                let last = self.op2(op::I_SUB, TypeId::U32, length, one);
                if self.has_binding_arrays {
                    self.unless_lifted(base, last)
                } else {
                    last
                }
            }
        };
        let index = id_of!(self, index);
        self.op4(op::EXT_INST, TypeId::U32, GLSL, glsl::U_MIN, index, last)
    }

    /// The length of a runtime-sized array, which is the last member of its variable's block.
    #[inline]
    pub(super) const fn array_length(&mut self, array: Value) -> Id {
        if self.is_raw(array) {
            return self.raw_array_length(array);
        }
        let global = self.global_of(self.values[array.0 as usize].root).0 as usize;
        let member = match bound_kind(self.types, self.values[global].ty) {
            TypeKind::Struct { members, .. } => members.end - members.start - 1,
            _ => 0,
        };
        let mut block = self.ids[global];
        if self.has_binding_arrays
            && let Some(element) = self.bound_element(array)
        {
            block = element;
        }
        self.op2(op::ARRAY_LENGTH, TypeId::U32, block, member)
    }

    /// Whether a place lies in a variable that is declared as words.
    #[inline]
    pub(super) const fn is_raw(&self, place: Value) -> bool {
        self.has_raw
            && self.notes[self.global_of(self.values[place.0 as usize].root).0 as usize] == RAW
    }

    /// Fills the end of `steps` with a place's variable and its steps, and returns their start.
    #[inline]
    pub(super) const fn trace(&mut self, place: Value) -> usize {
        let mut at = place.0 as usize;
        let mut first = MAX_STEPS - 1;
        loop {
            match self.values[at].op {
                Op::Member { base, .. } | Op::Index { base, .. } => {
                    self.steps[first] = self.ids[at];
                    first -= 1;
                    at = base.0 as usize;
                }
                Op::Let { value, .. } => at = value.0 as usize,
                Op::Global(_) if matches!(self.notes[at], WRAPPED) => {
                    self.steps[first] = self.uint(0);
                    first -= 1;
                    break;
                }
                Op::Param { .. } => {
                    first = self.trace_parameter(self.notes[at] as usize, first);
                    break;
                }
                _ => break,
            }
        }
        self.steps[first] = self.ids[at];
        first
    }

    #[inline]
    const fn trace_parameter(&mut self, record: usize, mut first: usize) -> usize {
        let mut left = self.queue.get(record + STEP_COUNT) as usize;
        while left > 0 {
            left -= 1;
            self.steps[first] = self.queue.get(record + STEPS + left);
            first -= 1;
        }
        first
    }

    /// A pointer to a place that is not raw.
    #[inline]
    pub(super) const fn pointer(&mut self, place: Value) -> Id {
        let known = self.ids[place.0 as usize];
        if known & REACHED != 0 {
            return known & ID_BITS;
        }
        let inst = &self.values[place.0 as usize];
        // Most chains are one step into a module-scope variable.
        if let Op::Member { base, .. } | Op::Index { base, .. } = inst.op
            && base.0 == inst.root.0
            && base.0 < self.module.first_instruction
            && self.notes[base.0 as usize] != WRAPPED
        {
            let type_id = self.pointer_type(inst.ty, inst.space);
            let id = self.next_id;
            self.next_id = id + 1;
            self.code.put4(
                op::ACCESS_CHAIN,
                type_id,
                id,
                self.ids[base.0 as usize],
                known & ID_BITS,
            );
            self.ids[place.0 as usize] = id | REACHED;
            return id;
        }
        let first = self.trace(place);
        let variable = self.steps[first];
        if first == MAX_STEPS - 1 {
            return variable;
        }
        let type_id = self.pointer_type(inst.ty, inst.space);
        let id = self.next_id;
        self.next_id = id + 1;
        let start = self.code.len;
        self.code.put4(
            op::ACCESS_CHAIN,
            type_id,
            id,
            variable,
            self.steps[first + 1] & ID_BITS,
        );
        if first + 2 < MAX_STEPS {
            self.extend_chain(start, first + 2);
            if self.has_binding_arrays {
                self.marked(id, self.is_non_uniform(place));
            }
        }
        // A root or a `let` may be used again where this pointer is out of reach.
        if let Op::Member { .. } | Op::Index { .. } = inst.op {
            self.ids[place.0 as usize] = id | REACHED;
        }
        id
    }

    #[inline]
    const fn extend_chain(&mut self, start: usize, mut step: usize) {
        while step < MAX_STEPS {
            self.code.word(self.steps[step] & ID_BITS);
            step += 1;
        }
        self.code.close(start);
    }

    /// A pointer to the part of type `ty` that `index` picks in what `pointer` points to.
    #[inline]
    pub(super) const fn element_pointer(
        &mut self,
        pointer: Id,
        index: Id,
        ty: TypeId,
        space: Space,
    ) -> Id {
        let type_id = self.pointer_type(ty, space);
        let id = self.next_id;
        self.next_id = id + 1;
        self.code
            .put4(op::ACCESS_CHAIN, type_id, id, pointer, index);
        id
    }

    #[inline]
    pub(super) const fn load(&mut self, place: Value) -> Id {
        let inst = &self.values[place.0 as usize];
        let is_plain = has_shape!(inst.ty) || !is_buffer(inst.space);
        if !is_plain || self.has_raw && self.is_raw(place) {
            return self.transfer_place(place, 0);
        }
        if let Op::Index { base, .. } = inst.op
            && let Space::Uniform | Space::Function | Space::Private = inst.space
            && self.values[base.0 as usize].ty.is_vector()
            && let Some(component) = self.load_component(place, base)
        {
            return component;
        }
        let pointer = self.pointer(place);
        self.op1(op::LOAD, inst.ty, pointer)
    }

    #[inline]
    pub(super) const fn store(&mut self, place: Value, value: Id) {
        let inst = &self.values[place.0 as usize];
        let is_plain = match inst.space {
            Space::StorageReadWrite => inst.ty.is_scalar_or_vector() && !self.demotes,
            _ => true,
        };
        if is_plain && !(self.has_raw && self.is_raw(place)) {
            if let Space::Function | Space::Private = inst.space
                && let Op::Index { base, .. } = inst.op
                && self.values[base.0 as usize].ty.is_vector()
                && self.store_component(place, base, value)
            {
                return;
            }
            let pointer = self.pointer(place);
            return self.code.put2(op::STORE, pointer, value);
        }
        let mask = self.begin_write(inst.space);
        self.transfer_place(place, value);
        self.end_write(mask);
    }

    #[inline]
    const fn transfer_place(&mut self, place: Value, stored: Id) -> Id {
        let inst = &self.values[place.0 as usize];
        if self.words_in_place > MOST_WORDS_IN_PLACE && self.can_transfer_by_call(place) {
            return self.transfer_by_call(place, stored);
        }
        let start = self.code.len;
        let (raw, spot) = if self.is_raw(place) {
            let address = self.raw_address(place);
            (address.global, address.spot)
        } else if self.has_binding_arrays {
            (Value::NONE, Spot::at(self.pointer_or_element(place)))
        } else {
            (Value::NONE, Spot::at(self.pointer(place)))
        };
        let loaded = self.transfer(
            Memory {
                space: inst.space,
                raw,
                is_non_uniform: self.has_binding_arrays && self.is_non_uniform(place),
            },
            inst.ty,
            spot,
            stored,
        );
        self.words_in_place += self.code.len - start;
        loaded
    }
}
