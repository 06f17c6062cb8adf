//! Finds valid WGSL that naga 31, the compiler inside wgpu, refuses. It looks at what the projection
//! keeps, so what folding or an edit takes away is no obstacle.

mod endings;
mod instructions;
mod types;
mod words;

#[cfg(feature = "lowered-wgsl")]
pub use types::{Tight, find_tight};

use super::edits::{self, Edit};
use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::support::{arenas, attempt};
use crate::ir::diagnostic::{Arg, Code, Diagnostic};
use crate::ir::{Module, Space, TYPES_PER_UNIT, Token, TokenId, VALUES_PER_UNIT, Value};

arenas! {
    edits: Edit = Edit::NONE; TOKENS_PER_UNIT,
    meanings: words::Meaning = words::Meaning::Other; TOKENS_PER_UNIT,
    tight: Option<types::Tight> = None; TYPES_PER_UNIT,
    bound: Value = Value::NONE; VALUES_PER_UNIT,
}

struct Survey<'a> {
    module: &'a Module<'a>,
    tokens: &'a [Token],
    edits: &'a [Edit],
    /// For each name, what the module declares it as.
    meanings: &'a mut [words::Meaning],
    /// For each type, why naga does not take it in a uniform buffer.
    tight: &'a mut [Option<types::Tight>],
    /// For each `Let`, the first value behind it that is no `Let`.
    bound: &'a mut [Value],
    /// See [`types::endless_pointer`].
    endless_pointer: Space,
}

type Verdict = Result<(), Diagnostic>;

/// Fails at a construct that naga lacks. `prune` is as for [`emit`](super::emit).
#[inline]
pub const fn admit(module: &Module, prune: bool, scratch: Arenas) -> Verdict {
    edits::plan(module, prune, scratch.edits);
    let mut survey = Survey {
        module,
        tokens: module.lexed.tokens,
        edits: scratch.edits,
        meanings: scratch.meanings,
        tight: scratch.tight,
        bound: scratch.bound,
        endless_pointer: types::endless_pointer(module.types),
    };
    survey.learn_names();
    attempt!(survey.words());
    attempt!(survey.uniforms(prune));
    attempt!(survey.members());
    let mut functions = module.functions;
    while let [function, rest @ ..] = functions {
        if function.live || !prune {
            attempt!(survey.signature(function));
            attempt!(survey.instructions(function));
            attempt!(survey.ending(function));
        }
        functions = rest;
    }
    Ok(())
}

/// The error for a construct at `token`, whose own text is `{0}`.
#[inline]
const fn lack(token: TokenId, text: &'static str, help: &'static str) -> Diagnostic {
    Diagnostic::new(Code::BeyondNaga, token, text)
        .with(Arg::Token(token))
        .help(help)
}
