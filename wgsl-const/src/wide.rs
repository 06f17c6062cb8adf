//! Reading and writing text sixteen bytes at a time.
//!
//! Under rustc's interpreter a byte loop costs about 4 turns a byte and `copy_from_slice` about 125
//! turns, while one unaligned 16-byte access costs about 2. Safe Rust reaches such an access only
//! through several interpreted calls, so this file uses raw pointers. Every access is still bounds
//! checked: the pointers are slices of the positions at which a whole window fits.

use core::marker::PhantomData;
use core::ptr;

/// Bytes in one access.
pub const WINDOW: usize = 16;

/// A `u128` at any address.
#[repr(C, packed)]
pub struct Unaligned(pub u128);

/// Text that is read in windows.
#[derive(Clone, Copy)]
pub struct Windows<'a> {
    /// For `window!` alone. Each element is followed by at least `WINDOW - 1` more readable bytes.
    pub(crate) starts: *const [u8],
    text: PhantomData<&'a [u8]>,
}

impl<'a> Windows<'a> {
    /// Windows may start anywhere but in the last `WINDOW - 1` bytes of `text`.
    #[inline]
    pub const fn new(text: &'a [u8]) -> Self {
        let starts = match text.len() {
            ..WINDOW => 0,
            len => len - (WINDOW - 1),
        };
        Self {
            starts: ptr::slice_from_raw_parts(text as *const [u8] as *const (), starts)
                as *const [u8],
            text: PhantomData,
        }
    }
}

/// The sixteen bytes of a [`Windows`] from a position on, the first in the lowest bits.
macro_rules! window {
    ($windows:expr, $at:ident) => {{
        let bytes =
            // SAFETY: the index is checked against `starts`, every element of which begins `WINDOW`
            // bytes of the borrowed text. `Unaligned` needs no alignment and has no invalid values.
            unsafe { (*(&raw const (*$windows.starts)[$at] as *const $crate::wide::Unaligned)).0 };
        #[cfg(target_endian = "big")]
        let bytes = bytes.swap_bytes();
        bytes
    }};
    ($windows:expr, $at:expr) => {{
        let at: usize = $at;
        window!($windows, at)
    }};
}
pub(crate) use window;

/// Up to fifteen bytes of text in one integer: the first byte lowest, the length in the top byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Piece(pub u128);

impl Piece {
    /// The most bytes that a piece holds.
    pub const CAPACITY: usize = WINDOW - 1;
    /// No text.
    pub const EMPTY: Self = Self(0);

    /// Packs `text`. It loops over the bytes, so call it through `piece!` or to build a `static`.
    #[inline]
    pub const fn new(text: &str) -> Self {
        let mut bytes = text.as_bytes();
        assert!(
            bytes.len() <= Self::CAPACITY,
            "a piece holds at most fifteen bytes"
        );
        let length = (bytes.len() as u128) << 120;
        let mut packed = 0;
        while let [rest @ .., last] = bytes {
            packed = packed << 8 | *last as u128;
            bytes = rest;
        }
        Self(packed | length)
    }

    /// The first `len` of `bytes`, at most fifteen, of which the others are zero.
    #[inline]
    pub const fn of_prefix(bytes: &[u8; 2 * WINDOW], len: usize) -> Self {
        // SAFETY: the array holds a window, and `Unaligned` needs no alignment.
        let window = unsafe { (*(bytes as *const [u8; 2 * WINDOW] as *const Unaligned)).0 };
        #[cfg(target_endian = "big")]
        let window = window.swap_bytes();
        Self(window | (len as u128) << 120_u32)
    }
}

/// A literal of at most fifteen bytes as a [`Piece`], packed when this crate is built. A `const`
/// would be packed again in each crate that calls the function, and looked up at every call.
macro_rules! piece {
    ($text:expr) => {{
        static PIECE: $crate::wide::Piece = $crate::wide::Piece::new($text);
        PIECE
    }};
}
pub(crate) use piece;

/// A buffer as an array longer than any, which the interpreter indexes faster than a slice. It is
/// only ever behind a raw pointer, and each index is checked against the true capacity.
pub type Starts = [u8; MOST_BYTES];
const MOST_BYTES: usize = i32::MAX as usize;

/// Output text. Past its capacity it stores nothing but goes on counting, so a writer checks once,
/// at the end.
pub struct Text<'a> {
    /// Each of its first `capacity` elements begins `WINDOW` writable bytes.
    starts: *mut Starts,
    capacity: usize,
    /// Bytes written so far, stored or not. Lowering it takes text back.
    pub len: usize,
    buffer: PhantomData<&'a mut [u8]>,
}

/// Lets a hot loop append to a [`Text`] without a call, by keeping its length in a local.
///
/// It defines `$put!(bytes, len)`, for the first `len` of sixteen bytes, and `$put!(piece)`. Any
/// other use of the text must stand between `$lift!()` and `$lower!()`.
macro_rules! pen {
    ($text:expr, $put:ident, $lift:ident, $lower:ident) => {
        $crate::wide::pen!($text, $put, $lift, $lower, $);
    };
    ($text:expr, $put:ident, $lift:ident, $lower:ident, $d:tt) => {
        let (starts, capacity) = $text.room();
        let mut at = $text.len;
        macro_rules! $put {
            ($d piece:expr) => {{
                let piece: u128 = $d piece.0;
                $put!(piece, (piece >> 120_u32) as usize)
            }};
            ($d bytes:expr, $d len:expr) => {{
                if at < capacity {
                    let bytes: u128 = $d bytes;
                    #[cfg(target_endian = "big")]
                    let bytes = bytes.swap_bytes();
                    // SAFETY: `room` gives `capacity` positions, each of which begins `WINDOW` bytes
                    // of the buffer that the text borrows exclusively, and outlives the loop.
                    unsafe { (*(&raw mut (*starts)[at] as *mut $crate::wide::Unaligned)).0 = bytes }
                }
                at += $d len;
            }};
        }
        macro_rules! $lift {
            () => {
                $text.len = at
            };
        }
        macro_rules! $lower {
            () => {
                at = $text.len
            };
        }
    };
}
pub(crate) use pen;

impl<'a> Text<'a> {
    /// Writes into `buffer`, whose last [`WINDOW`] bytes are slack. Bytes past `len` are garbage.
    #[inline]
    pub const fn new(buffer: &'a mut [u8]) -> Self {
        let len = buffer.len();
        Self {
            starts: buffer as *mut [u8] as *mut Starts,
            capacity: match len {
                ..WINDOW => 0,
                WINDOW..MOST_BYTES => len - (WINDOW - 1),
                _ => MOST_BYTES - WINDOW,
            },
            len: 0,
            buffer: PhantomData,
        }
    }

    /// For `pen!` alone: the buffer, and the number of positions at which a window fits.
    #[inline]
    pub const fn room(&mut self) -> (*mut Starts, usize) {
        (self.starts, self.capacity)
    }

    /// Appends a piece: about 7 turns and one step.
    #[inline]
    pub const fn put(&mut self, Piece(bytes): Piece) {
        let at = self.len;
        self.len = at + (bytes >> 120_u32) as usize;
        #[cfg(target_endian = "big")]
        let bytes = bytes.swap_bytes();
        if at < self.capacity {
            // SAFETY: each of the first `capacity` positions begins `WINDOW` bytes of the
            // exclusively borrowed buffer. `Unaligned` needs no alignment.
            unsafe { (*(&raw mut (*self.starts)[at] as *mut Unaligned)).0 = bytes }
        }
    }

    /// Appends two pieces, for one call.
    #[inline]
    pub const fn put_pair(&mut self, Piece(first): Piece, Piece(second): Piece) {
        let at = self.len;
        let next = at + (first >> 120_u32) as usize;
        self.len = next + (second >> 120_u32) as usize;
        #[cfg(target_endian = "big")]
        let (first, second) = (first.swap_bytes(), second.swap_bytes());
        if next < self.capacity && at <= next {
            let starts = self.starts;
            // SAFETY: as in `put`, for both positions.
            unsafe {
                (*(&raw mut (*starts)[at] as *mut Unaligned)).0 = first;
                (*(&raw mut (*starts)[next] as *mut Unaligned)).0 = second;
            }
        }
    }

    /// Appends `len` bytes of `text` from `start` on.
    #[inline]
    pub const fn copy(&mut self, text: Windows, mut start: usize, mut len: usize) {
        while len > 15 {
            self.put(Piece(window!(text, start) << 8 >> 8 | 15 << 120));
            start += 15;
            len -= 15;
        }
        self.put(Piece(window!(text, start) << 8 >> 8 | (len as u128) << 120));
    }

    /// Appends any text, in about 30 turns.
    #[inline]
    pub const fn put_str(&mut self, text: &str) {
        let text = text.as_bytes();
        let (at, len) = (self.len, text.len());
        self.len = at + len;
        if at < self.capacity && len <= self.capacity - at {
            let from = text as *const [u8] as *const u8;
            // SAFETY: `len` bytes from `at` on lie in the buffer, which is borrowed exclusively.
            unsafe { ptr::copy_nonoverlapping(from, &raw mut (*self.starts)[at], len) }
        }
    }

    /// Appends a number in decimal.
    #[inline]
    pub const fn put_number(&mut self, mut number: u32) {
        let (mut packed, mut len) = (0, 0);
        loop {
            packed = packed << 8 | (number % 10) as u128 | 0x30;
            len += 1 << 120;
            number /= 10;
            if number == 0 {
                return self.put(Piece(packed | len));
            }
        }
    }

    /// Whether all that was written is stored.
    #[inline]
    pub const fn fits(&self) -> bool {
        self.len < self.capacity
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_joins_every_kind_of_write() {
        let source = b"0123456789abcdefghijklmnopqrstuvwxyz________________";
        let mut buffer = [0; 96];
        let mut text = Text::new(&mut buffer);
        text.put(piece!("fifteen bytes.."));
        text.put_number(0);
        text.put_number(u32::MAX);
        text.put_str("a longer run");
        text.copy(Windows::new(source), 2, 33);
        assert!(text.fits());
        let len = text.len;
        let expected = "fifteen bytes..04294967295a longer run23456789abcdefghijklmnopqrstuvwxy";
        assert_eq!(&buffer[..len], expected.as_bytes());
    }

    #[test]
    fn text_past_its_capacity_counts_on() {
        let mut buffer = [0; 20];
        let mut text = Text::new(&mut buffer);
        text.put_str("far more than five bytes");
        assert!(!text.fits());
        assert_eq!(text.len, 24);
    }
}
