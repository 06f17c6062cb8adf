use harness::{CORNERS, FORMAT, OFFSET, SCALE, TINT};
use wgsl_const::{Shader, host_struct, include_shader, vertex_layout};
use wgsl_const_gpu::{Render, TypedBuffer, bind_group};

static SPRITE: Shader = include_shader!("../../sprite.wgsl", native);

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit)]
struct Params {
    offset: [f32; 2],
    scale: f32,
    unused: f32,
    tint: [f32; 4],
}
host_struct! { Params { offset, scale, unused, tint } }

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit)]
struct Vertex {
    position: [f32; 2],
    uv: [f32; 2],
}

struct Inputs<'a> {
    params: TypedBuffer<Params>,
    picture: &'a wgpu::TextureView,
    filtering: &'a wgpu::Sampler,
}
bind_group! { SPRITE, 0, Inputs<'_> { params, picture, filtering } }

fn main() {
    harness::run(|device, pass, picture, filtering| {
        let sprite = Render::builder(&SPRITE, "place")
            .fragment(&SPRITE, "paint")
            .vertex_layout(&vertex_layout!(SPRITE, "place", vertex: Vertex { position, uv }))
            .target(FORMAT)
            .build(device)
            .unwrap();
        let params = Params {
            offset: OFFSET,
            scale: SCALE,
            unused: 0.0,
            tint: TINT,
        };
        let inputs = Inputs {
            params: TypedBuffer::uniform(device, &params),
            picture,
            filtering,
        };
        let vertices = CORNERS.map(|(position, uv)| Vertex { position, uv });
        let vertices = TypedBuffer::new(device, wgpu::BufferUsages::VERTEX, &vertices[..]);
        pass.set_pipeline(sprite.pipeline());
        pass.set_bind_group(0, &sprite.bind(&inputs).unwrap(), &[]);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.draw(0..3, 0..1);
    });
}
