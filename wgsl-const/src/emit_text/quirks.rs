//! What a target cannot do that C++ can, and how the writer gets round each lack.

use super::{Ask, Syntax, Writer, plan};
use crate::base::wide::{Piece, piece};
use crate::ir::{FAMILIES, Family, FunctionId, Inst, Op, Space, Value};

/// The ways in which a target falls short of C++.
#[derive(Clone, Copy)]
pub struct Quirks {
    /// It has no references. The `let` of a pointer only keeps its indices, and the place is written
    /// out at each use: see [`Writer::resolve`].
    pub no_references: bool,
    /// `&&` and `||` may evaluate both sides, so a right side for which that shows becomes an `if`.
    pub eager_logicals: bool,
    /// A `switch` may neither hold a `continue` nor have one case only.
    pub simple_switches: bool,
    /// Some parts of a local cannot be assigned by a run-time index: see [`Writer::is_chosen_part`]
    /// and [`Writer::array_in_member`]. Such a store is a [`Syntax::SharedAssign`], and a statement.
    /// What [needs a copy](Writer::needs_copy) is left to the target as an [`Ask::Pointer`].
    pub fixed_parts: bool,
    /// It is whole variables that are [packed](Writer::is_packed), with every place in them.
    pub packs_variables: bool,
}

impl Quirks {
    pub const NONE: Self = Self {
        no_references: false,
        eager_logicals: false,
        simple_switches: false,
        fixed_parts: false,
        packs_variables: false,
    };
}

/// In [`Writer::ends`]: the `End` of a `switch` inside another, to which it passes on a `continue`.
const PASSES_ON: u32 = u32::MAX - 1;

impl Writer<'_> {
    /// The place that `place` is another name for, or else itself.
    #[inline]
    pub const fn resolve(&self, mut place: Value) -> Value {
        while let inst = &self.values[place.0 as usize]
            && let Op::Let { value, .. } = inst.op
            && !matches!(inst.space, Space::None)
        {
            place = value;
        }
        place
    }

    /// Keeps the next index of `place` for the `let` at `at`, which then stands for the place.
    #[inline]
    pub(super) const fn alias(&mut self, at: u32, place: Value) -> Option<Ask> {
        self.texts[at as usize] = Piece::EMPTY;
        match self.inline_part(place, at) {
            Some(index) => self.keep_first(index, at),
            None => None,
        }
    }

    /// Whether `at` opens or closes an `&&` or `||` whose right side must not be evaluated in vain:
    /// a function may never return, and a subgroup operation counts who takes part.
    #[inline]
    pub(super) const fn must_branch(&self, at: u32) -> bool {
        if let Op::Logical { start, .. } = self.values[at as usize].op {
            return self.texts[start.0 as usize].0 != 0;
        }
        let mut next = at as usize;
        loop {
            next += 1;
            match self.values[next].op {
                Op::Logical { start, .. } if start.0 == at => return false,
                Op::Call(..) => return true,
                Op::Builtin(builtin, _)
                    if matches!(FAMILIES[builtin as usize], Family::Subgroup) =>
                {
                    return true;
                }
                _ => {}
            }
        }
    }

    /// Whether `place` is, or lies in, a column or component whose index is not constant.
    #[inline]
    pub const fn is_chosen_part(&self, mut place: Value) -> bool {
        while let Op::Index { base, index, .. } = self.values[self.resolve(place).0 as usize].op
            && self.values[base.0 as usize].ty.has_shape()
        {
            if index.0 >= self.module.first_instruction {
                return true;
            }
            place = base;
        }
        false
    }

    /// The outermost array around `place` whose index is not constant, if a structure holds it.
    #[inline]
    pub const fn array_in_member(&self, mut place: Value) -> Option<Value> {
        let (mut array, mut is_held) = (Value::NONE, false);
        loop {
            place = match self.values[self.resolve(place).0 as usize].op {
                Op::Index { base, index, .. } if index.0 >= self.module.first_instruction => {
                    (array, is_held) = (self.resolve(base), false);
                    base
                }
                Op::Index { base, .. } => base,
                Op::Member { base, .. } => {
                    is_held = array.0 != 0;
                    base
                }
                _ => return if is_held { Some(array) } else { None },
            };
        }
    }

    /// Whether a target with [`Quirks::fixed_parts`] cannot assign `place`, a part of a local.
    #[inline]
    pub const fn is_fixed_part(&self, place: Value) -> bool {
        self.texts[place.0 as usize].0 == 0
            && (self.is_chosen_part(place) || self.array_in_member(place).is_some())
    }

    /// Whether `inst` is a call that writes [a copy](Self::copied_parameter), or a store to a
    /// chosen column or component: of such a part, or of a whole that its value may change first.
    #[inline]
    pub(super) const fn needs_copy(&self, inst: &Inst) -> bool {
        match inst.op {
            Op::Call(callee, arguments) => {
                let mut position = 0;
                while position < arguments.len() {
                    let argument = self.operands[(arguments.start + position) as usize];
                    if self.copied_parameter(callee, position, argument).is_some() {
                        return true;
                    }
                    position += 1;
                }
                false
            }
            Op::Store { place, value } => {
                matches!(
                    self.values[place.0 as usize].space,
                    Space::Function | Space::Private
                ) && self.is_chosen_part(place)
                    && (self.values[value.0 as usize].pinned
                        || matches!(self.array_in_member(place), Some(array)
                            if !self.values[array.0 as usize].ty.has_shape()))
            }
            _ => false,
        }
    }

    /// Whether `place` has an index that is computed where it is written. FXC computes that again
    /// to copy an `inout` argument back, when the callee may have changed what it reads.
    #[inline]
    const fn has_computed_index(&self, mut place: Value) -> bool {
        while let op @ (Op::Index { base, .. } | Op::Member { base, .. }) =
            self.values[place.0 as usize].op
            && !matches!(self.values[base.0 as usize].space, Space::None)
        {
            if let Op::Index { index, .. } = op
                && index.0 >= self.module.first_instruction
                && !matches!(
                    self.values[index.0 as usize].op,
                    Op::Let { .. } | Op::Param { .. }
                )
            {
                return true;
            }
            place = base;
        }
        false
    }

    /// The parameter of `callee` at `position`, if it writes `argument` and that must be a copy.
    #[inline]
    pub const fn copied_parameter(
        &self,
        callee: FunctionId,
        position: u32,
        argument: Value,
    ) -> Option<Value> {
        let first = self.module.functions[callee.0 as usize].params.start;
        let param = &self.module.params[(first + position) as usize];
        if param.written && (self.is_fixed_part(argument) || self.has_computed_index(argument)) {
            Some(param.value)
        } else {
            None
        }
    }

    /// Whether the `switch` at `at` has one case, so that it is written as a `do` that runs once.
    #[inline]
    const fn has_one_case(&self, at: u32) -> bool {
        matches!(self.values[at as usize + 1].op, Op::Case { next, .. }
            if matches!(self.values[next.0 as usize].op, Op::End { .. }))
    }

    /// Opens a simple `switch`. A `continue` in it sets a flag, which is its text, and breaks.
    #[inline]
    pub(super) const fn open_simple_switch(
        &mut self,
        at: u32,
        selector: Value,
        end: Value,
    ) -> Option<Ask> {
        if self.texts[end.0 as usize].0 == 0 {
            self.flag_continues(at, end.0);
        }
        if !self.has_one_case(at) {
            return self.open(plan!(Syntax::Switch, at, selector.0));
        }
        self.put_short_line(piece!("do {"));
        self.indent();
        self.skip_to(at + 2);
        None
    }

    /// Declares a flag for the `continue`s in a `switch`, and gives it to each `End` that they pass.
    #[inline]
    const fn flag_continues(&mut self, mut at: u32, last: u32) {
        let (mut flag, mut latest) = (Piece::EMPTY, 0);
        while at <= last {
            match self.values[at as usize].op {
                Op::Loop { end, .. } => at = end.0,
                Op::Continue => {
                    if latest == 0 {
                        flag = self.temporary();
                        self.put_short_line(piece!("bool "));
                        self.text.put_pair(flag, piece!(" = false;"));
                    }
                    (self.texts[at as usize], latest) = (flag, at);
                }
                Op::End { start, .. }
                    if latest > start.0
                        && matches!(self.values[start.0 as usize].op, Op::Switch { .. }) =>
                {
                    self.texts[at as usize] = flag;
                    self.ends[at as usize] = if at == last { 0 } else { PASSES_ON };
                }
                _ => {}
            }
            at += 1;
        }
    }

    /// Writes the `continue` at `at`, which stands in a simple `switch`.
    #[inline]
    pub(super) const fn continue_by_flag(&mut self, at: u32) {
        self.put_short_line(self.texts[at as usize]);
        self.text.put(piece!(" = true;"));
        self.put_short_line(piece!("break;"));
    }

    /// Writes the `End`, at `at`, of the simple `switch` at `start`.
    #[inline]
    pub(super) const fn close_simple_switch(&mut self, at: u32, start: Value) {
        if self.has_one_case(start.0) {
            self.close();
            self.text.put(piece!(" while (false);"));
        } else {
            self.close_case(at);
            self.close();
        }
        if let flag @ Piece(1..) = self.texts[at as usize] {
            self.put_short_line(piece!("if ("));
            self.text.put(flag);
            self.text.put(match self.ends[at as usize] {
                PASSES_ON => piece!(") break;"),
                _ => piece!(") continue;"),
            });
        }
    }
}
