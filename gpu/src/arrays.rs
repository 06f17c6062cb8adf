//! Binding arrays: their lengths in a layout, and what a bind group holds for them.

use crate::Error;
use crate::resource::check_resource;
use std::num::NonZeroU32;
use wgpu::{BindingResource, BindingType};
use wgsl_const::reflect::{ArrayLength, Resource};

/// The length that the shader gives a binding array.
pub(crate) fn declared_length(resource: Resource<'_>) -> Option<NonZeroU32> {
    match resource.array_length()? {
        ArrayLength::Fixed(length) => NonZeroU32::new(length),
        _ => None,
    }
}

/// Why a layout's entry with this `count` does not suit `resource`, if it does not.
pub(crate) fn misfit(resource: Resource<'_>, count: Option<NonZeroU32>) -> Option<String> {
    match (resource.array_length(), count) {
        (None, Some(_)) => {
            Some("it is one resource, but the layout has a binding array".to_owned())
        }
        (Some(_), None) => Some("it is a binding array, but the layout has none".to_owned()),
        (Some(ArrayLength::Fixed(length)), Some(count)) if length > count.get() => Some(format!(
            "it has {length} elements, but the layout has {count}"
        )),
        _ => None,
    }
}

/// A resource for every element of a binding array. Reading one that is not bound is undefined, so
/// the last that was given fills the rest.
pub(crate) enum Elements<'a> {
    Buffers(Vec<wgpu::BufferBinding<'a>>),
    Samplers(Vec<&'a wgpu::Sampler>),
    Views(Vec<&'a wgpu::TextureView>),
    Scenes(Vec<&'a wgpu::Tlas>),
}

impl<'a> Elements<'a> {
    /// Checks what was `given` for `count` elements of type `ty`.
    pub(crate) fn new(
        name: &str,
        ty: BindingType,
        count: NonZeroU32,
        given: &BindingResource<'a>,
    ) -> Result<Self, Error> {
        let expected = match (ty, given) {
            (BindingType::Buffer { .. }, BindingResource::BufferArray(buffers)) => {
                for buffer in *buffers {
                    check_resource(name, ty, &BindingResource::Buffer(buffer.clone()))?;
                }
                return filled(name, buffers, count).map(Self::Buffers);
            }
            (BindingType::Buffer { .. }, _) => "an array of buffers",
            (BindingType::Sampler(_), BindingResource::SamplerArray(samplers)) => {
                return filled(name, samplers, count).map(Self::Samplers);
            }
            (BindingType::Sampler(_), _) => "an array of samplers",
            (
                BindingType::AccelerationStructure { .. },
                BindingResource::AccelerationStructureArray(scenes),
            ) => return filled(name, scenes, count).map(Self::Scenes),
            (BindingType::AccelerationStructure { .. }, _) => "an array of acceleration structures",
            (_, BindingResource::TextureViewArray(views)) => {
                return filled(name, views, count).map(Self::Views);
            }
            _ => "an array of texture views",
        };
        Err(Error::WrongResource {
            name: name.to_owned(),
            expected,
        })
    }

    pub(crate) fn resource(&self) -> BindingResource<'_> {
        match self {
            Self::Buffers(buffers) => BindingResource::BufferArray(buffers),
            Self::Samplers(samplers) => BindingResource::SamplerArray(samplers),
            Self::Views(views) => BindingResource::TextureViewArray(views),
            Self::Scenes(scenes) => BindingResource::AccelerationStructureArray(scenes),
        }
    }
}

fn filled<T: Clone>(name: &str, given: &[T], count: NonZeroU32) -> Result<Vec<T>, Error> {
    let most = count.get();
    let Some(last) = given.last().filter(|_| given.len() <= most as usize) else {
        return Err(Error::ArrayLength {
            name: name.to_owned(),
            most,
            given: given.len(),
        });
    };
    let mut all = given.to_vec();
    all.resize(most as usize, last.clone());
    Ok(all)
}
