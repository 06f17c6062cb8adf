//! Keeps each token on its authored line, with its indentation and the spaces between tokens.

use super::Writer;
use crate::base::wide::{Piece, piece};
use crate::ir::TokenKind;
use crate::ir::lines::Lines;

/// In a linked text, a comment takes the place of more empty lines than these.
const MOST_SKIPPED: u32 = 8;

impl Writer<'_> {
    /// As [`tokens`](Self::tokens), with the author's blanks.
    #[inline]
    pub(super) const fn spaced_tokens(&mut self, lines: &Lines, mut index: usize, end: usize) {
        while index < end {
            self.blanks_before(lines, index);
            index = self.tokens(index, index + 1);
        }
    }

    #[inline]
    const fn blanks_before(&mut self, lines: &Lines, token: usize) {
        let (lexed, line) = (&self.module.lexed, lines.of[token]);
        let start = lexed.tokens[token].start as usize;
        let mut blanks = start;
        while blanks > 0 && matches!(lexed.text[blanks - 1], b' ' | b'\t') {
            blanks -= 1;
        }
        if line.is(self.line) {
            if blanks == start {
                return;
            }
            blanks = start - 1;
        } else if line.source != self.line.source
            || line.number < self.line.number
            || lexed.origins.is_some() && line.number > self.line.number + MOST_SKIPPED
        {
            self.text.put(piece!("\n//"));
            lines.put_directive(&mut self.text, line, true);
            self.text.put(piece!("\n"));
        } else {
            while self.line.number < line.number {
                self.text.put(piece!("\n"));
                self.line.number += 1;
            }
        }
        while blanks < start {
            self.text.put(Piece::of_byte(lexed.text[blanks]));
            blanks += 1;
        }
        (self.line, self.previous) = (line, TokenKind::End);
    }
}
