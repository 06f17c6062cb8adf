//! The authored line of each token, for the projections that keep lines.

use super::Lexed;
use crate::base::limits::TOKENS_PER_UNIT;
use crate::base::source::{Source, joined_len, line_break, locate};
use crate::base::support::arenas;
use crate::base::wide::{Piece, Text, piece};

arenas! {
    lines: Line = Line::NONE; TOKENS_PER_UNIT,
    /// The line at every so many bytes of the joined sources.
    milestones: u32 = 0; TOKENS_PER_UNIT,
}

/// A line of one source.
#[derive(Clone, Copy)]
pub struct Line {
    pub source: u32,
    /// From 1.
    pub number: u32,
}

impl Line {
    pub const NONE: Self = Self {
        source: 0,
        number: 0,
    };

    #[inline]
    pub const fn is(self, other: Self) -> bool {
        self.number == other.number && self.source == other.source
    }
}

/// Where a module's tokens were written.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    /// The authored sources.
    pub sources: &'a [Source<'a>],
    /// By token.
    pub of: &'a [Line],
}

impl<'a> Lines<'a> {
    /// Finds the lines of `lexed`, which was made of `sources` unless it was linked.
    #[inline]
    pub const fn new(lexed: &Lexed<'a>, mut sources: &'a [Source<'a>], room: Arenas<'a>) -> Self {
        if let Some(origins) = lexed.origins {
            sources = origins.sources;
        }
        // A linked text jumps about in its sources, so each count starts from a milestone.
        let stride = joined_len(sources) / room.milestones.len() + 1;
        let (mut rest, mut base) = (sources, 0_usize);
        while let [source, later @ ..] = rest {
            let (text, mut at, mut number) = (source.text.as_bytes(), 0, 1);
            let mut milestone = base.div_ceil(stride);
            while milestone * stride <= base + text.len() {
                number += breaks(text, at, milestone * stride - base);
                (at, room.milestones[milestone]) = (milestone * stride - base, number);
                milestone += 1;
            }
            (rest, base) = (later, base + text.len() + 1);
        }
        let (mut index, mut source, mut base) = (0, 0, 0);
        while index < lexed.tokens.len() {
            let start = lexed.tokens[index].start;
            let at = match lexed.origins {
                Some(origins) => origins.authored(start, start).0,
                None => start,
            } as usize;
            if at < base || at > base + sources[source].text.len() {
                let found = locate(sources, at as u32);
                (source, base) = (found.0, at - found.1);
            }
            let (from, number) = match at / stride * stride {
                nearest if nearest >= base => (nearest - base, room.milestones[at / stride]),
                _ => (0, 1),
            };
            let number = number + breaks(sources[source].text.as_bytes(), from, at - base);
            room.lines[index] = Line {
                source: source as u32,
                number,
            };
            index += 1;
        }
        Self {
            sources,
            of: room.lines,
        }
    }

    /// Writes `#line 12 "name"`, or if not `is_named`, the source's index for its name.
    #[inline]
    pub const fn put_directive(&self, out: &mut Text, line: Line, is_named: bool) {
        out.put_pair(piece!("#line "), Piece::decimal(line.number));
        if is_named {
            out.put(piece!(" "));
            put_quoted(out, self.sources[line.source as usize].name);
        } else {
            out.put_pair(piece!(" "), Piece::decimal(line.source));
        }
    }
}

/// Writes a source's name in quotes, without what a preprocessor could take for anything else.
#[inline]
pub const fn put_quoted(out: &mut Text, name: &str) {
    let mut rest = name.as_bytes();
    out.put(piece!("\""));
    while let [byte, later @ ..] = rest {
        let (byte, later) = match (*byte, line_break(rest)) {
            (b'\\', _) => (b'/', later),
            (_, len @ 1..) => (b'_', rest.split_at(len).1),
            (..b' ' | b'"' | b'?' | b'[' | 0x7f, _) => (b'_', later),
            (byte, _) => (byte, later),
        };
        out.put(Piece::of_byte(byte));
        rest = later;
    }
    out.put(piece!("\""));
}

/// The line breaks of `text` that start from `at` up to `end`.
#[inline]
const fn breaks(text: &[u8], mut at: usize, end: usize) -> u32 {
    let mut count = 0;
    while at < end {
        count += match text[at] {
            b'\n' => (at == 0 || text[at - 1] != b'\r') as u32,
            0x0b..=b'\r' | 0xc2 | 0xe2 => (line_break(text.split_at(at).1) != 0) as u32,
            _ => 0,
        };
        at += 1;
    }
    count
}
