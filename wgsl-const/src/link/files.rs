//! Finding a package by its name, its file by a path, and the module that a file became, without a
//! pass over all.
//!
//! The tables come first among the marks. If there are many packages, the first says where each
//! one's table of files starts, and the second is a hash table of their names. The tables of files
//! follow. A slot of a hash table holds 1 more than the number of a package or a file.

use super::{Linked, Linker};
use crate::base::package::{Package, hash, split_ending};
use crate::base::support::{DONE, attempt, equal};

/// A list of more files than this, in no order, gets a hash table.
const MOST_SEARCHED: usize = 256;
/// More packages than this get one too.
const MOST_SEARCHED_PACKAGES: usize = 64;
/// A hash table is never more than half full.
const SLOTS_PER_ENTRY: usize = 2;
/// Spreads numbers that are close to each other.
const SCATTER: u64 = 0x9e37_79b9;

/// Where the search for a name or a path starts, in a table that is repeated without end.
#[inline]
const fn first_step(spelling: &[u8]) -> u64 {
    ((hash(spelling) as u64 * SCATTER) >> 16) as u32 as u64
}

/// The slots of a package's table, or 0 if it needs none.
#[inline]
const fn slots(package: &Package) -> usize {
    match package.len() {
        len if len > MOST_SEARCHED && !package.is_listed() => SLOTS_PER_ENTRY * len,
        _ => 0,
    }
}

impl Linker<'_, '_> {
    /// Fills the tables.
    #[inline]
    pub(super) const fn index_files(&mut self) -> Linked {
        let mut rest = self.choices.packages;
        if rest.len() > MOST_SEARCHED_PACKAGES {
            attempt!(self.index_packages());
        }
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

    /// Fills the two tables of packages.
    #[inline]
    const fn index_packages(&mut self) -> Linked {
        let (packages, mut number) = (self.choices.packages, 0);
        self.counts.marks = packages.len() + SLOTS_PER_ENTRY * packages.len();
        let mut start = self.counts.marks;
        while number < packages.len() {
            if start > self.tables.marks.len() {
                return self.out_of_room("packages");
            }
            self.tables.marks[number] = start as u32;
            start += slots(packages[number]);
            // Of two with one name, the first counts.
            let slot = self.package_slot(packages[number].name.as_bytes());
            if self.tables.marks[slot] == 0 {
                self.tables.marks[slot] = number as u32 + 1;
            }
            number += 1;
        }
        self.has_many_packages = true;
        DONE
    }

    /// The slot that holds the package called `name`, or the empty one that would.
    #[inline]
    const fn package_slot(&self, name: &[u8]) -> usize {
        let (packages, mut step) = (self.choices.packages, first_step(name));
        let slots = (SLOTS_PER_ENTRY * packages.len()) as u64;
        loop {
            let slot = packages.len() + (step % slots) as usize;
            match self.tables.marks[slot] as usize {
                held @ 1.. if !equal(packages[held - 1].name.as_bytes(), name) => step += 1,
                _ => return slot,
            }
        }
    }

    /// The number of the package called `name`, if there is one.
    #[inline]
    pub(super) const fn find_package(&self, name: &[u8]) -> Option<usize> {
        if self.has_many_packages {
            return (self.tables.marks[self.package_slot(name)] as usize).checked_sub(1);
        }
        let (mut rest, mut number) = (self.choices.packages, 0);
        while let [package, later @ ..] = rest {
            if equal(package.name.as_bytes(), name) {
                return Some(number);
            }
            (rest, number) = (later, number + 1);
        }
        None
    }

    /// Where a package's table of files starts.
    #[inline]
    const fn table_start(&self, mut number: usize) -> usize {
        if self.has_many_packages {
            return self.tables.marks[number] as usize;
        }
        let mut start = 0;
        while number > 0 {
            number -= 1;
            start += slots(self.choices.packages[number]);
        }
        start
    }

    /// The slot that holds `stem` in the table at `start`, or the empty one that would.
    #[inline]
    const fn slot_of(&self, package: &Package, start: usize, stem: &[u8]) -> usize {
        let mut step = first_step(stem);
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
    pub(super) const fn find_file(&self, number: usize, stem: &[u8]) -> Option<usize> {
        let package = self.choices.packages[number];
        if slots(package) == 0 {
            return package.find(stem);
        }
        let start = self.table_start(number);
        (self.tables.marks[self.slot_of(package, start, stem)] as usize).checked_sub(1)
    }

    /// The number of the module that a file became. If it has none, the error is where to chain it.
    #[inline]
    pub(super) const fn module_of(&self, package: usize, file: usize) -> Result<usize, usize> {
        let modules = &*self.shelves.modules;
        let chain = ((file as u64 + package as u64 * SCATTER) % modules.len() as u64) as usize;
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
