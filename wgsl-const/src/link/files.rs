//! Finding a package's file by its path, and the module that a file became, without a pass over all.

use super::{Linked, Linker};
use crate::base::package::{Package, hash, split_ending};
use crate::base::support::{DONE, equal};

/// A list of more files than this, in no order, gets a hash table.
const MOST_SEARCHED: usize = 256;

/// The slots of a package's table, or 0 if it needs none.
#[inline]
const fn slots(package: &Package) -> usize {
    match package.len() {
        len if len > MOST_SEARCHED && !package.is_listed() => 2 * len,
        _ => 0,
    }
}

impl Linker<'_, '_> {
    /// Fills the tables, which come first among the marks. A slot holds 1 more than a file's number.
    #[inline]
    pub(super) const fn index_files(&mut self) -> Linked {
        let mut rest = self.choices.packages;
        while let [package, later @ ..] = rest {
            let (start, slots, mut file) = (self.counts.marks, slots(package), 0);
            (self.counts.marks, rest) = (start + slots, later);
            if self.counts.marks > self.tables.marks.len() {
                return self.out_of_room("the files of packages");
            }
            while slots > 0 && file < package.len() {
                if let Some((stem, ending)) = split_ending(package.path(file)) {
                    let slot = self.slot_of(package, start, stem);
                    // As in `Package::find`, the first file with the better ending counts.
                    match self.tables.marks[slot] as usize {
                        held @ 1..
                            if let Some((_, own)) = split_ending(package.path(held - 1))
                                && own <= ending => {}
                        _ => self.tables.marks[slot] = file as u32 + 1,
                    }
                }
                file += 1;
            }
        }
        DONE
    }

    /// The slot that holds `stem` in the table at `start`, or the empty one that would.
    #[inline]
    const fn slot_of(&self, package: &Package, start: usize, stem: &[u8]) -> usize {
        const SCATTER: u64 = 0x9e37_79b9;
        let mut step = ((hash(stem) as u64 * SCATTER) >> 16) as u32 as u64;
        loop {
            let slot = start + (step % slots(package) as u64) as usize;
            match self.tables.marks[slot] as usize {
                held @ 1..
                    if let Some((own, _)) = split_ending(package.path(held - 1))
                        && !equal(own, stem) =>
                {
                    step += 1
                }
                _ => return slot,
            }
        }
    }

    /// The file of a package whose path, without its ending, is `stem`.
    #[inline]
    pub(super) const fn find_file(&self, mut number: usize, stem: &[u8]) -> Option<usize> {
        let (package, mut start) = (self.choices.packages[number], 0);
        if slots(package) == 0 {
            return package.find(stem);
        }
        while number > 0 {
            number -= 1;
            start += slots(self.choices.packages[number]);
        }
        (self.tables.marks[self.slot_of(package, start, stem)] as usize).checked_sub(1)
    }

    /// The number of the module that a file became. If it has none, the error is where to chain it.
    #[inline]
    pub(super) const fn module_of(&self, package: usize, file: usize) -> Result<usize, usize> {
        let modules = &*self.shelves.modules;
        let chain = (file + package) % modules.len();
        let mut next = modules[chain].chain;
        while let Some(number) = next {
            match modules[number].file {
                Some(own) if own.1 == file && own.0 == package => return Ok(number),
                _ => next = modules[number].next,
            }
        }
        Err(chain)
    }
}
