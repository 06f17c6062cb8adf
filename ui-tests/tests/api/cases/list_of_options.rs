use wgsl_const::{Options, Shader, include_shader, shader};

const RIGHT: Options = Options::new().set_f32("gain", 2.0);
const WRONG: Options = Options::new().set_bool("gain", true);
static ONE_IS_WRONG: [Shader; 2] = include_shader!("scene.wgsl", options = [RIGHT, WRONG], wgsl);
static UNPARSED: [Shader; 1] = shader!("override gain = 1.0", options = [RIGHT], wgsl);
static WARNED: [Shader; 2] = shader!(
    "diagnostic(off, no_such_rule);",
    options = [Options::new(), Options::new().deny_warnings()],
    wgsl
);

fn main() {}
