//! Holds what a user binds against the layout's entry for it.

use crate::Error;
use wgpu::{BindingResource, BindingType};

/// What a resource that wgpu refused evidently should have been. wgpu's own error has no name.
pub(crate) fn unmet_need(
    ty: BindingType,
    resource: &BindingResource<'_>,
    features: wgpu::Features,
) -> Option<&'static str> {
    use wgpu::{BufferUsages, TextureSampleType as Sample, TextureUsages};
    match (ty, resource) {
        (BindingType::Buffer { ty, .. }, BindingResource::Buffer(binding)) => {
            let (usage, need) = match ty {
                wgpu::BufferBindingType::Uniform => {
                    (BufferUsages::UNIFORM, "a buffer with the usage `UNIFORM`")
                }
                _ => (BufferUsages::STORAGE, "a buffer with the usage `STORAGE`"),
            };
            (!binding.buffer.usage().contains(usage)).then_some(need)
        }
        (BindingType::StorageTexture { format, .. }, BindingResource::TextureView(view)) => {
            if view
                .texture()
                .usage()
                .contains(TextureUsages::STORAGE_BINDING)
            {
                (view.texture().format() != format)
                    .then_some("a texture of the format that the shader declares")
            } else {
                Some("a texture with the usage `STORAGE_BINDING`")
            }
        }
        (BindingType::Texture { sample_type, .. }, BindingResource::TextureView(view)) => {
            if !view
                .texture()
                .usage()
                .contains(TextureUsages::TEXTURE_BINDING)
            {
                return Some("a texture with the usage `TEXTURE_BINDING`");
            }
            match (
                sample_type,
                view.texture().format().sample_type(None, Some(features))?,
            ) {
                (
                    Sample::Float { filterable: true },
                    Sample::Float { filterable: false } | Sample::Depth,
                ) => Some(
                    "a texture of a filterable format, unless the layout is built with `unfilterable`",
                ),
                (Sample::Float { .. }, Sample::Sint | Sample::Uint) => {
                    Some("a texture of a float or normalised format")
                }
                (Sample::Sint, found) if found != Sample::Sint => {
                    Some("a texture of a signed integer format")
                }
                (Sample::Uint, found) if found != Sample::Uint => {
                    Some("a texture of an unsigned integer format")
                }
                (Sample::Depth, found) if found != Sample::Depth => {
                    Some("a texture of a depth format")
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// Checks the sort of a resource, and returns the bound size of a buffer.
pub(crate) fn check_resource(
    name: &str,
    ty: BindingType,
    resource: &BindingResource<'_>,
) -> Result<Option<u64>, Error> {
    let expected = match (ty, resource) {
        (
            BindingType::Buffer {
                min_binding_size, ..
            },
            BindingResource::Buffer(binding),
        ) => {
            let rest = binding.buffer.size().saturating_sub(binding.offset);
            let bound = binding.size.map_or(rest, u64::from);
            let needed = min_binding_size.map_or(0, u64::from);
            if bound < needed {
                return Err(Error::BufferTooSmall {
                    name: name.to_owned(),
                    needed,
                    bound,
                });
            }
            return Ok(Some(bound));
        }
        (BindingType::Buffer { .. }, _) => "a buffer",
        (BindingType::Sampler(_), BindingResource::Sampler(_)) => return Ok(None),
        (BindingType::Sampler(_), _) => "a sampler",
        (BindingType::AccelerationStructure { .. }, BindingResource::AccelerationStructure(_)) => {
            return Ok(None);
        }
        (BindingType::AccelerationStructure { .. }, _) => "an acceleration structure",
        (_, BindingResource::TextureView(_) | BindingResource::ExternalTexture(_)) => {
            return Ok(None);
        }
        _ => "a texture view",
    };
    Err(Error::WrongResource {
        name: name.to_owned(),
        expected,
    })
}
