//! Fits MSL to a pipeline layout, as pure functions.
//!
//! Frozen MSL numbers only what its entry point uses. wgpu's Metal backend numbers every entry of
//! the layout that the stage can see, so the entry function's attributes are rewritten to match.
//! Each read of a buffer's size is rewritten too, to go through the group's table of sizes.

use crate::{convert, sizes};
use std::collections::HashMap;
use wgpu::{BindGroupLayoutEntry, BindingType};
use wgsl_const::reflect::{EntryPoint, Resource};

#[cfg(test)]
mod tests;

/// One group of a pipeline layout.
#[derive(Clone, Copy, Default)]
pub(crate) struct Group<'a> {
    /// By ascending binding.
    pub(crate) entries: &'a [BindGroupLayoutEntry],
    pub(crate) sizes_binding: Option<u32>,
}

/// An attribute such as `[[buffer(2)]]`: its word and its number.
type Slot = (&'static str, u32);

const BUFFER: &str = "buffer";
const TEXTURE: &str = "texture";
const SAMPLER: &str = "sampler";

/// Makes an OS whose Metal is too old refuse the text, whatever it would have made of it.
const VERSION_GUARD: &str = "\
#if defined(__METAL_VERSION__) && __METAL_VERSION__ < 230
#error \"this shader needs Metal Shading Language 2.3\"
#endif
";

/// The text that runs `entry` with this layout, or why there is none.
pub(crate) fn fit(
    msl: &str,
    entry: EntryPoint<'_>,
    groups: &[Group<'_>],
    has_immediates: bool,
) -> Result<String, String> {
    let mut reads = Vec::new();
    for resource in entry.resources().filter(|it| it.is_runtime_sized()) {
        let index = size_index(entry, resource, groups).ok_or_else(|| {
            format!(
                "MSL needs the size of `{}`, and group {} has no table of sizes for it, which takes \
                 room for one more uniform buffer, and a shared layout that was built with this shader",
                resource.name(),
                resource.group()
            )
        })?;
        reads.push((resource, index));
    }
    renumber(msl, entry, groups, has_immediates)
        .and_then(|msl| guard_sizes(msl, entry, &reads))
        .map(|msl| VERSION_GUARD.to_owned() + &msl)
        .ok_or_else(|| {
            format!(
                "the MSL of `{}` could not be fitted to the layout",
                entry.name()
            )
        })
}

/// Where its group's table has the size of `resource`, if `entry` can see such a table.
fn size_index(
    entry: EntryPoint<'_>,
    resource: Resource<'_>,
    groups: &[Group<'_>],
) -> Option<usize> {
    let group = groups.get(resource.group() as usize)?;
    let table = group
        .entries
        .iter()
        .find(|it| Some(it.binding) == group.sizes_binding)?;
    sizes::index(group.entries, resource.binding())
        .filter(|_| table.visibility.contains(convert::stage(entry.stage())))
}

/// Replaces the entry function's `_sizesG[B]` by a read that believes only a table of ours. The
/// parameter is renamed, so a read that was missed would not compile.
fn guard_sizes(
    mut msl: String,
    entry: EntryPoint<'_>,
    reads: &[(Resource<'_>, usize)],
) -> Option<String> {
    let start = signature(&msl, entry.msl_name())?.start;
    let mut renamed = None;
    for &(resource, index) in reads {
        let group = resource.group();
        let (frozen, table) = (format!("_sizes{group}"), format!("_table{group}"));
        if renamed.replace(group) != Some(group) {
            replace_first(
                &mut msl,
                start,
                &format!("{frozen} [["),
                &format!("{table} [["),
            )?;
        }
        let read = sizes::msl_read(&table, index, resource.min_size()?);
        replace_first(
            &mut msl,
            start,
            &format!("{frozen}[{}]", resource.binding()),
            &read,
        )?;
    }
    Some(msl)
}

/// Replaces the first `old` after `start` that is not the end of a longer name.
fn replace_first(msl: &mut String, start: usize, old: &str, new: &str) -> Option<()> {
    let in_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut places = msl[start..].match_indices(old).map(|(at, _)| start + at);
    let at = places.find(|&at| !msl[..at].ends_with(in_name))?;
    msl.replace_range(at..at + old.len(), new);
    Some(())
}

/// The slot that wgpu gives each (group, binding) that `stage` can see.
fn layout_slots(
    groups: &[Group<'_>],
    stage: wgpu::ShaderStages,
    has_immediates: bool,
) -> HashMap<(u32, u32), Slot> {
    let (mut buffers, mut textures, mut samplers) = (u32::from(has_immediates), 0, 0);
    let mut slots = HashMap::new();
    for (index, group) in (0..).zip(groups) {
        for entry in group
            .entries
            .iter()
            .filter(|entry| entry.visibility.contains(stage))
        {
            let (kind, counter) = match entry.ty {
                BindingType::Buffer { .. } => (BUFFER, &mut buffers),
                BindingType::Sampler(_) => (SAMPLER, &mut samplers),
                _ => (TEXTURE, &mut textures),
            };
            slots.insert((index, entry.binding), (kind, *counter));
            *counter += 1;
            if entry.ty == BindingType::ExternalTexture {
                textures += 2;
                buffers += 1;
            }
        }
    }
    slots
}

/// The layout's number for each slot of the frozen entry function. `None` if the layout lacks one.
fn moves(
    entry: EntryPoint<'_>,
    groups: &[Group<'_>],
    has_immediates: bool,
) -> Option<HashMap<Slot, u32>> {
    let slots = layout_slots(groups, convert::stage(entry.stage()), has_immediates);
    let mut moves = HashMap::new();
    if entry.immediate().is_some() {
        moves.insert((BUFFER, 0), 0);
    }
    for resource in entry.resources() {
        let frozen = entry.metal_slots(resource.name())?;
        let &(kind, slot) = slots.get(&(resource.group(), resource.binding()))?;
        moves.insert((kind, frozen.slot), slot);
        if let Some(sizes) = frozen.sizes {
            let binding = groups[resource.group() as usize].sizes_binding?;
            moves.insert((BUFFER, sizes), slots.get(&(resource.group(), binding))?.1);
        }
    }
    Some(moves)
}

/// The byte range from the name of the entry function to its opening brace.
fn signature(msl: &str, name: &str) -> Option<std::ops::Range<usize>> {
    let (start, _) = msl.match_indices(&format!(" {name}(")).find(|&(at, _)| {
        let line = msl[..at].rsplit('\n').next().unwrap_or_default();
        // A `#line` has a file's name, which may be any words.
        !line.starts_with('#')
            && line
                .split(' ')
                .any(|word| matches!(word, "kernel" | "vertex" | "fragment"))
    })?;
    Some(start..start + msl[start..].find('{')?)
}

/// `msl` with the slots of `entry` moved to where the layout puts them. `None` unless every slot in
/// the function's signature is accounted for.
fn renumber(
    msl: &str,
    entry: EntryPoint<'_>,
    groups: &[Group<'_>],
    has_immediates: bool,
) -> Option<String> {
    let moves = moves(entry, groups, has_immediates)?;
    let range = signature(msl, entry.msl_name())?;
    let mut pieces = msl[range.clone()].split("[[");
    let mut out = msl[..range.start].to_owned() + pieces.next()?;
    for piece in pieces {
        out += "[[";
        let word = piece.split('(').next()?;
        match [BUFFER, TEXTURE, SAMPLER]
            .into_iter()
            .find(|&kind| kind == word)
        {
            Some(kind) => {
                let (number, rest) = piece.get(kind.len() + 1..)?.split_once(')')?;
                out += &format!(
                    "{kind}({}){rest}",
                    moves.get(&(kind, number.parse().ok()?))?
                );
            }
            None => out += piece,
        }
    }
    Some(out + &msl[range.end..])
}
