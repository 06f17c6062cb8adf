//! Which capabilities a module still needs. One that is not named here is always kept.

use super::instruction::{Instruction, op};
use std::collections::HashSet;

const GEOMETRY: u32 = 2;
const FLOAT16: u32 = 9;
const CLIP_DISTANCE: u32 = 32;
const SAMPLE_RATE_SHADING: u32 = 35;
const SAMPLED_1D: u32 = 43;
const IMAGE_1D: u32 = 44;
const SAMPLED_CUBE_ARRAY: u32 = 45;
const EXTENDED_FORMATS: u32 = 49;
const IMAGE_QUERY: u32 = 50;
const DERIVATIVE_CONTROL: u32 = 51;
const READ_WITHOUT_FORMAT: u32 = 55;
const WRITE_WITHOUT_FORMAT: u32 = 56;
const SUBGROUP: u32 = 61;
const VOTE: u32 = 62;
const ARITHMETIC: u32 = 63;
const BALLOT: u32 = 64;
const SHUFFLE: u32 = 65;
const SHUFFLE_RELATIVE: u32 = 66;
const QUAD: u32 = 68;
const STORAGE_16_BIT: u32 = 4433;
const UNIFORM_16_BIT: u32 = 4434;
const DRAW_PARAMETERS: u32 = 4427;
const MULTI_VIEW: u32 = 4439;
const RAY_QUERY: u32 = 4472;
const INT64_IMAGE: u32 = 5016;
const BARYCENTRIC: u32 = 5284;
const POSITION_FETCH: u32 = 5391;

const RUNTIME_DESCRIPTOR_ARRAY: u32 = 5302;
/// `ShaderNonUniform`, and its kin for each sort of array. They stay or go together, which is safe
/// since a pipeline asks for the features of the whole shader.
const NON_UNIFORM_INDEXING: [u32; 5] = [5301, 5306, 5307, 5308, 5309];

/// The others that the resources and builtins of wgpu's dialect need.
#[rustfmt::skip]
const OF_WGPU: [u32; 7] = [RUNTIME_DESCRIPTOR_ARRAY, DRAW_PARAMETERS, MULTI_VIEW, RAY_QUERY, INT64_IMAGE, BARYCENTRIC, POSITION_FETCH];

#[rustfmt::skip]
const KNOWN: [u32; 21] = [
    GEOMETRY, FLOAT16, CLIP_DISTANCE, SAMPLE_RATE_SHADING, SAMPLED_1D, IMAGE_1D, SAMPLED_CUBE_ARRAY,
    EXTENDED_FORMATS, IMAGE_QUERY, DERIVATIVE_CONTROL, READ_WITHOUT_FORMAT, WRITE_WITHOUT_FORMAT,
    SUBGROUP, VOTE, ARITHMETIC, BALLOT, SHUFFLE, SHUFFLE_RELATIVE, QUAD, STORAGE_16_BIT, UNIFORM_16_BIT,
];

const BUILT_IN: u32 = 11;
const PER_SAMPLE: u32 = 17;
const NON_UNIFORM: u32 = 5300;
/// The built-in variables that need a capability: `ClipDistance`, `PrimitiveId`, `SampleId`,
/// `SubgroupSize`, `NumSubgroups`, `SubgroupId`, `SubgroupLocalInvocationId`, `DrawIndex`,
/// `ViewIndex`, `BaryCoord` and `BaryCoordNoPersp`.
const BUILT_INS: [(u32, u32); 11] = [
    (3, CLIP_DISTANCE),
    (7, GEOMETRY),
    (18, SAMPLE_RATE_SHADING),
    (36, SUBGROUP),
    (38, SUBGROUP),
    (40, SUBGROUP),
    (41, SUBGROUP),
    (4426, DRAW_PARAMETERS),
    (4440, MULTI_VIEW),
    (5286, BARYCENTRIC),
    (5287, BARYCENTRIC),
];

const UNIFORM: u32 = 2;
const STORAGE_BUFFER: u32 = 12;

const DIM_1D: u32 = 0;
const DIM_CUBE: u32 = 3;
const SAMPLED: u32 = 1;
const STORAGE: u32 = 2;
const UNKNOWN_FORMAT: u32 = 0;
const R64UI: u32 = 40;
/// That, and the formats of four channels or of one 32-bit channel that every device can store.
const BASIC_FORMATS: [u32; 14] = [
    UNKNOWN_FORMAT,
    1,
    2,
    3,
    4,
    5,
    21,
    22,
    23,
    24,
    30,
    31,
    32,
    33,
];

pub(super) fn drop_unused(module: &mut Vec<Instruction>) {
    let mut needs = Needs::default();
    for &instruction in module.iter() {
        needs.note(instruction);
    }
    module.retain(
        |instruction| match (instruction.opcode(), instruction.operands()) {
            (op::CAPABILITY, [declared])
                if KNOWN.contains(declared)
                    || OF_WGPU.contains(declared)
                    || NON_UNIFORM_INDEXING.contains(declared) =>
            {
                needs.capabilities.contains(declared)
            }
            _ => true,
        },
    );
}

#[derive(Default)]
struct Needs {
    capabilities: HashSet<u32>,
    /// The types that are, hold or point to a 16-bit number.
    narrow: HashSet<u32>,
    /// The types of storage images without a format, and the images of those types.
    formatless: HashSet<u32>,
    /// The runtime-sized arrays, and the pointers to them.
    endless: HashSet<u32>,
}

impl Needs {
    fn note(&mut self, instruction: Instruction) {
        let opcode = instruction.opcode();
        if let op::TYPE_VOID..=op::TYPE_FUNCTION = opcode {
            self.note_type(instruction);
        }
        if let (op::VARIABLE, [ty, ..]) = (opcode, instruction.operands())
            && self.endless.contains(ty)
        {
            self.capabilities.insert(RUNTIME_DESCRIPTOR_ARRAY);
        }
        let needed = match (opcode, instruction.operands()) {
            (op::TYPE_FLOAT, [_, 16]) => FLOAT16,
            (op::VARIABLE, [ty, _, UNIFORM]) if self.narrow.contains(ty) => UNIFORM_16_BIT,
            (op::VARIABLE, [ty, _, STORAGE_BUFFER]) if self.narrow.contains(ty) => STORAGE_16_BIT,
            (op::DECORATE, [_, PER_SAMPLE]) => SAMPLE_RATE_SHADING,
            (op::DECORATE, [_, BUILT_IN, built_in]) => {
                let row = BUILT_INS.iter().find(|(known, _)| known == built_in);
                return self
                    .capabilities
                    .extend(row.map(|(_, capability)| capability));
            }
            (op::LOAD, [ty, image, _]) if self.formatless.contains(ty) => {
                return self.formatless.extend([image]);
            }
            (op::IMAGE_READ, [_, _, image, ..]) if self.formatless.contains(image) => {
                READ_WITHOUT_FORMAT
            }
            (op::IMAGE_WRITE, [image, ..]) if self.formatless.contains(image) => {
                WRITE_WITHOUT_FORMAT
            }
            (op::IMAGE_QUERY_SIZE_LOD..=op::IMAGE_QUERY_SAMPLES, _) => IMAGE_QUERY,
            (op::DPDX_FINE..=op::FWIDTH_COARSE, _) => DERIVATIVE_CONTROL,
            (op::TYPE_RAY_QUERY | op::TYPE_ACCELERATION_STRUCTURE, _) => RAY_QUERY,
            (op::RAY_QUERY_GET_INTERSECTION_TRIANGLE_VERTEX_POSITIONS, _) => POSITION_FETCH,
            (op::TYPE_IMAGE, [.., R64UI]) => INT64_IMAGE,
            (op::DECORATE, [_, NON_UNIFORM]) => {
                return self.capabilities.extend(NON_UNIFORM_INDEXING);
            }
            (op::TYPE_RUNTIME_ARRAY, [id, _]) => return self.endless.extend([id]),
            (op::TYPE_POINTER, [id, _, to]) if self.endless.contains(to) => {
                return self.endless.extend([id]);
            }
            (op::GROUP_NON_UNIFORM_ELECT, _) => SUBGROUP,
            (op::GROUP_NON_UNIFORM_ALL | op::GROUP_NON_UNIFORM_ANY, _) => VOTE,
            (op::GROUP_NON_UNIFORM_BROADCAST..=op::GROUP_NON_UNIFORM_BALLOT, _) => BALLOT,
            (op::GROUP_NON_UNIFORM_SHUFFLE | op::GROUP_NON_UNIFORM_SHUFFLE_XOR, _) => SHUFFLE,
            (op::GROUP_NON_UNIFORM_SHUFFLE_UP | op::GROUP_NON_UNIFORM_SHUFFLE_DOWN, _) => {
                SHUFFLE_RELATIVE
            }
            (op::GROUP_NON_UNIFORM_I_ADD..=op::GROUP_NON_UNIFORM_BITWISE_XOR, _) => ARITHMETIC,
            (op::GROUP_NON_UNIFORM_QUAD_BROADCAST | op::GROUP_NON_UNIFORM_QUAD_SWAP, _) => QUAD,
            _ => return,
        };
        self.capabilities.insert(needed);
    }

    fn note_type(&mut self, instruction: Instruction) {
        match (instruction.opcode(), instruction.operands()) {
            (op::TYPE_INT | op::TYPE_FLOAT, [id, 16, ..]) => self.narrow.extend([id]),
            (op::TYPE_IMAGE, &[id, _channel, dim, _depth, arrayed, _samples, usage, format]) => {
                self.capabilities.extend(match (dim, arrayed, usage) {
                    (DIM_1D, _, SAMPLED) => Some(SAMPLED_1D),
                    (DIM_1D, _, STORAGE) => Some(IMAGE_1D),
                    (DIM_CUBE, 1, _) => Some(SAMPLED_CUBE_ARRAY),
                    _ => None,
                });
                if !BASIC_FORMATS.contains(&format) {
                    self.capabilities.insert(EXTENDED_FORMATS);
                }
                if (usage, format) == (STORAGE, UNKNOWN_FORMAT) {
                    self.formatless.insert(id);
                }
            }
            (_, [id, ..]) if instruction.ids().any(|part| self.narrow.contains(&part)) => {
                self.narrow.insert(*id);
            }
            _ => {}
        }
    }
}
