//! Where `diagnostic(off, wgsl_const.NAME)` turns a lint off. Other compilers ignore a rule of two parts.

use crate::base::limits::MAX_BLOCK_DEPTH;
use crate::base::lint::{Lint, Lints};
use crate::ir::{Lexed, TokenId, TokenKind as T};

/// Gives each token the lints that are off there. An attribute holds to the end of the block that
/// follows it, and through any `else`.
#[inline]
pub const fn mark(lexed: &Lexed, silenced: &mut [Lints]) {
    let (mut blocks, mut depth) = ([Lints::NONE; MAX_BLOCK_DEPTH + 2], 0);
    let (tokens, mut waiting, mut at) = (lexed.tokens, Lints::NONE, 0);
    while at < tokens.len() {
        match tokens[at].kind {
            T::Diagnostic if let Some(lint) = turned_off(lexed, at as u32) => {
                if at > 0 && matches!(tokens[at - 1].kind, T::At) {
                    waiting = waiting.with(lint, true);
                } else {
                    blocks[0] = blocks[0].with(lint, true);
                }
            }
            T::OpenBrace => {
                blocks[depth + 1].0 = blocks[depth].0 | waiting.0;
                (depth, waiting) = (depth + 1, Lints::NONE);
            }
            T::CloseBrace => {
                if let T::Else = tokens[at + 1].kind {
                    waiting = blocks[depth];
                }
                depth -= 1;
            }
            _ => {}
        }
        silenced[at].0 = blocks[depth].0 | waiting.0;
        at += 1;
    }
}

/// The lint that the control after the word `diagnostic` at `at` turns off.
#[inline]
const fn turned_off(lexed: &Lexed, at: u32) -> Option<Lint> {
    const SEVERITY: u32 = 2;
    const OWNER: u32 = 4;
    const PERIOD: u32 = 5;
    const RULE: u32 = 6;
    match (
        lexed.token_text(TokenId(at + SEVERITY)),
        lexed.token_text(TokenId(at + OWNER)),
        lexed.token_text(TokenId(at + PERIOD)),
    ) {
        (b"off", b"wgsl_const", b".") => Lint::from_name(lexed.token_text(TokenId(at + RULE))),
        _ => None,
    }
}
