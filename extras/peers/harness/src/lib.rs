//! What the four programs share, and no tool has a part in: a device, a picture to sample, a pass to
//! draw in, and a check of the result.

use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureUsages};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// The position and the texture coordinates of a triangle that covers the target once it is scaled.
pub const CORNERS: [([f32; 2], [f32; 2]); 3] = [
    ([0.0, 0.0], [0.0, 0.0]),
    ([1.0, 0.0], [1.0, 0.0]),
    ([0.0, 1.0], [0.0, 1.0]),
];
pub const OFFSET: [f32; 2] = [-1.0, -1.0];
pub const SCALE: f32 = 4.0;
pub const TINT: [f32; 4] = [1.0, 0.5, 0.0, 1.0];

/// Has `draw` draw a tinted picture, and checks the pixel that comes out.
pub fn run(draw: fn(&wgpu::Device, &mut wgpu::RenderPass, &wgpu::TextureView, &wgpu::Sampler)) {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()));
    let (device, queue) =
        pollster::block_on(adapter.unwrap().request_device(&Default::default())).unwrap();
    let pixel = |usage, color: [u8; 4]| {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: Default::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage,
            view_formats: &[],
        };
        let texture =
            device.create_texture_with_data(&queue, &descriptor, Default::default(), &color);
        texture.create_view(&Default::default())
    };
    let picture = pixel(TextureUsages::TEXTURE_BINDING, [200, 100, 50, 255]);
    let target = pixel(
        TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        [0; 4],
    );

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        ..Default::default()
    });
    draw(
        &device,
        &mut pass,
        &picture,
        &device.create_sampler(&Default::default()),
    );
    drop(pass);

    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4,
        usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = Default::default();
    let (from, to) = (
        target.texture().as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
    );
    encoder.copy_texture_to_buffer(from, to, Default::default());
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    assert_eq!(*buffer.get_mapped_range(..).unwrap(), [200, 50, 0, 255]);
}
