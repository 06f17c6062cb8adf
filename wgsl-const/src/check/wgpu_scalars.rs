//! The rules of the scalar and atomic types that wgpu's dialect adds.

use super::operand::{Form, Operand};
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{
    Builtin, Capability, Extension, Op, Scalar, Space, TokenId, TokenKind, TypeId, fold,
};

impl Checker<'_> {
    /// Notes that the word at `token` needs `capability`, which only wgpu's dialect has.
    #[inline]
    pub(super) const fn need(&mut self, capability: Capability, token: TokenId) -> Checked {
        self.summary.capabilities.add(capability, token);
        self.require_wgpu(token)
    }

    /// Checks that the module may use `scalar`, which the name or number at `token` has.
    #[inline]
    pub(super) const fn admit_scalar(&mut self, scalar: Scalar, token: TokenId) -> Checked {
        let (extension, capability) = match scalar {
            Scalar::F16 => return self.require(Extension::F16, token),
            Scalar::F64 => (Extension::F64, Capability::Float64),
            Scalar::I16 | Scalar::U16 => (Extension::Int16, Capability::Int16),
            _ => return self.need(Capability::Int64, token),
        };
        let help = "it also needs `enable {1};` at the top of the shader";
        let error = Diagnostic::of_wgpu(token).with(Arg::Text(extension.name()));
        attempt!(self.unless_wgpu(error.help(help)));
        self.summary.capabilities.add(capability, token);
        self.require(extension, token)
    }

    /// `atomic<scalar>` for a scalar other than `i32` and `u32`, which is written at `token`.
    #[inline]
    pub(super) const fn wgpu_atomic(&mut self, scalar: Scalar, token: TokenId) -> Checked {
        let Scalar::F32 = scalar else {
            return self.need(Capability::Int64AtomicMinMax, token);
        };
        let text = "`atomic` takes `i32` or `u32`, not `f32`";
        attempt!(self.unless_wgpu(problem!(InvalidType, token, text)));
        self.need(Capability::Float32Atomics, token)
    }

    /// Checks a call of `builtin` on such an atomic, which `place` points at. `call` is the call's
    /// first and last token.
    #[inline]
    pub(super) const fn use_wgpu_atomic(
        &mut self,
        builtin: Builtin,
        place: &Operand,
        call: (TokenId, TokenId),
    ) -> Checked {
        let in_storage = !matches!(self.values[place.value.0 as usize].space, Space::Workgroup);
        match (place.ty, builtin) {
            (TypeId::ATOMIC_F32, Builtin::AtomicLoad | Builtin::AtomicStore) => DONE,
            (TypeId::ATOMIC_F32, _) if in_storage => DONE,
            (TypeId::ATOMIC_F32, _) => {
                let text = "`{0}` takes an `atomic<f32>` only in `storage` memory";
                self.fail(problem!(
                    AddressSpace,
                    call.0,
                    text,
                    Arg::Text(builtin.name())
                ))
            }
            (_, Builtin::AtomicMin | Builtin::AtomicMax)
                if in_storage && self.is_statement(call) =>
            {
                DONE
            }
            _ => self.need(Capability::Int64Atomics, call.0),
        }
    }

    /// Whether the call with this first and last token is a whole statement of a block.
    #[inline]
    const fn is_statement(&self, (first, last): (TokenId, TokenId)) -> bool {
        use TokenKind as T;
        let tokens = self.lexed.tokens;
        matches!(
            (
                tokens[first.0 as usize - 1].kind,
                tokens[last.0 as usize + 1].kind
            ),
            (T::Semicolon | T::OpenBrace | T::CloseBrace, T::Semicolon)
        )
    }

    /// Makes the run-time or constant index in `slot`, an integer of 16 or 64 bits, one of 32.
    /// A run-time index that loses bits was out of range, and so may reach any element.
    #[inline]
    pub(super) const fn narrow_index(&mut self, slot: usize) -> Checked {
        let Operand {
            form,
            ty,
            value,
            token,
            ..
        } = self.stack[slot];
        let to = if let TypeId::I16 = ty {
            TypeId::I32
        } else {
            TypeId::U32
        };
        if let Form::Runtime = form {
            return self.compute(slot, Op::Convert(value), to);
        }
        let bits = self.bits(value);
        let mut position = fold::rank(ty.scalar(), bits);
        if position < 0 || position > u32::MAX as i128 {
            let text = "the index {0} is out of bounds";
            let error = problem!(InvalidIndex, token, text, Arg::Scalar(ty, bits));
            attempt!(self.fail_early(form, error.over_expression()));
            position = 0;
        }
        let value = attempt!(self.scalar(TypeId::U32, position as u64));
        self.replace(slot, form, TypeId::U32, value);
        DONE
    }
}
