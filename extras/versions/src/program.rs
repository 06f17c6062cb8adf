//! A dispatch, a draw and a filter, each with its result checked.

use super::gpu::{
    Compute, Filter, Projection, Render, Requirements, TypedBuffer, bind_group, immediates,
};
use super::{PIXEL, reload, wgpu};
use crate::{PAINT, Params, Result, SCALE};
use wgsl_const::vertex_layout;
use wgsl_const_families::flood;

pub struct Inputs {
    params: TypedBuffer<Params>,
    values: TypedBuffer<[u32]>,
}
bind_group! { SCALE, 0, Inputs { params, values } }

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit)]
struct Vertex {
    at: [f32; 2],
    tint: [u8; 4],
}

pub struct Gpu {
    pub device: wgpu::Device,
    queue: wgpu::Queue,
}

/// Gives the projection that drew.
pub fn run() -> Result<Projection> {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let open = |descriptor| {
        let opened = pollster::block_on(adapter.request_device(&descriptor));
        opened.map(|(device, queue)| Gpu { device, queue })
    };

    let plain = open(Default::default())?;
    let scale = Compute::builder(&SCALE, "main")
        .constant("lanes", 3)
        .build(&plain.device)?;
    let inputs = plain.inputs();
    assert_eq!(scale.workgroup_size(), [3, 1, 1]);
    assert_eq!(
        plain.dispatch(&scale, &scale.bind(&inputs)?, &inputs)?,
        [5, 15, 25, 0]
    );
    plain.filter()?;

    let fitted = open(Requirements::of(&PAINT).device_descriptor(&adapter)?)?;
    let paint = Gpu::painter().build(&fitted.device)?;
    assert_eq!(fitted.draw(&paint)?, [10, 20, 30, 51]);
    reload::run(&fitted)?;
    Ok(paint.projection())
}

impl Gpu {
    pub fn inputs(&self) -> Inputs {
        Inputs {
            params: TypedBuffer::uniform(&self.device, &Params { gain: 10, bias: 5 }),
            values: TypedBuffer::storage(&self.device, &[0; 4]),
        }
    }

    pub fn dispatch(
        &self,
        scale: &Compute,
        group: &wgpu::BindGroup,
        inputs: &Inputs,
    ) -> Result<Vec<u32>> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(scale.pipeline());
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        self.read(encoder, &inputs.values)
    }

    pub fn painter() -> super::gpu::RenderBuilder<'static> {
        Render::builder(&PAINT, "place")
            .fragment(&PAINT, "paint")
            .vertex_layout(&vertex_layout!(PAINT, "place", vertex: Vertex { at, tint }))
            .target(PIXEL.format)
    }

    pub fn draw(&self, paint: &Render) -> Result<[u8; 4]> {
        let tint = [10, 20, 30, 40];
        let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]].map(|at| Vertex { at, tint });
        let corners = TypedBuffer::new(&self.device, wgpu::BufferUsages::VERTEX, &corners[..]);
        let target = self.device.create_texture(&PIXEL);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(paint.pipeline());
        pass.set_vertex_buffer(0, corners.slice(..));
        immediates!(PAINT, "alpha", f32).set(&mut pass, &0.2);
        pass.draw(0..3, 0..1);
        drop(pass);
        Ok(self.texel(encoder, &target)?[0].to_le_bytes())
    }

    fn filter(&self) -> Result<()> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let params = flood::Params::new([1.0, 0.0, 0.0, 1.0])?;
        let flood = Filter::new(&self.device, &flood::NATIVE)?;
        let image = flood.data("params", &params).record(&mut encoder, [1, 1])?;
        const HALF_ONE: u32 = 0x3c00;
        assert_eq!(
            self.texel(encoder, image.texture())?[..2],
            [HALF_ONE, HALF_ONE << 16]
        );
        Ok(())
    }

    fn texel(
        &self,
        mut encoder: wgpu::CommandEncoder,
        texture: &wgpu::Texture,
    ) -> Result<Vec<u32>> {
        let (buffer, layout) = (
            &*TypedBuffer::storage(&self.device, &[0_u32; 4]),
            Default::default(),
        );
        let to = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        self.read(encoder, buffer)
    }

    fn read(&self, encoder: wgpu::CommandEncoder, buffer: &wgpu::Buffer) -> Result<Vec<u32>> {
        self.queue.submit([encoder.finish()]);
        let (sender, words) = std::sync::mpsc::channel();
        wgpu::util::DownloadBuffer::read_buffer(
            &self.device,
            &self.queue,
            &buffer.slice(..),
            move |read| {
                _ = sender.send(read.map(|bytes| bytemuck::cast_slice(&bytes).to_vec()));
            },
        );
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(words.recv()??)
    }
}
