use wgsl_const::interpreter::Functions;

const SHADER: Functions = Functions::new("fn share(index: u32) -> f32 { return 1 / f32(index); }");
const SHARES: [f32; 2] = SHADER.table("share");

fn main() {}
