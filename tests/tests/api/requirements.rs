//! The features and limits that the gpu crate finds a shader to need.

use crate::support::*;
use wgpu::{Features, Limits};
use wgsl_const_gpu::{Compute, Projection, Requirements};
use wgsl_const_tests::device::shared;

#[test]
fn requirements_are_enough_to_request_a_device() {
    let shader = compiled(
        "
        var<immediate> seed: vec3u;
        var<workgroup> cache: array<u32, 5000>;
        @group(5) @binding(0) var<storage, read_write> out: u32;
        @compute @workgroup_size(512) fn main() { out = cache[seed.x]; }",
    );
    let requirements = Requirements::of(&shader).and(&compiled(STORE));
    assert_eq!(requirements.features(), Features::IMMEDIATES);
    let limits = requirements.limits(Limits::default());
    assert_eq!(
        limits,
        Limits {
            max_immediate_size: 12,
            max_bind_groups: 6,
            max_compute_workgroup_size_x: 512,
            max_compute_invocations_per_workgroup: 512,
            max_compute_workgroup_storage_size: 20000,
            ..Limits::default()
        }
    );
    let descriptor = requirements.device_descriptor(&shared().adapter).unwrap();
    let gpu = device_with(descriptor.required_features, descriptor.required_limits);
    assert_eq!(
        Compute::builder(&shader, "main")
            .build(&gpu.device)
            .unwrap()
            .projection(),
        Projection::Spirv
    );
}

#[test]
fn each_extension_and_storage_format_asks_for_its_feature() {
    let features = |source: &str| Requirements::of(&compiled(source)).features();
    assert_eq!(
        features("enable f16, clip_distances;"),
        Features::SHADER_F16 | Features::CLIP_DISTANCES
    );
    assert_eq!(
        features("enable subgroups, primitive_index;"),
        Features::SUBGROUP | Features::PRIMITIVE_INDEX
    );
    assert_eq!(
        features("enable dual_source_blending;"),
        Features::DUAL_SOURCE_BLENDING
    );
    let texture = |ty| {
        features(&format!(
            "@group(0) @binding(0) var t: {ty}; @fragment fn main() {{ _ = t; }}"
        ))
    };
    assert_eq!(
        texture("texture_storage_2d<rgba8unorm, write>"),
        Features::empty()
    );
    assert_eq!(
        texture("texture_storage_2d<bgra8unorm, write>"),
        Features::BGRA8UNORM_STORAGE
    );
    assert_eq!(
        texture("texture_storage_2d<rgba8unorm, read_write>"),
        Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES
    );
    assert_eq!(texture("texture_external"), Features::EXTERNAL_TEXTURE);
}

#[test]
fn all_of_a_stages_buffers_count_together() {
    let declare = |index| {
        let space = if index < 12 { "uniform" } else { "storage" };
        format!("@group(0) @binding({index}) var<{space}> b{index}: u32;")
    };
    let buffers = |count| -> (String, String) {
        (0..count)
            .map(|index| (declare(index), format!("_ = b{index};")))
            .collect()
    };
    let (declared, used) = buffers(29);
    let shader = compiled(&format!(
        "{declared} @compute @workgroup_size(1) fn main() {{ {used} }}"
    ));
    let requirements = Requirements::of(&shader);
    let many = Limits {
        max_storage_buffers_per_shader_stage: 17,
        ..Limits::default()
    };
    assert_eq!(
        refusal(requirements.check(Features::empty(), &many)),
        "the shader needs `max_buffers_and_acceleration_structures_per_shader_stage` to be 29, but the device has 28"
    );
    let descriptor = requirements.device_descriptor(&shared().adapter).unwrap();
    let gpu = device_with(descriptor.required_features, descriptor.required_limits);
    Compute::builder(&shader, "main")
        .build(&gpu.device)
        .unwrap();

    // With strict compliance wgpu reports 0, and has no such limit.
    let strict = Limits {
        max_buffers_and_acceleration_structures_per_shader_stage: 0,
        ..many
    };
    requirements.check(Features::empty(), &strict).unwrap();
    assert_eq!(requirements.limits(strict.clone()), strict);

    let (declared, used) = buffers(28);
    let fetching = compiled(&format!(
        "{declared} @group(29) @binding(0) var far: sampler;
        @vertex fn vs(@location(0) at: vec4f) -> @builtin(position) vec4f {{ {used} _ = far; return at; }}"
    ));
    let limits = Requirements::of(&fetching).limits(Limits {
        max_vertex_buffers: 0,
        ..Limits::default()
    });
    assert_eq!(limits.max_vertex_buffers, 1);
    assert_eq!(limits.max_bind_groups_plus_vertex_buffers, 31);
    assert_eq!(
        limits.max_buffers_and_acceleration_structures_per_shader_stage,
        29
    );
}
