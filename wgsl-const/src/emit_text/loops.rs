//! Loops.
//!
//! A compiler may assume that a loop ends, so one that is not known to counts its turns in 64 bits.
//!
//! A continuing block is written at the end of the body, where it sees the body's names. If a
//! `continue` has to get there, the body from the first construct with a `continue` on is wrapped:
//!
//! ```text
//! bool _1 = true;
//! do { .. } while ((_1 = false));
//! if (_1) break;
//! ```
//!
//! `continue` then reaches the condition and `break` skips it, also from inside a `switch`. WGSL
//! lets the continuing block use no name that is declared after a `continue`.

use super::{Ask, Syntax, Writer, plan};
use crate::base::wide::{Piece, piece};
use crate::ir::{Op, TokenKind, Value};

impl Writer<'_> {
    /// Writes the head of a loop, which may cover its condition and its update.
    ///
    /// What the `Continuing` has to do is left in [`Writer::ends`]: go on at the loop's `End`, or
    /// close the scope that the construct at a lower index opened.
    #[inline]
    pub(super) const fn open_loop(
        &mut self,
        at: u32,
        continuing: Value,
        end: Value,
        bounded: bool,
    ) -> Option<Ask> {
        let test = self.skip_inline(at + 1);
        let (condition, body) = match self.values[test as usize].op {
            Op::BreakUnless(condition) => (condition.0, test + 1),
            _ => (0, at + 1),
        };
        let update = self.update_for_head(at, continuing, end);
        if update != 0 {
            self.ends[continuing.0 as usize] = end.0;
        } else if continuing.0 + 1 != end.0
            && let Op::Continuing { continued: true } = self.values[continuing.0 as usize].op
            && let Some(first) = self.first_with_continue(body, continuing.0)
        {
            self.ends[continuing.0 as usize] = first;
            self.ends[first as usize] = continuing.0;
        }

        self.skip_to(body);
        let head = match (bounded, condition, update) {
            (true, 1.., 0) => Syntax::While,
            (true, _, _) => Syntax::For,
            (false, 0, _) => Syntax::CountedLoop,
            (false, _, _) => Syntax::CountedWhile,
        };
        if !bounded {
            self.texts[at as usize] = self.temporary();
        }
        self.open(plan!(head, at, condition, update))
    }

    /// The update of a `for`, if it is one store that can be written inline; or else 0.
    #[inline]
    const fn update_for_head(&self, at: u32, continuing: Value, end: Value) -> u32 {
        let (keyword, last) = (self.values[at as usize].token, end.0 - 1);
        if let TokenKind::For = self.tokens[keyword.0 as usize].kind
            && let Op::Store { place, .. } = self.values[last as usize].op
            && self.skip_inline(continuing.0 + 1) == last
            && !(self.target.quirks.fixed_parts && self.is_fixed_part(place))
            && !(self.masks && self.is_masked(&self.values[last as usize]))
            && (self.texts[place.0 as usize].0 != 0 || self.repeated_index(last, place).is_none())
        {
            return last;
        }
        0
    }

    /// The first outermost `If` or `Switch` of a body that holds a `continue` of its loop.
    #[inline]
    const fn first_with_continue(&self, mut at: u32, end: u32) -> Option<u32> {
        let (mut outermost, mut outermost_end) = (0, 0);
        while at < end {
            match self.values[at as usize].op {
                Op::If { next, .. } if at > outermost_end => {
                    (outermost, outermost_end) = (at, self.end_of_if(next));
                }
                Op::Switch { end, .. } if at > outermost_end => {
                    (outermost, outermost_end) = (at, end.0);
                }
                Op::Loop { end, .. } => at = end.0,
                Op::Continue if at < outermost_end => return Some(outermost),
                _ => {}
            }
            at += 1;
        }
        None
    }

    /// Opens the `do` before the construct `at`, if its loop asked for that.
    #[inline]
    pub(super) const fn open_continue_scope(&mut self, at: u32) {
        if self.ends[at as usize] == 0 {
            return;
        }
        let flag = self.temporary();
        self.texts[at as usize] = flag;
        self.put_short_line(piece!("bool "));
        self.text.put_pair(flag, piece!(" = true;"));
        self.put_short_line(piece!("do {"));
        self.indent();
    }

    /// Ends a loop's body.
    #[inline]
    pub(super) const fn open_continuing(&mut self, at: u32) -> Option<Ask> {
        match self.ends[at as usize] {
            0 => {}
            end if end > at => self.skip_to(end),
            construct => {
                self.close();
                return self.fill(Piece::EMPTY, plan!(Syntax::UntilContinued, construct));
            }
        }
        None
    }
}
