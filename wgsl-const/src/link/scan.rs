//! Makes a module's [`Index`] from its tokens.
//!
//! It reads only as much of the grammar as linking needs: where items, conditional nodes and scopes
//! end, and which words are references. The parser checks the rest of whatever is kept.

mod attributes;
mod body;
mod conditions;
mod imports;
mod items;
mod nodes;

use super::index::{
    Action, Condition, Covers, Event, Index, Item, Kind, Lists, Local, Meaning, Name, Operation,
    Reading, Segment, Step, Visibility,
};
use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::package::hash;
use crate::base::support::{DONE, Stop, arenas, attempt, equal, slice};
use crate::ir::diagnostic::{Arg, Code, Diagnostic, Place};
use crate::ir::{Lexed, NameId, Token, TokenId, TokenKind, Word};

/// What is known of one of the lexer's spellings.
#[derive(Clone, Copy)]
pub struct Spelling {
    /// Its number in the index.
    name: u32,
    /// The latest local that has it.
    local: u32,
    /// The latest segment that has it.
    segment: u32,
    /// For the alias of an import, the spelling that it stands for.
    aliased: NameId,
}

/// The tokens of an item.
#[derive(Clone, Copy)]
pub struct Extent {
    first: usize,
    keyword: usize,
    /// Its name, or else its keyword.
    name: usize,
    last: usize,
}

const NO_ITEM: Item = Item {
    kind: Kind::Directive,
    visibility: Visibility::Package,
    permits: 0,
    name: 0,
    name_start: 0,
    name_end: 0,
    start: 0,
    end: 0,
    guard: 0,
    first_event: 0,
    end_event: 0,
    path: 0,
    next: 0,
};

// An item, a condition and a local each take two tokens or more, and no token makes more than one
// step, or more events than one and a half. So with a slot of `partners` for each token, nothing
// can fill up.
arenas! {
    /// For each bracket, the other of its pair.
    partners: u32 = 0; TOKENS_PER_UNIT,
    spellings: Spelling = Spelling { name: 0, local: 0, segment: 0, aliased: NameId(0) };
        TOKENS_PER_UNIT,
    extents: Extent = Extent { first: 0, keyword: 0, name: 0, last: 0 }; TOKENS_PER_UNIT / 2,
    /// For each local, its spelling.
    declared: NameId = NameId(0); TOKENS_PER_UNIT / 2,
    buckets: u32 = 0; TOKENS_PER_UNIT,
    names: Name = Name { hash: 0, start: 0, len: 0, next: 0, item: 0, meaning: Meaning::Nothing };
        TOKENS_PER_UNIT,
    items: Item = NO_ITEM; TOKENS_PER_UNIT / 2,
    events: Event = Event { action: Action::Cut, start: 0, end: 0, target: 0, locals: 0 };
        TOKENS_PER_UNIT * 3 / 2,
    conditions: Condition = Condition {
        covers: Covers::Node, end: 0, parent: 0, previous: 0, first_step: 0, end_step: 0, after: 0,
    }; TOKENS_PER_UNIT / 2,
    steps: Step = Step { operation: Operation::True, name: 0 }; TOKENS_PER_UNIT,
    segments: Segment = Segment { reading: Reading::Plain, name: 0, parent: 0 };
        TOKENS_PER_UNIT / 2,
    locals: Local = Local { guard: 0, end: 0, reach: 0, hidden: 0 }; TOKENS_PER_UNIT / 2,
}

/// The lengths of the tables, each with its unused first record.
#[derive(Clone, Copy)]
struct Counts {
    names: u32,
    items: u32,
    events: u32,
    conditions: u32,
    steps: u32,
    segments: u32,
    locals: u32,
}

type Scanned<T = ()> = Result<T, Stop>;

struct Scanner<'a> {
    lexed: Lexed<'a>,
    tokens: &'a [Token],
    /// The next token.
    at: usize,
    tables: Arenas<'a>,
    counts: Counts,
    lists: Lists,
    /// The innermost condition that covers the next token.
    open: u32,
    /// The condition that ended last.
    closed: u32,
    error: Option<Diagnostic>,
}

/// The slots of `partners` that no token has.
const SPARE_SLOTS: usize = 64;

/// The units of storage that a module of so many tokens needs.
#[cfg(any(test, feature = "runtime"))]
#[inline]
pub const fn least_units(tokens: usize) -> usize {
    (tokens + SPARE_SLOTS).div_ceil(TOKENS_PER_UNIT)
}

/// Writes the index to `room`. Returns the words used, or 0 if they do not fit.
#[inline]
pub const fn scan<'a>(
    lexed: Lexed<'a>,
    arenas: Arenas<'a>,
    room: &mut [u32],
) -> Result<usize, Diagnostic> {
    if lexed.tokens.len() + SPARE_SLOTS > arenas.partners.len() {
        return Err(Diagnostic::out_of_room(Place::Nowhere, "tokens"));
    }
    let mut scanner = Scanner {
        lexed,
        tokens: lexed.tokens,
        at: 0,
        tables: arenas,
        counts: Counts {
            names: 1,
            items: 1,
            events: 1,
            conditions: 1,
            steps: 1,
            segments: 1,
            locals: 1,
        },
        lists: Lists {
            wildcards: 0,
            permissions: 0,
            companions: 0,
        },
        open: 0,
        closed: 0,
        error: None,
    };
    let _ = scanner.module();
    match scanner.error {
        Some(error) => Err(error),
        None => Ok(scanner.pack(room)),
    }
}

impl Scanner<'_> {
    #[inline]
    const fn module(&mut self) -> Scanned {
        attempt!(self.pair_brackets());
        attempt!(self.items());
        attempt!(self.bodies());
        self.add_numbered_names();
        DONE
    }

    #[inline]
    const fn pair_brackets(&mut self) -> Scanned {
        use TokenKind as T;
        // While a bracket is open, its slot holds the one around it, counting from 1.
        let (mut rest, mut at, mut open) = (self.tokens, 0, 0);
        while let [token, later @ ..] = rest {
            match token.kind {
                T::OpenParen | T::OpenBrace | T::OpenBracket => {
                    self.tables.partners[at] = open as u32;
                    open = at + 1;
                }
                T::CloseParen | T::CloseBrace | T::CloseBracket if open == 0 => {
                    return self.fail(Code::Syntax, at, "this bracket closes nothing");
                }
                T::CloseParen | T::CloseBrace | T::CloseBracket => {
                    let partner = open - 1;
                    match (self.tokens[partner].kind, token.kind) {
                        (T::OpenParen, T::CloseParen)
                        | (T::OpenBrace, T::CloseBrace)
                        | (T::OpenBracket, T::CloseBracket) => {}
                        _ => break,
                    }
                    open = self.tables.partners[partner] as usize;
                    self.tables.partners[partner] = at as u32;
                    self.tables.partners[at] = partner as u32;
                }
                _ => {}
            }
            (rest, at) = (later, at + 1);
        }
        match (open, rest) {
            (0, _) => DONE,
            (_, []) => self.fail(Code::Syntax, open - 1, "this bracket is never closed"),
            _ => {
                let error =
                    self.error_at(Code::Syntax, at, "this is not the bracket to close next");
                self.stop(error.note_place(self.place(open - 1), "this one is still open"))
            }
        }
    }

    /// The other bracket of a pair.
    #[inline]
    const fn partner(&self, bracket: usize) -> usize {
        self.tables.partners[bracket] as usize
    }

    /// The token after `token`, or after its partner if it opens a bracket.
    #[inline]
    const fn past(&self, token: usize) -> usize {
        match self.tokens[token].kind {
            TokenKind::OpenParen | TokenKind::OpenBracket | TokenKind::OpenBrace => {
                self.tables.partners[token] as usize + 1
            }
            _ => token + 1,
        }
    }

    #[inline]
    const fn accept(&mut self, kind: TokenKind) -> bool {
        // With `as usize`, rustc optimises this wrongly: see `scripts/check-optimised-mir`.
        if self.tokens[self.at].kind.0 != kind.0 {
            return false;
        }
        self.at += 1;
        true
    }

    /// Whether a token is the word `word`, which is not a keyword of WGSL.
    #[inline]
    const fn spells(&self, token: usize, word: &str) -> bool {
        matches!(
            self.tokens[token].kind,
            TokenKind::Ident | TokenKind::Reserved
        ) && equal(
            self.lexed.spelling(self.tokens[token].name),
            word.as_bytes(),
        )
    }

    /// The offset past a token.
    #[inline]
    const fn end_of(&self, token: usize) -> u32 {
        self.lexed.token_end(TokenId(token as u32))
    }

    /// The index's number for a spelling, which it gets when first asked for.
    #[inline]
    const fn name(&mut self, spelling: NameId) -> u32 {
        if let number @ 1.. = self.tables.spellings[spelling.0 as usize].name {
            return number;
        }
        let (lexed, number) = (&self.lexed.names[spelling.0 as usize], self.counts.names);
        self.tables.names[number as usize] = Name {
            hash: hash(self.lexed.spelling(spelling)),
            start: lexed.start,
            len: lexed.len,
            next: 0,
            item: 0,
            meaning: match (lexed.kind, lexed.word) {
                (TokenKind::Ident, Word::None) => Meaning::Nothing,
                _ => Meaning::Taken,
            },
        };
        self.tables.spellings[spelling.0 as usize].name = number;
        self.counts.names += 1;
        number
    }

    /// The number of a token's spelling. The lexer knows a few spellings by a place past the text.
    #[inline]
    const fn name_at(&mut self, token: usize) -> u32 {
        let number = self.name(self.tokens[token].name);
        self.tables.names[number as usize].start = self.tokens[token].start;
        number
    }

    #[inline]
    const fn add_numbered_names(&mut self) {
        let (mut rest, mut spelling) = (self.lexed.names, 0);
        while let [name, later @ ..] = rest {
            if let (TokenKind::Ident, 1..) = (name.kind, name.len)
                && let b'0'..=b'9' = self.lexed.text[(name.start + name.len - 1) as usize]
            {
                self.name(NameId(spelling));
            }
            (rest, spelling) = (later, spelling + 1);
        }
    }

    #[inline]
    const fn pack(&mut self, room: &mut [u32]) -> usize {
        let (tables, counts) = (&mut self.tables, self.counts);
        let mut number = 1;
        while number < counts.names {
            let name = &mut tables.names[number as usize];
            let bucket = &mut tables.buckets[(name.hash % counts.names) as usize];
            (name.next, *bucket) = (*bucket, number);
            number += 1;
        }
        let index = Index {
            lists: &[self.lists],
            buckets: slice(tables.buckets, 0, counts.names),
            names: slice(tables.names, 0, counts.names),
            items: slice(tables.items, 0, counts.items),
            events: slice(tables.events, 0, counts.events),
            conditions: slice(tables.conditions, 0, counts.conditions),
            steps: slice(tables.steps, 0, counts.steps),
            segments: slice(tables.segments, 0, counts.segments),
            locals: slice(tables.locals, 0, counts.locals),
        };
        index.pack(room)
    }

    /// A token's bytes. The tokens are gone by the time that an error is worded.
    #[inline]
    const fn place(&self, token: usize) -> Place {
        Place::Bytes(self.tokens[token].start, self.end_of(token))
    }

    #[inline]
    const fn error_at(&self, code: Code, token: usize, text: &'static str) -> Diagnostic {
        Diagnostic::placed(code, self.place(token), text)
    }

    #[inline]
    const fn stop<T>(&mut self, error: Diagnostic) -> Scanned<T> {
        self.error = Some(error);
        Err(Stop)
    }

    #[inline]
    const fn fail<T>(&mut self, code: Code, token: usize, text: &'static str) -> Scanned<T> {
        self.stop(self.error_at(code, token, text))
    }

    /// Reports that a token is not `what`.
    #[inline]
    const fn expected<T>(&mut self, token: usize, what: &'static str) -> Scanned<T> {
        let error = match self.tokens[token].kind {
            TokenKind::End => {
                let text = "expected {0}, but the source ends after this";
                self.error_at(Code::Syntax, token - 1, text)
            }
            _ => self.error_at(Code::Syntax, token, "expected {0}"),
        };
        self.stop(error.with(Arg::Text(what)))
    }

    #[inline]
    const fn over_limit<T>(
        &mut self,
        token: usize,
        limit: usize,
        what: &'static str,
    ) -> Scanned<T> {
        self.stop(Diagnostic::over_limit(self.place(token), limit, what))
    }
}
