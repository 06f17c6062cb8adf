//! Statements that neither open a block nor jump: assignments, calls and assertions.

use super::operand::{Form, Operand};
use super::{Checked, Checker};
use crate::diagnostic::{Arg, problem};
use crate::ir::{BinaryOp, FAMILIES, Family, Function, Op, Space, Stage, Type, TypeId, Value};
use crate::lexer::TokenId;
use crate::support::{DONE, attempt};

impl Checker<'_> {
    /// Checks that `slot` can be assigned, and notes that it is.
    #[inline]
    const fn target(&mut self, slot: usize) -> Checked {
        let operand = &self.stack[slot];
        if let Form::Reference = operand.form
            && (operand.ty.0 < 112 || self.has(operand.ty, Type::CONSTRUCTIBLE))
            && let Space::Function | Space::Private | Space::Workgroup | Space::StorageReadWrite =
                self.values[operand.value.0 as usize].space
        {
            self.note_access(operand.value, false, true);
            return DONE;
        }
        self.not_assignable(slot)
    }

    #[inline]
    const fn not_assignable(&mut self, slot: usize) -> Checked {
        let Operand {
            form,
            ty,
            value,
            token,
        } = self.stack[slot];
        let Form::Reference = form else {
            attempt!(self.expect_value(slot));
            let error = problem!(
                NotAssignable,
                token,
                "this is a value of type `{0}`, not a variable",
                Arg::Type(self.type_of(slot))
            )
            .over_expression();
            let mut inst = &self.values[value.0 as usize];
            while let Op::Member { base, .. } | Op::Index { base, .. } = inst.op {
                inst = &self.values[base.0 as usize];
            }
            return self.fail(match inst.op {
                _ if matches!(form, Form::Pointer) => error.help("to write through the pointer, put `*` before it"),
                Op::Let { .. } => error.note(inst.token, "it comes from this `let`").help("declare it with `var`"),
                Op::Param { .. } => error.note(inst.token, "it comes from this parameter").help("copy the parameter into a `var`"),
                Op::Swizzle { .. } => error.help("a swizzle of several components cannot be assigned; assign them one by one, or the whole vector"),
                _ => error,
            });
        };
        let place = self.values[value.0 as usize];
        let declared = self.values[place.root.0 as usize].token;
        self.fail(match place.space {
            Space::StorageRead => problem!(
                NotAssignable,
                token,
                "`{0}` is read-only storage",
                Arg::Token(declared)
            )
            .note(declared, "it is declared here")
            .help("give it the access mode `read_write`"),
            space @ (Space::Uniform | Space::Immediate) => problem!(
                NotAssignable,
                token,
                "`{0}` is in `{1}` memory, which is read-only",
                Arg::Token(declared),
                Arg::Text(space.name())
            )
            .note(declared, "it is declared here"),
            _ => problem!(
                NotAssignable,
                token,
                "`{0}` cannot be assigned as a whole",
                Arg::Type(ty)
            )
            .help(if self.has(ty, Type::HAS_ATOMIC) {
                "write an atomic with `atomicStore`"
            } else {
                "assign its parts one by one"
            }),
        })
    }

    #[inline]
    pub(super) const fn assign(&mut self, token: TokenId) -> Checked {
        attempt!(self.target(self.height - 2));
        self.store(token)
    }

    #[inline]
    pub(super) const fn store(&mut self, token: TokenId) -> Checked {
        let slot = self.height - 2;
        let (place, ty) = (self.stack[slot].value, self.stack[slot].ty);
        attempt!(self.coerce(slot + 1, ty, "the assigned value"));
        self.emit(
            Op::Store {
                place,
                value: self.stack[slot + 1].value,
            },
            TypeId::VOID,
            token,
        );
        self.height = slot;
        DONE
    }

    /// Pushes the value in the target on top, before the right side of its assignment is evaluated.
    #[inline]
    pub(super) const fn reread(&mut self, token: TokenId) -> Checked {
        attempt!(self.target(self.height - 1));
        self.stack[self.height] = self.stack[self.height - 1];
        self.height += 1;
        self.load(token)
    }

    #[inline]
    pub(super) const fn step(&mut self, op: BinaryOp, token: TokenId) -> Checked {
        attempt!(self.reread(token));
        self.height -= 2;
        let (target, old) = (self.stack[self.height], self.stack[self.height + 1].value);
        let (TypeId::I32 | TypeId::U32) = target.ty else {
            let error = problem!(
                NoOperator,
                target.token,
                "`{0}` needs an `i32` or `u32`, not `{1}`",
                Arg::Token(token),
                Arg::Type(target.ty)
            );
            return self.fail(error.through(token));
        };
        let one = attempt!(self.scalar(target.ty, 1));
        let value = self.emit(Op::Binary(op, old, one), target.ty, token);
        self.emit(
            Op::Store {
                place: target.value,
                value,
            },
            TypeId::VOID,
            token,
        );
        DONE
    }

    #[inline]
    pub(super) const fn phony(&mut self, token: TokenId) -> Checked {
        let slot = self.pop();
        attempt!(self.expect_value(slot));
        let Operand { form, value, .. } = self.stack[slot];
        if let Form::Runtime | Form::Pointer = form {
            self.emit(Op::Ignore(value), TypeId::VOID, token);
        }
        DONE
    }

    /// `token` is the callee.
    #[inline]
    pub(super) const fn call_statement(&mut self, token: TokenId) -> Checked {
        let slot = self.pop();
        match self.stack[slot].form {
            Form::Void => DONE,
            _ => self.drop_result(self.stack[slot].value, token),
        }
    }

    #[inline]
    const fn drop_result(&mut self, value: Value, token: TokenId) -> Checked {
        let inst = &self.values[value.0 as usize];
        let may_be_dropped = inst.token.0 == token.0
            && match inst.op {
                Op::Call(function, _) => {
                    self.functions[function.0 as usize].flags & Function::MUST_USE == 0
                }
                Op::Builtin(builtin, _) => matches!(FAMILIES[builtin as usize], Family::Atomic),
                _ => false,
            };
        if !may_be_dropped {
            let error = problem!(
                UnusedResult,
                token,
                "the result of `{0}` must be used",
                Arg::Token(token)
            );
            return self.fail(error.help("to drop it, write `_ = {0}(…);`"));
        }
        self.emit(Op::Ignore(value), TypeId::VOID, token);
        DONE
    }

    #[inline]
    pub(super) const fn assertion(&mut self) -> Checked {
        let slot = self.pop();
        attempt!(self.expect_early(slot, Form::Const, "an assertion"));
        attempt!(self.coerce(slot, TypeId::BOOL, "an assertion"));
        let Operand { value, token, .. } = self.stack[slot];
        if self.bits(value) == 0 {
            return self.fail(
                problem!(AssertionFailed, token, "this assertion is false").over_expression(),
            );
        }
        DONE
    }

    #[inline]
    pub(super) const fn discard(&mut self, token: TokenId) -> Checked {
        self.flags |= Function::DISCARDS | Function::SIDE_EFFECTS;
        self.restrict(token, &[Stage::Fragment]);
        self.emit(Op::Discard, TypeId::VOID, token);
        DONE
    }
}
