//! Statements that open a block, up to its `{`.

use super::attribute::sites;
use super::block::Owner;
use super::expression::Extent;
use super::{NodeKind, Parsed, Parser, accept, demand, next, push};
use crate::base::limits::MAX_CASE_SELECTORS;
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::problem;
use crate::ir::{List, TokenKind};

impl Parser<'_, '_> {
    #[inline]
    pub(super) const fn block_statement(&mut self) -> Parsed {
        let mut filters = List { start: 0, end: 0 };
        if let TokenKind::At = next!(self) {
            filters = attempt!(self.attributes_of(&sites::BLOCK));
            if let TokenKind::Continuing = next!(self) {
                return self.allow(&sites::SIMPLE_STATEMENT);
            }
        }
        match next!(self) {
            TokenKind::OpenBrace => self.open_block(Owner::Plain, filters),
            TokenKind::If => self.if_arm(1, filters),
            TokenKind::For => self.for_header(filters),
            TokenKind::While => self.while_header(filters),
            TokenKind::Loop => self.loop_header(filters),
            TokenKind::Switch => self.switch_header(filters),
            TokenKind::Continuing => self.continuing_header(filters),
            _ => self.allow(&sites::SIMPLE_STATEMENT),
        }
    }

    #[inline]
    const fn while_header(&mut self, filters: List) -> Parsed {
        let token = self.at;
        push!(self, NodeKind::Loop, token);
        self.at += 1;
        attempt!(self.expression(Extent::Whole));
        push!(self, NodeKind::BreakUnless, token);
        self.open_block(Owner::While, filters)
    }

    #[inline]
    const fn loop_header(&mut self, filters: List) -> Parsed {
        push!(self, NodeKind::Loop, self.at);
        self.at += 1;
        self.open_block(
            Owner::Loop {
                skip: None,
                has_continuing: false,
            },
            filters,
        )
    }

    #[inline]
    const fn switch_header(&mut self, filters: List) -> Parsed {
        let token = self.at;
        self.at += 1;
        attempt!(self.expression(Extent::Whole));
        push!(self, NodeKind::Switch, token);
        attempt!(self.open_block(Owner::Switch { selectors: 0 }, filters));
        self.case_clause()
    }

    #[inline]
    const fn continuing_header(&mut self, filters: List) -> Parsed {
        let Owner::Loop { has_continuing, .. } = &mut self.blocks[self.depth - 1].owner else {
            let text = "`continuing` must be the last statement in the body of a `loop`";
            return self.fail(problem!(Syntax, self.here(), text));
        };
        *has_continuing = true;
        push!(self, NodeKind::Continuing, self.at);
        self.at += 1;
        let owner = Owner::Continuing {
            node: self.node_count as u32,
            symbol: self.next_symbol(),
        };
        self.open_block(owner, filters)
    }

    /// Parses from an `if` to its `{`.
    #[inline]
    pub(super) const fn if_arm(&mut self, conditions: u32, filters: List) -> Parsed {
        let token = self.at;
        self.at += 1;
        attempt!(self.expression(Extent::Whole));
        push!(self, NodeKind::If, token);
        self.open_block(
            Owner::If {
                conditions,
                last: false,
            },
            filters,
        )
    }

    #[inline]
    const fn for_header(&mut self, filters: List) -> Parsed {
        let token = self.at;
        self.at += 1;
        demand!(self, OpenParen, "`(` after `for`");
        let scope = self.open_scope();
        match next!(self) {
            TokenKind::Semicolon => {}
            keyword @ (TokenKind::Let | TokenKind::Var | TokenKind::Const) => {
                attempt!(self.local_declaration(keyword))
            }
            _ => attempt!(self.update()),
        }
        demand!(self, Semicolon, "`;` after the loop's initialiser");
        push!(self, NodeKind::Loop, token);
        if !matches!(next!(self), TokenKind::Semicolon) {
            attempt!(self.expression(Extent::Whole));
            push!(self, NodeKind::BreakUnless, token);
        }
        demand!(self, Semicolon, "`;` after the loop's condition");
        let before = self.node_count;
        self.node_count += 1;
        push!(self, NodeKind::Continuing, token);
        if !matches!(next!(self), TokenKind::CloseParen) {
            attempt!(self.update());
        }
        demand!(self, CloseParen, "`)` after the loop's update");
        let after = self.node_count as u32;
        self.node_count += 1;
        self.nodes[before].kind = NodeKind::Jump(after + 1);
        self.open_block(
            Owner::For {
                before: before as u32,
                after,
                scope,
            },
            filters,
        )
    }

    /// Within a `switch`, parses up to the `{` of the next clause, if there is one.
    #[inline]
    pub(super) const fn case_clause(&mut self) -> Parsed {
        let (mut token, mut selectors, mut default) = (self.at, 0, false);
        match next!(self) {
            TokenKind::CloseBrace => return DONE,
            TokenKind::Default => {
                attempt!(self.count_selector());
                self.at += 1;
                default = true;
            }
            TokenKind::Case => {
                self.at += 1;
                loop {
                    attempt!(self.count_selector());
                    if let TokenKind::Default = next!(self) {
                        if default {
                            return self.fail(problem!(
                                InvalidSwitch,
                                self.here(),
                                "this `switch` has two defaults"
                            ));
                        }
                        (token, default) = (self.at, true);
                        self.at += 1;
                    } else {
                        attempt!(self.expression(Extent::Whole));
                        selectors += 1;
                    }
                    if !accept!(self, Comma)
                        || matches!(
                            next!(self),
                            TokenKind::Colon | TokenKind::OpenBrace | TokenKind::At
                        )
                    {
                        break;
                    }
                }
            }
            _ => return self.expected("`case`, `default` or `}`"),
        }
        let _ = accept!(self, Colon);
        push!(self, NodeKind::Case { selectors, default }, token);
        self.open_block(Owner::Case, List::EMPTY)
    }

    #[inline]
    const fn count_selector(&mut self) -> Parsed {
        if let Owner::Switch { selectors } = &mut self.blocks[self.depth - 1].owner {
            *selectors += 1;
            if *selectors > MAX_CASE_SELECTORS {
                return self.over_limit(MAX_CASE_SELECTORS as usize, "selectors in a `switch`");
            }
        }
        DONE
    }
}
