static SHADER: wgsl_const::Shader = wgsl_const::include_shader!("scene.wgsl", wgsl);

#[repr(C)]
struct Point {
    x: f32,
    y: f32,
}
wgsl_const::host_struct!(Point { x });

#[repr(C)]
struct Vertex {
    position: Point,
    layer: u32,
}

const LAYOUT: wgsl_const::host::VertexLayout =
    wgsl_const::vertex_layout!(SHADER, "place", vertex: Vertex { position, layer });

fn main() {}
