static SHADER: wgsl_const::Shader = wgsl_const::include_shader!("instanced.wgsl", wgsl);

#[repr(C)]
struct Corner {
    position: [f32; 2],
}

#[repr(C)]
struct Sprite {
    translation: [f32; 3],
}

const LAYOUT: wgsl_const::host::VertexLayout =
    wgsl_const::vertex_layout!(SHADER, "place", vertex: Corner { position }, instance: Sprite { translation });

fn main() {}
