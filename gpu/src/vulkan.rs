//! Fits SPIR-V to a pipeline layout. wgpu's Vulkan backend numbers each group's entries from 0 in
//! the order of their bindings, while the SPIR-V has the authored numbers. A binding array takes one
//! number, and one that has no length in the shader gets that of its entry.

mod lengths;

pub(crate) use lengths::size_arrays;

use std::borrow::Cow;
use std::collections::HashMap;

const HEADER_WORDS: usize = 5;
const OP_FUNCTION: u32 = 54;
const OP_DECORATE: u32 = 71;
const BINDING: u32 = 33;
const DESCRIPTOR_SET: u32 = 34;

/// wgpu's number for an authored binding, if the layout has it.
fn rank(entries: &[wgpu::BindGroupLayoutEntry], binding: u32) -> Option<u32> {
    let position = entries.iter().position(|entry| entry.binding == binding)?;
    let numbers = |entry: &wgpu::BindGroupLayoutEntry| match entry.ty {
        wgpu::BindingType::ExternalTexture => 4,
        _ => 1,
    };
    Some(entries[..position].iter().map(numbers).sum())
}

/// Replaces each `Binding` decoration by wgpu's number. `groups` has each group's entries, sorted.
pub(crate) fn renumber<'a>(
    mut spirv: Cow<'a, [u32]>,
    groups: &[&[wgpu::BindGroupLayoutEntry]],
) -> Cow<'a, [u32]> {
    let mut sets = HashMap::new();
    let mut bindings = Vec::new();
    let mut at = HEADER_WORDS;
    while let Some(&first) = spirv.get(at) {
        let end = at + (first >> 16) as usize;
        match (first & 0xffff, &spirv[at + 1..end]) {
            (OP_FUNCTION, _) => break,
            (OP_DECORATE, &[variable, DESCRIPTOR_SET, set]) => _ = sets.insert(variable, set),
            (OP_DECORATE, &[variable, BINDING, _]) => bindings.push((variable, end - 1)),
            _ => {}
        }
        at = end;
    }
    for (variable, at) in bindings {
        let entries = sets
            .get(&variable)
            .and_then(|&set| groups.get(set as usize));
        match entries.and_then(|entries| rank(entries, spirv[at])) {
            Some(rank) if rank != spirv[at] => spirv.to_mut()[at] = rank,
            _ => {}
        }
    }
    spirv
}
