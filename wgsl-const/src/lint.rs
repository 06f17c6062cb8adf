//! Looks through a valid module for what is probably a mistake or a waste.
//!
//! A lint stays quiet where it cannot be sure. A module without an entry point is a library, whose
//! users are elsewhere. A declaration that WESL's conditions have cut may be right under other flags.

mod bodies;
mod layout;
mod portability;
mod silence;
mod unused;

use crate::base::choices::Choices;
use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::lint::{Lint, Lints};
use crate::base::support::{arenas, attempt};
use crate::emit_wgsl::naga;
use crate::ir::diagnostic::{Code, Diagnostic, Place};
use crate::ir::{
    FILTERS_PER_UNIT, FUNCTIONS_PER_UNIT, Filter, GLOBALS_PER_UNIT, Module, NameId, Severity,
    TYPES_PER_UNIT, TokenId, VALUES_PER_UNIT, Warnings,
};
use crate::parser;

arenas! {
    /// For each token, the lints that are off there.
    silenced: Lints = Lints::NONE; TOKENS_PER_UNIT,
    /// For each of the parser's symbols, whether something names it.
    named: bool = false; TOKENS_PER_UNIT * 2,
    /// For each function, whether an entry point reaches it.
    reached: bool = false; FUNCTIONS_PER_UNIT,
    /// For each module-scope variable, whether an entry point uses it.
    used: bool = false; GLOBALS_PER_UNIT,
    /// For each variable, whether it is written or pointed to.
    varies: bool = false; VALUES_PER_UNIT,
    /// For each type, whether a buffer holds it.
    buffered: bool = false; TYPES_PER_UNIT,
    /// For the parser to fill again.
    filters: Filter = Filter::UNUSED; FILTERS_PER_UNIT,
}

/// The working memory of the lints, and of the phases that they ask.
pub struct Scratch<'a> {
    pub own: Arenas<'a>,
    pub parser: parser::Arenas<'a>,
    pub naga: naga::Arenas<'a>,
}

/// Each lint's code, by its discriminant.
static CODES: [Code; Lint::COUNT] = [
    Code::UnusedLocal,
    Code::UnusedFunction,
    Code::UnusedBinding,
    Code::UnusedOverride,
    Code::UnwrittenVar,
    Code::NeverRuns,
    Code::LooseStruct,
    Code::UnreadFlag,
    Code::NagaLacks,
    Code::BrowsersLack,
    Code::MultipleExits,
];

/// The lint that has this code, if one has.
#[cfg(feature = "runtime")]
#[inline]
pub fn with_code(code: Code) -> Option<Lint> {
    Lint::all().find(|&lint| CODES[lint as usize] == code)
}

struct Linter<'a> {
    module: &'a Module<'a>,
    sought: Lints,
    denied: Lints,
    silenced: &'a [Lints],
    /// The first findings that are not denied, and how many there are in all.
    kept: &'a mut [Option<Diagnostic>],
    count: usize,
}

/// A step that may have met a denied lint.
type Linted = Result<(), Diagnostic>;

/// Puts the first findings in `kept`, and returns how many there are. Without room there, it looks only
/// for what is denied. `warnings` are the module's.
///
/// # Errors
/// The first finding of a denied lint.
#[inline]
pub const fn run(
    module: &Module,
    choices: &Choices,
    warnings: &Warnings,
    scratch: Scratch,
    kept: &mut [Option<Diagnostic>],
) -> Result<usize, Diagnostic> {
    let (own, levels) = (scratch.own, choices.lints);
    silence::mark(&module.lexed, own.silenced);
    let mut linter = Linter {
        module,
        sought: if kept.is_empty() {
            levels.denied
        } else {
            levels.sought
        },
        denied: levels.denied,
        silenced: own.silenced,
        kept,
        count: 0,
    };
    // The IR has no trace of a `const`, of an override's uses or of code that is never reached.
    let syntax = attempt!(parser::parse(
        module.lexed,
        module.dialect,
        scratch.parser,
        own.filters,
        &mut { Warnings::NONE }
    ));
    attempt!(linter.unused_locals(&syntax, own.named));
    // Other modules can import what a WESL module declares.
    if module.lexed.origins.is_none() && linter.find_reached(own.reached, own.used) {
        attempt!(linter.unused_functions(own.reached));
        attempt!(linter.unused_bindings(own.used));
        attempt!(linter.unused_overrides(&syntax, own.named));
        attempt!(linter.unwritten_globals(own.used, own.varies));
    }
    attempt!(linter.unread_flags());
    attempt!(linter.bodies(&syntax, own.named, own.varies));
    attempt!(linter.dropped_code(warnings));
    attempt!(linter.loose_structs(own.buffered));
    attempt!(linter.beyond_naga(choices.entry_point.is_some(), scratch.naga));
    attempt!(linter.beyond_browsers());
    Ok(linter.count)
}

impl Linter<'_> {
    /// Takes a finding of `lint`, unless that is allowed there.
    #[inline]
    const fn find(&mut self, lint: Lint, mut finding: Diagnostic) -> Linted {
        let token = match finding.place {
            Place::Tokens(first, _) | Place::Expression(first) => first.0 as usize,
            _ => self.module.lexed.tokens.len() - 1,
        };
        if !self.sought.has(lint) || self.silenced[token].has(lint) {
            return Ok(());
        }
        finding.code = CODES[lint as usize];
        if self.denied.has(lint) {
            return Err(finding.graded(Severity::Error));
        }
        if self.count < self.kept.len() {
            self.kept[self.count] = Some(finding.graded(Severity::Warning));
        }
        self.count += 1;
        Ok(())
    }

    /// Whether a name starts with `_`, by which its author says that it is idle on purpose.
    #[inline]
    const fn is_excused(&self, name: NameId) -> bool {
        matches!(self.module.lexed.spelling(name), [b'_', ..])
    }

    /// Whether a condition stood among these tokens.
    #[inline]
    const fn is_conditional(&self, first: TokenId, last: TokenId) -> bool {
        let tokens = self.module.lexed.tokens;
        match self.module.lexed.origins {
            Some(origins) => origins.has_cut(
                tokens[first.0 as usize].start,
                tokens[last.0 as usize].start,
            ),
            None => false,
        }
    }
}
