//! Image types and the texture builtins.
//!
//! A load clamps its level, coordinates, layer and sample. A store needs no guard, since Vulkan
//! drops a write outside the image, as WGSL wants. An atomic operation there is skipped.
//! An external texture is a plain 2D texture.

use super::binding_array::Handle;
use super::builtin::by_type;
use super::constants::Key;
use super::extensions::Extended;
use super::section::Operands;
use super::spec::{capability, class, dim, format, glsl, image, op};
use super::{Emitter, GLSL, Id};
use crate::ir::{
    Builtin, Dimension, Op, Scalar, Space, TexelFormat, TextureCall, TextureClass, TypeId,
    TypeKind, Value,
};

const VEC2_F32: TypeId = TypeId::vector(Scalar::F32, 2);
const VEC4_F32: TypeId = TypeId::vector(Scalar::F32, 4);

/// The image format, and whether it needs `StorageImageExtendedFormats`.
#[inline]
const fn image_format(texel: TexelFormat) -> (u32, bool) {
    use TexelFormat::*;
    match texel {
        Bgra8Unorm => (format::UNKNOWN, false),
        Rgba8Unorm => (format::RGBA8, false),
        Rgba8Snorm => (format::RGBA8_SNORM, false),
        Rgba8Uint => (format::RGBA8UI, false),
        Rgba8Sint => (format::RGBA8I, false),
        Rgba16Uint => (format::RGBA16UI, false),
        Rgba16Sint => (format::RGBA16I, false),
        Rgba16Float => (format::RGBA16F, false),
        R32Uint => (format::R32UI, false),
        R32Sint => (format::R32I, false),
        R32Float => (format::R32F, false),
        Rgba32Uint => (format::RGBA32UI, false),
        Rgba32Sint => (format::RGBA32I, false),
        Rgba32Float => (format::RGBA32F, false),
        R64Uint => (format::R64UI, false),
        Rg32Uint => (format::RG32UI, true),
        Rg32Sint => (format::RG32I, true),
        Rg32Float => (format::RG32F, true),
        Rgba16Unorm => (format::RGBA16, true),
        Rgba16Snorm => (format::RGBA16_SNORM, true),
        Rg8Unorm => (format::RG8, true),
        Rg8Snorm => (format::RG8_SNORM, true),
        Rg8Uint => (format::RG8UI, true),
        Rg8Sint => (format::RG8I, true),
        Rg16Unorm => (format::RG16, true),
        Rg16Snorm => (format::RG16_SNORM, true),
        Rg16Uint => (format::RG16UI, true),
        Rg16Sint => (format::RG16I, true),
        Rg16Float => (format::RG16F, true),
        R8Unorm => (format::R8, true),
        R8Snorm => (format::R8_SNORM, true),
        R8Uint => (format::R8UI, true),
        R8Sint => (format::R8I, true),
        R16Unorm => (format::R16, true),
        R16Snorm => (format::R16_SNORM, true),
        R16Uint => (format::R16UI, true),
        R16Sint => (format::R16I, true),
        R16Float => (format::R16F, true),
        Rgb10a2Unorm => (format::RGB10_A2, true),
        Rgb10a2Uint => (format::RGB10A2UI, true),
        Rg11b10Ufloat => (format::R11F_G11F_B10F, true),
    }
}

/// A loaded texture.
#[derive(Clone, Copy)]
struct Image {
    id: Id,
    handle: Handle,
    ty: TypeId,
    dimension: Dimension,
    class: TextureClass,
}

#[inline]
const fn is_multisampled(class: TextureClass) -> bool {
    matches!(
        class,
        TextureClass::Multisampled(_) | TextureClass::DepthMultisampled
    )
}

#[inline]
const fn is_depth(class: TextureClass) -> bool {
    matches!(class, TextureClass::Depth | TextureClass::DepthMultisampled)
}

/// Whether the texture has mip levels.
#[inline]
const fn has_levels(class: TextureClass) -> bool {
    matches!(
        class,
        TextureClass::Sampled(_) | TextureClass::Depth | TextureClass::External
    )
}

/// The components of a size, without the layers.
#[inline]
const fn extents(dimension: Dimension) -> u32 {
    if dimension.is_cube() {
        2
    } else {
        dimension.coordinates()
    }
}

impl Emitter<'_> {
    #[inline]
    pub(super) const fn image_type(&mut self, dimension: Dimension, class: TextureClass) -> Id {
        let (channel, (format, is_extended), is_storage) = match class {
            TextureClass::Sampled(scalar) | TextureClass::Multisampled(scalar) => {
                (scalar, (format::UNKNOWN, false), false)
            }
            TextureClass::Storage(texel, _) => (texel.channel(), image_format(texel), true),
            _ => (Scalar::F32, (format::UNKNOWN, false), false),
        };
        let depth = is_depth(class) as u32;
        let samples = is_multisampled(class) as u32;
        let usage = 1 + is_storage as u32;
        let key = format << 16 | (channel as u32) << 8 | usage << 2 | depth << 1 | samples;
        let id = self.intern(Key::Image, dimension as u32, key);
        if !self.interner.is_new {
            return id;
        }
        if is_extended {
            self.require(capability::STORAGE_IMAGE_EXTENDED_FORMATS);
        }
        if let Scalar::U64 = channel {
            self.require_extended(Extended::Int64Image);
        }
        let dim = match dimension {
            Dimension::D1 => {
                self.require(if is_storage {
                    capability::IMAGE_1D
                } else {
                    capability::SAMPLED_1D
                });
                dim::D1
            }
            Dimension::D2 | Dimension::D2Array => dim::D2,
            Dimension::D3 => dim::D3,
            Dimension::Cube => dim::CUBE,
            Dimension::CubeArray => {
                self.require(capability::SAMPLED_CUBE_ARRAY);
                dim::CUBE
            }
        };
        let channel = self.plain_type(TypeId::vector(channel, 1));
        let layered = dimension.is_arrayed() as u32;
        self.declarations.put8(
            op::TYPE_IMAGE,
            id,
            channel,
            dim,
            depth,
            layered,
            samples,
            usage,
            format,
        );
        id
    }

    #[inline]
    pub(super) const fn texture_builtin(
        &mut self,
        builtin: Builtin,
        call: &TextureCall,
        ty: TypeId,
    ) -> Id {
        let texture = self.values[call.texture.0 as usize].ty;
        let TypeKind::Texture { dimension, class } = self.types[texture.0 as usize].kind else {
            unreachable!()
        };
        let handle = self.handle(call.texture);
        let image = Image {
            id: self.load_handle(handle, texture),
            handle,
            ty: texture,
            dimension,
            class,
        };
        match builtin {
            Builtin::TextureLoad => self.load_texel(image, call, ty),
            Builtin::TextureStore => self.store_texel(image, call),
            Builtin::TextureDimensions => {
                let level = self.level_or_zero(image, call.level);
                let size = self.query_size(image, level);
                if dimension.is_arrayed() {
                    self.op4(op::VECTOR_SHUFFLE, ty, size, size, 0, 1)
                } else {
                    size
                }
            }
            Builtin::TextureNumLayers => {
                let level = self.level_or_zero(image, Value::NONE);
                let size = self.query_size(image, level);
                self.op2(op::COMPOSITE_EXTRACT, ty, size, 2)
            }
            Builtin::TextureNumLevels => self.query(op::IMAGE_QUERY_LEVELS, image),
            Builtin::TextureNumSamples => self.query(op::IMAGE_QUERY_SAMPLES, image),
            _ if call.sampler.0 == 0 => self.texel_atomic(builtin, image, call),
            _ => self.sample(builtin, image, call, ty),
        }
    }

    /// The id of a level, which is 0 if the texture has no levels.
    #[inline]
    const fn level_or_zero(&mut self, image: Image, level: Value) -> Id {
        match level {
            _ if !has_levels(image.class) => 0,
            Value::NONE => self.uint(0),
            _ => self.value(level),
        }
    }

    #[inline]
    const fn query(&mut self, opcode: u32, image: Image) -> Id {
        self.require(capability::IMAGE_QUERY);
        self.op1(opcode, TypeId::U32, image.id)
    }

    /// The size, followed by the layers if there are any.
    #[inline]
    const fn query_size(&mut self, image: Image, level: Id) -> Id {
        self.require(capability::IMAGE_QUERY);
        let ty = TypeId::vector(
            Scalar::U32,
            extents(image.dimension) + image.dimension.is_arrayed() as u32,
        );
        match level {
            0 => self.op1(op::IMAGE_QUERY_SIZE, ty, image.id),
            _ => self.op2(op::IMAGE_QUERY_SIZE_LOD, ty, image.id, level),
        }
    }

    /// The coordinates with the layer appended, and their type.
    #[inline]
    const fn coordinates(&mut self, call: &TextureCall) -> (Id, TypeId) {
        let id = self.value(call.coordinates);
        let ty = self.values[call.coordinates.0 as usize].ty;
        if call.layer.0 == 0 {
            return (id, ty);
        }
        let layer = self.convert(call.layer, ty.component());
        let longer = ty.resized(ty.rows() + 1);
        (self.op2(op::COMPOSITE_CONSTRUCT, longer, id, layer), longer)
    }

    /// `index` as unsigned, or `count - 1` if that is less.
    #[inline]
    pub(super) const fn clamp_below(&mut self, index: Id, count: Id, ty: TypeId) -> Id {
        let one = self.repeated(ty, 1);
        let last = self.op2(op::I_SUB, ty, count, one);
        self.glsl2(glsl::U_MIN, ty, index, last)
    }

    /// A level or sample index, clamped to what the query `opcode` counts.
    #[inline]
    const fn clamp_by_query(&mut self, index: Value, opcode: u32, image: Image) -> Id {
        if index.0 == 0 || matches!(self.values[index.0 as usize].op, Op::Scalar(0)) {
            return self.uint(0);
        }
        let (index, count) = (self.value(index), self.query(opcode, image));
        self.clamp_below(index, count, TypeId::U32)
    }

    #[inline]
    const fn load_texel(&mut self, image: Image, call: &TextureCall, ty: TypeId) -> Id {
        let level = if has_levels(image.class) {
            self.clamp_by_query(call.level, op::IMAGE_QUERY_LEVELS, image)
        } else {
            0
        };
        let ((coordinates, shape), size) = (self.coordinates(call), self.query_size(image, level));
        let coordinates = self.clamp_below(coordinates, size, shape.with_scalar(Scalar::U32));
        let (operand, value) = match image.class {
            TextureClass::Storage(texel, _) => {
                if let TexelFormat::Bgra8Unorm = texel {
                    self.require(capability::STORAGE_IMAGE_READ_WITHOUT_FORMAT);
                }
                return self.op2(op::IMAGE_READ, ty, image.id, coordinates);
            }
            _ if level == 0 => (
                image::SAMPLE,
                self.clamp_by_query(call.sample, op::IMAGE_QUERY_SAMPLES, image),
            ),
            _ => (image::LOD, level),
        };
        let texel = self.op4(
            op::IMAGE_FETCH,
            ty.resized(4),
            image.id,
            coordinates,
            operand,
            value,
        );
        if is_depth(image.class) {
            self.op2(op::COMPOSITE_EXTRACT, ty, texel, 0)
        } else {
            texel
        }
    }

    #[inline]
    const fn store_texel(&mut self, image: Image, call: &TextureCall) -> Id {
        if let TextureClass::Storage(TexelFormat::Bgra8Unorm, _) = image.class {
            self.require(capability::STORAGE_IMAGE_WRITE_WITHOUT_FORMAT);
        }
        let ((coordinates, _), texel) = (self.coordinates(call), self.value(call.texel));
        let mask = self.begin_write(Space::Handle);
        self.code
            .put3(op::IMAGE_WRITE, image.id, coordinates, texel);
        self.end_write(mask);
        0
    }

    #[inline]
    const fn texel_atomic(&mut self, builtin: Builtin, image: Image, call: &TextureCall) -> Id {
        let ((coordinates, shape), size) = (self.coordinates(call), self.query_size(image, 0));
        let mut is_inside = self.op2(
            op::U_LESS_THAN,
            shape.with_scalar(Scalar::Bool),
            coordinates,
            size,
        );
        if shape.is_vector() {
            is_inside = self.op1(op::ALL, TypeId::BOOL, is_inside);
        }
        let (mask, inside) = (
            self.begin_write(Space::Handle),
            self.begin_branch(is_inside, true),
        );
        let ty = self.values[call.texel.0 as usize].ty;
        if let TypeId::U64 = ty {
            self.require(capability::INT64_ATOMICS);
        }
        let (channel, zero) = (self.plain_type(ty), self.uint(0));
        let (type_id, texel) = (self.pointer_to(channel, class::IMAGE), self.fresh(1));
        self.code.put5(
            op::IMAGE_TEXEL_POINTER,
            type_id,
            texel,
            image.handle.pointer,
            coordinates,
            zero,
        );
        self.marked(texel, image.handle.is_non_uniform);
        let opcode = match builtin {
            Builtin::TextureAtomicAdd => op::ATOMIC_I_ADD,
            Builtin::TextureAtomicAnd => op::ATOMIC_AND,
            Builtin::TextureAtomicMax => by_type(ty, 0, op::ATOMIC_S_MAX, op::ATOMIC_U_MAX),
            Builtin::TextureAtomicMin => by_type(ty, 0, op::ATOMIC_S_MIN, op::ATOMIC_U_MIN),
            Builtin::TextureAtomicOr => op::ATOMIC_OR,
            _ => op::ATOMIC_XOR,
        };
        let (scope, operand) = (self.atomic_scope(Space::Handle), self.value(call.texel));
        self.op4(opcode, ty, texel, scope, zero, operand);
        self.end_branch(inside);
        self.end_write(mask);
        0
    }

    #[inline]
    const fn sampled_image(&mut self, image: Image, sampler: Value) -> Id {
        let image_type = self.plain_type(image.ty);
        let type_id = self.intern(Key::SampledImage, 0, image_type);
        if self.interner.is_new {
            self.declarations
                .put2(op::TYPE_SAMPLED_IMAGE, type_id, image_type);
        }
        let handle = self.handle(sampler);
        let sampler = self.load_handle(handle, TypeId::SAMPLER);
        let id = self.fresh(1);
        self.code
            .put4(op::SAMPLED_IMAGE, type_id, id, image.id, sampler);
        self.marked(id, image.handle.is_non_uniform || handle.is_non_uniform)
    }

    /// Coordinates kept half a texel from each edge.
    #[inline]
    const fn clamp_to_edge(&mut self, image: Image, coordinates: Id) -> Id {
        let level = self.uint(0);
        let size = self.query_size(image, level);
        let size = self.op1(op::CONVERT_U_TO_F, VEC2_F32, size);
        let (half, one) = (
            self.repeated(VEC2_F32, 0.5f32.to_bits()),
            self.small(VEC2_F32, 1),
        );
        let low = self.op2(op::F_DIV, VEC2_F32, half, size);
        let high = self.op2(op::F_SUB, VEC2_F32, one, low);
        self.op5(
            op::EXT_INST,
            VEC2_F32,
            GLSL,
            glsl::F_CLAMP,
            coordinates,
            low,
            high,
        )
    }

    /// Every builtin that takes a sampler.
    #[inline]
    const fn sample(
        &mut self,
        builtin: Builtin,
        image: Image,
        call: &TextureCall,
        ty: TypeId,
    ) -> Id {
        use Builtin::*;
        let (mut coordinates, _) = self.coordinates(call);
        if let TextureSampleBaseClampToEdge = builtin {
            coordinates = self.clamp_to_edge(image, coordinates);
        }
        let third = match builtin {
            TextureGather => match self.known_components(call.component) {
                Some([channel, ..]) => self.uint(channel),
                None => self.uint(0),
            },
            _ if call.reference.0 != 0 => self.value(call.reference),
            _ => 0,
        };
        let mut operands = [0, coordinates, third, 0, 0, 0, 0, 0];
        let count = self.image_operands(builtin, call, &mut operands, 2 + (third != 0) as usize);
        operands[0] = self.sampled_image(image, call.sampler);

        let opcode = match builtin {
            TextureGather => op::IMAGE_GATHER,
            TextureGatherCompare => op::IMAGE_DREF_GATHER,
            TextureSampleCompare => op::IMAGE_SAMPLE_DREF_IMPLICIT_LOD,
            TextureSampleCompareLevel => op::IMAGE_SAMPLE_DREF_EXPLICIT_LOD,
            TextureSample | TextureSampleBias => op::IMAGE_SAMPLE_IMPLICIT_LOD,
            _ => op::IMAGE_SAMPLE_EXPLICIT_LOD,
        };
        if third == 0 && is_depth(image.class) {
            let texel = self.op_with(opcode, VEC4_F32, operands, count);
            return self.op2(op::COMPOSITE_EXTRACT, ty, texel, 0);
        }
        self.op_with(opcode, ty, operands, count)
    }

    /// Puts the optional operands and their mask at `start`, and returns the new count.
    #[inline]
    const fn image_operands(
        &mut self,
        builtin: Builtin,
        call: &TextureCall,
        operands: &mut Operands,
        start: usize,
    ) -> usize {
        let (mut mask, first, second) = match builtin {
            Builtin::TextureSampleBias => {
                let (low, high) = (
                    self.scalar(TypeId::F32, (-16f32).to_bits()),
                    self.scalar(TypeId::F32, 15.99f32.to_bits()),
                );
                let bias = self.value(call.bias);
                (
                    image::BIAS,
                    self.op5(
                        op::EXT_INST,
                        TypeId::F32,
                        GLSL,
                        glsl::F_CLAMP,
                        bias,
                        low,
                        high,
                    ),
                    0,
                )
            }
            Builtin::TextureSampleLevel => (image::LOD, self.convert(call.level, TypeId::F32), 0),
            Builtin::TextureSampleCompareLevel | Builtin::TextureSampleBaseClampToEdge => {
                (image::LOD, self.scalar(TypeId::F32, 0), 0)
            }
            Builtin::TextureSampleGrad => (image::GRAD, self.value(call.ddx), self.value(call.ddy)),
            _ => (0, 0, 0),
        };
        (operands[start + 1], operands[start + 2]) = (first, second);
        let mut count = start + 1 + (first != 0) as usize + (second != 0) as usize;
        if call.offset.0 != 0 {
            mask |= image::CONST_OFFSET;
            operands[count] = self.value(call.offset);
            count += 1;
        }
        operands[start] = mask;
        if mask == 0 { start } else { count }
    }
}
