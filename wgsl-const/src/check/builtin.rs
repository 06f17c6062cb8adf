//! Calls of builtin functions: choosing the overload, folding, and each family's own rules.

use super::operand::{Form, Operand};
use super::{Checked, Checker, fail};
use crate::base::choices::Dialect;
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::fold::{self, Fault, Lanes};
use crate::ir::overloads::{OVERLOADS, Overload, Pattern};
use crate::ir::scalars::{
    ABSTRACT, BEST, BITS_16, BITS_32, BITS_64, CONCRETE_NUMBERS, CONVERTS_TO, OF_WGPU, U32,
};
use crate::ir::{
    Builtin, Capability, Extension, FAMILIES, Family, Function, Op, Space, Stage, TokenId, TypeId,
    TypeKind, component, is_of,
};
use crate::parser::DeclKind;

impl Checker<'_> {
    /// Calls `builtin`, which is in `slot`, with the operands above. `last` is the call's `)`.
    #[inline]
    pub(super) const fn call_builtin(
        &mut self,
        slot: usize,
        builtin: Builtin,
        last: TokenId,
    ) -> Checked {
        let mut rows = OVERLOADS[builtin as usize];
        while let [row, rest @ ..] = rows {
            rows = rest;
            let Overload::Of(scalars, patterns, result) = row else {
                return self.call_texture(slot, builtin, last);
            };
            let chosen = self.fit(slot, *scalars, patterns);
            let ty = match result {
                _ if matches!(chosen, TypeId::VOID) => continue,
                Pattern::Either | Pattern::Vector | Pattern::Vector3 => chosen,
                Pattern::Element => component!(chosen),
                Pattern::Exact(ty) => *ty,
                Pattern::Template if matches!(builtin, Builtin::Bitcast) => {
                    return self.bitcast(slot, last);
                }
                _ => attempt!(self.uncommon_result(slot, builtin, *result, chosen)),
            };
            let form = attempt!(self.adapt(slot, patterns, chosen));
            let Family::Pure = FAMILIES[builtin as usize] else {
                return self.call_impure(slot, builtin, ty, last);
            };
            let Form::Runtime = form else {
                return self.fold_builtin(slot, builtin, form, ty, last);
            };
            if let Builtin::Clamp
            | Builtin::Smoothstep
            | Builtin::ExtractBits
            | Builtin::InsertBits
            | Builtin::Ldexp = builtin
            {
                attempt!(self.check_constant_arguments(slot, builtin, ty));
            }
            let op = Op::Builtin(builtin, self.list_from(slot + 1));
            return self.compute(slot, op, ty);
        }
        self.no_overload(slot, builtin, last)
    }

    #[inline]
    const fn uncommon_result(
        &mut self,
        slot: usize,
        builtin: Builtin,
        result: Pattern,
        chosen: TypeId,
    ) -> Checked<TypeId> {
        match result {
            Pattern::Structure => self.result_type(builtin, chosen),
            Pattern::Transposed => Ok(TypeId::matrix(
                chosen.scalar(),
                chosen.rows(),
                chosen.columns(),
            )),
            Pattern::Template => self.template_argument(slot),
            _ => {
                let store = self.stack[slot + 1].ty;
                match self.types[store.0 as usize].kind {
                    TypeKind::Atomic(scalar) => Ok(TypeId::vector(scalar, 1)),
                    _ => Ok(store),
                }
            }
        }
    }

    #[inline]
    const fn template_argument(&mut self, slot: usize) -> Checked<TypeId> {
        let Operand { ty, token, .. } = self.stack[slot];
        if let TypeId::VOID = ty {
            fail!(
                self,
                TemplateArguments,
                token,
                "`{0}` needs the type of its result, as in `{0}<u32>(…)`",
                Arg::Token(token)
            );
        }
        Ok(ty)
    }

    #[inline]
    pub(super) const fn no_overload(
        &mut self,
        slot: usize,
        builtin: Builtin,
        last: TokenId,
    ) -> Checked {
        attempt!(self.latest_form(slot + 1));
        let (token, given) = (self.stack[slot].token, self.types_from(slot + 1));
        let error = problem!(
            NoOverload,
            token,
            "no overload of `{0}` takes `({1})`",
            Arg::Text(builtin.name()),
            given,
            Arg::Overloads(builtin)
        );
        let failure = self.fail(error.through(last).help("it can be called as:{2}"));
        match builtin {
            Builtin::SubgroupBallot if self.height == slot + 1 => self.ballot_of_all(slot, last),
            _ => failure,
        }
    }

    #[inline]
    const fn fold_builtin(
        &mut self,
        slot: usize,
        builtin: Builtin,
        form: Form,
        ty: TypeId,
        last: TokenId,
    ) -> Checked {
        let token = self.stack[slot].token;
        if let (
            Form::Override,
            Builtin::Clamp
            | Builtin::Smoothstep
            | Builtin::ExtractBits
            | Builtin::InsertBits
            | Builtin::Ldexp,
        ) = (form, builtin)
        {
            attempt!(self.check_constant_arguments(slot, builtin, ty));
        }
        let (mut arguments, mut count) = ([Lanes::EMPTY; 4], 0);
        while slot + 1 + count < self.height {
            arguments[count] = self.lanes(self.stack[slot + 1 + count].value);
            count += 1;
        }
        let value = match builtin {
            Builtin::Frexp | Builtin::Modf => match fold::split(builtin, &arguments[0]) {
                Ok((first, second)) => {
                    let (first, second) = (
                        attempt!(self.constant(&first)),
                        attempt!(self.constant(&second)),
                    );
                    self.small_composite(ty, &[first, second, first, first], 2)
                }
                Err(fault) => self.folded_value(&Err(fault), form, ty, token),
            },
            _ => self.folded_value(
                &fold::builtin(builtin, arguments.split_at(count).0, ty),
                form,
                ty,
                token,
            ),
        };
        let value = attempt!(value);
        self.replace_folded(slot, form, value, last)
    }

    /// Makes the checks that need only some arguments, first with the const-expressions among them
    /// and then with the override-expressions too.
    #[inline]
    const fn check_constant_arguments(
        &mut self,
        slot: usize,
        builtin: Builtin,
        ty: TypeId,
    ) -> Checked {
        // Each of these checks needs the last argument, but that of `smoothstep` needs the first.
        let needed = if let Builtin::Smoothstep = builtin {
            slot + 1
        } else {
            self.height - 1
        };
        match self.stack[needed].form {
            stage @ (Form::Const | Form::Override) => {
                self.check_known_arguments(slot, builtin, ty, stage)
            }
            _ => DONE,
        }
    }

    #[inline]
    const fn check_known_arguments(
        &mut self,
        slot: usize,
        builtin: Builtin,
        ty: TypeId,
        mut stage: Form,
    ) -> Checked {
        while let Form::Const | Form::Override = stage {
            let (mut known, mut count, mut later) = ([None; 4], 0, Form::Runtime);
            while slot + 1 + count < self.height {
                let operand = &self.stack[slot + 1 + count];
                if operand.form.is_known_by(stage) {
                    known[count] = Some(self.lanes(operand.value));
                } else if let Form::Override = operand.form {
                    later = Form::Override;
                }
                count += 1;
            }
            if let Err(fault) = fold::check_partial(builtin, known.split_at(count).0, ty) {
                return self.fail_early(stage, fault.at(self.stack[slot].token));
            }
            stage = later;
        }
        DONE
    }

    #[inline]
    const fn bitcast(&mut self, slot: usize, last: TokenId) -> Checked {
        let to = attempt!(self.template_argument(slot));
        let (token, from) = (self.stack[slot].token, self.stack[slot + 1].ty);
        let is_target = to.is_scalar_or_vector() && to.is_of(CONCRETE_NUMBERS);
        let size = if is_target {
            self.types[to.0 as usize].size
        } else {
            0
        };
        // The argument takes the first scalar type that gives it the size of the result.
        let mut scalars = CONVERTS_TO[from.scalar() as usize]
            & match (size / from.rows(), size % from.rows()) {
                (4, 0) => BITS_32,
                (2, 0) => BITS_16,
                (8, 0) => BITS_64,
                _ => 0,
            };
        if is_of!(from, ABSTRACT) {
            // It takes the result's own type where the first would be too narrow or too wide.
            let is_own = to.is_of(scalars & (U32 | OF_WGPU)) && to.is_float() == from.is_float();
            scalars &= if is_own {
                1 << to.scalar() as u8
            } else {
                !OF_WGPU
            };
        }
        if scalars == 0 {
            let error = problem!(
                NoOverload,
                token,
                "`{0}` cannot be reinterpreted as `{1}`",
                Arg::Type(from),
                Arg::Type(to)
            );
            return self.fail(
                error
                    .through(last)
                    .help("both must be numbers or vectors of numbers, of the same size"),
            );
        }
        let concrete = from.with_component(BEST[scalars as usize]);
        if concrete.0 != from.0 {
            attempt!(self.convert_operand(slot + 1, concrete));
        }
        let Operand {
            form, mut value, ..
        } = self.stack[slot + 1];
        if let Form::Runtime = form {
            if concrete.0 != to.0 {
                value = self.emit(Op::Bitcast(value), to, token);
            }
            self.replace(slot, form, to, value);
            return DONE;
        }
        match fold::bitcast(&self.lanes(value), to) {
            Ok(lanes) => value = attempt!(self.constant(&lanes)),
            Err(fault) => return self.bitcast_to_infinity(slot, fault, to, last),
        }
        self.replace_folded(slot, form, value, last)
    }

    /// In a function, wgpu's dialect leaves bits that are no finite float to be cast at run time.
    #[inline]
    const fn bitcast_to_infinity(
        &mut self,
        slot: usize,
        fault: Fault,
        to: TypeId,
        last: TokenId,
    ) -> Checked {
        let (Operand { form, value, .. }, mut error) =
            (self.stack[slot + 1], fault.at(self.stack[slot].token));
        if let DeclKind::Function = self.decl.kind {
            if let Dialect::Wgpu = self.summary.dialect {
                return self.compute(slot, Op::Bitcast(value), to);
            }
            error = error.lifted_by_wgpu();
        }
        attempt!(self.fail_early(form, error));
        let zero = attempt!(self.zero(to));
        self.replace_folded(slot, form, zero, last)
    }

    /// Keeps the current function, for the word at `token`, from every stage that is not `allowed`.
    #[inline]
    pub(super) const fn restrict(&mut self, token: TokenId, mut allowed: &[Stage]) {
        let mut barred = [true; 3];
        while let [stage, rest @ ..] = allowed {
            barred[*stage as usize] = false;
            allowed = rest;
        }
        let mut stage = 0;
        while stage < barred.len() {
            if barred[stage] && self.barred[self.function][stage] == 0 {
                self.barred[self.function][stage] = token.0;
            }
            stage += 1;
        }
    }

    /// Keeps the current function from the vertex stage, which wgpu's dialect does not.
    #[inline]
    const fn keep_from_vertex(&mut self, token: TokenId) {
        match self.summary.dialect {
            Dialect::Standard => self.restrict(token, &[Stage::Fragment, Stage::Compute]),
            Dialect::Wgpu => {}
        }
    }

    /// Checks that the argument in `slot`, if it is known early, is at least `least` and at most
    /// `most` in every component.
    #[inline]
    pub(super) const fn check_range(
        &mut self,
        slot: usize,
        what: &'static str,
        least: i64,
        most: i64,
    ) -> Checked {
        let Operand {
            form: form @ (Form::Const | Form::Override),
            ty,
            value,
            token,
            ..
        } = self.stack[slot]
        else {
            return DONE;
        };
        let mut index = 0;
        while index < ty.rows() {
            let component = if ty.rows() == 1 {
                value
            } else {
                attempt!(self.part(value, index))
            };
            let number = self.integer(component);
            if number < least || number > most {
                let text = "{0} must be from {1} to {2}, but is {3}";
                let error = problem!(
                    ArgumentRange,
                    token,
                    text,
                    Arg::Text(what),
                    Arg::Number(least),
                    Arg::Number(most),
                    Arg::Number(number)
                );
                return self.fail_early(form, error.over_expression());
            }
            index += 1;
        }
        DONE
    }

    /// Notes a use of the atomic at `place`, by the text from the first token to the second.
    #[inline]
    pub(super) const fn use_atomic(
        &mut self,
        builtin: Builtin,
        place: &Operand,
        text: (TokenId, TokenId),
    ) -> Checked {
        self.flags |= Function::SIDE_EFFECTS;
        self.keep_from_vertex(text.0);
        self.note_access(
            place.value,
            !matches!(builtin, Builtin::AtomicStore),
            !matches!(builtin, Builtin::AtomicLoad),
        );
        match (place.ty, self.values[place.value.0 as usize].space) {
            (_, Space::StorageRead) if !matches!(builtin, Builtin::AtomicLoad) => {
                let words = "`{0}` needs storage with the access mode `read_write`";
                fail!(self, AddressSpace, text.0, words, Arg::Text(builtin.name()))
            }
            (TypeId::ATOMIC_U32 | TypeId::ATOMIC_I32, _) => DONE,
            _ => self.use_wgpu_atomic(builtin, place, text),
        }
    }

    #[inline]
    const fn uncommon_barrier(&mut self, slot: usize, builtin: Builtin) -> Checked {
        let token = self.stack[slot].token;
        if let Builtin::SubgroupBarrier = builtin {
            attempt!(self.need(Capability::SubgroupBarrier, token));
            return self.require(Extension::Subgroups, token);
        }
        let place = self.stack[slot + 1];
        self.note_access(place.value, true, false);
        match place.ty {
            TypeId::ATOMIC_I64 | TypeId::ATOMIC_U64 => self.need(Capability::Int64Atomics, token),
            _ => DONE,
        }
    }

    /// Finishes the call of a builtin that is never constant and is no texture's.
    #[inline]
    const fn call_impure(
        &mut self,
        slot: usize,
        builtin: Builtin,
        ty: TypeId,
        last: TokenId,
    ) -> Checked {
        use Builtin::*;
        let token = self.stack[slot].token;
        attempt!(self.expect_function_scope(token));
        let family = FAMILIES[builtin as usize];
        match family {
            Family::Derivative => {
                self.flags |= Function::COLLECTIVE;
                self.restrict(token, &[Stage::Fragment]);
            }
            Family::Atomic => {
                let place = self.stack[slot + 1];
                attempt!(self.use_atomic(builtin, &place, (token, last)));
            }
            Family::Barrier => {
                self.flags |= Function::COLLECTIVE | Function::SIDE_EFFECTS;
                self.restrict(token, &[Stage::Compute]);
                if let WorkgroupUniformLoad | SubgroupBarrier = builtin {
                    attempt!(self.uncommon_barrier(slot, builtin));
                }
            }
            Family::Subgroup => {
                attempt!(self.require(Extension::Subgroups, token));
                self.flags |= Function::COLLECTIVE;
                self.keep_from_vertex(token);
                if ty.is_of(BITS_64) {
                    attempt!(self.need(Capability::Subgroups64, token));
                }
                if let QuadBroadcast | SubgroupBroadcast = builtin {
                    attempt!(self.expect_early(
                        slot + 2,
                        Form::Const,
                        "the invocation to broadcast from"
                    ));
                }
                if self.height == slot + 3 {
                    let most = if let QuadBroadcast = builtin { 3 } else { 127 };
                    attempt!(self.check_range(slot + 2, "this argument", 0, most));
                }
            }
            _ if matches!(builtin, BufferView | BufferArrayView) => {
                return self.view_buffer(slot, builtin, ty);
            }
            _ => {}
        }
        let arguments = self.list_from(slot + 1);
        let value = self.emit(Op::Builtin(builtin, arguments), ty, token);
        self.finish_call(
            slot,
            value,
            matches!(family, Family::Atomic | Family::Barrier),
        )
    }
}
