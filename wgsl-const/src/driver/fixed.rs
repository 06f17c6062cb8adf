//! Compiles within one constant. Storage must have a size known to rustc, so each step picks the
//! least of a few sizes that fits, and tries a larger one if a table fills up.

use super::front::{self, Front};
use super::linking::{self, Goal};
use super::named::project_named;
use super::output::{BLANK_BLOCK, Block, Contents, Output, report};
use super::{Job, analyse, conclude, scratch};
use crate::base::limits::{BYTES_PER_UNIT, units_for_bytes, units_for_module, units_for_tokens};
use crate::base::source::joined_len;
use crate::ir::diagnostic::{Code, Diagnostic, Place};
use crate::ir::{self, Lexed, Module, Summary};
use crate::lexer;
use core::mem::MaybeUninit;

/// The most units of storage. They take 256 KiB of source, whatever its tokens are.
pub(crate) const MAX_UNITS: usize = 4200;
/// The most bytes of source that the lexer has storage for.
pub(crate) const MAX_BYTES: usize = MAX_UNITS * BYTES_PER_UNIT;
/// How many times as much storage the phases get in the one further run after a table has filled up.
pub(super) const GROWTH: usize = 16;

/// Calls `$attempt.$step::<UNITS>()` with the least size that has `$units`, or else with the largest.
macro_rules! with_units {
    ($units:expr, $attempt:ident.$step:ident) => {
        with_units!($units, $attempt.$step, 4 8 16 24 32 48 64 96 128 192 288 400 576 800 1100 1600 2400)
    };
    ($units:expr, $attempt:ident.$step:ident, $($size:literal)*) => {
        #[allow(clippy::match_overlapping_arm)]
        match $units {
            $(..=$size => $attempt.$step::<$size>(),)*
            _ => $attempt.$step::<MAX_UNITS>(),
        }
    };
}

pub(super) use with_units;

/// One run of all phases. Its steps return whether the run is over, or else wants more room.
struct Attempt<'a> {
    job: &'a Job<'a>,
    out: Output<'a>,
    /// 1 or [`GROWTH`].
    scale: usize,
    /// The run gives up on more.
    most_tokens: usize,
    hope: Hope,
}

/// What the next run has more of.
#[derive(Clone, Copy)]
enum Hope {
    /// Room for the results.
    Blocks,
    /// Storage for the phases.
    Units,
    /// There is no next run.
    None,
}

/// An [`Attempt`] after the lexer.
struct Rest<'a, 'b> {
    attempt: &'b mut Attempt<'a>,
    lexed: Lexed<'b>,
}

/// Compiles `job` into `blocks`, which must be zero. An error is left there as a message.
#[inline]
pub(crate) const fn compile(job: &Job, blocks: &mut [Block], contents: &mut Contents) {
    if job.needs_linking() {
        return linking::link(job, &mut Goal::Compile(blocks, contents));
    }
    if attempt(
        job,
        Output::in_blocks(blocks, contents),
        1,
        usize::MAX,
        Hope::Units,
    ) {
        return;
    }
    let mut rest = &mut *blocks;
    while let [block, later @ ..] = rest {
        *block = BLANK_BLOCK;
        rest = later;
    }
    *contents = Contents::EMPTY;
    attempt(
        job,
        Output::in_blocks(blocks, contents),
        GROWTH,
        usize::MAX,
        Hope::None,
    );
}

/// As [`compile`], but gives up, with `false`, on more than `tokens` tokens or if anything fills up.
#[inline]
pub(crate) const fn compile_small(
    job: &Job,
    blocks: &mut [Block],
    contents: &mut Contents,
    tokens: usize,
) -> bool {
    attempt(
        job,
        Output::in_blocks(blocks, contents),
        1,
        tokens,
        Hope::Blocks,
    )
}

#[inline]
const fn attempt<'a>(
    job: &'a Job<'a>,
    out: Output<'a>,
    scale: usize,
    most_tokens: usize,
    hope: Hope,
) -> bool {
    let mut attempt = Attempt {
        job,
        out,
        scale,
        most_tokens,
        hope,
    };
    if let Some(front) = job.front {
        return attempt.resume(front);
    }
    let units = units_for_bytes(joined_len(job.sources));
    with_units!(units * scale, attempt.lex)
}

/// The rest of an attempt whose sources have so many tokens and names.
macro_rules! after_lexer {
    ($attempt:ident, $tokens:expr, $names:expr, $lexed:expr) => {{
        if $tokens > $attempt.most_tokens {
            return false;
        }
        if units_for_tokens($tokens) > MAX_UNITS || $attempt.job.choices.overflowed {
            return $attempt.over_limit($tokens);
        }
        let units = units_for_module($tokens, $names) * $attempt.scale;
        let mut rest = Rest {
            lexed: $lexed,
            attempt: $attempt,
        };
        with_units!(units, rest.finish)
    }};
}

impl Attempt<'_> {
    #[inline]
    const fn lex<const UNITS: usize>(&mut self) -> bool {
        self.lex_into(lexer::Fixed::<UNITS>::lend(&mut MaybeUninit::uninit()))
    }

    #[inline]
    const fn lex_into(&mut self, mut arenas: lexer::Arenas) -> bool {
        let counts = match lexer::lex(self.job.sources, self.job.choices.dialect, arenas.lend()) {
            Ok(counts) => counts,
            Err(error) => return self.stop(&error, None),
        };
        after_lexer!(
            self,
            counts.tokens,
            counts.names,
            counts.view(&arenas, self.job.origins)
        )
    }

    #[inline]
    const fn resume(&mut self, front: &Front) -> bool {
        let (tokens, names) = (front.lexed.tokens.len(), front.lexed.names.len());
        after_lexer!(self, tokens, names, front.lexed)
    }

    /// Ends a job that is over a limit, which no storage would cure.
    #[inline]
    const fn over_limit(&mut self, tokens: usize) -> bool {
        let error = match self.job.admit(tokens) {
            Ok(()) => Diagnostic::out_of_room(Place::Nowhere, "tokens"),
            Err(error) => error,
        };
        self.hope = Hope::None;
        self.stop(&error, None)
    }

    #[inline]
    const fn stop(&mut self, error: &Diagnostic, module: Option<&Module>) -> bool {
        if let (Code::OutOfRoom, Hope::Blocks, _) | (Code::OutOfRoom, Hope::Units, false) =
            (error.code, self.hope, error.is_output_full)
        {
            return false;
        }
        self.out.fail(&report(error, self.job, module));
        true
    }
}

impl Rest<'_, '_> {
    #[inline]
    const fn finish<const UNITS: usize>(&mut self) -> bool {
        let (job, lexed) = (self.attempt.job, self.lexed);
        if let (MAX_UNITS, Hope::Units) = (UNITS, self.attempt.hope) {
            self.attempt.hope = Hope::None;
        }
        let mut place = MaybeUninit::uninit();
        let mut arenas = ir::Fixed::<UNITS>::lend(&mut place);
        let (mut summary, mut verdict) = match job.front {
            None => analyse!(Fixed UNITS, job, lexed, arenas.lend()),
            Some(front) => resume::<UNITS>(front, job, arenas.lend()),
        };
        let module = Module::new(lexed, &arenas, &summary);
        verdict = match verdict {
            #[cfg(feature = "debug-info")]
            Ok(()) if job.choices.debug_info => {
                conclude_with_lines::<UNITS>(job, &module, &mut summary, &mut self.attempt.out)
            }
            Ok(()) => conclude::<UNITS>(job, &module, &mut summary, &mut self.attempt.out),
            error => error,
        };
        #[cfg(feature = "lints")]
        if let (1.., Ok(())) = (job.choices.lints.denied.0, &verdict) {
            verdict = deny_lints::<UNITS>(job, &module, &summary);
        }
        match &verdict {
            Ok(()) => true,
            Err(error) => self.attempt.stop(error, Some(&module)),
        }
    }
}

#[inline]
const fn resume<const UNITS: usize>(
    front: &Front,
    job: &Job,
    arenas: ir::Arenas,
) -> (Summary, Result<(), Diagnostic>) {
    front::resume(front, &job.choices, arenas, scratch!(Fixed UNITS, check))
}

#[inline]
const fn conclude<const UNITS: usize>(
    job: &Job,
    module: &Module,
    summary: &mut Summary,
    out: &mut Output,
) -> Result<(), Diagnostic> {
    conclude!(Fixed UNITS, job, module, summary, out, named::<UNITS>(job, module, summary, out))
}

#[inline]
const fn named<const UNITS: usize>(
    job: &Job,
    module: &Module,
    summary: &Summary,
    out: &mut Output,
) -> Result<(), Diagnostic> {
    project_named!(Fixed UNITS, job, module, summary, out)
}

#[cfg(feature = "lints")]
#[inline]
const fn deny_lints<const UNITS: usize>(
    job: &Job,
    module: &Module,
    summary: &Summary,
) -> Result<(), Diagnostic> {
    match super::run_lints!(Fixed UNITS, job, module, summary, &mut []) {
        Ok(_) => Ok(()),
        Err(finding) => Err(finding),
    }
}

#[cfg(feature = "debug-info")]
#[inline]
const fn conclude_with_lines<const UNITS: usize>(
    job: &Job,
    module: &Module,
    summary: &mut Summary,
    out: &mut Output,
) -> Result<(), Diagnostic> {
    let mut place = MaybeUninit::uninit();
    let lines = ir::lines::Lines::new(
        &module.lexed,
        job.sources,
        ir::lines::Fixed::<UNITS>::lend(&mut place),
    );
    conclude::<UNITS>(
        job,
        &Module {
            lines: Some(&lines),
            ..*module
        },
        summary,
        out,
    )
}
