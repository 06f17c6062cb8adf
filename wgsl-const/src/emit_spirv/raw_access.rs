//! Loading and storing the scalars and vectors of a variable that is declared as words.

use super::spec::{glsl, op};
use super::transfer::Spot;
use super::types::VEC4_U32;
use super::{Emitter, GLSL, Id};
use crate::ir::scalars::BITS_32;
use crate::ir::{Scalar, Space, TypeId, TypeKind, Value, is_of};

const TWO_WORDS: TypeId = TypeId::vector(Scalar::U32, 2);

/// A loaded row of a uniform buffer, which the next part of the same value may share.
#[derive(Clone, Copy)]
pub struct Row {
    /// The run-time part of its offset, as in [`Spot`].
    from: Id,
    /// The rows past that.
    index: u32,
    value: Id,
}

impl Emitter<'_> {
    /// The index of the word at a spot. A view may lie outside its buffer, so there it is clamped.
    #[inline]
    const fn word_index(&mut self, global: Value, spot: Spot) -> Id {
        let offset = self.raw_offset(spot);
        let index = self.with_number(op::SHIFT_RIGHT_LOGICAL, offset, 2);
        let last = match self.type_of(global).kind {
            TypeKind::Buffer => self.uint(self.raw_words(self.values[global.0 as usize].ty) - 1),
            TypeKind::RuntimeBuffer => {
                let words = self.op2(
                    op::ARRAY_LENGTH,
                    TypeId::U32,
                    self.ids[global.0 as usize],
                    0,
                );
                self.with_number(op::I_SUB, words, 1)
            }
            _ => return index,
        };
        self.op4(op::EXT_INST, TypeId::U32, GLSL, glsl::U_MIN, index, last)
    }

    #[inline]
    const fn word_pointer(&mut self, global: Value, spot: Spot) -> Id {
        let (space, variable) = (
            self.values[global.0 as usize].space,
            self.ids[global.0 as usize],
        );
        let is_uniform = matches!(space, Space::Uniform);
        let (index, lane) = match (spot.id, is_uniform) {
            (0, false) => (self.uint(spot.offset / 4), 0),
            (0, true) => (self.uint(spot.offset / 16), self.uint(spot.offset / 4 % 4)),
            (_, false) => (self.word_index(global, spot), 0),
            (_, true) => {
                let word = self.word_index(global, spot);
                (
                    self.with_number(op::SHIFT_RIGHT_LOGICAL, word, 2),
                    self.with_number(op::BITWISE_AND, word, 3),
                )
            }
        };
        if let Space::Workgroup = space {
            return self.element_pointer(variable, index, TypeId::U32, space);
        }
        let (type_id, id, member) = (
            self.pointer_type(TypeId::U32, space),
            self.fresh(1),
            self.uint(0),
        );
        if is_uniform {
            self.code
                .put6(op::ACCESS_CHAIN, type_id, id, variable, member, index, lane);
        } else {
            self.code
                .put5(op::ACCESS_CHAIN, type_id, id, variable, member, index);
        }
        id
    }

    /// Which half of its word a number of 16 bits is, times `scale`.
    #[inline]
    const fn half_index(&mut self, spot: Spot, scale: u32) -> Id {
        if spot.id == 0 {
            return self.uint(spot.offset / 2 % 2 * scale);
        }
        let offset = self.raw_offset(spot);
        let halves = self.with_number(op::SHIFT_RIGHT_LOGICAL, offset, 1);
        let half = self.with_number(op::BITWISE_AND, halves, 1);
        self.add_scaled(0, half, scale)
    }

    /// Whether a spot is in a uniform buffer, and all of its row is sure to be bound.
    #[inline]
    const fn is_in_bound_row(&self, global: Value, spot: Spot) -> bool {
        let size = self.type_of(global).size;
        matches!(self.values[global.0 as usize].space, Space::Uniform)
            && (size & 15 == 0 || spot.id == 0 && spot.offset / 16 < size / 16)
    }

    /// Some Qualcomm drivers get a load of one component of a uniform vector wrong, so a word is
    /// taken from its row where that can be loaded.
    #[inline]
    const fn load_word(&mut self, global: Value, spot: Spot) -> Id {
        if !self.is_in_bound_row(global, spot) {
            let pointer = self.word_pointer(global, spot);
            return self.op1(op::LOAD, TypeId::U32, pointer);
        }
        if spot.whole_rows {
            return self.load_from_row(global, TypeId::U32, spot);
        }
        let word = self.word_index(global, spot);
        let index = self.with_number(op::SHIFT_RIGHT_LOGICAL, word, 2);
        let (row, lane) = (
            self.row_at(global, index),
            self.with_number(op::BITWISE_AND, word, 3),
        );
        self.op2(op::VECTOR_EXTRACT_DYNAMIC, TypeId::U32, row, lane)
    }

    #[inline]
    const fn load_row(&mut self, global: Value, spot: Spot) -> Id {
        let (from, index) = (spot.id, spot.offset / 16);
        if let Some(row) = self.last_row
            && row.from == from
            && row.index == index
        {
            return row.value;
        }
        let row = if from == 0 {
            self.uint(index)
        } else {
            let offset = self.raw_offset(spot);
            self.with_number(op::SHIFT_RIGHT_LOGICAL, offset, 4)
        };
        let value = self.row_at(global, row);
        self.last_row = Some(Row { from, index, value });
        value
    }

    #[inline]
    const fn row_at(&mut self, global: Value, row: Id) -> Id {
        let (type_id, pointer, member) = (
            self.pointer_type(VEC4_U32, Space::Uniform),
            self.fresh(1),
            self.uint(0),
        );
        self.code.put5(
            op::ACCESS_CHAIN,
            type_id,
            pointer,
            self.ids[global.0 as usize],
            member,
            row,
        );
        self.op1(op::LOAD, VEC4_U32, pointer)
    }

    #[inline]
    const fn load_from_row(&mut self, global: Value, ty: TypeId, spot: Spot) -> Id {
        let (row, lane, words) = (
            self.load_row(global, spot),
            spot.offset / 4 % 4,
            ty.with_scalar(Scalar::U32),
        );
        let part = match ty.rows() {
            1 => self.op2(op::COMPOSITE_EXTRACT, words, row, lane),
            4 => row,
            count => self.op_with(
                op::VECTOR_SHUFFLE,
                words,
                [row, row, lane, lane + 1, lane + 2, 0, 0, 0],
                count as usize + 2,
            ),
        };
        self.bitcast(part, words, ty)
    }

    /// Loads a scalar or vector: from its row if it can, else word by word.
    #[inline]
    pub(super) const fn load_raw(&mut self, global: Value, ty: TypeId, mut spot: Spot) -> Id {
        let is_words = is_of!(ty, BITS_32);
        if is_words && spot.whole_rows && self.is_in_bound_row(global, spot) {
            return self.load_from_row(global, ty, spot);
        }
        let (mut parts, mut count, size) = ([0; 8], 0, ty.scalar().bits() / 8);
        while count < ty.rows() as usize {
            parts[count] = self.load_word(global, spot);
            if !is_words {
                parts[count] = self.scalar_at(global, ty.component(), spot, parts[count]);
            }
            spot.offset = spot.offset.wrapping_add(size);
            count += 1;
        }
        let loaded = if is_words {
            ty.with_scalar(Scalar::U32)
        } else {
            ty
        };
        let whole = if count == 1 {
            parts[0]
        } else {
            self.op_with(op::COMPOSITE_CONSTRUCT, loaded, parts, count)
        };
        self.bitcast(whole, loaded, ty)
    }

    /// The scalar of 16 or 64 bits that starts in `word`, which was loaded from `spot`.
    #[inline]
    const fn scalar_at(&mut self, global: Value, ty: TypeId, mut spot: Spot, word: Id) -> Id {
        if ty.scalar().bits() == 16 {
            let halves = self.op1(op::BITCAST, ty.resized(2), word);
            let half = self.half_index(spot, 1);
            return self.op2(op::VECTOR_EXTRACT_DYNAMIC, ty, halves, half);
        }
        spot.offset = spot.offset.wrapping_add(4);
        let high = self.load_word(global, spot);
        let words = self.op2(op::COMPOSITE_CONSTRUCT, TWO_WORDS, word, high);
        self.op1(op::BITCAST, ty, words)
    }

    /// Stores a scalar or vector.
    #[inline]
    pub(super) const fn store_raw(&mut self, global: Value, ty: TypeId, mut spot: Spot, value: Id) {
        let (scalar, mut lane) = (ty.component(), 0);
        while lane < ty.rows() {
            let part = if ty.rows() == 1 {
                value
            } else {
                self.op2(op::COMPOSITE_EXTRACT, scalar, value, lane)
            };
            let pointer = self.word_pointer(global, spot);
            match scalar.scalar().bits() {
                16 => self.store_half(global, scalar, pointer, spot, part),
                64 => self.store_two_words(global, pointer, spot, part),
                _ => {
                    let word = self.bitcast(part, scalar, TypeId::U32);
                    self.code.put2(op::STORE, pointer, word);
                }
            }
            spot.offset = spot.offset.wrapping_add(self.types[scalar.0 as usize].size);
            lane += 1;
        }
    }

    #[inline]
    const fn store_two_words(&mut self, global: Value, pointer: Id, mut spot: Spot, value: Id) {
        let words = self.op1(op::BITCAST, TWO_WORDS, value);
        let low = self.op2(op::COMPOSITE_EXTRACT, TypeId::U32, words, 0);
        let high = self.op2(op::COMPOSITE_EXTRACT, TypeId::U32, words, 1);
        self.code.put2(op::STORE, pointer, low);
        spot.offset = spot.offset.wrapping_add(4);
        let next = self.word_pointer(global, spot);
        self.code.put2(op::STORE, next, high);
    }

    /// Another invocation may be writing the other half of the word, so this takes atomics.
    #[inline]
    const fn store_half(&mut self, global: Value, ty: TypeId, pointer: Id, spot: Spot, value: Id) {
        let space = self.values[global.0 as usize].space;
        let (shift, zero, ones) = (
            self.half_index(spot, 16),
            self.scalar(ty, 0),
            self.uint(0xffff),
        );
        let halves = self.op2(op::COMPOSITE_CONSTRUCT, ty.resized(2), value, zero);
        let low = self.op1(op::BITCAST, TypeId::U32, halves);
        let bits = self.op2(op::SHIFT_LEFT_LOGICAL, TypeId::U32, low, shift);
        let own = self.op2(op::SHIFT_LEFT_LOGICAL, TypeId::U32, ones, shift);
        let other = self.op1(op::NOT, TypeId::U32, own);
        let (scope, relaxed) = (self.atomic_scope(space), self.uint(0));
        self.op4(op::ATOMIC_AND, TypeId::U32, pointer, scope, relaxed, other);
        self.op4(op::ATOMIC_OR, TypeId::U32, pointer, scope, relaxed, bits);
    }
}
