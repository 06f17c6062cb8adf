//! Which branches the flags choose.

use super::Linker;
use super::index::{Condition, Covers, Operation};
use crate::base::choices::Setting;
use crate::base::support::equal;

/// Bits of the mark of a condition or a flag.
mod mark {
    pub const KNOWN: u32 = 1;
    /// The branch is chosen, or the flag is on.
    pub const HOLDS: u32 = 1 << 1;
    /// This branch or one before it is chosen.
    pub const SETTLED: u32 = 1 << 2;
    /// Its block loses its braces.
    pub const OPENED: u32 = 1 << 3;
}

impl Linker<'_, '_> {
    /// Whether a condition, and each around it, is chosen. Condition 0 always is.
    #[inline]
    pub(super) const fn is_active(&mut self, module: usize, mut condition: u32) -> bool {
        while condition != 0 {
            if !self.is_chosen(module, condition) {
                return false;
            }
            condition = self.shelves.modules[module].index.conditions[condition as usize].parent;
        }
        true
    }

    /// Whether a branch is the first of its chain whose expression holds.
    #[inline]
    pub(super) const fn is_chosen(&mut self, module: usize, condition: u32) -> bool {
        let own = &self.shelves.modules[module];
        let (conditions, marks) = (own.index.conditions, own.marks.conditions);
        if let known @ 1.. = self.tables.marks[marks + condition as usize] {
            return known & mark::HOLDS != 0;
        }
        // All branches back to a known one are marked, so that none is evaluated twice. Their
        // numbers rise along the chain.
        let (mut known, mut chosen) = (condition as usize, usize::MAX);
        while known != 0 && self.tables.marks[marks + known] == 0 {
            if self.evaluate(module, &conditions[known]) {
                chosen = known;
            }
            known = conditions[known].previous as usize;
        }
        if known != 0 && self.tables.marks[marks + known] & mark::SETTLED != 0 {
            chosen = known;
        }
        let mut branch = condition as usize;
        while branch != known {
            self.tables.marks[marks + branch] = match (branch == chosen, branch > chosen) {
                (true, _) => mark::KNOWN | mark::SETTLED | mark::HOLDS,
                (_, true) => mark::KNOWN | mark::SETTLED,
                _ => mark::KNOWN,
            };
            branch = conditions[branch].previous as usize;
        }
        chosen == condition as usize
    }

    #[inline]
    const fn evaluate(&mut self, module: usize, condition: &Condition) -> bool {
        let steps = self.shelves.modules[module].index.steps;
        // A stack with its top in the lowest bit. `@else` has no steps, and holds.
        let (mut stack, mut at) = (1_u128, condition.first_step);
        while at < condition.end_step {
            let step = steps[at as usize];
            stack = match step.operation {
                Operation::Flag => stack << 1 | self.is_on(module, step.name) as u128,
                Operation::Not => stack ^ 1,
                Operation::And => stack >> 1 & (stack | !1),
                Operation::Or => stack >> 1 | stack & 1,
                Operation::True => stack << 1 | 1,
                Operation::False => stack << 1,
            };
            at += 1;
        }
        stack & 1 != 0
    }

    #[inline]
    const fn is_on(&mut self, module: usize, name: u32) -> bool {
        let own = &self.shelves.modules[module];
        let slot = own.marks.flags + name as usize;
        if self.tables.marks[slot] == 0 {
            let (wanted, mut settings) =
                (own.index.names[name as usize].hash, self.choices.settings);
            self.tables.marks[slot] = mark::KNOWN;
            while let [setting, rest @ ..] = settings {
                if let Setting::Flag { name: flag, hash } = setting
                    && *hash == wanted
                    && equal(flag.as_bytes(), self.spelling(module, name))
                {
                    self.tables.marks[slot] |= mark::HOLDS;
                }
                settings = rest;
            }
        }
        self.tables.marks[slot] & mark::HOLDS != 0
    }

    /// See [`Origins::unread_flags`](crate::base::origins::Origins::unread_flags).
    #[cfg(feature = "lints")]
    #[inline]
    pub(super) const fn unread_flags(&self) -> u128 {
        let (settings, mut unread, mut place) = (self.choices.settings, 0, 0);
        let is_sought = self
            .choices
            .lints
            .sought
            .has(crate::base::lint::Lint::UnreadFlag);
        while is_sought && self.error.is_none() && place < settings.len() {
            if let Setting::Flag { name, hash } = settings[place] {
                unread |= (!self.is_read(name, hash) as u128) << place;
            }
            place += 1;
        }
        unread
    }

    /// Whether any condition of a module that was read has this flag.
    #[cfg(feature = "lints")]
    #[inline]
    const fn is_read(&self, flag: &str, hash: u32) -> bool {
        let mut module = 0;
        while module < self.counts.modules {
            let index = &self.shelves.modules[module].index;
            let mut steps = index.steps;
            while let [step, rest @ ..] = steps {
                if matches!(step.operation, Operation::Flag)
                    && index.names[step.name as usize].hash == hash
                    && equal(flag.as_bytes(), self.spelling(module, step.name))
                {
                    return true;
                }
                steps = rest;
            }
            module += 1;
        }
        false
    }

    /// Takes the braces off the blocks that end before `position`, from the chosen `condition`
    /// outwards, so that what they declare is in scope there.
    #[inline]
    pub(super) const fn open_up(&mut self, module: usize, mut condition: u32, position: u32) {
        let own = &self.shelves.modules[module];
        while condition != 0
            && let Condition { end, parent, .. } = own.index.conditions[condition as usize]
            && end <= position
        {
            self.tables.marks[own.marks.conditions + condition as usize] |= mark::OPENED;
            condition = parent;
        }
    }

    /// Whether [`Self::open_up`] would find no more braces to take off.
    #[inline]
    pub(super) const fn is_opened_up(
        &self,
        module: usize,
        mut condition: u32,
        position: u32,
    ) -> bool {
        let conditions = self.shelves.modules[module].index.conditions;
        while condition != 0
            && let Condition {
                covers,
                end,
                parent,
                ..
            } = conditions[condition as usize]
            && end <= position
        {
            if matches!(covers, Covers::Block) && !self.is_opened(module, condition) {
                return false;
            }
            condition = parent;
        }
        true
    }

    #[inline]
    pub(super) const fn is_opened(&self, module: usize, condition: u32) -> bool {
        let marks = self.shelves.modules[module].marks.conditions;
        self.tables.marks[marks + condition as usize] & mark::OPENED != 0
    }
}
