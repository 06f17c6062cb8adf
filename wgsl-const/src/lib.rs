//! A WGSL compiler that runs inside rustc, as `const fn`. A wrong shader fails `cargo check`; a
//! right one becomes SPIR-V, MSL or WGSL in your program, with its interface readable in constants.
//!
//! ```
//! use wgsl_const::{Shader, assert_layout, shader};
//!
//! static FADE: Shader = shader!("
//!     struct Params { gain: f32 }
//!     @group(0) @binding(0) var<uniform> params: Params;
//!     @group(0) @binding(1) var<storage, read_write> samples: array<f32>;
//!     @compute @workgroup_size(64) fn fade(@builtin(global_invocation_id) id: vec3u) {
//!         if id.x < arrayLength(&samples) { samples[id.x] *= params.gain; }
//!     }
//! ", spirv);
//!
//! #[repr(C)]
//! struct Params { gain: f32 }
//! assert_layout!(FADE, "params", Params { gain });
//!
//! const SAMPLES: u32 = FADE.reflection().resource("samples").binding();
//! assert_eq!((SAMPLES, FADE.spirv().unwrap()[0]), (1, 0x0723_0203));
//! ```
//!
//! | To | Use |
//! |---|---|
//! | compile in one step | [`shader!`], [`include_shader!`] |
//! | compile once and cut several shaders from the result | [`compile`], [`compile_with`], [`freeze!`] |
//! | join sources, set overrides, keep one entry point | [`Source`], [`Options`] |
//! | use wgpu's extensions of WGSL | [`Dialect`] |
//! | import modules, and switch code by flags | [`package!`], [`shader!`], [`variants!`] |
//! | read the interface | [`reflect`] |
//! | check Rust structs against it | [`assert_layout!`], [`vertex_layout!`] |
//! | compile at run time | the `runtime` module, behind the feature of that name |
//! | run a shader on the CPU, in a constant or a test | the `interpreter` module, behind the feature of that name |
//! | find likely mistakes | `Options::lints`, behind the feature of that name |
//! | make wgpu pipelines | the `wgsl-const-gpu` crate |

#![no_std]
#![allow(clippy::result_large_err, reason = "a constant cannot box its error")]

#[cfg(any(test, feature = "runtime"))]
extern crate alloc;
#[cfg(test)]
extern crate std;

// The layers, lowest first. Each uses only those before it.

mod base;

mod ir;

mod lexer;

mod link;

mod parser;

mod check;

mod uniformity;

mod emit_text;

#[cfg(feature = "glsl")]
mod emit_glsl;
#[cfg(feature = "hlsl")]
mod emit_hlsl;
mod emit_msl;
mod emit_spirv;
mod emit_wgsl;

pub mod reflect;

#[cfg(feature = "lowered-wgsl")]
mod emit_lowered;

#[cfg(feature = "lints")]
mod lint;

mod report;

mod driver;

mod api;

#[cfg(feature = "interpreter")]
pub mod interpreter;

#[cfg(any(test, feature = "inspect-ir"))]
#[doc(hidden)]
pub use api::inspect as __ir;
#[doc(hidden)]
pub use api::private as __private;
#[cfg(any(test, feature = "runtime"))]
pub use api::runtime;

pub use api::artifact::{Artifact, compile, compile_with};
pub use api::host;
pub use api::options::Options;
pub use api::shader::{Shader, ShaderRef};
pub use api::variants::Variants;
pub use base::choices::{Dialect, GlslVersion};
pub use base::guard::Guard;
#[cfg(feature = "lints")]
pub use base::lint::{Lint, LintLevel};
pub use base::package::Package;
pub use base::source::Source;
pub use driver::projection::{Code, Projection};
#[cfg(feature = "glsl")]
pub use {
    api::glsl::{GlslBinding, GlslBindings, GlslInterface},
    emit_glsl::GlslRole,
};
