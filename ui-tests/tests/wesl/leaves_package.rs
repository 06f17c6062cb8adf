use wgsl_const::{Package, Shader, package, shader};

static GAME: Package = package!("game", "shaders", ["leaves_package.wesl", "fog.wesl", "sky.wesl"]);
static SHADER: Shader = shader!(root = "game::leaves_package", packages = &[&GAME], wgsl);

fn main() {}
