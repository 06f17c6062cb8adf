//! What lies between tokens: comments, blankspace outside ASCII, and characters that are errors.

use super::{Lexer, each};
use crate::base::unicode::decode;
use crate::base::wide::window;
use crate::ir::diagnostic::{Arg, Code, Diagnostic, Place};

impl Lexer<'_> {
    /// Skips to the line break that ends the comment at `at`.
    #[inline]
    pub(super) const fn skip_line_comment(&mut self, mut at: usize) -> usize {
        let windows = self.windows;
        loop {
            // Control characters and bytes outside ASCII need a closer look.
            let bytes = window!(windows, at);
            let low = bytes & 0x7f7f_7f7f_7f7f_7f7f_7f7f_7f7f_7f7f_7f7f;
            let printable = low + 0x7272_7272_7272_7272_7272_7272_7272_7272; // from 0x0e
            let notable = (bytes | !printable) & 0x8080_8080_8080_8080_8080_8080_8080_8080;
            if let 0 = notable {
                at += 16;
                continue;
            }
            // One bit for each byte before the first notable one, added up by casting out 255s.
            let before = ((notable - 1) & !notable) >> 7_u32;
            at += ((before & 0x0101_0101_0101_0101_0101_0101_0101_0101) % 255) as usize;
            match self.text[at] {
                0 | b'\n'..=b'\r' => return at,
                0xc2 if self.text[at + 1] == 0x85 => return at,
                0xe2 if self.text[at + 1] == 0x80 && self.text[at + 2] | 1 == 0xa9 => return at,
                _ => at += 1,
            }
        }
    }

    /// Skips the block comment at `start`, with those nested in it.
    #[inline]
    pub(super) const fn skip_block_comment(&mut self, start: usize) -> usize {
        let windows = self.windows;
        let (mut at, mut depth) = (start + 2, 1);
        loop {
            // `*` and `/` differ in two bits, so one test finds both, and two harmless others.
            let bytes = window!(windows, at);
            let low = bytes & const { each(0x7f) };
            let delimiters =
                !(((low | const { each(0x05) }) ^ const { each(b'/') }) + const { each(0x7f) });
            let notable =
                (delimiters | !(low + const { each(0x7f) })) & !bytes & const { each(0x80) };
            if notable == 0 {
                at += 16;
                continue;
            }
            at += ((((notable - 1) & !notable) >> 7 & const { each(1) }) % 255) as usize;
            match (window!(windows, at) as u16).to_le_bytes() {
                [b'*', b'/'] if depth == 1 => return at + 2,
                [b'*', b'/'] => (at, depth) = (at + 2, depth - 1),
                [b'/', b'*'] => (at, depth) = (at + 2, depth + 1),
                [0, _] if at == self.end => {
                    let place = Place::Bytes(start as u32, start as u32 + 2);
                    let text = "this block comment is never closed";
                    let error = Diagnostic::placed(Code::UnterminatedComment, place, text);
                    return self
                        .fail(error.help("block comments nest: each `/*` needs its own `*/`"));
                }
                [0, _] => return at,
                _ => at += 1,
            }
        }
    }

    /// Whether the first token from `at` on is `;` or `)`. Only before those is `--` one token:
    /// `a--b` subtracts `-b`.
    #[inline]
    pub(super) const fn ends_statement(&mut self, mut at: usize) -> bool {
        loop {
            at = match (self.text[at], self.text[at + 1]) {
                (b'\t'..=b'\r' | b' ', _) => at + 1,
                (b'/', b'/') => self.skip_line_comment(at),
                (b'/', b'*') => self.skip_block_comment(at),
                (0x80.., _) => match decode(self.text.split_at(at).1) {
                    (character, len) if is_blank(character) => at + len,
                    _ => return false,
                },
                (first, _) => return matches!(first, b';' | b')'),
            };
        }
    }

    /// Deals with what starts no token: skips blankspace, or reports the character.
    #[inline]
    pub(super) const fn skip_unusual(&mut self, at: usize) -> usize {
        if self.error.is_some() {
            return self.end;
        }
        let rest = self.text.split_at(at).1;
        let (character, len) = decode(rest);
        let place = Place::Bytes(at as u32, (at + len) as u32);
        let error = match character {
            _ if is_blank(character) => return at + len,
            0x23 => preprocessor_directive(rest, at),
            _ => {
                let text = "the character U+{0} is not allowed here";
                Diagnostic::placed(Code::InvalidCharacter, place, text)
                    .with(Arg::CodePoint(character))
                    .help(advice(character))
            }
        };
        self.fail(error)
    }
}

/// Whether a character outside ASCII is blankspace.
#[inline]
const fn is_blank(character: u32) -> bool {
    matches!(character, 0x85 | 0x200e | 0x200f | 0x2028 | 0x2029)
}

#[inline]
const fn advice(character: u32) -> &'static str {
    match character {
        0 => {
            "a null character is not allowed even in a comment; if the file is UTF-16, save it as UTF-8"
        }
        0x22 | 0x27 => "WGSL has no strings or characters",
        0x3f => "WGSL has no `?:` operator; use `select(if_false, if_true, condition)`",
        0xa0 | 0x2000..=0x200b | 0x202f | 0x3000 | 0xfeff => {
            "it is invisible, but not blankspace to WGSL; delete it or use a plain space"
        }
        0x2010..=0x2015 | 0x2212 => "it looks like a minus sign; use `-`",
        _ => "",
    }
}

/// The error for a `#` at `at`, with which `rest` starts.
#[inline]
const fn preprocessor_directive(rest: &[u8], at: usize) -> Diagnostic {
    let mut len = 1;
    while rest[len].is_ascii_alphabetic() && len < 24 {
        len += 1;
    }
    let help = match rest.split_at(len).0 {
        b"#import" | b"#include" => {
            "WESL writes `import package::module::item;`, in a `.wesl` file"
        }
        b"#define" => "use a `const`, or WESL's `constants::NAME` for a value from Rust",
        b"#if" | b"#ifdef" => {
            "WESL writes `@if(FLAG)` before a declaration, a statement or a block"
        }
        b"#ifndef" => "WESL writes `@if(!FLAG)` before a declaration, a statement or a block",
        b"#else" | b"#elif" | b"#endif" => {
            "WESL writes `@elif(FLAG)` and `@else`, and has no `#endif`"
        }
        _ => {
            "WESL has `import` for shared code, `@if(FLAG)` for conditions and `constants::NAME` for values"
        }
    };
    let place = Place::Bytes(at as u32, (at + len) as u32);
    let text = "this is a preprocessor directive, and WGSL has no preprocessor";
    Diagnostic::placed(Code::ForeignSyntax, place, text).help(help)
}
