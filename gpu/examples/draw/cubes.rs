//! The scene and its one draw call.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, vec2, vec3};
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};
use wgsl_const::host::VertexLayout;
use wgsl_const::{Shader, assert_layout, include_shader, vertex_layout};
use wgsl_const_gpu::{Error, Projection, Render};

pub const SIZE: u32 = 512;
const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub static CUBE: Shader = include_shader!("cube.wgsl", native);

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Camera {
    pub view_projection: Mat4,
    pub to_light: Vec3,
    _pad: u32,
}
assert_layout!(
    CUBE,
    "camera",
    Camera {
        view_projection,
        to_light,
        _pad
    }
);

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    pub centre: Vec3,
    pub tint: [u8; 4],
}

const VERTICES: VertexLayout = vertex_layout!(CUBE, "place",
    vertex: Vertex { position, normal, uv },
    instance: Instance { centre, tint },
);

/// The nearest cube comes first, so the picture is right only if the depth test works.
pub const INSTANCES: [Instance; 3] = [
    Instance {
        centre: vec3(0.6, -0.3, 0.7),
        tint: [255, 120, 50, 255],
    },
    Instance {
        centre: vec3(0.0, 0.1, 0.0),
        tint: [70, 150, 255, 255],
    },
    Instance {
        centre: vec3(-0.7, 0.4, -0.5),
        tint: [110, 230, 110, 255],
    },
];

/// The sRGB greys of each face, row by row. One texel is darker, so that a flip shows.
pub const SKIN: [[u8; 4]; 4] = [
    [255, 70, 255, 150],
    [150, 255, 150, 255],
    [255, 150, 255, 150],
    [150, 255, 150, 255],
];

fn cube() -> Vec<Vertex> {
    let corners = [
        vec2(0.0, 0.0),
        vec2(1.0, 0.0),
        vec2(1.0, 1.0),
        vec2(0.0, 1.0),
    ];
    let face = |normal: Vec3| {
        let across = vec3(normal.y, normal.z, normal.x);
        let up = normal.cross(across);
        [0, 1, 2, 0, 2, 3].map(|corner| {
            let uv = corners[corner];
            Vertex {
                position: normal / 2.0 + across * (uv.x - 0.5) + up * (uv.y - 0.5),
                normal,
                uv,
            }
        })
    };
    Vec3::AXES
        .iter()
        .flat_map(|&axis| [axis, -axis])
        .flat_map(face)
        .collect()
}

pub fn camera() -> Camera {
    let view = glam::camera::rh::view::look_at_mat4(vec3(2.2, 1.9, 3.8), Vec3::ZERO, Vec3::Y);
    let projection = glam::camera::rh::proj::directx::perspective(0.85, 1.0, 0.1, 20.0);
    Camera {
        view_projection: projection * view,
        to_light: vec3(0.3, 0.8, 0.5).normalize(),
        _pad: 0,
    }
}

fn square(
    size: u32,
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: size,
            height: size,
            depth_or_array_layers: 1,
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

/// Gives the picture, and the projection that drew it.
pub fn draw(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
) -> Result<(wgpu::Texture, Projection), Error> {
    let cubes = Render::builder(&CUBE, "place")
        .fragment(&CUBE, "paint")
        .vertex_layout(&VERTICES)
        .target(COLOR)
        .depth_stencil(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        })
        .build(device)?;

    let buffer = |contents: &[u8], usage| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    };
    let vertices = buffer(bytemuck::cast_slice(&cube()), BufferUsages::VERTEX);
    let instances = buffer(bytemuck::cast_slice(&INSTANCES), BufferUsages::VERTEX);
    let camera = buffer(bytemuck::bytes_of(&camera()), BufferUsages::UNIFORM);
    let checks: Vec<u8> = SKIN
        .as_flattened()
        .iter()
        .flat_map(|&grey| [grey; 4])
        .collect();
    let skin = device.create_texture_with_data(
        queue,
        &square(SKIN.len() as u32, COLOR, TextureUsages::TEXTURE_BINDING),
        Default::default(),
        &checks,
    );
    let picture = device.create_texture(&square(
        SIZE,
        COLOR,
        TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
    ));
    let depth = device.create_texture(&square(SIZE, DEPTH, TextureUsages::RENDER_ATTACHMENT));

    let frame = cubes.bind_group(0, &[("camera", camera.as_entire_binding())])?;
    let material = cubes.bind_group(
        1,
        &[
            (
                "skin",
                BindingResource::TextureView(&skin.create_view(&Default::default())),
            ),
            (
                "skin_sampler",
                BindingResource::Sampler(&device.create_sampler(&Default::default())),
            ),
        ],
    )?;

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &picture.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.create_view(&Default::default()),
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.set_pipeline(cubes.pipeline());
    pass.set_bind_group(0, &frame, &[]);
    pass.set_bind_group(1, &material, &[]);
    pass.set_vertex_buffer(0, vertices.slice(..));
    pass.set_vertex_buffer(1, instances.slice(..));
    pass.draw(0..36, 0..3);
    drop(pass);
    queue.submit([encoder.finish()]);
    Ok((picture, cubes.projection()))
}
