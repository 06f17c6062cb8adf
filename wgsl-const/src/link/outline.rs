//! What one module declares and under which conditions, for a tool that checks a library.

mod flags;

use super::index::{Action, Index, Kind, Visibility};
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::Range;
use flags::{Flags, Lists};

pub use flags::Found;

/// A module's items and conditions. Ranges are bytes of its text.
#[non_exhaustive]
pub struct Outline<'a> {
    /// Those that have a name, in their order.
    pub items: Vec<Item<'a>>,
    /// Each `@if`, `@elif` and `@else`, in their order.
    pub conditions: Vec<Condition>,
    /// Whether it imports with `*`.
    pub has_wildcard: bool,
    /// Whether it has none of WESL's syntax.
    pub is_plain: bool,
    lists: Lists<'a>,
}

/// A declaration, or one name that an import binds.
#[non_exhaustive]
pub struct Item<'a> {
    /// Identifies it in its module.
    pub number: u32,
    /// The name that it declares or binds.
    pub name: &'a str,
    /// What it is.
    pub role: Role,
    /// Its text.
    pub range: Range<usize>,
    /// The flags of the conditions around it.
    pub flags: Flags,
}

/// What an [`Item`] is.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A function with a stage.
    EntryPoint,
    /// A structure.
    Struct,
    /// Any other declaration.
    Declaration,
    /// An import for the module's own use.
    Import,
    /// A `public import`.
    Reexport,
}

/// One branch.
#[non_exhaustive]
pub struct Condition {
    /// Its attribute and what that covers.
    pub range: Range<usize>,
    /// The flags that decide whether it is chosen.
    pub flags: Flags,
}

impl<'a> Outline<'a> {
    /// Reads the words that `scan` wrote for `text`.
    ///
    /// # Safety
    /// They are just that.
    #[inline]
    pub(crate) unsafe fn new(text: &'a str, words: &[u32]) -> Self {
        // SAFETY: the caller says so.
        let index = unsafe { Index::unpack(words) };
        let spelling = |name: u32| {
            let name = index.names[name as usize];
            &text[name.start as usize..][..name.len as usize]
        };
        let flags = Lists::new(&index, spelling);
        let named = (0..).zip(index.items).filter(|(_, item)| item.name != 0);
        let items = named.map(|(number, item)| Item {
            number,
            name: spelling(item.name),
            role: match (item.kind, item.visibility) {
                (Kind::EntryPoint, _) => Role::EntryPoint,
                (Kind::Struct, _) => Role::Struct,
                (Kind::Import, Visibility::Public) => Role::Reexport,
                (Kind::Import, _) => Role::Import,
                _ => Role::Declaration,
            },
            range: item.start as usize..item.end as usize,
            flags: flags.of(item.guard),
        });
        let tests = index.events.iter().skip(1);
        let tests = tests.filter(|event| matches!(event.action, Action::Test));
        let conditions = tests.map(|test| Condition {
            range: test.start as usize..index.conditions[test.target as usize].end as usize,
            flags: flags.of(test.target),
        });
        let lists = index.lists[0];
        let mut items_past_none = index.items.iter().skip(1);
        Self {
            items: items.collect(),
            conditions: conditions.collect(),
            has_wildcard: lists.wildcards != 0,
            is_plain: index.segments.len() == 1
                && index.conditions.len() == 1
                && lists.permissions == 0
                && items_past_none.all(|item| matches!(item.visibility, Visibility::Package)),
            lists: flags,
        }
    }

    /// The flags in one of its lists, in their order.
    #[inline]
    pub fn list(&self, flags: &Flags) -> impl Iterator<Item = &'a str> {
        self.lists.walk(flags).map(|(_, flag)| flag)
    }

    /// Looks for some flags in all its lists at once. Going through each would take quadratic time.
    #[must_use]
    #[inline]
    pub fn search_flags(&self, is_sought: impl Fn(&str) -> bool) -> Found {
        self.lists.search(is_sought)
    }

    /// The flags that are in any of these lists of its own. What they share is read once.
    #[must_use]
    #[inline]
    pub fn union<'f>(&self, lists: impl IntoIterator<Item = &'f Flags>) -> BTreeSet<&'a str> {
        self.lists.union(lists.into_iter())
    }
}
