//! The shader, all that rustc holds against it, and the one draw call.

use crate::models::{self, Instance, Vertex};
use glam::{Mat4, Vec3, vec3};
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};
use wgsl_const::host::VertexLayout;
use wgsl_const::{Package, Shader, host_struct, package, shader, vertex_layout};
use wgsl_const_gpu::{Bindings, Error, Hot, Render, Requirements, TypedBuffer, bind_group};

static SHADERS: Package = package!(
    "scene",
    "../shaders",
    ["camera.wesl", "cubes.wesl", "light.wesl"]
);
static CUBES: Shader = shader!(root = "scene::cubes", packages = &[&SHADERS], native);

const VERTICES: VertexLayout = vertex_layout!(CUBES, "place",
    vertex: Vertex { position, normal, uv },
    instance: Instance { centre, tint },
);

#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::NoUninit)]
struct Camera {
    view_projection: Mat4,
    eye: Vec3,
    seconds: f32,
}
host_struct! { Camera { view_projection, eye, seconds } }

struct Frame {
    camera: TypedBuffer<Camera>,
}
bind_group! { CUBES, 0, Frame { camera } }

struct Material {
    skin: wgpu::TextureView,
    skin_sampler: wgpu::Sampler,
}
bind_group! { CUBES, 1, Material { skin, skin_sampler } }

const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub struct Scene {
    cubes: Hot<Render>,
    frame: Frame,
    frame_group: wgpu::BindGroup,
    material_group: wgpu::BindGroup,
    vertices: TypedBuffer<[Vertex]>,
    instances: TypedBuffer<[Instance]>,
    depth: Option<wgpu::Texture>,
}

/// A default device works too. This one also takes the shader's SPIR-V or MSL.
pub fn device_descriptor(
    adapter: &wgpu::Adapter,
) -> Result<wgpu::DeviceDescriptor<'static>, Error> {
    Requirements::of(&CUBES).device_descriptor(adapter)
}

impl Scene {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: TextureFormat,
    ) -> Result<Self, Error> {
        let cubes = Render::builder(&CUBES, "place")
            .fragment(&CUBES, "paint")
            .vertex_layout(&VERTICES)
            .target(format)
            .depth_stencil(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            })
            .build_hot(device)?;

        let frame = Frame {
            camera: TypedBuffer::uniform(device, &Camera::default()),
        };
        let skin = image(
            [models::SKIN_SIDE; 2],
            TextureFormat::Rgba8UnormSrgb,
            TextureUsages::TEXTURE_BINDING,
        );
        let skin =
            device.create_texture_with_data(queue, &skin, Default::default(), &models::skin());
        let material = Material {
            skin: skin.create_view(&Default::default()),
            skin_sampler: device.create_sampler(&Default::default()),
        };
        Ok(Self {
            frame_group: cubes.bind(&frame)?,
            material_group: cubes.bind(&material)?,
            vertices: TypedBuffer::new(device, BufferUsages::VERTEX, &models::cube()),
            instances: TypedBuffer::new(device, BufferUsages::VERTEX, &models::grid()),
            depth: None,
            cubes,
            frame,
        })
    }

    pub fn draw(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        target: &wgpu::TextureView,
        seconds: f32,
    ) {
        let size = target.texture().size();
        let eye = vec3(6.0, 7.0, 10.0);
        let aspect = size.width as f32 / size.height as f32;
        let view_projection = glam::camera::rh::proj::directx::perspective(0.7, aspect, 0.1, 50.0)
            * glam::camera::rh::view::look_at_mat4(eye, -Vec3::Y, Vec3::Y);
        self.frame.camera.write(
            queue,
            &Camera {
                view_projection,
                eye,
                seconds,
            },
        );

        self.depth.take_if(|depth| depth.size() != size);
        let depth = self.depth.get_or_insert_with(|| {
            device.create_texture(&image(
                [size.width, size.height],
                DEPTH,
                TextureUsages::RENDER_ATTACHMENT,
            ))
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: cleared(wgpu::Color::BLACK),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth.create_view(&Default::default()),
                depth_ops: Some(cleared(1.0)),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(self.cubes.get().pipeline());
        pass.set_bind_group(Frame::GROUP, &self.frame_group, &[]);
        pass.set_bind_group(Material::GROUP, &self.material_group, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice(..));
        pass.draw(0..self.vertices.count(), 0..self.instances.count());
        drop(pass);
        queue.submit([encoder.finish()]);
    }
}

fn cleared<V>(value: V) -> wgpu::Operations<V> {
    wgpu::Operations {
        load: wgpu::LoadOp::Clear(value),
        store: wgpu::StoreOp::Store,
    }
}

fn image(
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            ..Default::default()
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
