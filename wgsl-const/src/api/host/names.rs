//! What the names of fields, members and structs say about them.

/// The words by which a name says that it holds nothing.
const FILLER_WORDS: &[&str] = &[
    "align",
    "alignment",
    "dummy",
    "filler",
    "gap",
    "ignored",
    "pad",
    "padding",
    "pads",
    "reserved",
    "spare",
    "unused",
];

/// The names of a vector's components, in their order.
const AXES: [&[&str]; 5] = [
    &["x", "y", "z", "w"],
    &["r", "g", "b", "a"],
    &["red", "green", "blue", "alpha"],
    &["u", "v"],
    &["width", "height", "depth"],
];
pub(super) const NO_AXIS: usize = AXES.len();

/// Which set of components has a name, or [`NO_AXIS`], and its place there.
#[inline]
pub(super) const fn axis(name: &str) -> (usize, usize) {
    let (mut set, mut rank) = (0, 0);
    while set < NO_AXIS && !AXES[set][rank].eq_ignore_ascii_case(name) {
        (set, rank) = if rank + 1 < AXES[set].len() {
            (set, rank + 1)
        } else {
            (set + 1, 0)
        };
    }
    (set, rank)
}

/// Whether a field or member needs no partner.
#[inline]
pub(crate) const fn is_padding(name: &str) -> bool {
    matches!(name.as_bytes(), [b'_', ..])
}

/// Whether a name says that it only fills space, as `_pad0` and `_1` do, and `_Time` does not.
#[inline]
pub(super) const fn is_filler(name: &str) -> bool {
    let mut stem = name.as_bytes();
    while let [b'_', rest @ ..] | [rest @ .., b'_' | b'0'..=b'9'] = stem {
        stem = rest;
    }
    is_padding(name) && (matches!(stem, b"" | b"p") || has_word(name, FILLER_WORDS))
}

/// Whether one of `words` is among those of a name in snake or camel case.
#[inline]
pub(super) const fn has_word(name: &str, words: &[&str]) -> bool {
    let mut rest = name.as_bytes();
    while !rest.is_empty() {
        let mut len = 1;
        while len < rest.len() && continues_word(rest[len - 1], rest[len]) {
            len += 1;
        }
        let (word, mut words) = (rest.split_at(len).0, words);
        while let [first, others @ ..] = words {
            if word.eq_ignore_ascii_case(first.as_bytes()) {
                return true;
            }
            words = others;
        }
        rest = rest.split_at(len).1;
    }
    false
}

#[inline]
const fn continues_word(last: u8, next: u8) -> bool {
    last.is_ascii_alphabetic() && next.is_ascii_lowercase()
        || last.is_ascii_uppercase() && next.is_ascii_uppercase()
}

/// A Rust type's own name, without its path or its arguments.
#[inline]
pub(super) const fn type_name(path: &str) -> &[u8] {
    let (path, mut start, mut end) = (path.as_bytes(), 0, 0);
    while end < path.len() && !matches!(path.split_at(end).1, [b'<', ..] | [b':', b':', b'<', ..]) {
        end += 1;
        if path[end - 1] == b':' {
            start = end;
        }
    }
    path.split_at(end).0.split_at(start).1.trim_ascii()
}

/// What stands before the first dot, and what stands after it if there is one.
#[inline]
pub(super) const fn split_at_dot(path: &str) -> (&str, Option<&str>) {
    let mut at = 0;
    while at < path.len() {
        if path.as_bytes()[at] == b'.' {
            return (path.split_at(at).0, Some(path.split_at(at + 1).1));
        }
        at += 1;
    }
    (path, None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filler_is_told_from_data() {
        for name in "_ __0 _1 _p2 _pad _pad0 _padA _PADDING _webgl2_padding_12b _endPad".split(' ')
        {
            assert!(is_filler(name), "{name}");
        }
        for name in "pad _x _P _Time _paddle _keypad _MATRIX_P _größe".split(' ') {
            assert!(!is_filler(name), "{name}");
        }
    }

    #[test]
    fn a_type_is_named_without_path_or_arguments() {
        for path in [
            "Vertex",
            "mesh::Vertex",
            "::a :: Vertex<b::C>",
            "Vertex::<4>",
        ] {
            assert_eq!(type_name(path), b"Vertex", "{path}");
        }
    }
}
