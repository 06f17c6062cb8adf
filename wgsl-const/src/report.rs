//! Diagnostics in words, with their lines and columns.

mod render;
mod signatures;
mod snippet;

pub use render::{Context, Rendered, render};
#[cfg(feature = "runtime")]
pub use snippet::Position;
