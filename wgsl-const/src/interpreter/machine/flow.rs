//! Control flow, where lanes part and meet.
//!
//! A lane that jumps forward waits at its target, and the earliest instruction that any lane is at
//! runs next. Control flow is structured and a callee precedes its callers, so lanes meet again
//! after each construct, at each continuing block and at the end of each function.

use super::Machine;
use crate::interpreter::finding::What;
use crate::interpreter::plan::{Slot, header};
use crate::ir::{FunctionId, List, LogicalOp, Op, TypeKind, Value};

/// Where a lane waits that has nothing more to do.
const NEVER: u64 = u32::MAX as u64;
pub const QUAD: usize = 4;

impl Machine<'_, '_> {
    /// Does a statement or call, and gives the next instruction.
    #[inline]
    pub(super) const fn flow(&mut self, op: &Op, slot: &Slot) -> usize {
        match *op {
            Op::Param { .. } | Op::Ignore(_) | Op::Loop { .. } | Op::Continuing { .. } => {
                self.at + 1
            }
            Op::If { condition, next } => self.branch(condition, false, next.0 as usize + 1),
            Op::Return(value) => {
                self.copy(self.plan.result(self.function), self.cell(value), slot.len);
                self.jump(self.end)
            }
            Op::End { start, .. } => match self.module.values[start.0 as usize].op {
                Op::Loop { .. } => start.0 as usize + 1,
                _ => self.at + 1,
            },
            Op::Call(callee, arguments) => self.call(callee, arguments),
            Op::Else { end } => self.jump(end.0 as usize + 1),
            Op::BreakUnless(condition) => self.branch(condition, false, slot.link),
            Op::BreakIf(condition) => self.branch(condition, true, slot.link),
            Op::Break | Op::Continue => self.jump(slot.link),
            Op::ShortCircuit { op, left } => {
                self.copy(slot.at, self.cell(left), 1);
                self.branch(left, matches!(op, LogicalOp::Or), slot.link)
            }
            Op::Switch { selector, .. } => self.switch(selector),
            // The lanes that come here have finished the case before.
            Op::Case { mut next, .. } => {
                while let Op::Case { next: later, .. } = self.module.values[next.0 as usize].op {
                    next = later;
                }
                self.jump(next.0 as usize + 1)
            }
            Op::Discard => self.discard(),
            _ => {
                self.stop(What::Unsupported);
                self.at
            }
        }
    }

    #[inline]
    const fn park(&mut self, frame: usize, target: usize) {
        self.cells[frame + header::WAITS_AT] = target as u64;
        if target < self.wake {
            self.wake = target;
        }
    }

    /// Makes the lanes that wait here active.
    #[inline]
    pub(super) const fn rouse(&mut self) {
        (self.active_count, self.wake) = (0, usize::MAX);
        let mut frame = 0;
        while frame < self.lanes * self.plan.frame {
            let target = self.cells[frame + header::WAITS_AT] as usize;
            if target <= self.at {
                self.cells[frame + header::WAITS_AT] = 0;
                self.active[self.active_count] = frame;
                self.active_count += 1;
            } else if target < self.wake {
                self.wake = target;
            }
            frame += self.plan.frame;
        }
    }

    /// Sends all active lanes forward.
    #[inline]
    const fn jump(&mut self, target: usize) -> usize {
        if target > self.wake {
            each_lane!(self, |frame| self.park(frame, target));
            self.active_count = 0;
        }
        target
    }

    /// Sends forward the lanes whose condition is `when`.
    #[inline]
    const fn branch(&mut self, condition: Value, when: bool, target: usize) -> usize {
        let (condition, mut leaving) = (self.cell(condition), 0);
        each_lane!(self, |frame| leaving +=
            (self.cells[frame + condition] == when as u64) as usize);
        if leaving == self.active_count {
            return self.jump(target);
        }
        if leaving > 0 {
            let mut staying = 0;
            each_lane!(
                self,
                |frame| if self.cells[frame + condition] == when as u64 {
                    self.park(frame, target);
                } else {
                    self.active[staying] = frame;
                    staying += 1;
                }
            );
            self.active_count = staying;
        }
        self.at + 1
    }

    #[inline]
    const fn switch(&mut self, selector: Value) -> usize {
        each_lane!(self, |frame| {
            let case = self.case_of(self.cells[frame + self.cell(selector)]);
            self.park(frame, case + 1);
        });
        self.active_count = 0;
        self.at
    }

    /// The `Case` that the `Switch` being run has for a number.
    #[inline]
    const fn case_of(&self, number: u64) -> usize {
        let (mut case, mut fallback) = (self.at + 1, 0);
        while let Op::Case {
            mut selectors,
            default,
            next,
        } = self.module.values[case].op
        {
            while selectors.start < selectors.end {
                if self.cells[self.cell(self.module.operands[selectors.start as usize])] == number {
                    return case;
                }
                selectors.start += 1;
            }
            if default {
                fallback = case;
            }
            case = next.0 as usize;
        }
        fallback
    }

    /// Gives the first instruction of a function, which becomes the current one.
    #[inline]
    pub(super) const fn enter(&mut self, function: usize) -> usize {
        let body = self.module.functions[function].body;
        (self.function, self.end) = (function, body.end as usize);
        body.start as usize
    }

    #[inline]
    const fn call(&mut self, callee: FunctionId, arguments: List) -> usize {
        // All lanes come from one call, so the first frame says where.
        let caller = self.plan.routines[callee.0 as usize].caller;
        self.cells[caller] = (self.function as u64) << 32 | self.at as u64;
        let (start, mut index) = (self.enter(callee.0 as usize), 0);
        while index < arguments.len() {
            let parameter = start + index as usize;
            let Slot { at, len, .. } = self.slots[parameter];
            self.copy(at, self.plan.argument(arguments, index).at, len);
            let ty = &self.module.types[self.module.values[parameter].ty.0 as usize];
            if let TypeKind::Buffer = ty.kind {
                self.fill(at + 1, 1, ty.size as u64);
            }
            index += 1;
        }
        start + index as usize
    }

    /// Returns to the caller, and gives the instruction after the call.
    #[inline]
    pub(super) const fn leave(&mut self) -> usize {
        let caller = self.plan.routines[self.function].caller;
        let (function, call) = (self.cells[caller] >> 32, self.cells[caller] as u32 as usize);
        self.enter(function as usize);
        self.copy(self.slots[call].at, caller + 1, self.slots[call].len);
        call + 1
    }

    /// Makes the lanes helpers. A quad of nothing but helpers is done, so its loops need not end.
    #[inline]
    const fn discard(&mut self) -> usize {
        self.fill(header::IS_HELPER, 1, 1);
        let mut lane = 0;
        while lane < self.lanes {
            let (mut other, mut is_needed) = (lane / QUAD * QUAD, false);
            while other < self.lanes && other / QUAD == lane / QUAD {
                is_needed |= !self.is_helper(other * self.plan.frame);
                other += 1;
            }
            if !is_needed {
                self.cells[lane * self.plan.frame + header::WAITS_AT] = NEVER;
            }
            lane += 1;
        }
        self.rouse();
        self.at + 1
    }
}
