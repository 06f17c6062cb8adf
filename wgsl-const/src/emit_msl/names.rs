//! Names. An authored name is kept unless Metal could read it as something else.
//!
//! Different names never become equal, because each kind ends or begins in its own way:
//!
//! | Kind | Form | Example |
//! |---|---|---|
//! | kept | neither begins nor ends with `_` | `color` |
//! | reserved, or with `_` at either end | `name_`, or `name_0_` after a digit or `_` | `main_` |
//! | the `N`th to repeat a name | `name_N_` | `i_1_` |
//! | not ASCII | `_Nu` and the name, other bytes as `_hh` | `_0ucaf_c3_a9` |
//! | made up here | begins with `_` and does not end with it | `_1`, `_data_length` |
//!
//! Metal's library is only ever named through `metal::`, so its names are not reserved.

use super::Emitter;
use crate::ir::{FunctionId, Module, Op};
use crate::lexer::{Lexed, Name, NameId, Word};
use crate::support::coded;
use crate::wide::{Piece, Text, Windows, piece, window};

coded! {
    /// How a name is spelled where it repeats no other.
    pub struct Verdict { Unknown, Kept, Underscored, Numbered, Escaped, }
}

/// C++'s and Metal's words, less those that WGSL reserves too, and the lower-case names that Metal
/// declares outside its namespace. Only the first fifteen bytes of a name are compared.
const RESERVED: &[&str] = &[
    "and",
    "and_eq",
    "as_type",
    "assert",
    "bitand",
    "bitor",
    "char16_t",
    "char32_t",
    "char8_t",
    "compl",
    "complex",
    "constant",
    "defined",
    "device",
    "fragment",
    "imaginary",
    "int16_t",
    "int32_t",
    "int64_t",
    "int8_t",
    "intmax_t",
    "intptr_t",
    "kernel",
    "main",
    "metal",
    "not",
    "not_eq",
    "nullptr_t",
    "object_data",
    "offsetof",
    "or",
    "or_eq",
    "private",
    "ptrdiff_t",
    "ray_data",
    "signed",
    "simd",
    "size_t",
    "thread",
    "threadgroup",
    "threadgroup_ima",
    "uint16_t",
    "uint32_t",
    "uint64_t",
    "uint8_t",
    "uintmax_t",
    "uintptr_t",
    "unsigned",
    "vec",
    "vertex",
    "void",
    "wchar_t",
    "xor",
    "xor_eq",
];
/// Each is reserved with every width, also after `packed_` and `vector_`.
const SCALARS: &[&str] = &[
    "bfloat", "bool", "char", "double", "float", "half", "int", "llong", "long", "quad", "short",
    "uchar", "uint", "ullong", "ulong", "ushort",
];
const WIDTHS: &[Piece] = &[
    Piece::EMPTY,
    piece!("2"),
    piece!("3"),
    piece!("4"),
    piece!("8"),
    piece!("16"),
];
/// Functions of Metal's library that WGSL does not have. Like those that it has, they can be found
/// through an argument's type, which would make a call of the user's function ambiguous.
const LIBRARY: &[&str] = &[
    "clz",
    "copysign",
    "ctz",
    "dfdx",
    "dfdy",
    "extract_bits",
    "fabs",
    "faceforward",
    "fmax",
    "fmin",
    "fmod",
    "insert_bits",
    "is_null_texture",
    "isnan",
    "popcount",
    "reverse_bits",
    "rint",
    "rsqrt",
];

const SLOTS: usize = 2039;
const TOP_BITS: u128 = u128::MAX / 0xff * 0x80;

/// The pieces of the reserved names, hashed by their remainder, with linear probing.
static TABLE: [u128; SLOTS] = {
    #[inline]
    const fn insert(table: &mut [u128; SLOTS], name: Piece) {
        let mut slot = (name.0 % SLOTS as u128) as usize;
        while table[slot] != 0 {
            slot = (slot + 1) % SLOTS;
        }
        table[slot] = name.0;
    }
    let mut table = [0; SLOTS];
    let mut lists: &[&[&str]] = &[RESERVED, LIBRARY];
    while let [list, later @ ..] = lists {
        let mut names = *list;
        while let [name, rest @ ..] = names {
            insert(&mut table, Piece::new(name));
            names = rest;
        }
        lists = later;
    }
    let mut scalars = SCALARS;
    while let [scalar, rest @ ..] = scalars {
        let (scalar, mut widths) = (Piece::new(scalar), WIDTHS);
        while let [width, later @ ..] = widths {
            insert(&mut table, join(scalar, *width));
            insert(&mut table, join(piece!("packed_"), join(scalar, *width)));
            insert(&mut table, join(piece!("vector_"), join(scalar, *width)));
            widths = later;
        }
        scalars = rest;
    }
    table
};

/// Two pieces as one, or the empty piece if they do not fit.
#[inline]
pub const fn join(left: Piece, right: Piece) -> Piece {
    let len = left.0 >> 120;
    if len + (right.0 >> 120) > 15 {
        return Piece(0);
    }
    Piece(left.0 + (right.0 << 8 >> 8 << (8 * len)) + (right.0 >> 120 << 120))
}

/// A number in decimal.
#[inline]
pub const fn decimal(mut number: u32) -> Piece {
    let (mut digits, mut len) = (0, 0);
    loop {
        digits = digits << 8 | (number % 10) as u128 | 0x30;
        len += 1 << 120;
        number /= 10;
        if number == 0 {
            return Piece(digits | len);
        }
    }
}

#[inline]
const fn judge(lexed: &Lexed, name: &Name, is_function: bool) -> Verdict {
    let mut key = name.piece.0;
    if key == 0 {
        key = long_key(lexed, name);
    }
    if key & TOP_BITS != 0 {
        return Verdict::Escaped;
    }
    let last = lexed.text[(name.start + name.len) as usize - 1];
    // Among the bytes of names, only a lower-case letter has both bits of 0x60. A name without one
    // could be any of the macros of Metal's headers.
    let reserved = key & key >> 1_u32 & const { TOP_BITS >> 2 } == 0 && name.len > 2
        || key as u8 == b'_'
        || last == b'_'
        || is_function && matches!(name.word, Word::Builtin(_));
    if !reserved {
        let mut slot = (key % const { SLOTS as u128 }) as usize;
        loop {
            let held = TABLE[slot];
            if held == 0 {
                return Verdict::Kept;
            }
            if held == key {
                break;
            }
            slot = (slot + 1) % SLOTS;
        }
    }
    match last {
        b'0'..=b'9' | b'_' => Verdict::Numbered,
        _ => Verdict::Underscored,
    }
}

/// The first fifteen bytes of a longer name as a piece, or `TOP_BITS` if it is not all ASCII.
#[inline]
const fn long_key(lexed: &Lexed, name: &Name) -> u128 {
    let (start, len) = (name.start as usize, name.len as usize);
    let (windows, mut offset) = (Windows::new(lexed.text), 0);
    while offset < len {
        let at = if offset + 16 > len { len - 16 } else { offset };
        if window!(windows, start + at) & TOP_BITS != 0 {
            return TOP_BITS;
        }
        offset += 16;
    }
    window!(windows, start) << 8 >> 8 | 15 << 120
}

#[inline]
const fn suffix(verdict: Verdict, duplicates: u32) -> Piece {
    match (verdict, duplicates) {
        (Verdict::Kept, 0) => Piece::EMPTY,
        (Verdict::Underscored, 0) => piece!("_"),
        _ => join(join(piece!("_"), decimal(duplicates)), piece!("_")),
    }
}

#[inline]
const fn spell(text: &mut Text, lexed: &Lexed, name: NameId, verdict: Verdict, duplicates: u32) {
    if let Verdict::Escaped = verdict {
        escape(text, lexed, name, duplicates);
    } else {
        let name = &lexed.names[name.0 as usize];
        text.copy(
            Windows::new(lexed.text),
            name.start as usize,
            name.len as usize,
        );
        text.put(suffix(verdict, duplicates));
    }
}

#[inline]
const fn escape(text: &mut Text, lexed: &Lexed, name: NameId, duplicates: u32) {
    text.put(join(join(piece!("_"), decimal(duplicates)), piece!("u")));
    let mut bytes = lexed.spelling(name);
    while let [byte, rest @ ..] = bytes {
        let hex = b"0123456789abcdef";
        match *byte {
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => text.put(Piece(*byte as u128 | 1 << 120)),
            byte => {
                let (high, low) = (
                    hex[byte as usize >> 4] as u128,
                    hex[byte as usize & 15] as u128,
                );
                text.put(Piece(b'_' as u128 | high << 8 | low << 16 | 3 << 120));
            }
        }
        bytes = rest;
    }
}

/// Writes the name that an entry point has in MSL.
#[inline]
pub const fn write_entry_name(module: &Module, entry: FunctionId, text: &mut Text) {
    let (lexed, name) = (&module.lexed, module.functions[entry.0 as usize].name);
    spell(
        text,
        lexed,
        name,
        judge(lexed, &lexed.names[name.0 as usize], true),
        0,
    );
}

impl Emitter<'_> {
    /// Judges the names of functions first, since more is reserved for them.
    #[inline]
    pub(super) const fn name_functions(&mut self) {
        let (lexed, mut functions) = (&self.module.lexed, self.module.functions);
        while let [function, rest @ ..] = functions {
            let name = function.name.0 as usize;
            if function.live {
                self.verdicts[name] = judge(lexed, &lexed.names[name], true);
                self.taken[name] = 1;
            }
            functions = rest;
        }
    }

    /// The spelling of a name, or the empty piece if it is too long.
    #[inline]
    pub(super) const fn name_text(&mut self, name: NameId, duplicates: u32) -> Piece {
        let index = name.0 as usize;
        let entry = &self.names[index];
        let verdict = &mut self.verdicts[index];
        if let Verdict::Unknown = *verdict {
            *verdict = judge(&self.module.lexed, entry, false);
        }
        match *verdict {
            Verdict::Kept if duplicates == 0 => entry.piece,
            _ if entry.piece.0 == 0 => entry.piece,
            Verdict::Escaped => Piece(0),
            verdict => join(entry.piece, suffix(verdict, duplicates)),
        }
    }

    #[inline]
    pub(super) const fn put_name(&mut self, name: NameId, duplicates: u32) {
        let text = self.name_text(name, duplicates);
        if text.0 != 0 {
            return self.text.put(text);
        }
        spell(
            &mut self.text,
            &self.module.lexed,
            name,
            self.verdicts[name.0 as usize],
            duplicates,
        );
    }

    /// Names the parameter, `var` or `let` at `at`.
    #[inline]
    pub(super) const fn name_local(&mut self, at: u32, duplicates: u32) {
        let name = self.tokens[self.values[at as usize].token.0 as usize].name;
        self.texts[at as usize] = self.name_text(name, duplicates + self.taken[name.0 as usize]);
    }

    /// Writes `before`, and then the name of a value that has one.
    #[inline]
    pub(super) const fn put_value_after(&mut self, before: Piece, value: u32) {
        let text = self.texts[value as usize];
        self.text.put_pair(before, text);
        if text.0 == 0 {
            self.put_long_name(value);
        }
    }

    /// Writes the name of a value that has one.
    #[inline]
    pub(super) const fn put_value(&mut self, value: u32) {
        let text = self.texts[value as usize];
        if text.0 != 0 {
            self.text.put(text)
        } else {
            self.put_long_name(value)
        }
    }

    #[inline]
    const fn put_long_name(&mut self, value: u32) {
        let inst = &self.values[value as usize];
        match inst.op {
            Op::Global(global) => self.put_name(self.module.globals[global.0 as usize].name, 0),
            Op::Param { duplicates, .. }
            | Op::Var { duplicates, .. }
            | Op::Let { duplicates, .. } => {
                let name = self.module.lexed.name_of(inst.token);
                self.put_name(name, duplicates + self.taken[name.0 as usize]);
            }
            _ => panic!("only a declaration has a name"),
        }
    }

    /// Writes the name of a member. In C++ it would hide a structure of that name.
    #[inline]
    pub(super) const fn put_field(&mut self, member: usize) {
        let text = self.fields[member].text;
        if text.0 != 0 {
            return self.text.put(text);
        }
        let name = self.module.members[member].name;
        let duplicates = self.struct_names[name.0 as usize] as u32;
        let text = self.name_text(name, duplicates);
        self.fields[member].text = text;
        if text.0 != 0 {
            self.text.put(text)
        } else {
            self.put_name(name, duplicates)
        }
    }

    /// A new name within the function.
    #[inline]
    pub(super) const fn temporary(&mut self) -> Piece {
        self.temporaries += 1;
        join(piece!("_"), decimal(self.temporaries))
    }
}
