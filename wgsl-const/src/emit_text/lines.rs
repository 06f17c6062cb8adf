//! `#line` directives. Sections of the text move after they are written, so the writer only leaves
//! marks in it, and a last pass turns those into directives.

use super::Writer;
use crate::base::wide::{Piece, Text, piece};
use crate::ir::TokenId;
use crate::ir::diagnostic::Diagnostic;
use crate::ir::lines::{Line, Lines};

/// A mark is one of these, a token's number, and `END`. The next line comes from that token, and for a
/// statement so do all up to the next mark.
const STATEMENT: u8 = 1;
const HEAD: u8 = 2;
const END: u8 = 3;

impl Writer<'_> {
    /// Says that the next lines come from `token`, if lines are kept.
    #[inline]
    pub(super) const fn mark_statement(&mut self, token: TokenId) {
        if let Some(lines) = self.module.lines
            && !lines.of[token.0 as usize].is(self.marked)
        {
            self.marked = lines.of[token.0 as usize];
            self.put_mark(STATEMENT, token);
        }
    }

    /// Says so of the head of a function, which no directive may divide.
    #[inline]
    pub(super) const fn mark_head(&mut self, token: TokenId) {
        if self.module.lines.is_some() {
            self.marked = Line::NONE;
            self.put_mark(HEAD, token);
        }
    }

    #[inline]
    const fn put_mark(&mut self, kind: u8, token: TokenId) {
        self.text
            .put_pair(Piece::of_byte(kind), Piece::decimal(token.0));
        self.text.put(Piece::of_byte(END));
    }
}

/// Replaces the marks in the first `len` bytes of `out`, and gives the new length. A zero byte ends a text.
#[inline]
pub const fn resolve_marks(
    lines: &Lines,
    is_named: bool,
    out: &mut [u8],
    len: usize,
) -> Result<usize, Diagnostic> {
    let (marked, room) = out.split_at_mut(len);
    let (mut rest, mut text) = (&*marked, Text::new(room));
    // The line that the next is to be, whether later ones are too, and what a preprocessor takes it for.
    let (mut wanted, mut lasts, mut counted) = (Line::NONE, false, Line::NONE);
    let mut starts_line = false;
    while let [byte, later @ ..] = rest {
        rest = later;
        match *byte {
            kind @ (STATEMENT | HEAD) => {
                let mut token = 0;
                while let [digit @ b'0'..=b'9', later @ ..] = rest {
                    (token, rest) = (token * 10 + (*digit - b'0') as usize, later);
                }
                (wanted, lasts) = (lines.of[token], kind == STATEMENT);
                continue;
            }
            END => continue,
            0 => (wanted, counted, starts_line) = (Line::NONE, Line::NONE, false),
            b'\n' => {
                counted.number += (counted.number != 0) as u32;
                starts_line = true;
            }
            _ if starts_line && wanted.number != 0 => {
                if !wanted.is(counted) {
                    lines.put_directive(&mut text, wanted, is_named);
                    text.put(piece!("\n"));
                }
                (counted, starts_line) = (wanted, false);
                if !lasts {
                    wanted = Line::NONE;
                }
            }
            _ => starts_line = false,
        }
        text.put(Piece::of_byte(*byte));
    }
    if !text.fits() {
        return Err(Diagnostic::output_full("text with `#line`"));
    }
    let (mut at, resolved) = (0, text.len);
    while at < resolved {
        out[at] = out[len + at];
        at += 1;
    }
    Ok(resolved)
}
