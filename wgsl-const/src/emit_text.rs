//! What the C-like targets share: templates, the rule for inlining, statements, loops, constants
//! and names. It knows no target.
//!
//! A `const fn` cannot call a trait's method, so the [`Writer`] never calls its target. It reads the
//! target's data, and where that does not settle the text it stops and returns an [`Ask`].
//!
//! # Adding a target
//! `emit_msl` is the example for each step.
//!
//! 1. Declare a [`Target`] in a `static`. Its [`Grammar`] lists only the templates that differ from
//!    C's or that C lacks, and may name holes, templates and helper functions of the target's own. A
//!    missing template or an unknown name fails the build of this crate.
//! 2. Keep a `Writer` beside the target's own state, and write one `match` on `Ask`. Each arm writes
//!    text, gives a [`Plan`] to be written in its place, or both.
//! 3. For each live function call [`Writer::begin_function`], write its head, and run
//!    ```text
//!    while let Some(ask) = writer.statements() { finish(Some(ask)) }
//!    ```
//!    where `finish` hands each answer to [`Writer::fill`] until that asks no more.
//! 4. Then write what the functions turned out to need: [`Writer::order_tables`],
//!    [`Writer::order_structs`] and [`Writer::close_helpers`] tell what, and [`reverse_sections`]
//!    puts each before its users. So a module holds only what it uses.
//!
//! Left to the target are declarations (with those that `arguments` describes), memory layout, stage interfaces and textures. A place that
//! it declares with another type than the place's value has, it marks as [packed](Writer::is_packed).

#![cfg_attr(
    not(all(feature = "hlsl", feature = "glsl")),
    allow(dead_code, unused_imports, reason = "each target needs only a part")
)]

#[cfg(any(feature = "hlsl", feature = "glsl", feature = "lowered-wgsl"))]
pub mod specialise;

mod again;
mod arguments;
mod clearing;
mod constants;
mod discard;
mod expression;
mod generics;
mod grammar;
mod helpers;
mod holes;
mod inlining;
#[cfg(feature = "debug-info")]
mod lines;
mod loops;
mod names;
mod plans;
mod quirks;
mod sections;
mod statement;
mod structs;
mod syntax;
mod template;

pub use arguments::{Implicit, MOST_LISTED};
pub use clearing::Clearing;
pub use expression::Plan;
pub(crate) use expression::plan;
pub use grammar::{For, Grammar, Right, Templates};
pub(crate) use helpers::helpers;
pub use helpers::{Definition, Helpers};
#[cfg(feature = "debug-info")]
pub use lines::resolve_marks;
pub use names::{Reserved, write_function_name};
pub use quirks::Quirks;
pub use sections::reverse_sections;
pub use structs::Field;
pub use syntax::Syntax;
pub(crate) use syntax::syntax;
pub use template::Rank;

use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::support::arenas;
use crate::base::wide::{Piece, Text, piece};
use crate::ir::{
    CONSTANTS_PER_UNIT, FUNCTIONS_PER_UNIT, FunctionId, Inst, List, MEMBERS_PER_UNIT, Module, Name,
    Scalar, TYPES_PER_UNIT, Token, Type, TypeId, VALUES_PER_UNIT, Value,
};
use expression::Frame;
use names::Verdict;
use statement::Scan;

/// A C-like language, as data.
pub struct Target {
    /// Its expressions and statements.
    pub templates: Templates,
    /// The names that a shader cannot keep.
    pub reserved: &'static Reserved,
    /// The name of each scalar, vector and matrix type.
    pub shapes: &'static [Piece; TypeId::SHAPED],
    /// What follows the digits of a literal of each scalar type.
    pub suffixes: [Piece; Scalar::COUNT],
    /// The least `i32`, since `-2147483648` would negate a wider type.
    pub least_i32: Piece,
    /// A constant array or structure whose type has one of these flags is written as a function.
    pub function_tables: u16,
    /// Its helper functions, as `helpers!` declares them.
    pub helpers: &'static [Definition],
    /// What it lacks.
    pub quirks: Quirks,
}

/// What the [`Writer`] needs its target to write before it can go on.
#[derive(Clone, Copy)]
pub enum Ask {
    /// A hole that the target declared, by its place in [`Grammar::holes`], and the plan that has it.
    Hole {
        own: u8,
        subject: u32,
        first: u32,
        second: u32,
    },
    /// The name of a type that has no shape and is not one of the shader's structures.
    Type(TypeId),
    /// A pointer argument.
    Argument {
        callee: FunctionId,
        position: u32,
        place: Value,
    },
    /// An argument of a structure's constructor, whose member follows explicit padding.
    AfterPadding(Value),
    /// The `let` of a pointer, on a new line; or for [`Quirks::fixed_parts`], a call or store that needs
    /// a copy. The answer may fill templates of its own.
    Pointer { at: u32, place: Value },
    /// A `bufferView` or `bufferArrayView`, which the target declares and names, likewise.
    View { at: u32, arguments: List },
}

/// A hash of two numbers that is less than `slots`. Pairs that are close to each other seldom share it.
#[inline]
pub const fn hash_of_pair(first: u32, second: u64, slots: usize) -> usize {
    const SPREAD: u128 = 2_654_435_761;
    const PRIME: u128 = 4_294_967_291;
    ((first as u128 * SPREAD + second as u128) * SPREAD % PRIME) as usize % slots
}

arenas! {
    /// For each value, the name or literal that stands for it, if it has one that fits a piece.
    texts: Piece = Piece::EMPTY; VALUES_PER_UNIT,
    /// For each named place, whether it is packed.
    packed: bool = false; VALUES_PER_UNIT,
    /// For each marker of control flow, what an earlier marker has decided for it.
    ends: u32 = 0; VALUES_PER_UNIT,
    /// The templates that wait for an operand to be written. Beyond twice `MAX_NESTED`, each is
    /// a step into a place, which takes two tokens.
    frames: Frame = Frame::UNUSED; TOKENS_PER_UNIT / 2,
    /// For each name, how it is spelled.
    verdicts: Verdict = Verdict::Unknown; TOKENS_PER_UNIT,
    /// For each name, whether a structure has it.
    struct_names: bool = false; TOKENS_PER_UNIT,
    /// For each name, how many structures, live functions and variables have it. Locals count on.
    taken: u32 = 0; TOKENS_PER_UNIT,
    /// For each function, its implicit parameters.
    implicit: Implicit = Implicit::NONE; FUNCTIONS_PER_UNIT,
    /// For each function, how many of its name precede it: see `specialise`.
    copies: u32 = 0; FUNCTIONS_PER_UNIT,
    /// For each member, how it is declared.
    fields: Field = Field::PLAIN; MEMBERS_PER_UNIT,
    /// For each type, whether it is in `structs`.
    mentioned: bool = false; TYPES_PER_UNIT,
    /// The structures in use, by their `definition_key`.
    structs: u128 = 0; TYPES_PER_UNIT,
    /// The constant arrays and structures in use, by their `definition_key`.
    tables: u128 = 0; CONSTANTS_PER_UNIT,
    /// For each type with a shape, the generic helpers that are used with it.
    generics: Helpers = 0; TYPES_PER_UNIT,
}

/// The state of one run. Its slices are those of [`Arenas`] and the module's hottest tables.
pub struct Writer<'a> {
    target: &'static Target,
    module: &'a Module<'a>,
    tokens: &'a [Token],
    names: &'a [Name],
    values: &'a [Inst],
    operands: &'a [Value],
    types: &'a [Type],
    /// The output.
    pub text: Text<'a>,

    pub texts: &'a mut [Piece],
    pub packed: &'a mut [bool],
    pub fields: &'a mut [Field],
    pub implicit: &'a mut [Implicit],
    copies: &'a mut [u32],
    ends: &'a mut [u32],
    frames: &'a mut [Frame],
    waiting: usize,
    verdicts: &'a mut [Verdict],
    struct_names: &'a mut [bool],
    taken: &'a mut [u32],
    mentioned: &'a mut [bool],
    structs: &'a mut [u128],
    struct_count: usize,
    tables: &'a mut [u128],
    table_count: usize,

    /// The helpers in use.
    pub helpers: Helpers,
    generics: &'a mut [Helpers],
    /// Whether any place can be packed. The target sets it before the first function.
    pub packs: bool,

    /// How far the function is written.
    scan: Scan,
    in_entry_point: bool,
    /// Whether its writes are masked by `_discarded`.
    masks: bool,
    /// How many of its `&&` and `||` are open as an `if`.
    open_logicals: u32,
    /// The last instruction of the latest long statement whose target has been seen to.
    settled: u32,
    /// How many names the function has made up.
    temporaries: u32,
    /// The depth of braces.
    depth: u32,
    /// A line break followed by the indentation for that depth.
    pub newline: Piece,
    /// The line of the latest mark.
    #[cfg(feature = "debug-info")]
    marked: crate::ir::lines::Line,
}

impl<'a> Writer<'a> {
    /// Begins to write `module` into `out`, and names all that it declares outside functions.
    #[inline]
    pub const fn new(
        target: &'static Target,
        module: &'a Module<'a>,
        scratch: Arenas<'a>,
        out: &'a mut [u8],
    ) -> Self {
        let mut writer = Self {
            target,
            module,
            tokens: module.lexed.tokens,
            names: module.lexed.names,
            values: module.values,
            operands: module.operands,
            types: module.types,
            text: Text::new(out),
            texts: scratch.texts,
            packed: scratch.packed,
            fields: scratch.fields,
            implicit: scratch.implicit,
            copies: scratch.copies,
            ends: scratch.ends,
            frames: scratch.frames,
            waiting: 0,
            verdicts: scratch.verdicts,
            struct_names: scratch.struct_names,
            taken: scratch.taken,
            mentioned: scratch.mentioned,
            structs: scratch.structs,
            struct_count: 0,
            tables: scratch.tables,
            table_count: 0,
            helpers: 0,
            generics: scratch.generics,
            packs: false,
            scan: Scan::over(0, 0),
            in_entry_point: false,
            masks: false,
            open_logicals: 0,
            settled: 0,
            temporaries: 0,
            depth: 0,
            newline: piece!("\n"),
            #[cfg(feature = "debug-info")]
            marked: crate::ir::lines::Line::NONE,
        };
        writer.name_declarations();
        writer.find_masked_functions();
        writer
    }
}
