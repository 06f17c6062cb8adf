//! Runs the linker at run time, and hands its text on.

use super::{Worded, sizes, word_final};
use crate::base::choices::Dialect;
use crate::base::limits::{MAX_SOURCE_BYTES, TOKENS_PER_UNIT, units_for_tokens};
use crate::base::pool::Pool;
use crate::base::source::{Source, joined_len};
use crate::driver::Job;
use crate::ir::Lexed;
use crate::ir::diagnostic::{Code, Diagnostic};
use crate::link::outline::Outline;
use crate::link::{self, Halt, Linker, Module, Shelves, scan};
use alloc::boxed::Box;
use alloc::vec;

/// The linker's first units of storage, and its most: as many as the longest text needs.
const FIRST_UNITS: usize = 256;
const MOST_UNITS: usize = MAX_SOURCE_BYTES / link::BYTES_PER_UNIT;
const UNITS_PER_MODULE: usize = 4;
const GROWTH: usize = 4;
/// No token adds as many as 32 words to an index.
const MOST_WORDS_PER_UNIT: usize = 32 * TOKENS_PER_UNIT;

/// Links `job`, and gives `then` the job of compiling the text.
#[inline]
pub(crate) fn with_linked<T>(
    job: &Job<'_>,
    then: impl FnOnce(&Job<'_>) -> T,
) -> Result<T, Box<Worded>> {
    with_item_linked(job, 0, &mut 0, then)
}

/// As [`with_linked`], with only this item of the root unless it is 0. The bytes that the
/// linker reads are added to `read`.
#[inline]
pub(crate) fn with_item_linked<T>(
    job: &Job<'_>,
    item: u32,
    read: &mut usize,
    then: impl FnOnce(&Job<'_>) -> T,
) -> Result<T, Box<Worded>> {
    within(&sizes::pool_for(job), job, item, read, then)
}

/// As [`with_item_linked`], with the storage of `pool`.
#[inline]
pub(super) fn within<T>(
    pool: &Pool,
    job: &Job<'_>,
    item: u32,
    read: &mut usize,
    then: impl FnOnce(&Job<'_>) -> T,
) -> Result<T, Box<Worded>> {
    let mut units = FIRST_UNITS;
    loop {
        let mut storage = link::Heap::with_capacities(pool.room(units), capacities(units));
        let modules = units / UNITS_PER_MODULE;
        let shelves = Shelves {
            modules: &mut vec![Module::UNUSED; modules],
            sources: &mut vec![Source::new("", ""); modules + job.sources.len()],
            importers: &mut vec![None; modules + job.sources.len()],
        };
        let mut linker = Linker::new(job.sources, &job.choices, storage.lend(), shelves);
        linker.keep_only(item);
        let verdict = run(pool, &mut linker, read);
        let job = Job {
            sources: &[linker.source()],
            origins: Some(&linker.origins()),
            ..*job
        };
        match verdict {
            Ok(()) => return Ok(then(&job)),
            Err(error) if error.code == Code::OutOfRoom && units < MOST_UNITS => units *= GROWTH,
            Err(error) => return Err(word_final(error, &job, None)),
        }
    }
}

/// The linker's tables. Authored modules have far more text than references, and with this first
/// size Bevy's largest shaders are linked in one try.
#[inline]
fn capacities(units: usize) -> link::Capacities {
    if units > FIRST_UNITS {
        return link::Capacities::of(units);
    }
    let link::Capacities { words, indices, .. } = link::Capacities::of(2 * units);
    link::Capacities {
        words,
        indices,
        ..link::Capacities::of(units / 2)
    }
}

#[inline]
fn run(pool: &Pool, linker: &mut Linker<'_, '_>, read: &mut usize) -> Result<(), Diagnostic> {
    loop {
        match linker.advance() {
            Halt::Needs(module) => {
                *read = read.saturating_add(joined_len(module.sources()));
                with_scratch(pool, module.sources(), |lexed, scratch| {
                    linker.supply(lexed, scratch)
                })
                .unwrap_or_else(|error| linker.refuse(error));
            }
            Halt::Linked => return Ok(()),
            Halt::Failed(error) => return Err(error),
        }
    }
}

/// What a module declares, if it can be scanned.
#[inline]
pub(crate) fn outline(text: &str) -> Option<Outline<'_>> {
    let pool = Pool::new(0);
    let scanned = with_scratch(&pool, &[Source::new("", text)], |lexed, scratch| {
        let mut words = vec![0; units_for_tokens(lexed.tokens.len()) * MOST_WORDS_PER_UNIT];
        let used = scan::scan(lexed, scratch, &mut words).ok()?;
        // SAFETY: `scan` has just written them, for this text.
        (used > 0).then(|| unsafe { Outline::new(text, &words) })
    });
    scanned.ok()?
}

/// Gives `then` the tokens of the module that `sources` are, and the storage to scan them.
#[inline]
fn with_scratch<T>(
    pool: &Pool,
    sources: &[Source<'_>],
    then: impl for<'t> FnOnce(Lexed<'t>, scan::Arenas<'t>) -> T,
) -> Result<T, Diagnostic> {
    let scanned = super::with_tokens(pool, sources, Dialect::Standard, |lexed| {
        Job::admit_tokens(lexed.tokens.len())?;
        let room = pool.room(scan::least_units(lexed.tokens.len()));
        Ok(then(lexed, scan::Heap::new(room).lend()))
    });
    scanned.flatten()
}
