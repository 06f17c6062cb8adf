//! The IR itself, judged by its validator: as authored, and with values for the overrides.

use crate::{Module, Target, in_parallel, with_override_values};
use wgsl_const::{__ir, Options, Source};

pub const TARGET: Target = Target {
    name: "ir",
    needs_entry_point: false,
    exceptions: "",
    judge: |modules, _| Ok(in_parallel(modules, judge)),
};

/// Whether a module should be accepted is for the conformance tool to say.
fn judge(module: &Module) -> Result<(), String> {
    let sources = [Source::new(&module.id, &module.source)];
    __ir::validate(&sources, &Options::new())?;
    if let Ok(checked) = module.check() {
        __ir::validate(&sources, &with_override_values(checked.reflection()))?;
    }
    Ok(())
}
