//! Asserts what `native` holds. rustc evaluates constants for the build target, so `cargo check
//! --target` tests a platform that it cannot run. `scripts/check-targets` does that for three.

use wgsl_const::{Shader, shader};
use wgsl_const_families::{blur, slug_fill};

const SPIRV: u8 = 1;
const MSL: u8 = 2;
const WGSL: u8 = 4;

/// The column of the table below. It asks other questions of the target than the compiler does.
const PLATFORM: usize = if cfg!(target_os = "windows") {
    1
} else if cfg!(any(target_os = "macos", target_os = "ios")) {
    2
} else if cfg!(target_arch = "wasm32") {
    3
} else {
    0
};

const fn held(shader: &Shader) -> u8 {
    (shader.spirv().is_some() as u8 * SPIRV)
        | (shader.msl().is_some() as u8 * MSL)
        | (shader.wgsl().is_some() as u8 * WGSL)
}

macro_rules! table {
    ($($shader:expr => $row:expr,)+) => {$(
        const _: () = assert!(
            held(&$shader) == $row[PLATFORM],
            concat!("`", stringify!($shader), "` holds other projections on this target"),
        );
    )+};
}

static COMPUTE: Shader = shader!("@compute @workgroup_size(1) fn main() {}", native);
static ATTRIBUTES: Shader = shader!(
    "@vertex fn main(@location(0) at: vec4f) -> @builtin(position) vec4f { return at; }",
    native
);
static INVARIANT: Shader = shader!(
    "@vertex fn main() -> @invariant @builtin(position) vec4f { return vec4f(); }",
    native
);
static IMMEDIATES: Shader = shader!(
    "var<immediate> color: vec4f; @fragment fn main() -> @location(0) vec4f { return color; }",
    native
);
static EXTERNAL: Shader = shader!(
    "@group(0) @binding(0) var video: texture_external;
    @fragment fn main() -> @location(0) vec4f { return textureLoad(video, vec2u()); }",
    native
);

table! {
    //                    Linux         Windows       Apple       wasm32
    COMPUTE           => [SPIRV,        SPIRV | WGSL, MSL,        WGSL],
    ATTRIBUTES        => [SPIRV,        SPIRV | WGSL, MSL | WGSL, WGSL],
    INVARIANT         => [SPIRV,        SPIRV | WGSL, MSL | WGSL, WGSL],
    IMMEDIATES        => [SPIRV,        SPIRV | WGSL, MSL | WGSL, WGSL],
    EXTERNAL          => [SPIRV | WGSL, SPIRV | WGSL, MSL | WGSL, WGSL],
    blur::NATIVE      => [SPIRV,        SPIRV | WGSL, MSL,        WGSL],
    slug_fill::NATIVE => [SPIRV,        SPIRV | WGSL, MSL,        WGSL],
}
