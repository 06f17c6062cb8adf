//! The same compiler as ordinary functions, for tools, tests and hot reload.
//!
//! It gives the same bytes as constant evaluation. Storage is on the heap and grows as needed.
//!
//! ```
//! let shader = wgsl_const::runtime::compile("@compute @workgroup_size(8) fn main() {}")?;
//! assert_eq!(shader.reflection().entry_point("main").workgroup_size(), Some([8, 1, 1]));
//!
//! let error = wgsl_const::runtime::compile("fn f() { let x = y; }").unwrap_err();
//! assert_eq!((error.line(), error.column()), (Some(1), Some(18)));
//! # Ok::<(), wgsl_const::runtime::Diagnostic>(())
//! ```

mod diagnostic;
#[cfg(feature = "debug-info")]
mod line_map;
#[doc(hidden)]
pub mod outline;

pub use diagnostic::{Diagnostic, Import, Severity};
#[cfg(feature = "debug-info")]
#[doc(hidden)]
pub use line_map::line_map;

use super::artifact::UNNAMED;
use crate::base::choices::Dialect;
use crate::base::limits::units_for_bytes;
use crate::driver::projection::Wanted;
use crate::driver::{Job, heap};
use crate::lexer;
use crate::reflect::{Function, List, Reflection};
use crate::{Code, Options, Projection, ShaderRef, Source};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// Compiles a shader to WGSL, MSL and SPIR-V.
///
/// # Errors
/// The shader's first error.
#[inline]
pub fn compile(source: &str) -> Result<Compiled, Diagnostic> {
    compile_with(&[Source::new(UNNAMED, source)], &Options::new())
}

/// Compiles several named sources as one shader, to WGSL, MSL and SPIR-V.
///
/// A valid shader may still lack SPIR-V or MSL; [`compile_for`] says why.
///
/// # Errors
/// The shader's first error, or how the options do not fit it.
#[inline]
pub fn compile_with(sources: &[Source<'_>], options: &Options<'_>) -> Result<Compiled, Diagnostic> {
    run(&Job {
        declarations: true,
        lenient: true,
        ..Job::new(sources, options.choices(), Wanted::DEFAULT)
    })
}

/// Compiles a shader to these projections and no others. Only this makes HLSL or GLSL.
///
/// # Errors
/// As [`compile_with`], and also why one of the projections cannot be made: the shader has no entry
/// point, needs an override that has no value, or has what the target cannot express.
#[inline]
pub fn compile_for(
    sources: &[Source<'_>],
    options: &Options<'_>,
    projections: &[Projection],
) -> Result<Compiled, Diagnostic> {
    let wanted = projections
        .iter()
        .map(|&one| Wanted::only(one))
        .fold(Wanted::NONE, Wanted::and);
    run(&Job {
        declarations: true,
        ..Job::new(sources, options.choices(), wanted)
    })
}

/// Validates a shader, giving its reflection and warnings but no projection.
///
/// # Errors
/// As [`compile_with`].
#[inline]
pub fn check(sources: &[Source<'_>], options: &Options<'_>) -> Result<Compiled, Diagnostic> {
    compile_for(sources, options, &[])
}

/// Links a WESL shader to plain WGSL, as [`link!`](crate::link) does. The text is not checked.
///
/// # Errors
/// The first error in its imports or conditions.
#[inline]
pub fn link(sources: &[Source<'_>], options: &Options<'_>) -> Result<String, Diagnostic> {
    let job = Job::new(sources, options.choices(), Wanted::NONE);
    heap::with_linked(&job, |linked| linked.sources[0].text.into())
        .map_err(|error| Diagnostic::new(&error))
}

/// How many tokens a shader has; 0 if it cannot be split into tokens. For the benchmark.
#[doc(hidden)]
#[must_use]
#[inline]
pub fn count_tokens(source: &str) -> usize {
    let mut storage = lexer::Heap::new(units_for_bytes(2 * source.len()));
    lexer::lex(
        &[Source::new(UNNAMED, source)],
        Dialect::Standard,
        storage.lend(),
    )
    .map_or(0, |counts| counts.tokens - 1)
}

#[inline]
pub(super) fn run(job: &Job<'_>) -> Result<Compiled, Diagnostic> {
    let outcome = heap::compile(job, &mut |_| {}).map_err(|error| Diagnostic::new(&error))?;
    Ok(Compiled {
        results: outcome.results,
        warnings: outcome.warnings.iter().map(Diagnostic::new).collect(),
        #[cfg(feature = "lints")]
        lints: (
            outcome.lints.0.iter().map(Diagnostic::new).collect(),
            outcome.lints.1,
        ),
        source_names: outcome.source_names,
    })
}

/// A shader that was compiled at run time. `wgsl-const-gpu` takes it wherever it takes a frozen one.
#[derive(Clone)]
pub struct Compiled {
    results: heap::Results,
    warnings: Vec<Diagnostic>,
    #[cfg(feature = "lints")]
    lints: (Vec<Diagnostic>, usize),
    source_names: Vec<String>,
}

impl Compiled {
    /// The SPIR-V module for Vulkan 1.1, if it was made.
    #[must_use]
    #[inline]
    pub fn spirv(&self) -> Option<&[u32]> {
        self.results.stored().made(Projection::Spirv).words()
    }

    /// The Metal Shading Language source, if it was made.
    #[must_use]
    #[inline]
    pub fn msl(&self) -> Option<&str> {
        self.results.stored().made(Projection::Msl).text()
    }

    /// The HLSL source, if it was made.
    #[inline]
    #[must_use]
    pub fn hlsl(&self) -> Option<&str> {
        ShaderRef::from(self).hlsl()
    }

    /// The GLSL ES source of the entry point with this authored name, if it was made.
    #[inline]
    #[must_use]
    pub fn glsl(&self, entry_point: &str) -> Option<&str> {
        ShaderRef::from(self).glsl(entry_point)
    }

    /// The WGSL source without comments or needless blankspace, if it was made.
    #[must_use]
    #[inline]
    pub fn wgsl(&self) -> Option<&str> {
        self.results.stored().made(Projection::Wgsl).text()
    }

    /// [`wgsl`](Self::wgsl) as wgpu takes it on the build target: whole for the web, and
    /// [for naga](Self::wgsl_for_naga) elsewhere.
    #[inline]
    #[must_use]
    pub fn wgsl_for_wgpu(&self) -> Option<&str> {
        ShaderRef::from(self).wgsl_for_wgpu()
    }

    /// [`wgsl`](Self::wgsl) without the leading directives that naga refuses, such as
    /// `enable subgroups;`; or the [lowered WGSL](Projection::LoweredWgsl), if there is one.
    #[inline]
    #[must_use]
    pub fn wgsl_for_naga(&self) -> Option<&str> {
        ShaderRef::from(self).wgsl_for_naga()
    }

    /// A projection that is one piece for all entry points, if the shader has it.
    #[inline]
    #[must_use]
    pub fn code(&self, projection: Projection) -> Option<Code<'_>> {
        self.results.stored().made(projection).whole()
    }

    /// The shader's interface.
    #[must_use]
    #[inline]
    pub fn reflection(&self) -> Reflection<'_> {
        self.results.stored().reflection()
    }

    /// Every function's declaration, in the order of the source.
    #[must_use]
    #[inline]
    pub fn functions(&self) -> List<'_, Function<'_>> {
        self.results.stored().functions()
    }

    /// The names of the sources that were read, in the order that spans count them. For WESL they
    /// are the modules that the shader reaches, the root first.
    #[inline]
    pub fn source_names(&self) -> impl Iterator<Item = &str> {
        self.source_names.iter().map(String::as_str)
    }

    /// The first 16 warnings.
    #[must_use]
    #[inline]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The first 256 findings of the lints that are set to warn, in the order of the text.
    #[cfg(feature = "lints")]
    #[must_use]
    #[inline]
    pub fn lints(&self) -> &[Diagnostic] {
        &self.lints.0
    }

    /// How many findings there are, kept or not.
    #[cfg(feature = "lints")]
    #[must_use]
    #[inline]
    pub fn lint_count(&self) -> usize {
        self.lints.1
    }

    /// How many warnings the shader has, kept or not.
    #[must_use]
    #[inline]
    pub fn warning_count(&self) -> usize {
        self.results.stored().warning_count()
    }
}

impl<'a> From<&'a Compiled> for ShaderRef<'a> {
    #[inline]
    fn from(compiled: &'a Compiled) -> Self {
        Self::new(&compiled.results.stored())
    }
}

impl fmt::Debug for Compiled {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Compiled")
            .field(&ShaderRef::from(self))
            .finish()
    }
}
