//! Calls of the texture builtins.

use super::operand::Form;
use super::overloads::{self, Classes, OVERLOADS, Overload, Role, Yield};
use super::{Checked, Checker};
use crate::ir::{
    Access, Builtin, Dimension, Function, Op, Scalar, Stage, TextureCall, TextureClass, TypeId,
    TypeKind,
};
use crate::lexer::TokenId;
use crate::support::attempt;

/// What the rows need to know of a texture's type.
#[derive(Clone, Copy)]
struct Texture {
    dimension: Dimension,
    classes: Classes,
    /// The shape of its coordinates.
    shape: u32,
    /// The type of its four channels.
    texel: TypeId,
}

#[inline]
const fn classify(dimension: Dimension, class: TextureClass) -> Texture {
    use overloads::*;
    let (classes, scalar) = match class {
        TextureClass::Sampled(Scalar::F32) => (FLOAT_SAMPLED, Scalar::F32),
        TextureClass::Sampled(scalar) => (INTEGER_SAMPLED, scalar),
        TextureClass::Multisampled(scalar) => (MULTISAMPLED, scalar),
        TextureClass::Depth => (DEPTH, Scalar::F32),
        TextureClass::DepthMultisampled => (DEPTH_MULTISAMPLED, Scalar::F32),
        TextureClass::External => (EXTERNAL, Scalar::F32),
        TextureClass::Storage(format, Access::Read) => (READ_STORAGE, format.channel()),
        TextureClass::Storage(format, Access::Write) => (WRITE_STORAGE, format.channel()),
        TextureClass::Storage(format, _) => (READ_STORAGE | WRITE_STORAGE, format.channel()),
    };
    Texture {
        dimension,
        classes,
        shape: dimension.coordinates() - 1,
        texel: TypeId::vector(scalar, 4),
    }
}

impl Checker<'_> {
    #[inline]
    pub(super) const fn call_texture(
        &mut self,
        slot: usize,
        builtin: Builtin,
        last: TokenId,
    ) -> Checked {
        let mut rows = OVERLOADS[builtin as usize];
        while let [
            Overload::Over(classes, dimensions, roles, result),
            rest @ ..,
        ] = rows
        {
            rows = rest;
            let position = slot
                + if let [Role::Component, ..] = roles {
                    2
                } else {
                    1
                };
            if position < self.height
                && let TypeKind::Texture { dimension, class } =
                    self.types[self.stack[position].ty.0 as usize].kind
                && let texture = classify(dimension, class)
                && texture.classes & *classes != 0
                && *dimensions >> dimension as u8 & 1 != 0
                && let Some(wanted) = self.fit_roles(slot, roles, &texture)
            {
                return self.emit_texture_call(
                    slot,
                    builtin,
                    &wanted,
                    result_type(*result, &texture),
                );
            }
        }
        self.no_overload(slot, builtin, last)
    }

    /// The role and the type of each operand above `slot`, if they fit.
    #[inline]
    const fn fit_roles(
        &self,
        slot: usize,
        mut roles: &[Role],
        texture: &Texture,
    ) -> Option<[(Role, TypeId); 7]> {
        let mut wanted = [(Role::Texture, TypeId::VOID); 7];
        let mut argument = slot + 1;
        while let [role, rest @ ..] = roles {
            roles = rest;
            match role {
                Role::Layer if !texture.dimension.is_arrayed() => continue,
                Role::Offset
                    if argument == self.height
                        || texture.shape == 0
                        || texture.dimension.is_cube() =>
                {
                    continue;
                }
                _ if argument == self.height => return None,
                _ => {}
            }
            let operand = &self.stack[argument];
            let given = operand.ty;
            // A signed or abstract integer is taken as `i32`.
            let integer = if given.0 >> 4 == 4 { 64 } else { 48 };
            let ty = match role {
                Role::Texture => given,
                Role::Sampler => TypeId::SAMPLER,
                Role::Comparison => TypeId::SAMPLER_COMPARISON,
                Role::Position | Role::GradientX | Role::GradientY => {
                    TypeId(TypeId::F32.0 | texture.shape)
                }
                Role::Address => TypeId(integer | texture.shape),
                Role::Layer | Role::Level | Role::Sample | Role::Component => TypeId(integer),
                Role::FloatLevel | Role::Bias | Role::Reference => TypeId::F32,
                Role::Offset => TypeId(TypeId::I32.0 | texture.shape),
                Role::Texel => texture.texel,
            };
            if operand.form.0 > Form::Runtime.0 || given.0 != ty.0 && !self.converts(given, ty) {
                return None;
            }
            wanted[argument - slot - 1] = (*role, ty);
            argument += 1;
        }
        if argument == self.height {
            Some(wanted)
        } else {
            None
        }
    }

    #[inline]
    const fn emit_texture_call(
        &mut self,
        slot: usize,
        builtin: Builtin,
        wanted: &[(Role, TypeId); 7],
        result: TypeId,
    ) -> Checked {
        let token = self.stack[slot].token;
        let mut call = TextureCall::EMPTY;
        let mut argument = slot + 1;
        while argument < self.height {
            let (role, ty) = wanted[argument - slot - 1];
            if self.stack[argument].ty.0 != ty.0 {
                attempt!(self.convert_operand(argument, ty));
            }
            let field = match role {
                Role::Texture => &mut call.texture,
                Role::Sampler | Role::Comparison => {
                    self.flags |= Function::SAMPLES;
                    &mut call.sampler
                }
                Role::Position | Role::Address => &mut call.coordinates,
                Role::Layer => &mut call.layer,
                Role::Level | Role::FloatLevel => &mut call.level,
                Role::Sample => &mut call.sample,
                Role::Bias => &mut call.bias,
                Role::Reference => &mut call.reference,
                Role::GradientX => &mut call.ddx,
                Role::GradientY => &mut call.ddy,
                Role::Texel => &mut call.texel,
                Role::Offset => {
                    attempt!(self.check_offset(argument));
                    &mut call.offset
                }
                Role::Component => {
                    attempt!(self.check_component(argument));
                    &mut call.component
                }
            };
            *field = self.stack[argument].value;
            argument += 1;
        }
        match builtin {
            Builtin::TextureSample | Builtin::TextureSampleBias | Builtin::TextureSampleCompare => {
                self.flags |= Function::COLLECTIVE;
                self.restrict(token, &[Stage::Fragment]);
            }
            Builtin::TextureStore => self.flags |= Function::SIDE_EFFECTS,
            _ => {}
        }
        call.arguments = self.list_from(slot + 1);
        self.texture_calls[self.texture_call_count as usize] = call;
        let value = self.emit(Op::Texture(builtin, self.texture_call_count), result, token);
        self.texture_call_count += 1;
        self.finish_call(slot, value, false)
    }

    #[inline]
    const fn check_component(&mut self, argument: usize) -> Checked {
        attempt!(self.expect_early(argument, Form::Const, "the component to gather"));
        self.check_range(argument, "the component to gather", 0, 3)
    }

    #[inline]
    const fn check_offset(&mut self, argument: usize) -> Checked {
        attempt!(self.expect_early(argument, Form::Const, "a texel offset"));
        self.check_range(argument, "each component of a texel offset", -8, 7)
    }
}

#[inline]
const fn result_type(result: Yield, texture: &Texture) -> TypeId {
    match result {
        Yield::Nothing => TypeId::VOID,
        Yield::Texel
            if texture.classes & (overloads::DEPTH | overloads::DEPTH_MULTISAMPLED) != 0 =>
        {
            TypeId::F32
        }
        Yield::Texel | Yield::Gathered => texture.texel,
        Yield::Size => TypeId::vector(
            Scalar::U32,
            if texture.dimension.is_cube() {
                2
            } else {
                texture.shape + 1
            },
        ),
        Yield::Count => TypeId::U32,
    }
}
