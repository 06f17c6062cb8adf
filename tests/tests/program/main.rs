//! `wgsl-const-program`, on a GPU and on the interpreter.

mod arithmetic;
mod errors;
mod graph;
mod pictures;
mod random;
mod rig;
mod shaders;
mod sparse;
