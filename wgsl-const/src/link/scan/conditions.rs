//! `@if`, `@elif` and `@else`: their expressions, and how they follow and enclose each other.

use super::{Scanned, Scanner};
use crate::base::limits::MAX_CONDITION_DEPTH;
use crate::base::support::{DONE, attempt};
use crate::ir::TokenKind as T;
use crate::ir::diagnostic::Code;
use crate::link::index::{Condition, Covers, Operation, Step};

/// One pair of parentheses in an expression.
#[derive(Clone, Copy)]
struct Level {
    /// Whether the whole is negated.
    negated: bool,
    /// The operator between its operands, once one is seen.
    operator: Option<Operation>,
}

impl Scanner<'_> {
    /// Opens the condition whose `@` is at `at`, over the node from the next token to `last`.
    #[inline]
    pub(super) const fn open_condition(
        &mut self,
        at: usize,
        covers: Covers,
        last: usize,
    ) -> Scanned {
        let (keyword, first_step) = (self.tokens[at + 1].kind, self.counts.steps);
        let previous = match keyword {
            T::If => 0,
            _ => attempt!(self.previous_branch(at)),
        };
        if !matches!(keyword, T::Else) {
            attempt!(self.expression(at + 2));
        }
        self.tables.conditions[self.counts.conditions as usize] = Condition {
            covers,
            end: self.end_of(last),
            parent: self.open,
            previous,
            first_step,
            end_step: self.counts.steps,
            after: 0,
        };
        self.open = self.counts.conditions;
        self.counts.conditions += 1;
        DONE
    }

    /// The `@if` or `@elif` on the node before the next token.
    #[inline]
    const fn previous_branch(&mut self, at: usize) -> Scanned<u32> {
        let branch = self.tables.conditions[self.closed as usize];
        let mut before = self.at;
        while before > 0
            && matches!(self.tokens[before - 1].kind, T::Semicolon)
            && self.tokens[before - 1].start >= branch.end
        {
            before -= 1;
        }
        if before > 0
            && branch.first_step < branch.end_step
            && self.end_of(before - 1) == branch.end
        {
            return Ok(self.closed);
        }
        let text = "this does not come straight after something with `@if` or `@elif`";
        self.fail(Code::Condition, at + 1, text)
    }

    /// How many conditions cover the next token.
    #[inline]
    pub(super) const fn open_conditions(&self) -> usize {
        let (mut condition, mut count) = (self.open, 0);
        while condition != 0 {
            (condition, count) = (self.tables.conditions[condition as usize].parent, count + 1);
        }
        count
    }

    /// Closes the conditions that end before the next token.
    #[inline]
    pub(super) const fn close_conditions(&mut self) {
        while self.open != 0 {
            let condition = &mut self.tables.conditions[self.open as usize];
            if self.tokens[self.at].start < condition.end {
                break;
            }
            condition.after = self.counts.events;
            (self.closed, self.open) = (self.open, condition.parent);
        }
    }

    #[inline]
    const fn step(&mut self, operation: Operation, name: u32) {
        self.tables.steps[self.counts.steps as usize] = Step { operation, name };
        self.counts.steps += 1;
    }

    /// Turns the expression in the parentheses that start at `at` into steps.
    #[inline]
    const fn expression(&mut self, mut at: usize) -> Scanned {
        let T::OpenParen = self.tokens[at].kind else {
            return self.expected(at, "`(` and a condition");
        };
        let blank = Level {
            negated: false,
            operator: None,
        };
        let (mut levels, mut depth) = ([blank; MAX_CONDITION_DEPTH], 0);
        loop {
            let mut negated = false;
            while let T::Bang = self.tokens[at].kind {
                (negated, at) = (!negated, at + 1);
            }
            match self.tokens[at].kind {
                T::OpenParen if depth == MAX_CONDITION_DEPTH => {
                    return self.over_limit(at, MAX_CONDITION_DEPTH, "parentheses in a condition");
                }
                T::OpenParen => {
                    levels[depth] = Level { negated, ..blank };
                    (depth, at) = (depth + 1, at + 1);
                    continue;
                }
                T::True => self.step(Operation::True, 0),
                T::False => self.step(Operation::False, 0),
                T::Ident | T::Reserved => {
                    let name = self.name_at(at);
                    self.step(Operation::Flag, name);
                }
                _ => return self.expected(at, "a flag, `true`, `false`, `!` or `(`"),
            }
            // An operand is complete, and so is each level that ends after it.
            loop {
                at += 1;
                if negated {
                    self.step(Operation::Not, 0);
                }
                if let Some(operator) = levels[depth - 1].operator {
                    self.step(operator, 0);
                }
                if let (1, T::Comma) = (depth, self.tokens[at].kind)
                    && let T::CloseParen = self.tokens[at + 1].kind
                {
                    return DONE;
                }
                match (self.tokens[at].kind, depth) {
                    (T::CloseParen, 1) => return DONE,
                    (T::CloseParen, _) => (negated, depth) = (levels[depth - 1].negated, depth - 1),
                    _ => break,
                }
            }
            let level = &mut levels[depth - 1];
            level.operator = Some(match (self.tokens[at].kind, level.operator) {
                (T::AndAnd, None | Some(Operation::And)) => Operation::And,
                (T::BarBar, None | Some(Operation::Or)) => Operation::Or,
                (T::AndAnd | T::BarBar, _) => {
                    let text = "`&&` and `||` need parentheses between them";
                    return self.fail(Code::MixedOperators, at, text);
                }
                _ => {
                    let text = "a condition has only flags, `!`, `&&`, `||` and parentheses";
                    let help = "to compare numbers, use a constant in an ordinary `if`";
                    return self.stop(self.error_at(Code::Condition, at, text).help(help));
                }
            });
            at += 1;
        }
    }
}
