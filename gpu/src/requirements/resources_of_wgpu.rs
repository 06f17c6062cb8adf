//! What the resources and the stages' builtins of wgpu's dialect need of a device.

use wgpu::{Features, Limits};
use wgsl_const::reflect::{Capability, Extension, Reflection, Resource, ResourceKind};

const ARRAYS: Features = Features::TEXTURE_BINDING_ARRAY
    .union(Features::BUFFER_BINDING_ARRAY)
    .union(Features::ACCELERATION_STRUCTURE_BINDING_ARRAY);

/// naga holds every declaration against the device, so an unused resource counts too.
pub(super) fn features(reflection: Reflection<'_>) -> Features {
    let mut features = reflection
        .resources()
        .map(of_resource)
        .fold(Features::empty(), Features::union);
    for extension in reflection.extensions() {
        features |= match extension {
            Extension::RayQuery => Features::EXPERIMENTAL_RAY_QUERY,
            Extension::RayQueryVertexReturn => Features::EXPERIMENTAL_RAY_HIT_VERTEX_RETURN,
            Extension::DrawIndex => Features::SHADER_DRAW_INDEX,
            // naga takes the directive only on a device with arrays of textures or of buffers.
            Extension::BindingArray if !features.contains(Features::BUFFER_BINDING_ARRAY) => {
                Features::TEXTURE_BINDING_ARRAY
            }
            _ => Features::empty(),
        };
    }
    for capability in reflection.capabilities() {
        features |= match capability {
            Capability::TextureAtomics => Features::TEXTURE_ATOMIC,
            Capability::Int64Textures => Features::TEXTURE_INT64_ATOMIC,
            Capability::Multiview => Features::MULTIVIEW,
            Capability::Barycentrics => Features::SHADER_BARYCENTRICS,
            Capability::EarlyDepthTest => Features::SHADER_EARLY_DEPTH_TEST,
            _ => Features::empty(),
        };
    }
    features
}

fn of_resource(resource: Resource<'_>) -> Features {
    const STORAGE: Features = Features::STORAGE_RESOURCE_BINDING_ARRAY;
    const NON_UNIFORM: Features =
        Features::SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING;
    let (array, non_uniform) = match resource.kind() {
        ResourceKind::UniformBuffer => (
            Features::BUFFER_BINDING_ARRAY,
            Features::UNIFORM_BUFFER_BINDING_ARRAYS,
        ),
        ResourceKind::StorageBuffer => (Features::BUFFER_BINDING_ARRAY | STORAGE, NON_UNIFORM),
        ResourceKind::StorageTexture => (
            Features::TEXTURE_BINDING_ARRAY | STORAGE,
            Features::STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING,
        ),
        ResourceKind::AccelerationStructure => (
            Features::ACCELERATION_STRUCTURE_BINDING_ARRAY,
            Features::empty(),
        ),
        _ => (Features::TEXTURE_BINDING_ARRAY, NON_UNIFORM),
    };
    match resource.array_length() {
        None => Features::empty(),
        Some(_) if resource.is_indexed_non_uniformly() => array | non_uniform,
        Some(_) => array,
    }
}

/// `base`, with all the room that is `offered` for what `features` allow. wgpu's default is none.
pub(super) fn with_room(mut base: Limits, features: Features, offered: &Limits) -> Limits {
    if features.intersects(ARRAYS) {
        base.max_binding_array_elements_per_shader_stage =
            offered.max_binding_array_elements_per_shader_stage;
        base.max_binding_array_sampler_elements_per_shader_stage =
            offered.max_binding_array_sampler_elements_per_shader_stage;
        base.max_binding_array_acceleration_structure_elements_per_shader_stage =
            offered.max_binding_array_acceleration_structure_elements_per_shader_stage;
    }
    if features.contains(Features::MULTIVIEW) {
        base.max_multiview_view_count = offered.max_multiview_view_count;
    }
    if features.contains(Features::EXPERIMENTAL_RAY_QUERY) {
        base = base.using_acceleration_structure_values(offered.clone());
    }
    base
}
