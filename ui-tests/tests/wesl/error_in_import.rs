use wgsl_const::{Package, Shader, package, shader};

static GAME: Package = package!("game", "shaders", ["error_in_import.wesl", "fog.wesl", "sky.wesl"]);
static SHADER: Shader = shader!(root = "game::error_in_import", packages = &[&GAME], wgsl);

fn main() {}
