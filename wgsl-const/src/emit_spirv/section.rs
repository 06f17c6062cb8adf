//! Writing instructions.
//!
//! Under rustc's interpreter, storing a whole instruction at once costs half as much as storing its
//! words one by one, and a function with a fixed number of operands half as much as a generic one.
//! Safe Rust has no such store, so this file uses a raw pointer. Every access is still bounds
//! checked, against the positions at which a whole window fits.

use super::spec::op;
use super::{Emitter, Id};
use crate::ir::TypeId;
use core::marker::PhantomData;

/// The most words that are written at once.
pub const WINDOW: usize = 11;

/// Operands for [`Emitter::op_with`], from the start.
pub type Operands = [u32; WINDOW - 3];

/// A buffer as an array longer than any, which the interpreter indexes faster than a slice.
type Words = [u32; MOST_WORDS];
const MOST_WORDS: usize = i32::MAX as usize / 4;

/// A growing run of words.
pub struct Section<'a> {
    /// The positions that have `WINDOW` words of the buffer from there on.
    starts: *mut [u32],
    /// The same buffer. A write checks its position against `last`.
    words: *mut Words,
    /// The last of those positions.
    last: usize,
    /// The words written so far. It may be set back.
    pub len: usize,
    /// Whether words were lost for lack of room.
    pub overflowed: bool,
    buffer: PhantomData<&'a mut [u32]>,
}

/// Writes `$words`, a word or an array of them, and keeps `$kept` of them.
macro_rules! write_window {
    ($section:expr, $words:expr, $written:ty, $kept:expr) => {{
        const _: () = assert!(size_of::<$written>() <= size_of::<[u32; WINDOW]>());
        let at = $section.len;
        let len = at + $kept;
        if len <= $section.last {
            $section.len = len;
            let words = $section.words;
            // SAFETY: `at` is checked as an index of `Words`, so the sum did not wrap, and `at` is at
            // most `last`. A window there lies in the buffer, which the section borrows exclusively.
            unsafe { *(&raw mut (*words)[at] as *mut $written) = $words }
        } else {
            $section.overflowed = true;
        }
    }};
}

/// Defines a method of `Section` for each number of operands.
macro_rules! instruction_writers {
    ($($name:ident($($operand:ident),*) = $words:literal, $header:literal;)+) => {$(
        /// Appends an instruction.
        #[inline]
        #[allow(clippy::too_many_arguments, reason = "an array would cost twice the time")]
        pub const fn $name(&mut self, opcode: u32 $(, $operand: u32)*) {
            write_window!(self, [opcode | $header $(, $operand)*], [u32; $words], $words);
        }
    )+};
}

impl<'a> Section<'a> {
    /// An empty section in `buffer`, which must hold a window.
    #[inline]
    pub const fn new(buffer: &'a mut [u32]) -> Self {
        let len = buffer.len();
        assert!(len >= WINDOW);
        let last = match len {
            ..MOST_WORDS => len - WINDOW,
            _ => MOST_WORDS - WINDOW,
        };
        let starts = core::ptr::slice_from_raw_parts_mut(buffer as *mut [u32] as *mut (), last + 1)
            as *mut [u32];
        Self {
            starts,
            words: starts as *mut Words,
            last,
            len: 0,
            overflowed: false,
            buffer: PhantomData,
        }
    }

    instruction_writers! {
        put0() = 1, 0x1_0000;
        put1(a) = 2, 0x2_0000;
        put2(a, b) = 3, 0x3_0000;
        put3(a, b, c) = 4, 0x4_0000;
        put4(a, b, c, d) = 5, 0x5_0000;
        put5(a, b, c, d, e) = 6, 0x6_0000;
        put6(a, b, c, d, e, f) = 7, 0x7_0000;
        put8(a, b, c, d, e, f, g, h) = 9, 0x9_0000;
    }

    /// Appends a branch to `target`, and then the label of a block.
    #[inline]
    pub const fn branch_and_label(&mut self, target: Id, label: Id) {
        write_window!(
            self,
            [op::BRANCH | 0x2_0000, target, op::LABEL | 0x2_0000, label],
            [u32; 4],
            4
        );
    }

    /// Appends the head of a selection, and then the label of a block.
    #[inline]
    pub const fn selection(&mut self, merge: Id, condition: Id, targets: (Id, Id), label: Id) {
        let (if_true, if_false) = targets;
        const MERGE: u32 = op::SELECTION_MERGE | 0x3_0000;
        const BRANCH: u32 = op::BRANCH_CONDITIONAL | 0x4_0000;
        write_window!(
            self,
            [
                MERGE,
                merge,
                0,
                BRANCH,
                condition,
                if_true,
                if_false,
                op::LABEL | 0x2_0000,
                label
            ],
            [u32; 9],
            9
        );
    }

    /// Appends one word.
    #[inline]
    pub const fn word(&mut self, word: u32) {
        write_window!(self, word, u32, 1);
    }

    /// Appends words.
    #[inline]
    pub const fn words(&mut self, mut words: &[u32]) {
        while let [word, rest @ ..] = words {
            write_window!(self, *word, u32, 1);
            words = rest;
        }
    }

    /// Appends a string literal.
    #[inline]
    pub const fn string(&mut self, mut text: &[u8]) {
        while let [a, b, c, d, rest @ ..] = text {
            self.word(u32::from_le_bytes([*a, *b, *c, *d]));
            text = rest;
        }
        let mut tail = 0;
        while let [rest @ .., last] = text {
            tail = tail << 8 | *last as u32;
            text = rest;
        }
        self.word(tail);
    }

    /// Counts all the words since `start` as operands of the instruction there.
    #[inline]
    pub const fn close(&mut self, start: usize) {
        let count = ((self.len - start) as u32) << 16_u32;
        // SAFETY: as in `get`.
        let header = unsafe { &mut (*self.starts)[start] };
        *header = *header & 0xffff | count;
    }

    /// Moves the words of `stack` from `mark` on into the instruction at `start`, and closes it.
    #[inline]
    pub const fn close_with(&mut self, start: usize, stack: &mut Section, mark: usize) {
        let mut at = mark;
        while at < stack.len {
            let count = match stack.len - at {
                count @ ..WINDOW => count,
                _ => WINDOW,
            };
            // SAFETY: the index is checked against `starts`, so a window at it lies in the buffer.
            let words = unsafe { *(&raw const (*stack.starts)[at] as *const [u32; WINDOW]) };
            write_window!(self, words, [u32; WINDOW], count);
            at += count;
        }
        stack.len = mark;
        self.close(start);
    }

    /// The word at `at`.
    #[inline]
    pub const fn get(&self, at: usize) -> u32 {
        // SAFETY: the index is checked against `starts`, which lies in the borrowed buffer.
        unsafe { (*self.starts)[at] }
    }

    /// Replaces the word at `at`.
    #[inline]
    pub const fn set(&mut self, at: usize, word: u32) {
        // SAFETY: as in `get`.
        unsafe { (*self.starts)[at] = word }
    }

    /// Inserts the words of other sections at `at`.
    #[inline]
    pub const fn insert(&mut self, mut at: usize, mut parts: &[&Section]) {
        let (mut added, mut rest) = (0, parts);
        while let [part, later @ ..] = rest {
            assert!(part.len <= part.last);
            added += part.len;
            rest = later;
        }
        let Some(moved) = self.len.checked_sub(at) else {
            panic!("an insertion past the end")
        };
        if self.len + added > self.last {
            self.overflowed = true;
            return;
        }
        self.len += added;
        // SAFETY: the new length was checked against `last`, and so was the length of each part.
        unsafe {
            let words = self.starts;
            core::ptr::copy(
                &raw const (*words)[at],
                &raw mut (*words)[at + added],
                moved,
            );
            while let [part, later @ ..] = parts {
                core::ptr::copy(part.starts as *const u32, &raw mut (*words)[at], part.len);
                at += part.len;
                parts = later;
            }
        }
    }
}

/// Defines a method of `Emitter` for each number of operands.
macro_rules! operation_writers {
    ($($name:ident($($operand:ident),*) = $words:literal, $header:literal;)+) => {$(
        /// Appends to the code an instruction with a result of type `ty`, and returns its id.
        #[inline]
        #[allow(clippy::too_many_arguments, reason = "an array would cost twice the time")]
        pub(super) const fn $name(&mut self, opcode: u32, ty: TypeId $(, $operand: u32)*) -> Id {
            let mut type_id = self.plain_types[ty.0 as usize];
            if let 0 = type_id {
                type_id = self.plain_type(ty);
            }
            let id = self.next_id;
            self.next_id = id + 1;
            write_window!(self.code, [opcode | $header, type_id, id $(, $operand)*], [u32; $words], $words);
            id
        }
    )+};
}

impl Emitter<'_> {
    operation_writers! {
        op1(a) = 4, 0x4_0000;
        op2(a, b) = 5, 0x5_0000;
        op3(a, b, c) = 6, 0x6_0000;
        op4(a, b, c, d) = 7, 0x7_0000;
        op5(a, b, c, d, e) = 8, 0x8_0000;
        op6(a, b, c, d, e, f) = 9, 0x9_0000;
    }

    /// Like [`Emitter::op1`], with the first `count` of `operands`.
    #[inline]
    pub(super) const fn op_with(
        &mut self,
        opcode: u32,
        ty: TypeId,
        operands: Operands,
        count: usize,
    ) -> Id {
        let mut type_id = self.plain_types[ty.0 as usize];
        if let 0 = type_id {
            type_id = self.plain_type(ty);
        }
        let id = self.next_id;
        self.next_id = id + 1;
        let kept = count + 3;
        write_window!(
            self.code,
            [opcode | (kept as u32) << 16_u32, type_id, id],
            [u32; 3],
            3
        );
        write_window!(self.code, operands, Operands, count);
        id
    }

    /// Like [`Emitter::op1`], taking as operands the words of the stack from `mark` on.
    #[inline]
    pub(super) const fn op_from_stack(&mut self, opcode: u32, ty: TypeId, mark: usize) -> Id {
        let (type_id, id) = (self.plain_type(ty), self.fresh(1));
        let start = self.code.len;
        self.code.put2(opcode, type_id, id);
        self.code.close_with(start, &mut self.stack, mark);
        id
    }
}
