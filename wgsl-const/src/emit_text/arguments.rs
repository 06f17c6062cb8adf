//! What a call passes beyond its authored arguments, where the target's templates have `$globals`:
//! the module-scope variables that the callee uses, and its [`Implicit`] parameters.
//!
//! A named place `p` whose size is not in its type comes with `_p_length`, which the target
//! declares: the count of its runtime-sized array, which is never 0, or the bytes of a buffer.

use super::Writer;
use crate::base::wide::{Piece, piece};
use crate::ir::{List, Op, Space, Type, TypeId, TypeKind, Value};

/// The most variables that a call names one by one. Calls times variables would outgrow any room.
pub const MOST_LISTED: u32 = 12;

/// A set of values that a function has under fixed names, although the shader declares none. The
/// target declares them in an entry point, and as the last parameters of any other function.
#[derive(Clone, Copy)]
pub struct Implicit(u8);

impl Implicit {
    pub const NONE: Self = Self(0);
    /// `_discarded`, a `bool` that can be assigned: see `discard`.
    pub const DISCARDED: Self = Self(1);
    /// `_subgroup_size`, for a target that asks for it.
    pub const SUBGROUP_SIZE: Self = Self(2);

    #[inline]
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub const fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Writer<'_> {
    /// Gives each function the implicit parameters of its callees, which it has to pass to them.
    #[inline]
    pub const fn spread_to_callers(&mut self) {
        let (mut functions, mut index) = (self.module.functions, 0);
        while let [function, rest @ ..] = functions {
            let List { mut start, end } = function.callees;
            while start < end {
                let needed = self.implicit[self.module.callees[start as usize].0 as usize];
                self.implicit[index].add(needed);
                start += 1;
            }
            functions = rest;
            index += 1;
        }
    }

    /// Whether a place of this type comes with a length.
    #[inline]
    pub const fn carries_length(&self, ty: TypeId) -> bool {
        self.types[ty.0 as usize].flags & Type::RUNTIME_SIZED != 0
    }

    /// The offset and stride of the runtime-sized array that `ty` is or ends in.
    #[inline]
    pub const fn tail_of(&self, ty: TypeId) -> (u32, u32) {
        let (offset, array) = match self.types[ty.0 as usize].kind {
            TypeKind::Struct { members, .. } => {
                let last = &self.module.members[members.end as usize - 1];
                (last.offset, last.ty)
            }
            _ => (0, ty),
        };
        match self.types[array.0 as usize].kind {
            TypeKind::RuntimeArray { stride, .. } => (offset, stride),
            _ => (0, 1),
        }
    }

    /// Writes the count of the runtime-sized array in `place`, or the bytes of a buffer.
    #[inline]
    pub const fn put_length(&mut self, mut place: Value) {
        let inst = &self.values[place.0 as usize];
        if let Type {
            kind: TypeKind::Buffer,
            size,
            ..
        } = self.types[inst.ty.0 as usize]
        {
            self.text.put_number(size);
            return self.text.put(piece!("u"));
        }
        match inst.op {
            Op::Let { .. } | Op::Member { .. } if self.target.quirks.no_references => {
                return self.put_length_through_lets(place);
            }
            Op::Member { base, .. } => place = base,
            _ => {}
        }
        self.put_value_after(piece!("_"), place.0);
        self.text.put(piece!("_length"));
    }

    /// Likewise, where a `let` has no length of its own, though it may give a buffer a size.
    #[inline]
    const fn put_length_through_lets(&mut self, mut place: Value) {
        while let inst = &self.values[place.0 as usize]
            && let Op::Let { value: base, .. } | Op::Member { base, .. } = inst.op
            && self.carries_length(inst.ty)
        {
            place = base;
        }
        self.put_length(place);
    }

    /// Before a function that uses many variables, defines a macro for its calls to pass them by.
    #[inline]
    pub const fn define_uses(&mut self, function: u32) {
        self.text.put(piece!("\n#define _uses"));
        self.text.put_pair(Piece::decimal(function), piece!(" "));
        self.list_globals(self.module.functions[function as usize].globals, false);
    }

    /// Writes the further arguments of a call of `callee`.
    #[inline]
    pub(super) const fn pass_globals(&mut self, callee: u32) {
        let function = &self.module.functions[callee as usize];
        let mut separate = function.params.start != function.params.end;
        match function.globals.end - function.globals.start {
            0 => {}
            1..=MOST_LISTED => {
                self.list_globals(function.globals, separate);
                separate = true;
            }
            _ => {
                let name = if separate {
                    piece!(", _uses")
                } else {
                    piece!("_uses")
                };
                self.text.put_pair(name, Piece::decimal(callee));
                separate = true;
            }
        }
        if self.implicit[callee as usize].0 != 0 {
            self.pass_implicit(self.implicit[callee as usize], separate);
        }
    }

    #[inline]
    const fn list_globals(&mut self, List { mut start, end }: List, mut separate: bool) {
        let module = self.module;
        while start < end {
            let global = &module.globals[module.global_uses[start as usize].global.0 as usize];
            let mut before = if separate { piece!(", ") } else { Piece::EMPTY };
            if !matches!(global.space, Space::Handle) && self.carries_length(global.ty) {
                self.text.put(before);
                self.put_length(global.value);
                before = piece!(", ");
            }
            self.put_value_after(before, global.value.0);
            start += 1;
            separate = true;
        }
    }

    #[inline]
    const fn pass_implicit(&mut self, implicit: Implicit, separate: bool) {
        let mut before = if separate { piece!(", ") } else { Piece::EMPTY };
        if implicit.has(Implicit::DISCARDED) {
            self.text.put_pair(before, piece!("_discarded"));
            before = piece!(", ");
        }
        if implicit.has(Implicit::SUBGROUP_SIZE) {
            self.text.put_pair(before, piece!("_subgroup_size"));
        }
    }
}
