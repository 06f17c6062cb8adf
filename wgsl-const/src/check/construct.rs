//! Value constructors: zero values, conversions and composites.

use super::operand::{Form, Operand, value};
use super::types::Extent;
use super::{Checked, Checker, fail};
use crate::base::limits::MAX_CONSTRUCTED_ELEMENTS;
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::fold::{self, Lanes};
use crate::ir::scalars::{ABSTRACT, ANY, BEST, BITS_64, CONVERTS_TO, FLOATS};
use crate::ir::{
    Folded, Op, Scalar, Shape, TokenId, Type, TypeId, TypeKind, component, has_shape, is_matrix,
    is_of, is_scalar, is_scalar_or_vector, lanes, of_shape, rows, same_shape, scalar_index, shape,
    with_component,
};

impl Checker<'_> {
    /// Constructs a `ty` in `slot` from the operands above. `last` is the call's `)`.
    #[inline]
    pub(super) const fn construct(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        match self.height - slot - 1 {
            _ if !has_shape!(ty) => self.construct_aggregate(slot, ty, last),
            0 => self.construct_zero(slot, ty, last),
            1 => self.construct_from_one(slot, ty, last),
            _ => self.construct_shape(slot, ty, last),
        }
    }

    /// Constructs a `vecN` or `matCxR` whose scalar type the arguments decide.
    #[inline]
    pub(super) const fn construct_inferred(
        &mut self,
        slot: usize,
        shape: Shape,
        last: TokenId,
    ) -> Checked {
        let is_vector = matches!(shape, Shape::VEC2 | Shape::VEC3 | Shape::VEC4);
        let mut scalars = if is_vector { ANY } else { FLOATS };
        let mut argument = slot + 1;
        while argument < self.height {
            let operand = &self.stack[argument];
            let ty = operand.ty;
            scalars &= match operand.form {
                _ if !has_shape!(ty) => 0,
                Form::Const => CONVERTS_TO[scalar_index!(ty)],
                Form::Override | Form::Runtime => CONVERTS_TO[scalar_index!(ty)] & !ABSTRACT,
                _ => 0,
            };
            argument += 1;
        }
        match argument - slot - 1 {
            0 if is_vector => self.construct(slot, shape.of(Scalar::AbstractInt), last),
            1.. if scalars != 0 => {
                self.construct(slot, of_shape!(BEST[scalars as usize], shape), last)
            }
            _ => self.no_constructor(slot, Arg::Token(self.stack[slot].token), shape, last),
        }
    }

    /// A conversion, a copy, or a vector from one scalar.
    #[inline]
    const fn construct_from_one(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        let argument = &self.stack[slot + 1];
        let form = argument.form;
        let from = argument.ty;
        let value = argument.value;
        if !(matches!(form, value!()) && has_shape!(from)) {
            return self.no_constructor(slot, Arg::Type(ty), ty.shape(), last);
        }
        if !same_shape!(from, ty) {
            return match (shape!(from), shape!(ty)) {
                (Shape::SCALAR, Shape::VEC2 | Shape::VEC3 | Shape::VEC4) => {
                    self.splat(slot, ty, last)
                }
                (_, shape) => self.no_constructor(slot, Arg::Type(ty), shape, last),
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
            value = attempt!(match &fold::convert(&self.lanes(value), ty.scalar()) {
                Ok(lanes) => self.constant(lanes),
                Err(fault) => self.rounded_conversion(*fault, value, form, ty, token),
            });
            // naga refuses to wrap a constant of 64 bits, so the WGSL projection spells the result.
            if is_of!(from, BITS_64) && matches!(form, Form::Const) {
                self.folded[token.0 as usize] = Folded { value, last };
            }
        }
        self.replace_folded(slot, form, value, last)
    }

    #[inline]
    const fn splat(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        let (from, element) = (self.stack[slot + 1].ty, component!(ty));
        if from.0 != element.0 {
            if !self.converts(from, element) {
                return self.no_constructor(slot, Arg::Type(ty), ty.shape(), last);
            }
            attempt!(self.convert_operand(slot + 1, element));
        }
        let Operand { form, value, .. } = self.stack[slot + 1];
        if let Form::Runtime = form {
            let value = self.emit(Op::Splat(value), ty, self.stack[slot].token);
            self.replace(slot, form, ty, value);
            return DONE;
        }
        let vector = attempt!(self.small_composite(ty, &[value; 4], rows!(ty)));
        self.replace_folded(slot, form, vector, last)
    }

    /// A vector from scalars and vectors, or a matrix from its scalars or its columns.
    #[inline]
    const fn construct_shape(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        let scalar = component!(ty);
        let is_matrix = is_matrix!(ty);
        let mut argument = slot + 1;
        let mut components = 0;
        let mut form = Form::Const;
        while argument < self.height {
            let operand = &self.stack[argument];
            let from = operand.ty;
            match operand.form {
                Form::Const => {}
                Form::Runtime => form = Form::Runtime,
                Form::Override if matches!(form, Form::Const) => form = Form::Override,
                Form::Override => {}
                _ => break,
            }
            if !is_scalar_or_vector!(from) || is_matrix && !self.fits_matrix(slot, from, ty) {
                break;
            }
            if component!(from).0 != scalar.0 {
                if !is_of!(scalar, CONVERTS_TO[scalar_index!(from)]) {
                    break;
                }
                attempt!(self.convert_operand(argument, with_component!(from, scalar)));
            }
            components += rows!(from);
            argument += 1;
        }
        if argument < self.height || components != lanes!(ty) {
            return self.no_constructor(slot, Arg::Type(ty), ty.shape(), last);
        }
        let parts = if is_matrix { ty.columns() } else { rows!(ty) };
        if let Some(since) = self.zero_since
            && !is_matrix
        {
            attempt!(self.mark_zero_parts(slot, since, last));
        }
        if matches!(form, Form::Runtime) || parts as usize == argument - slot - 1 {
            return self.assemble(slot, form, ty, last);
        }
        self.regroup(slot, form, ty, last)
    }

    /// Whether `part` has a shape that the `matrix` in `slot` can be made of: all its arguments are
    /// scalars, or all are columns.
    #[inline]
    const fn fits_matrix(&self, slot: usize, part: TypeId, matrix: TypeId) -> bool {
        same_shape!(part, self.stack[slot + 1].ty)
            && (is_scalar!(part) || rows!(part) == rows!(matrix))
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
    const fn no_constructor(
        &mut self,
        slot: usize,
        ty: Arg,
        shape: Shape,
        last: TokenId,
    ) -> Checked {
        attempt!(self.latest_form(slot + 1));
        let (token, given) = (self.stack[slot].token, self.types_from(slot + 1));
        let count = Arg::Number(shape.of(Scalar::F32).lanes() as i64);
        let error = problem!(
            NoConstructor,
            token,
            "`{0}` cannot be made from `({1})`",
            ty,
            given,
            count
        );
        self.fail(error.through(last).help(match shape {
            Shape::SCALAR => "it takes one scalar",
            Shape::VEC2 | Shape::VEC3 | Shape::VEC4 => "it takes one scalar, one vector of its size to convert, or {2} components in all of its own scalar type",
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
        let (mut argument, end) = (slot + 1, self.height);
        if let TypeKind::Array { element, .. } = kind {
            // A table has thousands of constants that need nothing.
            while argument < end
                && let operand = &self.stack[argument]
                && operand.ty.0 == element.0
                && let Form::Const = operand.form
            {
                argument += 1;
            }
            if argument == end {
                return self.assemble(slot, Form::Const, ty, last);
            }
        }
        while argument < end {
            attempt!(match kind {
                TypeKind::Array { element, .. } => self.coerce(argument, element, "this element"),
                _ => self.coerce(
                    argument,
                    self.part_type(ty, (argument - slot - 1) as u32),
                    "this member"
                ),
            });
            argument += 1;
        }
        let form = attempt!(self.latest_form(slot + 1));
        self.assemble(slot, form, ty, last)
    }

    #[inline]
    const fn construct_zero(&mut self, slot: usize, ty: TypeId, last: TokenId) -> Checked {
        let zero = attempt!(self.zero(ty));
        if ty.is_vector() && !ty.is_float() {
            self.folded[last.0 as usize - 1] = Folded { value: zero, last };
        }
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
