//! The `binding` of a storage block or image: how many of its kind have a lower group and binding.
//! The stages of a render pipeline have to agree, so for them the whole module counts.

use super::Emitter;
use crate::base::support::sort;
use crate::ir::{Global, List, Space, Stage};

/// Where the keys of a variable's kind start: blocks come before images.
#[inline]
const fn kind_key(global: &Global) -> u128 {
    (matches!(global.space, Space::Handle) as u128) << u64::BITS
}

#[inline]
const fn key(global: &Global) -> u128 {
    kind_key(global) | (global.group as u128) << u32::BITS | global.binding as u128
}

/// How many of the first `count` keys are less than `key`.
#[inline]
const fn rank(keys: &[u128], count: usize, key: u128) -> usize {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = (low + high) / 2;
        if keys[middle] < key {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

impl Emitter<'_> {
    #[inline]
    pub(super) const fn slot(&mut self, global: &Global) -> u32 {
        let is_compute = matches!(self.entry().stage, Some(Stage::Compute));
        let count = match (is_compute, self.state.slot_count, self.module_slot_count) {
            (true, Some(count), _) | (false, _, Some(count)) => count,
            _ => self.sort_slots(is_compute),
        };
        let keys = match is_compute {
            true => &*self.entry_slots,
            false => &*self.module_slots,
        };
        (rank(keys, count, key(global)) - rank(keys, count, kind_key(global))) as u32
    }

    #[inline]
    const fn sort_slots(&mut self, is_compute: bool) -> usize {
        let List { mut start, end } = match is_compute {
            true => self.entry().globals,
            false => List {
                start: 0,
                end: self.module.globals.len() as u32,
            },
        };
        let mut count = 0;
        while start < end {
            let global = match is_compute {
                true => self.used_global(start),
                false => &self.module.globals[start as usize],
            };
            if matches!(global.space, Space::StorageRead | Space::StorageReadWrite)
                || self.is_storage_texture(global)
            {
                match is_compute {
                    true => self.entry_slots[count] = key(global),
                    false => self.module_slots[count] = key(global),
                }
                count += 1;
            }
            start += 1;
        }
        if is_compute {
            sort(self.entry_slots, count);
            self.state.slot_count = Some(count);
        } else {
            sort(self.module_slots, count);
            self.module_slot_count = Some(count);
        }
        count
    }
}
