//! Whether any module has a spelling that the linker wants to make up, without a pass over all.

use super::{Linked, Linker};
use crate::base::origins::Wording;
use crate::base::package::hash;
use crate::base::support::{DONE, attempt, slice};

/// More modules than this get a hash table. For fewer, asking each is cheaper than filling it.
const MOST_ASKED: usize = 64;

/// A hash table among the marks, never more than half full. For each spelling that ends in a digit,
/// a slot holds 1 more than a module that has it.
#[derive(Clone, Copy)]
pub(super) struct Numbered {
    start: usize,
    slots: usize,
}

impl Linker<'_, '_> {
    /// Whether no module has a spelling, which ends in a digit. All modules are loaded by now.
    #[inline]
    pub(super) const fn is_fresh(&mut self, wording: Wording) -> Linked<bool> {
        if self.counts.modules > MOST_ASKED && self.numbered.is_none() {
            attempt!(self.list_numbered());
        }
        let spelling = slice(self.tables.words, wording.start, wording.len);
        let (hash, mut number) = (hash(spelling), 0);
        if let Some(table) = self.numbered {
            return Ok(self.tables.marks[self.numbered_slot(table, spelling, hash)] == 0);
        }
        while number < self.counts.modules {
            let module = &self.shelves.modules[number];
            if module.index.find(module.text, spelling, hash) != 0 {
                return Ok(false);
            }
            number += 1;
        }
        Ok(true)
    }

    #[inline]
    const fn list_numbered(&mut self) -> Linked {
        let (start, mut slots, mut module) = (self.counts.marks, 0, 0);
        while module < self.counts.modules {
            slots += 2 * self.shelves.modules[module].index.names.len();
            module += 1;
        }
        self.counts.marks += slots;
        if self.counts.marks > self.tables.marks.len() {
            return self.out_of_room("the names in modules");
        }
        let table = Numbered { start, slots };
        while module > 0 {
            module -= 1;
            let own = &self.shelves.modules[module];
            let (text, mut names) = (own.text, own.index.names);
            while let [name, rest @ ..] = names {
                if let spelling @ [.., b'0'..=b'9'] = slice(text, name.start, name.len) {
                    let slot = self.numbered_slot(table, spelling, name.hash);
                    if self.tables.marks[slot] == 0 {
                        self.tables.marks[slot] = module as u32 + 1;
                    }
                }
                names = rest;
            }
        }
        self.numbered = Some(table);
        DONE
    }

    /// The slot of a module that has `spelling`, or else the empty one for it.
    #[inline]
    const fn numbered_slot(&self, table: Numbered, spelling: &[u8], hash: u32) -> usize {
        let mut step = scatter(hash, table.slots);
        while let held @ 1.. = self.tables.marks[table.start + step]
            && let module = &self.shelves.modules[held as usize - 1]
            && module.index.find(module.text, spelling, hash) == 0
        {
            step = (step + 1) % table.slots;
        }
        table.start + step
    }
}

/// The first slot to try. Names that differ in their last letter have neighbouring hashes.
#[inline]
pub(super) const fn scatter(hash: u32, slots: usize) -> usize {
    const SPREAD: u64 = 2_654_435_761;
    (hash as u64 * SPREAD % slots as u64) as usize
}
