//! The gpu crate's layouts and bind groups.

use crate::support::*;
use wgpu::{BindingResource, BindingType, SamplerBindingType, ShaderStages, TextureSampleType};
use wgsl_const::runtime::Compiled;
use wgsl_const_gpu::{Compute, Error, GroupLayout, Projection};
use wgsl_const_tests::device::{shared, with_silent_layer};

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
