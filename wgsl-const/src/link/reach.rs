//! Finding what a shader needs: from the root, through each kept item's references.

use super::index::{Action, Event, Kind, Meaning, Visibility};
use super::locals::Locality;
use super::resolve::{Comparison, Target};
use super::{Linked, Linker, Site};
use crate::base::choices::OverrideKey;
use crate::base::support::{DONE, attempt, equal};

/// An item that the linked text will have. They are numbered from 1, in the order found.
#[derive(Clone, Copy)]
pub struct Reached {
    pub(super) target: Target,
    pub(super) kind: Kind,
    /// The module in whose index its name is, and that name; 0 if it has none.
    pub(super) name: (usize, u32),
    /// Whether the root declares or re-exports it.
    pub(super) exposed: bool,
    /// Whether a local could hide its name where something refers to it.
    pub(super) hidden: bool,
    /// Where its edits end. They start where those of the one before end.
    pub(super) edits_end: usize,
    /// The first that has its name.
    pub(super) namesake: u32,
    /// For that first one: which kinds have the name, which have it twice, and who may keep it.
    pub(super) kinds: u16,
    pub(super) repeated: u16,
    pub(super) keeper: u32,
    /// Its number among the renames, or 0.
    pub(super) rename: u32,
}

impl Reached {
    pub const UNUSED: Self = Self {
        target: Target::Constant(0),
        kind: Kind::Const,
        name: (0, 0),
        exposed: false,
        hidden: false,
        edits_end: 0,
        namesake: 0,
        kinds: 0,
        repeated: 0,
        keeper: 0,
        rename: 0,
    };
}

/// What becomes of some bytes of an item.
#[derive(Clone, Copy)]
pub(super) enum Change {
    /// They are the name of this reached declaration, and stay unless it is renamed.
    Name(u32),
    /// They give way to the name of this reached declaration.
    Replace(u32),
    Cut,
    /// They are a brace of this condition's block.
    Brace(u32),
    /// They are this name, which means nothing. It must not come to mean another module's item.
    Unknown(u32),
}

#[derive(Clone, Copy)]
pub struct Edit {
    pub(super) change: Change,
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Edit {
    pub const UNUSED: Self = Self {
        change: Change::Cut,
        start: 0,
        end: 0,
    };
}

/// How far the search has come.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// The next item of the root to look at for its interface, and for the rest.
    root_item: u32,
    other_root_item: u32,
    /// The only item of the root that is wanted, or 0.
    pub(super) only: u32,
    has_entry_point: bool,
    is_seeded: bool,
    /// The reached item that is being walked, and its next event, or 0 for its first.
    pub(super) walked: usize,
    pub(super) event: u32,
    /// The event of that item before which all blocks are opened up that need to be, or 0.
    pub(super) looked_ahead: u32,
    pub(super) comparison: Option<Comparison>,
}

impl Progress {
    pub const START: Self = Self {
        root_item: 1,
        other_root_item: 0,
        only: 0,
        has_entry_point: false,
        is_seeded: false,
        walked: 1,
        event: 0,
        looked_ahead: 0,
        comparison: None,
    };
}

/// The mark of a name or a path is the number of its declaration, shifted, and one of these.
mod fit {
    /// It is spelled as the declaration is called.
    pub const SAME: u32 = 0;
    /// It is not, but its events know of the locals with that name.
    pub const WATCHED: u32 = 1;
    /// Nothing is known of such locals.
    pub const BLIND: u32 = 2;
    /// There is no declaration.
    pub const NOTHING: u32 = 3;
    pub const BITS: u32 = 2;
    pub const MASK: u32 = (1 << BITS) - 1;
}

impl Linker<'_, '_> {
    #[inline]
    pub(super) const fn reach_all(&mut self) -> Linked {
        if !self.progress.is_seeded {
            attempt!(self.use_module(0));
            if let only @ 1.. = self.progress.only {
                attempt!(self.reach_root_item(only));
            } else {
                attempt!(self.reach_interface());
                attempt!(self.reach_rest_of_root());
            }
            self.progress.is_seeded = true;
        }
        while self.progress.walked < self.counts.reached {
            if let Target::Item(module, item) = self.tables.reached[self.progress.walked].target {
                attempt!(self.walk(module, item));
            }
            self.tables.reached[self.progress.walked].edits_end = self.counts.edits;
            (self.progress.walked, self.progress.event) = (self.progress.walked + 1, 0);
            self.progress.looked_ahead = 0;
        }
        DONE
    }

    /// Reaches the root's entry points, and what it re-exports.
    #[inline]
    const fn reach_interface(&mut self) -> Linked {
        let items = self.shelves.modules[0].index.items;
        while (self.progress.root_item as usize) < items.len() {
            let item = &items[self.progress.root_item as usize];
            if let (Kind::EntryPoint, _) | (Kind::Import, Visibility::Public) =
                (item.kind, item.visibility)
                && let number @ 1.. = attempt!(self.reach_root_item(self.progress.root_item))
            {
                let reached = &mut self.tables.reached[number as usize];
                self.progress.has_entry_point |= matches!(reached.kind, Kind::EntryPoint);
                if !reached.exposed {
                    (reached.exposed, reached.name) = (true, (0, item.name));
                }
            }
            self.progress.root_item += 1;
        }
        DONE
    }

    /// Reaches the root's declarations that nothing may use. All are kept of a root that is given as
    /// text, as of plain WGSL, and of one without an entry point. Of any other, those are kept that
    /// the host sets or may want to read.
    #[inline]
    const fn reach_rest_of_root(&mut self) -> Linked {
        let root = self.shelves.modules[0];
        let keeps_all = root.file.is_none() || !self.progress.has_entry_point;
        let mut number = self.progress.other_root_item;
        let mut rest = root.index.items.split_at(number as usize).1;
        while let [item, later @ ..] = rest {
            let is_kept = match item.kind {
                Kind::Import
                | Kind::Wildcard
                | Kind::Assertion
                | Kind::Directive
                | Kind::Permission => false,
                _ if keeps_all => true,
                Kind::Const => self.is_set(item.name) || self.is_self_contained(number),
                Kind::Override => self.is_set(item.name),
                _ => false,
            };
            if is_kept {
                self.progress.other_root_item = number;
                attempt!(self.reach_root_item(number));
            }
            (rest, number) = (later, number + 1);
        }
        DONE
    }

    /// Whether the options give a value for a name of the root.
    #[inline]
    const fn is_set(&self, name: u32) -> bool {
        let mut values = self.choices.overrides;
        while let [(key, _), rest @ ..] = values {
            if let OverrideKey::Name(key) = key
                && equal(key.as_bytes(), self.spelling(0, name))
            {
                return true;
            }
            values = rest;
        }
        false
    }

    /// Whether an item of the root mentions only declarations of the root that are reached already.
    #[inline]
    const fn is_self_contained(&self, item: u32) -> bool {
        let root = &self.shelves.modules[0];
        let item = &root.index.items[item as usize];
        let mut at = item.first_event;
        while at < item.end_event {
            let event = &root.index.events[at as usize];
            match event.action {
                Action::Declare | Action::Cut => {}
                Action::Name
                    if self.tables.marks[root.marks.declared + event.target as usize] != 0 => {}
                _ => return false,
            }
            at += 1;
        }
        true
    }

    /// Reaches what an item of the root names. Returns its number, or 0 if the item is switched off.
    #[inline]
    const fn reach_root_item(&mut self, number: u32) -> Linked<u32> {
        let item = self.shelves.modules[0].index.items[number as usize];
        if !self.is_active(0, item.guard) {
            return Ok(0);
        }
        let site = self.site_of(0, number);
        match attempt!(self.resolve_name(item.name, site)) {
            Some(target) => self.reach(target, 0, item.name),
            None => self.package_as_item(site),
        }
    }

    /// The number of a declaration among the reached. A constant goes by the `name` of its `user`.
    #[inline]
    const fn reach(&mut self, target: Target, user: usize, name: u32) -> Linked<u32> {
        let (module, item) = match target {
            Target::Item(module, item) => (module, item),
            Target::Constant(place) => return self.reach_constant(place, user, name),
        };
        let own = &self.shelves.modules[module];
        let (mark, item) = (
            own.marks.items + item as usize,
            &own.index.items[item as usize],
        );
        if let known @ 1.. = self.tables.marks[mark] {
            return Ok(known);
        }
        let (kind, name, exposed) = (item.kind, (module, item.name), module == 0);
        self.tables.marks[own.marks.declared + item.name as usize] = 1;
        attempt!(self.use_module(module));
        let number = attempt!(self.add_reached(Reached {
            target,
            kind,
            name,
            exposed,
            ..Reached::UNUSED
        }));
        self.tables.marks[mark] = number;
        Ok(number)
    }

    #[inline]
    const fn reach_constant(&mut self, place: usize, user: usize, name: u32) -> Linked<u32> {
        if self.constants[place] == 0 {
            let (target, name) = (Target::Constant(place), (user, name));
            self.constants[place] = attempt!(self.add_reached(Reached {
                target,
                name,
                ..Reached::UNUSED
            }));
        }
        Ok(self.constants[place])
    }

    #[inline]
    const fn add_reached(&mut self, reached: Reached) -> Linked<u32> {
        let number = self.counts.reached;
        if number == self.tables.reached.len() {
            return self.out_of_room("declarations");
        }
        self.tables.reached[number] = reached;
        self.counts.reached += 1;
        Ok(number as u32)
    }

    /// Reaches a module's directives and assertions, the first time that it is used.
    #[inline]
    const fn use_module(&mut self, module: usize) -> Linked {
        let own = &mut self.shelves.modules[module];
        if own.used {
            return DONE;
        }
        own.used = true;
        let (items, marks, mut number) = (
            own.index.items,
            own.marks.items,
            own.index.lists[0].companions,
        );
        while number != 0 {
            let item = &items[number as usize];
            if self.is_active(module, item.guard) {
                let (target, kind) = (Target::Item(module, number), item.kind);
                self.tables.marks[marks + number as usize] = attempt!(self.add_reached(Reached {
                    target,
                    kind,
                    ..Reached::UNUSED
                }));
            }
            number = item.next;
        }
        DONE
    }

    /// Turns the events of a reached item into edits.
    #[inline]
    const fn walk(&mut self, module: usize, item: u32) -> Linked {
        let own = &self.shelves.modules[module];
        let (events, conditions, item) = (
            own.index.events,
            own.index.conditions,
            &own.index.items[item as usize],
        );
        let (marks, capacity) = (own.marks, self.tables.edits.len());
        let mut at = if self.progress.event == 0 {
            item.first_event
        } else {
            self.progress.event
        };
        while at < item.end_event {
            let event = &events[at as usize];
            self.progress.event = at;
            at += 1;
            let change = match event.action {
                Action::Name => match self.tables.marks[marks.names + event.target as usize] {
                    mark @ 1.. if mark & fit::MASK == fit::SAME => Change::Name(mark >> fit::BITS),
                    _ => match attempt!(self.refer(module, event)) {
                        Some(change) => change,
                        None => continue,
                    },
                },
                Action::Cut => Change::Cut,
                Action::Test if self.is_chosen(module, event.target) => continue,
                Action::Test => {
                    at = conditions[event.target as usize].after;
                    Change::Cut
                }
                // The root may re-export it under another name.
                Action::Declare if self.tables.reached[self.progress.walked].exposed => {
                    Change::Replace(self.progress.walked as u32)
                }
                Action::Declare => Change::Name(self.progress.walked as u32),
                Action::Brace => Change::Brace(event.target),
                Action::Path | Action::NameOrLocal => match attempt!(self.refer(module, event)) {
                    Some(change) => change,
                    None => continue,
                },
            };
            if self.counts.edits == capacity {
                return self.out_of_room("references");
            }
            self.tables.edits[self.counts.edits] = Edit {
                change,
                start: event.start,
                end: event.end,
            };
            self.counts.edits += 1;
        }
        DONE
    }

    /// Reaches what a reference means. Returns what becomes of its text, unless that stays.
    #[inline]
    const fn refer(&mut self, module: usize, event: &Event) -> Linked<Option<Change>> {
        let mut has_rival = false;
        if let Action::NameOrLocal = event.action {
            match attempt!(self.local(module, event)) {
                Locality::Local => return Ok(None),
                Locality::Rival => has_rival = true,
                Locality::Global => {}
            }
        }
        let marks = self.shelves.modules[module].marks;
        let table = if let Action::Path = event.action {
            marks.paths
        } else {
            marks.names
        };
        let slot = table + event.target as usize;
        if self.tables.marks[slot] == 0 {
            self.tables.marks[slot] = attempt!(self.mark_for(module, event));
        }
        let (number, fit) = (
            self.tables.marks[slot] >> fit::BITS,
            self.tables.marks[slot] & fit::MASK,
        );
        if fit == fit::NOTHING {
            return Ok(
                match self.shelves.modules[module].index.names[event.target as usize].meaning {
                    Meaning::Nothing => {
                        self.has_unknown_names = true;
                        Some(Change::Unknown(event.target))
                    }
                    Meaning::Taken => None,
                },
            );
        }
        self.tables.reached[number as usize].hidden |=
            has_rival || fit == fit::BLIND || fit == fit::WATCHED && event.locals != 0;
        Ok(Some(if fit == fit::SAME {
            Change::Name(number)
        } else {
            Change::Replace(number)
        }))
    }

    #[inline]
    const fn mark_for(&mut self, module: usize, event: &Event) -> Linked<u32> {
        let site = Site {
            module,
            start: event.start,
            end: event.end,
        };
        let index = &self.shelves.modules[module].index;
        let (names, items, segments) = (index.names, index.items, index.segments);
        // The name as it is written here, if it is plain, and the one whose locals the events know.
        let (target, written, watched) = if let Action::Path = event.action {
            let target = attempt!(self.resolve_path(event.target, site));
            (target, 0, segments[event.target as usize].name)
        } else {
            let Some(target) = attempt!(self.resolve_name(event.target, site)) else {
                return Ok(fit::NOTHING);
            };
            let item = &items[names[event.target as usize].item as usize];
            (
                target,
                event.target,
                if item.next == 0 {
                    segments[item.path as usize].name
                } else {
                    0
                },
            )
        };
        let number =
            attempt!(self.reach(target, module, if written == 0 { watched } else { written }));
        let called = self.tables.reached[number as usize].name;
        let fit = if written != 0 && self.same_name(called, (module, written)) {
            fit::SAME
        } else if watched != 0 && self.same_name(called, (module, watched)) {
            fit::WATCHED
        } else {
            fit::BLIND
        };
        Ok(number << fit::BITS | fit)
    }

    /// Whether two names, each with its module, are spelled alike.
    #[inline]
    pub(super) const fn same_name(&self, one: (usize, u32), other: (usize, u32)) -> bool {
        if one.0 == other.0 {
            return one.1 == other.1;
        }
        equal(self.spelling(one.0, one.1), self.spelling(other.0, other.1))
    }
}
