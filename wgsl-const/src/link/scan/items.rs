//! The module level: where each item starts and ends, and what it is called.

use super::attributes::Run;
use super::{Extent, NO_ITEM, Scanned, Scanner};
use crate::base::limits::{MAX_BLOCK_DEPTH, MAX_WILDCARDS};
use crate::base::support::{DONE, attempt};
use crate::ir::TokenKind as T;
use crate::ir::diagnostic::Code;
use crate::link::index::{Covers, Item, Kind, Visibility, permit};

impl Scanner<'_> {
    #[inline]
    pub(super) const fn items(&mut self) -> Scanned {
        loop {
            self.close_conditions();
            match self.tokens[self.at].kind {
                T::End => break,
                // Only a conditional block is entered, so the brace is that of one.
                T::Semicolon | T::CloseBrace => self.at += 1,
                _ => attempt!(self.item()),
            }
        }
        self.make_lists()
    }

    #[inline]
    const fn item(&mut self) -> Scanned {
        let (first, run) = (self.at, attempt!(self.run()));
        let (visibility, keyword) = match self.lexed.spelling(self.tokens[run.end].name) {
            b"public" => (Visibility::Public, run.end + 1),
            b"private" => (Visibility::Private, run.end + 1),
            _ if run.publishes => (Visibility::Public, run.end),
            _ => (Visibility::Package, run.end),
        };
        if let (T::OpenBrace, Some(condition)) = (self.tokens[run.end].kind, run.condition) {
            if self.open_conditions() == MAX_BLOCK_DEPTH {
                return self.over_limit(keyword, MAX_BLOCK_DEPTH, "nested braces");
            }
            attempt!(self.open_condition(condition, Covers::Block, self.partner(keyword)));
            self.at = keyword + 1;
            return DONE;
        }
        let (kind, permits) = attempt!(self.kind(keyword, run));
        let last = attempt!(self.last_token(keyword, kind));
        if let Some(condition) = run.condition {
            attempt!(self.open_condition(condition, Covers::Node, last));
        }
        let item = Item {
            kind,
            visibility,
            permits,
            guard: self.open,
            ..NO_ITEM
        };
        let name = match (kind, visibility) {
            (Kind::EntryPoint | Kind::Resource, Visibility::Private) => {
                let text = "an entry point or a resource cannot be `private`";
                let error = self.error_at(Code::Private, run.end, text);
                return self.stop(error.help("the host could never name it"));
            }
            (Kind::Import, Visibility::Package | Visibility::Public) => {
                self.at = keyword + 1;
                return self.import(item);
            }
            (Kind::Assertion | Kind::Directive | Kind::Permission, Visibility::Package) => keyword,
            (Kind::Import | Kind::Assertion | Kind::Directive | Kind::Permission, _) => {
                return self.expected(keyword, "a declaration with a name");
            }
            _ => attempt!(self.declared_name(keyword)),
        };
        self.add_item(
            item,
            Extent {
                first,
                keyword,
                name,
                last,
            },
        );
        self.at = last + 1;
        DONE
    }

    /// What kind of item starts with the token `keyword`, and what it permits.
    #[inline]
    const fn kind(&mut self, keyword: usize, run: Run) -> Scanned<(Kind, u32)> {
        let kind = match self.tokens[keyword].kind {
            T::Fn if run.has_stage => Kind::EntryPoint,
            T::Fn => Kind::Function,
            T::Const => Kind::Const,
            T::Struct => Kind::Struct,
            T::Var if run.has_binding => Kind::Resource,
            T::Var => Kind::Variable,
            T::Override => Kind::Override,
            T::Alias => Kind::Alias,
            T::ConstAssert => Kind::Assertion,
            T::Enable | T::Requires => Kind::Directive,
            T::Diagnostic => match self.permit(keyword + 1) {
                Some(permits) => return Ok((Kind::Permission, permits)),
                None => Kind::Directive,
            },
            T::At if matches!(self.tokens[keyword + 1].kind, T::Bang) => {
                if self.spells(keyword + 2, "wildcardable") {
                    return Ok((Kind::Permission, permit::WILDCARDABLE));
                }
                return self.expected(keyword + 2, "`wildcardable`, the one attribute of a module");
            }
            _ if self.spells(keyword, "import") => Kind::Import,
            _ => return self.expected(keyword, "a declaration, a directive or an import"),
        };
        Ok((kind, run.permits))
    }

    /// The `}` or the `;` that ends an item.
    #[inline]
    const fn last_token(&mut self, keyword: usize, kind: Kind) -> Scanned<usize> {
        let has_body = matches!(kind, Kind::Function | Kind::EntryPoint | Kind::Struct);
        let mut at = keyword + 1;
        loop {
            match (self.tokens[at].kind, has_body) {
                (T::OpenBrace, true) => return Ok(self.partner(at)),
                (T::Semicolon, false) => return Ok(at),
                (T::OpenBrace, false) if matches!(kind, Kind::Import) => {}
                (T::Semicolon | T::End | T::CloseBrace | T::Fn | T::Struct, true) => {
                    return self.expected(at, "`{` and a body");
                }
                (T::End | T::OpenBrace | T::CloseBrace | T::At, false)
                | (T::Fn | T::Struct | T::Const | T::Var | T::Override | T::Alias, false)
                | (T::ConstAssert | T::Enable | T::Requires | T::Diagnostic, false) => {
                    let text = "expected `;` after this";
                    return self.fail(Code::Syntax, at - 1, text);
                }
                _ => {}
            }
            at = self.past(at);
        }
    }

    /// The token of the name that a declaration's keyword introduces.
    #[inline]
    pub(super) const fn declared_name(&mut self, keyword: usize) -> Scanned<usize> {
        let mut at = keyword + 1;
        if let T::OpenTemplate = self.tokens[at].kind {
            while !matches!(self.tokens[at].kind, T::CloseTemplate) {
                at += 1;
            }
            at += 1;
        }
        match self.tokens[at].kind {
            T::Ident | T::Reserved => Ok(at),
            _ => self.expected(at, "the name that is declared"),
        }
    }

    #[inline]
    pub(super) const fn add_item(&mut self, mut item: Item, extent: Extent) {
        let number = self.counts.items;
        (item.start, item.end) = (self.tokens[extent.first].start, self.end_of(extent.last));
        (item.name_start, item.name_end) =
            (self.tokens[extent.name].start, self.end_of(extent.name));
        if let T::Ident | T::Reserved = self.tokens[extent.name].kind {
            item.name = self.name_at(extent.name);
            let name = &mut self.tables.names[item.name as usize];
            (item.next, name.item) = (name.item, number);
        }
        self.tables.items[number as usize] = item;
        self.tables.extents[number as usize] = extent;
        self.counts.items += 1;
    }

    /// Chains the items that have no name, in the order written.
    #[inline]
    const fn make_lists(&mut self) -> Scanned {
        let (mut number, mut wildcards) = (self.counts.items, 0);
        while number > 1 {
            number -= 1;
            let item = &mut self.tables.items[number as usize];
            let list = match item.kind {
                Kind::Wildcard if wildcards == MAX_WILDCARDS => {
                    let star = self.tables.extents[number as usize].name;
                    return self.over_limit(star, MAX_WILDCARDS, "wildcard imports in a module");
                }
                Kind::Wildcard => {
                    wildcards += 1;
                    &mut self.lists.wildcards
                }
                Kind::Permission => &mut self.lists.permissions,
                Kind::Assertion | Kind::Directive => &mut self.lists.companions,
                _ => continue,
            };
            (item.next, *list) = (*list, number);
        }
        DONE
    }
}
