//! Writes the linked text, and notes where each stretch of it comes from.

use super::index::Kind;
use super::modules::CONSTANTS;
use super::reach::Change;
use super::resolve::Target;
use super::{Linked, Linker};
use crate::base::choices::{Constant, Setting};
use crate::base::origins::{Stretch, Wording};
use crate::base::support::{DONE, attempt, copy_to, slice};

impl Linker<'_, '_> {
    /// Appends bytes. Past the room it stores nothing but goes on counting.
    #[inline]
    pub(super) const fn put(&mut self, bytes: &[u8]) {
        let at = self.counts.words;
        self.counts.words += bytes.len();
        if self.counts.words <= self.tables.words.len() {
            copy_to(self.tables.words, at, bytes);
        }
    }

    #[inline]
    const fn put_byte(&mut self, byte: u8) {
        if self.counts.words < self.tables.words.len() {
            self.tables.words[self.counts.words] = byte;
        }
        self.counts.words += 1;
    }

    #[inline]
    pub(super) const fn put_number(&mut self, number: u64) {
        self.put_digits(number, 10);
    }

    #[inline]
    const fn put_digits(&mut self, number: u64, radix: u64) {
        let mut unit = 1;
        while number / unit >= radix {
            unit *= radix;
        }
        while unit > 0 {
            self.put_byte(b"0123456789abcdef"[(number / unit % radix) as usize]);
            unit /= radix;
        }
    }

    /// Appends a file's path without its ending as a path of modules.
    #[inline]
    pub(super) const fn put_stem(&mut self, mut stem: &[u8]) {
        while let [byte, rest @ ..] = stem {
            match *byte {
                b'/' => self.put(b"::"),
                byte => self.put_byte(byte),
            }
            stem = rest;
        }
    }

    /// Appends the path of a module, or the name of a root that is given as text.
    #[inline]
    pub(super) const fn put_module(&mut self, module: usize) {
        let Some(file) = self.shelves.modules[module].file else {
            return self.put(self.root_name().as_bytes());
        };
        self.put(self.choices.packages[file.0].name.as_bytes());
        if let stem @ [_, ..] = self.stem_of(file) {
            self.put(b"::");
            self.put_stem(stem);
        }
    }

    /// Appends the path of the module that declares `target`.
    #[inline]
    pub(super) const fn put_home(&mut self, target: Target) {
        match target {
            Target::Item(module, _) => self.put_module(module),
            Target::Constant(_) => self.put(CONSTANTS),
        }
    }

    /// What was appended from `start` on; nothing if it did not fit.
    #[inline]
    pub(super) const fn wording_from(&self, start: usize) -> Wording {
        if self.counts.words > self.tables.words.len() {
            return Wording::EMPTY;
        }
        Wording {
            start: start as u32,
            len: (self.counts.words - start) as u32,
        }
    }

    /// Writes the directives, then the root's items in their order, then the others.
    #[inline]
    pub(super) const fn write_text(&mut self) -> Linked {
        self.text_start = self.counts.words;
        let mut number = 1;
        while number < self.counts.reached {
            if let Kind::Directive = self.tables.reached[number].kind {
                attempt!(self.write_reached(number));
            }
            number += 1;
        }
        let root = &self.shelves.modules[0];
        let (mut rest, mut mark) = (root.index.items, root.marks.items);
        while let [item, later @ ..] = rest {
            if self.tables.marks[mark] != 0 && !matches!(item.kind, Kind::Directive) {
                attempt!(self.write_reached(self.tables.marks[mark] as usize));
            }
            (rest, mark) = (later, mark + 1);
        }
        number = 1;
        while number < self.counts.reached {
            let reached = &self.tables.reached[number];
            if !matches!(
                (reached.kind, reached.target),
                (Kind::Directive, _) | (_, Target::Item(0, _))
            ) {
                attempt!(self.write_reached(number));
            }
            number += 1;
        }
        if self.counts.words > self.tables.words.len() {
            return self.out_of_room("the linked text");
        }
        DONE
    }

    #[inline]
    const fn write_reached(&mut self, number: usize) -> Linked {
        let (module, item) = match self.tables.reached[number].target {
            Target::Item(module, item) => (module, item),
            Target::Constant(place) => return self.write_constant(number, place),
        };
        let own = &self.shelves.modules[module];
        let (text, base, item) = (own.text, own.base, &own.index.items[item as usize]);
        let (mut at, end) = (
            self.tables.reached[number - 1].edits_end,
            self.tables.reached[number].edits_end,
        );
        let mut from = item.start;
        while at < end {
            let edit = self.tables.edits[at];
            at += 1;
            let named = match edit.change {
                Change::Name(named) if self.tables.reached[named as usize].rename == 0 => continue,
                Change::Name(named) | Change::Replace(named) => Some(named),
                Change::Cut => None,
                Change::Brace(condition) if self.is_opened(module, condition) => None,
                Change::Brace(_) | Change::Unknown(_) => continue,
            };
            if from < edit.start {
                attempt!(self.begin(base + from, base + edit.start, true));
                self.put(slice(text, from, edit.start - from));
            }
            from = edit.end;
            match named {
                Some(named) => {
                    attempt!(self.begin(base + edit.start, base + edit.end, false));
                    self.put_name(named as usize);
                }
                None => self.put_byte(b' '),
            }
        }
        attempt!(self.begin(base + from, base + item.end, true));
        self.put(slice(text, from, item.end - from));
        self.put_byte(b'\n');
        DONE
    }

    /// Starts a stretch that comes from these authored bytes.
    #[inline]
    const fn begin(&mut self, start: u32, end: u32, verbatim: bool) -> Linked {
        if self.counts.stretches == self.tables.stretches.len() {
            return self.out_of_room("the linked text");
        }
        let at = (self.counts.words - self.text_start) as u32;
        self.tables.stretches[self.counts.stretches] = Stretch {
            at,
            start,
            end,
            verbatim,
        };
        self.counts.stretches += 1;
        DONE
    }

    #[inline]
    const fn put_name(&mut self, number: usize) {
        let reached = &self.tables.reached[number];
        let rename = reached.rename;
        self.put(self.spelling(reached.name.0, reached.name.1));
        if rename != 0 {
            self.put_byte(b'_');
            self.put_number(rename as u64);
        }
    }

    /// Declares a constant of the options. Its place is where a module first spells its name.
    #[inline]
    const fn write_constant(&mut self, number: usize, place: usize) -> Linked {
        let Setting::Constant { value, .. } = self.choices.settings[place] else {
            return DONE;
        };
        let (module, name) = self.tables.reached[number].name;
        let (base, name) = (
            self.shelves.modules[module].base,
            self.shelves.modules[module].index.names[name as usize],
        );
        attempt!(self.begin(base + name.start, base + name.start + name.len, false));
        self.put(b"const ");
        self.put_name(number);
        self.put(b" = ");
        match value {
            Constant::Bool(true) => self.put(b"true"),
            Constant::Bool(false) => self.put(b"false"),
            Constant::Int(value) => self.put_integer(value, i64::MIN, b""),
            Constant::I32(value) => self.put_integer(value as i64, i32::MIN as i64, b"i"),
            Constant::U32(value) => self.put_integer(value as i64, i64::MIN, b"u"),
            Constant::Float(value) if value.is_finite() => self.put_float(value, b""),
            Constant::F32(value) if value.is_finite() => self.put_float(value as f64, b"f"),
            Constant::Literal(text) if is_literal(text.as_bytes()) => self.put(text.as_bytes()),
            Constant::Float(_) | Constant::F32(_) => {
                return self.bad_constant(number, "a finite number");
            }
            Constant::Literal(_) => return self.bad_constant(number, "one literal of WGSL"),
        }
        self.put(b";\n");
        DONE
    }

    /// Appends an integer. The `least` of its type has no literal.
    #[inline]
    const fn put_integer(&mut self, value: i64, least: i64, suffix: &[u8]) {
        if value < 0 {
            self.put_byte(b'-');
        }
        self.put_number(value.unsigned_abs() - (value == least) as u64);
        self.put(suffix);
        if value == least {
            self.put(b" - 1");
        }
    }

    /// Appends a finite float exactly, in hexadecimal.
    #[inline]
    const fn put_float(&mut self, value: f64, suffix: &[u8]) {
        const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        const LEAST_EXPONENT: i64 = f64::MIN_EXP as i64 - f64::MANTISSA_DIGITS as i64;
        let magnitude = value.abs().to_bits();
        let (digits, exponent) = match magnitude >> FRACTION_BITS {
            0 => (magnitude, LEAST_EXPONENT),
            biased => (
                magnitude - ((biased - 1) << FRACTION_BITS),
                LEAST_EXPONENT + biased as i64 - 1,
            ),
        };
        self.put(if value.is_sign_negative() {
            b"-0x"
        } else {
            b"0x"
        });
        self.put_digits(digits, 16);
        self.put_byte(b'p');
        self.put_integer(exponent, i64::MIN, suffix);
    }
}

/// Whether text is `true`, `false` or at most one number, perhaps negated. The lexer checks the rest.
#[inline]
const fn is_literal(text: &[u8]) -> bool {
    let (mut rest, exponent) = match text {
        b"true" | b"false" => return true,
        [b'-', b'0', b'x' | b'X', rest @ ..] | [b'0', b'x' | b'X', rest @ ..] => (rest, b'p'),
        [b'-', b'0'..=b'9' | b'.', rest @ ..] | [b'0'..=b'9' | b'.', rest @ ..] => (rest, b'e'),
        _ => return false,
    };
    loop {
        rest = match rest {
            [] => return true,
            [letter, b'+' | b'-', later @ ..] if letter.to_ascii_lowercase() == exponent => later,
            [b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.', later @ ..] => later,
            _ => return false,
        };
    }
}
