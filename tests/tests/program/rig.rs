//! One way to run a program on either back end.

use bytemuck::Pod;
use wgpu::TextureFormat;
use wgpu::util::DeviceExt;
use wgsl_const::Projection;
use wgsl_const::interpreter::{decode_texels, encode_texels};
use wgsl_const_gpu::__private::TEXEL_FORMATS;
use wgsl_const_program::cpu::{self, Cpu};
use wgsl_const_program::{Backend, Bindings, Error, Gpu, Graph, Options, Program};
use wgsl_const_tests::device::{assert_layer_silent, shared};

pub type Pixel = [f64; 4];

pub trait Rig: Backend + Sized {
    fn with(self, options: Options) -> Self;
    fn buffer(values: &[impl Pod]) -> Self::Buffer;
    fn read<T: Pod>(buffer: &Self::Buffer) -> Vec<T>;
    fn texture(
        size: [u32; 2],
        format: TextureFormat,
        pixels: impl IntoIterator<Item = Pixel>,
    ) -> Self::Texture;
    fn pixels(texture: &Self::Texture) -> Vec<Pixel>;
    /// Compiles once, and runs `count` times.
    fn run_times(
        &mut self,
        program: &Program,
        bindings: &Bindings<Self>,
        count: u32,
    ) -> Result<Graph, Error>;

    #[track_caller]
    fn run(&mut self, program: &Program, bindings: &Bindings<Self>) -> Graph {
        self.run_times(program, bindings, 1)
            .unwrap_or_else(|error| panic!("{error}"))
    }
}

pub fn gpu(projection: Projection) -> Gpu {
    Gpu::new(&shared().device).projection(projection)
}

/// Makes a test of each generic function for the interpreter, for SPIR-V and for WGSL through naga.
macro_rules! on_every_back_end {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use wgsl_const::Projection;

            #[test]
            fn cpu() {
                super::$test(wgsl_const_program::cpu::Cpu::new());
            }
            #[test]
            fn spirv() {
                super::$test(crate::rig::gpu(Projection::Spirv));
            }
            #[test]
            fn wgsl() {
                super::$test(crate::rig::gpu(Projection::Wgsl));
            }
        }
    )+};
}
pub(crate) use on_every_back_end;

impl Rig for Cpu {
    fn with(self, options: Options) -> Self {
        self.options(options)
    }

    fn buffer(values: &[impl Pod]) -> cpu::Buffer {
        cpu::Buffer::new(values)
    }

    fn read<T: Pod>(buffer: &cpu::Buffer) -> Vec<T> {
        buffer.read()
    }

    fn texture(
        size: [u32; 2],
        format: TextureFormat,
        pixels: impl IntoIterator<Item = Pixel>,
    ) -> cpu::Texture {
        cpu::Texture::new(size, format, pixels).unwrap()
    }

    fn pixels(texture: &cpu::Texture) -> Vec<Pixel> {
        texture.read()
    }

    fn run_times(
        &mut self,
        program: &Program,
        bindings: &Bindings<Self>,
        count: u32,
    ) -> Result<Graph, Error> {
        let mut commands = self.compile(program, bindings)?;
        (0..count).try_for_each(|_| commands.run())?;
        Ok(commands.graph().clone())
    }
}

fn texel_format(format: TextureFormat) -> wgsl_const::reflect::TexelFormat {
    TEXEL_FORMATS
        .iter()
        .find(|pair| pair.1 == format)
        .unwrap()
        .0
}

pub fn encoder() -> wgpu::CommandEncoder {
    shared().device.create_command_encoder(&Default::default())
}

pub fn buffer_for(usage: wgpu::BufferUsages, values: &[impl Pod]) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(values);
    shared()
        .device
        .create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
}

impl Rig for Gpu {
    fn with(self, options: Options) -> Self {
        self.options(options)
    }

    fn buffer(values: &[impl Pod]) -> wgpu::Buffer {
        use wgpu::BufferUsages as Usage;
        buffer_for(
            Usage::STORAGE | Usage::UNIFORM | Usage::COPY_SRC | Usage::COPY_DST,
            values,
        )
    }

    fn read<T: Pod>(buffer: &wgpu::Buffer) -> Vec<T> {
        bytemuck::pod_collect_to_vec(&shared().finish_and_read(encoder(), buffer))
    }

    fn texture(
        [width, height]: [u32; 2],
        format: TextureFormat,
        pixels: impl IntoIterator<Item = Pixel>,
    ) -> wgpu::Texture {
        let usable = format
            .guaranteed_format_features(wgpu::Features::empty())
            .allowed_usages;
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usable
                - wgpu::TextureUsages::TRANSIENT_ATTACHMENT
                - wgpu::TextureUsages::STORAGE_ATOMIC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let texels = encode_texels(texel_format(format), pixels);
        shared().device.create_texture_with_data(
            &shared().queue,
            &descriptor,
            Default::default(),
            &texels,
        )
    }

    fn pixels(texture: &wgpu::Texture) -> Vec<Pixel> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap();
        let pitch = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let (buffer, mut encoder) = (
            Self::buffer(&vec![0_u8; (pitch * texture.height()) as usize]),
            encoder(),
        );
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(pitch),
            ..Default::default()
        };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            texture.size(),
        );
        let words = shared().finish_and_read(encoder, &buffer);
        let rows = bytemuck::cast_slice::<_, u8>(&words).chunks(pitch as usize);
        rows.flat_map(|bytes| decode_texels(texel_format(texture.format()), &bytes[..row as usize]))
            .collect()
    }

    fn run_times(
        &mut self,
        program: &Program,
        bindings: &Bindings<Self>,
        count: u32,
    ) -> Result<Graph, Error> {
        let (commands, mut encoder) = (self.compile(program, bindings)?, encoder());
        (0..count).for_each(|_| commands.record(&mut encoder));
        shared().queue.submit([encoder.finish()]);
        assert_layer_silent();
        Ok(commands.graph().clone())
    }
}

/// Every test here rests on the layer's silence, so it must be able to speak of a hazard.
#[test]
fn the_layer_checks_synchronisation() {
    use wgpu::hal::{CommandEncoder, api::Vulkan};
    let (buffer, mut encoder) = (Gpu::buffer(&[0_u32; 4]), encoder());
    // SAFETY: the buffer outlives the encoder, which is never submitted, and the range is in it.
    unsafe {
        let raw_buffer = buffer.as_hal::<Vulkan>().unwrap();
        encoder.as_hal_mut::<Vulkan, _, _>(|raw| {
            let raw = raw.unwrap();
            raw.clear_buffer(&raw_buffer, 0..16);
            raw.clear_buffer(&raw_buffer, 0..16);
        });
    }
    let messages = wgsl_const_tests::device::take_layer_messages().join("\n");
    assert_eq!(
        messages.contains("SYNC-HAZARD-WRITE-AFTER-WRITE"),
        wgsl_const_tests::device::layer_required(),
        "{messages}"
    );
}
