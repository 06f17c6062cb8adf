//! Interning spellings. Each function returns the name's index, or 0 if there is no name here or an
//! error was recorded.

use super::{Lexer, words};
use crate::base::limits::MAX_TOKEN_BYTES;
use crate::base::unicode::{decode, is_xid_continue, is_xid_start};
use crate::base::wide::{Piece, piece_of, window};
use crate::ir::diagnostic::{Code, Diagnostic, Place};
use crate::ir::{Name, NameId, TokenKind, Word};

/// A free slot of the table of names.
pub const UNUSED: Name = Name {
    piece: Piece::EMPTY,
    key: 0,
    start: 0,
    len: 0,
    kind: TokenKind::Ident,
    word: Word::None,
    next: NameId(0),
};

/// The last byte of the key of a fifteen-byte name. The main loop sees fifteen bytes of a word, and
/// must not take a longer one for that name.
const MARK: u128 = 0xff << (8 * Piece::CAPACITY);

/// A prime that is nearly `slots`, and no more. The remainder by it depends on every byte of a key.
#[inline]
pub const fn modulus(slots: usize) -> u128 {
    /// The answers for the sizes of most shaders' tables.
    static KNOWN: [u128; 128] = {
        let mut known = [0; 128];
        let mut steps = 1;
        while steps < known.len() {
            known[steps] = prime_up_to(steps * STEP);
            steps += 1;
        }
        known
    };
    const STEP: usize = 64;
    match slots / STEP {
        steps @ 1..128 => KNOWN[steps],
        _ => prime_up_to(slots),
    }
}

#[inline]
const fn prime_up_to(slots: usize) -> u128 {
    let (mut candidate, mut divisor) = ((slots - 1) | 1, 3);
    while divisor * divisor <= candidate || candidate == 257 {
        // 256 is -1 modulo 257, which would make many keys collide.
        if candidate % divisor == 0 || candidate == 257 {
            (candidate, divisor) = (candidate - 2, 1);
        }
        divisor += 2;
    }
    candidate as u128
}

/// Ones in the bytes with which a window starts that can be in a word: ASCII letters, digits, `_`,
/// and all outside ASCII. The window's last byte never counts.
macro_rules! word_mask {
    ($bytes:ident) => {{
        // Adding to a 7-bit byte carries into its top bit from a threshold on, so that bit of
        // `inside` tells whether the byte is in one of the ranges.
        let low = $bytes & 0x007f_7f7f_7f7f_7f7f_7f7f_7f7f_7f7f_7f7f;
        let letter = low | 0x0020_2020_2020_2020_2020_2020_2020_2020;
        let inside = (letter + 0x001f_1f1f_1f1f_1f1f_1f1f_1f1f_1f1f_1f1f) // from `a`
            ^ (letter + 0x0005_0505_0505_0505_0505_0505_0505_0505) // past `z`
            // The digits become the ten greatest bytes, and then `_` the greatest.
            | (low ^ 0x004f_4f4f_4f4f_4f4f_4f4f_4f4f_4f4f_4f4f) + 0x000a_0a0a_0a0a_0a0a_0a0a_0a0a_0a0a_0a0a
            | (low ^ 0x0020_2020_2020_2020_2020_2020_2020_2020) + 0x0001_0101_0101_0101_0101_0101_0101_0101;
        // Adding 1 now carries through the word, and stops in the byte after it.
        let run = (inside | $bytes) & 0x00ff_ffff_ffff_ffff_ffff_ffff_ffff_ffff
            | 0x7f7f_7f7f_7f7f_7f7f_7f7f_7f7f_7f7f_7f7f;
        (run ^ (run + 1)) >> 8_u32
    }};
}
pub(super) use word_mask;

/// The number of the bytes that are ones in a mask: one bit for each, added up by casting out 255s.
macro_rules! count_bytes {
    ($mask:ident) => {
        ($mask & 0x0101_0101_0101_0101_0101_0101_0101_0101) % 255
    };
}
pub(super) use count_bytes;

/// Whether a key is a whole word in ASCII, so shorter than fifteen bytes, that does not start with
/// two underscores.
macro_rules! is_plain_word {
    ($key:ident) => {
        matches!($key & 0x00ff_8080_8080_8080_8080_8080_8080_8080, 0)
            && !matches!($key as u16, 0 | 0x5f5f)
    };
}
pub(super) use is_plain_word;

impl Lexer<'_> {
    /// Reads any word, if one starts at `start`. `key` is as much of it as one window shows.
    #[inline]
    pub(super) const fn unusual_word(&mut self, start: usize, key: u128) -> u32 {
        let mut at = start;
        if key & 0x0080_8080_8080_8080_8080_8080_8080_8080 == 0 && key >> 112_u32 != 0 {
            at += Piece::CAPACITY;
        }
        while at - start <= MAX_TOKEN_BYTES {
            let bytes = window!(self.windows, at);
            let mask = word_mask!(bytes);
            let wide = bytes & mask & 0x8080_8080_8080_8080_8080_8080_8080_8080;
            let ascii = if wide == 0 {
                mask
            } else {
                (wide ^ (wide - 1)) >> 8_u32
            };
            let len = count_bytes!(ascii) as usize;
            at += len;
            if wide != 0 {
                at += match decode(self.text.split_at(at).1) {
                    (code, len) if at > start && is_xid_continue(code) || is_xid_start(code) => len,
                    _ => break,
                };
            } else if len < 15 {
                break;
            }
        }
        if at == start {
            0
        } else {
            self.intern(start, at - start)
        }
    }

    /// Finds or adds the `len` bytes at `at`.
    #[inline]
    pub(super) const fn intern(&mut self, at: usize, len: usize) -> u32 {
        if len > MAX_TOKEN_BYTES {
            let place = Place::Bytes(at as u32, (at + len) as u32);
            self.fail(Diagnostic::over_limit(
                place,
                MAX_TOKEN_BYTES,
                "bytes in one token",
            ));
            return 0;
        }
        let mut key = window!(self.windows, at);
        let mut hash = key;
        let mut tail = 0;
        if len < 16 {
            key &= (1 << (8 * len)) - 1;
            hash = key;
        } else {
            let mut offset = len;
            while offset > 16 {
                offset -= 16;
                hash = (hash % self.modulus * 31) ^ window!(self.windows, at + offset);
            }
            tail = match len {
                ..32 => window!(self.windows, at + 16) & ((1 << (8 * (len - 16))) - 1),
                32 => window!(self.windows, at + 16),
                // No predeclared name is longer, and none has such bytes.
                _ => u128::MAX,
            };
        }
        let held = if len == 15 { key | MARK } else { key };
        let bucket = (hash % self.modulus) as usize;
        let mut name = self.buckets[bucket];
        while name != 0 {
            let entry = &self.names[name as usize];
            if entry.key == held && entry.len as usize == len {
                let mut offset = len;
                while offset > 16
                    && window!(self.windows, at + offset - 16)
                        == window!(self.windows, entry.start as usize + offset - 16)
                {
                    offset -= 16;
                }
                if offset <= 16 {
                    return name;
                }
            }
            name = entry.next.0;
        }
        self.add(at, len, held, bucket, words::look_up(key, tail))
    }

    #[inline]
    const fn add(
        &mut self,
        at: usize,
        len: usize,
        key: u128,
        bucket: usize,
        known: &words::Entry,
    ) -> u32 {
        let index = self.name_count;
        if index == self.name_capacity || key as u16 == 0x5f5f {
            return self.refuse(at, len);
        }
        self.name_count = index + 1;
        let name = &mut self.names[index];
        if len < 16 {
            name.piece = piece_of!(key & const { !MARK }, len);
        }
        name.key = key;
        name.start = at as u32;
        name.len = len as u32;
        if known.key != 0 {
            name.kind = known.kind;
            name.word = known.word;
        } else if (key as u8) < b'A' {
            name.kind = TokenKind::Number;
        }
        let head = &mut self.buckets[bucket];
        name.next.0 = *head;
        *head = index as u32;
        *head
    }

    #[inline]
    const fn refuse(&mut self, at: usize, len: usize) -> u32 {
        let place = Place::Bytes(at as u32, (at + len) as u32);
        self.fail(if self.text[at] == b'_' && self.text[at + 1] == b'_' {
            let text = "an identifier must not start with two underscores";
            Diagnostic::placed(Code::InvalidIdentifier, place, text)
        } else {
            Diagnostic::out_of_room(place, "names")
        });
        0
    }
}
