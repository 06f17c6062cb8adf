//! The way back from a linked text to what its authors wrote.
//!
//! An *authored offset* counts through [`Origins::sources`] as if they were joined.

use super::source::{Source, joined_len};
use super::support::{equal, slice};

/// A stretch of the linked text, from `at` up to the next, and the authored bytes it comes from.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub at: u32,
    pub start: u32,
    pub end: u32,
    /// Whether it is a copy of them, and not a name or a value in their place.
    pub verbatim: bool,
}

/// Bytes of [`Origins::words`].
#[derive(Clone, Copy, Debug)]
pub struct Wording {
    pub start: u32,
    pub len: u32,
}

impl Wording {
    pub const EMPTY: Self = Self { start: 0, len: 0 };
}

/// A declaration that the linked text calls `NAME_N`, where `N - 1` is its place among the renames.
#[derive(Clone, Copy)]
pub struct Rename {
    pub linked: Wording,
    /// The authored name, with its module's path if another of its kind has that name too.
    pub shown: Wording,
}

/// Where the parts of a linked text come from.
#[derive(Clone, Copy)]
pub struct Origins<'a> {
    /// The modules that were read, the root first.
    pub sources: &'a [Source<'a>],
    /// For each, the authored offset of what first led to it; `None` for the root.
    pub importers: &'a [Option<u32>],
    /// Sorted. There are none if linking failed, and then places are authored offsets already.
    pub stretches: &'a [Stretch],
    pub renames: &'a [Rename],
    /// What the linker wrote.
    pub words: &'a [u8],
    /// If the lint asks, a bit for each setting that is a flag which no condition of those modules has.
    #[cfg(feature = "lints")]
    pub unread_flags: u128,
}

/// The imports that led from the root to a source, the nearest first.
pub struct Importers<'a> {
    origins: &'a Origins<'a>,
    /// The source reached so far, and its authored offset.
    source: usize,
    start: usize,
}

impl<'a> Importers<'a> {
    #[inline]
    pub const fn of(origins: &'a Origins<'a>, source: usize) -> Self {
        let start = joined_len(origins.sources.split_at(source).0);
        Self {
            origins,
            source,
            start,
        }
    }

    /// The next importer, with the offset in it. Each comes before what it imports, so one pass
    /// backwards finds them all.
    #[inline]
    pub const fn pop_first(&mut self) -> Option<(Source<'a>, usize)> {
        let Some(offset) = self.origins.importers[self.source] else {
            return None;
        };
        while self.start > offset as usize {
            self.source -= 1;
            self.start -= self.origins.sources[self.source].text.len() + 1;
        }
        Some((
            self.origins.sources[self.source],
            offset as usize - self.start,
        ))
    }
}

impl<'a> Origins<'a> {
    #[inline]
    pub const fn wording(&self, wording: Wording) -> &'a [u8] {
        slice(self.words, wording.start, wording.len)
    }

    /// What messages and reflection call the declaration that the linked text spells so, if the
    /// linker made that spelling up.
    #[inline]
    pub const fn shown(&self, spelling: &'a [u8]) -> Option<&'a [u8]> {
        const MOST_UNIT: usize = 1_000_000_000;
        let (mut rest, mut number, mut unit) = (spelling, 0, 1);
        while let ([earlier @ .., digit @ b'0'..=b'9'], ..MOST_UNIT) = (rest, unit) {
            number += (*digit - b'0') as usize * unit;
            (rest, unit) = (earlier, unit * 10);
        }
        if number > 0 && number <= self.renames.len() {
            let rename = self.renames[number - 1];
            if equal(self.wording(rename.linked), spelling) {
                return Some(self.wording(rename.shown));
            }
        }
        None
    }

    /// The authored offsets of the linked bytes from `start` up to `end`.
    #[inline]
    pub const fn authored(&self, start: u32, end: u32) -> (u32, u32) {
        if self.stretches.is_empty() {
            return (start, end);
        }
        let first = self.stretch(start);
        let last = self.stretch(if end > start { end - 1 } else { start });
        (first.place(start, first.start), last.place(end, last.end))
    }

    /// Whether a condition was cut from between two offsets in one linked declaration.
    #[cfg(feature = "lints")]
    #[inline]
    pub const fn has_cut(&self, start: u32, end: u32) -> bool {
        let (mut at, last) = (self.stretch_index(start), self.stretch_index(end));
        while at < last && self.stretches[at].end == self.stretches[at + 1].start {
            at += 1;
        }
        at < last
    }

    #[inline]
    const fn stretch(&self, offset: u32) -> Stretch {
        self.stretches[self.stretch_index(offset)]
    }

    #[inline]
    const fn stretch_index(&self, offset: u32) -> usize {
        let (mut low, mut high) = (0, self.stretches.len());
        while low + 1 < high {
            let middle = (low + high) / 2;
            if self.stretches[middle].at <= offset {
                low = middle;
            } else {
                high = middle;
            }
        }
        low
    }
}

impl Stretch {
    /// The authored offset of a linked one, or `otherwise` if this is no copy.
    #[inline]
    const fn place(self, offset: u32, otherwise: u32) -> u32 {
        match self.start + offset.saturating_sub(self.at) {
            _ if !self.verbatim => otherwise,
            authored if authored < self.end => authored,
            _ => self.end,
        }
    }
}
