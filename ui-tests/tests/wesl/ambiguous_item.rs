use wgsl_const::{Package, Shader, package, shader};

static GAME: Package = package!("game", "shaders", ["ambiguous_item.wesl", "fog.wesl", "sky.wesl"]);
static SHADER: Shader = shader!(root = "game::ambiguous_item", packages = &[&GAME], wgsl);

fn main() {}
