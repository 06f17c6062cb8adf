//! The flags that decide each branch. A branch has all those of the one before it, or else of the one
//! around it, so their lists share their ends.

use crate::link::index::{Index, Operation};
use alloc::collections::BTreeSet;
use alloc::rc::Rc;
use alloc::vec::Vec;

/// A flag, and the place of the next in its list, which is a lower one.
struct Link<'a> {
    flag: &'a str,
    next: Option<usize>,
}

/// The list of each condition of a module.
pub(super) struct Lists<'a> {
    links: Rc<[Link<'a>]>,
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
        let links = links.into();
        Self { links, firsts }
    }

    #[inline]
    pub(super) fn of(&self, condition: u32) -> Flags<'a> {
        Flags {
            links: Rc::clone(&self.links),
            first: self.firsts[condition as usize],
        }
    }

    #[inline]
    pub(super) fn search(&self, is_sought: impl Fn(&str) -> bool) -> Found {
        let mut found = Found(Vec::with_capacity(self.links.len()));
        for link in &*self.links {
            found
                .0
                .push(found.is_from(link.next) || is_sought(link.flag));
        }
        found
    }

    #[inline]
    pub(super) fn union<'f>(
        &self,
        lists: impl Iterator<Item = &'f Flags<'f>>,
    ) -> BTreeSet<&'a str> {
        let (mut all, mut is_seen) = (BTreeSet::new(), alloc::vec![false; self.links.len()]);
        for list in lists {
            let mut next = list.first;
            while let Some(at) = next
                && is_seen.get(at) == Some(&false)
            {
                is_seen[at] = true;
                all.insert(self.links[at].flag);
                next = self.links[at].next;
            }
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
    pub fn is_in(&self, flags: &Flags<'_>) -> bool {
        self.is_from(flags.first)
    }

    /// Whether the list that starts at this place has one.
    #[inline]
    fn is_from(&self, first: Option<usize>) -> bool {
        first.is_some_and(|at| self.0.get(at) == Some(&true))
    }
}

/// The flags of a branch, then those of the branches before it, and then likewise for each around it.
pub struct Flags<'a> {
    links: Rc<[Link<'a>]>,
    first: Option<usize>,
}

impl<'f, 'a> IntoIterator for &'f Flags<'a> {
    type Item = &'f &'a str;
    type IntoIter = Iter<'f, 'a>;

    #[inline]
    fn into_iter(self) -> Iter<'f, 'a> {
        Iter {
            links: &self.links,
            next: self.first,
        }
    }
}

/// An iterator over [`Flags`].
pub struct Iter<'f, 'a> {
    links: &'f [Link<'a>],
    next: Option<usize>,
}

impl<'f, 'a> Iterator for Iter<'f, 'a> {
    type Item = &'f &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'f &'a str> {
        let link = &self.links[self.next?];
        self.next = link.next;
        Some(&link.flag)
    }
}
