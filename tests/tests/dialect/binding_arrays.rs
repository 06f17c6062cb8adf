//! Binding arrays: on a driver, in SPIR-V, and in layouts and bind groups.

use crate::rig::{self, Frame, check_compute, on_each_path};
use wgpu::BindingResource::{BufferArray, TextureView, TextureViewArray};
use wgpu::{BufferUsages, Features, TextureFormat, TextureUsages};
use wgsl_const::reflect::{ArrayLength, ResourceKind};
use wgsl_const::{Shader, shader};
use wgsl_const_gpu::{Compute, GroupLayout, Render, Requirements, bind_group};
use wgsl_const_tests::{device, one_entry::instructions};

const DRAW: &str = include_str!("shaders/bindless_draw.wgsl");
const TEXTURES: &str = include_str!("shaders/texture_arrays.wgsl");
const BUFFERS: &str = include_str!("shaders/buffer_arrays.wgsl");
const GUARDS: &str = include_str!("shaders/array_guards.wgsl");

static FROZEN_DRAW: Shader = shader!(DRAW, options = rig::WGPU, spirv);

struct Materials<'a> {
    textures: &'a [&'a wgpu::TextureView],
    samplers: &'a [&'a wgpu::Sampler],
}
bind_group!(FROZEN_DRAW, 0, Materials<'_> { textures, samplers });

/// Texture `n` is the two texels `10n + 1` and `10n + 2`.
fn textures(format: TextureFormat, usage: TextureUsages) -> [wgpu::TextureView; 4] {
    [0u32, 10, 20, 30].map(|tens| {
        let view = rig::texture(format, [2, 1], usage);
        let (texture, texels) = (view.texture(), [tens + 1, tens + 2]);
        device::shared().queue.write_texture(
            texture.as_image_copy(),
            bytemuck::cast_slice(&texels),
            Default::default(),
            texture.size(),
        );
        view
    })
}

/// Buffer `n` is the `4 + n` words from `10n` on.
fn buffers() -> [wgpu::Buffer; 4] {
    [0, 1, 2, 3].map(|n| rig::buffer(&Vec::from_iter(10 * n..11 * n + 4), BufferUsages::STORAGE))
}

fn whole(buffers: &[wgpu::Buffer; 4]) -> [wgpu::BufferBinding<'_>; 4] {
    buffers
        .each_ref()
        .map(wgpu::Buffer::as_entire_buffer_binding)
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn each_pixel_of_a_draw_picks_its_texture_and_sampler() {
    let device = &device::shared().device;
    let textures = textures(TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING);
    let samplers =
        [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(|address_mode_u| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u,
                ..Default::default()
            })
        });
    on_each_path(DRAW, |shader, projection| {
        let render = Render::builder(shader, "vertex")
            .fragment(shader, "fragment")
            .target(TextureFormat::R32Uint)
            .array_length("textures", 16)
            .projection(projection)
            .build(device)
            .unwrap();
        let (textures, samplers) = (textures.each_ref(), samplers.each_ref());
        let group = render
            .bind(&Materials {
                textures: &textures,
                samplers: &samplers,
            })
            .unwrap();
        let pixels = Frame::PLAIN.pixels(&render, |pass| {
            pass.set_bind_group(0, &group, &[]);
            pass.draw(0..3, 0..1);
        });
        rig::assert_expected(DRAW, &pixels);
    });
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn textures_are_reached_directly_by_name_and_by_parameter() {
    on_each_path(TEXTURES, |shader, projection| {
        let sampled = textures(TextureFormat::R32Uint, TextureUsages::TEXTURE_BINDING);
        let stored = textures(TextureFormat::R32Uint, TextureUsages::STORAGE_BINDING);
        let builder = Compute::builder(shader, "main")
            .array_length("stored", 4)
            .projection(projection);
        check_compute(
            TEXTURES,
            builder,
            &[
                ("sampled", TextureViewArray(&sampled.each_ref())),
                ("stored", TextureViewArray(&stored.each_ref())),
                ("single", TextureView(&sampled[0])),
            ],
        );
    });
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn buffers_are_read_written_and_measured() {
    on_each_path(BUFFERS, |shader, projection| {
        let builder = Compute::builder(shader, "main")
            .array_length("lists", 4)
            .projection(projection);
        check_compute(
            BUFFERS,
            builder,
            &[
                ("lists", BufferArray(&whole(&buffers()))),
                ("pairs", BufferArray(&whole(&buffers()))),
                ("counters", BufferArray(&whole(&buffers()))),
            ],
        );
    });
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn an_index_out_of_range_takes_the_last_element() {
    on_each_path(GUARDS, |shader, projection| {
        let counts = textures(
            TextureFormat::R32Uint,
            TextureUsages::STORAGE_BINDING | TextureUsages::STORAGE_ATOMIC,
        );
        let textures = textures(TextureFormat::R32Uint, TextureUsages::TEXTURE_BINDING);
        let builder = Compute::builder(shader, "main")
            .array_length("open", 6)
            .array_length("lists", 6)
            .projection(projection);
        check_compute(
            GUARDS,
            builder,
            &[
                ("sized", TextureViewArray(&textures.each_ref()[..3])),
                ("open", TextureViewArray(&textures.each_ref())),
                ("counts", TextureViewArray(&counts.each_ref())),
                ("lists", BufferArray(&whole(&buffers()))),
                ("pairs", BufferArray(&whole(&buffers()))),
            ],
        );
    });
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn what_does_not_fit_an_array_is_refused() {
    let device = &device::shared().device;
    let shader = rig::compile(BUFFERS);
    let compute = Compute::builder(&shader, "main")
        .array_length("lists", 2)
        .build(device)
        .unwrap();
    let (buffers, small) = (buffers(), rig::buffer(&[0], BufferUsages::STORAGE));
    let refusal = |lists| {
        compute
            .bind_group(0, &[("lists", lists)])
            .unwrap_err()
            .to_string()
    };
    let (four, too_small) = (whole(&buffers), [small.as_entire_buffer_binding()]);
    assert_eq!(
        refusal(small.as_entire_binding()),
        "`lists` must be an array of buffers"
    );
    assert_eq!(
        refusal(BufferArray(&[])),
        "`lists` takes from 1 to 2 resources, but was given 0"
    );
    assert_eq!(
        refusal(BufferArray(&four)),
        "`lists` takes from 1 to 2 resources, but was given 4"
    );
    assert_eq!(
        refusal(BufferArray(&too_small)),
        "`lists` needs at least 8 bytes, but 4 are bound"
    );

    for (other, reason) in [
        (
            BUFFERS.replace("<Pair, 4>", "<Pair, 3>"),
            "it has 4 elements, but the layout has 3",
        ),
        (
            BUFFERS
                .replace("binding_array<Pair, 4>", "Pair")
                .replace("pairs[lane]", "pairs"),
            "it is a binding array, but the layout has none",
        ),
    ] {
        let other = rig::compile(&other);
        let layout = GroupLayout::builder(0)
            .shader(&other)
            .array_length("lists", 2)
            .build(device)
            .unwrap();
        let error = Compute::builder(&shader, "main")
            .group(&layout)
            .build(device)
            .unwrap_err();
        assert!(error.to_string().ends_with(reason), "{error}");
    }
}

#[test]
fn a_layout_has_each_length_from_the_shader_or_the_user() {
    let shader = rig::compile(DRAW);
    let layout = || GroupLayout::builder(0).shader(&shader);
    let entries = layout().array_length("textures", 9).entries().unwrap();
    assert_eq!(
        Vec::from_iter(entries.iter().map(|entry| entry.count.map(u32::from))),
        [Some(9), Some(2)]
    );
    for (builder, end) in [
        (layout(), "give it one with `array_length`"),
        (
            layout().array_length("textures", 0),
            "give it one with `array_length`",
        ),
        (
            layout().array_length("samplers", 5),
            "must be a binding array without a length to be given one",
        ),
    ] {
        let error = builder.entries().unwrap_err();
        assert!(error.to_string().ends_with(end), "{error}");
    }
}

#[test]
fn reflection_sees_through_an_array() {
    let (draw, buffers) = (rig::compile(DRAW), rig::compile(BUFFERS));
    let (lists, samplers) = (
        buffers.reflection().resource("lists"),
        draw.reflection().resource("samplers"),
    );
    assert_eq!(
        (
            lists.kind(),
            lists.array_length(),
            lists.min_size(),
            lists.runtime_stride()
        ),
        (
            ResourceKind::StorageBuffer,
            Some(ArrayLength::Runtime),
            Some(8),
            Some(4)
        )
    );
    assert_eq!(
        [lists.ty(), lists.element(), samplers.ty()].map(|ty| ty.to_string()),
        ["binding_array<List>", "List", "binding_array<sampler, 2>"]
    );
    assert_eq!(
        (
            samplers.kind(),
            samplers.array_length(),
            samplers.min_size()
        ),
        (ResourceKind::Sampler, Some(ArrayLength::Fixed(2)), None)
    );
    let pairs = draw.reflection().entry_point("fragment").sampled_pairs();
    assert_eq!(
        Vec::from_iter(pairs.map(|pair| [pair.texture().name(), pair.sampler().name()])),
        [["textures", "samplers"]]
    );
}

const NON_UNIFORM: u32 = 5300;
const DECORATE: u32 = 71;

/// The opcodes of the instructions that are decorated `NonUniform`, in the order of the code.
fn non_uniform_opcodes(source: &str) -> Vec<u32> {
    let shader = rig::compile(source);
    let all = || instructions(shader.spirv().unwrap());
    let is_decorated = |id: &u32| all().any(|it| it == (DECORATE, &[*id, NON_UNIFORM]));
    let results =
        all().filter(|(opcode, _)| [EXT_INST, LOAD, ACCESS_CHAIN, SAMPLED_IMAGE].contains(opcode));
    results
        .filter_map(|(opcode, operands)| is_decorated(&operands[1]).then_some(opcode))
        .collect()
}

const EXT_INST: u32 = 12;
const LOAD: u32 = 61;
const ACCESS_CHAIN: u32 = 65;
const SAMPLED_IMAGE: u32 = 86;

/// lavapipe gives the right results without most of these decorations; a GPU does not.
#[test]
fn all_that_a_varying_index_reaches_is_decorated() {
    let module = |body: &str| {
        format!(
            "enable wgpu_binding_array;
            struct S {{ a: u32, b: array<u32, 2> }}
            @group(0) @binding(0) var t: binding_array<texture_2d<f32>, 4>;
            @group(0) @binding(1) var s: sampler;
            @group(0) @binding(2) var<storage> b: binding_array<S, 4>;
            @group(1) @binding(0) var<uniform> u: vec4u;
            fn sample(t: texture_2d<f32>) {{ _ = textureSampleLevel(t, s, vec2f(), 0); }}
            @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {{ {body} }}"
        )
    };
    let sampling = [EXT_INST, ACCESS_CHAIN, LOAD, SAMPLED_IMAGE];
    for (body, expected) in [
        (
            "_ = textureSampleLevel(t[i], s, vec2f(), 0);",
            &sampling[..],
        ),
        ("sample(t[u[i]]);", &sampling),
        ("let x = b[i].b[1];", &[EXT_INST, ACCESS_CHAIN]),
        (
            "let x = b[i];",
            &[
                EXT_INST,
                ACCESS_CHAIN,
                ACCESS_CHAIN,
                ACCESS_CHAIN,
                ACCESS_CHAIN,
                ACCESS_CHAIN,
            ],
        ),
        (
            "let n = u.y + 1; sample(t[n]); sample(t[2]); let x = b[u.x].a;",
            &[],
        ),
    ] {
        assert_eq!(non_uniform_opcodes(&module(body)), expected, "{body}");
        let features = Requirements::of(&rig::compile(&module(body))).features();
        let asks = features
            .contains(Features::SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING);
        assert_eq!(asks, !expected.is_empty(), "{body}");
    }
}

/// The driver tests cannot show this clamp, which `wgsl-const-gpu` lifts on lavapipe.
#[test]
fn an_index_within_a_non_uniform_buffer_is_clamped_by_default() {
    const SPEC_CONSTANT: u32 = 50;
    const BITWISE_OR: u32 = 197;
    const U_MIN: u32 = 38;
    let shader = rig::compile(BUFFERS);
    let all = Vec::from_iter(instructions(shader.spirv().unwrap()));
    let is_zero = |id| {
        all.iter()
            .any(|it| matches!(it, (SPEC_CONSTANT, [_, constant, 0]) if constant == id))
    };
    let clamps = all.windows(2).filter(|pair| {
        matches!(pair, [(BITWISE_OR, [_, last, _, lift]), (EXT_INST, [.., U_MIN, _, bound])] if last == bound && is_zero(lift))
    });
    assert_eq!(clamps.count(), 2);
}

#[test]
fn requirements_count_elements_apart_from_single_bindings() {
    let shader = rig::compile(TEXTURES);
    let requirements = Requirements::of(&shader);
    assert_eq!(
        requirements.features(),
        Features::TEXTURE_BINDING_ARRAY
            | Features::STORAGE_RESOURCE_BINDING_ARRAY
            | Features::SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING
            | Features::STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING
    );
    let limits = requirements.limits(wgpu::Limits {
        max_sampled_textures_per_shader_stage: 0,
        ..Default::default()
    });
    assert_eq!(
        (
            limits.max_binding_array_elements_per_shader_stage,
            limits.max_sampled_textures_per_shader_stage
        ),
        (5, 1)
    );
}

/// The layer objects to a capability whose feature the device was not asked for.
#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn a_device_with_only_the_requirements_builds_each_pipeline() {
    let atomics = include_str!("shaders/texture_atomics.wgsl");
    let vertices = include_str!("shaders/ray_vertices.wgsl");
    for (source, open) in [
        (TEXTURES, Some("stored")),
        (BUFFERS, Some("lists")),
        (atomics, None),
        (vertices, None),
    ] {
        on_each_path(source, |shader, projection| {
            let adapter = &device::shared().adapter;
            let mut descriptor = Requirements::of(shader).device_descriptor(adapter).unwrap();
            // SAFETY: the device only builds a pipeline, under the validation layer.
            descriptor.experimental_features = unsafe { wgpu::ExperimentalFeatures::enabled() };
            let (device, _) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
            let builder = Compute::builder(shader, "main").projection(projection);
            let builder = open
                .iter()
                .fold(builder, |builder, name| builder.array_length(name, 100));
            assert_eq!(builder.build(&device).unwrap().projection(), projection);
        });
    }
}
