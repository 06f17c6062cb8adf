//! Whether a name means a local, which may depend on the flags and on blocks that lose their braces.
//!
//! The specification keeps a conditional block's braces, but the `wesl` crate always drops them, and
//! Bevy leans on that. We drop them only for a name that would otherwise mean nothing. All that such
//! a block declares is then in scope after it, as with that crate.

use super::index::{Action, Event, Kind, Local};
use super::reach::Progress;
use super::resolve::Target;
use super::{Linked, Linker, Site};
use crate::base::support::{DONE, attempt};

/// What a name means where a conditional local has it too.
pub(super) enum Locality {
    Local,
    Global,
    /// Something at module scope, which the local would hide if its block were opened up.
    Rival,
}

impl Linker<'_, '_> {
    /// What a name in the item that is being walked means.
    #[inline]
    pub(super) const fn local(&mut self, module: usize, event: &Event) -> Linked<Locality> {
        match attempt!(self.local_so_far(module, event)) {
            Locality::Rival => {
                attempt!(self.look_ahead(module));
                self.local_so_far(module, event)
            }
            locality => Ok(locality),
        }
    }

    /// Opens up the blocks that the rest of the item needs, unless that is done.
    #[inline]
    const fn look_ahead(&mut self, module: usize) -> Linked {
        let Target::Item(_, item) = self.tables.reached[self.progress.walked].target else {
            return DONE;
        };
        let index = self.shelves.modules[module].index;
        let Progress {
            event,
            looked_ahead,
            ..
        } = self.progress;
        let mut at = if looked_ahead > event {
            looked_ahead
        } else {
            event
        };
        while at < index.items[item as usize].end_event {
            let event = &index.events[at as usize];
            at += 1;
            match event.action {
                Action::Test if !self.is_chosen(module, event.target) => {
                    at = index.conditions[event.target as usize].after;
                }
                Action::NameOrLocal => _ = attempt!(self.local_so_far(module, event)),
                _ => {}
            }
            self.progress.looked_ahead = at;
        }
        DONE
    }

    /// What a name means with the blocks that are opened up by now. It may open up more.
    #[inline]
    const fn local_so_far(&mut self, module: usize, event: &Event) -> Linked<Locality> {
        let own = self.shelves.modules[module];
        // `stray` is the condition of a chosen block that has ended, and that declared the name.
        let (mut next, mut stray, mut is_opened) = (event.locals, 0, false);
        while next != 0 {
            let Local {
                guard, end, hidden, ..
            } = own.index.locals[next as usize];
            if self.is_active(module, guard) {
                if event.start < end {
                    return Ok(Locality::Local);
                }
                stray = if stray == 0 { guard } else { stray };
                is_opened |= self.is_opened_up(module, guard, event.start);
            }
            next = hidden;
        }
        if stray == 0 {
            return Ok(Locality::Global);
        }
        // No local can be called.
        if let [b'(', ..] = own.text.split_at(event.end as usize).1.trim_ascii_start() {
            return Ok(Locality::Rival);
        }
        if !is_opened && attempt!(self.is_value(module, event)) {
            return Ok(Locality::Rival);
        }
        self.open_up(module, stray, event.start);
        Ok(Locality::Local)
    }

    /// Whether a name means something at module scope that is no function.
    #[inline]
    const fn is_value(&mut self, module: usize, event: &Event) -> Linked<bool> {
        let site = Site {
            module,
            start: event.start,
            end: event.end,
        };
        Ok(match attempt!(self.resolve_name(event.target, site)) {
            Some(Target::Item(home, item)) => !matches!(
                self.shelves.modules[home].index.items[item as usize].kind,
                Kind::Function | Kind::EntryPoint
            ),
            Some(Target::Constant(_)) => true,
            None => false,
        })
    }
}
