//! Texture builtins: which template a call takes, and its optional arguments.

use super::Emitter;
use super::syntax::{Form, Own};
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Plan, Syntax, plan};
use crate::ir::{Access, Builtin, Dimension, Op, TextureCall, TextureClass, TypeKind, Value};

impl Emitter<'_> {
    #[inline]
    const fn texture_of(&self, call: &TextureCall) -> (Dimension, TextureClass) {
        match self.types[self.values[call.texture.0 as usize].ty.0 as usize].kind {
            TypeKind::Texture { dimension, class } => (dimension, class),
            _ => panic!("a texture call has a texture"),
        }
    }

    /// The template for one of the holes of the texture call `value`.
    #[inline]
    pub(super) const fn texture_hole(&mut self, hole: Own, value: u32) -> Plan {
        let Op::Texture(builtin, call) = self.values[value as usize].op else {
            panic!("this hole is for texture calls");
        };
        let call = &self.module.texture_calls[call as usize];
        match hole {
            Own::Call => self.plan_texture(value, builtin, call),
            Own::Sampler => plan!(Syntax::Operand, value, call.sampler.0),
            Own::Fence => match self.texture_of(call).1 {
                // Without a fence, a thread need not see its own write to a texture.
                TextureClass::Storage(_, Access::ReadWrite) => {
                    plan!(Form::Fence, value, call.texture.0)
                }
                _ => plan!(Syntax::Nothing),
            },
            _ => self.texture_argument(hole, value, call),
        }
    }

    #[inline]
    const fn plan_texture(&self, value: u32, builtin: Builtin, call: &TextureCall) -> Plan {
        use {Builtin::*, Dimension::*};
        let syntax = match (builtin, self.texture_of(call).0) {
            (TextureDimensions, D1) => Form::Size1d,
            (TextureDimensions, D3) => Form::Size3d,
            (TextureDimensions, _) => Form::Size2d,
            (TextureLoad, _) if call.sample.0 != 0 => Form::LoadSample,
            (TextureLoad, D1) => Form::Load1d,
            (TextureLoad, D2Array) => Form::Load2dArray,
            (TextureLoad, D3) => Form::Load3d,
            (TextureLoad, _) => Form::Load2d,
            (TextureStore, D1) => Form::Store1d,
            (TextureStore, D2Array) => Form::Store2dArray,
            (TextureStore, D3) => Form::Store3d,
            (TextureStore, _) => Form::Store2d,
            (TextureNumLayers, _) => Form::Layers,
            (TextureNumLevels, D1) => Form::OneLevel,
            (TextureNumLevels, _) => Form::Levels,
            (TextureNumSamples, _) => Form::Samples,
            (TextureGather, _) => Form::Gather,
            (TextureGatherCompare, _) => Form::GatherCompare,
            (TextureSampleBaseClampToEdge, _) => Form::SampleInside,
            (TextureSampleCompare, _) => Form::SampleCompare,
            (TextureSampleCompareLevel, _) => Form::SampleCompareBase,
            _ => Form::Sample,
        };
        plan!(syntax, value, call.texture.0, call.coordinates.0)
    }

    /// The template for one argument of the call `value`, if the call has that argument.
    #[inline]
    const fn texture_argument(&mut self, hole: Own, value: u32, call: &TextureCall) -> Plan {
        let (syntax, argument, second) = match hole {
            Own::Layer => (Form::Layer, call.layer, call.texture),
            Own::Reference => (Form::Argument, call.reference, Value::NONE),
            Own::Offset => (Form::Argument, call.offset, Value::NONE),
            Own::Texel => (Form::Argument, call.texel, Value::NONE),
            Own::TexelLayer => (Form::UnsignedArgument, call.layer, Value::NONE),
            // A call has a level or a sample index, never both.
            Own::TexelLevel => (
                Form::UnsignedArgument,
                Value(call.level.0 | call.sample.0),
                Value::NONE,
            ),
            Own::Channel => {
                self.put_channel(call);
                return plan!(Syntax::Nothing);
            }
            _ => match self.texture_of(call).0 {
                // A 1D texture has one level.
                Dimension::D1 => return plan!(Syntax::Nothing),
                _ if call.bias.0 != 0 => (Form::Bias, call.bias, Value::NONE),
                _ if call.level.0 != 0 => (Form::Level, call.level, Value::NONE),
                Dimension::D2 | Dimension::D2Array => (Form::Gradient2d, call.ddx, call.ddy),
                Dimension::D3 => (Form::Gradient3d, call.ddx, call.ddy),
                Dimension::Cube | Dimension::CubeArray => (Form::GradientCube, call.ddx, call.ddy),
            },
        };
        match argument {
            Value::NONE => plan!(Syntax::Nothing),
            _ => plan!(syntax, value, argument.0, second.0),
        }
    }

    /// The channel of a gather, which Metal takes only after an offset.
    #[inline]
    const fn put_channel(&mut self, call: &TextureCall) {
        let Op::Scalar(channel) = self.values[call.component.0 as usize].op else {
            return;
        };
        if call.offset.0 == 0 && !self.texture_of(call).0.is_cube() {
            self.out.text.put(piece!(", int2(0)"));
        }
        self.out.text.put_str(", metal::component::");
        self.out.text.put(Piece::of_byte(b"xyzw"[channel as usize]));
    }
}
