//! The IR to Metal Shading Language 2.3, in one pass over the live functions.
//!
//! The functions are written first. What they turn out to need (constants, structures, helper
//! functions) is written after them and then moved to the front, so a module holds only what it
//! uses, in an order that depends on nothing but first use.
//!
//! Most of the output comes from text templates: `template` compiles them when this crate is built,
//! `syntax`, `builtins` and `texture` hold them, and `expression` fills them in. `docs/msl.md`
//! describes the conventions of the result.

mod builtins;
mod constants;
mod entry;
mod expression;
mod function;
mod helpers;
mod holes;
mod layout;
mod loops;
mod memory;
mod names;
mod operators;
mod stage_io;
mod statement;
mod structs;
mod syntax;
mod template;
mod texture;
mod types;

pub(crate) use names::write_entry_name;

use crate::diagnostic::{Diagnostic, Place};
use crate::ir::{
    CONSTANTS_PER_UNIT, GLOBALS_PER_UNIT, Inst, MEMBERS_PER_UNIT, Module, TYPES_PER_UNIT, Type,
    TypeId, VALUES_PER_UNIT, Value,
};
use crate::lexer::{Name, Token};
use crate::limits::TOKENS_PER_UNIT;
use crate::support::arenas;
use crate::wide::{Piece, Text, piece};
use expression::Frame;
use layout::{Field, TypeFacts};
use names::Verdict;

arenas! {
    /// For each value, the name or literal that stands for it, if it has one that fits a piece.
    texts: Piece = Piece::EMPTY; VALUES_PER_UNIT,
    /// For each named place, whether it is declared as a packed vector.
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
    /// For each name, 1 if a structure or a live function or variable has it, so that no local may.
    taken: u32 = 0; TOKENS_PER_UNIT,
    /// For each type, what is known of it so far.
    facts: TypeFacts = TypeFacts::NONE; TYPES_PER_UNIT,
    /// For each member, how it is declared.
    fields: Field = Field::PLAIN; MEMBERS_PER_UNIT,
    /// The structures in use, in order of first mention.
    structs: TypeId = TypeId::VOID; TYPES_PER_UNIT,
    /// The constant arrays and structures in use, in order of first mention.
    tables: Value = Value::NONE; CONSTANTS_PER_UNIT,
    /// One entry point's resources, by group and binding. The low 32 bits of each are its id.
    resources: u128 = 0; GLOBALS_PER_UNIT,
}

/// The state of one run. Its slices are those of [`Arenas`] and the module's hottest tables.
struct Emitter<'a> {
    module: &'a Module<'a>,
    tokens: &'a [Token],
    names: &'a [Name],
    values: &'a [Inst],
    operands: &'a [Value],
    types: &'a [Type],
    text: Text<'a>,

    texts: &'a mut [Piece],
    packed: &'a mut [bool],
    ends: &'a mut [u32],
    frames: &'a mut [Frame],
    verdicts: &'a mut [Verdict],
    struct_names: &'a mut [bool],
    taken: &'a mut [u32],
    facts: &'a mut [TypeFacts],
    fields: &'a mut [Field],
    structs: &'a mut [TypeId],
    struct_count: usize,
    tables: &'a mut [Value],
    table_count: usize,
    resources: &'a mut [u128],

    /// The helpers in use, a bit for each.
    helpers: u64,
    /// Whether any place can be a packed vector, so that a pointer parameter has to allow for one.
    packs_vectors: bool,
    /// Whether the module has buffer views, through which one type's memory is read as another's.
    has_views: bool,

    /// The function being written.
    function: usize,
    /// How many names the function has made up.
    temporaries: u32,
    /// The depth of braces, and a line break followed by that indentation.
    depth: u32,
    newline: Piece,
}

/// Writes `module` as MSL into `out`, and gives the length of the text.
#[inline]
pub const fn emit(module: &Module, scratch: Arenas, out: &mut [u8]) -> Result<usize, Diagnostic> {
    let mut emitter = Emitter {
        module,
        tokens: module.lexed.tokens,
        names: module.lexed.names,
        values: module.values,
        operands: module.operands,
        types: module.types,
        text: Text::new(out),
        texts: scratch.texts,
        packed: scratch.packed,
        ends: scratch.ends,
        frames: scratch.frames,
        verdicts: scratch.verdicts,
        struct_names: scratch.struct_names,
        taken: scratch.taken,
        facts: scratch.facts,
        fields: scratch.fields,
        structs: scratch.structs,
        struct_count: 0,
        tables: scratch.tables,
        table_count: 0,
        resources: scratch.resources,
        helpers: 0,
        packs_vectors: false,
        has_views: false,
        function: 0,
        temporaries: 0,
        depth: 0,
        newline: piece!("\n"),
    };
    emitter.lay_out_types();
    emitter.name_functions();
    emitter.name_globals();

    emitter.functions();
    let functions = emitter.text.len;
    if emitter.table_count > 0 {
        emitter.define_tables();
    }
    let tables = emitter.text.len;
    if emitter.struct_count > 0 {
        emitter.define_structs();
    }
    let structs = emitter.text.len;
    emitter.define_helpers();
    let len = emitter.text.len;

    let fits = emitter.text.fits()
        && move_to_front(out, len, functions, tables)
        && move_to_front(out, len, tables, structs)
        && move_to_front(out, len, structs, len);
    if fits {
        Ok(len)
    } else {
        Err(Diagnostic::out_of_room(Place::Nowhere, "MSL text"))
    }
}

/// Moves `out[start..end]` before all that precedes it, by way of the room after `len`. Returns
/// whether there was enough.
#[inline]
const fn move_to_front(out: &mut [u8], len: usize, start: usize, end: usize) -> bool {
    let moved = end - start;
    if moved == 0 {
        return true;
    }
    assert!(end <= len);
    if len + moved > out.len() {
        return false;
    }
    let out = out.as_mut_ptr();
    // SAFETY: `start <= end <= len`, and `len + moved` is within `out`, so every range is too.
    // `copy` allows overlap. `copy_within` is not `const`, and `rotate_right` is a byte loop.
    unsafe {
        core::ptr::copy(out.add(start), out.add(len), moved);
        core::ptr::copy(out, out.add(moved), start);
        core::ptr::copy(out.add(len), out, moved);
    }
    true
}
