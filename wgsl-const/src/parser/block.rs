//! Function bodies: the stack of open blocks, and what each `}` leads to.

use super::attribute::sites;
use super::{NodeKind, Parsed, Parser, Symbol, accept, demand, next, push};
use crate::base::limits::MAX_BLOCK_DEPTH;
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::problem;
use crate::ir::{List, TokenId, TokenKind};

/// What a block belongs to, and so what its `}` leads to.
#[derive(Clone, Copy)]
pub enum Owner {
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
    pub owner: Owner,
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
    pub(super) const fn open_block(&mut self, owner: Owner, statement_filters: List) -> Parsed {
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
