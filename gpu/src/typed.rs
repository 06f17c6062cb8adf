//! Bind groups and immediates whose names and types rustc holds against the shader.

mod bindings;
mod buffer;
mod immediates;

pub use bindings::{Bind, Bindings, offer};
pub use buffer::{Bytes, TypedBuffer};
pub use immediates::{Immediates, SetImmediates};
