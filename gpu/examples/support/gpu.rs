//! A device that takes precompiled shaders, and copies of pictures to and from it.

use wgpu::util::DeviceExt;
use wgsl_const_families::{filter_resolve, snapshot_unpremultiply};
use wgsl_const_gpu::Filter;

use super::{Picture, Result};

const NO_ADAPTER: &str = "found no Vulkan or Metal adapter; install your GPU's Vulkan driver, or \
    the software driver lavapipe (`mesa-vulkan-drivers` on Debian, Ubuntu and Fedora)";

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    resolve: Filter,
    unpremultiply: Filter,
}

impl Gpu {
    /// Opens the best adapter, or the one that `WGPU_ADAPTER_NAME` names in part.
    pub fn open() -> Result<Self> {
        Self::open_with(wgpu::Features::empty())
    }

    pub fn open_with(features: wgpu::Features) -> Result<Self> {
        // The two backends that take SPIR-V or MSL as it is.
        let backends = wgpu::Backends::VULKAN | wgpu::Backends::METAL;
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            flags: wgpu::InstanceFlags::empty().with_env(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapters = pollster::block_on(instance.enumerate_adapters(backends));
        if adapters.is_empty() {
            return Err(NO_ADAPTER.into());
        }
        let wanted = std::env::var("WGPU_ADAPTER_NAME")
            .unwrap_or_default()
            .to_lowercase();
        let adapter = (adapters.iter())
            .filter(|adapter| adapter.get_info().name.to_lowercase().contains(&wanted))
            .min_by_key(|adapter| match adapter.get_info().device_type {
                wgpu::DeviceType::DiscreteGpu => 0,
                wgpu::DeviceType::Cpu => 2,
                _ => 1,
            })
            .ok_or_else(|| format!("no adapter's name contains `{wanted}` (WGPU_ADAPTER_NAME)"))?;
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
                required_features: features | wgpu::Features::PASSTHROUGH_SHADERS,
                required_limits: adapter.limits(),
                ..Default::default()
            }))?;
        // Running out of memory ends up here.
        device.on_uncaptured_error(std::sync::Arc::new(|error| {
            eprintln!("error: the GPU refused: {error}");
            std::process::exit(1);
        }));
        Ok(Self {
            resolve: Filter::new(&device, &filter_resolve::NATIVE)?,
            unpremultiply: Filter::new(&device, &snapshot_unpremultiply::NATIVE)?,
            device,
            queue,
        })
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// The picture as a premultiplied `rgba8unorm` image.
    pub fn upload(&self, picture: &Picture) -> wgpu::TextureView {
        let premultiply = |&[red, green, blue, alpha]: &[u8; 4]| {
            let scale = |channel| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
            [scale(red), scale(green), scale(blue), alpha]
        };
        let pixels: Vec<_> = picture.pixels.iter().map(premultiply).collect();
        let descriptor = descriptor(picture.size, wgpu::TextureUsages::TEXTURE_BINDING);
        self.device
            .create_texture_with_data(
                &self.queue,
                &descriptor,
                Default::default(),
                pixels.as_flattened(),
            )
            .create_view(&Default::default())
    }

    /// A transparent `rgba8unorm` image, for shaders and copies to write.
    pub fn target(&self, [width, height]: [u32; 2]) -> Result<wgpu::Texture> {
        let most = self.device.limits().max_texture_dimension_2d;
        if width.max(height) > most {
            return Err(format!(
                "the picture is {width}x{height}, and this GPU takes {most} pixels a side"
            )
            .into());
        }
        use wgpu::TextureUsages as Usage;
        let usage = Usage::RENDER_ATTACHMENT
            | Usage::STORAGE_BINDING
            | Usage::TEXTURE_BINDING
            | Usage::COPY_DST;
        Ok(self
            .device
            .create_texture(&descriptor([width, height], usage)))
    }

    /// Submits `encoder` and reads back a premultiplied image through `transfer`.
    pub fn download(
        &self,
        mut encoder: wgpu::CommandEncoder,
        image: &wgpu::TextureView,
        transfer: &filter_resolve::Params,
    ) -> Result<Picture> {
        let size @ [width, height] = [image.texture().width(), image.texture().height()];
        let bytes = self
            .resolve
            .data("params", transfer)
            .image("source", image)
            .record(&mut encoder, size)?;
        let whole = snapshot_unpremultiply::Params::default();
        let straight = self
            .unpremultiply
            .data("params", &whole)
            .image("source", &bytes)
            .record(&mut encoder, size)?;

        let pitch = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.staging(u64::from(pitch) * u64::from(height));
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(pitch),
            ..Default::default()
        };
        let texture = straight.texture();
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            texture.size(),
        );
        let rows = self.finish(encoder, &buffer)?;
        let pixels = rows
            .chunks(pitch as usize)
            .flat_map(|row| &row.as_chunks().0[..width as usize]);
        Ok(Picture {
            size,
            pixels: pixels.copied().collect(),
        })
    }

    /// A buffer to copy into and then read with [`Gpu::finish`].
    pub fn staging(&self, size: u64) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        })
    }

    /// Submits `encoder`, waits for it, and returns what it left in `staging`.
    pub fn finish(
        &self,
        encoder: wgpu::CommandEncoder,
        staging: &wgpu::Buffer,
    ) -> Result<wgpu::BufferView> {
        self.queue.submit([encoder.finish()]);
        // A failure to map shows again when the range is asked for.
        staging.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(staging.get_mapped_range(..)?)
    }
}

fn descriptor(
    [width, height]: [u32; 2],
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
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
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
