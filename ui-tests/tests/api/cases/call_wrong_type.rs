use wgsl_const::interpreter::Functions;

const SHADER: Functions = Functions::new("fn half(x: f32) -> f32 { return x / 2; }");
const ARGUMENT: f32 = SHADER.call("half", 1_u32);
const RESULT: i32 = SHADER.call("half", 1.0_f32);

fn main() {}
