//! The IR to Metal Shading Language 2.3, in one pass over the live functions.
//!
//! `emit_text` writes the expressions and statements, from the templates in `syntax`, `operators`
//! and `builtins`, and `answers` supplies what they leave open. The rest of this module declares
//! things. `docs/msl.md` describes the conventions of the result.

mod answers;
mod builtins;
mod dialect;
mod entry;
mod function;
mod helpers;
mod layout;
mod memory;
mod names;
mod operators;
mod slots;
mod stage_io;
mod structs;
mod syntax;
mod texture;
mod types;

pub(crate) use dialect::refusal;
pub(crate) use names::write_entry_name;
pub(crate) use slots::{SlotKind, Slots};

use crate::base::choices::Dialect;
use crate::base::support::arenas;
use crate::base::wide::Piece;
use crate::emit_text::{self, Quirks, Target, Templates, Writer, reverse_sections};
use crate::ir::diagnostic::Diagnostic;
use crate::ir::{Extension, GLOBALS_PER_UNIT, Inst, Module, Scalar, TYPES_PER_UNIT, Type};
use layout::TypeFacts;

static TARGET: Target = Target {
    templates: Templates::new(&syntax::GRAMMAR),
    reserved: &names::RESERVED,
    shapes: &types::SHAPES,
    suffixes: {
        let mut suffixes = [Piece::EMPTY; Scalar::COUNT];
        suffixes[Scalar::U32 as usize] = Piece::new("u");
        suffixes[Scalar::F16 as usize] = Piece::new("h");
        suffixes[Scalar::I64 as usize] = Piece::new("l");
        suffixes[Scalar::U64 as usize] = Piece::new("ul");
        suffixes
    },
    least_i32: Piece::new("int(0x80000000)"),
    // Metal cannot construct a matrix at program scope, and Intel Macs get a `half` there wrong.
    function_tables: Type::HAS_MATRIX | Type::HAS_F16,
    helpers: helpers::DEFINITIONS,
    quirks: Quirks::NONE,
};

arenas! {
    /// For each type, what is known of it so far.
    facts: TypeFacts = TypeFacts::NONE; TYPES_PER_UNIT,
    /// One entry point's resources, by group and binding. The low 32 bits of each are its id.
    resources: u128 = 0; GLOBALS_PER_UNIT,
}

/// The state of one run.
struct Emitter<'a> {
    out: Writer<'a>,
    module: &'a Module<'a>,
    values: &'a [Inst],
    types: &'a [Type],
    facts: &'a mut [TypeFacts],
    resources: &'a mut [u128],
    /// Whether the module has buffer views, through which one type's memory is read as another's.
    has_views: bool,
    /// Whether any place can be a packed vector, so that a pointer parameter has to allow for one.
    packs_vectors: bool,
    /// The function being written.
    function: usize,
}

/// Writes `module` as MSL into `out`, and gives the length of the text.
#[inline]
pub const fn emit<'a>(
    module: &'a Module,
    shared: emit_text::Arenas<'a>,
    own: Arenas<'a>,
    out: &mut [u8],
) -> Result<usize, Diagnostic> {
    if let Dialect::Wgpu = module.dialect
        && let Some(error) = refusal(module)
    {
        return Err(error);
    }
    let mut emitter = Emitter {
        out: Writer::new(&TARGET, module, shared, out),
        module,
        values: module.values,
        types: module.types,
        facts: own.facts,
        resources: own.resources,
        has_views: false,
        packs_vectors: false,
        function: 0,
    };
    emitter.lay_out_types();
    emitter.lay_out_globals();
    emitter.out.packs |= emitter.packs_vectors;
    if module.extensions.has(Extension::Subgroups) {
        emitter.find_ballots();
    }

    emitter.functions();
    let functions = emitter.out.text.len;
    let (mut index, count) = (0, emitter.out.order_tables());
    while index < count {
        emitter.line(emitter.out.plan_table(index));
        index += 1;
    }
    let tables = emitter.out.text.len;
    emitter.define_structs();
    let structs = emitter.out.text.len;
    emitter.define_helpers();
    let len = emitter.out.text.len;

    if emitter.out.text.fits() && reverse_sections(out, &[functions, tables, structs, len]) {
        Ok(len)
    } else {
        Err(Diagnostic::output_full("MSL text"))
    }
}
