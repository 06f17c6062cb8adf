static SHADER: wgsl_const::Shader =
    wgsl_const::shader!("@group(0) @binding(0) var<storage> points: array<vec3f>;", wgsl);

#[repr(C)]
struct Point {
    position: [f32; 3],
    mass: f32,
}
wgsl_const::assert_layout!(SHADER, "points", Point { position });

fn main() {}
