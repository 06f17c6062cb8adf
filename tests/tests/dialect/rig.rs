//! Runs the shaders of `shaders/` through `wgsl-const-gpu`: as our SPIR-V, and as our WGSL through
//! wgpu's own compiler. Their `// expect:` comments are those of the self-checking cases.

use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};
use wgsl_const::runtime::{self, Compiled};
use wgsl_const::{Dialect, Options, Projection, Source};
use wgsl_const_gpu::{Compute, ComputeBuilder, Render};
use wgsl_const_tests::cases::{Case, OUTPUT_WORDS};
use wgsl_const_tests::device;

pub const WGPU: Options = Options::new().dialect(Dialect::Wgpu);

/// The width of a render target, whose height is 1.
pub const WIDTH: u32 = 4;

pub fn compile_for(
    source: &str,
    projections: &[Projection],
) -> Result<Compiled, runtime::Diagnostic> {
    runtime::compile_for(&[Source::new("test.wgsl", source)], &WGPU, projections)
}

pub fn compile(source: &str) -> Compiled {
    compile_for(source, &[Projection::Spirv, Projection::Wgsl])
        .unwrap_or_else(|error| panic!("{error}"))
}

/// Runs `test` for each path to the driver. The layer must find no fault with ours.
pub fn on_each_path(source: &str, test: impl Fn(&Compiled, Projection)) {
    let shader = compile(source);
    if !source.contains("// naga differs:") {
        eprintln!("through naga");
        test(&shader, Projection::Wgsl);
        device::take_layer_messages();
    }
    eprintln!("through our SPIR-V");
    device::with_silent_layer(|_| test(&shader, Projection::Spirv));
}

pub fn buffer(words: &[u32], usage: BufferUsages) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(words);
    device::shared()
        .device
        .create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
}

pub fn output() -> wgpu::Buffer {
    buffer(
        &[0; OUTPUT_WORDS],
        BufferUsages::STORAGE | BufferUsages::COPY_SRC,
    )
}

/// A texture of zeros that is one texel high.
pub fn texture(
    format: TextureFormat,
    [width, layers]: [u32; 2],
    usage: TextureUsages,
) -> wgpu::TextureView {
    let texture = device::shared()
        .device
        .create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width,
                height: 1,
                depth_or_array_layers: layers,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::COPY_DST | TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
    texture.create_view(&Default::default())
}

#[track_caller]
pub fn assert_expected(source: &str, words: &[u32]) {
    Case::parse("the shader", source)
        .check(words)
        .unwrap_or_else(|differences| panic!("{differences}"));
}

/// Runs one workgroup of `main` with `resources`, and checks the words that it leaves in `out`.
pub fn check_compute(source: &str, builder: ComputeBuilder, resources: &[(&str, BindingResource)]) {
    let (gpu, out) = (device::shared(), output());
    let compute: Compute = builder.build(&gpu.device).unwrap();
    let group = compute
        .bind_group(
            0,
            &[resources, &[("out", out.as_entire_binding())]].concat(),
        )
        .unwrap();
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(compute.pipeline());
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    assert_expected(source, &gpu.finish_and_read(encoder, &out));
}

/// The attachments of a draw, beside its `R32Uint` target.
#[derive(Clone, Copy)]
pub struct Frame {
    /// Views, each with a layer of the target.
    pub views: u32,
    /// What a `Depth32Float` attachment is cleared to, if there is one.
    pub depth: Option<f32>,
}

impl Frame {
    pub const PLAIN: Self = Self {
        views: 1,
        depth: None,
    };

    /// The pixels of each view after `draw`.
    pub fn pixels(self, render: &Render, draw: impl Fn(&mut wgpu::RenderPass)) -> Vec<u32> {
        let gpu = device::shared();
        let attachment = |format| {
            texture(
                format,
                [WIDTH, self.views],
                TextureUsages::RENDER_ATTACHMENT,
            )
        };
        let (color, depth) = (
            attachment(TextureFormat::R32Uint),
            attachment(TextureFormat::Depth32Float),
        );
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            depth_stencil_attachment: self.depth.map(|clear| {
                wgpu::RenderPassDepthStencilAttachment {
                    view: &depth,
                    depth_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Clear(clear),
                        store: wgpu::StoreOp::Discard,
                    }),
                    stencil_ops: None,
                }
            }),
            multiview_mask: ((1 << self.views) - 1u32)
                .try_into()
                .ok()
                .filter(|_| self.views > 1),
            ..Default::default()
        });
        pass.set_pipeline(render.pipeline());
        draw(&mut pass);
        drop(pass);

        let (row, target) = (wgpu::COPY_BYTES_PER_ROW_ALIGNMENT, color.texture());
        let rows = buffer(
            &vec![0; (row / 4 * self.views) as usize],
            BufferUsages::COPY_DST | BufferUsages::COPY_SRC,
        );
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(row),
            rows_per_image: Some(1),
        };
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &rows,
                layout,
            },
            target.size(),
        );
        let words = gpu.finish_and_read(encoder, &rows);
        words
            .chunks(row as usize / 4)
            .flat_map(|row| &row[..WIDTH as usize])
            .copied()
            .collect()
    }
}
