//! Calls of the texture builtins.

use super::operand::{Form, value};
use super::{Checked, Checker};
use crate::base::support::attempt;
use crate::ir::overloads::{self, Classes, OVERLOADS, Overload, Role, Yield};
use crate::ir::{
    Access, Builtin, Dimension, Function, Op, Scalar, Shape, Stage, TextureCall, TextureClass,
    TokenId, TypeId, TypeKind, component, of_shape,
};

/// What the rows need to know of a texture's type.
#[derive(Clone, Copy)]
struct Texture {
    dimension: Dimension,
    classes: Classes,
    /// The shape of its coordinates.
    shape: Shape,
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
        TextureClass::Storage(format, Access::Atomic) => (atomic_classes(format), format.channel()),
        TextureClass::Storage(format, _) => (READ_STORAGE | WRITE_STORAGE, format.channel()),
    };
    Texture {
        dimension,
        classes,
        shape: Shape::vector(dimension.coordinates()),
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
        self.call_of_wgpu(slot, builtin, last)
    }

    /// Finishes a call that fits no row of a texture.
    #[inline]
    const fn call_of_wgpu(&mut self, slot: usize, builtin: Builtin, last: TokenId) -> Checked {
        if let &[Overload::Tracing(parameters, result)] = OVERLOADS[builtin as usize] {
            return self.call_ray_query(slot, builtin, (parameters, result), last);
        }
        if builtin.is_texture_atomic() {
            attempt!(self.require_wgpu(self.stack[slot].token));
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
                        || matches!(texture.shape, Shape::SCALAR)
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
            let integer = match component!(given) {
                TypeId::U32 => TypeId::U32,
                _ => TypeId::I32,
            };
            let ty = match role {
                Role::Texture => given,
                Role::Sampler => TypeId::SAMPLER,
                Role::Comparison => TypeId::SAMPLER_COMPARISON,
                Role::Position | Role::GradientX | Role::GradientY => texture.shape.of(Scalar::F32),
                Role::Address => of_shape!(integer, texture.shape),
                Role::Layer | Role::Level | Role::Sample | Role::Component => integer,
                Role::FloatLevel | Role::Bias | Role::Reference => TypeId::F32,
                Role::Offset => texture.shape.of(Scalar::I32),
                Role::Texel => texture.texel,
                Role::Operand => component!(texture.texel),
            };
            if !matches!(operand.form, value!()) || given.0 != ty.0 && !self.converts(given, ty) {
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
                Role::Texel | Role::Operand => {
                    self.flags |= Function::SIDE_EFFECTS;
                    &mut call.texel
                }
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
        if let Builtin::TextureSample | Builtin::TextureSampleBias | Builtin::TextureSampleCompare =
            builtin
        {
            self.flags |= Function::COLLECTIVE;
            self.restrict(token, &[Stage::Fragment]);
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
        Yield::Size if texture.dimension.is_cube() => TypeId::vector(Scalar::U32, 2),
        Yield::Size => texture.shape.of(Scalar::U32),
        Yield::Count => TypeId::U32,
    }
}
