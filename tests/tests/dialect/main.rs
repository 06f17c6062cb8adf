//! wgpu's dialect. The tests that need a recent driver are ignored here, and `scripts/test-dialect`
//! runs them on one.

mod binding_arrays;
mod driver;
mod integers;
mod ray_queries;
mod resource_rules;
mod rig;
mod scalars;
mod stage_builtins;
mod texture_atomics;
mod verdicts;
