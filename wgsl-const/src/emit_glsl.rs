//! The IR to GLSL ES 3.00 or 3.10: a text for each entry point, with what that reaches.
//!
//! `admit` and `kernel` refuse what cannot be expressed, so nothing after them fails but for room.
//! `emit_text` writes the expressions and statements, from the templates in `syntax`, `operators`
//! and `builtins`, and `answers` supplies what they leave open. The rest of this module declares
//! things. `docs/glsl.md` describes the conventions of the result.

mod admit;
mod answers;
mod builtins;
mod entry;
mod function;
mod globals;
mod helpers;
mod interface;
mod kernel;
mod layout;
mod made;
mod names;
mod operators;
mod raw;
mod slots;
mod stage_io;
mod syntax;
mod texture;
mod types;

pub use admit::admit_dialect;
pub use interface::GlslRole;

use crate::base::choices::{GlslChoices, GlslVersion};
use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::support::{arenas, attempt, sort, tail_mut};
use crate::base::wide::{Piece, piece};
use crate::emit_text::{self, Quirks, Target, Templates, Writer, reverse_sections};
use crate::ir::diagnostic::Diagnostic;
use crate::ir::{
    FUNCTIONS_PER_UNIT, Function, GLOBALS_PER_UNIT, Global, Inst, Module, Op, Scalar, Stage,
    TYPES_PER_UNIT, Type, VALUES_PER_UNIT, Value,
};
use interface::Row;
use kernel::{Access, Mark};
use layout::Facts;
use made::Made;

static TARGET: Target = Target {
    templates: Templates::new(&syntax::GRAMMAR),
    reserved: &names::RESERVED,
    shapes: &types::SHAPES,
    suffixes: {
        let mut suffixes = [Piece::EMPTY; Scalar::COUNT];
        suffixes[Scalar::U32 as usize] = Piece::new("u");
        suffixes
    },
    least_i32: Piece::new("int(0x80000000)"),
    function_tables: 0,
    helpers: helpers::DEFINITIONS,
    quirks: Quirks {
        no_references: true,
        // Mesa loses a `continue` in a `switch` within a `switch`.
        simple_switches: true,
        packs_variables: true,
        ..Quirks::NONE
    },
};

arenas! {
    /// For each type that is not fixed, its layouts and whether GLSL has it.
    facts: Facts = Facts::NONE; TYPES_PER_UNIT,
    /// The entry points, in the order of the source. The low 32 bits of each are its index.
    entries: u128 = 0; FUNCTIONS_PER_UNIT,
    /// For each function, whether the entry point calls it, directly or not.
    reached: bool = false; FUNCTIONS_PER_UNIT,
    /// The indices of those functions, rising from [`State::first_reached`] to the entry point's own.
    order: u128 = 0; FUNCTIONS_PER_UNIT,
    /// What the host has to bind or set for the entry point.
    rows: Row = Row::UNUSED; TOKENS_PER_UNIT / 4,
    /// For each hash, 1 more than the latest row that has it.
    latest_rows: u32 = 0; TOKENS_PER_UNIT / 4,
    /// For each texture, the first sampler of its rows that does not compare, or `NONE`.
    first_samplers: Value = Value::NONE; VALUES_PER_UNIT,
    /// The storage blocks and images of a compute entry point, and those of the module, sorted.
    entry_slots: u128 = 0; GLOBALS_PER_UNIT,
    module_slots: u128 = 0; GLOBALS_PER_UNIT,
    /// The functions and constants that are made for the entry point.
    made: Made = Made::UNUSED; TOKENS_PER_UNIT / 2,
    /// For each hash, 1 more than the latest of those that has it.
    latest_made: u32 = 0; TOKENS_PER_UNIT / 2,
    /// For each value of a kernel, what is known of it.
    marks: Mark = Mark::Other; VALUES_PER_UNIT,
    /// For each function of a kernel, what it does to the output.
    accesses: Access = Access::NONE; FUNCTIONS_PER_UNIT,
}

/// The state of one run.
struct Emitter<'a> {
    out: Writer<'a>,
    module: &'a Module<'a>,
    values: &'a [Inst],
    types: &'a [Type],
    is_es300: bool,
    facts: &'a mut [Facts],
    reached: &'a mut [bool],
    order: &'a mut [u128],
    rows: &'a mut [Row],
    latest_rows: &'a mut [u32],
    first_samplers: &'a mut [Value],
    entry_slots: &'a mut [u128],
    module_slots: &'a mut [u128],
    /// How many of those there are, once they are sorted.
    module_slot_count: Option<usize>,
    made: &'a mut [Made],
    latest_made: &'a mut [u32],
    marks: &'a mut [Mark],
    accesses: &'a mut [Access],
    /// Whether `rows` or `made` has run out, or the text cannot hold what is made.
    is_full: bool,
    /// The instructions of the functions that earlier entry points have called, once for each.
    repeated: usize,
    state: State,
}

/// What holds for one entry point.
struct State {
    /// The entry point, and the function being written.
    entry: usize,
    function: usize,
    /// Where the functions that it reaches start in [`Emitter::order`].
    first_reached: usize,
    /// Whether it is a compute entry point that is written as a fragment shader.
    is_kernel: bool,
    /// The variable that such a kernel writes.
    output: Value,
    /// Whether `discard` only sets `_discarded`, and whether anything mentions that flag.
    demotes: bool,
    has_flag: bool,
    /// Whether it has a barrier for buffers or textures.
    is_coherent: bool,
    /// Whether a constant expression is being written.
    in_constant: bool,
    row_count: usize,
    made_count: usize,
    /// The length of [`Emitter::entry_slots`], once that is sorted.
    slot_count: Option<usize>,
}

impl State {
    #[inline]
    const fn new(entry: usize, is_kernel: bool) -> Self {
        Self {
            entry,
            function: entry,
            first_reached: entry,
            is_kernel,
            output: Value::NONE,
            demotes: false,
            has_flag: false,
            is_coherent: false,
            in_constant: false,
            row_count: 0,
            made_count: 0,
            slot_count: None,
        }
    }
}

/// Writes each entry point of `module` into `out`, and gives the length of it all. The module has no
/// parameter that `specialise` would remove.
#[inline]
pub const fn emit<'a>(
    module: &'a Module,
    choices: GlslChoices,
    shared: emit_text::Arenas<'a>,
    own: Arenas<'a>,
    out: &'a mut [u8],
) -> Result<usize, Diagnostic> {
    attempt!(admit_dialect(module));
    let mut emitter = Emitter {
        out: Writer::new(&TARGET, module, shared, out),
        module,
        values: module.values,
        types: module.types,
        is_es300: matches!(choices.version, GlslVersion::Es300),
        facts: own.facts,
        reached: own.reached,
        order: own.order,
        rows: own.rows,
        latest_rows: own.latest_rows,
        first_samplers: own.first_samplers,
        entry_slots: own.entry_slots,
        module_slots: own.module_slots,
        module_slot_count: None,
        made: own.made,
        latest_made: own.latest_made,
        marks: own.marks,
        accesses: own.accesses,
        is_full: false,
        repeated: 0,
        state: State::new(0, false),
    };
    attempt!(emitter.escape_names());
    emitter.lay_out_types();

    let (mut index, count) = (0, sort_entries(module, own.entries));
    while index < count {
        let entry = own.entries[index] as u32 as usize;
        let is_compute = matches!(module.functions[entry].stage, Some(Stage::Compute));
        emitter.state = State::new(entry, is_compute && choices.compute_as_fragment);
        attempt!(emitter.admit());
        if !emitter.entry_text() {
            return Err(Diagnostic::output_full("GLSL text"));
        }
        index += 1;
        if index < count {
            attempt!(emitter.start_again());
        }
    }
    Ok(emitter.out.text.len)
}

/// Lists the live entry points in the order of reflection, and counts them.
#[inline]
const fn sort_entries(module: &Module, entries: &mut [u128]) -> usize {
    let (mut functions, mut index, mut count) = (module.functions, 0, 0);
    while let [function, rest @ ..] = functions {
        if function.live && function.stage.is_some() {
            entries[count] = (function.token.0 as u128) << 32 | index;
            count += 1;
        }
        (functions, index) = (rest, index + 1);
    }
    sort(entries, count);
    count
}

impl<'a> Emitter<'a> {
    /// Writes the entry point's text and its table. Returns whether there was room.
    #[inline]
    const fn entry_text(&mut self) -> bool {
        let start = self.out.text.len;
        self.functions();
        self.main();
        let functions = self.out.text.len - start;
        self.define_accessors();
        let accessors = self.out.text.len - start;
        self.state.in_constant = true;
        self.declare_globals();
        let globals = self.out.text.len - start;
        self.define_tables();
        let tables = self.out.text.len - start;
        self.define_zeros();
        let zeros = self.out.text.len - start;
        self.define_structs();
        let structs = self.out.text.len - start;
        self.put_head();
        let len = self.out.text.len - start;

        let ends = [functions, accessors, globals, tables, zeros, structs, len];
        if !self.out.text.fits()
            || !reverse_sections(tail_mut(self.out.text.buffer(), start), &ends)
        {
            return false;
        }
        self.out.text.put(piece!("\0"));
        self.put_table();
        self.out.text.put(piece!("\0"));
        self.out.text.fits() && !self.is_full
    }

    /// Forgets the entry point, in no more time than it took to write.
    #[inline]
    const fn start_again(&mut self) -> Result<(), Diagnostic> {
        // Nothing calls an entry point, so no other text has it.
        let mut at = self.state.first_reached;
        while at < self.state.entry {
            let index = self.order[at] as usize;
            let function = &self.module.functions[index];
            self.out.forget_function(function);
            self.reached[index] = false;
            self.repeated = self.repeated.saturating_add(function.body.len() as usize);
            at += 1;
        }
        self.out.start_again();
        self.forget_rows();
        self.forget_made();
        // Some instructions have no text, such as the `let` of a pointer, and so never fill the room.
        if self.repeated > self.out.text.buffer().len() {
            return Err(Diagnostic::output_full(
                "the functions that GLSL texts share",
            ));
        }
        Ok(())
    }

    /// Writes the version, the precisions and the helpers.
    #[inline]
    const fn put_head(&mut self) {
        self.out.text.put(match self.is_es300 {
            true => piece!("#version 300 es"),
            false => piece!("#version 310 es"),
        });
        self.out
            .text
            .put_str("\nprecision highp float;\nprecision highp int;\n");
        if self.out.helpers != 0 {
            self.out.text.put(piece!("\n"));
            self.out.put_generic_helpers();
        }
    }

    #[inline]
    const fn entry(&self) -> &'a Function {
        &self.module.functions[self.state.entry]
    }

    /// The variable whose `Op::Global` is `value`.
    #[inline]
    const fn global(&self, value: Value) -> &'a Global {
        match self.values[value.0 as usize].op {
            Op::Global(id) => &self.module.globals[id.0 as usize],
            _ => panic!("resources are never parameters here"),
        }
    }

    /// The variable at an index of [`Module::global_uses`].
    #[inline]
    const fn used_global(&self, index: u32) -> &'a Global {
        &self.module.globals[self.module.global_uses[index as usize].global.0 as usize]
    }
}
