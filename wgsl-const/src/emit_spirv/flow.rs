//! Blocks, branches and returns.
//!
//! The instruction that opens a construct leaves the label of its merge block in the id of the next
//! marker, and what it must restore in the note of its `End`.

use super::constants::id_of;
use super::spec::op;
use super::{Emitter, Id};
use crate::ir::{LogicalOp, Op, TypeId, Value};

/// Where the code being written stands.
pub struct State {
    /// The open block, or 0 after a terminator.
    pub block: Id,
    /// The target of `continue`, or 0 outside loops.
    pub continue_to: Id,
    /// The result type of the function.
    pub result: TypeId,
    /// The target of `break`.
    pub break_to: Id,
    /// How many continuing blocks are open.
    continuing: u32,
    /// The condition of the `break if` just passed, or 0.
    pub break_if: Id,
}

impl State {
    /// Outside any function.
    pub const OUTSIDE: Self = Self {
        block: 0,
        continue_to: 0,
        result: TypeId::VOID,
        break_to: 0,
        continuing: 0,
        break_if: 0,
    };
}

/// An open `if` of the emitter's own.
#[derive(Clone, Copy)]
pub struct Branch {
    from: Id,
    merge: Id,
}

impl Emitter<'_> {
    /// Writes the statement or marker at `at`.
    #[inline]
    pub(super) const fn control(&mut self, at: usize) {
        match self.values[at].op {
            Op::If { condition, next } => self.begin_if(condition, next),
            Op::Else { end } => {
                let merge = self.ids[at];
                self.ids[end.0 as usize] = merge;
                self.jump_and_begin(merge, merge + 2);
            }
            Op::End {
                start,
                falls_through,
            } => self.end(at, start, falls_through),
            Op::Return(Value::NONE) => self.leave(0),
            Op::Return(value) => {
                let value = id_of!(self, value);
                self.leave(value);
            }
            Op::Switch { selector, end } => self.begin_switch(at, selector, end),
            Op::Case { .. } => {
                self.jump_and_begin(self.flow.break_to, self.ids[at]);
            }
            Op::Loop {
                continuing,
                end,
                bounded,
            } => self.begin_loop(continuing, end, bounded),
            Op::BreakUnless(condition) => self.break_unless(condition),
            Op::Continuing { .. } => {
                self.jump_and_begin(self.flow.continue_to, self.flow.continue_to);
                self.flow.continuing += 1;
            }
            Op::BreakIf(condition) => self.flow.break_if = self.value(condition),
            Op::Break => self.jump(self.flow.break_to),
            Op::Continue => self.jump(self.flow.continue_to),
            Op::Discard => self.discard(),
            _ => unreachable!(),
        }
    }

    #[inline]
    pub(super) const fn begin_block(&mut self, label: Id) {
        self.code.put1(op::LABEL, label);
        self.flow.block = label;
    }

    /// Ends the open block, if there is one, with a branch.
    #[inline]
    pub(super) const fn jump(&mut self, target: Id) {
        if self.flow.block != 0 {
            self.code.put1(op::BRANCH, target);
            self.flow.block = 0;
        }
    }

    /// Ends the open block, if there is one, with a branch to `target`, and opens the block `label`.
    #[inline]
    pub(super) const fn jump_and_begin(&mut self, target: Id, label: Id) {
        if self.flow.block == 0 {
            self.code.put1(op::LABEL, label);
        } else {
            self.code.branch_and_label(target, label);
        }
        self.flow.block = label;
    }

    #[inline]
    const fn begin_if(&mut self, condition: Value, next: Value) {
        let condition = id_of!(self, condition);
        let has_else = matches!(self.values[next.0 as usize].op, Op::Else { .. });
        let merge = self.next_id;
        self.next_id = merge + 2 + has_else as Id;
        self.ids[next.0 as usize] = merge;
        self.select(
            merge,
            condition,
            merge + 1,
            if has_else { merge + 2 } else { merge },
        );
    }

    /// Opens a selection, and in it the block after `merge`.
    #[inline]
    const fn select(&mut self, merge: Id, condition: Id, if_true: Id, if_false: Id) {
        self.flow.block = merge + 1;
        self.code
            .selection(merge, condition, (if_true, if_false), self.flow.block);
    }

    /// Opens a block that runs only if `condition` is `wanted`.
    #[inline]
    pub(super) const fn begin_branch(&mut self, condition: Id, wanted: bool) -> Branch {
        let (from, merge) = (self.flow.block, self.fresh(2));
        self.select(
            merge,
            condition,
            merge + wanted as Id,
            merge + !wanted as Id,
        );
        Branch { from, merge }
    }

    #[inline]
    pub(super) const fn end_branch(&mut self, branch: Branch) {
        self.jump_and_begin(branch.merge, branch.merge);
    }

    /// Closes a branch, giving `taken` if it ran and `skipped` if not.
    #[inline]
    pub(super) const fn end_branch_with(
        &mut self,
        branch: Branch,
        ty: TypeId,
        taken: Id,
        skipped: Id,
    ) -> Id {
        let last = self.flow.block;
        self.end_branch(branch);
        self.op4(op::PHI, ty, taken, last, skipped, branch.from)
    }

    /// The id of a `ShortCircuit` is its merge block, and its note the block that it ends.
    #[inline]
    pub(super) const fn begin_short_circuit(
        &mut self,
        at: usize,
        operator: LogicalOp,
        left: Value,
    ) -> Id {
        let left = id_of!(self, left);
        let branch = self.begin_branch(left, matches!(operator, LogicalOp::And));
        self.notes[at] = branch.from;
        branch.merge
    }

    #[inline]
    pub(super) const fn end_short_circuit(&mut self, start: Value, right: Value) -> Id {
        let start = start.0 as usize;
        let Op::ShortCircuit { left, .. } = self.values[start].op else {
            unreachable!()
        };
        let branch = Branch {
            from: self.notes[start],
            merge: self.ids[start],
        };
        let right = id_of!(self, right);
        self.end_branch_with(branch, TypeId::BOOL, right, self.ids[left.0 as usize])
    }

    #[inline]
    const fn begin_switch(&mut self, at: usize, selector: Value, end: Value) {
        let (selector, merge) = (self.value(selector), self.fresh(1));
        self.ids[end.0 as usize] = merge;
        self.notes[end.0 as usize] = self.flow.break_to;
        self.flow.break_to = merge;
        self.code.put2(op::SELECTION_MERGE, merge, 0);

        let (mark, mut case, mut otherwise) = (self.stack.len, at + 1, merge);
        while let Op::Case {
            mut selectors,
            default,
            next,
        } = self.values[case].op
        {
            let label = self.fresh(1);
            self.ids[case] = label;
            if default {
                otherwise = label;
            }
            while !default && selectors.start < selectors.end {
                let constant = self.operands[selectors.start as usize];
                let Op::Scalar(bits) = self.values[constant.0 as usize].op else {
                    unreachable!()
                };
                self.stack.word(bits as u32);
                self.stack.word(label);
                selectors.start += 1;
            }
            case = next.0 as usize;
        }
        let start = self.code.len;
        self.code.put2(op::SWITCH, selector, otherwise);
        self.code.close_with(start, &mut self.stack, mark);
        self.flow.block = 0;
    }

    #[inline]
    const fn end(&mut self, at: usize, start: Value, falls_through: bool) {
        let merge = self.ids[at];
        let mut capped = false;
        match self.values[start.0 as usize].op {
            Op::Loop {
                continuing,
                bounded,
                ..
            } => {
                capped = !bounded
                    || self.module.unguarded.0 != 0 && self.ends_in_break_if(Value(at as u32));
                self.end_loop(merge, capped);
                self.flow.continuing -= 1;
                self.flow.break_to = self.notes[at];
                self.flow.continue_to = self.notes[continuing.0 as usize];
            }
            Op::Switch { .. } => self.flow.break_to = self.notes[at],
            _ => {}
        }
        self.jump_and_begin(merge, merge);
        // Every path of a continuing block must lead to its end, even one that nothing reaches.
        if falls_through || self.flow.continuing > 0 {
        } else if capped {
            self.leave_without_value();
        } else {
            self.terminate_unreachable();
        }
    }

    #[inline]
    const fn terminate_unreachable(&mut self) {
        self.code.put0(op::UNREACHABLE);
        self.flow.block = 0;
    }

    /// Returns `value`, or nothing if it is 0.
    #[inline]
    const fn leave(&mut self, value: Id) {
        if self.interface.function.is_some() {
            self.leave_entry_point(value);
        } else if value == 0 {
            self.code.put0(op::RETURN);
        } else {
            self.code.put1(op::RETURN_VALUE, value);
        }
        self.flow.block = 0;
    }

    /// Returns where the shader does not say what.
    #[inline]
    pub(super) const fn leave_without_value(&mut self) {
        let value = match self.flow.result {
            TypeId::VOID => 0,
            ty => self.null(ty),
        };
        self.leave(value);
    }
}
