//! The flags that decide each branch. A branch has all those of the one before it, or else of the one
//! around it, so their lists share their ends.

use crate::link::index::{Index, Operation};
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::OnceCell;
use core::ops::Deref;

/// A flag, and the place of the next in its list.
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
            listed: OnceCell::new(),
        }
    }
}

/// The flags of a branch, then those of the branches before it, and then likewise for each around it.
///
/// Iterating over a reference copies nothing. The first use as a slice copies the whole list.
pub struct Flags<'a> {
    links: Rc<[Link<'a>]>,
    first: Option<usize>,
    listed: OnceCell<Vec<&'a str>>,
}

impl<'a> Deref for Flags<'a> {
    type Target = [&'a str];

    #[inline]
    fn deref(&self) -> &[&'a str] {
        self.listed
            .get_or_init(|| self.into_iter().copied().collect())
    }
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
