use wgsl_const::{Shader, include_shader};
use wgsl_const_gpu::{bind_group, wgpu};

static SCENE: Shader = include_shader!("scene.wgsl", wgsl);

struct Frame<'a> {
    camera: &'a wgpu::TextureView,
    weights: &'a wgpu::Sampler,
}
bind_group!(SCENE, 0, Frame<'_> { camera, weights });

fn main() {}
