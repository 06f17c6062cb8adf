//! Adapters that are not at hand, made by changing what the real one reports.

use crate::support::*;
use wgpu::hal::{self, Instance as _, api::Vulkan};
use wgpu::{DownlevelFlags, Features, Limits};
use wgsl_const_gpu::{Compute, Error, Projection, Render, Requirements};
use wgsl_const_tests::device::{Gpu, shared};

const STORE: &str = "
    @group(0) @binding(0) var<storage, read_write> out: u32;
    @compute @workgroup_size(1) fn main() { out = 42; }";

fn vulkan() -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::VULKAN,
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    })
}

/// The tests' own adapter as `instance` has it, after `change`.
fn adapter(
    instance: &wgpu::Instance,
    change: impl FnOnce(&mut hal::ExposedAdapter<Vulkan>),
) -> wgpu::Adapter {
    // SAFETY: nothing is destroyed through the handle.
    let all = unsafe {
        instance
            .as_hal::<Vulkan>()
            .unwrap()
            .enumerate_adapters(None)
    };
    let name = shared().adapter.get_info().name;
    let mut exposed = all
        .into_iter()
        .find(|it| it.info.name == name)
        .expect("a Vulkan adapter");
    change(&mut exposed);
    // SAFETY: the adapter is of this instance, and no device is made that claims more than it has.
    unsafe { instance.create_adapter_from_hal(exposed) }
}

fn open(adapter: wgpu::Adapter) -> Gpu {
    let descriptor = Requirements::default().device_descriptor(&adapter).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    Gpu {
        adapter,
        device,
        queue,
    }
}

#[test]
fn vulkan_1_0_is_not_given_spirv() {
    const VULKAN_1_0: u32 = 1 << 22;
    let owner = vulkan();
    // SAFETY: `owner` outlives the second handle, which only claims an older version.
    let old = unsafe {
        let real = owner.as_hal::<Vulkan>().unwrap().shared_instance();
        let old = hal::vulkan::Instance::from_raw(
            real.entry().clone(),
            real.raw_instance().clone(),
            VULKAN_1_0,
            0,
            None,
            real.extensions().to_vec(),
            wgpu::InstanceFlags::empty(),
            Default::default(),
            false,
            Default::default(),
            None,
            Some(Box::new(|| ())),
        );
        wgpu::Instance::from_hal::<Vulkan>(old.unwrap())
    };
    let gpu = open(adapter(&old, |_| ()));
    let reason = "the device has Vulkan 1.0, and the SPIR-V needs 1.1";
    let compute = Compute::builder(&compiled(STORE), "main")
        .build(&gpu.device)
        .unwrap();
    assert_eq!(
        (compute.projection(), compute.fallback_reason()),
        (Projection::Wgsl, Some(reason))
    );
    assert_eq!(run(&gpu, &compute, 1), [42]);
    let spirv = only(STORE, Projection::Spirv);
    assert!(refusal(Compute::builder(&spirv, "main").build(&gpu.device)).contains(reason));
}

#[test]
fn cube_arrays_and_sample_shading_each_need_only_their_own_flag() {
    const CUBES: DownlevelFlags = DownlevelFlags::CUBE_ARRAY_TEXTURES;
    const SAMPLES: DownlevelFlags = DownlevelFlags::MULTISAMPLED_SHADING;
    let shaders = [
        (CUBES, "@group(0) @binding(0) var t: texture_cube_array<f32>; @fragment fn fs() { _ = textureNumLayers(t); }"),
        (CUBES, "@group(0) @binding(0) var t: texture_depth_cube_array; @fragment fn fs() { _ = textureNumLayers(t); }"),
        (SAMPLES, "@fragment fn fs(@builtin(sample_index) i: u32) {}"),
        (SAMPLES, "struct Out { @builtin(position) at: vec4f, @location(0) @interpolate(linear, sample) x: f32 }
            @vertex fn other() -> Out { return Out(); } @fragment fn fs() {}"),
    ];
    let instance = vulkan();
    for lacking in [CUBES, SAMPLES, DownlevelFlags::DEPTH_BIAS_CLAMP] {
        let gpu = open(adapter(&instance, |exposed| {
            exposed.capabilities.downlevel.flags -= lacking;
            exposed.features.remove(Features::CORE_FEATURES_AND_LIMITS);
        }));
        assert!(
            !gpu.device
                .features()
                .contains(Features::CORE_FEATURES_AND_LIMITS)
        );
        for (needed, source) in shaders {
            let shader = only(&format!("{source}{COVER}"), Projection::Spirv);
            let built = Render::builder(&shader, "cover")
                .fragment(&shader, "fs")
                .depth_stencil(depth_test())
                .build(&gpu.device);
            let described = Requirements::of(&shader).device_descriptor(&gpu.adapter);
            for result in [built.map(drop), described.map(drop)] {
                match result {
                    Err(Error::MissingDownlevelFlags { flags, .. }) => {
                        assert_eq!([flags; 2], [needed, lacking])
                    }
                    other => assert!(other.is_ok() && needed != lacking, "{source}: {other:?}"),
                }
            }
        }
    }
}

#[test]
fn a_descriptor_for_metal_leaves_room_for_tables_of_sizes() {
    let room = |backend| {
        let adapter = adapter(&vulkan(), |exposed| {
            exposed.info.backend = backend;
            let limits = &mut exposed.capabilities.limits;
            limits.max_uniform_buffers_per_shader_stage = 29;
            limits.max_buffers_and_acceleration_structures_per_shader_stage = 29;
        });
        let Limits {
            max_uniform_buffers_per_shader_stage: uniforms,
            max_buffers_and_acceleration_structures_per_shader_stage: all,
            ..
        } = Requirements::of(&compiled(STORE))
            .device_descriptor(&adapter)
            .unwrap()
            .required_limits;
        (uniforms, all)
    };
    assert_eq!(room(wgpu::Backend::Metal), (29, 29));
    assert_eq!(room(wgpu::Backend::Vulkan), (12, 28));
}

#[test]
fn opengl_is_not_given_a_buffer_that_it_would_misread() {
    let gpu = open(adapter(&vulkan(), |it| it.info.backend = wgpu::Backend::Gl));
    let build = |ty| {
        let source = format!(
            "@group(0) @binding(0) var<uniform> m: {ty}; @compute @workgroup_size(1) fn main() {{ _ = m; }}"
        );
        Compute::builder(&compiled(&source), "main").build(&gpu.device)
    };
    assert_eq!(build("mat2x4f").unwrap().projection(), Projection::Wgsl);
    assert!(refusal(build("mat4x2f")).contains("misread `m` with a stride of 16 bytes, not 8"));
}
