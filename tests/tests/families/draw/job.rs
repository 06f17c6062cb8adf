//! The inputs of one draw, and the commands that make it.

use crate::filters::image::Image;
use crate::filters::job::{Range, download, texture_of};
use bytemuck::Pod;
use glam::DVec4;
use wgpu::{BindingResource, TextureUsages};
use wgsl_const::runtime::Compiled;
use wgsl_const_families::slug::{Gradient, PathBuffer};
use wgsl_const_families::{EntryPair, QUAD_VERTICES};
use wgsl_const_tests::device::Gpu;
use wgsl_const_tests::webgl::{self, Inputs, Texture};

/// The format of the target and of every input.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub const IDENTITY: [f32; 6] = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

/// Every buffer is bound as a range in the middle of a larger one.
#[derive(Clone)]
pub struct Job {
    pub target: Image,
    instances: u32,
    buffers: Vec<(&'static str, Vec<u8>)>,
    images: Vec<(&'static str, Image)>,
}

impl Job {
    /// Draws `params` on a transparent target.
    pub fn new(params: &impl Pod, size: [u32; 2]) -> Self {
        Self::batch(std::slice::from_ref(params), size)
    }

    pub fn batch(instances: &[impl Pod], size: [u32; 2]) -> Self {
        // An input that a job does not set must not show.
        let unused = Image::from_fn([1, 1], |_| DVec4::new(0.25, 0.0, 0.5, 0.5));
        let job = Self {
            target: Image::from_fn(size, |_| DVec4::ZERO),
            instances: instances.len() as u32,
            buffers: Vec::new(),
            images: ["mask", "backdrop", "clip_mask", "pattern"]
                .map(|name| (name, unused.clone()))
                .into(),
        };
        let job = job
            .buffer("params", &instances[..1])
            .buffer("instances", instances);
        job.gradients(&[bytemuck::Zeroable::zeroed()])
    }

    pub fn buffer(mut self, name: &'static str, contents: &[impl Pod]) -> Self {
        self.buffers.retain(|buffer| buffer.0 != name);
        self.buffers
            .push((name, bytemuck::cast_slice(contents).to_vec()));
        self
    }

    pub fn paths(self, paths: &PathBuffer) -> Self {
        self.buffer("curves", paths.curves())
            .buffer("bands", paths.bands())
    }

    pub fn gradients(self, gradients: &[Gradient]) -> Self {
        self.buffer("gradients", gradients)
    }

    pub fn image(mut self, name: &'static str, image: &Image) -> Self {
        self.images.retain(|image| image.0 != name);
        self.images.push((name, image.clone()));
        self
    }

    pub fn over(self, target: &Image) -> Self {
        Self {
            target: target.clone(),
            ..self
        }
    }

    /// Draws one instance with the shader's GLSL.
    pub fn draw_in_webgl(&self, shader: &Compiled) -> Image {
        let texture = |image: &Image| {
            let channels = image.pixels.iter().flat_map(DVec4::to_array);
            let words = channels.map(|channel| (channel as f32).to_bits()).collect();
            Texture {
                linear: true,
                ..Texture::new("RGBA16F", image.size, words)
            }
        };
        let mut inputs = Inputs::default();
        for (name, bytes) in &self.buffers {
            let words = bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes);
            inputs.buffers.insert(name.to_string(), words.collect());
        }
        for (name, image) in &self.images {
            inputs.textures.insert(name.to_string(), texture(image));
        }
        let pair = EntryPair::plain(shader.reflection()).unwrap();
        let (entries, target) = ([pair.vertex, pair.fragment], texture(&self.target));
        let words = webgl::render(shader, entries, &inputs, target, QUAD_VERTICES.end).unwrap();
        let pixel =
            |words: &[u32; 4]| DVec4::from(words.map(|word| f64::from(f32::from_bits(word))));
        Image {
            size: self.target.size,
            pixels: words.as_chunks().0.iter().map(pixel).collect(),
        }
    }

    /// `bind` is offered every resource by name, and makes the bind group of `pipeline`.
    pub fn draw(
        &self,
        gpu: &Gpu,
        pipeline: &wgpu::RenderPipeline,
        bind: impl FnOnce(Vec<(&str, BindingResource)>) -> wgpu::BindGroup,
    ) -> Image {
        let buffers: Vec<_> = self
            .buffers
            .iter()
            .map(|(name, bytes)| (*name, Range::new(gpu, bytes)))
            .collect();
        let images: Vec<_> = self
            .images
            .iter()
            .map(|(name, image)| (*name, upload(gpu, image)))
            .collect();
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let resources = (buffers.iter().map(|(name, range)| (*name, range.binding())))
            .chain(
                images
                    .iter()
                    .map(|(name, view)| (*name, BindingResource::TextureView(view))),
            )
            .chain(
                ["image_sampler", "pattern_sampler"]
                    .map(|name| (name, BindingResource::Sampler(&sampler))),
            );
        let group = bind(resources.collect());

        let target = upload(gpu, &self.target);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Load,
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(QUAD_VERTICES, 0..self.instances);
        drop(pass);
        download(gpu, encoder, &target)
    }
}

fn upload(gpu: &Gpu, image: &Image) -> wgpu::TextureView {
    let channels = image.pixels.iter().flat_map(DVec4::to_array);
    let data: Vec<u8> = channels
        .flat_map(|channel| half::f16::from_f64(channel).to_ne_bytes())
        .collect();
    let usage =
        TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    texture_of(gpu, image.size, FORMAT, usage, &data)
}
