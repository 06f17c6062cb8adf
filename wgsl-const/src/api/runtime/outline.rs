//! A WESL module item by item. It is there for the command-line tool, and may change in any release.

pub use crate::link::outline::{Condition, Found, Item, Outline, Role};

use super::Diagnostic;
use crate::driver::projection::Wanted;
use crate::driver::{Job, heap};
use crate::{Options, Source};

/// What a module declares, unless it has a syntax error that the linker would find.
#[must_use]
#[inline]
pub fn of(text: &str) -> Option<Outline<'_>> {
    heap::outline(text)
}

/// Validates one item of a shader's root and what that reaches, unless a condition leaves it out.
/// The bytes of source that this reads are added to `read`.
///
/// # Errors
/// The first error in those.
#[inline]
pub fn check_item(
    sources: &[Source<'_>],
    options: &Options<'_>,
    item: &Item<'_>,
    read: &mut usize,
) -> Result<(), Diagnostic> {
    let job = Job::new(sources, options.choices(), Wanted::NONE);
    heap::with_item_linked(&job, item.number, read, |linked| {
        super::run(linked).map(drop)
    })
    .map_err(|error| Diagnostic::new(&error))?
}
