//! Names. An authored name is kept unless the target could read it as something else.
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

use super::Writer;
use crate::base::support::coded;
use crate::base::wide::{Piece, Text, Windows, piece, piece_of, window};
use crate::ir::{FunctionId, Lexed, Module, Name, NameId, Op, Type, TypeId, TypeKind, Word};

coded! {
    /// How a name is spelled where it repeats no other.
    pub struct Verdict { Unknown, Kept, Underscored, Numbered, Escaped, }
}

const SLOTS: usize = 2039;
const TOP_BITS: u128 = u128::MAX / 0xff * 0x80;

/// The names that a target reserves: their pieces, hashed by remainder, with linear probing. Only
/// the first fifteen bytes of a name are compared.
pub struct Reserved([u128; SLOTS]);

impl Reserved {
    pub const NONE: Self = Self([0; SLOTS]);

    #[inline]
    pub const fn add(&mut self, name: Piece) {
        let mut slot = (name.0 % SLOTS as u128) as usize;
        while self.0[slot] != 0 {
            slot = (slot + 1) % SLOTS;
        }
        self.0[slot] = name.0;
    }

    #[inline]
    pub const fn add_all(&mut self, mut names: &[&str]) {
        while let [name, rest @ ..] = names {
            self.add(Piece::new(name));
            names = rest;
        }
    }
}

#[inline]
const fn judge(table: &Reserved, lexed: &Lexed, name: &Name, is_function: bool) -> Verdict {
    let mut key = name.piece.0;
    if key == 0 {
        key = long_key(lexed, name);
    }
    if key & TOP_BITS != 0 {
        return Verdict::Escaped;
    }
    let last = lexed.text[(name.start + name.len) as usize - 1];
    // Among the bytes of names, only a lower-case letter has both bits of 0x60. A name without one
    // could be any of the macros of the target's headers.
    let reserved = key & key >> 1_u32 & const { TOP_BITS >> 2 } == 0 && name.len > 2
        || key as u8 == b'_'
        || last == b'_'
        || is_function && matches!(name.word, Word::Builtin(_));
    if !reserved {
        let mut slot = (key % const { SLOTS as u128 }) as usize;
        loop {
            let held = table.0[slot];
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
    Piece::of_window(window!(windows, start)).0
}

#[inline]
const fn suffix(verdict: Verdict, duplicates: u32) -> Piece {
    match (verdict, duplicates) {
        (Verdict::Kept, 0) => Piece::EMPTY,
        (Verdict::Underscored, 0) => piece!("_"),
        _ => piece!("_")
            .join(Piece::decimal(duplicates))
            .join(piece!("_")),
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
    text.put(
        piece!("_")
            .join(Piece::decimal(duplicates))
            .join(piece!("u")),
    );
    let mut bytes = lexed.spelling(name);
    while let [byte, rest @ ..] = bytes {
        let hex = b"0123456789abcdef";
        match *byte {
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => text.put(Piece::of_byte(*byte)),
            byte => {
                let (high, low) = (
                    hex[byte as usize >> 4] as u128,
                    hex[byte as usize & 15] as u128,
                );
                text.put(piece_of!(b'_' as u128 | high << 8 | low << 16, 3));
            }
        }
        bytes = rest;
    }
}

/// Writes the name that `function` has in a target with these `reserved` names.
#[inline]
pub const fn write_function_name(
    reserved: &Reserved,
    module: &Module,
    function: FunctionId,
    text: &mut Text,
) {
    let (lexed, name) = (&module.lexed, module.functions[function.0 as usize].name);
    let verdict = judge(reserved, lexed, &lexed.names[name.0 as usize], true);
    spell(text, lexed, name, verdict, 0);
}

impl Writer<'_> {
    /// Names what is declared outside functions. Functions come first: more is reserved for them.
    #[inline]
    pub(super) const fn name_declarations(&mut self) {
        let lexed = &self.module.lexed;
        let mut functions = self.module.functions;
        let mut index = 0;
        while let [function, rest @ ..] = functions {
            let name = function.name.0 as usize;
            if function.live {
                self.verdicts[name] = judge(self.target.reserved, lexed, &lexed.names[name], true);
                self.copies[index] = self.taken[name];
                self.taken[name] += 1;
            }
            (functions, index) = (rest, index + 1);
        }
        let mut globals = self.module.globals;
        while let [global, rest @ ..] = globals {
            if global.live {
                self.texts[global.value.0 as usize] = self.name_text(global.name, 0);
                self.taken[global.name.0 as usize] = 1;
            }
            globals = rest;
        }
        let mut index = TypeId::FIXED;
        let count = self.types.len();
        while index < count {
            let ty = &self.types[index];
            if let TypeKind::Struct { name, members } = ty.kind {
                if ty.flags & Type::BUILTIN_RESULT != 0 {
                    self.name_result_members(members.start as usize);
                } else {
                    self.struct_names[name.0 as usize] = true;
                    self.taken[name.0 as usize] = 1;
                }
            }
            index += 1;
        }
    }

    /// Gives the two members of a builtin's result, from `first` on, the names they have in WGSL.
    #[inline]
    const fn name_result_members(&mut self, first: usize) {
        (self.fields[first].text, self.fields[first + 1].text) =
            match self.module.members[first + 1].ty {
                TypeId::BOOL => (piece!("old_value"), piece!("exchanged")),
                second if second.is_integer() => (piece!("fract"), piece!("exp")),
                _ => (piece!("fract"), piece!("whole")),
            };
    }

    /// The spelling of a name, or the empty piece if it is too long.
    #[inline]
    const fn name_text(&mut self, name: NameId, duplicates: u32) -> Piece {
        let index = name.0 as usize;
        let entry = &self.names[index];
        let verdict = &mut self.verdicts[index];
        if let Verdict::Unknown = *verdict {
            *verdict = judge(self.target.reserved, &self.module.lexed, entry, false);
        }
        match *verdict {
            Verdict::Kept if duplicates == 0 => entry.piece,
            _ if entry.piece.0 == 0 => entry.piece,
            Verdict::Escaped => Piece(0),
            verdict => entry.piece.join(suffix(verdict, duplicates)),
        }
    }

    #[inline]
    pub const fn put_name(&mut self, name: NameId, duplicates: u32) {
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

    /// Writes the name of the function at `index`.
    #[inline]
    pub const fn put_function_name(&mut self, index: usize) {
        self.put_name(self.module.functions[index].name, self.copies[index]);
    }

    /// Has `name` escaped, as if it were not ASCII. [`Self::name_variables_again`] has to follow.
    #[inline]
    pub const fn escape(&mut self, name: NameId) {
        self.verdicts[name.0 as usize] = Verdict::Escaped;
    }

    /// Names the module-scope variables, after a name was escaped.
    #[inline]
    pub const fn name_variables_again(&mut self) {
        let mut globals = self.module.globals;
        while let [global, rest @ ..] = globals {
            self.texts[global.value.0 as usize] = self.name_text(global.name, 0);
            globals = rest;
        }
    }

    /// Whether the name of a module-scope variable is escaped, and so begins with `_`.
    #[inline]
    pub const fn is_escaped(&self, name: NameId) -> bool {
        matches!(self.verdicts[name.0 as usize], Verdict::Escaped)
    }

    /// Whether it is spelled as it was authored.
    #[inline]
    pub const fn is_kept(&self, name: NameId) -> bool {
        matches!(self.verdicts[name.0 as usize], Verdict::Kept)
    }

    /// Names the parameter, `var` or `let` at `at`.
    #[inline]
    pub(super) const fn name_local(&mut self, at: u32, duplicates: u32) {
        let name = self.tokens[self.values[at as usize].token.0 as usize].name;
        self.texts[at as usize] = self.name_text(name, duplicates + self.taken[name.0 as usize]);
    }

    /// Names the parameter `at`.
    #[inline]
    pub const fn name_parameter(&mut self, at: u32) {
        if let Op::Param { duplicates, .. } = self.values[at as usize].op {
            self.name_local(at, duplicates);
        }
    }

    /// Writes `before`, and then the name of a value that has one.
    #[inline]
    pub const fn put_value_after(&mut self, before: Piece, value: u32) {
        let text = self.texts[value as usize];
        self.text.put_pair(before, text);
        if text.0 == 0 {
            self.put_long_name(value);
        }
    }

    /// Writes the name of a value that has one.
    #[inline]
    pub const fn put_value(&mut self, value: u32) {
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
    pub const fn put_field(&mut self, member: usize) {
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
    pub const fn temporary(&mut self) -> Piece {
        self.temporaries += 1;
        self.last_temporary()
    }

    #[inline]
    pub(super) const fn last_temporary(&self) -> Piece {
        piece!("_").join(Piece::decimal(self.temporaries))
    }
}
