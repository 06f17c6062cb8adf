//! Sources that one constant lexes and parses for several others, which differ in their options.
//!
//! A constant cannot point into itself, so it keeps where each table lies in its storage. That
//! storage is `MaybeUninit`, which rustc copies without validating each element.

use super::Job;
use super::fixed::MAX_UNITS;
use super::front::Front;
use crate::base::choices::Dialect;
use crate::base::limits::{units_for_bytes, units_for_tokens};
use crate::base::source::{Source, joined_len};
use crate::base::support::slice;
use crate::ir::{Extensions, FILTERS_PER_UNIT, Filter, Lexed, Name, Token, Warnings};
use crate::parser::{Decl, Local, Mention, NameUse, Node, Syntax};
use crate::{lexer, parser};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr;

/// The units of the lexer's storage and of the parser's in a [`Parsed`] of `job`. They are 0 if its
/// text depends on the options, or is too long.
#[inline]
pub(crate) const fn units(job: &Job) -> (usize, usize) {
    /// Authored shaders have a token in three bytes or more.
    const LEAST_BYTES_PER_TOKEN: usize = 2;
    let bytes = joined_len(job.sources);
    match units_for_tokens(bytes / LEAST_BYTES_PER_TOKEN) {
        for_parser @ ..=MAX_UNITS if !job.needs_linking() => (units_for_bytes(bytes), for_parser),
        _ => (0, 0),
    }
}

/// The tokens and nodes of some sources.
pub struct Parsed<'a, const LEXER: usize, const PARSER: usize> {
    sources: &'a [Source<'a>],
    dialect: Dialect,
    /// None after an error, or if the storage was too small. Each variant then reads the sources itself.
    tables: Option<Tables>,
    warnings: Warnings,
    storage: Storage<LEXER, PARSER>,
}

struct Storage<const LEXER: usize, const PARSER: usize> {
    lexer: MaybeUninit<lexer::Fixed<LEXER>>,
    parser: MaybeUninit<parser::Fixed<PARSER>>,
    filters: MaybeUninit<[[Filter; FILTERS_PER_UNIT]; PARSER]>,
}

/// The fields of a [`Lexed`] and of a [`Syntax`], and the diagnostic filters.
struct Tables {
    text: Table<u8>,
    tokens: Table<Token>,
    spellings: Table<Name>,
    nodes: Table<Node>,
    decls: Table<Decl>,
    mentions: Table<Mention>,
    locals: Table<Local>,
    names: Table<NameUse>,
    filters: Table<Filter>,
    extensions: Extensions,
    hides_generator: bool,
    is_in_order: bool,
}

impl<'a, const LEXER: usize, const PARSER: usize> Parsed<'a, LEXER, PARSER> {
    /// Reads the sources of `job` in its dialect.
    #[inline]
    pub(crate) const fn of(job: &Job<'a>) -> Self {
        let mut parsed = Self {
            sources: job.sources,
            dialect: job.choices.dialect,
            tables: None,
            warnings: Warnings::NONE,
            storage: Storage {
                lexer: MaybeUninit::uninit(),
                parser: MaybeUninit::uninit(),
                filters: MaybeUninit::uninit(),
            },
        };
        if LEXER > 0 {
            parsed.tables = parsed.read();
        }
        parsed
    }

    #[inline]
    const fn read(&mut self) -> Option<Tables> {
        let start = &raw const self.storage as *const u8;
        let mut arenas = lexer::Fixed::lend(&mut self.storage.lexer);
        let lexed = match lexer::lex(self.sources, self.dialect, arenas.lend()) {
            Ok(counts) if units_for_tokens(counts.tokens) <= PARSER => counts.view(&arenas, None),
            _ => return None,
        };
        let unused = [[Filter::UNUSED; FILTERS_PER_UNIT]; PARSER];
        let filters = self.storage.filters.write(unused).as_flattened_mut();
        let scratch = parser::Fixed::lend(&mut self.storage.parser);
        let Ok(syntax) = parser::parse(lexed, self.dialect, scratch, filters, &mut self.warnings)
        else {
            return None;
        };
        // SAFETY: the lexer and the parser give parts of what they were lent, which is `storage`.
        unsafe {
            Some(Tables {
                text: Table::of(lexed.text, start),
                tokens: Table::of(lexed.tokens, start),
                spellings: Table::of(lexed.names, start),
                nodes: Table::of(syntax.nodes, start),
                decls: Table::of(syntax.decls, start),
                mentions: Table::of(syntax.mentions, start),
                locals: Table::of(syntax.locals, start),
                names: Table::of(syntax.names, start),
                filters: Table::of(slice(filters, 0, syntax.filters), start),
                extensions: syntax.extensions,
                hides_generator: syntax.hides_generator,
                is_in_order: syntax.is_in_order,
            })
        }
    }

    /// What was read, if anything.
    #[inline]
    pub(crate) const fn front(&self) -> Option<Front<'_>> {
        let Some(tables) = &self.tables else {
            return None;
        };
        let start = &raw const self.storage as *const u8;
        // SAFETY: `read` found the tables in `storage`, which has only moved since, and which is
        // borrowed for as long as the result.
        unsafe {
            Some(Front {
                sources: self.sources,
                dialect: self.dialect,
                lexed: Lexed {
                    text: tables.text.at(start),
                    tokens: tables.tokens.at(start),
                    names: tables.spellings.at(start),
                    origins: None,
                },
                syntax: Syntax {
                    nodes: tables.nodes.at(start),
                    decls: tables.decls.at(start),
                    mentions: tables.mentions.at(start),
                    locals: tables.locals.at(start),
                    names: tables.names.at(start),
                    extensions: tables.extensions,
                    hides_generator: tables.hides_generator,
                    is_in_order: tables.is_in_order,
                    filters: tables.filters.len as u32,
                },
                filters: tables.filters.at(start),
                warnings: &self.warnings,
            })
        }
    }
}

/// Where a table lies in the [`Storage`].
struct Table<T> {
    offset: isize,
    len: usize,
    element: PhantomData<T>,
}

impl<T> Table<T> {
    /// # Safety
    /// `items` is empty, or lies in the storage at `start`.
    #[inline]
    const unsafe fn of(items: &[T], start: *const u8) -> Self {
        let offset = match items {
            [] => 0,
            // SAFETY: both point into the storage.
            _ => unsafe { (items as *const [T] as *const u8).offset_from(start) },
        };
        Self {
            offset,
            len: items.len(),
            element: PhantomData,
        }
    }

    /// # Safety
    /// The storage is at `start` now, and stays there unchanged for `'a`.
    #[inline]
    const unsafe fn at<'a>(&self, start: *const u8) -> &'a [T] {
        match self.len {
            0 => &[],
            // SAFETY: that many elements lie at that offset. A move keeps their alignment.
            len => unsafe {
                &*ptr::slice_from_raw_parts(start.offset(self.offset) as *const T, len)
            },
        }
    }
}
