//! The lowered WGSL, judged by naga: of every module, though `native` lowers only those that need it.

use crate::{Module, Target, in_parallel, left_out};
use wgsl_const::Projection;
use wgsl_const_tests::naga_wgsl;

pub const TARGET: Target = Target {
    name: "lowered",
    needs_entry_point: true,
    exceptions: include_str!("lowered-exceptions.tsv"),
    judge: |modules, _| Ok(in_parallel(modules, judge)),
};

fn judge(module: &Module) -> Result<(), String> {
    let load = |projection| {
        let compiled = module.compile(projection)?;
        naga_wgsl::load(compiled.wgsl_for_naga().ok_or("no WGSL came back")?).map(drop)
    };
    let checked = module.check().map_err(|error| error.to_string())?;
    let mut entries = checked.reflection().entry_points();
    if entries.any(|entry| entry.subgroup_size().is_some()) {
        return Err(left_out("wgpu cannot set the size of subgroups"));
    }
    match load(Projection::LoweredWgsl) {
        Err(why) if load(Projection::Wgsl).is_ok() => {
            Err(format!("only the authored text passes: {why}"))
        }
        verdict => verdict,
    }
}
