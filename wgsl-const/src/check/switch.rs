//! `switch`. Its selectors stay on the stack to its end, since together they decide their type.

use super::flow::{Arm, BREAK, Frame, NEXT};
use super::operand::Form;
use super::{Checked, Checker, fail};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{List, Op, TokenId, TypeId, Value};

impl Checker<'_> {
    #[inline]
    pub(super) const fn begin_switch(&mut self, token: TokenId) -> Checked {
        let slot = self.height - 1;
        attempt!(self.check_selector(slot));
        self.open(
            Op::Switch {
                selector: Value::NONE,
                end: Value::NONE,
            },
            Arm::Case {
                slot: slot as u32,
                default: 0,
            },
            token,
        )
    }

    #[inline]
    const fn check_selector(&mut self, slot: usize) -> Checked {
        attempt!(self.expect_value(slot));
        match self.type_of(slot) {
            TypeId::I32 | TypeId::U32 | TypeId::ABSTRACT_INT => DONE,
            ty => fail!(
                self,
                InvalidSwitch,
                self.stack[slot].token,
                "a selector must be an `i32` or `u32`, not `{0}`",
                Arg::Type(ty)
            ),
        }
    }

    /// Ends the current clause, if there is one.
    #[inline]
    const fn end_clause(&mut self) {
        let Frame { start, marker, .. } = self.frames[self.depth];
        if marker.0 != start.0 {
            self.frames[self.depth].behaviour |= self.end_block();
        }
    }

    #[inline]
    pub(super) const fn case(&mut self, count: u32, is_default: bool, token: TokenId) -> Checked {
        let mut slot = self.height - count as usize;
        while slot < self.height {
            attempt!(self.expect_early(slot, Form::Const, "a case's selector"));
            attempt!(self.check_selector(slot));
            slot += 1;
        }
        if let (Arm::Case { default, .. }, true) = (&mut self.frames[self.depth].arm, is_default) {
            if *default != 0 {
                let earlier = TokenId(*default);
                return self.fail(
                    problem!(InvalidSwitch, token, "this `switch` has two defaults")
                        .note(earlier, "the first is here"),
                );
            }
            *default = token.0;
        }
        self.end_clause();
        let selectors = List {
            start: self.operand_count,
            end: self.operand_count + count,
        };
        self.operand_count = selectors.end;
        let marker = self.emit(
            Op::Case {
                selectors,
                default: is_default,
                next: Value::NONE,
            },
            TypeId::VOID,
            token,
        );
        self.link(self.frames[self.depth].marker, marker);
        self.frames[self.depth].marker = marker;
        DONE
    }

    #[inline]
    pub(super) const fn end_switch(&mut self, token: TokenId) -> Checked {
        self.end_clause();
        let Frame {
            arm,
            start,
            marker,
            mut behaviour,
            ..
        } = self.frames[self.depth];
        let keyword = self.values[start.0 as usize].token;
        let Arm::Case { slot, default: 1.. } = arm else {
            return self.fail(
                problem!(InvalidSwitch, keyword, "this `switch` has no `default`")
                    .help("add `default {}`"),
            );
        };
        let first = slot as usize;
        attempt!(self.unify_selectors(first, keyword));
        if behaviour & BREAK != 0 {
            behaviour = behaviour & !BREAK | NEXT;
        }
        let end = self.close(behaviour, token);
        self.link(marker, end);
        self.values[start.0 as usize].op = Op::Switch {
            selector: self.stack[first].value,
            end,
        };
        let (mut case, mut slot) = (start.0 as usize + 1, first + 1);
        while let Op::Case {
            mut selectors,
            next,
            ..
        } = self.values[case].op
        {
            while selectors.start < selectors.end {
                self.operands[selectors.start as usize] = self.stack[slot].value;
                selectors.start += 1;
                slot += 1;
            }
            case = next.0 as usize;
        }
        self.height = first;
        DONE
    }

    /// Gives the selectors from `first` up one type, and checks that those of the cases differ.
    #[inline]
    const fn unify_selectors(&mut self, first: usize, keyword: TokenId) -> Checked {
        let mut slot = first;
        while slot < self.height && matches!(self.stack[slot].ty, TypeId::ABSTRACT_INT) {
            slot += 1;
        }
        let ty = if slot < self.height {
            self.stack[slot].ty
        } else {
            TypeId::I32
        };
        attempt!(self.coerce(first, ty, "the selector"));
        slot = first + 1;
        while slot < self.height {
            attempt!(self.coerce(slot, ty, "each selector of this `switch`"));
            let selector = self.stack[slot];
            if self.marks[selector.value.0 as usize] == keyword.0 {
                let mut earlier = first + 1;
                while self.stack[earlier].value.0 != selector.value.0 {
                    earlier += 1;
                }
                let error = problem!(
                    InvalidSwitch,
                    selector.token,
                    "there are two cases for {0}",
                    Arg::Number(self.integer(selector.value))
                );
                return self.fail(error.note(self.stack[earlier].token, "the first is here"));
            }
            self.marks[selector.value.0 as usize] = keyword.0;
            slot += 1;
        }
        DONE
    }
}
