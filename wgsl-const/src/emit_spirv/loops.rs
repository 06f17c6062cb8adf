//! The shader's loops, with their cap, and the counted loops of the emitter's own.

use super::spec::op;
use super::{Emitter, Id};
use crate::ir::{Op, TypeId, Value};

// The ids of a loop, as offsets from its header.
const CONTINUE: Id = 1;
const MERGE: Id = 2;
const BODY: Id = 3;
/// The counter, or its low half, and its next value.
const COUNT: Id = 4;
const NEXT_COUNT: Id = 5;
const HIGH: Id = 6;
const NEXT_HIGH: Id = 7;
/// The block that steps a capped loop's counter.
const LATCH: Id = 8;

impl Emitter<'_> {
    /// A driver may assume that every loop ends. One that is not known to is made to, by a counter
    /// of 64 bits.
    #[inline]
    pub(super) const fn begin_loop(&mut self, continuing: Value, end: Value, bounded: bool) {
        let bounded = bounded && !(self.module.unguarded.0 != 0 && self.ends_in_break_if(end));
        let (from, header) = (
            self.flow.block,
            self.fresh(1 + if bounded { BODY } else { LATCH }),
        );
        self.ids[end.0 as usize] = header + MERGE;
        self.notes[end.0 as usize] = self.flow.break_to;
        self.notes[continuing.0 as usize] = self.flow.continue_to;
        self.flow.break_to = header + MERGE;
        self.flow.continue_to = header + CONTINUE;
        self.jump_and_begin(header, header);
        if !bounded {
            self.count_iterations(header, from);
        }
        // The cap is tested at the end of an iteration, unless a `break if` is. Were that the only
        // way out, the lavapipe of Mesa 22 would lose what the last iteration loaded.
        let mut spent = 0;
        if !bounded && self.ends_in_break_if(end) {
            spent = self.is_spent(header + HIGH);
        }
        self.code
            .put3(op::LOOP_MERGE, header + MERGE, header + CONTINUE, 0);
        if spent == 0 {
            self.jump(header + BODY);
        } else {
            self.code
                .put3(op::BRANCH_CONDITIONAL, spent, header + MERGE, header + BODY);
        }
        self.begin_block(header + BODY);
    }

    /// Such a loop keeps its cap even if the user has waived caps, as its second way out.
    #[inline]
    pub(super) const fn ends_in_break_if(&self, end: Value) -> bool {
        matches!(self.values[end.0 as usize - 1].op, Op::BreakIf(_))
    }

    /// Starts the header of a capped loop, which the block `from` enters.
    #[inline]
    const fn count_iterations(&mut self, header: Id, from: Id) {
        let (word, zero) = (self.plain_type(TypeId::U32), self.uint(0));
        self.code.put6(
            op::PHI,
            word,
            header + COUNT,
            zero,
            from,
            header + NEXT_COUNT,
            header + LATCH,
        );
        self.code.put6(
            op::PHI,
            word,
            header + HIGH,
            zero,
            from,
            header + NEXT_HIGH,
            header + LATCH,
        );
    }

    #[inline]
    pub(super) const fn break_unless(&mut self, condition: Value) {
        let (condition, onward) = (self.value(condition), self.fresh(1));
        self.code.put3(
            op::BRANCH_CONDITIONAL,
            condition,
            onward,
            self.flow.break_to,
        );
        self.begin_block(onward);
    }

    #[inline]
    pub(super) const fn end_loop(&mut self, merge: Id, capped: bool) {
        let header = merge - MERGE;
        let mut done = self.flow.break_if;
        self.flow.break_if = 0;
        if capped {
            self.step_cap(header);
            if done == 0 {
                done = self.is_spent(header + NEXT_HIGH);
            }
        }
        if done == 0 {
            self.code.put1(op::BRANCH, header);
        } else {
            self.code.put3(op::BRANCH_CONDITIONAL, done, merge, header);
        }
        self.flow.block = 0;
    }

    /// Whether a count with this high half is spent.
    #[inline]
    const fn is_spent(&mut self, high: Id) -> Id {
        let last = self.uint(u32::MAX);
        self.op2(op::I_EQUAL, TypeId::BOOL, high, last)
    }

    /// Counts one iteration.
    #[inline]
    const fn step_cap(&mut self, header: Id) {
        self.jump_and_begin(header + LATCH, header + LATCH);
        let word = self.plain_type(TypeId::U32);
        let (zero, one) = (self.uint(0), self.uint(1));
        self.code
            .put4(op::I_ADD, word, header + NEXT_COUNT, header + COUNT, one);
        let wrapped = self.op2(op::I_EQUAL, TypeId::BOOL, header + NEXT_COUNT, zero);
        let carry = self.op3(op::SELECT, TypeId::U32, wrapped, one, zero);
        self.code
            .put4(op::I_ADD, word, header + NEXT_HIGH, header + HIGH, carry);
    }

    /// Opens a loop of the emitter's own, from `first` up to `count`, and gives its counter.
    #[inline]
    pub(super) const fn begin_count(&mut self, first: Id, count: u32) -> Id {
        let (from, header) = (self.flow.block, self.fresh(NEXT_COUNT + 1));
        let (word, count) = (self.plain_type(TypeId::U32), self.uint(count));
        self.jump_and_begin(header, header);
        self.code.put6(
            op::PHI,
            word,
            header + COUNT,
            first,
            from,
            header + NEXT_COUNT,
            header + CONTINUE,
        );
        let more = self.op2(op::U_LESS_THAN, TypeId::BOOL, header + COUNT, count);
        self.code
            .put3(op::LOOP_MERGE, header + MERGE, header + CONTINUE, 0);
        self.code
            .put3(op::BRANCH_CONDITIONAL, more, header + BODY, header + MERGE);
        self.begin_block(header + BODY);
        header + COUNT
    }

    #[inline]
    pub(super) const fn end_count(&mut self, counter: Id, step: u32) {
        let header = counter - COUNT;
        let (word, step) = (self.plain_type(TypeId::U32), self.uint(step));
        self.jump_and_begin(header + CONTINUE, header + CONTINUE);
        self.code
            .put4(op::I_ADD, word, header + NEXT_COUNT, counter, step);
        self.jump_and_begin(header, header + MERGE);
    }
}
