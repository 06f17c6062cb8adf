//! What users call. `lib.rs` gives each item its public path.

pub mod artifact;
mod freeze;
#[cfg(feature = "glsl")]
pub mod glsl;
pub mod host;
#[cfg(any(test, feature = "inspect-ir"))]
pub mod inspect;
mod macros;
pub mod options;
pub mod private;
#[cfg(feature = "hot-reload")]
mod reload;
#[cfg(any(test, feature = "runtime"))]
pub mod runtime;
pub mod shader;
mod shared;
mod sized;
pub mod variants;
mod wesl;
