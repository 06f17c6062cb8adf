//! Attributes inside an item, and the extent of the nodes that conditions stand before.

use super::attributes::{Attribute, Run};
use super::body::{Part, Walk};
use super::{Scanned, Scanner};
use crate::base::support::{DONE, attempt};
use crate::ir::TokenKind as T;
use crate::ir::diagnostic::Code;
use crate::link::index::{Action, Covers};

impl Scanner<'_> {
    /// Takes an attribute; or only its name, if its arguments can hold references.
    #[inline]
    pub(super) const fn attributes(&mut self, walk: &mut Walk) -> Scanned {
        if self.at >= walk.run_end {
            let run = attempt!(self.run());
            walk.run_end = run.end;
            if let Some(condition) = run.condition {
                attempt!(self.conditional_node(walk, run, condition));
            }
        }
        let (attribute, next) = self.attribute(self.at);
        match attribute {
            Attribute::Condition | Attribute::Permit(_) | Attribute::Publish => {
                self.event(Action::Cut, self.at, next - 1, 0, 0);
                self.at = next;
            }
            Attribute::Worded => self.at = next,
            _ => self.at += if next > self.at + 1 { 2 } else { 1 },
        }
        DONE
    }

    /// Opens the condition among the attributes that start at the next token.
    #[inline]
    const fn conditional_node(&mut self, walk: &Walk, run: Run, condition: usize) -> Scanned {
        let before = self.tokens[self.at - 1].kind;
        let in_block = matches!(self.tokens[walk.closer()].kind, T::CloseBrace);
        let (covers, last) = match (walk.part, before, self.tokens[run.end].kind) {
            (_, _, T::Else | T::CloseBrace | T::CloseParen | T::Comma) => {
                return self.misplaced(condition);
            }
            (Part::List(open), _, _) if self.at == open + 1 || matches!(before, T::Comma) => {
                (Covers::Node, attempt!(self.element_end(run.end)))
            }
            (Part::Statements, T::OpenBrace | T::CloseBrace | T::Semicolon, first) if in_block => {
                let covers = if let T::OpenBrace = first {
                    Covers::Block
                } else {
                    Covers::Node
                };
                (covers, attempt!(self.statement_end(run.end)))
            }
            _ => return self.misplaced(condition),
        };
        attempt!(self.open_condition(condition, covers, last));
        self.event(Action::Test, self.at, last, self.open, 0);
        DONE
    }

    #[inline]
    const fn misplaced(&mut self, condition: usize) -> Scanned {
        let error = self.error_at(
            Code::Condition,
            condition + 1,
            "a condition cannot stand here",
        );
        self.stop(error.help(
            "put it before a whole declaration, member, parameter, statement or `switch` clause",
        ))
    }

    /// The last token of the member or parameter that starts at `at`, with its comma.
    #[inline]
    const fn element_end(&mut self, mut at: usize) -> Scanned<usize> {
        // A path hides a template list from the lexer, but outside brackets no `<` here compares.
        let (mut templates, mut has_type) = (0_u32, false);
        loop {
            match self.tokens[at].kind {
                T::Comma if templates == 0 => return Ok(at),
                T::CloseParen | T::CloseBrace | T::CloseBracket => return Ok(at - 1),
                T::Colon if self.separates(at) => at += 1,
                T::Colon if has_type => return self.expected(at - 1, "`,`"),
                T::Colon => has_type = true,
                T::Less | T::OpenTemplate => templates += 1,
                T::Greater | T::CloseTemplate => templates = templates.saturating_sub(1),
                T::ShiftRight => templates = templates.saturating_sub(2),
                // The next element's condition would pass over the rest of the list again.
                T::At if templates > 0 => return self.expected(at, "`>`"),
                _ => {}
            }
            at = self.past(at);
        }
    }

    /// The last token of the statement or `switch` clause that starts at `at`.
    #[inline]
    pub(super) const fn statement_end(&mut self, mut at: usize) -> Scanned<usize> {
        let (start, first) = (at, self.tokens[at].kind);
        let ends_in_block = matches!(
            first,
            T::OpenBrace
                | T::If
                | T::For
                | T::While
                | T::Loop
                | T::Switch
                | T::Continuing
                | T::Case
                | T::Default
        );
        let mut may_assign = !matches!(
            first,
            T::Return | T::Break | T::Continue | T::Discard | T::ConstAssert
        );
        loop {
            let next = self.past(at);
            match self.tokens[at].kind {
                T::Semicolon if !ends_in_block => return Ok(at),
                T::OpenBrace if matches!((first, self.tokens[next].kind), (T::If, T::Else)) => {}
                T::OpenBrace if ends_in_block => return Ok(next - 1),
                T::Semicolon
                | T::OpenBrace
                | T::CloseBrace
                | T::CloseParen
                | T::CloseBracket
                | T::End => {
                    return self.expected(at, if ends_in_block { "`{`" } else { "`;`" });
                }
                // Each header would pass over all that follow it.
                T::For if ends_in_block && at > start => {
                    return self.expected(at, "`{` to open a block");
                }
                _ if ends_in_block || at == start => {}
                // The parser never sees what is switched off, so without these a missing `;` would
                // take the next statement away too.
                _ if self.starts_another(start, at) => return self.expected(at, "`;`"),
                T::PlusPlus | T::MinusMinus => may_assign = false,
                kind if kind.is_update() && may_assign => may_assign = false,
                kind if kind.is_update() => return self.expected(at, "`;` before this assignment"),
                _ => {}
            }
            at = next;
        }
    }

    /// Whether the token `at` cannot go on with the statement from `start`, which has no block.
    #[inline]
    const fn starts_another(&self, start: usize, at: usize) -> bool {
        match self.tokens[at].kind {
            T::Ident | T::Reserved => match self.tokens[at - 1].kind {
                T::Ident | T::Reserved | T::Number | T::True | T::False => true,
                T::CloseParen | T::CloseBracket | T::PlusPlus => true,
                T::Break | T::Continue | T::Discard => true,
                T::CloseTemplate => !matches!(self.tokens[start + 1].kind, T::OpenTemplate),
                _ => false,
            },
            T::At | T::Underscore | T::Let | T::Var | T::Const | T::ConstAssert => true,
            T::Return | T::Break | T::Continue | T::Discard => true,
            _ => false,
        }
    }
}
