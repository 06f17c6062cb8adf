//! Finding the end of a numeric literal. Its value is the checker's business.

use super::Lexer;
use crate::base::limits::MAX_TOKEN_BYTES;
use crate::ir::diagnostic::{Code, Diagnostic, Place};

/// Declares `$mask`, with ones in the bytes with which a window starts that are letters, digits or
/// periods, or 0 if fifteen are. The top bit of each byte of `$letters` and `$periods` tells those.
///
/// Most numbers end there. What precedes the sign of an exponent is never a whole number, so it is
/// not found among the names.
macro_rules! number_mask {
    ($bytes:ident => $mask:ident, $letters:ident, $periods:ident) => {
        // As in `word_mask!`, the top bit of each byte says whether the byte is in a range.
        let low = $bytes & 0x7f7f_7f7f_7f7f_7f7f_7f7f_7f7f_7f7f_7f7f;
        let letter = low | 0x2020_2020_2020_2020_2020_2020_2020_2020;
        let $letters = (letter + 0x1f1f_1f1f_1f1f_1f1f_1f1f_1f1f_1f1f_1f1f) // from `a`
            ^ (letter + 0x0505_0505_0505_0505_0505_0505_0505_0505) // past `z`
            | $bytes;
        let digits = (low ^ 0x4f4f_4f4f_4f4f_4f4f_4f4f_4f4f_4f4f_4f4f)
            + 0x0a0a_0a0a_0a0a_0a0a_0a0a_0a0a_0a0a_0a0a;
        // A period becomes the greatest byte.
        let $periods = (low ^ 0x5151_5151_5151_5151_5151_5151_5151_5151)
            + 0x0101_0101_0101_0101_0101_0101_0101_0101;
        // The last byte does not count, since the key of a fifteen-byte name has a mark.
        let outside = !($letters | digits | $periods) & 0x0080_8080_8080_8080_8080_8080_8080_8080;
        let $mask = match outside {
            0 => 0,
            _ => (outside ^ (outside - 1)) >> 8_u32,
        };
    };
}
pub(super) use number_mask;

/// Whether what `number_mask!` found needs no closer look: it is only digits, with one period or no
/// leading zero. `$first` is its first byte.
macro_rules! is_plain_number {
    ($first:ident, $mask:ident, $letters:ident, $periods:ident) => {{
        let tops = $mask & 0x8080_8080_8080_8080_8080_8080_8080_8080;
        match $periods & tops {
            _ if $letters & tops != 0 => false,
            0 => match $mask {
                0 => false,
                0xff => true,
                _ => !matches!($first, b'0'),
            },
            period => !matches!($mask, 0xff) && period & (period - 1) == 0,
        }
    }};
}
pub(super) use is_plain_number;

impl Lexer<'_> {
    /// Interns any number at `start`. Returns 0 if none starts there, or after recording an error.
    #[inline]
    pub(super) const fn unusual_number(&mut self, start: usize) -> u32 {
        let text = self.text;
        let (hex, mut at) = match text[start] {
            b'0' if text[start + 1] | 0x20 == b'x' => (true, start + 2),
            b'0'..=b'9' | b'.' => (false, start),
            _ => return 0,
        };
        let first_digit = at;
        at = self.skip_digits(at, hex);
        let whole_digits = at - first_digit;
        let has_point = text[at] == b'.';
        if has_point {
            at = self.skip_digits(at + 1, hex);
        }
        if at - first_digit == has_point as usize {
            return self.malformed(start, at, "this hexadecimal number has no digits");
        }
        let has_exponent = text[at] | 0x20 == if hex { b'p' } else { b'e' };
        if has_exponent {
            let digits = at
                + if matches!(text[at + 1], b'+' | b'-') {
                    2
                } else {
                    1
                };
            at = self.skip_digits(digits, false);
            if at == digits {
                return self.malformed(start, at, "the exponent of this number has no digits");
            }
        }
        let is_float = has_point || has_exponent;
        match text[at] {
            b'f' | b'h' if !hex || has_exponent => at += 1,
            b'i' | b'u' if !is_float => at += 1,
            // wgpu's suffixes. In standard WGSL no word can follow a number.
            b'l' => match text[at + 1] {
                b'f' if !hex || has_exponent => at += 2,
                b'i' | b'u' if !is_float => at += 2,
                _ => {}
            },
            _ => {}
        }
        if !hex && !is_float && whole_digits > 1 && text[start] == b'0' {
            return self.malformed(
                start,
                at,
                "a number without a point must not have leading zeros",
            );
        }
        self.intern(start, at - start)
    }

    /// The end of the digits at `at`, or a position that makes the token too long.
    #[inline]
    const fn skip_digits(&self, mut at: usize, hex: bool) -> usize {
        let limit = at + MAX_TOKEN_BYTES;
        while at <= limit {
            match self.text[at] {
                b'0'..=b'9' => at += 1,
                b'a'..=b'f' | b'A'..=b'F' if hex => at += 1,
                _ => break,
            }
        }
        at
    }

    #[inline]
    const fn malformed(&mut self, start: usize, end: usize, text: &'static str) -> u32 {
        let place = Place::Bytes(start as u32, end as u32);
        self.fail(Diagnostic::placed(Code::MalformedNumber, place, text));
        0
    }
}
