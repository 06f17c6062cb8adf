//! The language: what is accepted, what is rejected and how, and the WGSL projection.

mod consts;
mod encoding;
mod limits;
mod lints;
mod names;
mod projection;
mod reference;
mod rendering;
mod sources;
mod uniformity;
mod verdicts;
mod wesl;
mod workgroups;

use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const::{Options, Source};

fn check(source: &str) -> Result<Compiled, Diagnostic> {
    runtime::check(&[Source::new("test.wgsl", source)], &Options::new())
}
