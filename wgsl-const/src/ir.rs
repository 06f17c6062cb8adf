//! The data that phases hand each other: tokens, types, code and diagnostics, and the checked
//! module that every emitter reads. It knows no target.

pub mod diagnostic;
#[cfg(any(test, feature = "inspect-ir"))]
pub mod dump;
pub mod fold;
#[cfg(feature = "debug-info")]
pub mod lines;
pub mod overloads;
pub mod scalars;
#[cfg(any(test, feature = "inspect-ir"))]
pub mod validate;

mod builtin;
mod capabilities;
mod code;
mod declarations;
mod operators;
mod tokens;
mod type_id;
mod types;
mod unguard;
mod vocabulary;
mod word;

pub use builtin::*;
pub use capabilities::*;
pub use code::*;
pub use declarations::*;
pub use operators::*;
pub use tokens::*;
pub use type_id::*;
pub use types::*;
pub use unguard::unguard;
pub use vocabulary::*;
pub use word::*;

use crate::base::choices::Dialect;
use crate::base::guard::Unguarded;
use crate::base::limits::{MAX_WARNINGS, MIN_UNITS, TOKENS_PER_UNIT};
use crate::base::support::{arenas, slice};
use diagnostic::Diagnostic;

/// A run of elements in one of the module's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct List {
    /// The index of the first.
    pub start: u32,
    /// The index past the last.
    pub end: u32,
}

impl List {
    /// No elements.
    pub const EMPTY: Self = Self { start: 0, end: 0 };

    /// The number of elements.
    #[inline]
    pub const fn len(self) -> u32 {
        self.end - self.start
    }
}

/// Slots for module-scope values in each unit of storage.
pub const CONSTANTS_PER_UNIT: usize = TOKENS_PER_UNIT * 3 / 4;
/// Slots for all values. No run of two tokens makes more than three instructions.
pub const VALUES_PER_UNIT: usize = CONSTANTS_PER_UNIT + TOKENS_PER_UNIT * 3 / 2;
/// Slots for types. The least storage holds the fixed ones and 64 more.
pub const TYPES_PER_UNIT: usize = (TypeId::FIXED + 64).div_ceil(MIN_UNITS);
/// Slots for members: each takes four tokens.
pub const MEMBERS_PER_UNIT: usize = TOKENS_PER_UNIT / 4;
/// Slots for functions: each takes six tokens.
pub const FUNCTIONS_PER_UNIT: usize = TOKENS_PER_UNIT / 6 + 1;
/// Slots for module-scope variables: each takes eight tokens.
pub const GLOBALS_PER_UNIT: usize = TOKENS_PER_UNIT / 8;
/// Slots for diagnostic filters: each takes seven tokens.
pub const FILTERS_PER_UNIT: usize = TOKENS_PER_UNIT / 7 + 1;

arenas! {
    values: Inst = Inst::UNUSED; VALUES_PER_UNIT,
    operands: Value = Value::NONE; TOKENS_PER_UNIT * 2,
    types: Type = Type::opaque(TypeKind::Void, 0); TYPES_PER_UNIT,
    members: Member = Member {
        name: NameId(0), token: TokenId(0), ty: TypeId::VOID, offset: 0, size: 0, align: 0,
        io: Io::NONE,
    }; MEMBERS_PER_UNIT,
    globals: Global = Global::UNUSED; GLOBALS_PER_UNIT,
    overrides: Override = Override::UNUSED; TOKENS_PER_UNIT / 5 + 1,
    consts: Const = Const::UNUSED; TOKENS_PER_UNIT / 5 + 1,
    functions: Function = Function::UNUSED; FUNCTIONS_PER_UNIT,
    params: Param = Param::UNUSED; TOKENS_PER_UNIT / 4,
    texture_calls: TextureCall = TextureCall::EMPTY; TOKENS_PER_UNIT / 5 + 1,
    callees: FunctionId = FunctionId(0); TOKENS_PER_UNIT / 2,
    global_uses: GlobalUse = GlobalUse {
        global: GlobalId(0), token: TokenId(0), read: false, written: false,
    }; TOKENS_PER_UNIT,
    filters: Filter = Filter::UNUSED; FILTERS_PER_UNIT,
    folded: Folded = Folded { value: Value::NONE, last: TokenId(0) }; TOKENS_PER_UNIT,
}

/// What checking found, apart from the contents of the arenas.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each count is of the table of its name")]
pub struct Summary {
    pub types: u32,
    pub globals: u32,
    pub overrides: u32,
    pub consts: u32,
    pub functions: u32,
    pub filters: u32,
    /// The language of the source.
    pub dialect: Dialect,
    /// The enabled extensions.
    pub extensions: Extensions,
    /// What it uses of wgpu's dialect.
    pub capabilities: Capabilities,
    /// The guards that are left out.
    pub unguarded: Unguarded,
    /// See [`Module::hides_generator`].
    pub hides_generator: bool,
    /// Why no pipeline can be made, and so no SPIR-V or MSL: a live function needs an override that
    /// has no value or whose expression fails, or there is no entry point.
    pub pipeline_error: Option<Diagnostic>,
    /// The first warnings.
    pub warnings: Warnings,
}

/// The first [`MAX_WARNINGS`] warnings.
#[derive(Clone, Copy)]
pub struct Warnings {
    /// Those kept, from the start.
    pub kept: [Option<Diagnostic>; MAX_WARNINGS],
    /// How many there were.
    pub count: usize,
}

impl Warnings {
    pub(crate) const NONE: Self = Self {
        kept: [None; MAX_WARNINGS],
        count: 0,
    };

    /// Adds a warning.
    #[inline]
    pub const fn push(&mut self, warning: Diagnostic) {
        if self.count < MAX_WARNINGS {
            self.kept[self.count] = Some(warning);
        }
        self.count += 1;
    }
}

/// A checked module.
///
/// `types`, `globals`, `overrides`, `consts`, `functions` and `filters` have their exact length. The
/// other tables have spare room and are reached through ids and lists.
#[derive(Clone, Copy)]
pub struct Module<'a> {
    /// The text, tokens and names.
    pub lexed: Lexed<'a>,
    /// Module-scope values, then instructions.
    pub values: &'a [Inst],
    /// Where the instructions start in `values`.
    pub first_instruction: u32,
    /// The lists of values that `Op`s refer to.
    pub operands: &'a [Value],
    /// The types.
    pub types: &'a [Type],
    /// The members of all structures.
    pub members: &'a [Member],
    /// The module-scope variables.
    pub globals: &'a [Global],
    /// The overrides.
    pub overrides: &'a [Override],
    /// The module-scope `const` declarations.
    pub consts: &'a [Const],
    /// The functions, callees first.
    pub functions: &'a [Function],
    /// The parameters of all functions.
    pub params: &'a [Param],
    /// The texture calls of all functions, unreachable ones included.
    pub texture_calls: &'a [TextureCall],
    /// The callees of all functions, unreachable calls included.
    pub callees: &'a [FunctionId],
    /// The variables that functions use, unreachable uses included.
    pub global_uses: &'a [GlobalUse],
    /// The diagnostic filters.
    pub filters: &'a [Filter],
    /// For each token, the float constant that starts there.
    pub folded: &'a [Folded],
    /// Whether any declaration other than a member has the name of a type generator.
    pub hides_generator: bool,
    /// The language of the source.
    pub dialect: Dialect,
    /// The enabled extensions.
    pub extensions: Extensions,
    /// What it uses of wgpu's dialect.
    pub capabilities: Capabilities,
    /// The guards that are left out. The instructions already show it for indices and loops.
    pub unguarded: Unguarded,
    /// Where its tokens were written, if the projections are to keep lines and names.
    #[cfg(feature = "debug-info")]
    pub lines: Option<&'a lines::Lines<'a>>,
}

impl<'a> Module<'a> {
    /// Views what the checker left in `arenas`.
    #[inline]
    pub const fn new(lexed: Lexed<'a>, arenas: &'a Arenas, summary: &Summary) -> Self {
        Self {
            lexed,
            first_instruction: first_instruction(arenas.values),
            values: arenas.values,
            operands: arenas.operands,
            types: slice(arenas.types, 0, summary.types),
            members: arenas.members,
            globals: slice(arenas.globals, 0, summary.globals),
            overrides: slice(arenas.overrides, 0, summary.overrides),
            consts: slice(arenas.consts, 0, summary.consts),
            functions: slice(arenas.functions, 0, summary.functions),
            params: arenas.params,
            texture_calls: arenas.texture_calls,
            callees: arenas.callees,
            global_uses: arenas.global_uses,
            filters: slice(arenas.filters, 0, summary.filters),
            folded: arenas.folded,
            hides_generator: summary.hides_generator,
            dialect: summary.dialect,
            extensions: summary.extensions,
            capabilities: summary.capabilities,
            unguarded: summary.unguarded,
            #[cfg(feature = "debug-info")]
            lines: None,
        }
    }
}

/// Where the instructions start in an arena of values.
#[inline]
pub(crate) const fn first_instruction(values: &[Inst]) -> u32 {
    (values.len() / VALUES_PER_UNIT * CONSTANTS_PER_UNIT) as u32
}
