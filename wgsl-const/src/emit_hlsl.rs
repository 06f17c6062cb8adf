//! The IR to HLSL, in one pass over the live functions. FXC and DXC take the same text, the latter
//! as HLSL 2018 or 2021, so it has no templates and never relies on what `&&` or `?:` evaluate.
//!
//! `emit_text` writes the expressions and statements, from the templates in `syntax`, `operators`
//! and `builtins`, and `answers` supplies what they leave open. The rest of this module declares
//! things. `docs/hlsl.md` describes the conventions of the result.

mod accessors;
mod answers;
mod atomics;
mod builtins;
mod conventions;
mod dialect;
mod entry;
mod function;
mod globals;
mod helpers;
mod layout;
mod memory;
mod model;
mod names;
mod operators;
mod parts;
mod ports;
mod syntax;
mod texture;
mod types;

pub use conventions::{HlslRegister, HlslSemantic, RegisterClass};
pub use model::ShaderModel;
pub(crate) use model::least_model;
pub(crate) use names::write_entry_name;

use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::support::{arenas, attempt};
use crate::base::wide::Piece;
use crate::emit_text::{self, Quirks, Target, Templates, Writer, reverse_sections};
use crate::ir::diagnostic::Diagnostic;
use crate::ir::{Inst, MEMBERS_PER_UNIT, Module, Scalar, TYPES_PER_UNIT, Type};
use accessors::Accessor;
use layout::TypeFacts;

static TARGET: Target = Target {
    templates: Templates::new(&syntax::GRAMMAR),
    reserved: &names::RESERVED,
    shapes: &types::SHAPES,
    suffixes: {
        let mut suffixes = [Piece::EMPTY; Scalar::COUNT];
        suffixes[Scalar::U32 as usize] = Piece::new("u");
        suffixes[Scalar::F32 as usize] = Piece::new("f");
        suffixes[Scalar::F16 as usize] = Piece::new("h");
        suffixes[Scalar::I64 as usize] = Piece::new("ll");
        suffixes[Scalar::U64 as usize] = Piece::new("ull");
        suffixes
    },
    least_i32: Piece::new("int(0x80000000)"),
    function_tables: 0,
    helpers: helpers::DEFINITIONS,
    quirks: Quirks {
        no_references: true,
        eager_logicals: true,
        simple_switches: true,
        fixed_parts: true,
        packs_variables: true,
    },
};

/// What an error says there is no room for.
static TEXT: &str = "HLSL text";

arenas! {
    /// For each type, what is known of it so far.
    facts: TypeFacts = TypeFacts::NONE; TYPES_PER_UNIT,
    /// For each member of a structure in a constant buffer, the words of padding before it.
    padding: u32 = 0; MEMBERS_PER_UNIT,
    /// The functions that load and store, in the order of their numbers.
    accessors: Accessor = Accessor::NONE; TOKENS_PER_UNIT,
    /// For each hash of a variable and a type, the number of the latest accessor that has it.
    latest_accessors: u32 = 0; TOKENS_PER_UNIT,
    /// The inputs or outputs of one entry point, as `ports` encodes them.
    ports: u128 = 0; TOKENS_PER_UNIT / 4,
}

/// The state of one run.
struct Emitter<'a> {
    out: Writer<'a>,
    module: &'a Module<'a>,
    values: &'a [Inst],
    types: &'a [Type],
    facts: &'a mut [TypeFacts],
    padding: &'a mut [u32],
    accessors: &'a mut [Accessor],
    latest_accessors: &'a mut [u32],
    /// How many accessors are wanted. They are kept while there is room.
    accessor_count: usize,
    ports: &'a mut [u128],
    /// How many texture types have a function for their size.
    sized_textures: u32,
    /// Whether an entry point reads the special constants.
    needs_constants: bool,
    /// Whether one masks its writes by `_discarded`, and whether an atomic operation is being masked.
    has_masks: bool,
    in_mask: bool,
    /// The function being written.
    function: usize,
}

/// Writes `module` as HLSL into `out`, and gives the length of the text. The module has been through
/// [`specialise`](emit_text::specialise), if it needs that.
#[inline]
pub const fn emit<'a>(
    module: &'a Module,
    shared: emit_text::Arenas<'a>,
    own: Arenas<'a>,
    out: &mut [u8],
) -> Result<usize, Diagnostic> {
    let mut emitter = Emitter {
        out: Writer::new(&TARGET, module, shared, out),
        module,
        values: module.values,
        types: module.types,
        facts: own.facts,
        padding: own.padding,
        accessors: own.accessors,
        latest_accessors: own.latest_accessors,
        accessor_count: 0,
        ports: own.ports,
        sized_textures: 0,
        needs_constants: false,
        has_masks: false,
        in_mask: false,
        function: 0,
    };
    if module.capabilities.set != 0 {
        attempt!(dialect::admit(module));
    }
    attempt!(emitter.lay_out_globals());

    emitter.functions();
    let functions = emitter.out.text.len;
    if emitter.accessor_count != 0 {
        attempt!(emitter.define_accessors());
    }
    let accessors = emitter.out.text.len;
    emitter.declare_globals();
    let globals = emitter.out.text.len;
    emitter.define_tables();
    let tables = emitter.out.text.len;
    emitter.define_functions_of_types();
    let of_types = emitter.out.text.len;
    emitter.define_types();
    let types = emitter.out.text.len;
    emitter.define_helpers();
    let len = emitter.out.text.len;

    let ends = [functions, accessors, globals, tables, of_types, types, len];
    if emitter.out.text.fits() && reverse_sections(out, &ends) {
        Ok(len)
    } else {
        Err(Diagnostic::output_full(TEXT))
    }
}
