use wgsl_const::{Shader, include_shader};
use wgsl_const_gpu::{bind_group, wgpu};

static SCENE: Shader = include_shader!("scene.wgsl", wgsl);

struct Material {
    camera: wgpu::Buffer,
}
bind_group!(SCENE, 1, Material { camera });

fn main() {}
