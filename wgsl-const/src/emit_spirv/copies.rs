//! Functions that load or store a whole array or structure.
//!
//! One `transfer` can take thousands of words, for a few tokens. A module has its first ones in place,
//! and after those each is a call. As in `call`, there is a function for each signature of the pointer.
//! Its record in the queue has [`LOADS`] or [`STORES`] for an index, and the type after its id.

use super::call::{GLOBAL, STEPS};
use super::globals::RAW;
use super::place::ID_BITS;
use super::spec::op;
use super::transfer::{Memory, Spot};
use super::{Emitter, Id};
use crate::ir::{Space, Type, TypeId, Value};

/// The words of transfers that a module has in place.
pub const MOST_WORDS_IN_PLACE: usize = 4096;

/// Neither is the index of a function.
pub const LOADS: u32 = u32::MAX - 1;
const STORES: u32 = u32::MAX;

impl Emitter<'_> {
    /// A signature does not say what is non-uniform, and an entry point may declare its own immediate.
    #[inline]
    pub(super) const fn can_transfer_by_call(&self, place: Value) -> bool {
        let inst = &self.values[place.0 as usize];
        !(inst.ty.has_shape() || self.has_binding_arrays || matches!(inst.space, Space::Immediate))
    }

    /// As [`Emitter::transfer`], for a place in a module-scope variable.
    #[inline]
    pub(super) const fn transfer_by_call(&mut self, place: Value, stored: Id) -> Id {
        let ty = self.values[place.0 as usize].ty;
        let (record, mark) = (self.queue.len, self.stack.len);
        let (kind, result) = match stored {
            0 => (LOADS, ty),
            _ => (STORES, TypeId::VOID),
        };
        self.queue.words(&[kind, 0, ty.index()]);
        self.stack.word(0);
        self.pass_pointer(place);
        if stored != 0 {
            let argument = if self.holds_matrix(ty) {
                self.spill(ty, stored)
            } else {
                stored
            };
            self.stack.word(argument);
        }
        self.call_signature(record, mark, result)
    }

    #[inline]
    const fn holds_matrix(&self, ty: TypeId) -> bool {
        self.types[ty.0 as usize].flags & Type::HAS_MATRIX != 0
    }

    /// Writes the function whose record is at `record`, and returns where the next starts.
    #[inline]
    pub(super) const fn write_copy(&mut self, record: usize) -> usize {
        let stores = self.queue.get(record) == STORES;
        let (ty, pointer) = (TypeId::at(self.queue.get(record + 2) as usize), record + 3);
        let head = self.open_function(
            self.queue.get(record + 1),
            if stores { TypeId::VOID } else { ty },
        );
        let end = self.declare_steps(pointer);
        let mut stored = 0;
        if stores {
            let type_id = match self.holds_matrix(ty) {
                true => self.pointer_type(ty, Space::Function),
                false => self.plain_type(ty),
            };
            stored = self.parameter(type_id);
        }
        if !self.open_body(head) {
            return end;
        }
        if stores && self.holds_matrix(ty) {
            stored = self.op1(op::LOAD, ty, stored);
        }

        let global = self.queue.get(pointer + GLOBAL) as usize;
        let mut memory = Memory {
            space: self.values[global].space,
            raw: Value::NONE,
            is_non_uniform: false,
        };
        let mut spot = Spot::at(0);
        if self.notes[global] == RAW {
            memory.raw = Value(global as u32);
            self.advance(&mut spot, self.queue.get(pointer + STEPS) & ID_BITS, 1);
        } else if end == pointer + STEPS {
            spot.id = self.ids[global];
        } else {
            let (type_id, start) = (self.pointer_type(ty, memory.space), self.code.len);
            spot.id = self.fresh(1);
            self.code
                .put3(op::ACCESS_CHAIN, type_id, spot.id, self.ids[global]);
            let mut step = pointer + STEPS;
            while step < end {
                self.code.word(self.queue.get(step) & ID_BITS);
                step += 1;
            }
            self.code.close(start);
        }
        match self.transfer(memory, ty, spot, stored) {
            0 => self.code.put0(op::RETURN),
            loaded => self.code.put1(op::RETURN_VALUE, loaded),
        }
        self.flow.block = 0;
        self.end_function();
        end
    }
}
