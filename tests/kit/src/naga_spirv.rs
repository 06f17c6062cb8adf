//! naga's SPIR-V with the guards that ours has, as a peer for size.

use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy::Restrict};

/// Compiles `source` with clamped accesses, capped loops and guarded division, and without names.
pub fn compile(source: &str) -> Result<Vec<u32>, String> {
    std::panic::catch_unwind(|| translate(source)).map_err(|_| "naga panicked")?
}

fn translate(source: &str) -> Result<Vec<u32>, String> {
    let module = naga::front::wgsl::parse_str(source).map_err(|error| error.to_string())?;
    let info = naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::all(),
    )
    .validate(&module)
    .map_err(|error| error.to_string())?;
    let (module, info) = naga::back::pipeline_constants::process_overrides(
        &module,
        &info,
        None,
        &Default::default(),
    )
    .map_err(|error| error.to_string())?;
    let options = spv::Options {
        lang_version: (1, 3),
        flags: spv::WriterFlags::CLAMP_FRAG_DEPTH | spv::WriterFlags::FORCE_POINT_SIZE,
        bounds_check_policies: BoundsCheckPolicies {
            index: Restrict,
            buffer: Restrict,
            image_load: Restrict,
            binding_array: Restrict,
        },
        ..Default::default()
    };
    spv::write_vec(&module, &info, &options, None).map_err(|error| error.to_string())
}
