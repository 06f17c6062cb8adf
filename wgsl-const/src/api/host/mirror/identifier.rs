//! A WGSL name as a Rust identifier that nothing beside it has.
//!
//! Rust merges names that Unicode calls equivalent, where WGSL does not. So only letters that have
//! no other spelling stay, and the rest are written as numbers.

use super::name_of;
use crate::base::message::Message;
use crate::base::support::equal;
use crate::reflect::{Reflection, Type};

/// Keywords that `r#` makes identifiers of.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
    return static struct trait true try type typeof unsafe unsized use virtual where while yield";
/// Keywords that it does not.
const RESERVED: &str = "crate self Self super";
/// What the generated code and bytemuck's derives mean by these, a struct must not hide.
const RESERVED_TYPES: &str = "f32 f64 i16 i32 i64 u8 u16 u32 u64 usize bool str core std \
    bytemuck wgsl_const TypeWithoutPadding";
/// A longer name is cut.
const MAX_BYTES: usize = 256;

/// The names that must differ from each other.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    Members(Type<'a>),
    Structs(Option<Reflection<'a>>),
}

impl<'a> Scope<'a> {
    #[inline]
    const fn get(self, index: usize) -> Option<&'a str> {
        match self {
            Self::Members(ty) if let Some(member) = ty.members().get(index) => Some(member.name()),
            Self::Structs(Some(shader)) if let Some(ty) = shader.structs().get(index) => {
                Some(name_of(ty))
            }
            _ => None,
        }
    }

    #[inline]
    const fn reserves(self, name: &str) -> bool {
        is_among(name, RESERVED)
            || matches!(self, Self::Structs(_)) && is_among(name, RESERVED_TYPES)
    }

    /// Appends the identifier for one of its names. If another would get that too, it is numbered.
    #[inline]
    pub(super) const fn write(self, name: &str, out: &mut Message) {
        let mut spelling = self.spell(name);
        let is_changed = !equal(spelling.as_str().as_bytes(), name.as_bytes());
        if is_changed && self.has(spelling.as_str(), name) {
            let mut index = 0;
            while matches!(self.get(index), Some(own) if !equal(own.as_bytes(), name.as_bytes())) {
                index += 1;
            }
            spelling.text("_").number(index as i64);
            while self.has(spelling.as_str(), name) {
                spelling.text("_");
            }
        }
        if is_among(spelling.as_str(), KEYWORDS) {
            out.text("r#");
        }
        out.text(spelling.as_str());
    }

    /// Whether a name other than `except` is spelled as `identifier`.
    #[inline]
    pub(super) const fn has(self, identifier: &str, except: &str) -> bool {
        let mut index = 0;
        while let Some(name) = self.get(index) {
            if !equal(name.as_bytes(), except.as_bytes())
                && equal(self.spell(name).as_str().as_bytes(), identifier.as_bytes())
            {
                return true;
            }
            index += 1;
        }
        false
    }

    #[inline]
    const fn spell(self, name: &str) -> Message {
        let (mut out, mut rest) = (Message::new(), name.as_bytes());
        while let ([first, ..], ..MAX_BYTES) = (rest, out.len()) {
            let len = if first.is_ascii() {
                1
            } else {
                first.leading_ones() as usize
            };
            let (character, later) = rest.split_at(len);
            match (code_point(character), later) {
                (COLON, [b':', ..]) => &mut out,
                (COLON, _) => out.text("_"),
                (letter, _) if is_kept(letter) => out.bytes(character),
                (other, _) => out.text("u").number(other as i64),
            };
            rest = later;
        }
        if self.reserves(out.as_str()) {
            out.text("_");
        }
        out
    }
}

const COLON: u32 = b':' as u32;

/// Whether a Rust field has a name of its own, and not a number or a path.
#[inline]
pub(super) const fn is_plain(name: &str) -> bool {
    matches!(super::super::names::split_at_dot(name), (_, None))
        && !matches!(name.as_bytes(), [b'0'..=b'9', ..] | [b'r', b'#', ..])
}

/// The character that these bytes of UTF-8 are.
#[inline]
const fn code_point(character: &[u8]) -> u32 {
    let (mut point, mut at) = (
        (character[0] & u8::MAX >> character[0].leading_ones()) as u32,
        1,
    );
    while at < character.len() {
        (point, at) = (point << 6 | (character[at] & 0x3f) as u32, at + 1);
    }
    point
}

/// ASCII, and the letters of Latin-1, Greek, Cyrillic, kana, Han and Hangul.
#[inline]
const fn is_kept(point: u32) -> bool {
    matches!(
        char::from_u32(point),
        Some(
            '0'..='9'
            | 'A'..='Z'
            | '_'
            | 'a'..='z'
            | 'À'..='ÿ'
            | 'Α'..='ω'
            | 'А'..='я'
            | 'ぁ'..='ゖ'
            | 'ァ'..='ヺ'
            | '一'..='龥'
            | '가'..='힣',
        )
    )
}

/// Whether `name` is one of the words in `list`.
#[inline]
const fn is_among(name: &str, list: &str) -> bool {
    let (mut rest, mut len) = (list.as_bytes(), 0);
    loop {
        match rest.split_at(len) {
            (word, [] | [b' ', ..]) if equal(word, name.as_bytes()) => return true,
            (_, []) => return false,
            (_, [b' ', later @ ..]) => (rest, len) = (later, 0),
            _ => len += 1,
        }
    }
}
