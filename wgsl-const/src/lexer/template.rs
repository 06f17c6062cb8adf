//! Template list discovery: which `<` and `>` are brackets.

use super::{Token, TokenId, TokenKind};
use crate::base::limits::MAX_EXPRESSION_DEPTH;

/// The `<`s that may yet turn out to open a template list.
pub struct Templates {
    /// Their token indices and bracket depths, in a ring. Only the latest can close, so losing the
    /// oldest matters only to lists that nest deeper than the parser allows.
    candidates: [(u32, u32); MAX_EXPRESSION_DEPTH],
    count: usize,
    /// How many of the oldest were overwritten.
    lost: usize,
    /// The first `>` that closed one of those.
    pub too_deep: Option<TokenId>,
    /// Open brackets since the first candidate.
    depth: u32,
}

impl Templates {
    #[inline]
    pub const fn new() -> Self {
        Self {
            candidates: [(0, 0); MAX_EXPRESSION_DEPTH],
            count: 0,
            lost: 0,
            too_deep: None,
            depth: 0,
        }
    }

    /// Takes note of the `<` at `index`. Returns whether it is a candidate.
    #[inline]
    pub const fn consider(&mut self, tokens: &[Token], index: usize) -> bool {
        let follows_word =
            index > 0 && matches!(tokens[index - 1].kind, TokenKind::Ident | TokenKind::Var);
        if follows_word {
            self.candidates[self.count % MAX_EXPRESSION_DEPTH] = (index as u32, self.depth);
            if self.count < self.lost {
                self.lost = self.count;
            } else if self.count == self.lost + MAX_EXPRESSION_DEPTH {
                self.lost += 1;
            }
            self.count += 1;
        }
        follows_word
    }

    /// Whether a `>` here closes the latest candidate, of which there is one.
    #[inline]
    pub const fn closes(&self) -> bool {
        self.candidates[(self.count - 1) % MAX_EXPRESSION_DEPTH].1 == self.depth
    }

    /// Follows the punctuation at `index`. Returns whether any candidate is left.
    #[inline]
    pub const fn track(&mut self, tokens: &mut [Token], index: usize) -> bool {
        use TokenKind as T;
        match tokens[index].kind {
            T::CloseTemplate => {
                self.count -= 1;
                if self.count < self.lost && self.too_deep.is_none() {
                    self.too_deep = Some(TokenId(index as u32));
                }
                let (open, _) = self.candidates[self.count % MAX_EXPRESSION_DEPTH];
                tokens[open as usize].kind = T::OpenTemplate;
            }
            T::OpenParen | T::OpenBracket => self.depth += 1,
            T::CloseParen | T::CloseBracket => {
                self.drop_innermost();
                self.depth -= (self.depth > 0) as u32;
            }
            T::AndAnd | T::BarBar => self.drop_innermost(),
            T::Semicolon
            | T::OpenBrace
            | T::Colon
            | T::Equal
            | T::PlusEqual
            | T::MinusEqual
            | T::StarEqual
            | T::SlashEqual
            | T::PercentEqual
            | T::AmpersandEqual
            | T::BarEqual
            | T::CaretEqual
            | T::ShiftLeftEqual
            | T::ShiftRightEqual => self.count = 0,
            _ => {}
        }
        self.count > 0
    }

    /// Drops the candidates at the current depth.
    #[inline]
    const fn drop_innermost(&mut self) {
        while self.count > 0 && self.closes() {
            self.count -= 1;
        }
    }
}
