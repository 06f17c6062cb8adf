//! Statements that neither open a block nor jump: assignments, calls and assertions.

use super::operand::{Form, Operand};
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::scalars::INTEGERS;
use crate::ir::{
    BinaryOp, FAMILIES, Family, Function, Op, Space, Stage, TokenId, Type, TypeId, TypeKind, Value,
    has_shape, is_of, is_scalar,
};

impl Checker<'_> {
    /// Checks that `slot` can be assigned, and notes that it is.
    #[inline]
    const fn target(&mut self, slot: usize) -> Checked {
        let operand = &self.stack[slot];
        if let Form::Reference | Form::View = operand.form
            && (has_shape!(operand.ty) || self.has(operand.ty, Type::CONSTRUCTIBLE))
            && let Space::Function | Space::Private | Space::Workgroup | Space::StorageReadWrite =
                self.values[operand.value.0 as usize].space
        {
            let form = operand.form;
            self.note_access(operand.value, false, true);
            return match form {
                Form::View => self.check_view_target(slot),
                _ => DONE,
            };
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
            ..
        } = self.stack[slot];
        let (Form::Reference | Form::View) = form else {
            attempt!(self.expect_value(slot));
            let error = problem!(
                NotAssignable,
                token,
                "this is a value of type `{0}`, not a variable",
                Arg::Type(self.type_of(slot))
            )
            .over_expression();
            let mut inst = &self.values[value.0 as usize];
            while let Op::Member { base, .. }
            | Op::Index { base, .. }
            | Op::Swizzle { vector: base, .. } = inst.op
            {
                inst = &self.values[base.0 as usize];
            }
            return self.fail(match inst.op {
                _ if matches!(form, Form::Pointer) => {
                    error.help("to write through the pointer, put `*` before it")
                }
                Op::Let { .. } => error
                    .note(inst.token, "it comes from this `let`")
                    .help("declare it with `var`"),
                Op::Param { .. } => error
                    .note(inst.token, "it comes from this parameter")
                    .help("copy the parameter into a `var`"),
                _ => error,
            });
        };
        let place = self.values[value.0 as usize];
        let declared = self.values[place.root.0 as usize].token;
        let error = match place.space {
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
        };
        match (place.space, self.types[ty.0 as usize].kind) {
            (Space::Workgroup | Space::StorageReadWrite, TypeKind::Atomic(_)) => {
                self.unless_wgpu(error)
            }
            _ => self.fail(error),
        }
    }

    #[inline]
    pub(super) const fn assign(&mut self, token: TokenId) -> Checked {
        attempt!(self.target(self.height - 2));
        self.store(token)
    }

    #[inline]
    pub(super) const fn store(&mut self, token: TokenId) -> Checked {
        let slot = self.height - 2;
        let place = self.stack[slot].value;
        let ty = self.stack[slot].ty;
        let Ok(()) = self.coerce(slot + 1, ty, "the assigned value") else {
            return self.store_atomic(token);
        };
        let mut value = self.stack[slot + 1].value;
        if let Form::View = self.stack[slot].form {
            value = attempt!(self.merge_into_view(slot, value, token));
        }
        self.emit(Op::Store { place, value }, TypeId::VOID, token);
        self.height = slot;
        DONE
    }

    /// Pushes the value in the target on top, before the right side of its assignment is evaluated.
    #[inline]
    pub(super) const fn reread(&mut self, token: TokenId) -> Checked {
        attempt!(self.target(self.height - 1));
        let target = self.stack[self.height - 1];
        self.stack[self.height] = target;
        self.height += 1;
        match target.form {
            Form::View => self.load_view(token),
            _ => self.load(token),
        }
    }

    #[inline]
    pub(super) const fn step(&mut self, op: BinaryOp, token: TokenId) -> Checked {
        attempt!(self.reread(token));
        let slot = self.height - 1;
        let Operand { ty, value: old, .. } = self.stack[slot];
        if !(is_scalar!(ty) && is_of!(ty, INTEGERS)) {
            return self.not_steppable(slot, token);
        }
        let one = attempt!(self.scalar(ty, 1));
        self.stack[slot].value = self.emit(Op::Binary(op, old, one), ty, token);
        self.store(token)
    }

    #[inline]
    const fn not_steppable(&mut self, slot: usize, operator: TokenId) -> Checked {
        let Operand { ty, token, .. } = self.stack[slot];
        let text = "`{0}` needs an `i32` or `u32`, not `{1}`";
        let error = problem!(NoOperator, token, text, Arg::Token(operator), Arg::Type(ty));
        self.fail(error.through(operator))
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
                Op::Builtin(builtin, _) => {
                    matches!(FAMILIES[builtin as usize], Family::Atomic | Family::Ray)
                }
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
