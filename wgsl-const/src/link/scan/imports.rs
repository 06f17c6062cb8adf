//! `import` statements, flattened to an item for each name, and paths in code.

use super::{Extent, Scanned, Scanner};
use crate::base::limits::MAX_PATH_SEGMENTS;
use crate::base::support::{DONE, attempt};
use crate::ir::TokenKind as T;
use crate::link::index::{Item, Kind, Reading, Segment};

impl Scanner<'_> {
    /// Whether `::` starts at a token.
    #[inline]
    pub(super) const fn separates(&self, at: usize) -> bool {
        matches!(self.tokens[at].kind, T::Colon)
            && matches!(self.tokens[at + 1].kind, T::Colon)
            && self.tokens[at + 1].start == self.tokens[at].start + 1
    }

    /// Takes the next token as a segment after `parent`.
    #[inline]
    const fn segment(&mut self, reading: Reading, parent: u32) -> u32 {
        let (name, spelling) = (self.name_at(self.at), self.tokens[self.at].name.0 as usize);
        self.at += 1;
        let latest = &mut self.tables.spellings[spelling].segment;
        let known = self.tables.segments[*latest as usize];
        if *latest == 0 || known.parent != parent || known.reading as u32 != reading as u32 {
            *latest = self.counts.segments;
            self.tables.segments[*latest as usize] = Segment {
                reading,
                name,
                parent,
            };
            self.counts.segments += 1;
        }
        *latest
    }

    /// Checks that the next token can be a name in a path.
    #[inline]
    const fn expect_name(&mut self) -> Scanned {
        let token = self.tokens[self.at];
        match (token.kind, self.lexed.spelling(token.name)) {
            (T::Ident, _) => DONE,
            (T::Reserved, b"as" | b"import" | b"package" | b"public" | b"self" | b"super") => {
                self.expected(self.at, "a name here, not a keyword of WESL")
            }
            (T::Reserved, _) => DONE,
            _ => self.expected(self.at, "the name of a package, a module or an item"),
        }
    }

    /// Takes `package::` or any number of `super::`. Returns the last segment, or 0.
    #[inline]
    const fn relative_start(&mut self) -> Scanned<u32> {
        let mut last = 0;
        while let T::Reserved = self.tokens[self.at].kind {
            let reading = match self.lexed.spelling(self.tokens[self.at].name) {
                b"package" if last == 0 => Reading::Package,
                b"super" => Reading::Super,
                _ => break,
            };
            last = self.segment(reading, last);
            if !self.separates(self.at) {
                return self.expected(self.at, "`::`");
            }
            self.at += 2;
            if let Reading::Package = reading {
                break;
            }
        }
        Ok(last)
    }

    /// Takes a path in code, and returns its last segment.
    #[inline]
    pub(super) const fn inline_path(&mut self) -> Scanned<u32> {
        let mut last = attempt!(self.relative_start());
        loop {
            attempt!(self.expect_name());
            let reading = if last == 0 {
                Reading::Inline
            } else {
                Reading::Plain
            };
            last = self.segment(reading, last);
            if !self.separates(self.at) {
                return Ok(last);
            }
            self.at += 2;
        }
    }

    /// Takes what follows `import`, up to the `;`. Each name becomes an item like `like`.
    #[inline]
    pub(super) const fn import(&mut self, like: Item) -> Scanned {
        // For each open collection, the segment before it.
        let (mut prefixes, mut depth) = ([0; MAX_PATH_SEGMENTS], 0);
        let (mut parent, mut may_collect) = (attempt!(self.relative_start()), true);
        loop {
            if may_collect && self.accept(T::OpenBrace) {
                if depth == MAX_PATH_SEGMENTS {
                    return self.over_limit(self.at, MAX_PATH_SEGMENTS, "segments in a path");
                }
                prefixes[depth] = parent;
                depth += 1;
            }
            if parent != 0 && self.accept(T::Star) {
                self.imported(Item {
                    kind: Kind::Wildcard,
                    path: parent,
                    ..like
                });
            } else {
                attempt!(self.expect_name());
                let path = self.segment(Reading::Plain, parent);
                if self.separates(self.at) {
                    (parent, may_collect) = (path, true);
                    self.at += 2;
                    continue;
                }
                attempt!(self.alias());
                self.imported(Item { path, ..like });
            }
            while depth > 0 {
                let has_comma = self.accept(T::Comma);
                if self.accept(T::CloseBrace) {
                    depth -= 1;
                } else if has_comma {
                    break;
                } else {
                    return self.expected(self.at, "`,` or `}` in the list of imports");
                }
            }
            match (depth, self.tokens[self.at].kind) {
                (0, T::Semicolon) => return DONE,
                (0, _) => return self.expected(self.at, "`;` after the import"),
                _ => (parent, may_collect) = (prefixes[depth - 1], false),
            }
        }
    }

    /// Takes `as NAME`, if that comes next.
    #[inline]
    const fn alias(&mut self) -> Scanned {
        if self.spells(self.at, "as") {
            let original = self.tokens[self.at - 1].name;
            self.at += 1;
            attempt!(self.expect_name());
            self.tables.spellings[self.tokens[self.at].name.0 as usize].aliased = original;
            self.at += 1;
        }
        DONE
    }

    /// Adds an item for the name or the `*` that was just taken.
    #[inline]
    const fn imported(&mut self, item: Item) {
        let name = self.at - 1;
        self.add_item(
            item,
            Extent {
                first: name,
                keyword: name,
                name,
                last: name,
            },
        );
    }
}
