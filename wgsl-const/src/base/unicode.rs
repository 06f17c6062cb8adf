//! The code points that make up identifiers, as of Unicode 14.0.0, the version that WGSL names.

mod tables;

/// Whether `code` has the property `XID_Start`. The underscore does not.
#[inline]
pub const fn is_xid_start(code: u32) -> bool {
    contains(&tables::XID_START, code)
}

/// Whether `code` has the property `XID_Continue`.
#[inline]
pub const fn is_xid_continue(code: u32) -> bool {
    contains(&tables::XID_CONTINUE, code)
}

/// The first code point of `text`, which is valid UTF-8 and not empty, and its length in bytes.
#[inline]
pub const fn decode(text: &[u8]) -> (u32, usize) {
    let len = match text[0] {
        0..0x80 => return (text[0] as u32, 1),
        0x80..0xe0 => 2,
        0xe0..0xf0 => 3,
        _ => 4,
    };
    let (mut code, mut index) = (text[0] as u32 & 0x7f >> len, 1);
    while index < len {
        code = code << 6 | text[index] as u32 & 0x3f;
        index += 1;
    }
    (code, len)
}

/// A code point is inside a range when an odd number of boundaries are at or below it.
#[inline]
const fn contains(boundaries: &[u32], code: u32) -> bool {
    let (mut low, mut high) = (0, boundaries.len());
    while low < high {
        let middle = (low + high) / 2;
        if boundaries[middle] <= code {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_fall_into_their_classes() {
        // U+1E4D0 is a letter from Unicode 15, and U+0870 one from Unicode 14.
        for (characters, start, rest) in [
            ("AZazΔéы朝검𐰓\u{870}\u{3134a}", true, true),
            ("_09·\u{301}\u{e01ef}", false, true),
            (
                "\0 @[`{$×😀\u{200d}\u{1e4d0}\u{e01f0}\u{10ffff}",
                false,
                false,
            ),
        ] {
            for character in characters.chars() {
                let code = character as u32;
                assert_eq!(
                    (is_xid_start(code), is_xid_continue(code)),
                    (start, rest),
                    "{character:?}"
                );
            }
        }
    }
}
