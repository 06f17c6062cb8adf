//! What WGSL forbids and wgpu's dialect allows: floats that round to the largest value, plain
//! reads and writes of atomics, and the like. Each is reached only where standard WGSL has an error.

use super::attribute::Given;
use super::operand::Form;
use super::{Checked, Checker, fail};
use crate::base::choices::Dialect;
use crate::base::support::{DONE, Stop, attempt};
use crate::ir::diagnostic::{Arg, Diagnostic};
use crate::ir::fold::{Fault, Lanes, rounded};
use crate::ir::{
    Builtin, Capability, Global, Op, Severity, Space, TokenId, TypeId, TypeKind, Value,
};
use crate::parser::Attribute;

impl Checker<'_> {
    /// The value of a float operation that has `fault`, but that may have a `rounded` result.
    #[inline]
    pub(super) const fn rounded_value(
        &mut self,
        (fault, rounded): (Fault, Option<Lanes>),
        form: Form,
        ty: TypeId,
        token: TokenId,
    ) -> Checked<Value> {
        let error = match (rounded, self.summary.dialect) {
            (Some(lanes), Dialect::Wgpu) => return self.constant(&lanes),
            (Some(_), Dialect::Standard) => fault.at(token).lifted_by_wgpu(),
            (None, _) => fault.at(token),
        };
        attempt!(self.fail_early(form, error));
        self.zero(ty)
    }

    /// The same for the conversion of the constant `value` to `to`.
    #[inline]
    pub(super) const fn rounded_conversion(
        &mut self,
        fault: Fault,
        value: Value,
        form: Form,
        to: TypeId,
        token: TokenId,
    ) -> Checked<Value> {
        let rounded = rounded::convert(&self.lanes(value), to.scalar());
        self.rounded_value((fault, rounded), form, to, token)
    }

    /// Takes back the error that was just recorded, if the module is in wgpu's dialect.
    #[inline]
    pub(super) const fn forgive(&mut self) -> Checked {
        match self.error.take() {
            Some(error) => self.unless_wgpu(error),
            None => DONE,
        }
    }

    /// Makes `error`, about the pointer in `slot`, a warning if the module is in wgpu's dialect.
    #[inline]
    pub(super) const fn allow_alias(&mut self, error: Diagnostic, slot: usize) -> Checked {
        attempt!(self.unless_wgpu(error));
        self.summary.warnings.push(error.graded(Severity::Warning));
        self.need(Capability::AliasedPointers, self.stack[slot].token)
    }

    /// Calls `subgroupBallot`, which is in `slot` and was refused for want of an argument, with `true`.
    #[inline]
    pub(super) const fn ballot_of_all(&mut self, slot: usize, last: TokenId) -> Checked {
        attempt!(self.forgive());
        attempt!(self.boolean(true, last));
        self.call_builtin(slot, Builtin::SubgroupBallot, last)
    }

    /// Takes `@coherent` and `@volatile` for a variable, which must be in storage.
    #[inline]
    pub(super) const fn memory_decorations(&mut self, global: &mut Global) -> Checked {
        let coherent = self.attributes.take(Attribute::Coherent);
        let volatile = self.attributes.take(Attribute::Volatile);
        (global.coherent, global.volatile) = (coherent.is_some(), volatile.is_some());
        let mut given: &[_] = &[
            (coherent, Capability::Coherent),
            (volatile, Capability::Volatile),
        ];
        while let [(attribute, capability), rest @ ..] = given {
            given = rest;
            let Some(Given { token, .. }) = *attribute else {
                continue;
            };
            attempt!(self.need(*capability, token));
            if !matches!(global.space, Space::StorageRead | Space::StorageReadWrite) {
                let text = "`@{0}` is only for a variable in `storage`";
                fail!(self, MisplacedAttribute, token, text, Arg::Token(token));
            }
        }
        DONE
    }

    /// Allows a dimension of a workgroup size whose integer type is not that of the others.
    #[inline]
    pub(super) const fn mixed_dimension(&mut self, slot: usize) -> Checked {
        match self.stack[slot].ty {
            TypeId::I32 | TypeId::U32 => self.forgive(),
            _ => Err(Stop),
        }
    }

    /// Finishes an assignment whose value does not have the type of its target, which is an error
    /// unless that is an atomic.
    #[inline]
    pub(super) const fn store_atomic(&mut self, token: TokenId) -> Checked {
        let slot = self.height - 2;
        let TypeKind::Atomic(scalar) = self.types[self.stack[slot].ty.0 as usize].kind else {
            return Err(Stop);
        };
        self.error = None;
        attempt!(self.coerce(slot + 1, TypeId::vector(scalar, 1), "the assigned value"));
        attempt!(self.plain_atomic(slot, Builtin::AtomicStore, TypeId::VOID, token));
        self.height = slot;
        DONE
    }

    /// Calls `builtin` on the atomic that the reference in `slot` names, with the operands above.
    /// The result takes the reference's place.
    #[inline]
    pub(super) const fn plain_atomic(
        &mut self,
        slot: usize,
        builtin: Builtin,
        ty: TypeId,
        token: TokenId,
    ) -> Checked {
        let place = self.stack[slot];
        attempt!(self.use_atomic(builtin, &place, (token, token)));
        let arguments = self.list_from(slot);
        let value = self.emit(Op::Builtin(builtin, arguments), ty, token);
        self.finish_call(slot, value, true)
    }
}
