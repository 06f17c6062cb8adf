//! As much of SPIR-V's grammar as tells ids from literals in the instructions that we write.

/// Opcodes, under their names in the specification.
pub(crate) mod op {
    pub const NAME: u32 = 5;
    pub const MEMBER_NAME: u32 = 6;
    pub const LINE: u32 = 8;
    pub const EXT_INST: u32 = 12;
    pub const ENTRY_POINT: u32 = 15;
    pub const EXECUTION_MODE: u32 = 16;
    pub const CAPABILITY: u32 = 17;
    pub const TYPE_VOID: u32 = 19;
    pub const TYPE_INT: u32 = 21;
    pub const TYPE_FLOAT: u32 = 22;
    pub const TYPE_VECTOR: u32 = 23;
    pub const TYPE_MATRIX: u32 = 24;
    pub const TYPE_IMAGE: u32 = 25;
    pub const TYPE_ARRAY: u32 = 28;
    pub const TYPE_RUNTIME_ARRAY: u32 = 29;
    pub const TYPE_POINTER: u32 = 32;
    pub const TYPE_FUNCTION: u32 = 33;
    pub const CONSTANT_TRUE: u32 = 41;
    pub const CONSTANT: u32 = 43;
    pub const CONSTANT_NULL: u32 = 46;
    pub const SPEC_CONSTANT: u32 = 50;
    pub const FUNCTION: u32 = 54;
    pub const FUNCTION_END: u32 = 56;
    pub const VARIABLE: u32 = 59;
    pub const LOAD: u32 = 61;
    pub const ARRAY_LENGTH: u32 = 68;
    pub const DECORATE: u32 = 71;
    pub const MEMBER_DECORATE: u32 = 72;
    pub const VECTOR_SHUFFLE: u32 = 79;
    pub const COMPOSITE_EXTRACT: u32 = 81;
    pub const IMAGE_SAMPLE_IMPLICIT_LOD: u32 = 87;
    pub const IMAGE_SAMPLE_EXPLICIT_LOD: u32 = 88;
    pub const IMAGE_SAMPLE_DREF_IMPLICIT_LOD: u32 = 89;
    pub const IMAGE_SAMPLE_DREF_EXPLICIT_LOD: u32 = 90;
    pub const IMAGE_FETCH: u32 = 95;
    pub const IMAGE_GATHER: u32 = 96;
    pub const IMAGE_DREF_GATHER: u32 = 97;
    pub const IMAGE_READ: u32 = 98;
    pub const IMAGE_WRITE: u32 = 99;
    pub const IMAGE_QUERY_SIZE_LOD: u32 = 103;
    pub const IMAGE_QUERY_SAMPLES: u32 = 107;
    pub const DPDX_FINE: u32 = 210;
    pub const FWIDTH_COARSE: u32 = 215;
    pub const LOOP_MERGE: u32 = 246;
    pub const SELECTION_MERGE: u32 = 247;
    pub const SWITCH: u32 = 251;
    pub const GROUP_NON_UNIFORM_ELECT: u32 = 333;
    pub const GROUP_NON_UNIFORM_ALL: u32 = 334;
    pub const GROUP_NON_UNIFORM_ANY: u32 = 335;
    pub const GROUP_NON_UNIFORM_BROADCAST: u32 = 337;
    pub const GROUP_NON_UNIFORM_BALLOT: u32 = 339;
    pub const GROUP_NON_UNIFORM_SHUFFLE: u32 = 345;
    pub const GROUP_NON_UNIFORM_SHUFFLE_XOR: u32 = 346;
    pub const GROUP_NON_UNIFORM_SHUFFLE_UP: u32 = 347;
    pub const GROUP_NON_UNIFORM_SHUFFLE_DOWN: u32 = 348;
    pub const GROUP_NON_UNIFORM_I_ADD: u32 = 349;
    pub const GROUP_NON_UNIFORM_BITWISE_XOR: u32 = 361;
    pub const GROUP_NON_UNIFORM_QUAD_BROADCAST: u32 = 365;
    pub const GROUP_NON_UNIFORM_QUAD_SWAP: u32 = 366;
    pub const TYPE_RAY_QUERY: u32 = 4472;
    pub const RAY_QUERY_GET_INTERSECTION_TRIANGLE_VERTEX_POSITIONS: u32 = 5340;
    pub const TYPE_ACCELERATION_STRUCTURE: u32 = 5341;
}

/// The words of one instruction.
#[derive(Clone, Copy)]
pub(crate) struct Instruction<'a>(&'a [u32]);

impl<'a> Instruction<'a> {
    pub(crate) fn split(mut words: &'a [u32]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let count = (words.first()? >> 16) as usize;
            assert!(count > 0, "an instruction has an opcode");
            words.split_off(..count).map(Self)
        })
    }

    pub(crate) fn words(self) -> &'a [u32] {
        self.0
    }

    pub(crate) fn opcode(self) -> u32 {
        self.0[0] & 0xffff
    }

    pub(crate) fn operands(self) -> &'a [u32] {
        &self.0[1..]
    }

    /// The function and the interface variables of an `OpEntryPoint`, if it has this name.
    pub(crate) fn entry_point_named(self, name: &str) -> Option<(u32, &'a [u32])> {
        let [_model, function, rest @ ..] = self.operands() else {
            return None;
        };
        let (text, interface) = rest.split_at_checked(name.len() / 4 + 1)?;
        let mut bytes = text.iter().flat_map(|word| word.to_le_bytes());
        let is_named = name
            .bytes()
            .chain([0])
            .all(|byte| bytes.next() == Some(byte));
        is_named.then_some((*function, interface))
    }

    /// The type, constant, variable or function that it declares.
    pub(crate) fn definition(self) -> Option<u32> {
        match self.opcode() {
            op::TYPE_VOID..=op::TYPE_FUNCTION
            | op::TYPE_RAY_QUERY
            | op::TYPE_ACCELERATION_STRUCTURE => Some(self.operands()[0]),
            op::CONSTANT_TRUE..=op::CONSTANT_NULL
            | op::SPEC_CONSTANT
            | op::VARIABLE
            | op::FUNCTION => Some(self.operands()[1]),
            _ => None,
        }
    }

    /// The id that it declares or describes, without which it has no purpose.
    pub(crate) fn subject(self) -> Option<u32> {
        match self.opcode() {
            op::ENTRY_POINT => Some(self.operands()[1]),
            op::EXECUTION_MODE
            | op::DECORATE
            | op::MEMBER_DECORATE
            | op::NAME
            | op::MEMBER_NAME => Some(self.operands()[0]),
            _ => self.definition(),
        }
    }

    /// The ids in a declaration or in code. A literal taken for an id could only keep too much.
    pub(crate) fn ids(self) -> impl Iterator<Item = u32> {
        const REST: usize = usize::MAX;
        let literals = match self.opcode() {
            op::TYPE_INT | op::TYPE_FLOAT | op::SELECTION_MERGE | op::LINE => 1..REST,
            op::TYPE_POINTER => 1..2,
            op::TYPE_VECTOR
            | op::TYPE_MATRIX
            | op::TYPE_IMAGE
            | op::CONSTANT
            | op::SPEC_CONSTANT => 2..REST,
            // The labels among a switch's literals are of no interest outside its function.
            op::LOOP_MERGE | op::SWITCH => 2..REST,
            op::FUNCTION | op::VARIABLE => 2..3,
            op::ARRAY_LENGTH | op::COMPOSITE_EXTRACT => 3..REST,
            op::EXT_INST | op::GROUP_NON_UNIFORM_I_ADD..=op::GROUP_NON_UNIFORM_BITWISE_XOR => 3..4,
            op::VECTOR_SHUFFLE => 4..REST,
            op::IMAGE_SAMPLE_IMPLICIT_LOD | op::IMAGE_SAMPLE_EXPLICIT_LOD | op::IMAGE_FETCH => 4..5,
            op::IMAGE_SAMPLE_DREF_IMPLICIT_LOD
            | op::IMAGE_SAMPLE_DREF_EXPLICIT_LOD
            | op::IMAGE_GATHER
            | op::IMAGE_DREF_GATHER => 5..6,
            _ => 0..0,
        };
        let operands = self.operands().iter().enumerate();
        operands.filter_map(move |(at, &word)| (!literals.contains(&at)).then_some(word))
    }
}
