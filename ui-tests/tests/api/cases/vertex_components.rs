static SHADER: wgsl_const::Shader = wgsl_const::include_shader!("scene.wgsl", wgsl);

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Vertex {
    position: [i8; 3],
    _pad: u8,
    layer: u32,
}

const LAYOUT: wgsl_const::host::VertexLayout =
    wgsl_const::vertex_layout!(SHADER, "place", vertex: Vertex { position, layer });

fn main() {}
