static SHADER: wgsl_const::Shader = wgsl_const::include_shader!("scene.wgsl", wgsl);

#[repr(C)]
struct Vertex {
    position: [f32; 3],
    layer: [u8; 4],
}

const LAYOUT: wgsl_const::host::VertexLayout =
    wgsl_const::vertex_layout!(SHADER, "place", vertex: Vertex { position, layer: Uint16x4 });

fn main() {}
