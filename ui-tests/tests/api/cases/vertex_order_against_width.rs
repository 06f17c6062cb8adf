static SHADER: wgsl_const::Shader = wgsl_const::include_shader!("instanced.wgsl", wgsl);

#[repr(C)]
struct First {
    position: [f32; 3],
}

#[repr(C)]
struct Second {
    position: [f32; 2],
}

const LAYOUT: wgsl_const::host::VertexLayout =
    wgsl_const::vertex_layout!(SHADER, "place", instance: First { position }, vertex: Second { position });

fn main() {}
