//! WESL: imports, conditions and constants.

mod conditions;
mod constants;
mod errors;
mod imports;
mod mutants;
mod names;

use wgsl_const::Options;
use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const_kit::wesl::{compile_modules, with_modules};

fn with_flags(flags: &[&'static str]) -> Options<'static> {
    flags
        .iter()
        .fold(Options::new(), |options, flag| options.flag(flag, true))
}

/// Compiles modules, which say by `const_assert` what their names must mean.
#[track_caller]
fn passes(text: &str, flags: &[&'static str]) -> Compiled {
    compile_modules(text, with_flags(flags)).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn fails(text: &str, flags: &[&'static str]) -> Diagnostic {
    compile_modules(text, with_flags(flags)).unwrap_err()
}

/// The linked text, with single spaces.
#[track_caller]
fn linked(text: &str, flags: &[&'static str]) -> String {
    let linked = with_modules(text, with_flags(flags), |options| {
        runtime::link(&[], options)
    });
    let linked = linked.unwrap_or_else(|error| panic!("{error}"));
    Vec::from_iter(linked.split_whitespace()).join(" ")
}
