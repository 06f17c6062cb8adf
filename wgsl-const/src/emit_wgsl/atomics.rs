//! Plain reads of atomics, which wgpu's dialect allows here. naga takes only plain writes, so each
//! read is put in a call of `atomicLoad`.

use super::edits::{Edit, Replacement};
use crate::ir::{Builtin, Module, Op, Token, TokenId, TokenKind, Word};

/// Stores the edits, and returns how many there are.
#[inline]
pub const fn plan(module: &Module, prune: bool, edits: &mut [Edit]) -> usize {
    let (tokens, mut count, mut functions) = (module.lexed.tokens, 0, module.functions);
    while let [function, rest @ ..] = functions {
        let mut at = function.body.start as usize;
        while (function.live || !prune) && at < function.body.end as usize {
            let inst = &module.values[at];
            at += 1;
            let first = inst.token.0 as usize;
            let is_call = matches!(
                module.lexed.names[tokens[first].name.0 as usize].word,
                Word::Builtin(_)
            ) && matches!(tokens[first + 1].kind, TokenKind::OpenParen);
            if !matches!(inst.op, Op::Builtin(Builtin::AtomicLoad, _))
                || is_call
                || tokens[first].kind.is_update()
            {
                continue;
            }
            let last = end_of_reference(tokens, first);
            let (opens, closes) = (true, first == last);
            edits[last] = Edit::through(
                TokenId(last as u32),
                Replacement::Loaded {
                    opens: false,
                    closes: true,
                },
            );
            edits[first] = Edit::through(inst.token, Replacement::Loaded { opens, closes });
            count += 2 - closes as usize;
        }
        functions = rest;
    }
    count
}

/// The last token of the reference that starts at `at`. An atomic has no parts, so every index and
/// member that follows belongs to it.
#[inline]
const fn end_of_reference(tokens: &[Token], mut at: usize) -> usize {
    use TokenKind as T;
    let mut depth = 0_u32;
    loop {
        match tokens[at].kind {
            T::OpenParen | T::OpenBracket => depth += 1,
            T::CloseParen | T::CloseBracket => depth -= 1,
            _ => {}
        }
        let goes_on = matches!(tokens[at].kind, T::Star | T::Ampersand | T::Period)
            || matches!(tokens[at + 1].kind, T::OpenBracket | T::Period);
        if depth == 0 && !goes_on {
            return at;
        }
        at += 1;
    }
}
