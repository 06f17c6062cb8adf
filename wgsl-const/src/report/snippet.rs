//! Showing a place in a source: its line, and carets that stand under the right characters.

use crate::base::message::Message;
use crate::base::source::line_break;
use crate::base::unicode::decode;

/// Characters shown before the carets, and after their start, of a long line.
const SHOWN_BEFORE: usize = 60;
const SHOWN_AFTER: usize = 100;
const TAB_WIDTH: usize = 4;

/// Where a byte of a source is.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// The line, from 1.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
    /// The offset at which the line starts.
    line_start: usize,
}

impl Position {
    /// Finds the byte at `offset` of `text`.
    #[inline]
    pub const fn of(text: &[u8], offset: usize) -> Self {
        let mut at = if let [0xef, 0xbb, 0xbf, ..] = text {
            3
        } else {
            0
        };
        let mut position = Self {
            line: 1,
            column: 1,
            line_start: at,
        };
        while at < offset {
            let byte = text[at];
            let break_len = match byte {
                b'\n'..=b'\r' | 0xc2 | 0xe2 => line_break(text.split_at(at).1),
                _ => 0,
            };
            if break_len > 0 && at + break_len <= offset {
                at += break_len;
                position = Self {
                    line: position.line + 1,
                    column: 1,
                    line_start: at,
                };
            } else {
                position.column += (byte & 0xc0 != 0x80) as u32;
                at += 1;
            }
        }
        position
    }
}

/// The columns that a terminal gives a character.
#[inline]
const fn width(character: u32) -> usize {
    match character {
        0x300..=0x36f
        | 0x483..=0x489
        | 0x591..=0x5bd
        | 0x5c1..=0x5c2
        | 0x610..=0x61a
        | 0x64b..=0x65f
        | 0x941..=0x948
        | 0x94d
        | 0x1ab0..=0x1aff
        | 0x1dc0..=0x1dff
        | 0x200b..=0x200d
        | 0x20d0..=0x20ff
        | 0x3099..=0x309a
        | 0xfe00..=0xfe0f
        | 0xfe20..=0xfe2f => 0,
        0x1100..=0x115f
        | 0x2e80..=0x303e
        | 0x3041..=0xa4cf
        | 0xac00..=0xd7a3
        | 0xf900..=0xfaff
        | 0xfe30..=0xfe6f
        | 0xff00..=0xff60
        | 0xffe0..=0xffe6
        | 0x1f300..=0x1f64f
        | 0x1f680..=0x1f6ff
        | 0x1f900..=0x1faff
        | 0x20000..=0x3fffd => 2,
        _ => 1,
    }
}

/// Appends one character so that it cannot control the terminal, and returns its width.
#[inline]
const fn write_character(out: &mut Message, character: u32, bytes: &[u8]) -> usize {
    match character {
        9 => {
            out.repeat(" ", TAB_WIDTH);
            TAB_WIDTH
        }
        0..0x20 | 0x7f..0xa0 | 0x200e..=0x200f | 0x202a..=0x202e | 0x2066..=0x2069 | 0xfeff => {
            out.text("\u{fffd}");
            1
        }
        _ => {
            out.bytes(bytes);
            width(character)
        }
    }
}

/// Appends text from outside the shader, such as a file's name, without control characters.
#[inline]
pub const fn write_plain(out: &mut Message, mut text: &[u8]) {
    while !text.is_empty() {
        let (character, len) = decode(text);
        let (bytes, rest) = text.split_at(len);
        write_character(out, character, bytes);
        text = rest;
    }
}

/// Appends the line at `position`, with carets under the bytes from `start` to `end`.
#[inline]
pub const fn write_snippet(
    out: &mut Message,
    text: &[u8],
    position: Position,
    (start, end): (usize, usize),
    gutter: usize,
) {
    out.repeat(" ", gutter).text(" |\n");
    out.repeat(" ", gutter - digits(position.line))
        .number(position.line as i64)
        .text(" | ");
    let mut at = position.line_start;
    let (mut indent, mut carets, mut after) = (0, 0, 0);
    if position.column as usize > SHOWN_BEFORE + 20 {
        let mut kept = 0;
        at = start;
        while kept < SHOWN_BEFORE {
            at -= 1;
            kept += (text[at] & 0xc0 != 0x80) as usize;
        }
        out.text("…");
        indent = 1;
    }
    while at < text.len() && line_break(text.split_at(at).1) == 0 {
        if after == SHOWN_AFTER {
            out.text("…");
            break;
        }
        let rest = text.split_at(at).1;
        let (character, len) = decode(rest);
        let width = write_character(out, character, rest.split_at(len).0);
        if at < start {
            indent += width;
        } else {
            after += 1;
            carets += if at < end { width } else { 0 };
        }
        at += len;
    }
    out.text("\n")
        .repeat(" ", gutter)
        .text(" | ")
        .repeat(" ", indent);
    out.repeat("^", if carets == 0 { 1 } else { carets })
        .text("\n");
}

/// The decimal digits in a line number.
#[inline]
pub const fn digits(line: u32) -> usize {
    line.ilog10() as usize + 1
}
