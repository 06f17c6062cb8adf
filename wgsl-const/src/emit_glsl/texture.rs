//! Textures. Each pair of a texture and a sampler is one uniform. A texture that is only loaded from
//! or measured goes through one of its pairs, or else is a uniform by itself. A 1D texture is a 2D one
//! of one row.

use super::Emitter;
use super::interface::{GlslRole, Row};
use super::made::Purpose;
use super::syntax::{Form, Own};
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Plan, Syntax, plan};
use crate::ir::{
    Access, Builtin, Dimension, Op, Scalar, TexelFormat, TextureCall, TextureClass, TypeId,
    TypeKind, Value,
};

/// GLSL ES's name for the format of an image, if it has that format.
#[inline]
pub const fn image_format(format: TexelFormat) -> Option<&'static str> {
    use TexelFormat::*;
    Some(match format {
        Rgba8Unorm => "rgba8",
        Rgba8Snorm => "rgba8_snorm",
        Rgba8Uint => "rgba8ui",
        Rgba8Sint => "rgba8i",
        Rgba16Uint => "rgba16ui",
        Rgba16Sint => "rgba16i",
        Rgba16Float => "rgba16f",
        R32Uint => "r32ui",
        R32Sint => "r32i",
        R32Float => "r32f",
        Rgba32Uint => "rgba32ui",
        Rgba32Sint => "rgba32i",
        Rgba32Float => "rgba32f",
        _ => return None,
    })
}

/// One call, with what its holes ask about.
struct Site<'a> {
    at: u32,
    builtin: Builtin,
    call: &'a TextureCall,
    dimension: Dimension,
    class: TextureClass,
}

impl Site<'_> {
    #[inline]
    const fn gathers(&self) -> bool {
        matches!(
            self.builtin,
            Builtin::TextureGather | Builtin::TextureGatherCompare
        )
    }

    #[inline]
    const fn is_multisampled(&self) -> bool {
        matches!(
            self.class,
            TextureClass::Multisampled(_) | TextureClass::DepthMultisampled
        )
    }

    /// Whether it has to be given its derivatives: GLSL ES has no `textureOffset` for a
    /// `sampler2DArrayShadow`.
    #[inline]
    const fn lacks_offset(&self) -> bool {
        matches!(self.builtin, Builtin::TextureSampleCompare)
            && self.call.layer.0 != 0
            && self.call.offset.0 != 0
    }
}

impl<'a> Emitter<'a> {
    /// Adds the row of the pair that `call` samples through, if it has a sampler.
    #[inline]
    pub(super) const fn note_pair(&mut self, call: &TextureCall) {
        if let Op::Global(_) = self.values[call.sampler.0 as usize].op
            && let Op::Global(_) = self.values[call.texture.0 as usize].op
            && call.sampler.0 != Value::NONE.0
        {
            self.row(GlslRole::Sampler, call.texture, call.sampler);
        }
    }

    #[inline]
    pub(super) const fn texture_type(&self, texture: Value) -> (Dimension, TextureClass) {
        match self.types[self.values[texture.0 as usize].ty.0 as usize].kind {
            TypeKind::Texture { dimension, class } => (dimension, class),
            _ => panic!("a texture call has a texture"),
        }
    }

    #[inline]
    pub(super) const fn compares(&self, sampler: Value) -> bool {
        sampler.0 != Value::NONE.0
            && matches!(
                self.values[sampler.0 as usize].ty,
                TypeId::SAMPLER_COMPARISON
            )
    }

    /// Writes the declaration of a sampler or image, up to its name.
    #[inline]
    pub(super) const fn put_texture_type(&mut self, row: &Row) {
        use TextureClass::*;
        let (dimension, class) = self.texture_type(row.variable);
        let mut kind = piece!("sampler");
        if let (GlslRole::Image, Storage(format, access)) = (row.role, class)
            && let Some(format) = image_format(format)
        {
            kind = piece!("image");
            self.out.text.put(piece!("layout("));
            self.out.text.put_str(format);
            let slot = self.slot(self.global(row.variable));
            self.out
                .text
                .put_pair(piece!(", binding = "), Piece::decimal(slot));
            self.out.text.put(match access {
                Access::Read => piece!(") readonly "),
                Access::Write => piece!(") writeonly "),
                _ if self.state.is_coherent => piece!(") coherent "),
                _ => piece!(") "),
            });
        }
        let channel = match class {
            Sampled(scalar) | Multisampled(scalar) => scalar,
            Storage(format, _) => format.channel(),
            _ => Scalar::F32,
        };
        let qualifiers = match channel {
            Scalar::I32 => piece!("uniform highp i"),
            Scalar::U32 => piece!("uniform highp u"),
            _ => piece!("uniform highp "),
        };
        self.out.text.put_pair(qualifiers, kind);
        self.out.text.put(match (dimension, class) {
            (_, Multisampled(_) | DepthMultisampled) => piece!("2DMS"),
            (Dimension::D2Array, _) => piece!("2DArray"),
            (Dimension::D3, _) => piece!("3D"),
            (Dimension::Cube, _) => piece!("Cube"),
            _ => piece!("2D"),
        });
        self.out.text.put(match self.compares(row.partner) {
            true => piece!("Shadow "),
            false => piece!(" "),
        });
    }

    /// Fills a hole of the texture call `at`.
    #[inline]
    pub(super) const fn texture_hole(&mut self, hole: Own, at: u32) -> Plan {
        let Op::Texture(builtin, call) = self.values[at as usize].op else {
            panic!("this hole is for a texture call")
        };
        let call = &self.module.texture_calls[call as usize];
        let (dimension, class) = self.texture_type(call.texture);
        let site = Site {
            at,
            builtin,
            call,
            dimension,
            class,
        };
        match hole {
            Own::Call => return self.plan_texture_call(&site),
            Own::Unit => self.put_unit(&site),
            Own::Texel => {
                let form = match dimension {
                    Dimension::D1 => Form::TexelOfLine,
                    Dimension::D2Array => Form::TexelOfLayer,
                    Dimension::D3 => Form::Texel3,
                    _ => Form::Texel2,
                };
                return plan!(form, at, call.coordinates.0, call.layer.0);
            }
            // A depth comes as the first of four channels, unless it has been compared.
            Own::Depth => {
                if let TextureClass::Depth | TextureClass::DepthMultisampled = class
                    && call.reference.0 == 0
                    && !site.gathers()
                {
                    self.out.text.put(piece!(".x"));
                }
            }
            Own::Level => return self.plan_level(&site),
            Own::Limit => {
                let role = match site.is_multisampled() {
                    true => GlslRole::Samples,
                    false => GlslRole::Levels,
                };
                self.put_row_name(role, call.texture, Value::NONE);
            }
            _ => return self.sampling_hole(hole, &site),
        }
        plan!(Syntax::Nothing)
    }

    #[inline]
    const fn is_image(&self, site: &Site) -> bool {
        matches!(site.class, TextureClass::Storage(..)) && !self.state.is_kernel
    }

    /// Whether the call takes a level that may not be the first.
    #[inline]
    const fn has_level(&self, call: &TextureCall) -> bool {
        call.level.0 != 0 && !matches!(self.values[call.level.0 as usize].op, Op::Scalar(0))
    }

    #[inline]
    const fn plan_texture_call(&self, site: &Site) -> Plan {
        use Builtin::*;
        let (call, is_image) = (site.call, self.is_image(site));
        let is_output = call.texture.0 == self.state.output.0;
        let (form, operand) = match site.builtin {
            TextureLoad if is_image => (Form::ImageLoad, 0),
            TextureLoad if site.is_multisampled() => (Form::FetchSample, 0),
            TextureLoad if self.has_level(call) => (Form::FetchLevel, 0),
            TextureLoad => (Form::Fetch, 0),
            TextureStore if is_output => (Form::OutputTexel, call.texel.0),
            TextureStore => (Form::ImageStore, call.texel.0),
            TextureDimensions if is_output => (Form::OutputSize, 0),
            TextureDimensions if is_image => (Form::ImageSize, 0),
            TextureDimensions => (Form::Size, 0),
            TextureNumLayers if is_image => (Form::ImageLayers, 0),
            TextureNumLayers => (Form::Layers, 0),
            TextureNumLevels | TextureNumSamples => (Form::Count, 0),
            TextureSampleBaseClampToEdge => (Form::SampleInside, call.coordinates.0),
            _ => (Form::Sample, 0),
        };
        plan!(form, site.at, operand)
    }

    /// Writes the uniform that the call goes through.
    #[inline]
    const fn put_unit(&mut self, site: &Site) {
        let TextureCall {
            texture,
            mut sampler,
            ..
        } = *site.call;
        if self.is_image(site) {
            return self.put_row_name(GlslRole::Image, texture, Value::NONE);
        }
        if let Value::NONE = sampler {
            sampler = self.first_samplers[texture.0 as usize];
        }
        self.put_row_name(GlslRole::Sampler, texture, sampler);
    }

    /// The level or sample of a load or a size, clamped, with its comma.
    #[inline]
    const fn plan_level(&mut self, site: &Site) -> Plan {
        let (call, loads) = (site.call, matches!(site.builtin, Builtin::TextureLoad));
        match (site.is_multisampled(), self.has_level(call)) {
            (true, _) if loads => return plan!(Form::LevelArgument, site.at, call.sample.0),
            (true, _) => {}
            (false, true) if loads => return plan!(Form::FetchedLevel, site.at, call.level.0),
            (false, true) => return plan!(Form::LevelArgument, site.at, call.level.0),
            (false, false) => self.out.text.put(piece!(", 0")),
        }
        plan!(Syntax::Nothing)
    }

    /// Fills a hole of [`Form::Sample`].
    #[inline]
    const fn sampling_hole(&mut self, hole: Own, site: &Site) -> Plan {
        let (at, call) = (site.at, site.call);
        match hole {
            Own::Function => {
                self.out.text.put(function_name(site));
                if call.offset.0 != 0 {
                    self.out.text.put(piece!("Offset"));
                }
            }
            Own::Position => return plan_position(site),
            Own::Reference if call.layer.0 != 0 => {
                return plan!(Form::Argument, at, call.reference.0);
            }
            Own::Scratch => self.put_scratch(site),
            Own::Detail => return self.plan_detail(site),
            Own::Shift if call.offset.0 != 0 => return plan!(Form::Argument, at, call.offset.0),
            Own::Last if call.bias.0 != 0 => return plan!(Form::Bias, at, call.bias.0),
            Own::Last if call.component.0 != 0 => {
                return plan!(Form::IntArgument, at, call.component.0);
            }
            _ => {}
        }
        plan!(Syntax::Nothing)
    }

    #[inline]
    const fn put_scratch(&mut self, site: &Site) {
        let ty = TypeId::vector(Scalar::F32, 2);
        self.put_made(Purpose::Scratch, ty, Value(site.at));
    }

    /// What follows the position: a level, gradients, or the depth that a gather compares with.
    #[inline]
    const fn plan_detail(&mut self, site: &Site) -> Plan {
        let (at, call) = (site.at, site.call);
        match (site.builtin, site.dimension) {
            (Builtin::TextureSampleLevel, _) => {
                return match site.class {
                    TextureClass::Depth => plan!(Form::FloatArgument, at, call.level.0),
                    _ => plan!(Form::Argument, at, call.level.0),
                };
            }
            (Builtin::TextureSampleGrad, _) => {
                return plan!(Form::Arguments, at, call.ddx.0, call.ddy.0);
            }
            (Builtin::TextureGatherCompare, _) => {
                return plan!(Form::Argument, at, call.reference.0);
            }
            (Builtin::TextureSampleCompareLevel, Dimension::D2) => {
                self.out.text.put(piece!(", 0.0"));
            }
            (Builtin::TextureSampleCompareLevel, Dimension::Cube) => {
                self.out.text.put_str(", vec3(0.0), vec3(0.0)");
            }
            (Builtin::TextureSampleCompareLevel, _) => {
                self.out.text.put_str(", vec2(0.0), vec2(0.0)");
            }
            _ if site.lacks_offset() => {
                self.out.text.put(piece!(", dFdx("));
                self.put_scratch(site);
                self.out.text.put(piece!("), dFdy("));
                self.put_scratch(site);
                self.out.text.put(piece!(")"));
            }
            _ => {}
        }
        plan!(Syntax::Nothing)
    }
}

/// Only a `sampler2DShadow` has `textureLod`. For the others, gradients of zero give the first level.
#[inline]
const fn function_name(site: &Site) -> Piece {
    match (site.builtin, site.dimension) {
        (Builtin::TextureSampleLevel, _) | (Builtin::TextureSampleCompareLevel, Dimension::D2) => {
            piece!("textureLod")
        }
        (Builtin::TextureSampleGrad | Builtin::TextureSampleCompareLevel, _) => {
            piece!("textureGrad")
        }
        _ if site.lacks_offset() => piece!("textureGrad"),
        _ if site.gathers() => piece!("textureGather"),
        _ => piece!("texture"),
    }
}

/// The coordinates, with the layer and the depth to compare with as further components.
#[inline]
const fn plan_position(site: &Site) -> Plan {
    let (at, call) = (site.at, site.call);
    let reference = if site.gathers() { 0 } else { call.reference.0 };
    let (form, second) = match (site.dimension, call.layer.0, reference) {
        (Dimension::D1, ..) => (Form::Line, 0),
        (_, 0, 0) => return plan!(Syntax::Operand, at, call.coordinates.0),
        (Dimension::Cube, ..) => (Form::Join4, reference),
        (_, 0, third) | (_, third, 0) => (Form::Join3, third),
        (_, layer, _) if site.lacks_offset() => (Form::JoinKept, layer),
        (_, layer, _) => (Form::Join4, layer),
    };
    plan!(form, at, call.coordinates.0, second)
}
