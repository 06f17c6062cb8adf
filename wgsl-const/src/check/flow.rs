//! Control flow: the markers of each construct, behaviour analysis, and dropping unreachable code.

use super::{Checked, Checker, fail};
use crate::base::limits::MAX_CONSTRUCT_DEPTH;
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{Inst, Op, Severity, TokenId, TypeId, Value};

// The ways in which a statement can end. A behaviour is a set of them.
pub const NEXT: u8 = 1;
pub const RETURN: u8 = 2;
pub const BREAK: u8 = 4;
pub const CONTINUE: u8 = 8;

/// The part of a construct that is being checked.
#[derive(Clone, Copy)]
pub enum Arm {
    Function,
    Then,
    Else,
    /// Of a `switch` whose selector is in this slot, with the token of its `default` or 0.
    Case {
        slot: u32,
        default: u32,
    },
    /// Of a loop, with the number of unproven indices before it.
    Body {
        unproven: u32,
    },
    /// If control cannot reach it, `cut` is where the loop's body ends; else 0.
    Continuing {
        unproven: u32,
        cut: u32,
    },
}

/// An open construct.
#[derive(Clone, Copy)]
pub struct Frame {
    pub arm: Arm,
    /// The instruction that opened the construct, and the one that opened the arm.
    pub start: Value,
    pub marker: Value,
    /// The behaviours of its finished arms.
    pub behaviour: u8,
    /// The state of the block around it.
    outer_exits: u8,
    outer_dead_from: u32,
}

impl Frame {
    pub const FUNCTION: Self = Self {
        arm: Arm::Function,
        start: Value::NONE,
        marker: Value::NONE,
        behaviour: 0,
        outer_exits: 0,
        outer_dead_from: 0,
    };
}

impl Checker<'_> {
    /// Emits `op`, which opens a construct.
    #[inline]
    pub(super) const fn open(&mut self, op: Op, arm: Arm, token: TokenId) -> Checked {
        if self.depth == MAX_CONSTRUCT_DEPTH {
            return self.over_limit(
                token,
                MAX_CONSTRUCT_DEPTH,
                "nested constructs, where each `else if` is one",
            );
        }
        let start = self.emit(op, TypeId::VOID, token);
        self.depth += 1;
        self.frames[self.depth] = Frame {
            arm,
            start,
            marker: start,
            behaviour: 0,
            outer_exits: self.exits,
            outer_dead_from: self.dead_from,
        };
        self.exits = 0;
        self.dead_from = 0;
        DONE
    }

    /// Ends the current block, and returns its behaviour.
    #[inline]
    pub(super) const fn end_block(&mut self) -> u8 {
        let exits = self.exits;
        self.exits = 0;
        if self.dead_from == 0 {
            return exits | NEXT;
        }
        self.drop_unreachable(self.dead_from);
        self.dead_from = 0;
        exits
    }

    /// Takes back the instructions from `from` on, with a warning if there are any.
    #[inline]
    const fn drop_unreachable(&mut self, from: u32) {
        if from < self.next {
            let warning = problem!(
                Unreachable,
                self.values[from as usize].token,
                "this code is never reached"
            );
            self.summary
                .warnings
                .push(warning.graded(Severity::Warning));
            self.truncate(from);
        }
    }

    #[inline]
    const fn truncate(&mut self, from: u32) {
        while self.next > from {
            self.next -= 1;
            self.values[self.next as usize] = Inst::UNUSED;
            self.written[self.next as usize] = (0, 0);
        }
        while self.unproven_count > 0 && self.unproven[self.unproven_count - 1] >= from {
            self.unproven_count -= 1;
        }
    }

    /// Closes the innermost construct, whose behaviour this is. Returns its `End`.
    #[inline]
    pub(super) const fn close(&mut self, behaviour: u8, token: TokenId) -> Value {
        let frame = &self.frames[self.depth];
        self.depth -= 1;
        self.exits = frame.outer_exits;
        self.dead_from = frame.outer_dead_from;
        let end = self.emit(
            Op::End {
                start: frame.start,
                falls_through: behaviour & NEXT != 0,
            },
            TypeId::VOID,
            token,
        );
        self.behave(behaviour);
        end
    }

    /// Takes in the behaviour of the statement just emitted.
    #[inline]
    const fn behave(&mut self, behaviour: u8) {
        if self.dead_from == 0 {
            self.exits |= behaviour & !NEXT;
            if behaviour & NEXT == 0 {
                self.dead_from = self.next;
            }
        }
    }

    /// Points the marker `from` at the one that follows it in its construct.
    #[inline]
    pub(super) const fn link(&mut self, from: Value, to: Value) {
        if let Op::If { next, .. }
        | Op::Else { end: next }
        | Op::Case { next, .. }
        | Op::Loop {
            continuing: next, ..
        } = &mut self.values[from.0 as usize].op
        {
            *next = to;
        }
    }

    #[inline]
    const fn condition(&mut self) -> Checked<Value> {
        self.height -= 1;
        attempt!(self.coerce(self.height, TypeId::BOOL, "a condition"));
        Ok(self.stack[self.height].value)
    }

    #[inline]
    pub(super) const fn begin_if(&mut self, token: TokenId) -> Checked {
        let condition = attempt!(self.condition());
        self.open(
            Op::If {
                condition,
                next: Value::NONE,
            },
            Arm::Then,
            token,
        )
    }

    #[inline]
    pub(super) const fn begin_else(&mut self, token: TokenId) -> Checked {
        let behaviour = self.end_block();
        let marker = self.emit(Op::Else { end: Value::NONE }, TypeId::VOID, token);
        let frame = &mut self.frames[self.depth];
        (frame.arm, frame.marker, frame.behaviour) = (Arm::Else, marker, behaviour);
        let start = frame.start;
        self.link(start, marker);
        DONE
    }

    #[inline]
    pub(super) const fn end_if(&mut self, token: TokenId) -> Checked {
        let frame = &self.frames[self.depth];
        let marker = frame.marker;
        let other = if let Arm::Else = frame.arm {
            frame.behaviour
        } else {
            NEXT
        };
        let behaviour = self.end_block() | other;
        let end = self.close(behaviour, token);
        self.link(marker, end);
        DONE
    }

    #[inline]
    pub(super) const fn begin_loop(&mut self, token: TokenId) -> Checked {
        let op = Op::Loop {
            continuing: Value::NONE,
            end: Value::NONE,
            bounded: false,
        };
        self.open(
            op,
            Arm::Body {
                unproven: self.unproven_count as u32,
            },
            token,
        )
    }

    /// The condition of a `for` or `while`, or a `break if`, which leaves when it is `leaves_if`.
    #[inline]
    pub(super) const fn loop_exit(&mut self, leaves_if: bool, token: TokenId) -> Checked {
        let condition = attempt!(self.condition());
        self.emit(
            if leaves_if {
                Op::BreakIf(condition)
            } else {
                Op::BreakUnless(condition)
            },
            TypeId::VOID,
            token,
        );
        self.behave(BREAK | NEXT);
        DONE
    }

    #[inline]
    pub(super) const fn begin_continuing(&mut self, token: TokenId) -> Checked {
        // An unreachable continuing block may use what unreachable code declared, so both stay
        // until the loop ends.
        let cut = if self.exits & CONTINUE == 0 {
            self.dead_from
        } else {
            0
        };
        let behaviour = if cut == 0 {
            self.end_block()
        } else {
            self.exits
        };
        (self.exits, self.dead_from) = (0, 0);
        let marker = self.emit(
            Op::Continuing {
                continued: behaviour & CONTINUE != 0,
            },
            TypeId::VOID,
            token,
        );
        let frame = &mut self.frames[self.depth];
        if let Arm::Body { unproven } = frame.arm {
            (frame.arm, frame.marker, frame.behaviour) =
                (Arm::Continuing { unproven, cut }, marker, behaviour);
        }
        DONE
    }

    #[inline]
    pub(super) const fn end_loop(&mut self, token: TokenId) -> Checked {
        let Frame {
            arm,
            start,
            mut marker,
            behaviour: body,
            ..
        } = self.frames[self.depth];
        let Arm::Continuing { unproven, cut } = arm else {
            panic!("every loop has a continuing block")
        };
        let mut behaviour = body | self.end_block();
        if cut != 0 {
            self.truncate(marker.0);
            self.drop_unreachable(cut);
            marker = self.emit(Op::Continuing { continued: false }, TypeId::VOID, token);
            behaviour = body;
        }
        behaviour = behaviour & RETURN | if behaviour & BREAK != 0 { NEXT } else { 0 };
        if behaviour == 0 {
            let error = problem!(
                EndlessLoop,
                self.values[start.0 as usize].token,
                "this loop can never end"
            );
            return self.fail(error.help("give it a `break`, a `break if` or a `return`"));
        }
        let bounded = cut != 0 || self.prove_loop(start, marker, unproven as usize);

        let end = self.close(behaviour, token);
        self.values[start.0 as usize].op = Op::Loop {
            continuing: marker,
            end,
            bounded,
        };
        DONE
    }

    #[inline]
    pub(super) const fn break_statement(&mut self, token: TokenId) -> Checked {
        let mut depth = self.depth;
        while let Arm::Then | Arm::Else = self.frames[depth].arm {
            depth -= 1;
        }
        match self.frames[depth].arm {
            Arm::Function => fail!(
                self,
                MisplacedJump,
                token,
                "`break` must be in a loop or a `switch`"
            ),
            Arm::Continuing { .. } => {
                let error = problem!(
                    MisplacedJump,
                    token,
                    "`break` cannot leave a continuing block"
                );
                self.fail(error.help("end the block with `break if condition;`"))
            }
            _ => self.jump(Op::Break, BREAK, token),
        }
    }

    #[inline]
    pub(super) const fn continue_statement(&mut self, token: TokenId) -> Checked {
        let mut depth = self.depth;
        while let Arm::Then | Arm::Else | Arm::Case { .. } = self.frames[depth].arm {
            depth -= 1;
        }
        match self.frames[depth].arm {
            Arm::Function => fail!(self, MisplacedJump, token, "`continue` must be in a loop"),
            Arm::Continuing { .. } => fail!(
                self,
                MisplacedJump,
                token,
                "`continue` cannot be in a continuing block"
            ),
            _ => self.jump(Op::Continue, CONTINUE, token),
        }
    }

    #[inline]
    pub(super) const fn return_statement(&mut self, has_value: bool, token: TokenId) -> Checked {
        let mut depth = self.depth;
        while depth > 0 {
            if let Arm::Continuing { .. } = self.frames[depth].arm {
                fail!(
                    self,
                    MisplacedJump,
                    token,
                    "`return` cannot be in a continuing block"
                );
            }
            depth -= 1;
        }
        let result = self.functions[self.function].result;
        let value = match (has_value, result) {
            (false, TypeId::VOID) => Value::NONE,
            (false, _) | (true, TypeId::VOID) => return self.wrong_return(result, token),
            (true, _) => {
                self.height -= 1;
                attempt!(self.coerce(self.height, result, "the returned value"));
                self.stack[self.height].value
            }
        };
        self.jump(Op::Return(value), RETURN, token)
    }

    /// Reports a `return` with a value where there is no `result`, or the other way round.
    #[inline]
    const fn wrong_return(&mut self, result: TypeId, token: TokenId) -> Checked {
        let name = Arg::Name(self.decl.name);
        let TypeId::VOID = result else {
            fail!(
                self,
                TypeMismatch,
                token,
                "`{0}` must return a value of type `{1}`",
                name,
                Arg::Type(result)
            );
        };
        let error = problem!(
            TypeMismatch,
            token,
            "`{0}` has no return type, so it cannot return a value",
            name
        );
        self.fail(error.help("declare the type after the parameters, with `->`"))
    }

    #[inline]
    const fn jump(&mut self, op: Op, behaviour: u8, token: TokenId) -> Checked {
        self.emit(op, TypeId::VOID, token);
        self.behave(behaviour);
        DONE
    }
}
