//! The flags that decide each branch. A branch has all those of the one before it, or else of the one
//! around it, so their lists share their ends.

use crate::link::index::{Index, Operation};
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::{iter, mem};

/// A flag, and the place of the next in its list, which is a lower one.
struct Link<'a> {
    flag: &'a str,
    next: Option<usize>,
}

/// The list of each condition of a module.
pub(super) struct Lists<'a> {
    links: Vec<Link<'a>>,
    firsts: Vec<Option<usize>>,
}

impl<'a> Lists<'a> {
    #[inline]
    pub(super) fn new(index: &Index<'_>, spelling: impl Fn(u32) -> &'a str) -> Self {
        let (mut links, mut firsts) = (Vec::new(), alloc::vec![None]);
        for condition in index.conditions.iter().skip(1) {
            // Both have lower numbers, and the branches of a chain have one parent.
            let mut next = match condition.previous {
                0 => firsts[condition.parent as usize],
                previous => firsts[previous as usize],
            };
            let steps = &index.steps[condition.first_step as usize..condition.end_step as usize];
            for step in steps.iter().rev() {
                if let Operation::Flag = step.operation {
                    let flag = spelling(step.name);
                    links.push(Link { flag, next });
                    next = Some(links.len() - 1);
                }
            }
            firsts.push(next);
        }
        Self { links, firsts }
    }

    #[inline]
    pub(super) fn of(&self, condition: u32) -> Flags {
        Flags(self.firsts[condition as usize])
    }

    /// Each flag of a list, after its place.
    #[inline]
    pub(super) fn walk(&self, flags: &Flags) -> impl Iterator<Item = (usize, &'a str)> {
        let link = |place: Option<usize>| place.and_then(|at| Some((at, self.links.get(at)?)));
        iter::successors(link(flags.0), move |(_, last)| link(last.next))
            .map(|(at, link)| (at, link.flag))
    }

    #[inline]
    pub(super) fn search(&self, is_sought: impl Fn(&str) -> bool) -> Found {
        let mut found = Found(Vec::with_capacity(self.links.len()));
        for link in &self.links {
            found
                .0
                .push(found.is_from(link.next) || is_sought(link.flag));
        }
        found
    }

    #[inline]
    pub(super) fn union<'f>(&self, lists: impl Iterator<Item = &'f Flags>) -> BTreeSet<&'a str> {
        let (mut all, mut is_seen) = (BTreeSet::new(), alloc::vec![false; self.links.len()]);
        for list in lists {
            let unseen = self
                .walk(list)
                .take_while(|&(at, _)| !mem::replace(&mut is_seen[at], true));
            all.extend(unseen.map(|(_, flag)| flag));
        }
        all
    }
}

/// Which lists of one module have a flag that was sought.
pub struct Found(Vec<bool>);

impl Found {
    /// Whether `flags` has one.
    #[must_use]
    #[inline]
    pub fn is_in(&self, flags: &Flags) -> bool {
        self.is_from(flags.0)
    }

    /// Whether the list that starts at this place has one.
    #[inline]
    fn is_from(&self, first: Option<usize>) -> bool {
        first.is_some_and(|at| self.0.get(at) == Some(&true))
    }
}

/// The flags of a branch, then those of the branches before it, and then likewise for each around it.
pub struct Flags(Option<usize>);
