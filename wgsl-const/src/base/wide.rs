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
        let starts = $windows.starts;
        let bytes =
            // SAFETY: the index is checked against `starts`, every element of which begins `WINDOW`
            // bytes of the borrowed text. `Unaligned` needs no alignment and has no invalid values.
            unsafe { (*(&raw const (*starts)[$at] as *const $crate::base::wide::Unaligned)).0 };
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

/// [`Piece::len`] without a call, of the integer in a piece.
macro_rules! piece_len {
    ($bits:expr) => {
        ($bits >> 120_u32) as usize
    };
}
pub(crate) use piece_len;

/// The [`Piece`] of `$len` bytes, at most fifteen, that `$bytes` holds. Its other bytes are zero.
macro_rules! piece_of {
    ($bytes:expr, $len:expr) => {
        $crate::base::wide::Piece($bytes | ($len as u128) << 120_u32)
    };
}
pub(crate) use piece_of;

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
        let (mut packed, len) = (0, bytes.len());
        while let [rest @ .., last] = bytes {
            packed = packed << 8 | *last as u128;
            bytes = rest;
        }
        piece_of!(packed, len)
    }

    /// Packs each of `texts`, to build a `static`.
    #[inline]
    pub const fn each<const N: usize>(texts: &[&str]) -> [Self; N] {
        let (mut pieces, mut index) = ([Self::EMPTY; N], 0);
        while index < N {
            pieces[index] = Self::new(texts[index]);
            index += 1;
        }
        pieces
    }

    /// The first fifteen bytes of a window.
    #[inline]
    pub const fn of_window(window: u128) -> Self {
        piece_of!(window << 8_u32 >> 8_u32, 15)
    }

    /// One byte.
    #[inline]
    pub const fn of_byte(byte: u8) -> Self {
        piece_of!(byte as u128, 1)
    }

    /// A number in decimal.
    #[inline]
    pub const fn decimal(mut number: u32) -> Self {
        let mut digits = 0;
        let mut len = 0_u128;
        loop {
            digits = digits << 8_u32 | (number % 10) as u128 | b'0' as u128;
            len += 1;
            number /= 10;
            if number == 0 {
                return piece_of!(digits, len);
            }
        }
    }

    /// The number of its bytes.
    #[inline]
    pub const fn len(self) -> usize {
        piece_len!(self.0)
    }

    /// This piece and then `next`, or the empty piece if they do not fit in one.
    #[inline]
    pub const fn join(self, Self(next): Self) -> Self {
        let at = piece_len!(self.0);
        match at + piece_len!(next) {
            len @ ..WINDOW => piece_of!((self.0 | next << (8 * at)) << 8_u32 >> 8_u32, len),
            _ => Self(0),
        }
    }
}

/// A literal of at most fifteen bytes as a [`Piece`], packed when this crate is built. A `const`
/// would be packed again in each crate that calls the function, and looked up at every call.
macro_rules! piece {
    ($text:expr) => {{
        static PIECE: $crate::base::wide::Piece = $crate::base::wide::Piece::new($text);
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

/// Where a [`Text`] stores its bytes, for `put_in!` alone.
#[derive(Clone, Copy)]
pub struct Room {
    /// Each of its first `capacity` elements begins `WINDOW` writable bytes.
    pub(crate) starts: *mut Starts,
    pub(crate) capacity: usize,
}

/// [`Text::put`] without a call, for a hot loop that holds the fields of one text's [`Room`], and its
/// length, in locals. The loop stores the length back before the text is used in any other way.
///
/// It takes one `byte`, a piece, or sixteen bytes and how many of them count.
macro_rules! put_in {
    ($starts:ident, $capacity:ident, $at:ident, byte $byte:expr) => {{
        if $at < $capacity {
            let byte: u8 = $byte;
            // SAFETY: as below.
            unsafe { (*$starts)[$at] = byte }
        }
        $at += 1;
    }};
    ($starts:ident, $capacity:ident, $at:ident, $piece:expr) => {{
        let $crate::base::wide::Piece(bits) = $piece;
        put_in!(
            $starts,
            $capacity,
            $at,
            bits,
            $crate::base::wide::piece_len!(bits)
        )
    }};
    ($starts:ident, $capacity:ident, $at:ident, $bytes:expr, $len:expr) => {{
        if $at < $capacity {
            let bytes: u128 = $bytes;
            #[cfg(target_endian = "big")]
            let bytes = bytes.swap_bytes();
            // SAFETY: each of the first `capacity` positions begins `WINDOW` bytes of the buffer,
            // which the text borrows exclusively and which outlives the loop.
            unsafe { (*(&raw mut (*$starts)[$at] as *mut $crate::base::wide::Unaligned)).0 = bytes }
        }
        $at += $len;
    }};
}
pub(crate) use put_in;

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

    /// Its storage, for `put_in!`.
    #[inline]
    pub const fn room(&mut self) -> Room {
        Room {
            starts: self.starts,
            capacity: self.capacity,
        }
    }

    /// All the bytes that it can store.
    #[cfg(any(feature = "glsl", feature = "hlsl"))]
    #[inline]
    pub const fn buffer(&mut self) -> &mut [u8] {
        // SAFETY: the first `capacity` bytes lie in the buffer, which is borrowed exclusively.
        unsafe { core::slice::from_raw_parts_mut(self.starts as *mut u8, self.capacity) }
    }

    /// Appends a piece: about 7 turns and one step.
    #[inline]
    pub const fn put(&mut self, Piece(bytes): Piece) {
        let at = self.len;
        self.len = at + piece_len!(bytes);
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
        let next = at + piece_len!(first);
        self.len = next + piece_len!(second);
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
            self.put(piece_of!(window!(text, start) << 8 >> 8, 15));
            start += 15;
            len -= 15;
        }
        self.put(piece_of!(window!(text, start) << 8 >> 8, len));
    }

    /// Appends any text, in about 30 turns.
    #[inline]
    pub const fn put_str(&mut self, text: &str) {
        let text = text.as_bytes();
        let at = self.len;
        let len = text.len();
        self.len = at + len;
        if at < self.capacity && len <= self.capacity - at {
            let from = text as *const [u8] as *const u8;
            // SAFETY: `len` bytes from `at` on lie in the buffer, which is borrowed exclusively.
            unsafe { ptr::copy_nonoverlapping(from, &raw mut (*self.starts)[at], len) }
        }
    }

    /// Appends a number in decimal.
    #[inline]
    pub const fn put_number(&mut self, number: u32) {
        self.put(Piece::decimal(number));
    }

    /// What was written from `start` on, or the empty piece if that is too long for one, or not stored.
    #[inline]
    pub const fn since(&self, start: usize) -> Piece {
        let len = self.len - start;
        if len >= WINDOW || start >= self.capacity {
            return Piece(0);
        }
        // SAFETY: as in `put`.
        let bytes = unsafe { (*(&raw const (*self.starts)[start] as *const Unaligned)).0 };
        #[cfg(target_endian = "big")]
        let bytes = bytes.swap_bytes();
        piece_of!(bytes & ((1 << (8 * len)) - 1), len)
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
        assert!(text.since(text.len - 3) == piece!("wxy") && text.since(0) == Piece::EMPTY);
        assert!(text.fits());
        let len = text.len;
        let expected = "fifteen bytes..04294967295a longer run23456789abcdefghijklmnopqrstuvwxy";
        assert_eq!(&buffer[..len], expected.as_bytes());
    }

    #[test]
    fn pieces_join_while_they_fit() {
        let seven = Piece::new("1234567");
        let full = seven
            .join(Piece::of_byte(b'_'))
            .join(Piece::decimal(7654321));
        assert!(full == Piece::new("1234567_7654321"));
        assert_eq!(full.len(), Piece::CAPACITY);
        assert!(full.join(Piece::EMPTY) == full && Piece::EMPTY.join(full) == full);
        assert!(full.join(Piece::of_byte(b'x')) == Piece::EMPTY);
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
