//! The table of sizes. wgpu tells precompiled MSL no buffer's size, so on Metal a group with a
//! runtime-sized buffer has one more uniform buffer, which the clamps in the shader rest on.
//!
//! The table is a tag, and then a `u32` for each entry of the layout: the bound bytes of a buffer.
//! wgpu lets a bind group stand in wherever the entries are equal, so a table depends on nothing
//! but the entries. wgpu also lets anyone make such a bind group, so the shader believes a table
//! only if it has the tag.

use crate::binding::Binding;
use crate::version::buffer_limit;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use wgpu::{BindGroupLayoutEntry, BindingType, BufferBindingType, ShaderStages};

const TAG_WORDS: usize = 2;

/// Drawn once in each process, and told to nobody but the shaders.
static TAG: LazyLock<[u32; TAG_WORDS]> =
    LazyLock::new(|| bytemuck::cast(RandomState::new().hash_one(())));

/// The table's least size in a layout of so many entries. No WGSL type has an odd size, so no
/// other layout is equal by accident, and wgpu refuses a bind group that was made for another.
fn least_bytes(entries: usize) -> usize {
    (TAG_WORDS + entries) * size_of::<u32>() + 1
}

/// A layout's entries by ascending binding, and the binding of its table: the lowest free one.
/// There is a table only if it is asked for and a buffer is runtime-sized.
pub(crate) fn entries(
    bindings: &[Binding],
    with_table: bool,
) -> (Vec<BindGroupLayoutEntry>, Option<u32>) {
    let mut entries: Vec<_> = bindings.iter().map(|binding| binding.entry).collect();
    // wgpu allows no uniform buffer beside a binding array.
    let with_table = with_table && entries.iter().all(|entry| entry.count.is_none());
    let sized = bindings
        .iter()
        .filter(|binding| with_table && binding.runtime_sized);
    let Some(visibility) = sized
        .map(|binding| binding.entry.visibility)
        .reduce(ShaderStages::union)
    else {
        return (entries, None);
    };
    let free = (0..)
        .zip(&entries)
        .take_while(|(rank, entry)| entry.binding == *rank)
        .count();
    let table = BindGroupLayoutEntry {
        binding: free as u32,
        visibility,
        ty: BindingType::Buffer {
            ty: BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(least_bytes(entries.len() + 1) as u64),
        },
        count: None,
    };
    entries.insert(free, table);
    (entries, Some(table.binding))
}

/// Whether the limits that tables count against allow a pipeline with all these entries.
pub(crate) fn have_room(
    entries: &[BindGroupLayoutEntry],
    vertex_buffers: usize,
    limits: &wgpu::Limits,
) -> bool {
    let stages = [
        (ShaderStages::VERTEX, vertex_buffers),
        (ShaderStages::FRAGMENT, 0),
        (ShaderStages::COMPUTE, 0),
    ];
    let fits = |(stage, mut others): (ShaderStages, usize)| {
        let mut uniforms = 0;
        for entry in entries
            .iter()
            .filter(|entry| entry.visibility.contains(stage))
        {
            match entry.ty {
                BindingType::Buffer {
                    ty: BufferBindingType::Uniform,
                    ..
                }
                | BindingType::ExternalTexture => uniforms += 1,
                BindingType::Buffer { .. } => others += 1,
                _ => {}
            }
        }
        uniforms <= limits.max_uniform_buffers_per_shader_stage as usize
            && buffer_limit(limits).is_none_or(|limit| uniforms + others <= limit as usize)
    };
    stages.into_iter().all(fits)
}

/// The word of the table that has the size of this binding.
pub(crate) fn index(entries: &[BindGroupLayoutEntry], binding: u32) -> Option<usize> {
    Some(TAG_WORDS + entries.iter().position(|entry| entry.binding == binding)?)
}

/// The contents of the table, from the binding and bound size of every buffer.
pub(crate) fn table(entries: &[BindGroupLayoutEntry], bound: &[(u32, u64)]) -> Vec<u8> {
    let size = |entry: &BindGroupLayoutEntry| {
        let found = bound.iter().find(|(binding, _)| *binding == entry.binding);
        found.map_or(0, |&(_, size)| u32::try_from(size).unwrap_or(u32::MAX))
    };
    let words = TAG.iter().copied().chain(entries.iter().map(size));
    let mut bytes: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
    bytes.resize(least_bytes(entries.len()), 0);
    bytes
}

/// MSL for the size at `index` of `table`. If the table is not ours it is `least`, which wgpu
/// enforces on every bind group as the `min_binding_size`.
pub(crate) fn msl_read(table: &str, index: usize, least: u32) -> String {
    let [first, second] = *TAG;
    format!("({table}[0] == {first}u && {table}[1] == {second}u ? {table}[{index}] : {least}u)")
}
