use wgsl_const::{Shader, include_shader};
use wgsl_const_gpu::{bind_group, wgpu};

static SCENE: Shader = include_shader!("scene.wgsl", wgsl);

static SKY: Shader = wgsl_const::shader!("@group(1) @binding(4) var skin: texture_2d<f32>;", wgsl);

struct Material {
    skin: wgpu::TextureView,
    filtering: wgpu::Sampler,
}
bind_group!([SCENE, SKY], 1, Material { skin, filtering });

fn main() {}
