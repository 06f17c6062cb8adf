//! Judges the modules that `gpu` cuts for single entry points.

use crate::spirv_val;
use std::collections::BTreeSet;
use wgsl_const::{Options, Projection, Source, runtime};
use wgsl_const_gpu::__one_entry as one_entry;

const ENTRY_POINT: u32 = 15;
const EXECUTION_MODE: u32 = 16;
const CAPABILITY: u32 = 17;
const FUNCTION: u32 = 54;
const DECORATE: u32 = 71;
const BINDING: u32 = 33;

/// The opcode and operands of each instruction of a module.
pub fn instructions(words: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    let mut rest = &words[5..];
    std::iter::from_fn(move || {
        let instruction = rest.split_off(..*rest.first()? as usize >> 16)?;
        Some((instruction[0] & 0xffff, &instruction[1..]))
    })
}

/// What a module holds, without its ids.
#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    /// The execution model of each entry point, and its number of operands.
    pub entry_points: Vec<(u32, usize)>,
    /// Each execution mode with its operands.
    pub modes: Vec<Vec<u32>>,
    /// The capabilities.
    pub capabilities: BTreeSet<u32>,
    /// The numbers in `Binding` decorations.
    pub bindings: BTreeSet<u32>,
    /// How many functions there are.
    pub functions: usize,
}

impl Outline {
    fn of(words: &[u32]) -> Self {
        let mut outline = Self::default();
        for instruction in instructions(words) {
            match instruction {
                (ENTRY_POINT, all @ [model, ..]) => outline.entry_points.push((*model, all.len())),
                (EXECUTION_MODE, [_, mode @ ..]) => outline.modes.push(mode.to_vec()),
                (CAPABILITY, capability) => outline.capabilities.extend(capability),
                (DECORATE, [_, BINDING, binding @ ..]) => outline.bindings.extend(binding),
                (FUNCTION, _) => outline.functions += 1,
                _ => {}
            }
        }
        outline
    }

    /// The compiler declares a variable that is only named, as in `_ = &v`; a cut does not keep it.
    fn is_within(&self, alone: &Self) -> bool {
        (&self.entry_points, &self.modes) == (&alone.entry_points, &alone.modes)
            && self.capabilities.is_subset(&alone.capabilities)
            && self.bindings.is_subset(&alone.bindings)
            && self.functions <= alone.functions
    }
}

/// Cuts a shader's module for each of its entry points. Each cut must be valid, and hold no more than
/// the compiler writes for that entry point alone. Gives the outlines of both.
pub fn check(sources: &[Source], options: Options) -> Result<Vec<(Outline, Outline)>, String> {
    let compile = |options: &Options| {
        runtime::compile_for(sources, options, &[Projection::Spirv])
            .map_err(|error| error.to_string())
    };
    let whole = compile(&options)?;
    let judge = |name: &str| {
        let cut = one_entry(whole.spirv().ok_or("no SPIR-V came back")?, name);
        spirv_val::validate(&cut).map_err(|why| format!("cut for `{name}`: {why}"))?;
        let alone = compile(&options.entry_point(name))?;
        let (cut, alone) = (
            Outline::of(&cut),
            Outline::of(alone.spirv().unwrap_or_default()),
        );
        if cut.is_within(&alone) {
            Ok((cut, alone))
        } else {
            Err(format!("cut for `{name}`: {cut:?} is not within {alone:?}"))
        }
    };
    let entry_points = whole.reflection().entry_points();
    entry_points
        .map(|entry_point| judge(entry_point.name()))
        .collect()
}
