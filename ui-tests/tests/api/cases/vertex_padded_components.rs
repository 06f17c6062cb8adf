static SHADER: wgsl_const::Shader = wgsl_const::include_shader!("scene.wgsl", wgsl);

#[repr(C)]
struct Padded {
    value: f32,
    _pad: [u32; 3],
}
wgsl_const::host_struct!(Padded { value, _pad });

#[repr(C)]
struct Vertex {
    position: [Padded; 3],
    layer: u32,
}

const LAYOUT: wgsl_const::host::VertexLayout =
    wgsl_const::vertex_layout!(SHADER, "place", vertex: Vertex { position, layer });

fn main() {}
