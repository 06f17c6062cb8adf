//! Small steps that the API tests share.

use wgpu::util::DeviceExt;
use wgsl_const::runtime::{self, Compiled};
use wgsl_const::{Options, Projection, Source};
use wgsl_const_gpu::{Compute, Error, Render};
use wgsl_const_tests::device::{Gpu, shared};

pub const RGBA: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// The width and height of every picture.
pub const SIDE: u32 = 4;

#[track_caller]
pub fn compiled(source: &str) -> Compiled {
    runtime::compile(source).unwrap()
}

/// Compiles `source` as `only.wgsl`, to one projection.
pub fn only(source: &str, projection: Projection) -> Compiled {
    runtime::compile_for(
        &[Source::new("only.wgsl", source)],
        &Options::new(),
        &[projection],
    )
    .unwrap()
}

/// The message of a call that must fail.
#[track_caller]
pub fn refusal<T>(result: Result<T, Error>) -> String {
    result.err().expect("this should be refused").to_string()
}

/// A device with these features and limits and no others.
pub fn device_with(features: wgpu::Features, limits: wgpu::Limits) -> Gpu {
    let adapter = shared().adapter.clone();
    let descriptor = wgpu::DeviceDescriptor {
        required_features: features,
        required_limits: limits,
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    wgsl_const_tests::device::take_layer_messages();
    Gpu {
        adapter,
        device,
        queue,
    }
}

pub fn buffer<T: bytemuck::Pod>(gpu: &Gpu, contents: &[T]) -> wgpu::Buffer {
    use wgpu::BufferUsages as Usages;
    gpu.device
        .create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(contents),
            usage: Usages::UNIFORM | Usages::STORAGE | Usages::VERTEX | Usages::COPY_SRC,
        })
}

pub fn texture(
    gpu: &Gpu,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: SIDE,
            height: SIDE,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

/// Runs `set_up` and one workgroup in a compute pass, and reads `output`.
pub fn dispatch(
    gpu: &Gpu,
    compute: &Compute,
    output: &wgpu::Buffer,
    set_up: impl FnOnce(&mut wgpu::ComputePass<'_>),
) -> Vec<u32> {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(compute.pipeline());
    set_up(&mut pass);
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    gpu.finish_and_read(encoder, output)
}

/// Runs a pipeline whose only resource is `out` in group 0, and returns its `len` words.
pub fn run(gpu: &Gpu, compute: &Compute, len: usize) -> Vec<u32> {
    let out = buffer(gpu, &vec![0_u32; len]);
    let group = compute
        .bind_group(0, &[("out", out.as_entire_binding())])
        .unwrap();
    dispatch(gpu, compute, &out, |pass| {
        pass.set_bind_group(0, &group, &[])
    })
}

pub fn depth_test() -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: wgpu::TextureFormat::Depth32Float,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Less),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

/// Runs `commands` in a pass over a transparent picture, and returns its pixels from the top row on.
pub fn draw(
    gpu: &Gpu,
    render: &Render,
    with_depth: bool,
    commands: impl FnOnce(&mut wgpu::RenderPass<'_>),
) -> Vec<[u8; 4]> {
    const ROW_BYTES: u32 = wgpu::COPY_BYTES_PER_ROW_ALIGNMENT;
    let attachment = wgpu::TextureUsages::RENDER_ATTACHMENT;
    let picture = texture(gpu, RGBA, attachment | wgpu::TextureUsages::COPY_SRC);
    let depth = texture(gpu, depth_test().format, attachment).create_view(&Default::default());
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &picture.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        depth_stencil_attachment: with_depth.then_some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Store,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.set_pipeline(render.pipeline());
    commands(&mut pass);
    drop(pass);

    let rows = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (ROW_BYTES * SIDE).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::COPY_SRC,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(ROW_BYTES),
        ..Default::default()
    };
    encoder.copy_texture_to_buffer(
        picture.as_image_copy(),
        wgpu::TexelCopyBufferInfo {
            buffer: &rows,
            layout,
        },
        picture.size(),
    );
    let words = gpu.finish_and_read(encoder, &rows);
    let pixels = words
        .chunks(ROW_BYTES as usize / 4)
        .flat_map(|row| &row[..SIDE as usize]);
    pixels.map(|pixel| pixel.to_le_bytes()).collect()
}

/// A vertex stage, `cover`, whose three vertices cover the picture.
pub const COVER: &str = "
    @vertex fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4f(f32(index / 2) * 4 - 1, f32(index % 2) * 4 - 1, 0.5, 1);
    }";

pub const STORE: &str = "
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @compute @workgroup_size(4, 2) fn main() { out[0] = 42; }";
