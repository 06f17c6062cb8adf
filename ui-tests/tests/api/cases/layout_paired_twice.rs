static SHADER: wgsl_const::Shader = wgsl_const::shader!("struct Pair { a: f32, b: vec2f }", wgsl);

#[repr(C)]
struct Pair {
    a: f32,
    extra: u32,
    b: [f32; 2],
}
wgsl_const::assert_layout!(SHADER, "Pair", Pair { a, extra as "a", b });

fn main() {}
