//! The SPIR-V projection, judged by `spirv-val` for Vulkan 1.1: whole, and cut for each entry point.

use crate::{Module, Target, in_parallel, with_override_values};
use wgsl_const::{Projection, Source};
use wgsl_const_tests::{one_entry, spirv_val};

pub const TARGET: Target = Target {
    name: "spirv",
    needs_entry_point: true,
    exceptions: include_str!("spirv-exceptions.tsv"),
    judge: |modules, _| Ok(in_parallel(modules, judge)),
};

fn judge(module: &Module) -> Result<(), String> {
    let compiled = module.compile(Projection::Spirv)?;
    spirv_val::validate(compiled.spirv().ok_or("no SPIR-V came back")?)?;
    let reflection = compiled.reflection();
    if reflection.entry_points().len() > 1 {
        let sources = [Source::new(&module.id, &module.source)];
        one_entry::check(&sources, with_override_values(reflection))?;
    }
    Ok(())
}
