//! Memory outside the frames: buffers, textures and workgroup variables. Samplers count too.

use super::image::{Image, Sampler};
use super::machine::{Mark, Scope};
use crate::ir::NameId;

/// Little-endian bytes. What lies beyond them reads as zero, and is not written.
#[derive(Debug)]
pub enum Bytes<'a> {
    Shared(&'a [u8]),
    Exclusive(&'a mut [u8]),
}

impl Bytes<'_> {
    #[inline]
    pub const fn get(&self) -> &[u8] {
        match self {
            Self::Shared(bytes) => bytes,
            Self::Exclusive(bytes) => bytes,
        }
    }

    /// The number in 1, 2, 4 or 8 bytes.
    #[inline]
    pub const fn read(&self, offset: usize, len: usize) -> u64 {
        let Some((_, rest)) = self.get().split_at_checked(offset) else {
            return 0;
        };
        match (len, rest) {
            (4, &[a, b, c, d, ..]) => u32::from_le_bytes([a, b, c, d]) as u64,
            (2, &[a, b, ..]) => u16::from_le_bytes([a, b]) as u64,
            (1, &[a, ..]) => a as u64,
            (8, &[a, b, c, d, e, f, g, h, ..]) => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
            _ => 0,
        }
    }

    #[inline]
    pub const fn write(&mut self, offset: usize, len: usize, number: u64) {
        if let Self::Exclusive(bytes) = self
            && offset.saturating_add(len) <= bytes.len()
        {
            let mut index = 0;
            while index < len {
                bytes[offset + index] = (number >> (8 * index)) as u8;
                index += 1;
            }
        }
    }
}

/// What a variable stands for in one run.
pub struct Resource<'a> {
    /// The variable's.
    pub name: NameId,
    pub bytes: Bytes<'a>,
    /// Where the variable ends in them, which matters if it is a `buffer` or runtime-sized.
    pub end: u64,
    /// How a texture's bytes are arranged.
    pub image: Image,
    pub sampler: Sampler,
    /// One for each `1 << grain` bytes, or none if races are not looked for.
    pub marks: &'a mut [Mark],
    pub grain: u32,
    pub scope: Scope,
}
