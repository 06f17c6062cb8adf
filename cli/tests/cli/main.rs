//! Runs the real binary, each test in a folder of its own.

mod build;
mod build_faults;
mod check;
mod emit;
mod encodings;
mod explain;
mod glsl;
mod libraries;
mod lints;
mod naga;
mod reflect;
mod run;
mod rust;
mod sandbox;
mod source_maps;
#[cfg(unix)]
mod unix;
mod watch;
mod wesl;
mod wesl_build;
