//! The rule for inlining. An expression is written inside the statement that uses it, in an order
//! that the target chooses, unless it is *kept*: computed where it stands, under a name. Kept are
//!
//! - what the checker has [pinned](Inst::pinned), because of a side effect in its statement;
//! - all that follows the first [`MAX_NESTED`] instructions of a statement, or a buffer view;
//! - an `&&` or `||` whose right side holds any of these, which becomes an `if`;
//! - the indices of a store's target that the statement also loads, if one of them is *unsteady*.
//!   That place is the only expression that is written more than once;
//! - the operands of a write that `discard` masks.
//!
//! An expression is unsteady if two evaluations might differ with no side effect between them: it
//! reads workgroup or writable storage memory or a texture, which other invocations may change, it
//! depends on other invocations directly, or it calls a function, which may do any of that.

use super::{Ask, Syntax, Writer, plan};
use crate::ir::{Builtin, FAMILIES, Family, Inst, List, LogicalOp, Op, Space, TypeId, Value};

/// Instructions of one statement that may nest. Each opens at most three parentheses, and clang
/// takes 256.
pub const MAX_NESTED: u32 = 80;

impl Writer<'_> {
    /// The end of the run of expressions from `at` on that need no statement of their own.
    #[inline]
    pub(super) const fn skip_inline(&self, mut at: u32) -> u32 {
        let limit = at + MAX_NESTED;
        while at < limit {
            let inst = &self.values[at as usize];
            match inst.op {
                _ if inst.pinned => break,
                Op::ShortCircuit { .. }
                    if self.target.quirks.eager_logicals && self.must_branch(at) =>
                {
                    break;
                }
                Op::ShortCircuit { .. } => {}
                Op::Let { .. } | Op::Var { .. } => break,
                Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, _) => break,
                _ if matches!(inst.ty, TypeId::VOID) => break,
                _ => {}
            }
            at += 1;
        }
        at
    }

    /// Computes the expression `at` here, and names the result.
    #[inline]
    pub(super) const fn keep(&mut self, at: u32, inst: &Inst) -> Option<Ask> {
        if !inst.pinned
            && let Some(index) = self.index_before_spill(at)
        {
            return self.keep_first(index, at);
        }
        let plan = match inst.op {
            Op::ShortCircuit { op, left } => {
                self.texts[at as usize] = self.temporary();
                self.open_logicals += 1;
                match op {
                    LogicalOp::And => plan!(Syntax::OpenAnd, at, left.0),
                    LogicalOp::Or => plan!(Syntax::OpenOr, at, left.0),
                }
            }
            Op::Logical { start, right } if self.texts[start.0 as usize].0 != 0 => {
                self.texts[at as usize] = self.texts[start.0 as usize];
                self.open_logicals -= 1;
                plan!(Syntax::CloseLogical, at, start.0, right.0)
            }
            Op::Builtin(Builtin::BufferView | Builtin::BufferArrayView, arguments) => {
                return Some(Ask::View { at, arguments });
            }
            _ if self.masks && self.is_masked(inst) => return self.write_masked(at, inst),
            _ if self.target.quirks.fixed_parts && self.needs_copy(inst) => {
                return Some(Ask::Pointer {
                    at,
                    place: Value::NONE,
                });
            }
            Op::Builtin(builtin, arguments)
                if let plan = self.plan_builtin(at, builtin, arguments)
                    && self.target.templates.all[plan.template].declares =>
            {
                plan
            }
            _ if !matches!(inst.space, Space::None) || self.is_last_of_statement(at) => {
                return None;
            }
            _ => plan!(Syntax::Temporary, at, at),
        };
        self.fill(self.newline, plan)
    }

    /// Keeps `value`, which `at` needs, and then comes back to `at`.
    #[inline]
    pub(super) const fn keep_first(&mut self, value: u32, at: u32) -> Option<Ask> {
        self.skip_to(at);
        self.fill(self.newline, plan!(Syntax::Temporary, value, value))
    }

    /// Writes the store `at` to `place`, or else the next thing that it needs kept.
    #[inline]
    pub(super) const fn write_store(&mut self, at: u32, inst: &Inst, place: Value) -> Option<Ask> {
        if self.masks && self.is_masked(inst) {
            return self.write_masked(at, inst);
        }
        match self.repeated_index(at, place) {
            _ if self.target.quirks.fixed_parts && self.needs_copy(inst) => {
                Some(Ask::Pointer { at, place })
            }
            Some(index) => self.keep_first(index, at),
            None => self.fill(self.newline, plan!(Syntax::Evaluate, at, at)),
        }
    }

    /// Writes the masked write `at`, or else the next of its operands that has to be kept.
    #[inline]
    pub(super) const fn write_masked(&mut self, at: u32, inst: &Inst) -> Option<Ask> {
        let (mut operand, List { mut start, end }) = match inst.op {
            Op::Store { place, value } => match self.inline_part(place, at) {
                None => (self.inline_part(value, at), List::EMPTY),
                index => (index, List::EMPTY),
            },
            Op::Texture(_, call) => (None, self.module.texture_calls[call as usize].arguments),
            Op::Builtin(_, arguments) => (None, arguments),
            _ => panic!("only stores and atomics are masked"),
        };
        while operand.is_none() && start < end {
            operand = self.inline_part(self.operands[start as usize], at);
            start += 1;
        }
        match operand {
            Some(operand) => self.keep_first(operand, at),
            None => self.fill(self.newline, Self::plan_masked(at, inst)),
        }
    }

    /// Whether `value` is an expression that is computed where it is written.
    #[inline]
    pub(super) const fn is_inline(&self, value: Value) -> bool {
        let inst = &self.values[value.0 as usize];
        value.0 >= self.module.first_instruction
            && self.texts[value.0 as usize].0 == 0
            && matches!(inst.space, Space::None)
            && !matches!(inst.op, Op::Let { .. } | Op::Param { .. })
    }

    /// `operand` if it is inline; for a place, the first of its inline indices that stand `before`.
    #[inline]
    pub const fn inline_part(&self, mut operand: Value, before: u32) -> Option<u32> {
        if self.is_inline(operand) {
            return Some(operand.0);
        }
        let mut first = None;
        while let inst = &self.values[operand.0 as usize]
            && !matches!(inst.space, Space::None)
            && let Op::Index { base, .. } | Op::Member { base, .. } = inst.op
        {
            if let Op::Index { index, .. } = inst.op
                && index.0 < before
                && self.is_inline(index)
            {
                first = Some(index.0);
            }
            operand = base;
        }
        first
    }

    /// An index that has to be kept because the store `at` also loads its target, `place`.
    #[inline]
    pub(super) const fn repeated_index(&self, at: u32, place: Value) -> Option<u32> {
        if !self.is_unsteady(place) {
            return None;
        }
        let mut between = place.0 + 1;
        while between < at {
            if matches!(self.values[between as usize].op, Op::Load(loaded) if loaded.0 == place.0) {
                return self.inline_part(place, at);
            }
            between += 1;
        }
        None
    }

    /// Whether any index of a store's target is unsteady. They are all that precedes it in its
    /// statement.
    #[inline]
    const fn is_unsteady(&self, place: Value) -> bool {
        let mut at = place.0 as usize;
        while at >= self.module.first_instruction as usize {
            let inst = &self.values[at];
            match inst.op {
                Op::Load(from) => {
                    if let Space::Workgroup | Space::StorageReadWrite =
                        self.values[from.0 as usize].space
                    {
                        return true;
                    }
                }
                Op::Let { .. } | Op::Var { .. } | Op::Param { .. } => break,
                Op::ShortCircuit { .. } => {}
                _ if matches!(inst.ty, TypeId::VOID) => break,
                Op::Call(..) | Op::Texture(..) => return true,
                Op::Builtin(builtin, _)
                    if !matches!(FAMILIES[builtin as usize], Family::Pure | Family::Memory) =>
                {
                    return true;
                }
                _ => {}
            }
            at -= 1;
        }
        false
    }

    /// An index of a store's target that has to be kept before `at`, a value of the same statement
    /// that is kept without being pinned, since that may load the target.
    ///
    /// Within an `if` for `&&` or `||` there is none: this was asked before it opened, or it is pinned,
    /// and with it all that is unsteady before it.
    #[inline]
    const fn index_before_spill(&mut self, at: u32) -> Option<u32> {
        if at <= self.settled || self.open_logicals != 0 {
            return None;
        }
        let mut last = at;
        while match self.values[last as usize].op {
            Op::Let { .. } | Op::Var { .. } => false,
            Op::ShortCircuit { .. } => true,
            _ => !matches!(self.values[last as usize].ty, TypeId::VOID),
        } {
            last += 1;
        }
        if let Op::Store { place, .. } = self.values[last as usize].op
            && let index @ Some(_) = self.inline_part(place, at)
        {
            return index;
        }
        self.settled = last;
        None
    }

    /// Whether the next instruction does nothing but consume `at`, so that no temporary is needed.
    #[inline]
    const fn is_last_of_statement(&self, at: u32) -> bool {
        match self.values[at as usize + 1].op {
            Op::Let { value, .. }
            | Op::Var { init: value, .. }
            | Op::Store { value, .. }
            | Op::If {
                condition: value, ..
            }
            | Op::Ignore(value)
            | Op::Return(value) => value.0 == at,
            _ => false,
        }
    }
}
