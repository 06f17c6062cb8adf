use wgsl_const::{Shader, include_shader};
use wgsl_const_gpu::{bind_group, wgpu};

static SCENE: Shader = include_shader!("scene.wgsl", wgsl);

struct Frame {
    camera: wgpu::Buffer,
    weights: wgpu::Buffer,
    other: wgpu::Buffer,
}
bind_group!(SCENE, 0, Frame { camera, weights, other as "camera" });

fn main() {}
