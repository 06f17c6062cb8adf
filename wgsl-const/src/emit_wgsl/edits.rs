//! The changes to runs of tokens: what is left out, and the values that the options gave.
//! Edits never overlap.

use super::atomics;
use crate::base::choices::Dialect;
use crate::ir::{Function, Module, Token, TokenId, TokenKind, Value};

/// A change to the tokens from one on.
#[derive(Clone, Copy)]
pub struct Edit {
    /// The first token after those left out, or 0 if there is no change.
    pub resume: u32,
    pub replacement: Replacement,
}

/// What is written in the place of an edit's tokens.
#[derive(Clone, Copy)]
pub enum Replacement {
    Nothing,
    /// This constant, with `=` before it and `;` after.
    Initialiser(Value),
    /// The one token, with this `@align` before it.
    Aligned(u32),
    /// The one token, as the start of a call of `atomicLoad`, as its end, or as both.
    Loaded {
        opens: bool,
        closes: bool,
    },
}

impl Edit {
    pub const NONE: Self = Self {
        resume: 0,
        replacement: Replacement::Nothing,
    };

    #[inline]
    pub const fn through(last: TokenId, replacement: Replacement) -> Self {
        Self {
            resume: last.0 + 1,
            replacement,
        }
    }
}

/// What [`plan`] did.
pub struct Plan {
    /// How many edits there are.
    pub count: usize,
    /// Whether the `@diagnostic` attributes are left out, so that directives must stand in for them.
    pub hoists_filters: bool,
}

/// Stores each edit at its first token.
#[inline]
pub const fn plan(module: &Module, prune: bool, edits: &mut [Edit]) -> Plan {
    let mut count = 0;
    let mut overrides = module.overrides;
    while let [declared, rest @ ..] = overrides {
        if declared.supplied {
            edits[declared.equals.0 as usize] =
                Edit::through(declared.end, Replacement::Initialiser(declared.value));
            count += 1;
        }
        overrides = rest;
    }
    let mut consts = module.consts;
    while let [declared, rest @ ..] = consts {
        if declared.supplied {
            edits[declared.equals.0 as usize] =
                Edit::through(declared.end, Replacement::Initialiser(declared.value));
            count += 1;
        }
        consts = rest;
    }
    if prune {
        count += leave_out_unused(module, edits);
    }
    if let Dialect::Wgpu = module.dialect {
        count += atomics::plan(module, prune, edits);
    }
    let hoists_filters = !module.filters.is_empty() && filters_a_statement(module, prune);
    if hoists_filters {
        count += leave_out_filters(module, prune, edits);
    }
    Plan {
        count,
        hoists_filters,
    }
}

/// Only functions can name a function or a variable, so what stays needs nothing that goes.
#[inline]
const fn leave_out_unused(module: &Module, edits: &mut [Edit]) -> usize {
    let mut count = 0;
    let mut functions = module.functions;
    while let [function, rest @ ..] = functions {
        if !function.live {
            edits[function.first_token.0 as usize] =
                Edit::through(function.last_token, Replacement::Nothing);
            count += 1;
        }
        functions = rest;
    }
    let mut globals = module.globals;
    while let [global, rest @ ..] = globals {
        if !global.live {
            let (first, last) = variable_extent(module.lexed.tokens, global.token);
            edits[first] = Edit::through(last, Replacement::Nothing);
            count += 1;
        }
        globals = rest;
    }
    count
}

/// Whether a function that stays has `@diagnostic` on a statement or a block, which naga refuses.
#[inline]
const fn filters_a_statement(module: &Module, prune: bool) -> bool {
    // The filters are sorted, and those of directives start at the first token.
    if let [.., last] = module.filters
        && last.first.0 == 0
    {
        return false;
    }
    let mut functions = module.functions;
    while let [function, rest @ ..] = functions {
        if (function.live || !prune)
            && next_filter(module.lexed.tokens, function.token.0, function).is_some()
        {
            return true;
        }
        functions = rest;
    }
    false
}

#[inline]
const fn leave_out_filters(module: &Module, prune: bool, edits: &mut [Edit]) -> usize {
    let (tokens, mut count) = (module.lexed.tokens, 0);
    let mut functions = module.functions;
    while let [function, rest @ ..] = functions {
        let mut at = function.first_token.0;
        while (function.live || !prune)
            && let Some(keyword) = next_filter(tokens, at, function)
        {
            at = keyword;
            while !matches!(tokens[at as usize].kind, TokenKind::CloseParen) {
                at += 1;
            }
            edits[keyword as usize - 1] = Edit::through(TokenId(at), Replacement::Nothing);
            count += 1;
        }
        functions = rest;
    }
    count
}

/// The first `diagnostic` in `function` from the token `at` on.
#[inline]
const fn next_filter(tokens: &[Token], mut at: u32, function: &Function) -> Option<u32> {
    while at < function.last_token.0 {
        if let TokenKind::Diagnostic = tokens[at as usize].kind {
            return Some(at);
        }
        at += 1;
    }
    None
}

/// The first and last tokens of the module-scope variable declared as `name`.
#[inline]
const fn variable_extent(tokens: &[Token], name: TokenId) -> (usize, TokenId) {
    let (mut first, mut last) = (name.0 as usize, name.0 as usize);
    while first > 0
        && !matches!(
            tokens[first - 1].kind,
            TokenKind::Semicolon | TokenKind::CloseBrace
        )
    {
        first -= 1;
    }
    while !matches!(tokens[last].kind, TokenKind::Semicolon) {
        last += 1;
    }
    (first, TokenId(last as u32))
}
