use wgsl_const::{Shader, include_shader};
use wgsl_const_gpu::{immediates, wgpu};

static SCENE: Shader = include_shader!("scene.wgsl", wgsl);

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit)]
struct Swapped {
    layer: u32,
    gain: f32,
}
wgsl_const::host_struct!(Swapped { layer, gain });

pub fn draw(pass: &mut wgpu::RenderPass) {
    immediates!(SCENE, "psuh", [f32; 2]).set(pass, &[0.0; 2]);
    immediates!(SCENE, "camera", [f32; 4]).set(pass, &[0.0; 4]);
    immediates!(SCENE, "push", Swapped).set(pass, &Swapped { layer: 0, gain: 1.0 });
}

fn main() {}
