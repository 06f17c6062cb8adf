//! What makes several sources more than their concatenation: one that is repeated counts once, and
//! the directives of each go to the top.
//!
//! A source may also be a part of a declaration. Such a one is left as it is.

use crate::base::source::Source;
use crate::base::support::equal;
use crate::ir::{Token, TokenKind as T};

/// Fits in the tokens `first..end` of `source`, which follows `earlier`. Returns their new end.
#[inline]
pub const fn merge(
    earlier: &[Source],
    source: &Source,
    tokens: &mut [Token],
    first: usize,
    end: usize,
) -> usize {
    if let Some(start) = start_of_twin(earlier, source)
        && is_at_module_scope(tokens, first, u32::MAX)
        && is_at_module_scope(tokens, end, u32::MAX)
        && is_at_module_scope(tokens, first, start)
    {
        // The lexer counts on a slot without a name for punctuation.
        let mut at = first;
        while at < end {
            (tokens[at].kind, tokens[at].name.0) = (T::End, 0);
            at += 1;
        }
        return first;
    }
    let directives_end = skip_directives(tokens, first, end);
    if directives_end > first && is_at_module_scope(tokens, first, u32::MAX) {
        let top = skip_directives(tokens, 0, first);
        let moved = tokens.split_at_mut(directives_end).0.split_at_mut(top).1;
        moved.rotate_right(directives_end - first);
    }
    end
}

/// Where the first source with the same text starts in the joined text.
#[inline]
const fn start_of_twin(mut earlier: &[Source], source: &Source) -> Option<u32> {
    let mut start = 0;
    while let [other, rest @ ..] = earlier {
        if equal(other.text.as_bytes(), source.text.as_bytes()) {
            return Some(start as u32);
        }
        start += other.text.len() + 1;
        earlier = rest;
    }
    None
}

/// Whether a declaration could follow those of the first `count` tokens that stand before `offset`.
#[inline]
const fn is_at_module_scope(tokens: &[Token], count: usize, offset: u32) -> bool {
    let (mut rest, mut depth, mut last) = (tokens.split_at(count).0, 0, T::Semicolon);
    while let [token, later @ ..] = rest {
        if token.start < offset {
            last = token.kind;
            match last {
                T::OpenBrace => depth += 1,
                T::CloseBrace => depth -= 1,
                _ => {}
            }
        }
        rest = later;
    }
    depth == 0 && matches!(last, T::Semicolon | T::CloseBrace)
}

/// The token after the whole directives that start at `at`.
#[inline]
const fn skip_directives(tokens: &[Token], mut at: usize, end: usize) -> usize {
    let mut after = at;
    while at < end
        && (at > after || matches!(tokens[at].kind, T::Enable | T::Requires | T::Diagnostic))
    {
        at += 1;
        if let T::Semicolon = tokens[at - 1].kind {
            after = at;
        }
    }
    after
}
