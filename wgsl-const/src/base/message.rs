//! Text built without an allocator, for a constant's panic.

const CAPACITY: usize = 6144;
const ELLIPSIS: &str = "…";

/// Text of bounded length. If it outgrows its buffer it ends in an ellipsis.
#[derive(Clone, Copy)]
pub struct Message {
    bytes: [u8; CAPACITY],
    len: usize,
    full: bool,
}

impl Message {
    /// No text.
    #[allow(clippy::new_without_default)]
    #[inline]
    pub const fn new() -> Self {
        Self {
            bytes: [0; CAPACITY],
            len: 0,
            full: false,
        }
    }

    /// Appends text.
    #[inline]
    pub const fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    /// Appends whole UTF-8 characters.
    #[inline]
    pub const fn bytes(&mut self, mut bytes: &[u8]) -> &mut Self {
        while let ([byte, rest @ ..], false) = (bytes, self.full) {
            let starts_character = *byte & 0xc0 != 0x80;
            if starts_character && self.len + 8 > CAPACITY {
                let tail = self.bytes.split_at_mut(self.len).1;
                tail.split_at_mut(ELLIPSIS.len())
                    .0
                    .copy_from_slice(ELLIPSIS.as_bytes());
                self.len += ELLIPSIS.len();
                self.full = true;
            } else {
                self.bytes[self.len] = *byte;
                self.len += 1;
            }
            bytes = rest;
        }
        self
    }

    /// Appends a name from a shader, with an ellipsis for the rest of a very long one.
    #[inline]
    pub const fn name(&mut self, name: &[u8]) -> &mut Self {
        let mut shown = 80;
        if name.len() <= shown {
            return self.bytes(name);
        }
        while name[shown] & 0xc0 == 0x80 {
            shown -= 1;
        }
        self.bytes(name.split_at(shown).0).text(ELLIPSIS)
    }

    /// Appends a number in decimal.
    #[inline]
    pub const fn number(&mut self, number: i64) -> &mut Self {
        let mut digits = [0; 20];
        let (mut start, mut rest) = (digits.len(), number.unsigned_abs());
        while start == digits.len() || rest > 0 {
            start -= 1;
            digits[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        self.text(if number < 0 { "-" } else { "" })
            .bytes(digits.split_at(start).1)
    }

    /// Appends `text` `count` times.
    #[inline]
    pub const fn repeat(&mut self, text: &str, mut count: usize) -> &mut Self {
        while count > 0 {
            self.text(text);
            count -= 1;
        }
        self
    }

    /// Drops the line breaks at the end.
    #[inline]
    pub const fn trim_end(&mut self) {
        while self.len > 0 && self.bytes[self.len - 1] == b'\n' {
            self.len -= 1;
        }
    }

    /// Appends a value of `i64` or of `u64`, in decimal.
    #[inline]
    pub const fn wide_number(&mut self, number: i128) -> &mut Self {
        if number > i64::MAX as i128 {
            return self
                .number((number / 10) as i64)
                .number((number % 10) as i64);
        }
        self.number(number as i64)
    }

    /// The length so far, in bytes.
    #[inline]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// The text.
    #[inline]
    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => panic!("only whole characters are appended to a message"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_decimal() {
        let mut message = Message::new();
        message
            .number(0)
            .text(" ")
            .number(i64::MIN)
            .text(" ")
            .number(407);
        assert_eq!(message.as_str(), "0 -9223372036854775808 407");
    }

    #[test]
    fn overlong_text_ends_in_an_ellipsis_between_characters() {
        let mut message = Message::new();
        message.repeat("𐰓", CAPACITY);
        assert!(message.as_str().ends_with("𐰓…"));
    }
}
