//! Matching arguments against a row of the overload table.

use super::operand::Form;
use super::{Checked, Checker};
use crate::base::support::attempt;
use crate::ir::overloads::Pattern;
use crate::ir::scalars::{ABSTRACT, BEST, CONVERTS_TO, Scalars};
use crate::ir::{
    Scalar, Shape, Space, Type, TypeId, TypeKind, component, has_shape, of_shape, scalar_index,
    shape, with_component,
};

impl Checker<'_> {
    /// Matches the operands above `slot` against `patterns`. Returns `T` in the shape that the row's
    /// vectors or matrices have, or `VOID` if they do not fit.
    #[inline]
    pub(super) const fn fit(
        &self,
        mut slot: usize,
        mut scalars: Scalars,
        mut patterns: &[Pattern],
    ) -> TypeId {
        const NO_FIT: TypeId = TypeId::VOID;
        let mut shape = Shape::SCALAR;
        let mut is_settled = false;
        while let [pattern, rest @ ..] = patterns {
            patterns = rest;
            slot += 1;
            if slot == self.height {
                return NO_FIT;
            }
            let operand = &self.stack[slot];
            let ty = operand.ty;
            match operand.form {
                Form::Const if has_shape!(ty) => {}
                Form::Override | Form::Runtime if has_shape!(ty) => scalars &= !ABSTRACT,
                Form::Pointer => {
                    scalars &= self.fit_pointer(slot, *pattern);
                    continue;
                }
                _ => return NO_FIT,
            }
            let own = shape!(ty);
            match (pattern, own) {
                (Pattern::Either, Shape::SCALAR)
                | (Pattern::Either | Pattern::Vector, Shape::VEC2 | Shape::VEC3 | Shape::VEC4)
                | (Pattern::Vector3, Shape::VEC3)
                | (Pattern::Square, Shape::MAT2X2 | Shape::MAT3X3 | Shape::MAT4X4) => {
                    scalars &= CONVERTS_TO[scalar_index!(ty)];
                }
                (Pattern::Matrix, _) if ty.is_matrix() => scalars &= CONVERTS_TO[scalar_index!(ty)],
                (Pattern::Element, Shape::SCALAR) => {
                    scalars &= CONVERTS_TO[scalar_index!(ty)];
                    continue;
                }
                (Pattern::Mask, _) if matches!(component!(ty), TypeId::BOOL) => {}
                (Pattern::Exponent, _) => match component!(ty) {
                    TypeId::ABSTRACT_INT => {}
                    TypeId::I32 => scalars &= !ABSTRACT,
                    _ => return NO_FIT,
                },
                (Pattern::Exact(exact), _) if ty.0 == exact.0 || self.converts(ty, *exact) => {
                    continue;
                }
                (Pattern::Integer, _)
                    if matches!(ty, TypeId::ABSTRACT_INT | TypeId::I32 | TypeId::U32) =>
                {
                    continue;
                }
                _ => return NO_FIT,
            }
            if is_settled && shape.0 != own.0 {
                return NO_FIT;
            }
            shape = own;
            is_settled = true;
        }
        if slot + 1 != self.height || scalars == 0 {
            NO_FIT
        } else {
            of_shape!(BEST[scalars as usize], shape)
        }
    }

    /// The scalar types that `T` may be if the pointer in `slot` is to fit `pattern`.
    #[inline]
    const fn fit_pointer(&self, slot: usize, pattern: Pattern) -> Scalars {
        let operand = &self.stack[slot];
        let (store, space) = (
            &self.types[operand.ty.0 as usize],
            self.values[operand.value.0 as usize].space,
        );
        match (pattern, store.kind, space) {
            (Pattern::Atomic, TypeKind::Atomic(scalar), _) => 1 << scalar as u8,
            (Pattern::RuntimeArray, TypeKind::RuntimeArray { .. }, _)
            | (Pattern::Buffer, TypeKind::Buffer | TypeKind::RuntimeBuffer, _)
            | (Pattern::Workgroup, TypeKind::Atomic(_), Space::Workgroup) => !0,
            (Pattern::Workgroup, _, Space::Workgroup) if store.flags & Type::CONSTRUCTIBLE != 0 => {
                !0
            }
            _ => 0,
        }
    }

    /// Converts the abstract operands above `slot`, which fit `patterns` as `chosen`. Returns the
    /// latest form among them all.
    #[inline]
    pub(super) const fn adapt(
        &mut self,
        mut slot: usize,
        mut patterns: &[Pattern],
        chosen: TypeId,
    ) -> Checked<Form> {
        let mut latest = Form::Const;
        while let [pattern, rest @ ..] = patterns {
            patterns = rest;
            slot += 1;
            let operand = &self.stack[slot];
            if let Form::Runtime = operand.form {
                latest = Form::Runtime;
                continue;
            }
            let from = operand.ty;
            match (operand.form, component!(from)) {
                (Form::Const, TypeId::ABSTRACT_INT | TypeId::ABSTRACT_FLOAT) => {
                    let to = match (pattern, component!(chosen)) {
                        (Pattern::Exact(exact), _) => *exact,
                        (Pattern::Exponent, TypeId::ABSTRACT_FLOAT) => from,
                        (Pattern::Exponent | Pattern::Integer, _) => from.with_scalar(Scalar::I32),
                        (_, scalar) => with_component!(from, scalar),
                    };
                    if to.0 != from.0 {
                        attempt!(self.convert_operand(slot, to));
                    }
                }
                (Form::Const, _) => {}
                (Form::Override, _) if !matches!(latest, Form::Runtime) => latest = Form::Override,
                _ => latest = Form::Runtime,
            }
        }
        Ok(latest)
    }
}
