//! Function bodies, and the statements that open a block.

use super::attribute::sites;
use super::expression::Extent;
use super::{NodeKind, Parsed, Parser, Symbol, accept, demand, next, push};
use crate::diagnostic::problem;
use crate::ir::List;
use crate::lexer::{TokenId, TokenKind};
use crate::limits::{MAX_BLOCK_DEPTH, MAX_CASE_SELECTORS};
use crate::support::{DONE, attempt};

/// What a block belongs to, and so what its `}` leads to.
#[derive(Clone, Copy)]
enum Owner {
    Function,
    Plain,
    /// An arm of an `if`, after this many conditions. After the `last` no `else` may come.
    If {
        conditions: u32,
        last: bool,
    },
    /// The clauses of a `switch`, with the selectors so far.
    Switch {
        selectors: u32,
    },
    Case,
    /// The body of a `loop`, with its first `continue` and the first symbol declared after that.
    Loop {
        skip: Option<(TokenId, Symbol)>,
        has_continuing: bool,
    },
    /// A continuing block, with its first node and first symbol.
    Continuing {
        node: u32,
        symbol: Symbol,
    },
    While,
    /// The body of a `for`, with the `Jump` before its update, the one after, and the scope around.
    For {
        before: u32,
        after: u32,
        scope: u32,
    },
}

/// An open `{`.
#[derive(Clone, Copy)]
pub struct Block {
    owner: Owner,
    /// The scope around it.
    scope: u32,
    /// The filters that end with the block.
    filters: List,
    /// The filters that end with the statement that it belongs to.
    statement_filters: List,
}

impl Block {
    pub const UNUSED: Self = Self {
        owner: Owner::Plain,
        scope: 0,
        filters: List::EMPTY,
        statement_filters: List::EMPTY,
    };
}

impl Parser<'_, '_> {
    /// Parses a function's body. Its parameters are the locals from `parameter` on.
    #[inline]
    pub(super) const fn function_body(&mut self, mut parameter: usize) -> Parsed {
        use TokenKind as T;
        attempt!(self.open_block(Owner::Function, List::EMPTY));
        while parameter < self.local_count {
            attempt!(self.bind(parameter));
            parameter += 1;
        }
        loop {
            let keyword = next!(self);
            attempt!(match keyword {
                T::Let | T::Var | T::Const => self.local_declaration(keyword),
                T::Return => self.return_statement(),
                T::Break | T::Continue | T::Discard | T::ConstAssert =>
                    self.keyword_statement(keyword),
                T::Semicolon => DONE,
                T::CloseBrace => {
                    attempt!(self.close_block());
                    if self.depth == 0 {
                        return DONE;
                    }
                    continue;
                }
                T::If
                | T::For
                | T::While
                | T::Loop
                | T::Switch
                | T::OpenBrace
                | T::Continuing
                | T::At => {
                    attempt!(self.block_statement());
                    continue;
                }
                T::End | T::Fn | T::Struct => return self.expected("`}` to close the block"),
                _ => self.update(),
            });
            demand!(self, Semicolon, "`;` after the statement");
        }
    }

    #[inline]
    const fn open_block(&mut self, owner: Owner, statement_filters: List) -> Parsed {
        if self.depth == MAX_BLOCK_DEPTH {
            return self.over_limit(MAX_BLOCK_DEPTH, "nested blocks");
        }
        if let TokenKind::At = next!(self) {
            self.blocks[self.depth].filters = attempt!(self.attributes_of(&sites::BLOCK));
        } else {
            self.blocks[self.depth].filters.end = 0;
        }
        demand!(self, OpenBrace, "`{` to open a block");
        let block = &mut self.blocks[self.depth];
        block.owner = owner;
        block.statement_filters = statement_filters;
        block.scope = self.scope;
        self.scope = self.in_scope_count;
        self.depth += 1;
        DONE
    }

    #[inline]
    const fn block_statement(&mut self) -> Parsed {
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
    const fn if_arm(&mut self, conditions: u32, filters: List) -> Parsed {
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
    const fn case_clause(&mut self) -> Parsed {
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

    /// Takes the `}` of the innermost block, and goes on with its owner.
    #[inline]
    const fn close_block(&mut self) -> Parsed {
        let brace = self.at;
        self.depth -= 1;
        let block = self.blocks[self.depth];
        if self.in_scope_count == self.scope {
            self.scope = block.scope;
        } else {
            self.close_scope(block.scope);
        }
        self.at += 1;
        if block.filters.end != 0 {
            self.close_filters(block.filters, brace);
        }
        let Owner::Function = block.owner else {
            return self.resume_owner(&block, brace);
        };
        push!(self, NodeKind::EndFunction, brace);
        DONE
    }

    /// Goes on with the statement whose `block` ended at `brace`.
    #[inline]
    const fn resume_owner(&mut self, block: &Block, brace: usize) -> Parsed {
        match block.owner {
            Owner::Function | Owner::Plain => {}
            Owner::If {
                conditions,
                last: false,
            } if accept!(self, Else) => {
                push!(self, NodeKind::Else, brace + 1);
                return match next!(self) {
                    TokenKind::If => self.if_arm(conditions + 1, block.statement_filters),
                    _ => self.open_block(
                        Owner::If {
                            conditions,
                            last: true,
                        },
                        block.statement_filters,
                    ),
                };
            }
            Owner::If { mut conditions, .. } => {
                while conditions > 0 {
                    push!(self, NodeKind::EndIf, brace);
                    conditions -= 1;
                }
            }
            Owner::Case => return self.case_clause(),
            Owner::Switch { .. } => push!(self, NodeKind::EndSwitch, brace),
            Owner::Continuing { node, symbol } => {
                return self.end_continuing(node, symbol);
            }
            Owner::Loop {
                has_continuing: true,
                ..
            } => push!(self, NodeKind::EndLoop, brace),
            Owner::Loop { .. } | Owner::While => {
                push!(self, NodeKind::Continuing, brace);
                push!(self, NodeKind::EndLoop, brace);
            }
            Owner::For {
                before,
                after,
                scope,
            } => {
                push!(self, NodeKind::Jump(before + 1), brace);
                self.nodes[after as usize].kind = NodeKind::Jump(self.node_count as u32);
                push!(self, NodeKind::EndLoop, brace);
                self.close_scope(scope);
            }
        }
        if block.statement_filters.end != 0 {
            self.close_filters(block.statement_filters, brace);
        }
        DONE
    }

    #[inline]
    const fn end_continuing(&mut self, node: u32, symbol: Symbol) -> Parsed {
        let TokenKind::CloseBrace = next!(self) else {
            return self.expected("`}`, since `continuing` must be last in its loop");
        };
        if let Owner::Loop {
            skip: Some((jump, skipped)),
            ..
        } = self.blocks[self.depth - 1].owner
        {
            return self.check_skipped(node as usize, (skipped, symbol), jump);
        }
        DONE
    }

    /// Notes the `continue` at `token` with its loop, if that is a `loop` and it is the first.
    #[inline]
    pub(super) const fn note_continue(&mut self, token: TokenId) {
        let (mut depth, symbol) = (self.depth, self.next_symbol());
        while depth > 0 {
            depth -= 1;
            match &mut self.blocks[depth].owner {
                Owner::Loop {
                    skip: skip @ None, ..
                } => return *skip = Some((token, symbol)),
                Owner::Loop { .. } | Owner::While | Owner::For { .. } => return,
                _ => {}
            }
        }
    }

    /// Checks that the `break if` at `token`, whose `;` is next, ends a continuing block.
    #[inline]
    pub(super) const fn place_break_if(&mut self, token: TokenId) -> Parsed {
        let TokenKind::Semicolon = next!(self) else {
            return self.expected("`;` after the statement");
        };
        match (
            self.blocks[self.depth - 1].owner,
            self.tokens[self.at + 1].kind,
        ) {
            (Owner::Continuing { .. }, TokenKind::CloseBrace) => DONE,
            _ => self.fail(
                problem!(
                    MisplacedJump,
                    token,
                    "`break if` must be the last statement of a continuing block"
                )
                .help("elsewhere, write `if condition { break; }`"),
            ),
        }
    }
}
