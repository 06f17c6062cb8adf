use wgsl_const::{Package, Shader, package, shader};

static GAME: Package = package!("game", "shaders", ["cyclic_item.wesl", "fog.wesl", "sky.wesl"]);
static SHADER: Shader = shader!(root = "game::cyclic_item", packages = &[&GAME], wgsl);

fn main() {}
