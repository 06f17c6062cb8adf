//! The automatic conversions of abstract constants.

use super::operand::{Form, Operand};

use super::{Checked, Checker};
use crate::base::float;
use crate::base::limits::MAX_TYPE_DEPTH;
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{List, Op, TokenId, TypeId, TypeKind, Value, fold, has_shape, scalar_index};

/// The bits of the abstract constant `$inst` as a `$to`, if it goes one of the ways that nearly every
/// literal does. Otherwise `$other`.
macro_rules! usual_bits {
    ($inst:ident, $to:ident, $other:expr) => {
        match $inst.op {
            Op::Scalar(bits)
                if let TypeId::F32 = $to
                    && let TypeId::ABSTRACT_FLOAT = $inst.ty
                    && let Ok(bits) = float::narrow(bits) =>
            {
                bits
            }
            Op::Scalar(bits @ ..0x8000_0000) if let TypeId::I32 | TypeId::U32 = $to => bits,
            Op::Scalar(bits @ 0xffff_ffff_8000_0000..) if let TypeId::I32 = $to => {
                bits as u32 as u64
            }
            _ => $other,
        }
    };
}

impl Checker<'_> {
    /// Converts the abstract constant in `slot` to `to`, which it can become.
    #[inline]
    pub(super) const fn convert_operand(&mut self, slot: usize, to: TypeId) -> Checked {
        let operand = &mut self.stack[slot];
        operand.ty = to;
        let value = operand.value;
        if has_shape!(to) {
            let known = self.converted[value.0 as usize][scalar_index!(to)];
            if self.values[known.0 as usize].ty.0 == to.0 {
                operand.value = known;
                return DONE;
            }
        }
        self.convert_anew(slot, value, to)
    }

    #[inline]
    const fn convert_anew(&mut self, slot: usize, value: Value, to: TypeId) -> Checked {
        let inst = &self.values[value.0 as usize];
        let bits = usual_bits!(inst, to, return self.convert_any(slot, value, to));
        let result = attempt!(self.scalar(to, bits));
        self.converted[value.0 as usize][scalar_index!(to)] = result;
        self.stack[slot].value = result;
        DONE
    }

    #[inline]
    const fn convert_any(&mut self, slot: usize, value: Value, to: TypeId) -> Checked {
        let token = self.stack[slot].token;
        let known = *self.conversion(value, to);
        self.stack[slot].value = if self.values[known.0 as usize].ty.0 == to.0 {
            known
        } else if has_shape!(to) {
            attempt!(self.convert_shaped(value, to, token))
        } else {
            attempt!(self.convert_nested(value, to, token))
        };
        DONE
    }

    #[inline]
    const fn convert_shaped(&mut self, value: Value, to: TypeId, token: TokenId) -> Checked<Value> {
        let inst = &self.values[value.0 as usize];
        let result = match inst.op {
            Op::Scalar(bits)
                if let Ok(bits) = fold::convert_scalar(inst.ty.scalar(), to.scalar(), bits) =>
            {
                self.scalar(to, bits)
            }
            _ => match fold::convert(&self.lanes(value), to.scalar()) {
                Ok(lanes) => self.constant(&lanes),
                Err(fault) => match self.rounded_conversion(fault, value, Form::Const, to, token) {
                    // What stands in for a failure must not be remembered.
                    Ok(result) if !matches!(self.unevaluated, Form::Const) => Ok(result),
                    other => return other,
                },
            },
        };
        if let Ok(result) = result {
            *self.conversion(value, to) = result;
        }
        result
    }

    /// Where the conversion of a constant to `to` is kept. An abstract constant has one conversion
    /// for each scalar type, and an array or structure goes by that of its first part.
    #[inline]
    const fn conversion(&mut self, value: Value, mut to: TypeId) -> &mut Value {
        while !has_shape!(to) {
            to = self.part_type(to, 0);
        }
        &mut self.converted[value.0 as usize][scalar_index!(to)]
    }

    /// Converts an array or structure, innermost parts first. A part that occurs many times is
    /// converted once.
    #[inline]
    const fn convert_nested(&mut self, whole: Value, to: TypeId, token: TokenId) -> Checked<Value> {
        if !matches!(self.unevaluated, Form::Runtime | Form::Override) {
            return self.zero(to);
        }
        // Each entry is a constant, the type that it is to get, and its next part.
        let mut path = [(whole, to, 0); MAX_TYPE_DEPTH + 1];
        let mut depth = 0;
        loop {
            let (value, to, index) = path[depth];
            let result = match self.values[value.0 as usize].op {
                _ if to.has_shape() => attempt!(self.convert_shaped(value, to, token)),
                Op::Composite(parts)
                    if let TypeKind::Array { element, .. } = self.types[to.0 as usize].kind
                        && has_shape!(element) =>
                {
                    attempt!(self.convert_table(parts, to, element, token))
                }
                Op::Composite(parts) if index < parts.len() => {
                    let (part, ty) = (
                        self.operands[(parts.start + index) as usize],
                        self.part_type(to, index),
                    );
                    path[depth].2 += 1;
                    let known = *self.conversion(part, ty);
                    if self.values[known.0 as usize].ty.0 != ty.0 {
                        depth += 1;
                        path[depth] = (part, ty, 0);
                    }
                    continue;
                }
                Op::Composite(parts) => {
                    let (list, mut index) = (attempt!(self.reserve(parts.len())), 0);
                    while index < parts.len() {
                        let part = self.operands[(parts.start + index) as usize];
                        self.operands[(list.start + index) as usize] =
                            *self.conversion(part, self.part_type(to, index));
                        index += 1;
                    }
                    attempt!(self.composite(to, list))
                }
                _ => attempt!(self.zero(to)),
            };
            *self.conversion(value, to) = result;
            if depth == 0 {
                return Ok(result);
            }
            depth -= 1;
        }
    }

    /// Converts the `parts` of an array of scalars, vectors or matrices, which may be thousands.
    #[inline]
    const fn convert_table(
        &mut self,
        parts: List,
        to: TypeId,
        element: TypeId,
        token: TokenId,
    ) -> Checked<Value> {
        let (scalar, mut at, end) = (
            scalar_index!(element),
            parts.start as usize,
            parts.end as usize,
        );
        while at < end {
            let part = self.operands[at].0 as usize;
            let inst = &self.values[part];
            at += 1;
            let bits = usual_bits!(inst, element, {
                let known = self.converted[part][scalar];
                if self.values[known.0 as usize].ty.0 != element.0 {
                    attempt!(self.convert_shaped(Value(part as u32), element, token));
                }
                continue;
            });
            self.converted[part][scalar] = attempt!(self.scalar(element, bits));
        }
        let list = attempt!(self.reserve(parts.len()));
        let distance = (list.start - parts.start) as usize;
        at = parts.start as usize;
        while at < end {
            self.operands[at + distance] = self.converted[self.operands[at].0 as usize][scalar];
            at += 1;
        }
        self.composite(to, list)
    }

    /// Gives the value in `slot` its concrete type. A pointer stays as it is.
    #[inline]
    pub(super) const fn concretize(&mut self, slot: usize) -> Checked {
        let Operand {
            form, ty, token, ..
        } = self.stack[slot];
        let Form::Const = form else {
            return self.expect_value(slot);
        };
        let concrete = attempt!(self.concrete_type(ty, token));
        if concrete.0 == ty.0 {
            DONE
        } else {
            self.convert_operand(slot, concrete)
        }
    }

    /// Makes `slot` a value or pointer of type `to`. `what` is the thing it is for.
    #[inline]
    pub(super) const fn coerce(&mut self, slot: usize, to: TypeId, what: &'static str) -> Checked {
        let operand = &self.stack[slot];
        match operand.form {
            Form::Const | Form::Override | Form::Runtime if operand.ty.0 == to.0 => DONE,
            Form::Const if self.converts(operand.ty, to) => self.convert_operand(slot, to),
            Form::Pointer if self.points_as(operand, to) => DONE,
            _ => self.mismatch(slot, to, what),
        }
    }

    #[inline]
    const fn points_as(&self, pointer: &Operand, ty: TypeId) -> bool {
        matches!(self.types[ty.0 as usize].kind, TypeKind::Pointer { space, store }
            if store.0 == pointer.ty.0 && space as u8 == self.values[pointer.value.0 as usize].space as u8)
    }

    #[inline]
    pub(super) const fn mismatch(
        &mut self,
        slot: usize,
        wanted: TypeId,
        what: &'static str,
    ) -> Checked {
        attempt!(self.expect_value(slot));
        let (found, operand) = (self.type_of(slot), self.stack[slot]);
        let text = "{0} must be `{1}`, but this is `{2}`";
        let error = problem!(
            TypeMismatch,
            operand.token,
            text,
            Arg::Text(what),
            Arg::Type(wanted),
            Arg::Type(found)
        );
        self.fail(
            error
                .over_expression()
                .help(match self.types[wanted.0 as usize].kind {
                    TypeKind::Pointer { store, .. } if store.0 == found.0 => {
                        "take the variable's address with `&`"
                    }
                    _ if matches!(operand.form, Form::Pointer) && operand.ty.0 == wanted.0 => {
                        "read through the pointer with `*`"
                    }
                    _ if wanted.has_shape() && found.has_shape() && wanted.same_shape(found) => {
                        "convert it with `{1}(…)`"
                    }
                    _ => "",
                }),
        )
    }
}
