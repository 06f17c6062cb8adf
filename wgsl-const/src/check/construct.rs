//! Value constructors: zero values, conversions and composites.

use super::operand::{Form, Operand};
use super::operators::BEST;
use super::overloads::{ABSTRACT, ANY, CONVERTS_TO, FLOATS};
use super::types::Extent;
use super::{Checked, Checker, fail};
use crate::diagnostic::{Arg, problem};
use crate::fold::{self, Lanes};
use crate::ir::{Op, Type, TypeId, TypeKind};
use crate::lexer::TokenId;
use crate::limits::MAX_CONSTRUCTED_ELEMENTS;
use crate::support::{DONE, attempt};

impl Checker<'_> {
    /// Constructs a `ty` in `slot` from the operands above. `last` is the call's `)`.
    #[inline]
    pub(super) const fn construct(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        match self.height - slot - 1 {
            1 if ty.0 < 112 => self.construct_from_one(slot, ty, last),
            2.. if ty.0 < 112 => self.construct_shape(slot, ty, last),
            0 if ty.0 < 112 => self.construct_zero(slot, ty, last),
            _ => self.construct_aggregate(slot, ty, last),
        }
    }

    /// Constructs a `vecN` or `matCxR` whose scalar type the arguments decide.
    #[inline]
    pub(super) const fn construct_inferred(
        &mut self,
        slot: usize,
        shape: u32,
        last: TokenId,
    ) -> Checked {
        let mut scalars = if shape < 4 { ANY } else { FLOATS };
        let mut argument = slot + 1;
        while argument < self.height {
            let operand = &self.stack[argument];
            scalars &= match (operand.form, operand.ty.0) {
                (Form::Const, ty @ 0..112) => CONVERTS_TO[(ty >> 4) as usize],
                (Form::Override | Form::Runtime, ty @ 0..112) => {
                    CONVERTS_TO[(ty >> 4) as usize] & !ABSTRACT
                }
                _ => 0,
            };
            argument += 1;
        }
        match (argument - slot - 1, shape) {
            (0, 0..4) => self.construct(slot, TypeId(TypeId::ABSTRACT_INT.0 | shape), last),
            (1.., _) if scalars != 0 => {
                self.construct(slot, TypeId(BEST[scalars as usize] | shape), last)
            }
            _ => self.no_constructor(slot, Arg::Token(self.stack[slot].token), shape, last),
        }
    }

    /// A conversion, a copy, or a vector from one scalar.
    #[inline]
    const fn construct_from_one(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        let argument = &self.stack[slot + 1];
        let (form, from, value) = (argument.form, argument.ty, argument.value);
        if form.0 > Form::Runtime.0 || from.0 >= 112 {
            return self.no_constructor(slot, Arg::Type(ty), ty.0 & 15, last);
        }
        if (from.0 ^ ty.0) & 15 != 0 {
            return match (from.0 & 15, ty.0 & 15) {
                (0, 1..4) => self.splat(slot, ty, last),
                _ => self.no_constructor(slot, Arg::Type(ty), ty.0 & 15, last),
            };
        }
        if let Form::Runtime = form {
            if from.0 != ty.0 {
                return self.compute(slot, Op::Convert(value), ty);
            }
            self.replace(slot, form, ty, value);
            return DONE;
        }
        self.convert_constant(slot, ty, last)
    }

    #[inline]
    const fn convert_constant(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        let (token, argument) = (self.stack[slot].token, &self.stack[slot + 1]);
        let (form, from, mut value) = (argument.form, argument.ty, argument.value);
        if from.0 != ty.0 {
            value = attempt!(self.folded_value(
                &fold::convert(&self.lanes(value), ty.scalar()),
                form,
                ty,
                token
            ));
        }
        self.replace_folded(slot, form, value, last)
    }

    #[inline]
    const fn splat(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        let (from, element) = (self.stack[slot + 1].ty, TypeId(ty.0 & !15));
        if from.0 != element.0 {
            if !self.converts(from, element) {
                return self.no_constructor(slot, Arg::Type(ty), ty.0 & 15, last);
            }
            attempt!(self.convert_operand(slot + 1, element));
        }
        let Operand { form, value, .. } = self.stack[slot + 1];
        if let Form::Runtime = form {
            let value = self.emit(Op::Splat(value), ty, self.stack[slot].token);
            self.replace(slot, form, ty, value);
            return DONE;
        }
        let vector = attempt!(self.small_composite(ty, &[value; 4], (ty.0 & 3) + 1));
        self.replace_folded(slot, form, vector, last)
    }

    /// A vector from scalars and vectors, or a matrix from its scalars or its columns.
    #[inline]
    const fn construct_shape(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        let (shape, scalar) = (ty.0 & 15, ty.0 & !15);
        let part_shape = self.stack[slot + 1].ty.0 & 15;
        let (mut argument, mut components, mut form) = (slot + 1, 0, Form::Const);
        while argument < self.height {
            let operand = &self.stack[argument];
            let from = operand.ty.0;
            if operand.form.0 > form.0 {
                form = operand.form;
            }
            let misshapen = from & 12 != 0
                || shape >= 4
                    && (from & 15 != part_shape || part_shape != 0 && part_shape != shape & 3);
            if form.0 > Form::Runtime.0 || misshapen {
                break;
            }
            if from & !15 != scalar {
                if from >= 112 || CONVERTS_TO[(from >> 4) as usize] >> (scalar >> 4) & 1 == 0 {
                    break;
                }
                attempt!(self.convert_operand(argument, TypeId(scalar | from & 15)));
            }
            components += (from & 3) + 1;
            argument += 1;
        }
        if argument < self.height || components != ((shape & 3) + 1) * ((shape >> 2) + 1) {
            return self.no_constructor(slot, Arg::Type(ty), shape, last);
        }
        let parts = if shape < 4 {
            shape + 1
        } else {
            (shape >> 2) + 1
        };
        if matches!(form, Form::Runtime) || parts as usize == argument - slot - 1 {
            return self.assemble(slot, form, ty, last);
        }
        self.regroup(slot, form, ty, last)
    }

    /// Makes a constant `ty` of the components of the operands above `slot`.
    #[inline]
    const fn regroup(&mut self, slot: usize, form: Form, ty: TypeId, last: TokenId) -> Checked {
        let (mut lanes, mut lane) = (Lanes { ty, bits: [0; 16] }, 0);
        let mut argument = slot + 1;
        while argument < self.height {
            let (part, mut index) = (self.lanes(self.stack[argument].value), 0);
            while index < part.ty.rows() as usize {
                lanes.bits[lane] = part.bits[index];
                lane += 1;
                index += 1;
            }
            argument += 1;
        }
        let value = attempt!(self.constant(&lanes));
        self.replace_folded(slot, form, value, last)
    }

    /// Makes a `ty` of the operands above `slot`, which have the right types.
    #[inline]
    const fn assemble(&mut self, slot: usize, form: Form, ty: TypeId, last: TokenId) -> Checked {
        if let Form::Runtime = form {
            let parts = self.list_from(slot + 1);
            return self.compute(slot, Op::Construct(parts), ty);
        }
        let value = attempt!(self.composite_from(ty, slot + 1));
        self.replace_folded(slot, form, value, last)
    }

    #[inline]
    const fn no_constructor(&mut self, slot: usize, ty: Arg, shape: u32, last: TokenId) -> Checked {
        attempt!(self.latest_form(slot + 1));
        let (token, given) = (self.stack[slot].token, self.types_from(slot + 1));
        let count = Arg::Number((((shape & 3) + 1) * ((shape >> 2) + 1)) as i64);
        let error = problem!(
            NoConstructor,
            token,
            "`{0}` cannot be made from `({1})`",
            ty,
            given,
            count
        );
        self.fail(error.through(last).help(match shape {
            0 => "it takes one scalar",
            1..4 => "it takes one scalar, one vector of its size to convert, or {2} components in all of its own scalar type",
            _ => "it takes one matrix of its size, all its columns, or all its {2} scalars",
        }))
    }

    /// An array or structure from its parts, or the zero value of any type.
    #[inline]
    const fn construct_aggregate(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        let (token, given) = (self.stack[slot].token, (self.height - slot - 1) as u32);
        let Type { kind, flags, .. } = self.types[ty.0 as usize];
        if flags & Type::CONSTRUCTIBLE == 0 {
            fail!(
                self,
                NoConstructor,
                token,
                "values of type `{0}` cannot be constructed",
                Arg::Type(ty)
            );
        }
        if given == 0 {
            return self.construct_zero(slot, ty, last);
        }
        let wanted = self.part_count(ty);
        if given != wanted {
            let text = "`{0}` is made of {1} values, but {2} are given";
            return self.fail(
                problem!(
                    ArgumentCount,
                    token,
                    text,
                    Arg::Type(ty),
                    Arg::Number(wanted as i64),
                    Arg::Number(given as i64)
                )
                .through(last),
            );
        }
        if given > MAX_CONSTRUCTED_ELEMENTS {
            return self.over_limit(
                token,
                MAX_CONSTRUCTED_ELEMENTS as usize,
                "elements in a constructor",
            );
        }
        let mut index = 0;
        while index < given {
            let argument = slot + 1 + index as usize;
            attempt!(match kind {
                TypeKind::Array { element, .. } => self.coerce(argument, element, "this element"),
                _ => self.coerce(argument, self.part_type(ty, index), "this member"),
            });
            index += 1;
        }
        let form = attempt!(self.latest_form(slot + 1));
        self.assemble(slot, form, ty, last)
    }

    #[inline]
    const fn construct_zero(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        let zero = attempt!(self.zero(ty));
        self.replace_folded(slot, Form::Const, zero, last)
    }

    /// Constructs an `array` whose type the arguments decide.
    #[inline]
    pub(super) const fn construct_inferred_array(&mut self, slot: usize, last: TokenId) -> Checked {
        let (token, count) = (self.stack[slot].token, (self.height - slot - 1) as u32);
        if count == 0 {
            fail!(
                self,
                NoConstructor,
                token,
                "an array needs elements, or a template list that gives its type"
            );
        }
        let form = attempt!(self.latest_form(slot + 1));
        let (mut element, mut argument) = (self.type_of(slot + 1), slot + 2);
        while argument < self.height {
            let other = self.stack[argument].ty;
            if other.0 != element.0 && !self.converts(other, element) {
                if !self.converts(element, other) {
                    let other = Arg::Type(self.type_of(argument));
                    fail!(
                        self,
                        NoConstructor,
                        token,
                        "the elements of an array must have one type, but here are `{0}` and `{1}`",
                        Arg::Type(element),
                        other
                    );
                }
                element = other;
            }
            argument += 1;
        }
        attempt!(self.check_part(element, token, "an element of an array"));
        if !matches!(form, Form::Const) {
            element = attempt!(self.concrete_type(element, token));
        }
        let ty = attempt!(self.array_type(element, Extent::Fixed(count), token));
        self.construct_aggregate(slot, ty, last)
    }
}
