//! The interpreter. These tests need no GPU.

mod calls;
mod cases;
mod dispatches;
mod faults;
#[cfg(feature = "families")]
mod filters;
mod numbers;
mod stages;
mod textures;

use wgsl_const::interpreter::Interpreter;
use wgsl_const::runtime::Diagnostic;
use wgsl_const::{Dialect, Options, Source};

#[track_caller]
fn compile(source: &str) -> Interpreter {
    Interpreter::with(&[Source::new("test.wgsl", source)], &Options::new()).unwrap()
}

#[track_caller]
fn compile_dialect(source: &str) -> Interpreter {
    Interpreter::with(
        &[Source::new("test.wgsl", source)],
        &Options::new().dialect(Dialect::Wgpu),
    )
    .unwrap()
}

/// Checks that it is an error with this code, whose report has all of `words`.
#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T, Diagnostic>, code: &str, words: &[&str]) {
    let error = result.unwrap_err();
    assert_eq!(error.code(), code, "{error}");
    for word in words {
        assert!(error.to_string().contains(word), "no {word:?} in\n{error}");
    }
}
