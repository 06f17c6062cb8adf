//! The work on the GPU. Apart from awaiting where a native program blocks, nothing here is
//! particular to a browser.

use wasm_bindgen::JsError;
use wgpu::util::DeviceExt;
use wgsl_const_families::{EdgeMode, blur, color_space, filter_resolve};
use wgsl_const_gpu::{Filter, Requirements};

use crate::{Picture, cubes};

pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// A browser reports what it refuses later, and not where it was asked.
    errors: wgpu::ErrorScopeGuard,
}

impl Gpu {
    pub async fn open() -> Result<Self, JsError> {
        let instance = wgpu::Instance::default();
        let adapter = instance.request_adapter(&Default::default()).await?;
        let descriptor = Requirements::of(&cubes::CUBE)
            .and(&color_space::NATIVE)
            .and(&blur::NATIVE)
            .and(&filter_resolve::NATIVE)
            .device_descriptor(&adapter)?;
        let (device, queue) = adapter.request_device(&descriptor).await?;
        Ok(Self {
            errors: device.push_error_scope(wgpu::ErrorFilter::Validation),
            device,
            queue,
        })
    }

    pub async fn blur(self, source: &Picture, sigma: f32) -> Result<Picture, JsError> {
        // `NATIVE` is WGSL on this target.
        let convert = Filter::new(&self.device, &color_space::NATIVE)?;
        let blur = Filter::new(&self.device, &blur::NATIVE)?;
        let resolve = Filter::new(&self.device, &filter_resolve::NATIVE)?;

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut image = convert
            .data("params", &color_space::Params::TO_LINEAR)
            .image("source", &self.upload(source))
            .record(&mut encoder, source.size)?;
        for pass in blur::passes(source.size, [sigma; 2], EdgeMode::Duplicate)? {
            image = blur
                .data("params", &pass.params)
                .image("source", &image)
                .grid(pass.grid)
                .record(&mut encoder, pass.size)?;
        }
        let image = resolve
            .data("params", &filter_resolve::Params::linear_to_srgb())
            .image("source", &image)
            .record(&mut encoder, source.size)?;
        self.queue.submit([encoder.finish()]);
        self.download(image.texture()).await
    }

    pub async fn cubes(self) -> Result<Picture, JsError> {
        let (picture, _) = cubes::draw(&self.device, &self.queue)?;
        self.download(&picture).await
    }

    fn upload(&self, picture: &Picture) -> wgpu::TextureView {
        let [width, height] = picture.size;
        let descriptor = wgpu::TextureDescriptor {
            label: Some("picture"),
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let bytes = picture.pixels.as_flattened();
        self.device
            .create_texture_with_data(&self.queue, &descriptor, Default::default(), bytes)
            .create_view(&Default::default())
    }

    /// Reads a texture of four bytes a pixel, or gives the first thing that the browser refused.
    async fn download(self, texture: &wgpu::Texture) -> Result<Picture, JsError> {
        let size @ [width, height] = [texture.width(), texture.height()];
        let pitch = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(pitch * height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(pitch),
            ..Default::default()
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        if let Some(error) = self.errors.pop().await {
            return Err(error.into());
        }

        let (sender, mapped) = futures_channel::oneshot::channel();
        buffer.map_async(wgpu::MapMode::Read, .., |result| drop(sender.send(result)));
        mapped.await??;
        let rows = buffer.get_mapped_range(..)?;
        let pixels = rows
            .chunks(pitch as usize)
            .flat_map(|row| &row.as_chunks().0[..width as usize]);
        Ok(Picture {
            size,
            pixels: pixels.copied().collect(),
        })
    }
}
