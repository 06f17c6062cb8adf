static SHADER: wgsl_const::Shader = wgsl_const::shader!("struct Globals { _Time: f32 }", wgsl);

#[repr(C)]
struct Globals {
    time: i32,
}
wgsl_const::assert_layout!(SHADER, "Globals", Globals { time as "_Time" });

fn main() {}
