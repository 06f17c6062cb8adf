//! The names that every module has. They are made when this crate is built, and only copied.

use super::{Lexer, names, words};
use crate::base::choices::Dialect;
use crate::base::wide::{Piece, piece_of};
use crate::ir::{Name, NameId};

static STANDARD: [Name; count(NameId::SEEDS)] = names_of(NameId::SEEDS, 0);
static OF_WGPU: [Name; count(NameId::WGPU_SEEDS)] =
    names_of(NameId::WGPU_SEEDS, NameId::SEEDS.len());

/// The number of the names in a list, in which a space precedes each.
#[inline]
const fn count(mut list: &[u8]) -> usize {
    let mut count = 0;
    while let [byte, rest @ ..] = list {
        if *byte == b' ' {
            count += 1;
        }
        list = rest;
    }
    count
}

/// The names of such a list, if it stood at `offset` in the text. A long one is left without a key.
#[inline]
const fn names_of<const COUNT: usize>(list: &[u8], offset: usize) -> [Name; COUNT] {
    let mut names = [names::UNUSED; COUNT];
    let (mut index, mut end) = (0, 0);
    while index < COUNT {
        let start = end + 1;
        end = start;
        while end < list.len() && list[end] != b' ' {
            end += 1;
        }
        let (name, len) = (&mut names[index], end - start);
        (name.start, name.len) = ((offset + start) as u32, len as u32);
        if len < Piece::CAPACITY {
            name.key = words::key(list.split_at(end).0.split_at(start).1);
            name.piece = piece_of!(name.key, len);
            let known = words::look_up(name.key, 0);
            (name.kind, name.word) = (known.kind, known.word);
        }
        index += 1;
    }
    names
}

impl Lexer<'_> {
    /// Adds the names, whose lists stand at `at`.
    #[inline]
    pub(super) const fn seed(&mut self, at: usize, dialect: Dialect) {
        self.copy_seeds(&STANDARD, at as u32);
        if let Dialect::Wgpu = dialect {
            self.copy_seeds(&OF_WGPU, at as u32);
        }
    }

    /// The least storage has room for all of them.
    #[inline]
    const fn copy_seeds(&mut self, mut seeds: &[Name], at: u32) {
        while let [seed, rest @ ..] = seeds {
            seeds = rest;
            let key = seed.key;
            let start = at + seed.start;
            if let 0 = key {
                self.intern(start as usize, seed.len as usize);
                continue;
            }
            let index = self.name_count;
            self.name_count = index + 1;
            let head = &mut self.buckets[(key % self.modulus) as usize];
            let name = &mut self.names[index];
            *name = *seed;
            name.start = start;
            name.next.0 = *head;
            *head = index as u32;
        }
    }
}
