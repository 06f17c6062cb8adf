//! Runs shaders on the CPU: in constants, and at run time for tests that need no GPU.
//!
//! It needs the cargo feature `interpreter`, and for `Interpreter` also `runtime`. Results are the
//! same bits on every host. An index out of range, a data race, a NaN or an infinity is an error
//! that names the line and the invocation, unless the [`Settings`] allow it.

// `plan` lays out a function's frame, `machine` runs its instructions, and `number` computes.
// They know only the IR. `constant` and `runtime` give them storage and the user's values.
#![cfg_attr(
    not(feature = "runtime"),
    allow(dead_code, reason = "a constant has no resources")
)]

mod call;
mod constant;
mod finding;
mod image;
mod machine;
mod number;
mod plan;
mod resource;
#[cfg(feature = "runtime")]
mod runtime;
mod settings;
mod value;

pub use constant::Functions;
#[cfg(feature = "runtime")]
pub use image::{AddressMode, CompareFunction, FilterMode, Sampler};
#[cfg(feature = "runtime")]
pub use runtime::{
    Component, Element, Interpreter, Io, Run, Texture, decode_texels, encode_texels,
};
pub use settings::{Fault, Response, Settings};
pub use value::{Arguments, Value};
