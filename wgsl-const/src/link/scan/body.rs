//! The inside of an item: its references, its locals and its conditional nodes.

use super::{Extent, Scanned, Scanner};
use crate::base::limits::{MAX_BLOCK_DEPTH, MAX_CONDITIONAL_LOCALS};
use crate::base::support::{DONE, attempt};
use crate::ir::{NameId, TokenKind as T, Word};
use crate::link::index::{Action, Covers, Event, Kind, Local};

/// The part of an item that the next token is in.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// Attributes, types and initialisers.
    Plain,
    /// The members or the parameters whose opening bracket is this token.
    List(usize),
    Statements,
}

/// The braces, or the header of a `for`, that a local is declared in.
#[derive(Clone, Copy)]
struct Scope {
    /// The token that closes it.
    closer: usize,
    /// See [`Local`].
    end: u32,
    reach: u32,
    /// The condition whose block it is.
    condition: u32,
}

/// The item, its blocks and one header.
const MAX_SCOPES: usize = MAX_BLOCK_DEPTH + 2;

/// The state of the walk over one item.
pub(super) struct Walk {
    extent: Extent,
    pub part: Part,
    scopes: [Scope; MAX_SCOPES],
    depth: usize,
    /// The first local whose declaration has not ended, and which is not in scope yet.
    pending: u32,
    /// The token at which a declaration in a function has its name.
    local_name: usize,
    /// The end of the latest run of attributes.
    pub run_end: usize,
}

impl Walk {
    /// The token that closes the innermost block or header.
    #[inline]
    pub const fn closer(&self) -> usize {
        self.scopes[self.depth].closer
    }
}

impl Scanner<'_> {
    /// Writes the events of every item. They share one [`Walk`], whose stack is dear to fill.
    #[inline]
    pub(super) const fn bodies(&mut self) -> Scanned {
        let unused = Scope {
            closer: 0,
            end: 0,
            reach: 0,
            condition: 0,
        };
        let mut walk = Walk {
            extent: self.tables.extents[0],
            part: Part::Plain,
            scopes: [unused; MAX_SCOPES],
            depth: 0,
            pending: 0,
            local_name: 0,
            run_end: 0,
        };
        let mut item = 1;
        while item < self.counts.items as usize {
            attempt!(self.body(&mut walk, item));
            item += 1;
        }
        DONE
    }

    #[inline]
    const fn body(&mut self, walk: &mut Walk, item: usize) -> Scanned {
        let (kind, extent) = (self.tables.items[item].kind, self.tables.extents[item]);
        if let Kind::Import | Kind::Wildcard | Kind::Permission = kind {
            return DONE;
        }
        let end = self.tables.items[item].end;
        walk.scopes[0] = Scope {
            closer: extent.last,
            end,
            reach: end,
            condition: 0,
        };
        (walk.extent, walk.part, walk.depth) = (extent, Part::Plain, 0);
        (walk.pending, walk.local_name) = (self.counts.locals, 0);
        self.tables.items[item].first_event = self.counts.events;
        self.at = extent.first;
        // Its own condition is known already.
        let attributes_end = attempt!(self.run()).end;
        walk.run_end = attributes_end;
        attempt!(self.walk(walk, attributes_end));
        if attributes_end < extent.keyword {
            self.event(Action::Cut, attributes_end, attributes_end, 0, 0);
        }
        if !matches!(kind, Kind::Directive) {
            self.at = extent.keyword + 1;
            attempt!(self.walk(walk, extent.last + 1));
        }
        self.tables.items[item].end_event = self.counts.events;
        DONE
    }

    #[inline]
    const fn walk(&mut self, walk: &mut Walk, end: usize) -> Scanned {
        while self.at < end {
            match self.tokens[self.at].kind {
                T::Ident | T::Reserved => attempt!(self.word(walk)),
                T::Period => {
                    self.at += 1;
                    self.at += matches!(self.tokens[self.at].kind, T::Ident | T::Reserved) as usize;
                }
                T::Semicolon => {
                    self.bring_into_scope(walk);
                    self.at += 1;
                    self.close_conditions();
                }
                T::Comma if matches!(walk.part, Part::List(_)) => {
                    self.at += 1;
                    self.close_conditions();
                }
                T::CloseParen | T::CloseBrace => self.close_bracket(walk),
                T::OpenBrace => attempt!(self.open_block(walk)),
                T::Let | T::Var | T::Const => {
                    walk.local_name = attempt!(self.declared_name(self.at));
                    self.at += 1;
                }
                T::For => attempt!(self.open_for(walk)),
                T::At => attempt!(self.attributes(walk)),
                _ => self.at += 1,
            }
        }
        DONE
    }

    #[inline]
    pub(super) const fn event(
        &mut self,
        action: Action,
        first: usize,
        last: usize,
        target: u32,
        locals: u32,
    ) {
        self.tables.events[self.counts.events as usize] = Event {
            action,
            start: self.tokens[first].start,
            end: self.end_of(last),
            target,
            locals,
        };
        self.counts.events += 1;
    }

    /// Takes a name, or a path.
    #[inline]
    const fn word(&mut self, walk: &mut Walk) -> Scanned {
        let (at, spelling) = (self.at, self.tokens[self.at].name);
        self.at += 1;
        if at == walk.extent.name {
            self.event(Action::Declare, at, at, 0, 0);
            self.open_list(walk);
            return DONE;
        }
        if at == walk.local_name {
            self.declare(walk, spelling);
            return DONE;
        }
        if let T::Colon = self.tokens[self.at].kind {
            if self.separates(self.at) {
                self.at = at;
                let path = attempt!(self.inline_path());
                let local = self.innermost(self.tokens[self.at - 1].name);
                self.event(Action::Path, at, self.at - 1, path, local);
                return DONE;
            }
            if let Part::List(open) = walk.part {
                if let T::OpenParen = self.tokens[open].kind {
                    self.declare(walk, spelling);
                }
                return DONE;
            }
        }
        self.reference(at, spelling)
    }

    /// Notes the use of a plain name, unless it means the same whatever the flags and imports.
    #[inline]
    const fn reference(&mut self, at: usize, spelling: NameId) -> Scanned {
        let known = self.tables.spellings[spelling.0 as usize];
        let innermost = if known.local == 0 {
            0
        } else {
            self.innermost(spelling)
        };
        let (mut local, position, mut passed) = (innermost, self.tokens[at].start, 0);
        while local != 0 {
            let Local {
                guard, end, hidden, ..
            } = self.tables.locals[local as usize];
            if position < end
                && (guard == 0 || position < self.tables.conditions[guard as usize].end)
            {
                return DONE;
            }
            if passed == MAX_CONDITIONAL_LOCALS {
                let what = "conditional locals that a name may mean";
                return self.over_limit(at, MAX_CONDITIONAL_LOCALS, what);
            }
            (local, passed) = (hidden, passed + 1);
        }
        if innermost != 0 {
            let name = self.name_at(at);
            self.event(Action::NameOrLocal, at, at, name, innermost);
            return DONE;
        }
        let lexed = &self.lexed.names[spelling.0 as usize];
        let is_free = self.tables.names[known.name as usize].item == 0 && self.lists.wildcards == 0;
        if !is_free || matches!((lexed.kind, lexed.word), (T::Ident, Word::None)) {
            let (name, local) = (self.name_at(at), self.innermost(known.aliased));
            self.event(Action::Name, at, at, name, local);
        }
        DONE
    }

    /// The latest local with this spelling that can still be in scope.
    #[inline]
    const fn innermost(&mut self, spelling: NameId) -> u32 {
        let position = self.tokens[self.at - 1].start;
        let latest = &mut self.tables.spellings[spelling.0 as usize].local;
        while *latest != 0 && self.tables.locals[*latest as usize].reach <= position {
            *latest = self.tables.locals[*latest as usize].hidden;
        }
        *latest
    }

    #[inline]
    const fn declare(&mut self, walk: &Walk, spelling: NameId) {
        let (Scope { end, reach, .. }, local) =
            (walk.scopes[walk.depth], self.counts.locals as usize);
        self.tables.locals[local] = Local {
            guard: self.open,
            end,
            reach,
            hidden: 0,
        };
        self.tables.declared[local] = spelling;
        self.counts.locals += 1;
    }

    /// Ends the pending declarations: a local's name means it only from here on.
    #[inline]
    const fn bring_into_scope(&mut self, walk: &mut Walk) {
        while walk.pending < self.counts.locals {
            let spelling = self.tables.declared[walk.pending as usize];
            self.tables.locals[walk.pending as usize].hidden = self.innermost(spelling);
            self.tables.spellings[spelling.0 as usize].local = walk.pending;
            walk.pending += 1;
        }
    }

    /// Enters the members or the parameters, if they follow the item's name.
    #[inline]
    const fn open_list(&mut self, walk: &mut Walk) {
        if let (T::Fn, T::OpenParen) | (T::Struct, T::OpenBrace) = (
            self.tokens[walk.extent.keyword].kind,
            self.tokens[self.at].kind,
        ) {
            walk.part = Part::List(self.at);
            self.at += 1;
        }
    }

    #[inline]
    const fn open_scope(&mut self, walk: &mut Walk, scope: Scope) -> Scanned {
        if walk.depth > MAX_BLOCK_DEPTH {
            return self.over_limit(self.at, MAX_BLOCK_DEPTH, "nested braces");
        }
        walk.depth += 1;
        walk.scopes[walk.depth] = scope;
        self.at += 1;
        DONE
    }

    #[inline]
    const fn open_block(&mut self, walk: &mut Walk) -> Scanned {
        self.bring_into_scope(walk);
        walk.part = Part::Statements;
        let closer = self.partner(self.at);
        let end = self.tokens[closer].start + 1;
        let mut scope = Scope {
            closer,
            end,
            reach: end,
            condition: 0,
        };
        let around = self.tables.conditions[self.open as usize];
        if matches!(around.covers, Covers::Block) && around.end == end {
            (scope.reach, scope.condition) = (walk.scopes[walk.depth].reach, self.open);
            self.event(Action::Brace, self.at, self.at, self.open, 0);
        }
        self.open_scope(walk, scope)
    }

    /// What the header of a `for` declares is in scope to the end of its body.
    #[inline]
    const fn open_for(&mut self, walk: &mut Walk) -> Scanned {
        let T::OpenParen = self.tokens[self.at + 1].kind else {
            return self.expected(self.at + 1, "`(` after `for`");
        };
        let last = attempt!(self.statement_end(self.at));
        let end = self.end_of(last);
        let closer = self.partner(self.at + 1);
        self.open_scope(
            walk,
            Scope {
                closer,
                end,
                reach: end,
                condition: 0,
            },
        )
    }

    #[inline]
    const fn close_bracket(&mut self, walk: &mut Walk) {
        let scope = walk.scopes[walk.depth];
        if walk.depth > 0 && scope.closer == self.at {
            if scope.condition != 0 {
                self.event(Action::Brace, self.at, self.at, scope.condition, 0);
            }
            walk.depth -= 1;
        } else if let Part::List(open) = walk.part
            && self.partner(open) == self.at
        {
            walk.part = Part::Plain;
        }
        self.at += 1;
        self.close_conditions();
    }
}
