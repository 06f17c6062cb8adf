//! What each reached declaration is called in the linked text, and in messages and reflection.
//!
//! It keeps its name unless another has that too, WGSL has it, or a local would hide it. Otherwise
//! it gets a number that no module spells. It is *shown* by its name all the same, with its module's
//! path only if a host could take it for another with that name.

use super::fresh::scatter;
use super::index::{Kind, Meaning};
use super::reach::{Change, Reached};
use super::resolve::Target;
use super::{Linked, Linker, Site};
use crate::base::origins::Rename;
use crate::base::package::hash;
use crate::base::support::{DONE, attempt, equal, slice};

impl Reached {
    /// Its kind as a bit. Declarations of different kinds are never listed together.
    #[inline]
    const fn kind_bit(&self) -> u16 {
        match self.kind {
            Kind::EntryPoint => 1 << Kind::Function as u16,
            kind => 1 << kind as u16,
        }
    }

    /// Of namesakes, the first with the highest keeps the name.
    #[inline]
    const fn claim(&self) -> u8 {
        2 * self.exposed as u8 + matches!(self.kind, Kind::Override) as u8
    }
}

/// Whether `text` has `word`, other than as a part of a longer one or the end of a path.
#[inline]
const fn has_word(text: &[u8], word: &[u8]) -> bool {
    let (mut start, mut at) = (0, 0);
    while at < text.len() {
        if !(text[at].is_ascii_alphanumeric() || text[at] == b'_') {
            if at - start == word.len()
                && !matches!(text.split_at(start).0, [.., b':', b':'])
                && equal(slice(text, start as u32, word.len() as u32), word)
            {
                return true;
            }
            start = at + 1;
        }
        at += 1;
    }
    false
}

impl Linker<'_, '_> {
    #[inline]
    pub(super) const fn choose_names(&mut self) -> Linked {
        let mut number = 1;
        while number < self.counts.reached {
            if self.tables.reached[number].name.1 != 0 {
                self.join_namesakes(number);
            }
            number += 1;
        }
        attempt!(self.refuse_strays());
        number = 1;
        while number < self.counts.reached {
            if self.tables.reached[number].name.1 != 0 {
                attempt!(self.choose_name(number));
            }
            number += 1;
        }
        DONE
    }

    /// The slot of a name in the table of namesakes, which is never more than half full.
    #[inline]
    const fn namesake_slot(&self, name: (usize, u32)) -> usize {
        let (modules, slots) = (&*self.shelves.modules, self.tables.namesakes.len());
        let hash = modules[name.0].index.names[name.1 as usize].hash;
        let mut slot = scatter(hash, slots);
        while let first @ 1.. = self.tables.namesakes[slot] {
            let other = self.tables.reached[first as usize].name;
            if modules[other.0].index.names[other.1 as usize].hash == hash
                && self.same_name(name, other)
            {
                break;
            }
            slot = (slot + 1) % slots;
        }
        slot
    }

    #[inline]
    const fn join_namesakes(&mut self, number: usize) {
        let reached = self.tables.reached[number];
        let slot = self.namesake_slot(reached.name);
        if self.tables.namesakes[slot] == 0 {
            self.tables.namesakes[slot] = number as u32;
        }
        let namesake = self.tables.namesakes[slot];
        self.tables.reached[number].namesake = namesake;
        let keeper = self.tables.reached[namesake as usize].keeper;
        let takes_over =
            keeper == 0 || reached.claim() > self.tables.reached[keeper as usize].claim();
        let (first, bit) = (
            &mut self.tables.reached[namesake as usize],
            reached.kind_bit(),
        );
        first.repeated |= first.kinds & bit;
        first.kinds |= bit;
        if takes_over {
            first.keeper = number as u32;
        }
    }

    /// Reports a name that its module lacks but another has. The checker reports any other.
    #[inline]
    const fn refuse_strays(&mut self) -> Linked {
        let (mut number, mut at) = (1, 0);
        while self.has_unknown_names && at < self.counts.edits {
            while self.tables.reached[number].edits_end <= at {
                number += 1;
            }
            let edit = self.tables.edits[at];
            if let (Change::Unknown(name), Target::Item(module, _)) =
                (edit.change, self.tables.reached[number].target)
                && let first @ 1.. = self.tables.namesakes[self.namesake_slot((module, name))]
            {
                let site = Site {
                    module,
                    start: edit.start,
                    end: edit.end,
                };
                return self.not_imported(site, self.tables.reached[first as usize].target);
            }
            at += 1;
        }
        DONE
    }

    #[inline]
    const fn choose_name(&mut self, number: usize) -> Linked {
        let reached = self.tables.reached[number];
        let first = &self.tables.reached[reached.namesake as usize];
        let has_namesakes = first.repeated != 0 || first.kinds.count_ones() > 1;
        let is_qualified = has_namesakes && !reached.exposed && self.is_mistakable(&reached);
        let name = &self.shelves.modules[reached.name.0].index.names[reached.name.1 as usize];
        // A host names entry points and overrides in the WGSL too, so they keep a predeclared name
        // while they can. An entry point always does, and a clash is an error that the checker finds.
        let is_keeper = first.keeper as usize == number;
        let is_taken = is_keeper
            && matches!(name.meaning, Meaning::Taken)
            && match reached.kind {
                Kind::EntryPoint => false,
                Kind::Override => self.may_be_used_as_predeclared(reached.name),
                _ => self.counts.modules > 1 || matches!(reached.target, Target::Constant(_)),
            };
        if is_keeper && !(is_qualified || is_taken || reached.hidden) {
            return DONE;
        }
        let spelling = self.spelling(reached.name.0, reached.name.1);
        let start = self.counts.words;
        if is_qualified {
            self.put_home(reached.target);
            self.put(b"::");
        }
        self.put(spelling);
        let shown = self.wording_from(start);
        loop {
            let (start, slot) = (self.counts.words, self.counts.renames);
            self.put(spelling);
            self.put(b"_");
            self.put_number(slot as u64 + 1);
            let linked = self.wording_from(start);
            if slot == self.tables.renames.len() || linked.len == 0 {
                return self.out_of_room("new names");
            }
            self.counts.renames += 1;
            if attempt!(self.is_fresh(linked)) {
                self.tables.renames[slot] = Rename { linked, shown };
                self.tables.reached[number].rename = slot as u32 + 1;
                return DONE;
            }
            self.counts.words = start;
        }
    }

    /// Whether a reached item spells a name on its own, in a module that neither declares nor imports it.
    #[inline]
    const fn may_be_used_as_predeclared(&self, name: (usize, u32)) -> bool {
        let (word, mut number) = (self.spelling(name.0, name.1), 1);
        while number < self.counts.reached {
            if let Target::Item(module, item) = self.tables.reached[number].target {
                let own = &self.shelves.modules[module];
                let item = &own.index.items[item as usize];
                let known = own.index.find(own.text, word, hash(word));
                let is_bound = own.index.names[known as usize].item != 0;
                if !is_bound && has_word(slice(own.text, item.start, item.end - item.start), word) {
                    return true;
                }
            }
            number += 1;
        }
        false
    }

    /// Whether a host could take a declaration for a namesake. One option sets both overrides and
    /// `const`s, so of those only the root's, or else the override, goes by the plain name.
    #[inline]
    const fn is_mistakable(&self, reached: &Reached) -> bool {
        let first = &self.tables.reached[reached.namesake as usize];
        first.repeated & reached.kind_bit() != 0
            || match reached.kind {
                Kind::Const => first.kinds & 1 << Kind::Override as u16 != 0,
                Kind::Override => {
                    matches!(self.tables.reached[first.keeper as usize].kind, Kind::Const)
                }
                _ => false,
            }
    }
}
