//! The numbers of SPIR-V that the emitter uses, under their names in the specification.

pub const MAGIC: u32 = 0x0723_0203;
pub const VERSION_1_3: u32 = 0x0001_0300;

/// Opcodes.
pub mod op {
    #[cfg(feature = "debug-info")]
    pub use debug::*;
    #[cfg(feature = "debug-info")]
    mod debug {
        pub const SOURCE_CONTINUED: u32 = 2;
        pub const SOURCE: u32 = 3;
        pub const NAME: u32 = 5;
        pub const MEMBER_NAME: u32 = 6;
        pub const STRING: u32 = 7;
        pub const LINE: u32 = 8;
    }

    pub const EXTENSION: u32 = 10;
    pub const EXT_INST_IMPORT: u32 = 11;
    pub const EXT_INST: u32 = 12;
    pub const MEMORY_MODEL: u32 = 14;
    pub const ENTRY_POINT: u32 = 15;
    pub const EXECUTION_MODE: u32 = 16;
    pub const CAPABILITY: u32 = 17;
    pub const TYPE_VOID: u32 = 19;
    pub const TYPE_BOOL: u32 = 20;
    pub const TYPE_INT: u32 = 21;
    pub const TYPE_FLOAT: u32 = 22;
    pub const TYPE_VECTOR: u32 = 23;
    pub const TYPE_MATRIX: u32 = 24;
    pub const TYPE_IMAGE: u32 = 25;
    pub const TYPE_SAMPLER: u32 = 26;
    pub const TYPE_SAMPLED_IMAGE: u32 = 27;
    pub const TYPE_ARRAY: u32 = 28;
    pub const TYPE_RUNTIME_ARRAY: u32 = 29;
    pub const TYPE_STRUCT: u32 = 30;
    pub const TYPE_POINTER: u32 = 32;
    pub const TYPE_FUNCTION: u32 = 33;
    pub const CONSTANT_TRUE: u32 = 41;
    pub const CONSTANT_FALSE: u32 = 42;
    pub const CONSTANT: u32 = 43;
    pub const CONSTANT_COMPOSITE: u32 = 44;
    pub const CONSTANT_NULL: u32 = 46;
    pub const SPEC_CONSTANT: u32 = 50;
    pub const FUNCTION: u32 = 54;
    pub const FUNCTION_PARAMETER: u32 = 55;
    pub const FUNCTION_END: u32 = 56;
    pub const FUNCTION_CALL: u32 = 57;
    pub const VARIABLE: u32 = 59;
    pub const IMAGE_TEXEL_POINTER: u32 = 60;
    pub const LOAD: u32 = 61;
    pub const STORE: u32 = 62;
    pub const ACCESS_CHAIN: u32 = 65;
    pub const ARRAY_LENGTH: u32 = 68;
    pub const DECORATE: u32 = 71;
    pub const MEMBER_DECORATE: u32 = 72;
    pub const VECTOR_EXTRACT_DYNAMIC: u32 = 77;
    pub const VECTOR_INSERT_DYNAMIC: u32 = 78;
    pub const VECTOR_SHUFFLE: u32 = 79;
    pub const COMPOSITE_CONSTRUCT: u32 = 80;
    pub const COMPOSITE_EXTRACT: u32 = 81;
    pub const COMPOSITE_INSERT: u32 = 82;
    pub const TRANSPOSE: u32 = 84;
    pub const SAMPLED_IMAGE: u32 = 86;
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
    pub const IMAGE_QUERY_SIZE: u32 = 104;
    pub const IMAGE_QUERY_LEVELS: u32 = 106;
    pub const IMAGE_QUERY_SAMPLES: u32 = 107;
    pub const CONVERT_F_TO_U: u32 = 109;
    pub const CONVERT_F_TO_S: u32 = 110;
    pub const CONVERT_S_TO_F: u32 = 111;
    pub const CONVERT_U_TO_F: u32 = 112;
    pub const U_CONVERT: u32 = 113;
    pub const S_CONVERT: u32 = 114;
    pub const F_CONVERT: u32 = 115;
    pub const QUANTIZE_TO_F16: u32 = 116;
    pub const BITCAST: u32 = 124;
    pub const S_NEGATE: u32 = 126;
    pub const F_NEGATE: u32 = 127;
    pub const I_ADD: u32 = 128;
    pub const F_ADD: u32 = 129;
    pub const I_SUB: u32 = 130;
    pub const F_SUB: u32 = 131;
    pub const I_MUL: u32 = 132;
    pub const F_MUL: u32 = 133;
    pub const U_DIV: u32 = 134;
    pub const S_DIV: u32 = 135;
    pub const F_DIV: u32 = 136;
    pub const U_MOD: u32 = 137;
    pub const F_REM: u32 = 140;
    pub const VECTOR_TIMES_SCALAR: u32 = 142;
    pub const MATRIX_TIMES_SCALAR: u32 = 143;
    pub const VECTOR_TIMES_MATRIX: u32 = 144;
    pub const MATRIX_TIMES_VECTOR: u32 = 145;
    pub const MATRIX_TIMES_MATRIX: u32 = 146;
    pub const DOT: u32 = 148;
    pub const ANY: u32 = 154;
    pub const ALL: u32 = 155;
    pub const LOGICAL_EQUAL: u32 = 164;
    pub const LOGICAL_NOT_EQUAL: u32 = 165;
    pub const LOGICAL_OR: u32 = 166;
    pub const LOGICAL_AND: u32 = 167;
    pub const LOGICAL_NOT: u32 = 168;
    pub const SELECT: u32 = 169;
    pub const I_EQUAL: u32 = 170;
    pub const I_NOT_EQUAL: u32 = 171;
    pub const U_GREATER_THAN: u32 = 172;
    pub const S_GREATER_THAN: u32 = 173;
    pub const U_GREATER_THAN_EQUAL: u32 = 174;
    pub const S_GREATER_THAN_EQUAL: u32 = 175;
    pub const U_LESS_THAN: u32 = 176;
    pub const S_LESS_THAN: u32 = 177;
    pub const U_LESS_THAN_EQUAL: u32 = 178;
    pub const S_LESS_THAN_EQUAL: u32 = 179;
    pub const F_ORD_EQUAL: u32 = 180;
    pub const F_UNORD_NOT_EQUAL: u32 = 183;
    pub const F_ORD_LESS_THAN: u32 = 184;
    pub const F_ORD_GREATER_THAN: u32 = 186;
    pub const F_ORD_LESS_THAN_EQUAL: u32 = 188;
    pub const F_ORD_GREATER_THAN_EQUAL: u32 = 190;
    pub const SHIFT_RIGHT_LOGICAL: u32 = 194;
    pub const SHIFT_RIGHT_ARITHMETIC: u32 = 195;
    pub const SHIFT_LEFT_LOGICAL: u32 = 196;
    pub const BITWISE_OR: u32 = 197;
    pub const BITWISE_XOR: u32 = 198;
    pub const BITWISE_AND: u32 = 199;
    pub const NOT: u32 = 200;
    pub const BIT_FIELD_INSERT: u32 = 201;
    pub const BIT_FIELD_S_EXTRACT: u32 = 202;
    pub const BIT_FIELD_U_EXTRACT: u32 = 203;
    pub const BIT_REVERSE: u32 = 204;
    pub const BIT_COUNT: u32 = 205;
    pub const DPDX: u32 = 207;
    pub const DPDY: u32 = 208;
    pub const FWIDTH: u32 = 209;
    pub const DPDX_FINE: u32 = 210;
    pub const DPDY_FINE: u32 = 211;
    pub const FWIDTH_FINE: u32 = 212;
    pub const DPDX_COARSE: u32 = 213;
    pub const DPDY_COARSE: u32 = 214;
    pub const FWIDTH_COARSE: u32 = 215;
    pub const CONTROL_BARRIER: u32 = 224;
    pub const ATOMIC_LOAD: u32 = 227;
    pub const ATOMIC_STORE: u32 = 228;
    pub const ATOMIC_EXCHANGE: u32 = 229;
    pub const ATOMIC_COMPARE_EXCHANGE: u32 = 230;
    pub const ATOMIC_I_ADD: u32 = 234;
    pub const ATOMIC_I_SUB: u32 = 235;
    pub const ATOMIC_F_ADD: u32 = 6035;
    pub const ATOMIC_S_MIN: u32 = 236;
    pub const ATOMIC_U_MIN: u32 = 237;
    pub const ATOMIC_S_MAX: u32 = 238;
    pub const ATOMIC_U_MAX: u32 = 239;
    pub const ATOMIC_AND: u32 = 240;
    pub const ATOMIC_OR: u32 = 241;
    pub const ATOMIC_XOR: u32 = 242;
    pub const PHI: u32 = 245;
    pub const LOOP_MERGE: u32 = 246;
    pub const SELECTION_MERGE: u32 = 247;
    pub const LABEL: u32 = 248;
    pub const BRANCH: u32 = 249;
    pub const BRANCH_CONDITIONAL: u32 = 250;
    pub const SWITCH: u32 = 251;
    pub const KILL: u32 = 252;
    pub const RETURN: u32 = 253;
    pub const RETURN_VALUE: u32 = 254;
    pub const UNREACHABLE: u32 = 255;
    pub const GROUP_NON_UNIFORM_ELECT: u32 = 333;
    pub const GROUP_NON_UNIFORM_ALL: u32 = 334;
    pub const GROUP_NON_UNIFORM_ANY: u32 = 335;
    pub const GROUP_NON_UNIFORM_BROADCAST: u32 = 337;
    pub const GROUP_NON_UNIFORM_BROADCAST_FIRST: u32 = 338;
    pub const GROUP_NON_UNIFORM_BALLOT: u32 = 339;
    pub const GROUP_NON_UNIFORM_SHUFFLE: u32 = 345;
    pub const GROUP_NON_UNIFORM_SHUFFLE_XOR: u32 = 346;
    pub const GROUP_NON_UNIFORM_SHUFFLE_UP: u32 = 347;
    pub const GROUP_NON_UNIFORM_SHUFFLE_DOWN: u32 = 348;
    pub const GROUP_NON_UNIFORM_I_ADD: u32 = 349;
    pub const GROUP_NON_UNIFORM_F_ADD: u32 = 350;
    pub const GROUP_NON_UNIFORM_I_MUL: u32 = 351;
    pub const GROUP_NON_UNIFORM_F_MUL: u32 = 352;
    pub const GROUP_NON_UNIFORM_S_MIN: u32 = 353;
    pub const GROUP_NON_UNIFORM_U_MIN: u32 = 354;
    pub const GROUP_NON_UNIFORM_F_MIN: u32 = 355;
    pub const GROUP_NON_UNIFORM_S_MAX: u32 = 356;
    pub const GROUP_NON_UNIFORM_U_MAX: u32 = 357;
    pub const GROUP_NON_UNIFORM_F_MAX: u32 = 358;
    pub const GROUP_NON_UNIFORM_BITWISE_AND: u32 = 359;
    pub const GROUP_NON_UNIFORM_BITWISE_OR: u32 = 360;
    pub const GROUP_NON_UNIFORM_BITWISE_XOR: u32 = 361;
    pub const GROUP_NON_UNIFORM_QUAD_BROADCAST: u32 = 365;
    pub const GROUP_NON_UNIFORM_QUAD_SWAP: u32 = 366;
    pub const TYPE_RAY_QUERY: u32 = 4472;
    pub const RAY_QUERY_INITIALIZE: u32 = 4473;
    pub const RAY_QUERY_TERMINATE: u32 = 4474;
    pub const RAY_QUERY_GENERATE_INTERSECTION: u32 = 4475;
    pub const RAY_QUERY_CONFIRM_INTERSECTION: u32 = 4476;
    pub const RAY_QUERY_PROCEED: u32 = 4477;
    pub const TYPE_ACCELERATION_STRUCTURE: u32 = 5341;
    pub const RAY_QUERY_GET_RAY_T_MIN: u32 = 6016;
}

/// The opcodes whose names start with `OpRayQueryGetIntersection`.
pub mod intersection {
    pub const TYPE: u32 = 4479;
    pub const TRIANGLE_VERTEX_POSITIONS: u32 = 5340;
    pub const T: u32 = 6018;
    pub const INSTANCE_CUSTOM_INDEX: u32 = 6019;
    pub const INSTANCE_ID: u32 = 6020;
    pub const INSTANCE_SHADER_BINDING_TABLE_RECORD_OFFSET: u32 = 6021;
    pub const GEOMETRY_INDEX: u32 = 6022;
    pub const PRIMITIVE_INDEX: u32 = 6023;
    pub const BARYCENTRICS: u32 = 6024;
    pub const FRONT_FACE: u32 = 6025;
    pub const OBJECT_TO_WORLD: u32 = 6031;
    pub const WORLD_TO_OBJECT: u32 = 6032;
}

/// Instructions of `GLSL.std.450`.
pub mod glsl {
    pub const ROUND_EVEN: u32 = 2;
    pub const TRUNC: u32 = 3;
    pub const F_ABS: u32 = 4;
    pub const S_ABS: u32 = 5;
    pub const F_SIGN: u32 = 6;
    pub const S_SIGN: u32 = 7;
    pub const FLOOR: u32 = 8;
    pub const CEIL: u32 = 9;
    pub const FRACT: u32 = 10;
    pub const RADIANS: u32 = 11;
    pub const DEGREES: u32 = 12;
    pub const SIN: u32 = 13;
    pub const COS: u32 = 14;
    pub const TAN: u32 = 15;
    pub const ASIN: u32 = 16;
    pub const ACOS: u32 = 17;
    pub const ATAN: u32 = 18;
    pub const SINH: u32 = 19;
    pub const COSH: u32 = 20;
    pub const TANH: u32 = 21;
    pub const ASINH: u32 = 22;
    pub const ACOSH: u32 = 23;
    pub const ATANH: u32 = 24;
    pub const ATAN2: u32 = 25;
    pub const POW: u32 = 26;
    pub const EXP: u32 = 27;
    pub const LOG: u32 = 28;
    pub const EXP2: u32 = 29;
    pub const LOG2: u32 = 30;
    pub const SQRT: u32 = 31;
    pub const INVERSE_SQRT: u32 = 32;
    pub const DETERMINANT: u32 = 33;
    pub const MODF_STRUCT: u32 = 36;
    pub const F_MIN: u32 = 37;
    pub const U_MIN: u32 = 38;
    pub const F_MAX: u32 = 40;
    pub const U_MAX: u32 = 41;
    pub const S_MAX: u32 = 42;
    pub const F_CLAMP: u32 = 43;
    pub const U_CLAMP: u32 = 44;
    pub const S_CLAMP: u32 = 45;
    pub const F_MIX: u32 = 46;
    pub const STEP: u32 = 48;
    pub const SMOOTH_STEP: u32 = 49;
    pub const FMA: u32 = 50;
    pub const FREXP_STRUCT: u32 = 52;
    pub const LDEXP: u32 = 53;
    pub const PACK_SNORM_4X8: u32 = 54;
    pub const PACK_UNORM_4X8: u32 = 55;
    pub const PACK_SNORM_2X16: u32 = 56;
    pub const PACK_UNORM_2X16: u32 = 57;
    pub const PACK_HALF_2X16: u32 = 58;
    pub const UNPACK_SNORM_2X16: u32 = 60;
    pub const UNPACK_UNORM_2X16: u32 = 61;
    pub const UNPACK_HALF_2X16: u32 = 62;
    pub const UNPACK_SNORM_4X8: u32 = 63;
    pub const UNPACK_UNORM_4X8: u32 = 64;
    pub const LENGTH: u32 = 66;
    pub const DISTANCE: u32 = 67;
    pub const CROSS: u32 = 68;
    pub const NORMALIZE: u32 = 69;
    pub const FACE_FORWARD: u32 = 70;
    pub const REFLECT: u32 = 71;
    pub const REFRACT: u32 = 72;
    pub const FIND_I_LSB: u32 = 73;
    pub const FIND_S_MSB: u32 = 74;
    pub const FIND_U_MSB: u32 = 75;
}

/// Addressing models.
pub mod addressing {
    pub const LOGICAL: u32 = 0;
}

/// Memory models.
pub mod memory_model {
    pub const GLSL450: u32 = 1;
}

/// Capabilities.
pub mod capability {
    pub const SHADER: u32 = 1;
    pub const GEOMETRY: u32 = 2;
    pub const FLOAT16: u32 = 9;
    pub const FLOAT64: u32 = 10;
    pub const INT64: u32 = 11;
    pub const INT64_ATOMICS: u32 = 12;
    pub const INT16: u32 = 22;
    pub const CLIP_DISTANCE: u32 = 32;
    pub const SAMPLE_RATE_SHADING: u32 = 35;
    pub const SAMPLED_1D: u32 = 43;
    pub const IMAGE_1D: u32 = 44;
    pub const SAMPLED_CUBE_ARRAY: u32 = 45;
    pub const STORAGE_IMAGE_EXTENDED_FORMATS: u32 = 49;
    pub const IMAGE_QUERY: u32 = 50;
    pub const DERIVATIVE_CONTROL: u32 = 51;
    pub const STORAGE_IMAGE_READ_WITHOUT_FORMAT: u32 = 55;
    pub const STORAGE_IMAGE_WRITE_WITHOUT_FORMAT: u32 = 56;
    pub const GROUP_NON_UNIFORM: u32 = 61;
    pub const GROUP_NON_UNIFORM_VOTE: u32 = 62;
    pub const GROUP_NON_UNIFORM_ARITHMETIC: u32 = 63;
    pub const GROUP_NON_UNIFORM_BALLOT: u32 = 64;
    pub const GROUP_NON_UNIFORM_SHUFFLE: u32 = 65;
    pub const GROUP_NON_UNIFORM_SHUFFLE_RELATIVE: u32 = 66;
    pub const GROUP_NON_UNIFORM_QUAD: u32 = 68;
    pub const STORAGE_BUFFER_16_BIT_ACCESS: u32 = 4433;
    pub const UNIFORM_AND_STORAGE_BUFFER_16_BIT_ACCESS: u32 = 4434;
}

/// Execution models.
pub mod model {
    pub const VERTEX: u32 = 0;
    pub const FRAGMENT: u32 = 4;
    pub const GL_COMPUTE: u32 = 5;
}

/// Execution modes.
pub mod mode {
    pub const ORIGIN_UPPER_LEFT: u32 = 7;
    pub const EARLY_FRAGMENT_TESTS: u32 = 9;
    pub const DEPTH_REPLACING: u32 = 12;
    pub const DEPTH_GREATER: u32 = 14;
    pub const DEPTH_LESS: u32 = 15;
    pub const DEPTH_UNCHANGED: u32 = 16;
    pub const LOCAL_SIZE: u32 = 17;
}

/// Storage classes.
pub mod class {
    pub const UNIFORM_CONSTANT: u32 = 0;
    pub const INPUT: u32 = 1;
    pub const UNIFORM: u32 = 2;
    pub const OUTPUT: u32 = 3;
    pub const WORKGROUP: u32 = 4;
    pub const PRIVATE: u32 = 6;
    pub const FUNCTION: u32 = 7;
    pub const PUSH_CONSTANT: u32 = 9;
    pub const IMAGE: u32 = 11;
    pub const STORAGE_BUFFER: u32 = 12;
}

/// Decorations.
pub mod decoration {
    pub const SPEC_ID: u32 = 1;
    pub const BLOCK: u32 = 2;
    pub const COL_MAJOR: u32 = 5;
    pub const ARRAY_STRIDE: u32 = 6;
    pub const MATRIX_STRIDE: u32 = 7;
    pub const BUILT_IN: u32 = 11;
    pub const NO_PERSPECTIVE: u32 = 13;
    pub const FLAT: u32 = 14;
    pub const CENTROID: u32 = 16;
    pub const SAMPLE: u32 = 17;
    pub const INVARIANT: u32 = 18;
    pub const VOLATILE: u32 = 21;
    pub const COHERENT: u32 = 23;
    pub const NON_WRITABLE: u32 = 24;
    pub const NON_READABLE: u32 = 25;
    pub const LOCATION: u32 = 30;
    pub const INDEX: u32 = 32;
    pub const BINDING: u32 = 33;
    pub const DESCRIPTOR_SET: u32 = 34;
    pub const OFFSET: u32 = 35;
    pub const NON_UNIFORM: u32 = 5300;
}

/// Built-in variables.
pub mod builtin {
    pub const POSITION: u32 = 0;
    pub const POINT_SIZE: u32 = 1;
    pub const CLIP_DISTANCE: u32 = 3;
    pub const PRIMITIVE_ID: u32 = 7;
    pub const FRAG_COORD: u32 = 15;
    pub const FRONT_FACING: u32 = 17;
    pub const SAMPLE_ID: u32 = 18;
    pub const SAMPLE_MASK: u32 = 20;
    pub const FRAG_DEPTH: u32 = 22;
    pub const NUM_WORKGROUPS: u32 = 24;
    pub const WORKGROUP_ID: u32 = 26;
    pub const LOCAL_INVOCATION_ID: u32 = 27;
    pub const GLOBAL_INVOCATION_ID: u32 = 28;
    pub const LOCAL_INVOCATION_INDEX: u32 = 29;
    pub const SUBGROUP_SIZE: u32 = 36;
    pub const NUM_SUBGROUPS: u32 = 38;
    pub const SUBGROUP_ID: u32 = 40;
    pub const SUBGROUP_LOCAL_INVOCATION_ID: u32 = 41;
    pub const VERTEX_INDEX: u32 = 42;
    pub const INSTANCE_INDEX: u32 = 43;
    pub const DRAW_INDEX: u32 = 4426;
    pub const VIEW_INDEX: u32 = 4440;
    pub const BARY_COORD: u32 = 5286;
    pub const BARY_COORD_NO_PERSP: u32 = 5287;
}

/// Scopes.
pub mod scope {
    pub const DEVICE: u32 = 1;
    pub const WORKGROUP: u32 = 2;
    pub const SUBGROUP: u32 = 3;
}

/// Bits of memory semantics.
pub mod semantics {
    pub const ACQUIRE_RELEASE: u32 = 0x8;
    pub const UNIFORM_MEMORY: u32 = 0x40;
    pub const WORKGROUP_MEMORY: u32 = 0x100;
    pub const IMAGE_MEMORY: u32 = 0x800;
}

/// Group operations.
pub mod group {
    pub const REDUCE: u32 = 0;
    pub const INCLUSIVE_SCAN: u32 = 1;
    pub const EXCLUSIVE_SCAN: u32 = 2;
}

/// Image dimensionalities.
pub mod dim {
    pub const D1: u32 = 0;
    pub const D2: u32 = 1;
    pub const D3: u32 = 2;
    pub const CUBE: u32 = 3;
}

/// Image formats.
pub mod format {
    pub const UNKNOWN: u32 = 0;
    pub const RGBA32F: u32 = 1;
    pub const RGBA16F: u32 = 2;
    pub const R32F: u32 = 3;
    pub const RGBA8: u32 = 4;
    pub const RGBA8_SNORM: u32 = 5;
    pub const RG32F: u32 = 6;
    pub const RG16F: u32 = 7;
    pub const R11F_G11F_B10F: u32 = 8;
    pub const R16F: u32 = 9;
    pub const RGBA16: u32 = 10;
    pub const RGB10_A2: u32 = 11;
    pub const RG16: u32 = 12;
    pub const RG8: u32 = 13;
    pub const R16: u32 = 14;
    pub const R8: u32 = 15;
    pub const RGBA16_SNORM: u32 = 16;
    pub const RG16_SNORM: u32 = 17;
    pub const RG8_SNORM: u32 = 18;
    pub const R16_SNORM: u32 = 19;
    pub const R8_SNORM: u32 = 20;
    pub const RGBA32I: u32 = 21;
    pub const RGBA16I: u32 = 22;
    pub const RGBA8I: u32 = 23;
    pub const R32I: u32 = 24;
    pub const RG32I: u32 = 25;
    pub const RG16I: u32 = 26;
    pub const RG8I: u32 = 27;
    pub const R16I: u32 = 28;
    pub const R8I: u32 = 29;
    pub const RGBA32UI: u32 = 30;
    pub const RGBA16UI: u32 = 31;
    pub const RGBA8UI: u32 = 32;
    pub const R32UI: u32 = 33;
    pub const RGB10A2UI: u32 = 34;
    pub const RG32UI: u32 = 35;
    pub const RG16UI: u32 = 36;
    pub const RG8UI: u32 = 37;
    pub const R16UI: u32 = 38;
    pub const R8UI: u32 = 39;
    pub const R64UI: u32 = 40;
}

/// Bits of the image operands.
pub mod image {
    pub const BIAS: u32 = 0x1;
    pub const LOD: u32 = 0x2;
    pub const GRAD: u32 = 0x4;
    pub const CONST_OFFSET: u32 = 0x8;
    pub const SAMPLE: u32 = 0x40;
}
