//! What every layer builds on. Nothing here knows WGSL's grammar or types.

pub mod choices;
pub mod digits;
pub mod float;
pub mod guard;
pub mod limits;
#[cfg(feature = "lints")]
pub mod lint;
pub mod message;
pub mod near_miss;
pub mod origins;
pub mod package;
#[cfg(any(test, feature = "runtime"))]
pub mod pool;
pub mod source;
pub mod support;
pub mod unicode;
pub mod wide;
