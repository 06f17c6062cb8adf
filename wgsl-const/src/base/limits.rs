//! The compiler's limits, each at or above the specification's, and how storage is sized.

/// Bytes of source, all sources together.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;
/// Bytes in one identifier or number.
pub const MAX_TOKEN_BYTES: usize = 16_383;
/// Braces around a statement, the function's own included.
pub const MAX_BLOCK_DEPTH: usize = 255;
/// Constructs around a statement. Each `else if` adds one, and SPIR-V allows 1,023.
pub const MAX_CONSTRUCT_DEPTH: usize = 511;
/// Brackets and operators that are open at one point of an expression.
pub const MAX_EXPRESSION_DEPTH: usize = 512;
/// The nesting depth of a composite type.
pub const MAX_TYPE_DEPTH: usize = 255;
/// Members of a structure.
pub const MAX_MEMBERS: u32 = 16_383;
/// Parameters of a function.
pub const MAX_PARAMETERS: u32 = 255;
/// Inputs and outputs that all entry points together take from structures.
pub const MAX_INTERFACE_MEMBERS: u32 = 1 << 20;
/// Selectors in one `switch`.
pub const MAX_CASE_SELECTORS: u32 = 16_383;
/// Elements of an array that is constructed.
pub const MAX_CONSTRUCTED_ELEMENTS: u32 = 32_767;
/// Override values in the options.
pub const MAX_OVERRIDE_VALUES: usize = 128;
/// Flags that are on, and constants, in the options.
pub const MAX_SETTINGS: usize = 128;
/// Parentheses that are open at one point of a condition.
pub const MAX_CONDITION_DEPTH: usize = 64;
/// Segments of a path to an item.
pub const MAX_PATH_SEGMENTS: usize = 64;
/// Imports that lead from a name to its declaration. More are taken for a cycle.
pub const MAX_REEXPORTS: usize = 255;
/// Wildcard imports in one module. Each is asked for every name that the module lacks.
pub const MAX_WILDCARDS: usize = 1023;
/// Conditional locals that one use of their name may or may not mean.
pub const MAX_CONDITIONAL_LOCALS: usize = 1023;
/// Warnings that are kept.
pub const MAX_WARNINGS: usize = 16;

/// Bytes of source that one unit of the lexer's storage takes.
pub const BYTES_PER_UNIT: usize = 256;
/// Tokens that one unit of every later phase's storage takes.
pub const TOKENS_PER_UNIT: usize = 64;
/// The fewest units that a phase is lent: the fixed types must fit.
pub const MIN_UNITS: usize = 12;

/// Units of storage that the lexer needs for sources of this joined length.
#[inline]
pub const fn units_for_bytes(bytes: usize) -> usize {
    // The lexer adds its seed names and some padding.
    (bytes + 64) / BYTES_PER_UNIT + 2
}

/// Units of storage that the later phases need for this many tokens.
///
/// Tables that grow with the text then cannot fill up. Constants, types and uses of variables can
/// outgrow the text; that is an error with `Code::OutOfRoom`, and more units may cure it.
#[inline]
pub const fn units_for_tokens(tokens: usize) -> usize {
    tokens / TOKENS_PER_UNIT + MIN_UNITS
}

/// As [`units_for_tokens`], with room for the constants of a table. Each distinct number may make
/// three: itself, its negation and its conversion.
#[inline]
pub const fn units_for_module(tokens: usize, names: usize) -> usize {
    /// A unit holds three constants for every four tokens.
    const TOKENS_A_NAME: usize = 4;
    match names * TOKENS_A_NAME {
        more if more > tokens => units_for_tokens(more),
        _ => units_for_tokens(tokens),
    }
}
