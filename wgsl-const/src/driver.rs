//! Runs the phases in order. There is one compiler: constants and the run-time API differ only in
//! who owns the storage, so the steps here are macros over that owner, `Fixed` or `Heap`.
//!
//! `fixed` runs them in a constant and `heap` at run time. `linking` comes before either for WESL,
//! and `parsed` lets constants share the front end's work. `output` takes their results, and `stored` reads them.

pub(crate) mod fixed;
pub(crate) mod front;
#[cfg(any(test, feature = "runtime"))]
pub(crate) mod heap;
pub(crate) mod linking;
mod named;
pub(crate) mod output;
pub(crate) mod parsed;
pub(crate) mod projection;
pub(crate) mod stored;

use crate::base::choices::Choices;
use crate::base::limits::MAX_OVERRIDE_VALUES;
use crate::base::origins::Origins;
use crate::base::source::Source;
use crate::ir::diagnostic::{Diagnostic, Place};
use crate::ir::{Severity, Warnings};
use projection::Wanted;

/// The modules of the phases, each under the one name that `scratch!` takes.
pub(crate) mod phase {
    #[cfg(feature = "glsl")]
    pub(crate) use crate::emit_glsl;
    #[cfg(feature = "hlsl")]
    pub(crate) use crate::emit_hlsl;
    #[cfg(feature = "lowered-wgsl")]
    pub(crate) use crate::emit_lowered;
    #[cfg(any(feature = "hlsl", feature = "glsl", feature = "lowered-wgsl"))]
    pub(crate) use crate::emit_text::specialise;
    pub(crate) use crate::emit_wgsl::naga;
    #[cfg(feature = "lints")]
    pub(crate) use crate::lint;
    pub(crate) use crate::reflect::write as reflect;
    pub(crate) use crate::{check, emit_msl, emit_spirv, emit_text, emit_wgsl, parser, uniformity};
}

/// Tokens in all sources together. It keeps the storage of a run-time compilation under a gigabyte.
const MAX_TOKENS: usize = 1 << 20;

/// What to compile, and what to make of it.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) sources: &'a [Source<'a>],
    pub(crate) choices: Choices<'a>,
    /// If the one source was linked from modules, the way back to them.
    pub(crate) origins: Option<&'a Origins<'a>>,
    /// In a constant, the sources as another constant has parsed them.
    pub(crate) front: Option<&'a front::Front<'a>>,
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
        choices: Choices<'a>,
        wanted: Wanted,
    ) -> Self {
        Self {
            sources,
            choices,
            origins: None,
            front: None,
            wanted,
            declarations: false,
            lenient: false,
        }
    }

    /// Whether it is WESL that is still to be linked.
    #[inline]
    pub(crate) const fn needs_linking(&self) -> bool {
        match (self.origins, self.sources) {
            (Some(_), _) => false,
            _ if self.choices.is_wesl => true,
            (_, [.., last]) => matches!(last.name.as_bytes(), [.., b'.', b'w', b'e', b's', b'l']),
            _ => false,
        }
    }

    /// Checks the limits that no phase does.
    #[inline]
    pub(crate) const fn admit(&self, tokens: usize) -> Result<(), Diagnostic> {
        if self.choices.overflowed {
            let error = Diagnostic::over_limit(
                Place::Nowhere,
                MAX_OVERRIDE_VALUES,
                "override values in the options",
            );
            return Err(error.help(
                "give the others their values in the shader, perhaps in a source of their own",
            ));
        }
        Self::admit_tokens(tokens)
    }

    #[inline]
    const fn admit_tokens(tokens: usize) -> Result<(), Diagnostic> {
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
    (Heap $room:ident, check) => {
        $crate::driver::heap::sizes::for_checker($room).lend()
    };
    (Heap $room:ident, uniformity) => {
        $crate::driver::heap::sizes::for_uniformity($room).lend()
    };
    (Heap $room:ident, emit_spirv) => {
        $crate::driver::heap::sizes::for_spirv($room).lend()
    };
    (Heap $room:ident, $phase:ident) => {
        $crate::driver::phase::$phase::Heap::new($room).lend()
    };
}

/// Parses and checks `$lexed` into the arenas `$ir`. Gives the summary and the verdict.
macro_rules! analyse {
    ($owner:ident $units:ident, $job:expr, $lexed:expr, $ir:expr) => {{
        use $crate::driver::{front, scratch};
        front::analyse(
            $lexed,
            &$job.choices,
            $ir,
            front::Scratch { parser: scratch!($owner $units, parser), check: scratch!($owner $units, check) },
        )
    }};
}

/// Runs the lints on a module that has passed every phase.
#[cfg(feature = "lints")]
macro_rules! run_lints {
    ($owner:ident $units:ident, $job:ident, $module:ident, $summary:ident, $kept:expr) => {{
        use $crate::driver::{phase::lint, scratch};
        lint::run($module, &$job.choices, &$summary.warnings, lint::Scratch {
            own: scratch!($owner $units, lint),
            parser: scratch!($owner $units, parser),
            naga: scratch!($owner $units, naga),
        }, $kept)
    }};
}
#[cfg(feature = "lints")]
use run_lints;

/// Runs `$emit` if its projection is wanted, and keeps what it wrote or why it could not.
macro_rules! project {
    ($projection:ident, $job:ident, $module:ident, $summary:ident, $out:ident, $emit:expr) => {{
        use $crate::driver::projection::{PROJECTIONS, Projection::$projection};

        if $out.contents.wanted.has($projection) {
            let emitted = match $summary.pipeline_error {
                Some(error) if PROJECTIONS[$projection as usize].needs_pipeline => Err(error),
                _ => $emit,
            };
            attempt!($out.keep($projection, emitted, $job, $module));
        }
    }};
}

/// The body of a function that runs every phase after checking, and returns the first error.
/// `$named` is a call of the function whose body is `project_named!`.
macro_rules! conclude {
    ($owner:ident $units:ident, $job:ident, $module:ident, $summary:ident, $out:ident, $named:expr) => {{
        use $crate::driver::phase::{emit_msl, emit_spirv, emit_wgsl, uniformity};
        use $crate::driver::{project, scratch};
        use $crate::base::support::attempt;

        if uniformity::is_needed($module) {
            attempt!(uniformity::analyse($module, scratch!($owner $units, uniformity), &mut $summary.warnings));
        }
        if $job.choices.deny_warnings {
            attempt!($crate::driver::Job::deny(&$summary.warnings));
        }
        let prune = $job.choices.entry_point.is_some();
        if $job.choices.require_naga {
            attempt!(emit_wgsl::naga::admit($module, prune, scratch!($owner $units, naga)));
        }
        attempt!($out.reflect($job, $module, scratch!($owner $units, reflect)));
        $out.contents.warnings = $summary.warnings.count;
        $out.contents.wanted =
            if $job.wanted.is_open() { $job.wanted.settle($out.reflection()) } else { $job.wanted };
        #[cfg(feature = "lowered-wgsl")]
        if $out.contents.wanted.may_lower($job.wanted) && $summary.pipeline_error.is_none()
            && $crate::driver::phase::emit_lowered::may_be_needed($module, scratch!($owner $units, emit_lowered).tight)
            && emit_wgsl::naga::admit($module, prune, scratch!($owner $units, naga)).is_err()
        {
            $out.contents.wanted = $out.contents.wanted.and($crate::driver::projection::Wanted::LOWERED_WGSL);
        }
        project!(Wgsl, $job, $module, $summary, $out,
            emit_wgsl::emit($module, prune, scratch!($owner $units, emit_wgsl), $out.free_bytes()));
        project!(Msl, $job, $module, $summary, $out,
            emit_msl::emit($module, scratch!($owner $units, emit_text), scratch!($owner $units, emit_msl),
                $out.free_bytes()));
        project!(Spirv, $job, $module, $summary, $out,
            emit_spirv::emit($module, scratch!($owner $units, emit_spirv), $out.free_words()));
        if $out.contents.wanted.has_named() { $named } else { Ok(()) }
    }};
}
pub(crate) use {analyse, scratch};
use {conclude, project};
