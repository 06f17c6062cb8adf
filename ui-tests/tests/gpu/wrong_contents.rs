use wgsl_const::{Shader, include_shader};
use wgsl_const_gpu::{TypedBuffer, bind_group};

static SCENE: Shader = include_shader!("scene.wgsl", wgsl);

#[repr(C)]
struct Light {
    eye: [f32; 3],
    zoom: u32,
}
wgsl_const::host_struct!(Light { eye, zoom });

struct Frame {
    camera: TypedBuffer<Light>,
    weights: TypedBuffer<[u32]>,
}
bind_group!(SCENE, 0, Frame { camera, weights });

fn main() {}
