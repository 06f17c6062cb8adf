//! The values of attributes. They wait here until what they stand on takes them.

use super::operand::Form;
use super::{Checked, Checker, fail};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, Code, problem};
use crate::ir::{
    BuiltinValue, DepthMode, Extension, Interpolation, Io, Op, Port, Sampling, TokenId, TypeId,
};
use crate::parser::Attribute;

/// An attribute as it was written.
#[derive(Clone, Copy)]
pub struct Given {
    /// Its name.
    pub token: TokenId,
    /// Its argument, if that is one number.
    pub value: u32,
}

/// The attributes that nothing has taken yet.
pub struct Attributes {
    /// Those that are there, a bit for each by its discriminant.
    pub set: u32,
    given: [Given; Attribute::COUNT],
    /// What `@builtin` and `@interpolate` said.
    pub io: Io,
    pub workgroup_size: [u32; 3],
    /// Whether an override took part in the workgroup size.
    pub override_sized: bool,
}

impl Attributes {
    pub const NONE: Self = Self {
        set: 0,
        given: [Given {
            token: TokenId(0),
            value: 0,
        }; Attribute::COUNT],
        io: Io::NONE,
        workgroup_size: [1; 3],
        override_sized: false,
    };

    #[inline]
    const fn add(&mut self, attribute: Attribute, token: TokenId, value: u32) -> Checked {
        self.set |= 1 << attribute as u32;
        self.given[attribute as usize] = Given { token, value };
        DONE
    }

    #[inline]
    pub const fn take(&mut self, attribute: Attribute) -> Option<Given> {
        let bit = 1 << attribute as u32;
        if self.set & bit == 0 {
            return None;
        }
        self.set ^= bit;
        Some(self.given[attribute as usize])
    }
}

impl Checker<'_> {
    #[inline]
    pub(super) const fn attribute(
        &mut self,
        attribute: Attribute,
        count: usize,
        token: TokenId,
    ) -> Checked {
        self.height -= count;
        let value = match attribute {
            Attribute::WorkgroupSize => attempt!(self.workgroup_size(count)),
            Attribute::SubgroupSize => attempt!(self.subgroup_size(token)),
            _ if count == 0 => 0,
            _ => attempt!(self.attribute_number(attribute, token)),
        };
        self.attributes.add(attribute, token, value)
    }

    #[inline]
    const fn attribute_number(&mut self, attribute: Attribute, token: TokenId) -> Checked<u32> {
        let slot = self.height;
        let operand = &self.stack[slot];
        if let Attribute::Group | Attribute::Binding | Attribute::Location = attribute
            && let (Form::Const, TypeId::ABSTRACT_INT) = (operand.form, operand.ty)
            && let Op::Scalar(number @ ..0x8000_0000) = self.values[operand.value.0 as usize].op
        {
            return Ok(number as u32);
        }
        self.any_attribute_number(attribute, token)
    }

    #[inline]
    const fn any_attribute_number(&mut self, attribute: Attribute, token: TokenId) -> Checked<u32> {
        let slot = self.height;
        attempt!(self.expect_early(slot, Form::Const, "an attribute's argument"));
        let number =
            attempt!(self.integer_operand(slot, Code::AttributeValue, "an attribute's argument"));
        let wanted = match (attribute, number) {
            (Attribute::BlendSource, 0..=1) => {
                attempt!(self.require(Extension::DualSourceBlending, token));
                return Ok(number as u32);
            }
            (Attribute::BlendSource, _) => "0 or 1",
            (Attribute::Align, _) if number < 1 || number & (number - 1) != 0 => "a power of two",
            (Attribute::Size, ..1) => "positive",
            (Attribute::Id, ..0 | 65536..) => "from 0 to 65535",
            (_, ..0) => "0 or more",
            _ => return Ok(number as u32),
        };
        let text = "the argument of `@{0}` must be {1}, but is {2}";
        fail!(
            self,
            AttributeValue,
            self.stack[self.height].token,
            text,
            Arg::Token(token),
            Arg::Text(wanted),
            Arg::Number(number)
        )
    }

    #[inline]
    const fn workgroup_size(&mut self, count: usize) -> Checked<u32> {
        const WHAT: &str = "a workgroup size";
        let (first, mut ty) = (self.height, TypeId::I32);
        let mut index = count;
        self.attributes.override_sized = false;
        while index > 0 {
            index -= 1;
            attempt!(self.expect_early(first + index, Form::Override, WHAT));
            let operand = &self.stack[first + index];
            self.attributes.override_sized |= matches!(operand.form, Form::Override);
            if let TypeId::I32 | TypeId::U32 = operand.ty {
                ty = operand.ty;
            }
        }
        self.attributes.workgroup_size = [1; 3];
        while index < count {
            if self
                .coerce(first + index, ty, "each dimension of this workgroup size")
                .is_err()
            {
                attempt!(self.mixed_dimension(first + index));
            }
            self.attributes.workgroup_size[index] =
                attempt!(self.positive_integer(first + index, Code::AttributeValue, WHAT));
            index += 1;
        }
        let [x, y, z] = self.attributes.workgroup_size;
        if x as u128 * y as u128 * z as u128 > u32::MAX as u128 {
            attempt!(self.too_many_invocations());
        }
        Ok(0)
    }

    #[inline]
    const fn too_many_invocations(&mut self) -> Checked {
        let form = if self.attributes.override_sized {
            Form::Override
        } else {
            Form::Const
        };
        let text = "a workgroup must have fewer than 2^32 invocations";
        self.fail_needed(
            form,
            problem!(AttributeValue, self.stack[self.height].token, text),
        )
    }

    #[inline]
    const fn subgroup_size(&mut self, token: TokenId) -> Checked<u32> {
        const WHAT: &str = "a subgroup size";
        attempt!(self.require(Extension::SubgroupSizeControl, token));
        attempt!(self.expect_early(self.height, Form::Override, WHAT));
        let size = attempt!(self.positive_integer(self.height, Code::AttributeValue, WHAT));
        if size > 0 && !size.is_power_of_two() {
            let operand = self.stack[self.height];
            let text = "a subgroup size must be a power of two, but is {0}";
            attempt!(self.fail_needed(
                operand.form,
                problem!(
                    AttributeValue,
                    operand.token,
                    text,
                    Arg::Number(size as i64)
                )
            ));
        }
        Ok(size)
    }

    #[inline]
    pub(super) const fn builtin_attribute(
        &mut self,
        value: BuiltinValue,
        depth_mode: Option<DepthMode>,
        token: TokenId,
    ) -> Checked {
        if depth_mode.is_some() && !matches!(value, BuiltinValue::FragDepth) {
            fail!(
                self,
                AttributeValue,
                token,
                "only `frag_depth` takes a depth mode; `{0}` does not",
                Arg::Text(value.name())
            );
        }
        self.attributes.io.port = Port::Builtin(value);
        self.attributes.io.depth_mode = depth_mode;
        self.attributes.add(Attribute::Builtin, token, 0)
    }

    #[inline]
    pub(super) const fn interpolate_attribute(
        &mut self,
        interpolation: Interpolation,
        sampling: Option<Sampling>,
        token: TokenId,
    ) -> Checked {
        let is_flat = matches!(interpolation, Interpolation::Flat);
        let sampling = match sampling {
            None if is_flat => Sampling::First,
            None => Sampling::Center,
            Some(sampling) if matches!(sampling, Sampling::First | Sampling::Either) == is_flat => {
                sampling
            }
            Some(sampling) => {
                let choices = Arg::Choices(if is_flat {
                    &["first", "either"]
                } else {
                    &["center", "centroid", "sample"]
                });
                let text = "`{0}` interpolation samples at {1}, not `{2}`";
                fail!(
                    self,
                    AttributeValue,
                    token,
                    text,
                    Arg::Text(interpolation.name()),
                    choices,
                    Arg::Text(sampling.name())
                );
            }
        };
        self.attributes.io.interpolation = interpolation;
        self.attributes.io.sampling = sampling;
        self.attributes.add(Attribute::Interpolate, token, 0)
    }
}
