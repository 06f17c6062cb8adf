//! Cutting and copying slices. Under rustc's interpreter the methods of `core` that do this take 80
//! to 125 turns, through a dozen calls. These use raw pointers, and index to check their bounds.

use core::ptr;

/// `&items[start..start + len]`.
#[inline]
pub const fn slice<T>(items: &[T], start: u32, len: u32) -> &[T] {
    if len == 0 {
        return &[];
    }
    let first = start as usize;
    let last = start as usize + len as usize - 1;
    let _ = &items[last];
    assert!(first <= last);
    // SAFETY: `first <= last`, which is an index of `items`, so `len` items start at `first`. The
    // pointer is derived from the whole slice.
    unsafe {
        let first = &raw const (*(items as *const [T]))[first] as *const ();
        &*(ptr::slice_from_raw_parts(first, len as usize) as *const [T])
    }
}

/// `&mut items[start..]`.
#[inline]
pub const fn tail_mut<T>(items: &mut [T], start: usize) -> &mut [T] {
    let len = items.len();
    if start >= len {
        assert!(start == len);
        return &mut [];
    }
    // SAFETY: `start` is an index of `items`, so `len - start` items start there. The pointer is
    // derived from the whole slice.
    unsafe {
        let first = &raw mut (*(items as *mut [T]))[start] as *mut ();
        &mut *(ptr::slice_from_raw_parts_mut(first, len - start) as *mut [T])
    }
}

/// Copies `part` into `items` from `at` on, and returns where it ends.
#[inline]
pub const fn copy_to<T: Copy>(items: &mut [T], at: usize, part: &[T]) -> usize {
    let len = part.len();
    if len > 0 {
        let _ = &items[at + (len - 1)];
        // SAFETY: indexing checks the first and the last place, and since both `at` and `len` are
        // within a slice, their sum did not wrap. `part` cannot overlap what is borrowed exclusively.
        unsafe {
            let first = &raw mut (*(items as *mut [T]))[at];
            ptr::copy_nonoverlapping(part as *const [T] as *const T, first, len);
        }
    }
    at + len
}

/// The bytes of `words`.
#[inline]
pub const fn bytes_of(words: &[u32]) -> &[u8] {
    let bytes = ptr::slice_from_raw_parts(words as *const [u32] as *const (), 4 * words.len());
    // SAFETY: it is the same memory for the same lifetime, and a word has no padding.
    unsafe { &*(bytes as *const [u8]) }
}

/// The bytes of `words`, to be changed.
#[inline]
pub const fn bytes_of_mut(words: &mut [u32]) -> &mut [u8] {
    let len = 4 * words.len();
    let bytes = ptr::slice_from_raw_parts_mut(words as *mut [u32] as *mut (), len);
    // SAFETY: as in `bytes_of`, and any four bytes are a word.
    unsafe { &mut *(bytes as *mut [u8]) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_reach_both_ends() {
        let mut items = [1, 2, 3, 4];
        assert_eq!(slice(&items, 1, 3), [2, 3, 4]);
        assert_eq!(tail_mut(&mut items, 3), [4]);
        assert_eq!(tail_mut(&mut items, 4), [0; 0]);
        assert_eq!(copy_to(&mut items, 2, &[7, 8]), 4);
        assert_eq!(items, [1, 2, 7, 8]);
    }

    #[test]
    fn nothing_reaches_past_the_end() {
        let attempts: [fn(&mut [u8]); 4] = [
            |items| _ = slice(items, 1, 4),
            |items| _ = tail_mut(items, 5),
            |items| _ = copy_to(items, 3, &[7, 8]),
            |items| _ = copy_to(items, usize::MAX, &[7, 8]),
        ];
        for attempt in attempts {
            assert!(std::panic::catch_unwind(|| attempt(&mut [0; 4])).is_err());
        }
    }

    #[test]
    fn bytes_are_those_of_the_words() {
        let mut words = [0; 2];
        copy_to(bytes_of_mut(&mut words), 3, b"abcde");
        assert_eq!(bytes_of(&words), b"\0\0\0abcde");
        assert_eq!(words[1], u32::from_ne_bytes(*b"bcde"));
    }
}
