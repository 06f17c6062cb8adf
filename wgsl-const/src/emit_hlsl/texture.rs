//! Textures: their types, which template a call takes, and its arguments.
//!
//! Direct3D itself reads zero outside a texture, drops a write there, and clamps a sampled layer.

use super::Emitter;
use super::syntax::{Form, Own};
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Plan, Syntax, plan};
use crate::ir::{
    Access, Builtin, Dimension, Op, Scalar, TextureCall, TextureClass, TypeId, TypeKind, Value,
};

static DIMENSIONS: [Piece; Dimension::COUNT] =
    Piece::each(&["1D", "2D", "2DArray", "3D", "Cube", "CubeArray"]);
static CHANNELS: [Piece; 4] = Piece::each(&["Red", "Green", "Blue", "Alpha"]);

/// Whether it is an `RWTexture`. A storage texture that is only read is a plain one.
#[inline]
pub const fn is_writable(class: TextureClass) -> bool {
    matches!(
        class,
        TextureClass::Storage(_, Access::Write | Access::ReadWrite)
    )
}

#[inline]
const fn is_multisampled(class: TextureClass) -> bool {
    matches!(
        class,
        TextureClass::Multisampled(_) | TextureClass::DepthMultisampled
    )
}

#[inline]
const fn has_levels(class: TextureClass) -> bool {
    !is_writable(class) && !is_multisampled(class)
}

impl Emitter<'_> {
    #[inline]
    pub(super) const fn put_texture_type(&mut self, dimension: Dimension, class: TextureClass) {
        use TextureClass::*;
        let text = &mut self.out.text;
        let kind = if is_writable(class) {
            piece!("RWTexture")
        } else {
            piece!("Texture")
        };
        text.put_pair(kind, DIMENSIONS[dimension as usize]);
        text.put(if is_multisampled(class) {
            piece!("MS<")
        } else {
            piece!("<")
        });
        let texel = match class {
            Sampled(scalar) | Multisampled(scalar) => TypeId::vector(scalar, 4),
            Depth | DepthMultisampled => TypeId::F32,
            External => TypeId::vector(Scalar::F32, 4),
            Storage(format, _) => {
                match format.name().as_bytes() {
                    [.., b'u', b'n', b'o', b'r', b'm'] => text.put(piece!("unorm ")),
                    [.., b's', b'n', b'o', b'r', b'm'] => text.put(piece!("snorm ")),
                    _ => {}
                }
                TypeId::vector(format.channel(), 4)
            }
        };
        self.put_type(texel);
        self.out.text.put(piece!(">"));
    }

    #[inline]
    const fn texture_kind(&self, ty: TypeId) -> (Dimension, TextureClass) {
        match self.types[ty.0 as usize].kind {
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
        let ty = self.values[call.texture.0 as usize].ty;
        let (dimension, class) = self.texture_kind(ty);
        let (template, first) = match hole {
            Own::Call => (form_of(builtin, dimension, class) as usize, call.texture),
            Own::Sampler => (Syntax::Operand as usize, call.sampler),
            Own::At => match dimension {
                Dimension::D2Array => (Form::Layered as usize, call.layer),
                Dimension::CubeArray => (Form::LayeredCube as usize, call.layer),
                _ => (Syntax::Operand as usize, call.coordinates),
            },
            Own::Offset => (Form::Argument as usize, call.offset),
            Own::Option => return plan_option(value, call),
            Own::Layer => (Form::Argument as usize, call.layer),
            Own::Level if call.level.0 != 0 => (Form::Argument as usize, call.level),
            Own::Texel => (Syntax::Operand as usize, call.texel),
            Own::TexelAt => {
                let count = dimension.coordinates() + dimension.is_arrayed() as u32;
                self.put_type(TypeId::vector(
                    Scalar::I32,
                    count + has_levels(class) as u32,
                ));
                (Form::TexelAt as usize, call.texture)
            }
            _ => {
                self.put_texture_text(hole, ty, call);
                return plan!(Syntax::Nothing);
            }
        };
        match first {
            Value::NONE => plan!(Syntax::Nothing),
            _ => plan!(template, value, first.0, call.coordinates.0),
        }
    }

    /// Fills a hole that takes no operand, in a call on a texture of type `ty`.
    #[inline]
    const fn put_texture_text(&mut self, hole: Own, ty: TypeId, call: &TextureCall) {
        match hole {
            Own::Level if has_levels(self.texture_kind(ty).1) => self.out.text.put(piece!(", 0")),
            Own::Channel if let Op::Scalar(channel) = self.values[call.component.0 as usize].op => {
                self.out.text.put(CHANNELS[channel as usize]);
            }
            Own::Size => {
                let number = &mut self.facts[ty.0 as usize].measured;
                if *number == 0 {
                    self.sized_textures += 1;
                    *number = self.sized_textures;
                }
                self.out
                    .text
                    .put_pair(piece!("_measure"), Piece::decimal(*number));
            }
            _ => {}
        }
    }

    /// Defines the function that gives a texture's width, height, depth or layers, and levels or samples.
    #[inline]
    pub(super) const fn define_measure(&mut self, ty: TypeId) {
        let (dimension, class) = self.texture_kind(ty);
        let number = Piece::decimal(self.facts[ty.0 as usize].measured);
        self.out.text.put_pair(piece!("\nuint4 _measure"), number);
        self.out.text.put(piece!("("));
        self.put_type(ty);
        let text = &mut self.out.text;
        text.put(if has_levels(class) {
            piece!(" _t, uint _lod")
        } else {
            piece!(" _t")
        });
        text.put_str(") {\n\tuint4 _size = 1u;\n\t_t.GetDimensions(");
        if has_levels(class) {
            text.put(piece!("_lod, "));
        }
        text.put_str(match dimension {
            Dimension::D1 => "_size.x",
            Dimension::D2 | Dimension::Cube => "_size.x, _size.y",
            _ => "_size.x, _size.y, _size.z",
        });
        if !is_writable(class) {
            text.put(piece!(", _size.w"));
        }
        text.put_str(");\n\treturn _size;\n}\n");
    }
}

#[inline]
const fn form_of(builtin: Builtin, dimension: Dimension, class: TextureClass) -> Form {
    use Builtin::*;
    match (builtin, dimension) {
        (TextureSample, _) => Form::Sample,
        (TextureSampleLevel, _) => Form::SampleLevel,
        (TextureLoad, _) if is_writable(class) => Form::ReadTexel,
        (TextureLoad, _) => Form::LoadTexel,
        (TextureStore, _) => Form::WriteTexel,
        (TextureDimensions, Dimension::D1) => Form::Size1d,
        (TextureDimensions, Dimension::D3) => Form::Size3d,
        (TextureDimensions, _) => Form::Size2d,
        (TextureNumLayers, _) => Form::Layers,
        (TextureNumLevels | TextureNumSamples, _) => Form::Levels,
        (TextureGather, _) => Form::Gather,
        (TextureGatherCompare, _) => Form::GatherCompare,
        (TextureSampleBaseClampToEdge, _) => Form::SampleInside,
        (TextureSampleBias, _) => Form::SampleBias,
        (TextureSampleGrad, _) => Form::SampleGrad,
        (TextureSampleCompare, _) => Form::SampleCompare,
        (TextureSampleCompareLevel, _) => Form::SampleCompareBase,
        _ => panic!("no other builtin takes a texture"),
    }
}

/// The argument after the coordinates. A call has at most one of these.
#[inline]
const fn plan_option(value: u32, call: &TextureCall) -> Plan {
    match call.reference.0 | call.sample.0 {
        0 if call.bias.0 != 0 => plan!(Form::Bias, value, call.bias.0),
        0 if call.ddx.0 != 0 => plan!(Form::Gradients, value, call.ddx.0, call.ddy.0),
        0 if call.sampler.0 != 0 => plan!(Form::Argument, value, call.level.0),
        0 => plan!(Syntax::Nothing),
        argument => plan!(Form::Argument, value, argument),
    }
}
