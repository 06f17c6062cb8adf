//! The SPIR-V projection: SPIR-V 1.3 for Vulkan 1.1, written in one pass over the IR.
//!
//! Functions are written as calls reach them, and types and constants as instructions need them, so
//! the output holds nothing unused and depends only on the order of first use. Each part of the
//! module goes to a section of its own; the sections are joined at the end.
//!
//! No step returns an error. A section that runs out of room notes it and goes on overwriting its
//! last words, and [`emit`] reports that.

mod binding_array;
mod builtin;
mod call;
mod collective;
mod components;
mod constants;
mod copies;
#[cfg(feature = "debug-info")]
mod debug;
mod discard;
mod entry;
mod extensions;
mod flow;
mod function;
mod globals;
mod immediates;
mod loops;
mod operators;
mod place;
mod raw;
mod raw_access;
mod ray_query;
mod section;
mod spec;
mod texture;
mod transfer;
mod types;
mod values;
mod widths;

use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::support::arenas;
use crate::ir::diagnostic::{Diagnostic, Place};
use crate::ir::{
    FUNCTIONS_PER_UNIT, Function, FunctionId, Inst, Module, Space, Stage, TYPES_PER_UNIT, Type,
    VALUES_PER_UNIT, Value,
};
use section::Section;
use spec::{capability, op, semantics};

/// The id of a type, constant, variable, function, label or result. Zero is none.
type Id = u32;

/// The id of the `GLSL.std.450` instruction set.
const GLSL: Id = 1;
/// The largest id bound that every consumer of SPIR-V must accept.
const MAX_BOUND: Id = 0x3f_ffff;

/// What an error says there is no room for.
static WORDS: &str = "SPIR-V words";

arenas! {
    ids: u32 = 0; VALUES_PER_UNIT,
    notes: u32 = 0; VALUES_PER_UNIT,
    plain_types: u32 = 0; TYPES_PER_UNIT,
    explicit_types: u32 = 0; TYPES_PER_UNIT,
    pointer_types: [u32; Space::COUNT] = [0; Space::COUNT]; TYPES_PER_UNIT,
    too_tight: bool = false; TYPES_PER_UNIT,
    function_ids: u32 = 0; FUNCTIONS_PER_UNIT,
    keys: u64 = 0; TOKENS_PER_UNIT * 2,
    interned: u32 = 0; TOKENS_PER_UNIT * 2,
    entry_points: u32 = 0; TOKENS_PER_UNIT * 2,
    modes: u32 = 0; TOKENS_PER_UNIT,
    annotations: u32 = 0; TOKENS_PER_UNIT * 6,
    declarations: u32 = 0; TOKENS_PER_UNIT * 8,
    locals: u32 = 0; TOKENS_PER_UNIT * 2,
    queue: u32 = 0; TOKENS_PER_UNIT * 2,
    stack: u32 = 0; TOKENS_PER_UNIT,
#[cfg(feature = "debug-info")]
    names: u32 = 0; TOKENS_PER_UNIT * 4,
}

struct Emitter<'a> {
    module: &'a Module<'a>,
    // The hottest tables of `module`, one step closer.
    values: &'a [Inst],
    operands: &'a [Value],
    types: &'a [Type],

    /// For each value its id. For a place, see `place`; for a marker of control flow, a label.
    ids: &'a mut [Id],
    /// A second word for each value, whose meaning is given where it is written.
    notes: &'a mut [u32],
    /// For each type, its id without layout decorations.
    plain_types: &'a mut [Id],
    /// For each array and structure, its id with offsets and strides.
    explicit_types: &'a mut [Id],
    /// For each type and address space, the id of the pointer type.
    pointer_types: &'a mut [[Id; Space::COUNT]],
    /// For each type before `tightness_known`, whether it breaks Vulkan's uniform layout rules.
    too_tight: &'a mut [bool],
    tightness_known: usize,
    /// For each function that takes no memory, its id once it is queued.
    function_ids: &'a mut [Id],
    interner: constants::Interner<'a>,
    /// The ids of the first `u32` constants.
    small_numbers: [Id; 64],
    next_id: Id,
    /// A bit for each capability in use; see [`Emitter::require`].
    capabilities: u128,
    /// Likewise for those of `extensions`.
    extended: u32,

    entry_points: Section<'a>,
    modes: Section<'a>,
    annotations: Section<'a>,
    declarations: Section<'a>,
    code: Section<'a>,
    /// The variables of the current function, which end up in its first block.
    locals: Section<'a>,
    /// Where in the code they go.
    locals_at: usize,
    /// The functions to write; see `call`.
    queue: Section<'a>,
    /// Operands that wait for their instruction.
    stack: Section<'a>,
    /// The access chain being built, from its end.
    steps: [u32; place::MAX_STEPS],

    /// Whether some variable is declared as words; see `raw`.
    has_raw: bool,
    /// Whether some variable is a binding array.
    has_binding_arrays: bool,
    /// One of them that SPIR-V cannot hold.
    refusal: Option<binding_array::Refusal>,
    last_row: Option<raw_access::Row>,
    /// The words that transfers have taken so far; see `copies`.
    words_in_place: usize,
    /// Whether immediates are private variables, once one is declared; see `immediates`.
    copies_immediates: Option<bool>,
    /// Whether `discard` must keep the invocation running; see `flow`.
    demotes: bool,
    /// The variable that a demoting `discard` sets, or the function that any other one calls.
    discard_id: Id,
    /// The memory semantics of all barriers so far.
    barrier_semantics: u32,

    /// The id of the function being written.
    function_id: Id,
    /// Whether that function keeps a copy in memory of each array and matrix that it names.
    spills: bool,
    /// Whether some of its parameters come in variables; see `call`.
    loads_parameters: bool,
    interface: entry::Interface,
    flow: flow::State,

    #[cfg(feature = "debug-info")]
    names: Section<'a>,
    /// Where the sources end in `code`.
    #[cfg(feature = "debug-info")]
    sources_end: usize,
    /// The latest line, and its block.
    #[cfg(feature = "debug-info")]
    line: (crate::ir::lines::Line, Id),
}

/// Writes the module's live entry points to `out` and returns the number of words.
///
/// # Errors
/// `out` or `scratch` is too small, or the module needs more ids than SPIR-V has.
#[inline]
pub const fn emit(module: &Module, scratch: Arenas, out: &mut [u32]) -> Result<usize, Diagnostic> {
    if out.len() < section::WINDOW {
        return Err(Diagnostic::output_full(WORDS));
    } else if scratch.ids.len() < module.values.len() {
        return Err(Diagnostic::out_of_room(Place::Nowhere, WORDS));
    }
    let mut emitter = Emitter {
        module,
        values: module.values,
        operands: module.operands,
        types: module.types,
        ids: scratch.ids,
        notes: scratch.notes,
        plain_types: scratch.plain_types,
        explicit_types: scratch.explicit_types,
        pointer_types: scratch.pointer_types,
        too_tight: scratch.too_tight,
        tightness_known: crate::ir::TypeId::FIXED,
        function_ids: scratch.function_ids,
        interner: constants::Interner::new(scratch.keys, scratch.interned),
        small_numbers: [0; 64],
        next_id: GLSL + 1,
        capabilities: 1 << capability::SHADER,
        extended: 0,
        entry_points: Section::new(scratch.entry_points),
        modes: Section::new(scratch.modes),
        annotations: Section::new(scratch.annotations),
        declarations: Section::new(scratch.declarations),
        code: Section::new(out),
        locals: Section::new(scratch.locals),
        locals_at: 0,
        queue: Section::new(scratch.queue),
        stack: Section::new(scratch.stack),
        steps: [0; place::MAX_STEPS],
        has_raw: false,
        has_binding_arrays: false,
        refusal: None,
        last_row: None,
        words_in_place: 0,
        copies_immediates: None,
        demotes: false,
        discard_id: 0,
        barrier_semantics: 0,
        function_id: 0,
        spills: false,
        loads_parameters: false,
        interface: entry::Interface::NONE,
        flow: flow::State::OUTSIDE,
        #[cfg(feature = "debug-info")]
        names: Section::new(scratch.names),
        #[cfg(feature = "debug-info")]
        sources_end: 0,
        #[cfg(feature = "debug-info")]
        line: (crate::ir::lines::Line::NONE, 0),
    };
    #[cfg(feature = "debug-info")]
    if let Some(lines) = module.lines {
        emitter.write_sources(lines);
    }
    emitter.declare_globals();
    emitter.queue_entry_points();
    emitter.write_functions();
    // Few modules need these two, and rustc loads only the functions that run.
    if emitter.discard_id != 0 && !emitter.demotes {
        emitter.write_discard_function();
    }
    if emitter.barrier_semantics & (semantics::UNIFORM_MEMORY | semantics::IMAGE_MEMORY) != 0
        || module.capabilities.set != 0
    {
        emitter.decorate_memory();
    }
    #[cfg(feature = "debug-info")]
    if module.lines.is_some() {
        emitter.name_declarations();
    }
    emitter.join()
}

impl Emitter<'_> {
    #[inline]
    const fn queue_entry_points(&mut self) {
        const DEMOTING: u16 = Function::DISCARDS | Function::COLLECTIVE;
        let mut functions = self.module.functions;
        let mut index = 0;
        while let [function, rest @ ..] = functions {
            if let (true, Some(stage)) = (function.live, function.stage) {
                self.demotes |=
                    matches!(stage, Stage::Fragment) && function.flags & DEMOTING == DEMOTING;
                self.queue_function(FunctionId(index));
            }
            functions = rest;
            index += 1;
        }
    }

    /// Reserves `count` consecutive ids and returns the first.
    #[inline]
    const fn fresh(&mut self, count: u32) -> Id {
        let first = self.next_id;
        self.next_id = first + count;
        first
    }

    /// Notes that the module uses a capability. The two that we use with numbers past 127 share
    /// their low bits with none of the others.
    #[inline]
    const fn require(&mut self, capability: u32) {
        self.capabilities |= 1 << (capability & 127);
    }

    #[inline]
    const fn is_full(&self) -> bool {
        self.code.overflowed
            | self.declarations.overflowed
            | self.annotations.overflowed
            | self.entry_points.overflowed
            | self.modes.overflowed
            | self.locals.overflowed
            | self.queue.overflowed
            | self.stack.overflowed
            | self.interner.overflowed
    }

    /// Puts the header and the other sections before the code.
    #[inline]
    const fn join(&mut self) -> Result<usize, Diagnostic> {
        const WIDE: u32 = capability::STORAGE_BUFFER_16_BIT_ACCESS;
        let head = &mut self.stack;
        head.len = 0;
        head.words(&[spec::MAGIC, spec::VERSION_1_3, 0, self.next_id, 0]);
        let mut left = self.capabilities;
        while left != 0 {
            let bit = left.trailing_zeros();
            head.put1(
                op::CAPABILITY,
                if bit < WIDE & 127 {
                    bit
                } else {
                    WIDE & !127 | bit
                },
            );
            left &= left - 1;
        }
        if self.extended != 0 {
            self.declare_extended();
        }
        let head = &mut self.stack;
        static NAME: [u32; 3] = [
            u32::from_le_bytes(*b"GLSL"),
            u32::from_le_bytes(*b".std"),
            u32::from_le_bytes(*b".450"),
        ];
        let [a, b, c] = NAME;
        head.put5(op::EXT_INST_IMPORT, GLSL, a, b, c, 0);
        head.put2(
            op::MEMORY_MODEL,
            spec::addressing::LOGICAL,
            spec::memory_model::GLSL450,
        );
        let sections = &[
            &self.stack,
            &self.entry_points,
            &self.modes,
            &self.annotations,
            &self.declarations,
        ];
        #[cfg(feature = "debug-info")]
        let sections = match sections {
            [head @ .., annotations, declarations] if self.module.lines.is_some() => {
                self.code
                    .insert(self.sources_end, &[&self.names, annotations, declarations]);
                head.as_slice()
            }
            all => all,
        };
        self.code.insert(0, sections);
        #[cfg(feature = "debug-info")]
        {
            self.annotations.overflowed |= self.names.overflowed;
        }
        if self.code.overflowed {
            Err(Diagnostic::output_full(WORDS))
        } else if self.is_full() {
            Err(Diagnostic::out_of_room(Place::Nowhere, WORDS))
        } else if let Some(refusal) = self.refusal {
            Err(refusal.error())
        } else if self.next_id > MAX_BOUND {
            Err(Diagnostic::over_limit(
                Place::Nowhere,
                MAX_BOUND as usize,
                "ids in a SPIR-V module",
            ))
        } else {
            Ok(self.code.len)
        }
    }
}
