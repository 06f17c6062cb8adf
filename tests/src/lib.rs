//! Tests that cross crates, and their support code.

pub mod cases;
pub mod device;
pub mod direct3d;
#[cfg(feature = "families")]
pub mod families;
pub mod gles;
pub mod glslang;
pub mod integers;
pub mod interpreter;
pub mod metal;
pub mod naga_wgsl;
pub mod one_entry;
pub mod programs;
pub mod spirv_val;
pub mod vulkan;
pub mod webgl;

pub use wgsl_const_kit::naga_spirv;

/// Compiles the Rust examples of each page as tests.
macro_rules! pages {
    ($($(#[$condition:meta])* $name:ident = $path:literal,)+) => {$(
        #[cfg(doctest)]
        $(#[$condition])*
        #[doc = include_str!(concat!("../../", $path))]
        struct $name;
    )+};
}

pages! {
    Readme = "README.md",
    CrateReadme = "wgsl-const/README.md",
    Guide = "docs/guide.md",
    Reflection = "docs/reflection.md",
    Wesl = "docs/wesl.md",
    Pipelines = "docs/gpu.md",
    BindGroups = "docs/bind-groups.md",
    HotReload = "docs/hot-reload.md",
    Unguarded = "docs/unguarded.md",
    Hlsl = "docs/hlsl.md",
    Glsl = "docs/glsl.md",
    Interpreter = "docs/interpreter.md",
    Lints = "docs/lints.md",
    Debugging = "docs/debugging.md",
    #[cfg(feature = "families")]
    Filters = "docs/families.md",
    #[cfg(feature = "families")]
    Drawing = "docs/drawing.md",
    #[cfg(feature = "families")]
    Programs = "docs/programs.md",
}
