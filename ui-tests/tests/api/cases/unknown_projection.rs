static SHADER: wgsl_const::Shader = wgsl_const::shader!("", dxil);

fn main() {}
