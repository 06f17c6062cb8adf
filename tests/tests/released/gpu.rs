//! The wgpu layer, on the default adapter.

use std::sync::LazyLock;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingResource, BufferUsages, TextureFormat};
use wgsl_const::{Shader, include_shader, runtime, shader, vertex_layout};
use wgsl_const_gpu::{Compute, Error, Filter, GroupLayout, Projection, Render, Requirements, wgpu};

static SCALE: Shader = include_shader!("scale.wgsl", native, wgsl);
static DRAW: Shader = shader!("
    @group(0) @binding(0) var<uniform> tint: vec4f;
    @group(0) @binding(1) var picture: texture_2d<f32>;
    @vertex fn place(@location(0) corner: vec2f, @location(1) depth: f32) -> @builtin(position) vec4f {
        return vec4(corner, depth, 1);
    }
    override gain = 1.0;
    @fragment fn shade() -> @location(1) vec4f { return gain * tint * textureLoad(picture, vec2(0), 0); }
", native, wgsl);
static ADD: Shader = shader!(
    "
    struct Params { amount: f32 }
    @group(0) @binding(0) var<uniform> params: Params;
    @group(0) @binding(1) var<storage> table: array<f32>;
    @group(0) @binding(2) var<storage, read_write> sums: array<f32>;
    @group(0) @binding(3) var source: texture_2d<f32>;
    @group(0) @binding(4) var output: texture_storage_2d<rgba8unorm, write>;
    @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
        sums[id.x] += params.amount + table[id.x];
        textureStore(output, id.xy, textureLoad(source, id.xy, 0));
    }
",
    native,
    wgsl
);

static GPU: LazyLock<(wgpu::Device, wgpu::Queue)> = LazyLock::new(|| {
    let instance = wgpu::Instance::default();
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let requirements = Requirements::of(&SCALE).and(&DRAW).and(&ADD);
    let descriptor = requirements.device_descriptor(&adapter).unwrap();
    pollster::block_on(adapter.request_device(&descriptor)).unwrap()
});

fn buffer(values: &[f32]) -> wgpu::Buffer {
    GPU.0.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(values),
        usage: BufferUsages::STORAGE | BufferUsages::UNIFORM | BufferUsages::COPY_SRC,
    })
}

fn image() -> wgpu::TextureView {
    let texture = GPU.0.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

/// Runs the commands, and gives what `values` holds after them.
fn finish(mut encoder: wgpu::CommandEncoder, values: &wgpu::Buffer) -> Vec<f32> {
    let (device, queue) = &*GPU;
    let copy = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: values.size(),
        usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    encoder.copy_buffer_to_buffer(values, 0, &copy, 0, None);
    queue.submit([encoder.finish()]);
    let (done, wait) = std::sync::mpsc::channel();
    copy.map_async(wgpu::MapMode::Read, .., move |mapped| {
        done.send(mapped).unwrap()
    });
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    wait.recv().unwrap().unwrap();
    bytemuck::pod_collect_to_vec(&copy.get_mapped_range(..).unwrap())
}

#[test]
fn a_compute_pipeline_runs() -> Result<(), Error> {
    let device = &GPU.0;
    let reloaded = runtime::compile(include_str!("scale.wgsl")).unwrap();
    let shared = GroupLayout::builder(0)
        .entry_point(&SCALE, "scale")
        .build(device)?;
    let overridden = Compute::builder(&SCALE, "scale")
        .label("tripled")
        .constant("gain", 3);
    for (builder, offsets, expected) in [
        (
            Compute::builder(&SCALE, "scale").group(&shared),
            &[][..],
            [2.0, 4.0],
        ),
        (
            Compute::builder(&reloaded, "scale").dynamic_offset("values"),
            &[0],
            [2.0, 4.0],
        ),
        (overridden.projection(Projection::Wgsl), &[], [3.0, 6.0]),
    ] {
        let (scale, values) = (builder.build(device)?, buffer(&[1.0, 2.0]));
        assert_eq!(
            (scale.workgroup_size(), scale.workgroups([65, 1, 1])),
            ([64, 1, 1], [2, 1, 1])
        );
        let _: (&wgpu::PipelineLayout, Projection) = (scale.layout(), scale.projection());
        assert!(scale.group_layout(0).is_some() && scale.group_layout(1).is_none());
        let group = scale.bind_group(0, &[("values", values.as_entire_binding())])?;
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(scale.pipeline());
        pass.set_bind_group(0, &group, offsets);
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        assert_eq!(finish(encoder, &values), expected);
    }
    Ok(())
}

#[test]
fn a_render_pipeline_builds_with_every_setting() -> Result<(), Error> {
    #[repr(C)]
    struct Vertex {
        corner: [f32; 2],
        depth: f32,
    }
    let device = &GPU.0;
    let own = wgpu::BindGroupLayoutEntry {
        binding: 5,
        visibility: wgpu::ShaderStages::FRAGMENT,
        ty: wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        count: None,
    };
    let shared = GroupLayout::builder(0).shader(&DRAW).entry("own", own);
    let shared = shared
        .unfilterable("picture")
        .dynamic_offset("tint")
        .build(device)?;
    assert!(shared.group() == 0 && shared.entries().contains(&own));
    let _: &wgpu::BindGroupLayout = shared.layout();
    let (tint, picture) = (buffer(&[1.0; 4]), image());
    let resources = [
        ("tint", tint.as_entire_binding()),
        ("picture", BindingResource::TextureView(&picture)),
        (
            "own",
            BindingResource::Sampler(&device.create_sampler(&Default::default())),
        ),
    ];
    let _: wgpu::BindGroup = shared.bind_group(&resources)?;

    let builder = Render::builder(&DRAW, "place")
        .fragment(&DRAW, "shade")
        .label("draw")
        .skip_target()
        .target(TextureFormat::Rgba8Unorm)
        .primitive(wgpu::PrimitiveState::default())
        .multisample(wgpu::MultisampleState::default())
        .depth_stencil(wgpu::DepthStencilState {
            format: TextureFormat::Depth32Float,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        });
    let layout = vertex_layout!(DRAW, "place", vertex: Vertex { corner, depth });
    let derived = builder.clone().vertex_layout(&layout).group(&shared);
    // SAFETY: nothing is drawn with it.
    let derived = unsafe { derived.trust_indices() }.build(device)?;
    let _: (&wgpu::RenderPipeline, &wgpu::PipelineLayout) = (derived.pipeline(), derived.layout());
    assert_eq!(derived.group_layout(0).unwrap().entries(), shared.entries());

    let by_hand = builder.vertex_buffer(wgpu::VertexBufferLayout {
        array_stride: 12,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32],
    });
    let by_hand = by_hand
        .unfilterable("picture")
        .dynamic_offset("tint")
        .constant("gain", 0.5);
    let by_hand = by_hand.projection(Projection::Wgsl).build(device)?;
    assert_eq!(by_hand.projection(), Projection::Wgsl);
    by_hand.bind_group(0, &resources[..2]).map(drop)
}

#[test]
fn a_filter_takes_any_plain_data_that_fits() -> Result<(), Error> {
    #[repr(C)]
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    struct Params {
        amount: f32,
    }
    let device = &GPU.0;
    let add = Filter::new(device, &ADD)?;
    let from_wgsl = Filter::with_projection(device, &ADD, Projection::Wgsl)?;
    assert_eq!(from_wgsl.compute().projection(), Projection::Wgsl);
    assert_eq!(add.format(), TextureFormat::Rgba8Unorm);
    let (sums, source) = (buffer(&[0.0; 2]), image());
    let [first, second] = [
        add.data("params", &Params { amount: 1.0 }),
        from_wgsl.pass().data("params", &[2.0_f32]),
    ]
    .map(|pass| {
        pass.slice("table", &[10.0_f32, 20.0])
            .image("source", &source)
    })
    .map(|pass| pass.resource("sums", sums.as_entire_binding()));
    let mut encoder = device.create_command_encoder(&Default::default());
    let output: wgpu::TextureView = first.record(&mut encoder, [2, 1])?;
    second.grid([1, 1]).record_into(&mut encoder, &output)?;
    assert_eq!(finish(encoder, &sums), [23.0, 21.0]);
    Ok(())
}

#[cfg(feature = "families")]
#[test]
fn a_family_is_a_filter() -> Result<(), Box<dyn std::error::Error>> {
    use wgsl_const_families::{flood, offset};
    let (device, queue) = &*GPU;
    let mut encoder = device.create_command_encoder(&Default::default());
    let (red, shift) = (
        flood::Params::new([1.0, 0.0, 0.0, 1.0])?,
        offset::Params::new([1.0, 0.0])?,
    );
    let (flood, offset) = (
        Filter::new(device, &flood::NATIVE)?,
        Filter::new(device, &offset::WGSL)?,
    );
    let image = flood.data("params", &red).record(&mut encoder, [4, 4])?;
    let moved = offset
        .data("params", &shift)
        .image("source", &image)
        .record(&mut encoder, [4, 2])?;
    queue.submit([encoder.finish()]);
    assert_eq!(moved.texture().height(), 2);
    Ok(())
}

#[test]
fn requirements_are_held_against_a_device() {
    let text = "enable f16; @compute @workgroup_size(512) fn main() {}";
    let needs = Requirements::of(&runtime::compile(text).unwrap());
    let (features, limits) = (needs.features(), needs.limits(wgpu::Limits::default()));
    assert_eq!(features, wgpu::Features::SHADER_F16);
    assert_eq!(limits.max_compute_invocations_per_workgroup, 512);
    assert!(needs.check(features, &limits).is_ok());
    let lacking = needs.check(wgpu::Features::empty(), &limits);
    assert!(
        matches!(lacking, Err(Error::MissingFeatures { features: lacked, .. }) if lacked == features)
    );
    let small = needs.check(features, &wgpu::Limits::default());
    assert!(matches!(
        small,
        Err(Error::LimitExceeded {
            needed: 512_u64,
            available: 256_u64,
            ..
        })
    ));
}

#[test]
#[rustfmt::skip]
fn a_mistake_has_its_error() {
    let device = &GPU.0;
    let compute = |shader, name| Compute::builder(shader, name).build(device);
    assert!(matches!(compute(&SCALE, "no"), Err(Error::UnknownEntryPoint { name, known, .. }) if name == "no" && known == ["scale"]));
    assert!(matches!(compute(&DRAW, "place"), Err(Error::WrongStage { .. })));
    assert!(matches!(Filter::new(device, &SCALE), Err(Error::NotAFilter { .. })));
    assert!(matches!(Compute::builder(&SCALE, "scale").constant("no", 1).build(device), Err(Error::UnknownOverride { .. })));
    assert!(matches!(Render::builder(&DRAW, "place").build(device), Err(Error::VertexInput { location: 0, .. })));
    let (scale, values) = (compute(&SCALE, "scale").unwrap(), buffer(&[0.0]));
    let given = |name| (name, values.as_entire_binding());
    assert!(matches!(scale.bind_group(1, &[]), Err(Error::UnknownGroup { group: 1, .. })));
    assert!(matches!(scale.bind_group(0, &[]), Err(Error::MissingResource { name, .. }) if name == "values"));
    assert!(matches!(scale.bind_group(0, &[given("values"), given("no")]), Err(Error::UnknownResource { .. })));
    assert!(matches!(scale.bind_group(0, &[given("values"), given("values")]), Err(Error::DuplicateResource { .. })));
}

/// Every variant of `Error` and the type of each of its fields, and the methods that need a cache.
#[rustfmt::skip]
const _: fn(Error, &wgpu::PipelineCache) = |error, cache| {
    use wgsl_const::reflect::Stage;
    macro_rules! variants {
        ($($variant:ident { $($field:ident: $ty:ty),* })*) => {
            match error {
                $(Error::$variant { $($field,)* .. } => { $(let _: $ty = $field;)* })*
                Error::Wgpu(error) => { let _: Box<wgpu::Error> = error; }
                _ => {}
            }
        };
    }
    variants! {
        UnknownEntryPoint { shader: String, name: String, known: Vec<String> }
        WrongStage { name: String, expected: Stage, found: Stage }
        NotAFilter { shader: String, reason: &str }
        MissingProjection { shader: String, freeze: Projection, reason: String }
        UnusableProjection { projection: Projection, reason: String }
        MissingFeatures { features: wgpu::Features }
        LimitExceeded { limit: &str, needed: u64, available: u64 }
        Unsupported { what: &str }
        UnknownResource { name: String, known: Vec<String> }
        UnknownGroup { group: u32 }
        LayoutMismatch { name: String, group: u32, binding: u32, reason: String }
        Filtering { texture: String, sampler: String }
        MissingResource { name: String, group: u32 }
        DuplicateResource { name: String }
        WrongResource { name: String, expected: &str }
        BufferTooSmall { name: String, needed: u64, bound: u64 }
        UnknownOverride { name: String, known: Vec<String> }
        InvalidOverride { name: String, value: f64, reason: String }
        UnknownWorkgroupSize { entry_point: String }
        VertexInput { name: String, location: u32, reason: String }
        FragmentInput { name: String, location: u32, reason: String }
        ColorTarget { location: u32, format: TextureFormat, reason: String }
        MissingDepth { entry_point: String }
    }
    let _ = Compute::builder(&SCALE, "scale").unfilterable("picture").cache(cache);
    let _ = Render::builder(&DRAW, "place").cache(cache);
};
