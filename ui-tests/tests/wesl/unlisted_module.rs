use wgsl_const::{Package, Shader, package, shader};

static GAME: Package = package!("game", "shaders", ["unlisted_module.wesl", "fog.wesl", "sky.wesl"]);
static SHADER: Shader = shader!(root = "game::unlisted_module", packages = &[&GAME], wgsl);

fn main() {}
