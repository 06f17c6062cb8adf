use wgsl_const::{Package, Shader, package, shader};

static GAME: Package = package!("game", "shaders", ["missing_constant.wesl", "fog.wesl", "sky.wesl"]);
static SHADER: Shader = shader!(root = "game::missing_constant", packages = &[&GAME], wgsl);

fn main() {}
