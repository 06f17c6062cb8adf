//! What the examples share: a device, pictures, and the way between the two.

// Each example uses its own part.
#![allow(dead_code)]

mod gpu;
mod picture;
pub mod scenes;

use std::process::ExitCode;

pub use gpu::Gpu;
pub use picture::Picture;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Ends `main`, printing an error with its causes.
pub fn report(result: Result<()>) -> ExitCode {
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error}");
    for cause in std::iter::successors(error.source(), |cause| cause.source()) {
        eprintln!("  because: {cause}");
    }
    ExitCode::FAILURE
}
