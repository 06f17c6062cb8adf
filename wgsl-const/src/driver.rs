//! Runs the phases in order. There is one compiler: constants and the run-time API differ only in
//! who owns the storage, so the steps here are macros over that owner, `Fixed` or `Heap`.
//!
//! `fixed` runs them in a constant, `sized` chooses the size of that constant for `shader!`, and
//! [`runtime`](crate::runtime) runs them on the heap.

pub(crate) mod fixed;
pub(crate) mod output;
pub(crate) mod sized;

use crate::diagnostic::{Diagnostic, Place};
use crate::ir::{Severity, Warnings};
use crate::options::Choices;
use crate::options::builder::MAX_OVERRIDE_VALUES;
use crate::projection::Wanted;
use crate::{Options, Source};

/// The modules of the phases, each under the one name that `scratch!` takes.
pub(crate) mod phase {
    pub(crate) use crate::reflect::write as reflect;
    pub(crate) use crate::{check, emit_msl, emit_spirv, emit_wgsl, front, parser, uniformity};
}

/// Tokens in all sources together. It keeps the storage of a run-time compilation under a gigabyte.
const MAX_TOKENS: usize = 1 << 20;

/// What to compile, and what to make of it.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) sources: &'a [Source<'a>],
    pub(crate) choices: Choices<'a>,
    /// Whether the options were given more override values than they hold.
    pub(crate) overflowed: bool,
    pub(crate) wanted: Wanted,
    /// Whether reflection includes function declarations.
    pub(crate) declarations: bool,
    /// Whether a projection that cannot be made is only noted, instead of being an error.
    pub(crate) lenient: bool,
}

impl<'a> Job<'a> {
    /// A job that fails unless it can make all that is `wanted`, and reflects only the interface.
    #[inline]
    pub(crate) const fn new(
        sources: &'a [Source<'a>],
        options: &'a Options<'a>,
        wanted: Wanted,
    ) -> Self {
        Self {
            sources,
            choices: options.choices(),
            overflowed: options.overflowed,
            wanted,
            declarations: false,
            lenient: false,
        }
    }

    /// Checks the limits that no phase does.
    #[inline]
    pub(crate) const fn admit(&self, tokens: usize) -> Result<(), Diagnostic> {
        if self.overflowed {
            let error = Diagnostic::over_limit(
                Place::Nowhere,
                MAX_OVERRIDE_VALUES,
                "override values in the options",
            );
            return Err(error.help(
                "give the others their values in the shader, perhaps in a source of their own",
            ));
        }
        if tokens > MAX_TOKENS {
            return Err(Diagnostic::over_limit(
                Place::Nowhere,
                MAX_TOKENS,
                "tokens in a shader",
            ));
        }
        Ok(())
    }

    /// The first warning as an error.
    #[inline]
    pub(crate) const fn deny(warnings: &Warnings) -> Result<(), Diagnostic> {
        let mut index = 0;
        while index < warnings.kept.len() {
            if let Some(
                warning @ Diagnostic {
                    severity: Severity::Warning,
                    ..
                },
            ) = warnings.kept[index]
            {
                return Err(warning.graded(Severity::Error));
            }
            index += 1;
        }
        Ok(())
    }
}

/// Lends new storage to one phase for the length of a statement.
macro_rules! scratch {
    (Fixed $units:ident, $phase:ident) => {
        $crate::driver::phase::$phase::Fixed::<$units>::lend(&mut ::core::mem::MaybeUninit::uninit())
    };
    (Heap $units:ident, $phase:ident) => {
        $crate::driver::phase::$phase::Heap::new($units).lend()
    };
}

/// Parses and checks `$lexed` into the arenas `$ir`. Gives the summary and the verdict.
macro_rules! analyse {
    ($owner:ident $units:ident, $job:expr, $lexed:expr, $ir:expr) => {{
        use $crate::driver::{phase::front, scratch};
        front::analyse(
            $lexed,
            &$job.choices,
            $ir,
            front::Scratch { parser: scratch!($owner $units, parser), check: scratch!($owner $units, check) },
        )
    }};
}

/// The body of a function that runs every phase after checking, and returns the first error.
macro_rules! conclude {
    ($owner:ident $units:ident, $job:ident, $module:ident, $summary:ident, $out:ident) => {{
        use $crate::Projection::{Msl, Spirv, Wgsl};
        use $crate::driver::phase::{emit_msl, emit_spirv, emit_wgsl, uniformity};
        use $crate::driver::scratch;
        use $crate::support::attempt;

        if uniformity::is_needed($module) {
            attempt!(uniformity::analyse($module, scratch!($owner $units, uniformity), &mut $summary.warnings));
        }
        if $job.choices.deny_warnings {
            attempt!($crate::driver::Job::deny(&$summary.warnings));
        }
        attempt!($out.reflect($job, $module, scratch!($owner $units, reflect)));
        $out.contents.warnings = $summary.warnings.count;
        let wanted = if $job.wanted.is_open() { $job.wanted.settle($out.reflection()) } else { $job.wanted };
        $out.contents.wanted = wanted;
        if wanted.has(Wgsl) {
            let prune = $job.choices.entry_point.is_some();
            let emitted = emit_wgsl::emit($module, prune, scratch!($owner $units, emit_wgsl), $out.free_bytes());
            attempt!($out.keep(Wgsl, emitted, $job, $module));
        }
        if wanted.has(Msl) {
            let emitted = match $summary.pipeline_error {
                Some(error) => Err(error),
                None => emit_msl::emit($module, scratch!($owner $units, emit_msl), $out.free_bytes()),
            };
            attempt!($out.keep(Msl, emitted, $job, $module));
        }
        if wanted.has(Spirv) {
            let emitted = match $summary.pipeline_error {
                Some(error) => Err(error),
                None => emit_spirv::emit($module, scratch!($owner $units, emit_spirv), $out.free_words()),
            };
            attempt!($out.keep(Spirv, emitted, $job, $module));
        }
        Ok(())
    }};
}
pub(crate) use {analyse, conclude, scratch};
