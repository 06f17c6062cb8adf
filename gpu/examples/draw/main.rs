//! Draws textured cubes through a depth buffer into a PNG. The vertex layout comes from the Rust
//! structs, and rustc checks it and the camera's layout against the shader.
//!
//! `cargo run -p wgsl-const-gpu --features glam --example draw [OUT.png]`

mod cubes;

use cubes::{CUBE, SIZE};
use wgpu::BufferUsages;
use wgsl_const_gpu::Requirements;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn save(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    picture: &wgpu::Texture,
    path: &str,
) -> Result<()> {
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(SIZE * SIZE * 4),
        usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(SIZE * 4),
        ..Default::default()
    };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        picture.as_image_copy(),
        wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        },
        picture.size(),
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    device.poll(wgpu::PollType::wait_indefinitely())?;

    let file =
        std::fs::File::create(path).map_err(|error| format!("cannot write {path}: {error}"))?;
    let mut png = png::Encoder::new(file, SIZE, SIZE);
    png.set_color(png::ColorType::Rgba);
    let mut writer = png.write_header()?;
    writer.write_image_data(&buffer.get_mapped_range(..)?)?;
    Ok(writer.finish()?)
}

fn main() -> Result<()> {
    let path = std::env::args()
        .nth(1)
        .unwrap_or_else(|| "cubes.png".to_owned());
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let descriptor = Requirements::of(&CUBE).device_descriptor(&adapter)?;
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;

    let (picture, projection) = cubes::draw(&device, &queue)?;
    save(&device, &queue, &picture, &path)?;
    println!("drew with the {projection} projection, and wrote {path}");
    Ok(())
}
