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

pub use diagnostic::{Diagnostic, Severity};

use crate::artifact::UNNAMED;
use crate::diagnostic::{self as raw, Code};
use crate::driver::output::{Contents, Output, Stored, report};
use crate::driver::{Job, analyse, conclude};
use crate::ir::{self, Module, Summary};
use crate::lexer::{self, Lexed};
use crate::limits::{MAX_SOURCE_BYTES, TOKENS_PER_UNIT, units_for_bytes, units_for_tokens};
use crate::projection::Wanted;
use crate::reflect::{Function, List, Reflection};
use crate::source::joined_len;
use crate::{Options, Projection, ShaderRef, Source};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

/// Storage that fills up is doubled until it has this many units: about 100 MB.
const GROWTH_LIMIT: usize = 4096;
/// Words and bytes of output for each token that the storage could take. Untouched pages are free.
const OUTPUT_PER_TOKEN: (usize, usize) = (16, 64);

/// Compiles a shader to every projection that it has.
///
/// # Errors
/// The shader's first error.
#[inline]
pub fn compile(source: &str) -> Result<Compiled, Diagnostic> {
    compile_with(&[Source::new(UNNAMED, source)], &Options::new())
}

/// Compiles several named sources as one shader, to every projection that it has.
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
        ..Job::new(sources, options, Wanted::ALL)
    })
}

/// Compiles a shader to these projections and no others.
///
/// # Errors
/// As [`compile_with`], and also why one of the projections cannot be made: the shader has no entry
/// point, or needs an override that has no value.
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
        ..Job::new(sources, options, wanted)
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

/// How many tokens a shader has; 0 if it cannot be split into tokens. For the benchmark.
#[doc(hidden)]
#[must_use]
#[inline]
pub fn count_tokens(source: &str) -> usize {
    let mut storage = lexer::Heap::new(units_for_bytes(2 * source.len()));
    lexer::lex(&[Source::new(UNNAMED, source)], storage.lend())
        .map_or(0, |counts| counts.tokens - 1)
}

#[inline]
fn run(job: &Job<'_>) -> Result<Compiled, Diagnostic> {
    let bytes = joined_len(job.sources);
    // The lexer refuses too long a source before it looks at its storage.
    let mut units = if bytes > MAX_SOURCE_BYTES {
        1
    } else {
        units_for_bytes(bytes)
    };
    loop {
        let mut storage = lexer::Heap::new(units);
        let mut arenas = storage.lend();
        let counts = lexer::lex(job.sources, arenas.lend());
        match counts.and_then(|counts| job.admit(counts.tokens).map(|()| counts)) {
            Ok(counts) => return finish(job, Lexed::new(&arenas, counts)),
            Err(error) => units = grow(units, error, job, None)?,
        }
    }
}

#[inline]
fn finish(job: &Job<'_>, lexed: Lexed<'_>) -> Result<Compiled, Diagnostic> {
    let mut units = units_for_tokens(lexed.tokens.len());
    loop {
        let mut storage = ir::Heap::new(units);
        let mut arenas = storage.lend();
        let (mut summary, verdict) = analyse!(Heap units, job, lexed, arenas.lend());
        let module = Module::new(lexed, &arenas, &summary);
        match verdict.and_then(|()| emit(job, &module, &mut summary, units)) {
            Ok(compiled) => return Ok(compiled),
            Err(error) => units = grow(units, error, job, Some(&module))?,
        }
    }
}

/// The units to try next, if more storage may cure `error`.
#[inline]
fn grow(
    units: usize,
    mut error: raw::Diagnostic,
    job: &Job<'_>,
    module: Option<&Module<'_>>,
) -> Result<usize, Diagnostic> {
    if error.code == Code::OutOfRoom {
        if units < GROWTH_LIMIT {
            return Ok(units * 2);
        }
        error =
            error.help("the limit is fixed; to get more room, split the shader into smaller ones");
    }
    Err(Diagnostic::new(&report(&error, job, module), job.sources))
}

#[inline]
fn emit(
    job: &Job<'_>,
    module: &Module<'_>,
    summary: &mut Summary,
    units: usize,
) -> Result<Compiled, raw::Diagnostic> {
    let tokens = units * TOKENS_PER_UNIT;
    let mut words = vec![0; tokens * OUTPUT_PER_TOKEN.0];
    let mut bytes = vec![0; tokens * OUTPUT_PER_TOKEN.1 + 2 * module.lexed.text.len()];
    let mut contents = Contents::EMPTY;
    conclude(
        job,
        module,
        summary,
        &mut Output {
            words: &mut words,
            bytes: &mut bytes,
            contents: &mut contents,
        },
        units,
    )?;
    let warnings = summary.warnings.kept.iter().flatten();
    Ok(Compiled {
        words: words[..contents.used.0].to_vec(),
        bytes: bytes[..contents.used.1].to_vec(),
        contents,
        warnings: warnings
            .map(|warning| Diagnostic::new(&report(warning, job, Some(module)), job.sources))
            .collect(),
    })
}

#[inline]
fn conclude(
    job: &Job<'_>,
    module: &Module<'_>,
    summary: &mut Summary,
    out: &mut Output<'_>,
    units: usize,
) -> Result<(), raw::Diagnostic> {
    conclude!(Heap units, job, module, summary, out)
}

/// A shader that was compiled at run time. `wgsl-const-gpu` takes it wherever it takes a frozen one.
#[derive(Clone)]
pub struct Compiled {
    words: Vec<u32>,
    bytes: Vec<u8>,
    contents: Contents,
    warnings: Vec<Diagnostic>,
}

impl Compiled {
    #[inline]
    fn stored(&self) -> Stored<'_> {
        Stored {
            words: &self.words,
            bytes: &self.bytes,
            contents: &self.contents,
        }
    }

    /// The SPIR-V module for Vulkan 1.1, if it was made.
    #[must_use]
    #[inline]
    pub fn spirv(&self) -> Option<&[u32]> {
        self.stored().spirv()
    }

    /// The Metal Shading Language source, if it was made.
    #[must_use]
    #[inline]
    pub fn msl(&self) -> Option<&str> {
        self.stored().source(Projection::Msl)
    }

    /// The WGSL source without comments or needless blankspace, if it was made.
    #[must_use]
    #[inline]
    pub fn wgsl(&self) -> Option<&str> {
        self.stored().source(Projection::Wgsl)
    }

    /// The shader's interface.
    #[must_use]
    #[inline]
    pub fn reflection(&self) -> Reflection<'_> {
        self.stored().reflection()
    }

    /// Every function's declaration, in the order of the source.
    #[must_use]
    #[inline]
    pub fn functions(&self) -> List<'_, Function<'_>> {
        self.stored().functions()
    }

    /// The first 16 warnings.
    #[must_use]
    #[inline]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// How many warnings the shader has, kept or not.
    #[must_use]
    #[inline]
    pub fn warning_count(&self) -> usize {
        self.contents.warnings
    }
}

impl<'a> From<&'a Compiled> for ShaderRef<'a> {
    #[inline]
    fn from(compiled: &'a Compiled) -> Self {
        compiled.stored().shader()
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
