//! Lists of views, and look-up by name in them.

use super::table::Record;
use super::{
    Constant, EntryPoint, Function, Immediate, Member, Override, Parameter, Resource, SampledPair,
    Type, Varying,
};
use crate::base::message::Message;
use crate::base::near_miss::NearMiss;
use crate::base::support::equal;
use core::fmt;
use core::marker::PhantomData;

/// A sequence of reflected items. It is an iterator; in a constant, use `len` and `get`.
#[derive(Clone)]
pub struct List<'a, T> {
    /// Points at the word that holds the first item's index.
    first: Record<'a>,
    len: usize,
    item: PhantomData<T>,
}

impl<'a, T> List<'a, T> {
    #[inline]
    pub(crate) const fn at(mut list: Record<'a>) -> Self {
        let len = list.word(0) as usize;
        list.at += 1;
        Self {
            first: list,
            len,
            item: PhantomData,
        }
    }

    #[inline]
    pub(crate) const fn empty(table: Record<'a>) -> Self {
        Self {
            first: table,
            len: 0,
            item: PhantomData,
        }
    }

    /// The number of items.
    #[inline]
    #[must_use]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no items.
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub(crate) const fn record_named(&self, name: &str) -> Option<Record<'a>> {
        match self.position(name) {
            Some(index) => Some(self.first.follow(index)),
            None => None,
        }
    }

    /// Where the item called `name` stands.
    #[inline]
    pub(crate) const fn position(&self, name: &str) -> Option<usize> {
        let len = name.len();
        let mut index = 0;
        while index < self.len {
            let record = self.first.follow(index);
            if record.word(1) as usize == len && equal(record.name().as_bytes(), name.as_bytes()) {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// The name in this list that `name` is most likely a misspelling of.
    #[inline]
    pub(crate) const fn near_miss(&self, name: &str) -> Option<&'a str> {
        let (mut search, mut best, mut index) = (NearMiss::new(name.as_bytes()), None, 0);
        while index < self.len {
            let candidate = self.first.follow(index).name();
            if search.improves(candidate.as_bytes()) {
                best = Some(candidate);
            }
            index += 1;
        }
        best
    }

    /// Appends the names in this list, each in backticks.
    #[inline]
    pub(crate) const fn write_names(&self, message: &mut Message) {
        const SHOWN: usize = 24;
        let mut index = 0;
        while index < self.len && index < SHOWN {
            message.text(if index == 0 { "`" } else { ", `" });
            message.text(self.first.follow(index).name()).text("`");
            index += 1;
        }
        if self.len > SHOWN {
            message
                .text(" and ")
                .number((self.len - SHOWN) as i64)
                .text(" more");
        } else if self.len == 0 {
            message.text("none");
        }
    }

    /// Finds `name`, or panics with what `owner` has instead.
    #[inline]
    #[track_caller]
    pub(crate) const fn expect(&self, owner: &str, what: &str, name: &str) -> Record<'a> {
        if let Some(record) = self.record_named(name) {
            return record;
        }
        let mut message = Message::new();
        self.write_unknown(&mut message, owner, what, name);
        panic!("{}", message.as_str())
    }

    /// Says that `owner` has no `name`, and what it has instead.
    #[inline]
    pub(crate) const fn write_unknown(
        &self,
        message: &mut Message,
        owner: &str,
        what: &str,
        name: &str,
    ) {
        message.text("`").text(owner).text("` has no ").text(what);
        message.text(" named `").text(name).text("`");
        if let Some(near) = self.near_miss(name) {
            message
                .text("\n  help: did you mean `")
                .text(near)
                .text("`?");
        }
        self.write_names(message.text("\n  note: it has "));
    }
}

macro_rules! list_of {
    ($($view:ident)*) => {$(
        impl<'a> List<'a, $view<'a>> {
            /// The item at `index`, if there is one.
            #[inline]
            #[must_use]
            pub const fn get(&self, index: usize) -> Option<$view<'a>> {
                if index < self.len { Some($view(self.first.follow(index))) } else { None }
            }

            /// Removes and returns the first item: `Iterator::next` for constants.
            #[inline]
            pub const fn pop_first(&mut self) -> Option<$view<'a>> {
                let first = self.get(0);
                if self.len > 0 {
                    self.first.at += 1;
                    self.len -= 1;
                }
                first
            }
        }

        impl<'a> Iterator for List<'a, $view<'a>> {
            type Item = $view<'a>;

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                self.pop_first()
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.len, Some(self.len))
            }
        }

        impl<'a> ExactSizeIterator for List<'a, $view<'a>> {}
    )*};
}
list_of!(Constant EntryPoint Function Immediate Member Override Parameter Resource SampledPair Type Varying);

impl<T> fmt::Debug for List<'_, T>
where
    Self: Iterator<Item: fmt::Debug> + Clone,
{
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// Gives a view a panicking and an optional look-up by name in one of its lists.
macro_rules! look_up {
    ($owner:ident, $list:ident: $item:ident, $expect:ident, $find:ident, $what:literal) => {
        impl<'a> $owner<'a> {
            #[doc = concat!("The ", $what, " with this authored name.")]
            ///
            /// # Panics
            /// If there is none, with the near miss. In a constant, that fails the build.
            #[inline]
            #[must_use]
            #[track_caller]
            pub const fn $expect(self, name: &str) -> $item<'a> {
                $item(self.$list().expect(self.0.name(), $what, name))
            }

            #[doc = concat!("The ", $what, " with this authored name, if there is one.")]
            #[inline]
            #[must_use]
            pub const fn $find(self, name: &str) -> Option<$item<'a>> {
                match self.$list().record_named(name) {
                    Some(record) => Some($item(record)),
                    None => None,
                }
            }
        }
    };
}
pub(super) use look_up;
