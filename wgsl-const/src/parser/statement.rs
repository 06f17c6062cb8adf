//! Statements without a block.

use super::expression::Extent;
use super::{NodeKind, Parsed, Parser, accept, demand, next, push};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::problem;
use crate::ir::{BinaryOp, TokenId, TokenKind};

impl Parser<'_, '_> {
    /// Parses a `let`, `var` or `const` up to its `;`.
    #[inline]
    pub(super) const fn local_declaration(&mut self, keyword: TokenKind) -> Parsed {
        self.at += 1;
        let binding = attempt!(self.binding(keyword));
        let symbol = self.add_local(binding.token);
        let node = match keyword {
            TokenKind::Let => NodeKind::Let(symbol, binding.parts),
            TokenKind::Var => NodeKind::Var(symbol, binding.parts),
            _ => NodeKind::Const(symbol, binding.parts),
        };
        push!(self, node, binding.token);
        self.bind(self.local_count - 1)
    }

    /// Parses an assignment, increment or call up to its `;`.
    #[inline]
    pub(super) const fn update(&mut self) -> Parsed {
        use TokenKind as T;
        let first = self.at;
        match next!(self) {
            T::Ident | T::Star | T::OpenParen | T::Ampersand | T::PlusPlus => {}
            T::Underscore => return self.phony(),
            _ => return self.no_statement(),
        }
        attempt!(self.expression(Extent::Operand));
        let token = self.at;
        let target = &mut self.nodes[self.node_count - 1];
        target.keep = true;
        let op = match next!(self) {
            T::Equal => {
                self.at += 1;
                attempt!(self.expression(Extent::Whole));
                push!(self, NodeKind::Assign, token);
                return DONE;
            }
            step @ (T::PlusPlus | T::MinusMinus) => {
                let op = if let T::PlusPlus = step {
                    BinaryOp::Add
                } else {
                    BinaryOp::Subtract
                };
                push!(self, NodeKind::Step(op), token);
                self.at += 1;
                return DONE;
            }
            T::PlusEqual => BinaryOp::Add,
            T::MinusEqual => BinaryOp::Subtract,
            T::StarEqual => BinaryOp::Multiply,
            T::SlashEqual => BinaryOp::Divide,
            T::PercentEqual => BinaryOp::Remainder,
            T::AmpersandEqual => BinaryOp::And,
            T::BarEqual => BinaryOp::Or,
            T::CaretEqual => BinaryOp::Xor,
            T::ShiftLeftEqual => BinaryOp::ShiftLeft,
            T::ShiftRightEqual => BinaryOp::ShiftRight,
            _ if matches!(target.kind, NodeKind::Call(_)) => {
                push!(self, NodeKind::CallStatement, first);
                return DONE;
            }
            T::Ident | T::Colon if token == first + 1 => return self.missing_keyword(),
            _ => return self.expected("`=` or a call"),
        };
        push!(self, NodeKind::Reread, token);
        self.at += 1;
        attempt!(self.expression(Extent::Whole));
        push!(self, NodeKind::Binary(op), token);
        push!(self, NodeKind::Store, token);
        DONE
    }

    #[inline]
    const fn phony(&mut self) -> Parsed {
        let token = self.at;
        self.at += 1;
        demand!(self, Equal, "`=` after `_`");
        attempt!(self.expression(Extent::Whole));
        push!(self, NodeKind::Phony, token);
        DONE
    }

    #[inline]
    const fn missing_keyword(&mut self) -> Parsed {
        let (first, text) = (
            TokenId(self.at as u32 - 1),
            "a declaration starts with `let`, `var` or `const`",
        );
        let error = problem!(Syntax, first, text).through(self.here());
        self.fail(error.help("write `let name: type = value;`"))
    }

    #[inline]
    const fn no_statement(&mut self) -> Parsed {
        if let TokenKind::Minus = next!(self)
            && let TokenKind::Minus = self.tokens[self.at + 1].kind
        {
            let error = problem!(Syntax, self.here(), "a statement cannot start with `--`");
            return self.fail(error.help("to decrement, write `i--;`"));
        }
        self.expected("a statement")
    }

    /// Parses a `return` up to its `;`.
    #[inline]
    pub(super) const fn return_statement(&mut self) -> Parsed {
        let token = self.at;
        self.at += 1;
        let has_value = !matches!(next!(self), TokenKind::Semicolon);
        if has_value {
            attempt!(self.expression(Extent::Whole));
        }
        push!(self, NodeKind::Return(has_value), token);
        DONE
    }

    /// Parses a `break`, `continue`, `discard` or `const_assert` up to its `;`.
    #[inline]
    pub(super) const fn keyword_statement(&mut self, keyword: TokenKind) -> Parsed {
        let token = self.at;
        self.at += 1;
        let node = match keyword {
            TokenKind::ConstAssert => {
                attempt!(self.expression(Extent::Whole));
                NodeKind::Assert
            }
            TokenKind::Break if accept!(self, If) => {
                attempt!(self.expression(Extent::Whole));
                attempt!(self.place_break_if(TokenId(token as u32)));
                NodeKind::BreakIf
            }
            TokenKind::Break => NodeKind::Break,
            TokenKind::Continue => {
                self.note_continue(TokenId(token as u32));
                NodeKind::Continue
            }
            _ => NodeKind::Discard,
        };
        push!(self, node, token);
        DONE
    }
}
