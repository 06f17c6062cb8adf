static SHADER: wgsl_const::Shader = wgsl_const::include_shader!("instanced.wgsl", wgsl);

#[repr(C)]
struct Vertex {
    position: [f32; 2],
}

const LAYOUT: wgsl_const::host::VertexLayout =
    wgsl_const::vertex_layout!(SHADER, "place", vertex: Vertex { position });

fn main() {}
