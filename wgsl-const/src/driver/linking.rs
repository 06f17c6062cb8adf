//! Runs the linker within one constant, and hands its text on.

use super::Job;
use super::fixed::{self, GROWTH, MAX_UNITS, with_units};
use super::output::{Block, Contents, Output, report};
use crate::base::choices::Dialect;
use crate::base::limits::{units_for_bytes, units_for_tokens};
use crate::base::source::{Source, joined_len};
use crate::base::support::copy_to;
use crate::ir::Lexed;
use crate::ir::diagnostic::{Code, Diagnostic, Place};
use crate::lexer;
use crate::link::{Linker, scan};
use core::mem::MaybeUninit;

/// The linker's units of storage in its first try, and its room for modules then and in its second.
pub(crate) const USUAL_UNITS: usize = 1024;
pub(crate) const USUAL_MODULES: usize = 64;
pub(crate) const MOST_MODULES: usize = 1024;

/// What to do with the linked text.
pub(crate) enum Goal<'g> {
    /// Compile it.
    Compile(&'g mut [Block], &'g mut Contents),
    /// Compile it once. If anything fills up, give its length instead.
    Try(&'g mut [Block], &'g mut Contents, &'g mut Option<usize>),
    /// Copy it and give its length, or panic with the error.
    Copy(&'g mut [u8], &'g mut usize),
}

/// Links a job, and does with the text what `goal` says.
#[track_caller]
#[inline]
pub(crate) const fn link(job: &Job, goal: &mut Goal) {
    if !link_within::<USUAL_UNITS, USUAL_MODULES>(job, goal) {
        link_within::<MAX_UNITS, MOST_MODULES>(job, goal);
    }
}

/// The body of a function that links `$job`, and runs `$then` with the job of compiling the text and
/// with the linker's error. It returns `false` instead if more storage may help.
macro_rules! with_linked {
    ($units:ident, $modules:ident, $job:ident, |$linked:ident, $error:ident| $then:expr) => {{
        use $crate::driver::linking::{Destination, index};
        use $crate::link::{Fixed, Halt, Linker, Module, Shelves};

        let mut place = MaybeUninit::uninit();
        let shelves = Shelves {
            modules: &mut [Module::UNUSED; $modules],
            sources: &mut [Source::new("", ""); $modules],
            importers: &mut [None; $modules],
        };
        let arenas = Fixed::<$units>::lend(&mut place);
        let mut linker = Linker::new($job.sources, &$job.choices, arenas, shelves);
        let $error = loop {
            match linker.advance() {
                Halt::Needs(module) => index(module.sources(), Destination::Linker(&mut linker)),
                Halt::Linked => break None,
                Halt::Failed(Diagnostic {
                    code: Code::OutOfRoom,
                    ..
                }) if $units < MAX_UNITS => return false,
                Halt::Failed(error) => break Some(error),
            }
        };
        let $linked = Job {
            sources: &[linker.source()],
            origins: Some(&linker.origins()),
            ..*$job
        };
        $then;
        true
    }};
}
#[cfg(feature = "interpreter")]
pub(crate) use with_linked;

#[track_caller]
#[inline]
const fn link_within<const UNITS: usize, const MODULES: usize>(job: &Job, goal: &mut Goal) -> bool {
    with_linked!(UNITS, MODULES, job, |linked, error| reach_goal(
        &linked, error, goal
    ))
}

#[track_caller]
#[inline]
const fn reach_goal(job: &Job, error: Option<Diagnostic>, goal: &mut Goal) {
    let text = job.sources[0].text.as_bytes();
    match (goal, error) {
        (Goal::Compile(blocks, contents), None) => fixed::compile(job, blocks, contents),
        (Goal::Try(blocks, contents, unfit), None) => {
            if !fixed::compile_small(job, blocks, contents, usize::MAX) {
                **unfit = Some(text.len());
            }
        }
        (Goal::Compile(blocks, contents) | Goal::Try(blocks, contents, _), Some(error)) => {
            Output::in_blocks(blocks, contents).fail(&report(&error, job, None));
        }
        (Goal::Copy(room, len), None) if text.len() <= room.len() => **len = copy_to(room, 0, text),
        (Goal::Copy(room, _), error) => {
            let error = match error {
                Some(error) => error,
                None => Diagnostic::over_limit(Place::Nowhere, room.len(), "bytes of linked text"),
            };
            panic!("{}", report(&error, job, None).text.as_str());
        }
    }
}

/// Where a module's index goes.
pub(crate) enum Destination<'d, 'a, 's> {
    Linker(&'d mut Linker<'a, 's>),
    /// Into words, with their count. It stays 0 if they do not fit or the module has an error.
    Words(&'d mut [u32], &'d mut usize),
}

/// One try at making an index.
struct Indexing<'d, 'a, 's> {
    sources: &'d [Source<'d>],
    destination: Destination<'d, 'a, 's>,
    /// 1 or [`GROWTH`].
    scale: usize,
}

/// An [`Indexing`] after the lexer.
struct Scanning<'t, 'd, 'a, 's> {
    destination: &'t mut Destination<'d, 'a, 's>,
    lexed: Lexed<'t>,
}

/// Makes the index of the module that `sources` are.
#[inline]
pub(crate) const fn index<'d>(sources: &'d [Source<'d>], destination: Destination<'d, '_, '_>) {
    let mut indexing = Indexing {
        sources,
        destination,
        scale: 1,
    };
    while !indexing.attempt() {
        indexing.scale = GROWTH;
    }
}

impl Indexing<'_, '_, '_> {
    /// Returns `false` if more storage may help.
    #[inline]
    const fn attempt(&mut self) -> bool {
        let units = units_for_bytes(joined_len(self.sources));
        with_units!(units * self.scale, self.lex)
    }

    #[inline]
    const fn lex<const UNITS: usize>(&mut self) -> bool {
        self.lex_into(lexer::Fixed::<UNITS>::lend(&mut MaybeUninit::uninit()))
    }

    #[inline]
    const fn lex_into(&mut self, mut arenas: lexer::Arenas) -> bool {
        match (
            lexer::lex(self.sources, Dialect::Standard, arenas.lend()),
            &mut self.destination,
        ) {
            (Ok(counts), destination) => {
                let mut scanning = Scanning {
                    destination,
                    lexed: counts.view(&arenas, None),
                };
                with_units!(units_for_tokens(counts.tokens), scanning.scan);
            }
            (
                Err(Diagnostic {
                    code: Code::OutOfRoom,
                    ..
                }),
                _,
            ) if self.scale < GROWTH => return false,
            (Err(error), Destination::Linker(linker)) => linker.refuse(error),
            (Err(_), Destination::Words(..)) => {}
        }
        true
    }
}

impl Scanning<'_, '_, '_, '_> {
    #[inline]
    const fn scan<const UNITS: usize>(&mut self) {
        self.scan_with(scan::Fixed::<UNITS>::lend(&mut MaybeUninit::uninit()));
    }

    #[inline]
    const fn scan_with(&mut self, scratch: scan::Arenas) {
        match self.destination {
            Destination::Linker(linker) => linker.supply(self.lexed, scratch),
            Destination::Words(room, len) => {
                if let Ok(used) = scan::scan(self.lexed, scratch, room) {
                    **len = used;
                }
            }
        }
    }
}
