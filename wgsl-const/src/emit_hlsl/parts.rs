//! Stores to a part of a local that a run-time index chooses. FXC can do that only for an element
//! of an array, and only if no structure holds the outermost array that has such an index.

use super::Emitter;
use super::helpers::Helper;
use super::syntax::{Form, Own};
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Plan, Syntax, plan};
use crate::ir::{FunctionId, List, Op, TypeId, Value};

impl Emitter<'_> {
    /// Plans a store to `place`, which lies in a function or private variable.
    #[inline]
    pub(super) const fn plan_local_store(&mut self, place: Value, value: Value) -> Plan {
        if self.out.is_chosen_part(place) {
            return plan!(Form::SetPart, 0, place.0, value.0);
        }
        match self.out.array_in_member(place) {
            Some(array) => plan!(Form::AssignInMember, array.0, place.0, value.0),
            None => self.out.plan_assignment(place, value),
        }
    }

    /// Plans the start of the call that assigns `place`, a column or component.
    #[inline]
    pub(super) const fn plan_part(&mut self, hole: Own, place: Value) -> Plan {
        let Op::Index { base, index, .. } = self.values[self.out.resolve(place).0 as usize].op
        else {
            panic!("this hole is for a column or component");
        };
        let form = match hole {
            Own::Column => {
                self.out
                    .want_generic(Helper::Set as u8, self.values[place.0 as usize].ty);
                Form::Column
            }
            _ if self.out.is_chosen_part(base) => Form::Cell,
            _ => Form::Part,
        };
        plan!(form, place.0, base.0, index.0)
    }

    /// Writes the call or store `at`, with a copy of each place that it cannot write directly.
    #[inline]
    pub(super) const fn write_with_copies(&mut self, at: u32) {
        match self.values[at as usize].op {
            Op::Call(callee, arguments) => self.call_with_copies(at, callee, arguments),
            Op::Store { place, value } => self.store_by_copy(at, place, value),
            _ => panic!("only a call or a store needs a copy"),
        }
    }

    /// The callee has been written, so each of its parameters is free to name a copy.
    #[inline]
    const fn call_with_copies(&mut self, at: u32, callee: FunctionId, arguments: List) {
        let mut position = 0;
        while let Some((place, copy)) = self.next_copy(callee, arguments, &mut position) {
            self.keep_parts(place, at);
            self.copy_in(place, copy);
        }
        let statement = match self.values[at as usize].ty {
            TypeId::VOID => Syntax::Evaluate,
            _ => Syntax::Temporary,
        };
        self.write(self.out.newline, plan!(statement, at, at));
        position = 0;
        while let Some((place, copy)) = self.next_copy(callee, arguments, &mut position) {
            self.store_by_copy(at, place, copy);
        }
    }

    /// The next argument from `position` on that is copied, and its parameter.
    #[inline]
    const fn next_copy(
        &self,
        callee: FunctionId,
        arguments: List,
        position: &mut u32,
    ) -> Option<(Value, Value)> {
        while *position < arguments.len() {
            let place = self.module.operands[(arguments.start + *position) as usize];
            *position += 1;
            if let Some(copy) = self.out.copied_parameter(callee, *position - 1, place) {
                return Some((place, copy));
            }
        }
        None
    }

    /// Gives a name to `operand` of the instruction `at`, or for a place to each of its indices.
    #[inline]
    const fn keep_parts(&mut self, operand: Value, at: u32) {
        while let Some(part) = self.out.inline_part(operand, at) {
            self.write(self.out.newline, plan!(Syntax::Temporary, part, part));
        }
    }

    /// Declares a copy of `place`, whose name then stands for `copy`.
    #[inline]
    const fn copy_in(&mut self, place: Value, copy: Value) {
        let name = self.out.temporary();
        self.out.texts[copy.0 as usize] = name;
        self.out.text.put(self.out.newline);
        self.put_type(self.values[place.0 as usize].ty);
        self.out.text.put(piece!(" "));
        self.write(name, plan!(Form::Initialiser, place.0, place.0));
    }

    /// Writes a store to a fixed part for the instruction `at`. For a column or component in an array
    /// in a structure, it goes by way of a copy of the whole matrix or vector, which `at` names.
    #[inline]
    const fn store_by_copy(&mut self, at: u32, place: Value, value: Value) {
        let mut whole = self.out.resolve(place);
        while let Op::Index { base, .. } = self.values[whole.0 as usize].op
            && self.values[base.0 as usize].ty.has_shape()
        {
            whole = self.out.resolve(base);
        }
        self.keep_parts(value, at);
        if !self.out.is_chosen_part(place) || self.out.array_in_member(whole).is_none() {
            return self.store(place, value);
        }
        self.keep_parts(place, at);
        let result = self.out.texts[at as usize];
        self.copy_in(whole, Value(at));
        self.out.texts[whole.0 as usize] = self.out.texts[at as usize];
        self.store(place, value);
        self.out.texts[whole.0 as usize] = Piece::EMPTY;
        self.store(whole, Value(at));
        self.out.texts[at as usize] = result;
    }

    #[inline]
    const fn store(&mut self, place: Value, value: Value) {
        let store = self.plan_local_store(place, value);
        self.write(self.out.newline, store);
        self.out.text.put(piece!(";"));
    }

    /// Fills a hole of the macro that assigns to `place`, in `array`.
    #[inline]
    pub(super) const fn array_hole(&mut self, hole: Own, array: u32, place: u32) -> Plan {
        match hole {
            Own::Array => return plan!(Form::Array, array, array),
            Own::Hide => self.out.texts[array as usize] = piece!(" "),
            _ => {
                self.out.texts[array as usize] = Piece::EMPTY;
                self.out.text.put(piece!(", "));
                self.put_type(self.values[place as usize].ty);
                self.out.text.put(piece!(", "));
            }
        }
        plan!(Syntax::Nothing)
    }
}
