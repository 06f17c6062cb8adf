//! The SPIR-V projection: validated, and run on a Vulkan device beside naga's path.

mod cases;
mod drivers;
#[cfg(feature = "families")]
mod families;
mod guards;
mod interpreted;
mod limits;
mod module;
mod one_entry;
mod render;
mod scene;
mod textures;

use wgsl_const::{Options, Projection, Source, runtime};

fn try_spirv(source: &str) -> Result<Vec<u32>, runtime::Diagnostic> {
    let sources = [Source::new("test.wgsl", source)];
    let compiled = runtime::compile_for(&sources, &Options::new(), &[Projection::Spirv])?;
    Ok(compiled.spirv().expect("it was asked for").to_vec())
}

fn spirv(source: &str) -> Vec<u32> {
    try_spirv(source).unwrap_or_else(|error| panic!("{error}"))
}

/// The opcode and operands of each instruction of a valid module.
fn instructions(source: &str) -> Vec<(u32, Vec<u32>)> {
    let words = spirv(source);
    assert_eq!(
        wgsl_const_tests::spirv_val::validate(&words),
        Ok(()),
        "{source}"
    );
    let found = wgsl_const_tests::one_entry::instructions(&words);
    found
        .map(|(opcode, operands)| (opcode, operands.to_vec()))
        .collect()
}

/// The operands of each instruction that has `opcode`.
fn operands_of(source: &str, opcode: u32) -> Vec<Vec<u32>> {
    let wanted = |(found, operands)| (found == opcode).then_some(operands);
    instructions(source)
        .into_iter()
        .filter_map(wanted)
        .collect()
}
