//! The gpu crate's layouts, bind groups, requirements and choice of projection.

use crate::support::*;
use wgpu::{
    BindingResource, BindingType, Features, Limits, SamplerBindingType, ShaderStages,
    TextureSampleType,
};
use wgsl_const::runtime::Compiled;
use wgsl_const_gpu::{Compute, ComputeBuilder, Error, GroupLayout, Projection, Requirements};
use wgsl_const_tests::device::{shared, with_silent_layer};

const STORE: &str = "
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @compute @workgroup_size(4, 2) fn main() { out[0] = 42; }";

#[test]
fn the_native_projection_is_preferred_and_wgsl_is_the_fallback() {
    with_silent_layer(|gpu| {
        let plain = device_with(Features::empty(), Limits::default());
        let (all, wgsl) = (compiled(STORE), only(STORE, Projection::Wgsl));
        for (gpu, shader, expected) in [
            (gpu, &all, Projection::Spirv),
            (gpu, &wgsl, Projection::Wgsl),
            (&plain, &all, Projection::Wgsl),
        ] {
            let compute = Compute::builder(shader, "main").build(&gpu.device).unwrap();
            assert_eq!(
                (compute.projection(), run(gpu, &compute, 1)),
                (expected, vec![42])
            );
        }
        let reason = |builder: ComputeBuilder<'_>| {
            builder
                .build(&gpu.device)
                .unwrap()
                .fallback_reason()
                .map(str::to_owned)
        };
        assert_eq!(
            reason(Compute::builder(&wgsl, "main")).unwrap(),
            "`only.wgsl` was frozen without `spirv`"
        );
        assert_eq!(reason(Compute::builder(&all, "main")), None);
        assert_eq!(
            reason(Compute::builder(&all, "main").projection(Projection::Wgsl)),
            None
        );
        assert_eq!(
            refusal(Compute::builder(&only(STORE, Projection::Spirv), "main").build(&plain.device)),
            "`only.wgsl` has no projection that this device can run: the device was requested without `Features::PASSTHROUGH_SHADERS`, which `Requirements::device_descriptor` adds; freeze it with `wgsl`"
        );
        let msl = only(STORE, Projection::Msl);
        assert!(
            refusal(Compute::builder(&msl, "main").build(&gpu.device))
                .ends_with("freeze it with `spirv`")
        );
        let forced = Compute::builder(&all, "main")
            .projection(Projection::Msl)
            .build(&gpu.device);
        assert_eq!(
            refusal(forced),
            "the `msl` projection cannot be used: the device takes `spirv`"
        );
    });
}

#[test]
fn workgroups_cover_an_extent() {
    let compute = Compute::builder(&compiled(STORE), "main")
        .build(&shared().device)
        .unwrap();
    assert_eq!(compute.workgroups([9, 4, 3]), [3, 2, 3]);
    assert_eq!(compute.workgroups([0, u32::MAX, 1]), [0, 1 << 31, 1]);
}

#[test]
fn the_entry_point_must_exist_in_that_stage() {
    let (shader, device) = (compiled(&format!("{STORE}{COVER}")), &shared().device);
    assert_eq!(
        refusal(Compute::builder(&shader, "mian").build(device)),
        "`<shader>` has no entry point `mian`; it has `main`, `cover`"
    );
    assert_eq!(
        refusal(Compute::builder(&shader, "cover").build(device)),
        "`cover` is a vertex entry point, but a compute one is needed"
    );
    let open = compiled("override n: u32; @compute @workgroup_size(n) fn main() {}");
    assert!(matches!(
        Compute::builder(&open, "main").build(device),
        Err(Error::UnknownWorkgroupSize { .. })
    ));
}

const SAMPLING: &str = "
    @group(0) @binding(0) var<storage, read_write> out: array<vec4f>;
    @group(0) @binding(1) var sampled: texture_2d<f32>;
    @group(0) @binding(2) var loaded: texture_2d<f32>;
    @group(0) @binding(3) var gathered: texture_2d<u32>;
    @group(1) @binding(0) var smooth_sampler: sampler;
    @group(1) @binding(1) var gather_sampler: sampler;
    @group(1) @binding(2) var unused: sampler;
    @compute @workgroup_size(1) fn main() {
        out[0] = textureSampleLevel(sampled, smooth_sampler, vec2f(), 0) + textureLoad(loaded, vec2(0), 0)
            + vec4f(textureGather(0, gathered, gather_sampler, vec2f()));
    }";

/// For each texture and sampler of the pipeline, whether it takes part in filtering.
fn filtering(compute: &Compute) -> Vec<bool> {
    let entries = [0, 1]
        .map(|group| compute.group_layout(group).unwrap().entries())
        .concat();
    let filters = |entry: &wgpu::BindGroupLayoutEntry| match entry.ty {
        BindingType::Texture { sample_type, .. } => {
            Some(sample_type == TextureSampleType::Float { filterable: true })
        }
        BindingType::Sampler(kind) => Some(kind == SamplerBindingType::Filtering),
        _ => None,
    };
    entries.iter().filter_map(filters).collect()
}

#[test]
fn only_what_is_sampled_is_filterable() {
    with_silent_layer(|gpu| {
        let shader = compiled(SAMPLING);
        let builder = || Compute::builder(&shader, "main");
        assert_eq!(
            filtering(&builder().build(&gpu.device).unwrap()),
            [true, false, false, true, false]
        );
        for name in ["sampled", "smooth_sampler"] {
            assert_eq!(
                filtering(&builder().unfilterable(name).build(&gpu.device).unwrap()),
                [false; 5]
            );
        }
        assert!(matches!(
            builder().unfilterable("smapled").build(&gpu.device),
            Err(Error::UnknownResource { .. })
        ));
        assert!(matches!(
            builder().unfilterable("out").build(&gpu.device),
            Err(Error::WrongResource { .. })
        ));

        let textures = GroupLayout::builder(0)
            .shader(&shader)
            .unfilterable("sampled")
            .build(&gpu.device)
            .unwrap();
        assert_eq!(
            refusal(builder().group(&textures).build(&gpu.device)),
            "`smooth_sampler` filters, but `sampled`, which it samples, is not filterable in its layout"
        );
    });
}

const COPY: &str = "
    @group(0) @binding(2) var<uniform> input: vec2u;
    @group(0) @binding(5) var<storage, read_write> out: array<vec2u>;
    @compute @workgroup_size(1) fn main() { out[0] = input; }";

#[test]
fn a_dynamic_offset_moves_the_binding() {
    with_silent_layer(|gpu| {
        let compute = Compute::builder(&compiled(COPY), "main")
            .dynamic_offset("input")
            .build(&gpu.device)
            .unwrap();
        let (input, out) = (
            buffer(gpu, &Vec::from_iter(0..128_u32)),
            buffer(gpu, &[0_u32; 2]),
        );
        let window = wgpu::BufferBinding {
            buffer: &input,
            offset: 0,
            size: wgpu::BufferSize::new(8),
        };
        let group = compute
            .bind_group(
                0,
                &[
                    ("out", out.as_entire_binding()),
                    ("input", BindingResource::Buffer(window)),
                ],
            )
            .unwrap();
        assert_eq!(
            dispatch(gpu, &compute, &out, |pass| pass.set_bind_group(
                0,
                &group,
                &[256]
            )),
            [64, 65]
        );
    });
}

#[test]
fn a_bind_group_ignores_what_is_unused_and_names_what_wgpu_refuses() {
    use wgpu::{TextureFormat::*, TextureUsages as Usage};
    let shader = compiled(
        "
        @group(0) @binding(0) var<uniform> at: vec2f;
        @group(0) @binding(1) var image: texture_2d<f32>;
        @group(0) @binding(2) var filtering: sampler;
        @group(0) @binding(3) var<uniform> unused: u32;
        @compute @workgroup_size(1) fn main() { _ = textureSampleLevel(image, filtering, at, 0); }",
    );
    with_silent_layer(|gpu| {
        let compute = Compute::builder(&shader, "main")
            .build(&gpu.device)
            .unwrap();
        let sampler = gpu.device.create_sampler(&Default::default());
        let bind = |buffer_usage, format, usage| {
            let at = gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: 8,
                usage: buffer_usage,
                mapped_at_creation: false,
            });
            let image = texture(gpu, format, usage).create_view(&Default::default());
            compute.bind_group(
                0,
                &[
                    ("at", at.as_entire_binding()),
                    ("image", BindingResource::TextureView(&image)),
                    ("filtering", BindingResource::Sampler(&sampler)),
                    ("unused", at.as_entire_binding()),
                ],
            )
        };
        let (uniform, sampled) = (wgpu::BufferUsages::UNIFORM, Usage::TEXTURE_BINDING);
        bind(uniform, Rgba8Unorm, sampled).unwrap();
        for (refused, words) in [
            (
                bind(wgpu::BufferUsages::STORAGE, Rgba8Unorm, sampled),
                "`at` must be a buffer with the usage `UNIFORM`",
            ),
            (
                bind(uniform, Rgba8Unorm, Usage::RENDER_ATTACHMENT),
                "`image` must be a texture with the usage",
            ),
            (
                bind(uniform, Rgba8Uint, sampled),
                "`image` must be a texture of a float",
            ),
            (
                bind(uniform, Depth32Float, sampled),
                "built with `unfilterable`",
            ),
        ] {
            let refusal = refusal(refused);
            assert!(refusal.contains(words), "{refusal}");
        }
    });
}

#[test]
fn a_bind_group_needs_each_resource_once() {
    with_silent_layer(|gpu| {
        let compute = Compute::builder(&compiled(COPY), "main")
            .build(&gpu.device)
            .unwrap();
        let (fine, small) = (buffer(gpu, &[0_u32; 2]), buffer(gpu, &[0_u32]));
        let sampler = gpu.device.create_sampler(&Default::default());
        let with = |name, resource| {
            refusal(compute.bind_group(0, &[("input", fine.as_entire_binding()), (name, resource)]))
        };
        assert_eq!(
            with("uot", fine.as_entire_binding()),
            "no resource in use here is named `uot`; there are `input`, `out`"
        );
        assert_eq!(
            with("input", fine.as_entire_binding()),
            "`input` was given twice"
        );
        assert_eq!(
            with("out", BindingResource::Sampler(&sampler)),
            "`out` must be a buffer"
        );
        assert_eq!(
            with("out", small.as_entire_binding()),
            "`out` needs at least 8 bytes, but 4 are bound"
        );
        assert_eq!(
            refusal(compute.bind_group(0, &[])),
            "nothing was given for `input`, `out` in group 0"
        );
        assert_eq!(
            refusal(compute.bind_group(1, &[])),
            "the pipeline uses nothing in group 1"
        );

        let misaligned = BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &buffer(gpu, &[0_u32; 8]),
            offset: 4,
            size: None,
        });
        let from_wgpu = compute.bind_group(
            0,
            &[("input", fine.as_entire_binding()), ("out", misaligned)],
        );
        assert!(matches!(from_wgpu, Err(Error::Wgpu(_))));
    });
}

#[test]
fn a_shared_layout_is_the_union_of_its_users() {
    let first = compiled(
        "
        @group(0) @binding(1) var<uniform> small: f32;
        @vertex fn vs() -> @builtin(position) vec4f { return vec4(small); }",
    );
    let second = compiled(
        "
        @group(0) @binding(1) var<uniform> large: vec4f;
        @group(0) @binding(0) var<storage> tint: vec4f;
        @fragment fn fs() -> @location(0) vec4f { return large * tint; }",
    );
    let device = &shared().device;
    let layout = GroupLayout::builder(0)
        .shader(&first)
        .entry_point(&second, "fs")
        .build(device)
        .unwrap();
    let facts = layout.entries().iter().map(|entry| match entry.ty {
        BindingType::Buffer {
            min_binding_size, ..
        } => (
            entry.binding,
            entry.visibility,
            min_binding_size.map(u64::from),
        ),
        _ => panic!("both are buffers"),
    });
    assert_eq!(
        facts.collect::<Vec<_>>(),
        [
            (0, ShaderStages::FRAGMENT, Some(16)),
            (1, ShaderStages::VERTEX_FRAGMENT, Some(16))
        ]
    );

    let clash = GroupLayout::builder(0)
        .shader(&second)
        .shader(&compiled(STORE))
        .build(device);
    assert!(refusal(clash).starts_with("`out` at @group(0) @binding(0) does not fit its layout: it is `array<u32>`, but `tint` there is"));
}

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

#[test]
fn a_depth_texture_takes_no_filtering_sampler() {
    let shader = compiled(
        "
        @group(0) @binding(0) var depth: texture_depth_2d;
        @group(0) @binding(1) var probe: sampler;
        @compute @workgroup_size(1) fn main() { _ = textureSampleLevel(depth, probe, vec2f(), 0); }",
    );
    let device = &shared().device;
    let derived = Compute::builder(&shader, "main").build(device).unwrap();
    let mut probe = derived.group_layout(0).unwrap().entries()[1];
    assert_eq!(
        probe.ty,
        BindingType::Sampler(SamplerBindingType::NonFiltering)
    );

    probe.ty = BindingType::Sampler(SamplerBindingType::Filtering);
    let layout = GroupLayout::builder(0)
        .entry("probe", probe)
        .shader(&shader)
        .build(device)
        .unwrap();
    for projection in [Projection::Spirv, Projection::Wgsl] {
        let built = Compute::builder(&shader, "main")
            .group(&layout)
            .projection(projection)
            .build(device);
        assert!(matches!(built, Err(Error::Filtering { texture, .. }) if texture == "depth"));
    }
}

/// A shader that uses each uniform, given as its group, binding and `name: type`.
fn using(uniforms: &[(u32, u32, &str)]) -> Compiled {
    let (declared, used): (String, String) = uniforms
        .iter()
        .map(|(group, binding, typed)| {
            let name = typed.split(':').next().unwrap();
            (
                format!("@group({group}) @binding({binding}) var<uniform> {typed};"),
                format!("_ = {name};"),
            )
        })
        .collect();
    compiled(&format!(
        "struct Camera {{ view: mat4x4f, eye: vec4f }} struct Light {{ view: mat4x4f, kind: vec4u }}
        {declared} @compute @workgroup_size(1) fn main() {{ {used} }}"
    ))
}

#[test]
fn a_shared_layout_does_not_land_on_something_else() {
    let device = &shared().device;
    let maker = using(&[(1, 0, "camera: Camera"), (1, 1, "fog: Camera")]);
    let layout = GroupLayout::builder(1)
        .shader(&maker)
        .build(device)
        .unwrap();
    let build =
        |shader: &Compiled, layout| Compute::builder(shader, "main").group(layout).build(device);
    let moved = using(&[(0, 0, "camera: Camera"), (1, 0, "light: Camera")]);
    assert_eq!(
        refusal(build(&moved, &layout)),
        "`light` at @group(1) @binding(0) does not fit its layout: the layout was made for `camera` there, and the shader has `camera` at @group(0) @binding(0); if they are one thing, build the layout with this shader too"
    );
    for (other, sign) in [
        ("fog: Camera", "and has `fog` at @binding(1)"),
        ("light: vec4f", "which does not hold a `vec4<f32>`"),
        ("light: Light", "which does not hold a `Light`"),
    ] {
        let refusal = refusal(build(&using(&[(1, 0, other)]), &layout));
        assert!(refusal.contains(sign), "{refusal}");
    }
    for same in ["cam: Camera", "view: mat4x4f", "camera: vec4f"] {
        build(&using(&[(1, 0, same)]), &layout).unwrap();
    }
    let light = using(&[(1, 0, "light: Light")]);
    let union = GroupLayout::builder(1)
        .shader(&maker)
        .shader(&light)
        .build(device)
        .unwrap();
    build(&light, &union).unwrap();

    let copy = GroupLayout::builder(0)
        .entry("camera", layout.entries()[0])
        .build(device)
        .unwrap();
    build(&moved, &copy).unwrap();
}

#[test]
fn an_error_has_the_reason_why_wgpu_refused_a_module() {
    let shader = compiled(
        "
        @group(0) @binding(0) var<storage, read_write> out: u32;
        fn store(target_word: ptr<storage, u32, read_write>) { *target_word = 1; }
        @compute @workgroup_size(1) fn main() { store(&out); }",
    );
    let built = Compute::builder(&shader, "main")
        .projection(Projection::Wgsl)
        .build(&shared().device);
    assert!(matches!(built, Err(Error::Wgpu(_))));
    let refusal = refusal(built);
    assert!(
        refusal.contains("target_word") && refusal.contains("can't be passed into functions"),
        "{refusal}"
    );
}

#[test]
fn subgroups_run_as_wgsl_too() {
    let shader = compiled(
        "enable subgroups;
        @group(0) @binding(0) var<storage, read_write> out: u32;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
            let sum = subgroupAdd(i + 1);
            if i == 0 { out = sum; }
        }",
    );
    for projection in [Projection::Spirv, Projection::Wgsl] {
        let compute = Compute::builder(&shader, "main")
            .projection(projection)
            .build(&shared().device);
        assert_eq!(run(shared(), &compute.unwrap(), 1), [10]);
    }
}
