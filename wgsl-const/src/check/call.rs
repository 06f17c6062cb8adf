//! Calls of type generators and of the user's functions, and the order of side effects.

use super::operand::Form;
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{
    FAMILIES, Family, Function, FunctionId, Generator, Op, TokenId, Type, TypeId, TypeKind, Value,
    Word,
};

impl Checker<'_> {
    /// Calls the word in `slot`, which is no builtin. `last` is the call's `)`.
    #[inline]
    pub(super) const fn call_word(&mut self, slot: usize, word: Word, last: TokenId) -> Checked {
        match word {
            Word::Generator(Generator::Shape(shape)) => self.construct_inferred(slot, shape, last),
            Word::Generator(Generator::Array) => self.construct_inferred_array(slot, last),
            _ => self.wrong_kind(slot, "a function or a constructible type"),
        }
    }

    #[inline]
    pub(super) const fn call_function(&mut self, slot: usize, last: TokenId) -> Checked {
        let callee = &self.stack[slot];
        let id = FunctionId(callee.value.0);
        let token = callee.token;
        let function = &self.functions[id.0 as usize];
        let mut parameter = function.params.start as usize;
        let end = function.params.end as usize;
        let Function { result, flags, .. } = *function;
        if end - parameter != self.height - slot - 1 || function.stage.is_some() {
            return self.invalid_call(slot, last);
        }
        let mut argument = slot + 1;
        while parameter < end {
            let ty = self.params[parameter].ty;
            let operand = &self.stack[argument];
            let fits = matches!(operand.form, Form::Runtime) && operand.ty.0 == ty.0;
            if !fits
                && !self.shrinks_buffer(argument, ty)
                && self.coerce(argument, ty, "this argument").is_err()
            {
                return self.explain_argument(parameter);
            }
            parameter += 1;
            argument += 1;
        }
        if flags & Function::TAKES_POINTER != 0 {
            attempt!(self.pass_pointers(slot, id));
        }
        let arguments = self.list_from(slot + 1);
        let value = self.emit(Op::Call(id, arguments), result, token);
        self.finish_call(
            slot,
            value,
            flags & const { Function::SIDE_EFFECTS | Function::WRITES_POINTER } != 0,
        )
    }

    /// Whether `slot` points at a buffer that can be passed as the smaller or unsized `parameter`.
    #[inline]
    const fn shrinks_buffer(&self, slot: usize, parameter: TypeId) -> bool {
        let operand = &self.stack[slot];
        let Form::Pointer = operand.form else {
            return false;
        };
        let TypeKind::Pointer { space, store } = self.types[parameter.0 as usize].kind else {
            return false;
        };
        let (from, to) = (
            &self.types[operand.ty.0 as usize],
            &self.types[store.0 as usize],
        );
        let both_constant = (from.flags | to.flags) & Type::OVERRIDE_SIZED == 0;
        space as u8 == self.values[operand.value.0 as usize].space as u8
            && match (from.kind, to.kind) {
                (TypeKind::Buffer, TypeKind::RuntimeBuffer) => true,
                (TypeKind::Buffer, TypeKind::Buffer) => both_constant && to.size < from.size,
                _ => false,
            }
    }

    #[inline]
    const fn explain_argument(&mut self, parameter: usize) -> Checked {
        let declared = self.values[self.params[parameter].value.0 as usize].token;
        let Some(error) = self.error else {
            panic!("a failed step records its error")
        };
        self.fail(error.note(declared, "the parameter is declared here"))
    }

    #[inline]
    const fn invalid_call(&mut self, slot: usize, last: TokenId) -> Checked {
        let callee = self.stack[slot];
        let function = &self.functions[callee.value.0 as usize];
        let name = Arg::Name(function.name);
        let error = if function.stage.is_some() {
            problem!(
                InvalidCall,
                callee.token,
                "`{0}` is an entry point, so it cannot be called",
                name
            )
            .help("move its work into a plain function, and call that from both")
        } else {
            let (wanted, given) = (
                function.params.len() as i64,
                (self.height - slot - 1) as i64,
            );
            let text = if wanted == 1 {
                "`{0}` takes 1 argument, not {2}"
            } else {
                "`{0}` takes {1} arguments, not {2}"
            };
            problem!(
                ArgumentCount,
                callee.token,
                text,
                name,
                Arg::Number(wanted),
                Arg::Number(given)
            )
        };
        self.fail(
            error
                .through(last)
                .note(function.token, "`{0}` is declared here"),
        )
    }

    /// Makes the call `value` the operand in `slot`.
    #[inline]
    pub(super) const fn finish_call(
        &mut self,
        slot: usize,
        value: Value,
        has_effects: bool,
    ) -> Checked {
        let operand = &mut self.stack[slot];
        operand.ty = self.values[value.0 as usize].ty;
        operand.value = value;
        self.height = slot + 1;
        if let TypeId::VOID = operand.ty {
            operand.form = Form::Void;
        } else {
            operand.form = Form::Runtime;
            if has_effects {
                self.pin(value);
            }
        }
        DONE
    }

    /// Pins a call with side effects, and what its statement evaluated before its arguments.
    #[inline]
    const fn pin(&mut self, call: Value) {
        let mut at = call.0 as usize;
        self.values[at].pinned = true;
        let callee = self.values[at].token.0;
        while at > self.first_instruction as usize {
            at -= 1;
            let inst = &mut self.values[at];
            let depends_on_order = match inst.op {
                // An earlier call has pinned all before it.
                _ if inst.pinned => return,
                Op::Load(_) | Op::ShortCircuit { .. } | Op::Logical { .. } => true,
                Op::Param { .. } | Op::Var { .. } | Op::Let { .. } => return,
                _ if inst.ty.0 == TypeId::VOID.0 => return,
                Op::Call(..) | Op::Texture(..) => true,
                Op::Builtin(builtin, _) => {
                    !matches!(FAMILIES[builtin as usize], Family::Pure | Family::Memory)
                }
                _ => false,
            };
            // The arguments are what stands after the callee in the text.
            inst.pinned = depends_on_order && inst.token.0 < callee;
        }
    }
}
