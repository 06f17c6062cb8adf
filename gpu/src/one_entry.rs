//! Cuts a SPIR-V module of ours down to one entry point and what it reaches.
//!
//! wgpu and Tint never hand a driver several entry points in a module, so drivers are little tested
//! with that. A module must also not declare a capability that the device lacks, even for an entry
//! point that the pipeline does not use.

mod capabilities;
pub(crate) mod instruction;

use instruction::{Instruction, op};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

const HEADER_WORDS: usize = 5;

/// The module with only the entry point `name`. Ids stay as they are.
///
/// # Panics
/// If the compiler did not make `spirv`, or it has several entry points and none of that name.
#[must_use]
pub fn one_entry<'a>(spirv: &'a [u32], name: &str) -> Cow<'a, [u32]> {
    let (header, body) = spirv.split_at(HEADER_WORDS);
    let all: Vec<Instruction> = Instruction::split(body).collect();
    let entry_points: Vec<_> = (all.iter().filter(|it| it.opcode() == op::ENTRY_POINT)).collect();
    if entry_points.len() == 1 {
        return Cow::Borrowed(spirv);
    }
    let (function, interface) = (entry_points.iter())
        .find_map(|entry_point| entry_point.entry_point_named(name))
        .expect("reflection names the module's entry points");

    let parts = parts(&all);
    let reached = reach(&parts, [&[function], interface].concat());
    let is_reached =
        |part: &&[Instruction]| part[0].subject().is_none_or(|id| reached.contains(&id));
    let mut kept: Vec<Instruction> = parts
        .into_iter()
        .filter(is_reached)
        .flatten()
        .copied()
        .collect();
    capabilities::drop_unused(&mut kept);
    let words = kept.iter().flat_map(|instruction| instruction.words());
    header.iter().chain(words).copied().collect()
}

/// What is kept or dropped as one: a function, or an instruction outside functions.
fn parts<'a, 'w>(all: &'a [Instruction<'w>]) -> Vec<&'a [Instruction<'w>]> {
    let code = all.iter().position(|it| it.opcode() == op::FUNCTION);
    let (declarations, functions) = all.split_at(code.unwrap_or(all.len()));
    let functions = functions.split_inclusive(|it| it.opcode() == op::FUNCTION_END);
    declarations.chunks(1).chain(functions).collect()
}

/// The ids in `waiting`, and all that their definitions mention.
fn reach(parts: &[&[Instruction]], mut waiting: Vec<u32>) -> HashSet<u32> {
    let definitions: HashMap<u32, &[Instruction]> = (parts.iter())
        .filter_map(|&part| Some((part[0].definition()?, part)))
        .collect();
    let mut reached = HashSet::new();
    while let Some(id) = waiting.pop() {
        if reached.insert(id)
            && let Some(definition) = definitions.get(&id)
        {
            waiting.extend(definition.iter().flat_map(|instruction| instruction.ids()));
        }
    }
    reached
}
