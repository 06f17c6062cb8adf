//! Checks, folds and lowers the declarations, in dependency order and in one scan of each.
//!
//! The scan keeps a stack of [`Operand`]s. Constants are folded as they meet, so abstract values never
//! reach an instruction. Overrides are folded too, with the values that they have in this
//! compilation; what fails then is a pipeline-creation error and is put aside (see `overrides`).

mod access;
mod aliasing;
mod attribute;
mod binding_array;
mod bounds;
mod buffer_view;
mod builtin;
mod call;
mod constants;
mod construct;
mod convert;
mod declaration;
mod entry_point;
mod flow;
mod function;
mod interface;
mod leniency;
mod literal;
mod locations;
mod member;
mod names;
mod operand;
mod operators;
mod order;
mod overrides;
mod ray_query;
mod resolve;
mod scan;
mod spaces;
mod statement;
mod structure;
mod supplied;
mod switch;
mod swizzle_view;
mod table;
mod templates;
mod texture;
mod types;
mod uses;
mod wgpu_scalars;
mod zero_parts;

use crate::base::choices::Choices;
use crate::base::limits::{MAX_CONSTRUCT_DEPTH, TOKENS_PER_UNIT};
use crate::base::support::{Stop, arenas, attempt, copy_to, slice};
use crate::ir::diagnostic::{Diagnostic, Place};
use crate::ir::{
    self, CONSTANTS_PER_UNIT, FIXED_TYPES, FUNCTIONS_PER_UNIT, FunctionId, GLOBALS_PER_UNIT,
    Global, GlobalUse, Inst, Lexed, Member, Op, Override, Param, Scalar, Summary, TextureCall,
    TokenId, Type, TypeId, VALUES_PER_UNIT, Value,
};
use crate::parser::{Decl, Syntax};
use aliasing::UseLink;
use attribute::Attributes;
use flow::Frame;
use operand::{Form, Operand};
use order::Visit;
use overrides::Blocker;
use table::Table;

arenas! {
    visits: Visit = Visit::UNSEEN; TOKENS_PER_UNIT / 3 + 1,
    order: u32 = 0; TOKENS_PER_UNIT / 3 + 1,
    /// What each symbol means, and the value of each number.
    symbols: Operand = Operand::UNRESOLVED; TOKENS_PER_UNIT * 4 / 3 + 1,
    stack: Operand = Operand::UNRESOLVED; TOKENS_PER_UNIT / 2 + 1,
    keys: u128 = 0; table::SLOTS_PER_UNIT,
    found: u32 = 0; table::SLOTS_PER_UNIT,
    /// For each constant, what it has been converted to; see `conversion`.
    converted: [Value; Scalar::COUNT] = [Value::NONE; Scalar::COUNT]; CONSTANTS_PER_UNIT,
    /// For each variable or constant, the latest call or `switch` that had it.
    marks: u32 = 0; VALUES_PER_UNIT,
    /// For each `Var`, the instructions at which it was last written, and written before that.
    written: (u32, u32) = (0, 0); VALUES_PER_UNIT,
    /// For each global, one more than the index of its latest use.
    latest_use: u32 = 0; GLOBALS_PER_UNIT,
    use_links: UseLink = UseLink::UNSET; TOKENS_PER_UNIT,
    /// For each function and stage, a token that the stage does not allow, or 0.
    barred: [u32; 3] = [0; 3]; FUNCTIONS_PER_UNIT,
    /// The indices of the current function that are not yet known to be in range.
    unproven: u32 = 0; TOKENS_PER_UNIT / 3 + 1,
    /// For each name, why its declaration cannot be part of a pipeline.
    blockers: Blocker = Blocker::None; TOKENS_PER_UNIT,
    deferred: Option<Diagnostic> = None; 1,
}

/// A step that may have recorded an error.
type Checked<T = ()> = Result<T, Stop>;

/// Records an error and returns; the arguments are those of `problem!`.
macro_rules! fail {
    ($checker:ident, $($problem:tt)+) => {
        return $checker.fail($crate::ir::diagnostic::problem!($($problem)+))
    };
}
use fail;

/// The tables are fields of their own rather than an `ir::Arenas`, which would cost the interpreter
/// one more projection at each access.
struct Checker<'a> {
    lexed: Lexed<'a>,
    syntax: Syntax<'a>,
    options: &'a Choices<'a>,
    summary: &'a mut Summary,

    values: &'a mut [Inst],
    constant_count: u32,
    first_instruction: u32,
    /// The next instruction.
    next: u32,
    operands: &'a mut [Value],
    operand_count: u32,
    /// Slots of `operands` that constants may still take.
    constant_room: u32,
    types: &'a mut [Type],
    members: &'a mut [Member],
    member_count: u32,
    /// Members of the current structure, which wait at the far end of `members`.
    pending_members: usize,
    globals: &'a mut [Global],
    overrides: &'a mut [Override],
    consts: &'a mut [ir::Const],
    functions: &'a mut [ir::Function],
    params: &'a mut [Param],
    param_count: u32,
    texture_calls: &'a mut [TextureCall],
    texture_call_count: u32,
    callees: &'a mut [FunctionId],
    callee_count: u32,
    global_uses: &'a mut [GlobalUse],
    global_use_count: u32,
    global_use_capacity: u32,
    folded: &'a mut [ir::Folded],

    symbols: &'a mut [Operand],
    stack: &'a mut [Operand],
    height: usize,
    /// The symbol of the first local.
    first_local: usize,
    /// The constants 0 to 3, once a swizzle has needed them.
    components: [Value; 4],
    /// The zero of each scalar, vector and matrix type, once it has been needed.
    zeros: [Value; TypeId::SHAPED],
    /// The first instruction after an array or structure was constructed from nothing; see `zero_parts`.
    zero_since: Option<Value>,
    table: Table<'a>,
    converted: &'a mut [[Value; Scalar::COUNT]],
    marks: &'a mut [u32],
    written: &'a mut [(u32, u32)],
    latest_use: &'a mut [u32],
    use_links: &'a mut [UseLink],
    barred: &'a mut [[u32; 3]],
    unproven: &'a mut [u32],
    unproven_count: usize,
    blockers: &'a mut [Blocker],
    deferred: &'a mut [Option<Diagnostic>],
    deferred_count: u32,

    /// The declaration being checked.
    decl: Decl,
    attributes: Attributes,
    /// Why it cannot be part of a pipeline.
    blocker: Blocker,
    /// Whether any declaration so far has a blocker.
    any_blocked: bool,
    /// The latest token that named an override without a usable value.
    unknown_at: u32,
    /// On a side of `&&` or `||` that is not evaluated, the earliest form whose failures do not
    /// count; else `Runtime`.
    unevaluated: Form,
    /// The latest failure of a const-expression that did not count.
    swallowed: Option<Diagnostic>,

    /// The current function, and its flags so far.
    function: usize,
    flags: u16,
    /// The first token of its return type.
    result_token: TokenId,
    /// The members of the structures that entry points have taken and returned so far.
    interface_members: u32,
    frames: [Frame; MAX_CONSTRUCT_DEPTH + 1],
    depth: usize,
    /// The ways other than falling through by which the current block has been left so far.
    exits: u8,
    /// The first unreachable instruction of the current block, or 0.
    dead_from: u32,

    error: Option<Diagnostic>,
}

/// Checks a parsed module into `arenas` and `summary`.
#[inline]
pub const fn check<'a>(
    lexed: Lexed<'a>,
    syntax: Syntax<'a>,
    options: &'a Choices<'a>,
    arenas: ir::Arenas<'a>,
    scratch: Arenas<'a>,
    summary: &'a mut Summary,
) -> Result<(), Diagnostic> {
    let chosen = match options.entry_point {
        Some(name) => entry_point::chosen_declaration(&lexed, syntax.decls, name),
        None => None,
    };
    attempt!(order::sort(&syntax, chosen, scratch.visits, scratch.order));
    copy_to(arenas.types, 0, &FIXED_TYPES);
    summary.types = TypeId::FIXED as u32;
    summary.extensions = syntax.extensions;
    summary.hides_generator = syntax.hides_generator;
    summary.filters = syntax.filters;
    let first_instruction = ir::first_instruction(arenas.values);
    let mut checker = Checker {
        lexed,
        syntax,
        options,
        summary,
        values: arenas.values,
        constant_count: 1,
        first_instruction,
        next: first_instruction,
        // The lists of instructions take at most one slot for every two tokens.
        constant_room: (arenas.operands.len() - lexed.tokens.len() / 2) as u32,
        operands: arenas.operands,
        operand_count: 0,
        types: arenas.types,
        members: arenas.members,
        member_count: 0,
        pending_members: 0,
        globals: arenas.globals,
        overrides: arenas.overrides,
        consts: arenas.consts,
        functions: arenas.functions,
        params: arenas.params,
        param_count: 0,
        texture_calls: arenas.texture_calls,
        texture_call_count: 0,
        callees: arenas.callees,
        callee_count: 0,
        global_use_capacity: arenas.global_uses.len() as u32,
        global_uses: arenas.global_uses,
        global_use_count: 0,
        folded: arenas.folded,
        symbols: scratch.symbols,
        stack: scratch.stack,
        height: 0,
        first_local: lexed.names.len(),
        components: [Value::NONE; 4],
        zeros: [Value::NONE; TypeId::SHAPED],
        zero_since: None,
        table: Table::new(scratch.keys, scratch.found),
        converted: scratch.converted,
        marks: scratch.marks,
        written: scratch.written,
        latest_use: scratch.latest_use,
        use_links: scratch.use_links,
        barred: scratch.barred,
        unproven: scratch.unproven,
        unproven_count: 0,
        blockers: scratch.blockers,
        deferred: scratch.deferred,
        deferred_count: 0,
        decl: Decl::UNUSED,
        attributes: Attributes::NONE,
        blocker: Blocker::None,
        any_blocked: false,
        unknown_at: 0,
        unevaluated: Form::Runtime,
        swallowed: None,
        function: 0,
        flags: 0,
        result_token: TokenId(0),
        interface_members: 0,
        frames: [Frame::FUNCTION; MAX_CONSTRUCT_DEPTH + 1],
        depth: 0,
        exits: 0,
        dead_from: 0,
        error: None,
    };
    match (
        checker.module(slice(scratch.order, 0, syntax.decls.len() as u32)),
        checker.error,
    ) {
        (Ok(()), None) => Ok(()),
        (_, Some(error)) => Err(error),
        (Err(Stop), None) => panic!("a failed step records its error"),
    }
}

impl Checker<'_> {
    /// Appends an instruction. Its arena is sized so that it cannot fill.
    #[inline]
    const fn emit(&mut self, op: Op, ty: TypeId, token: TokenId) -> Value {
        let next = self.next;
        self.next = next + 1;
        let inst = &mut self.values[next as usize];
        inst.op = op;
        inst.ty = ty;
        inst.token = token;
        Value(next)
    }

    #[inline]
    const fn fail<T>(&mut self, error: Diagnostic) -> Checked<T> {
        self.error = Some(error);
        Err(Stop)
    }

    /// The place of the current declaration, for errors that have no narrower one.
    #[inline]
    const fn whole(&self) -> Place {
        Place::Tokens(self.decl.token, self.decl.token)
    }

    #[inline]
    const fn out_of_room<T>(&mut self, what: &'static str) -> Checked<T> {
        self.fail(Diagnostic::out_of_room(self.whole(), what))
    }

    #[inline]
    const fn over_limit<T>(
        &mut self,
        token: TokenId,
        limit: usize,
        what: &'static str,
    ) -> Checked<T> {
        self.fail(Diagnostic::over_limit(
            Place::Tokens(token, token),
            limit,
            what,
        ))
    }
}
