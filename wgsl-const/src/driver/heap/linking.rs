//! Runs the linker at run time, and hands its text on.

use super::{Worded, word};
use crate::base::choices::Dialect;
use crate::base::limits::{MAX_SOURCE_BYTES, TOKENS_PER_UNIT, units_for_bytes, units_for_tokens};
use crate::base::source::{Source, joined_len};
use crate::driver::Job;
use crate::ir::Lexed;
use crate::ir::diagnostic::{Code, Diagnostic};
use crate::lexer;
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
    with_item_linked(job, 0, then)
}

/// As [`with_linked`], with only this item of the root unless it is 0.
#[inline]
pub(crate) fn with_item_linked<T>(
    job: &Job<'_>,
    item: u32,
    then: impl FnOnce(&Job<'_>) -> T,
) -> Result<T, Box<Worded>> {
    let mut units = FIRST_UNITS;
    loop {
        let mut storage = link::Heap::new(units);
        let modules = units / UNITS_PER_MODULE;
        let shelves = Shelves {
            modules: &mut vec![Module::UNUSED; modules],
            sources: &mut vec![Source::new("", ""); modules + job.sources.len()],
            importers: &mut vec![None; modules + job.sources.len()],
        };
        let mut linker = Linker::new(job.sources, &job.choices, storage.lend(), shelves);
        linker.keep_only(item);
        let verdict = run(&mut linker);
        let job = Job {
            sources: &[linker.source()],
            origins: Some(&linker.origins()),
            ..*job
        };
        match verdict {
            Ok(()) => return Ok(then(&job)),
            Err(error) if error.code != Code::OutOfRoom => {
                return Err(Box::new(word(&error, &job, None)));
            }
            Err(_) if units < MOST_UNITS => units *= GROWTH,
            Err(error) => return Err(Box::new(word(&error.help(super::FIXED_LIMIT), &job, None))),
        }
    }
}

#[inline]
fn run(linker: &mut Linker<'_, '_>) -> Result<(), Diagnostic> {
    loop {
        match linker.advance() {
            Halt::Needs(module) => {
                with_tokens(module.sources(), |lexed, scratch| {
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
    let scanned = with_tokens(&[Source::new("", text)], |lexed, scratch| {
        let mut words = vec![0; units_for_tokens(lexed.tokens.len()) * MOST_WORDS_PER_UNIT];
        let used = scan::scan(lexed, scratch, &mut words).ok()?;
        // SAFETY: `scan` has just written them, for this text.
        (used > 0).then(|| unsafe { Outline::new(text, &words) })
    });
    scanned.ok()?
}

/// Gives `then` the tokens of the module that `sources` are, and the storage to scan them.
#[inline]
fn with_tokens<T>(
    sources: &[Source<'_>],
    then: impl for<'t> FnOnce(Lexed<'t>, scan::Arenas<'t>) -> T,
) -> Result<T, Diagnostic> {
    let mut units = units_for_bytes(joined_len(sources));
    loop {
        let mut storage = lexer::Heap::new(units);
        let mut arenas = storage.lend();
        let counts = lexer::lex(sources, Dialect::Standard, arenas.lend());
        match counts.and_then(|counts| Job::admit_tokens(counts.tokens).map(|()| counts)) {
            Ok(counts) => {
                let mut scratch = scan::Heap::new(units_for_tokens(counts.tokens));
                return Ok(then(counts.view(&arenas, None), scratch.lend()));
            }
            Err(error) if error.code == Code::OutOfRoom && units < super::GROWTH_LIMIT => {
                units *= 2
            }
            Err(error) => return Err(error),
        }
    }
}
