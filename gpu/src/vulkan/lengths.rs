//! Gives each binding array that has no length that of its layout's entry.
//!
//! Such an array is an `OpTypeRuntimeArray`, for which wgpu does not turn on Vulkan's feature. Its
//! indices are clamped by a specialisation constant, which wgpu cannot set. Both are replaced.

use super::{BINDING, DESCRIPTOR_SET, HEADER_WORDS};
use crate::one_entry::instruction::{Instruction, op};
use std::borrow::Cow;
use std::collections::HashMap;

const SPEC_ID: u32 = 1;
const RUNTIME_DESCRIPTOR_ARRAY: u32 = 5302;
/// The `SpecId` that lifts the clamp within a non-uniformly chosen buffer.
const LIFT: u32 = u32::MAX;

/// The group and the binding of the array whose length has this `SpecId`.
fn slot(spec_id: u32) -> (u32, u32) {
    (spec_id >> 16, spec_id & 0xffff)
}

/// `spirv` must still have the authored bindings. An array that `groups` lacks, which only another
/// entry point can use, gets the length 1.
///
/// lavapipe gives such a buffer the length of another invocation's, and checks every access itself.
/// So there, and only there, that clamp is lifted.
pub(crate) fn size_arrays<'a>(
    spirv: &'a [u32],
    groups: &[&[wgpu::BindGroupLayoutEntry]],
    is_lavapipe: bool,
) -> Cow<'a, [u32]> {
    let (header, body) = spirv.split_at(HEADER_WORDS);
    let all = || Instruction::split(body).map(|it| (it.opcode(), it.operands()));
    let mut declarations = all().take_while(|&(opcode, _)| opcode != op::FUNCTION);
    if !declarations.any(|(opcode, _)| opcode == op::SPEC_CONSTANT) {
        return Cow::Borrowed(spirv);
    }

    let (mut decorations, mut constants, mut pointees) =
        (HashMap::new(), HashMap::new(), HashMap::new());
    // For the type of each variable whose slot has a constant, that constant.
    let mut lengths = HashMap::new();
    for instruction in all() {
        match instruction {
            (op::DECORATE, &[id, decoration, value]) => {
                decorations.insert((id, decoration), value);
                constants.extend((decoration == SPEC_ID).then_some((slot(value), id)));
            }
            (op::TYPE_POINTER, &[id, _, pointee]) => _ = pointees.insert(id, pointee),
            (op::VARIABLE, &[pointer, id, _]) => {
                let [group, binding] =
                    [DESCRIPTOR_SET, BINDING].map(|it| decorations.get(&(id, it)).copied());
                let constant = group.zip(binding).and_then(|slot| constants.get(&slot));
                lengths.extend(constant.map(|&constant| (pointees[&pointer], constant)));
            }
            _ => {}
        }
    }

    let value = |constant: u32| {
        let (group, binding) = match decorations[&(constant, SPEC_ID)] {
            LIFT => return Some(if is_lavapipe { u32::MAX } else { 0 }),
            spec_id => slot(spec_id),
        };
        let entry = groups
            .get(group as usize)?
            .iter()
            .find(|entry| entry.binding == binding)?;
        entry.count.map(u32::from)
    };
    let mut sized = header.to_vec();
    let mut write = |opcode: u32, operands: &[u32]| {
        sized.push((operands.len() as u32 + 1) << 16 | opcode);
        sized.extend(operands);
    };
    for instruction in all() {
        match instruction {
            (op::CAPABILITY, [RUNTIME_DESCRIPTOR_ARRAY]) | (op::DECORATE, [_, SPEC_ID, _]) => {}
            (op::SPEC_CONSTANT, &[ty, id, _]) => {
                write(op::CONSTANT, &[ty, id, value(id).unwrap_or(1)])
            }
            (op::TYPE_RUNTIME_ARRAY, &[id, element]) if lengths.contains_key(&id) => {
                write(op::TYPE_ARRAY, &[id, element, lengths[&id]])
            }
            (opcode, operands) => write(opcode, operands),
        }
    }
    Cow::Owned(sized)
}
