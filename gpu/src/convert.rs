//! Reflection's words in wgpu's terms.
//!
//! Reflection's enums may grow, so each match has an arm for what this version has never seen.

use wgsl_const::host::{VertexAttribute, VertexComponent};
use wgsl_const::reflect::{
    Access, Resource, ResourceKind, SampleType, Stage, TexelFormat, TextureDimension, TypeKind,
};

pub(crate) fn stage(stage: Stage) -> wgpu::ShaderStages {
    match stage {
        Stage::Vertex => wgpu::ShaderStages::VERTEX,
        Stage::Fragment => wgpu::ShaderStages::FRAGMENT,
        Stage::Compute => wgpu::ShaderStages::COMPUTE,
        _ => wgpu::ShaderStages::NONE,
    }
}

fn dimension(dimension: TextureDimension) -> Option<wgpu::TextureViewDimension> {
    use wgpu::TextureViewDimension as View;
    Some(match dimension {
        TextureDimension::D1 => View::D1,
        TextureDimension::D2 => View::D2,
        TextureDimension::D2Array => View::D2Array,
        TextureDimension::D3 => View::D3,
        TextureDimension::Cube => View::Cube,
        TextureDimension::CubeArray => View::CubeArray,
        _ => return None,
    })
}

macro_rules! texel_formats {
    ($($name:ident)*) => {
        /// Each format that WGSL has a name for, and wgpu's.
        pub const TEXEL_FORMATS: &[(TexelFormat, wgpu::TextureFormat)] =
            &[$((TexelFormat::$name, wgpu::TextureFormat::$name)),*];
    };
}

texel_formats! {
    Rgba8Unorm Rgba8Snorm Rgba8Uint Rgba8Sint Rgba16Unorm Rgba16Snorm Rgba16Uint Rgba16Sint
    Rgba16Float Rg8Unorm Rg8Snorm Rg8Uint Rg8Sint Rg16Unorm Rg16Snorm Rg16Uint Rg16Sint
    Rg16Float R32Uint R32Sint R32Float Rg32Uint Rg32Sint Rg32Float Rgba32Uint Rgba32Sint
    Rgba32Float Bgra8Unorm R8Unorm R8Snorm R8Uint R8Sint R16Unorm R16Snorm R16Uint R16Sint
    R16Float Rgb10a2Unorm Rgb10a2Uint Rg11b10Ufloat R64Uint
}

/// The layout entry's type for a resource, with nothing filtered and no dynamic offset.
pub fn binding_type(resource: Resource<'_>) -> Option<wgpu::BindingType> {
    let buffer = |ty| wgpu::BindingType::Buffer {
        ty,
        has_dynamic_offset: false,
        min_binding_size: resource
            .min_size()
            .and_then(|size| wgpu::BufferSize::new(size.into())),
    };
    Some(match (resource.kind(), resource.element().kind()) {
        (ResourceKind::UniformBuffer, _) => buffer(wgpu::BufferBindingType::Uniform),
        (ResourceKind::StorageBuffer, _) => buffer(wgpu::BufferBindingType::Storage {
            read_only: resource.access() == Access::Read,
        }),
        (
            _,
            TypeKind::Sampler {
                comparison: true, ..
            },
        ) => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        (
            _,
            TypeKind::Sampler {
                comparison: false, ..
            },
        ) => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering),
        (_, TypeKind::Texture(texture)) => wgpu::BindingType::Texture {
            sample_type: match texture.sample_type {
                SampleType::F32 => wgpu::TextureSampleType::Float { filterable: false },
                SampleType::I32 => wgpu::TextureSampleType::Sint,
                SampleType::U32 => wgpu::TextureSampleType::Uint,
                SampleType::Depth => wgpu::TextureSampleType::Depth,
                _ => return None,
            },
            view_dimension: dimension(texture.dimension)?,
            multisampled: texture.multisampled,
        },
        (
            _,
            TypeKind::StorageTexture {
                dimension: shape,
                format,
                access,
                ..
            },
        ) => wgpu::BindingType::StorageTexture {
            access: match access {
                Access::Read => wgpu::StorageTextureAccess::ReadOnly,
                Access::Write => wgpu::StorageTextureAccess::WriteOnly,
                Access::Atomic => wgpu::StorageTextureAccess::Atomic,
                _ => wgpu::StorageTextureAccess::ReadWrite,
            },
            format: TEXEL_FORMATS.iter().find(|pair| pair.0 == format)?.1,
            view_dimension: dimension(shape)?,
        },
        (_, TypeKind::ExternalTexture) => wgpu::BindingType::ExternalTexture,
        (_, TypeKind::AccelerationStructure { vertex_return, .. }) => {
            wgpu::BindingType::AccelerationStructure { vertex_return }
        }
        _ => return None,
    })
}

pub(crate) fn vertex_format(attribute: &VertexAttribute) -> Option<wgpu::VertexFormat> {
    use wgpu::VertexFormat as F;
    let narrow = |one, two, four| [Some(one), Some(two), None, Some(four)];
    let by_count = match attribute.component {
        VertexComponent::Uint8 => narrow(F::Uint8, F::Uint8x2, F::Uint8x4),
        VertexComponent::Sint8 => narrow(F::Sint8, F::Sint8x2, F::Sint8x4),
        VertexComponent::Unorm8 => narrow(F::Unorm8, F::Unorm8x2, F::Unorm8x4),
        VertexComponent::Snorm8 => narrow(F::Snorm8, F::Snorm8x2, F::Snorm8x4),
        VertexComponent::Uint16 => narrow(F::Uint16, F::Uint16x2, F::Uint16x4),
        VertexComponent::Sint16 => narrow(F::Sint16, F::Sint16x2, F::Sint16x4),
        VertexComponent::Unorm16 => narrow(F::Unorm16, F::Unorm16x2, F::Unorm16x4),
        VertexComponent::Snorm16 => narrow(F::Snorm16, F::Snorm16x2, F::Snorm16x4),
        VertexComponent::Float16 => narrow(F::Float16, F::Float16x2, F::Float16x4),
        VertexComponent::Float32 => {
            [F::Float32, F::Float32x2, F::Float32x3, F::Float32x4].map(Some)
        }
        VertexComponent::Uint32 => [F::Uint32, F::Uint32x2, F::Uint32x3, F::Uint32x4].map(Some),
        VertexComponent::Sint32 => [F::Sint32, F::Sint32x2, F::Sint32x3, F::Sint32x4].map(Some),
        VertexComponent::Unorm8Bgra => return Some(F::Unorm8x4Bgra),
        VertexComponent::Unorm10_10_10_2 => return Some(F::Unorm10_10_10_2),
        _ => return None,
    };
    *by_count.get(attribute.components.checked_sub(1)? as usize)?
}
