//! Compiles at run time. Storage is on the heap, and is doubled if a table fills up.

mod linking;

pub(crate) use linking::{outline, with_item_linked, with_linked};

use super::named::project_named;
use super::output::{Contents, Output, report};
use super::stored::Stored;
use super::{Job, analyse, conclude};
use crate::base::limits::{MAX_SOURCE_BYTES, TOKENS_PER_UNIT, units_for_bytes, units_for_tokens};
use crate::base::origins::Origins;
use crate::base::source::{Source, joined_len, locate};
use crate::ir::diagnostic::{Code, Diagnostic};
use crate::ir::{self, Lexed, Module, Summary};
use crate::lexer;
use crate::report::{Position, Rendered};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

/// Storage that fills up is doubled until it has this many units: about 100 MB.
const GROWTH_LIMIT: usize = 4096;
const FIXED_LIMIT: &str =
    "the limit is fixed; to get more room, split the shader into smaller ones";
/// Words and bytes of output for each token that the storage could take. Untouched pages are free.
const OUTPUT_PER_TOKEN: (usize, usize) = (16, 64);

/// Results that own their memory.
#[derive(Clone)]
pub(crate) struct Results {
    words: Vec<u32>,
    bytes: Vec<u8>,
    contents: Contents,
}

impl Results {
    #[inline]
    pub(crate) fn stored(&self) -> Stored<'_> {
        // SAFETY: `emit` took all three from one `Output`.
        unsafe { Stored::new(&self.words, &self.bytes, &self.contents) }
    }
}

/// A diagnostic in words, with the name of the source that it points into.
pub(crate) struct Worded {
    pub(crate) rendered: Rendered,
    pub(crate) source_name: String,
    /// The name, line and column of each import that led there, the nearest first.
    pub(crate) importers: Vec<(String, u32, u32)>,
}

/// What a compilation gives.
pub(crate) struct Outcome {
    pub(crate) results: Results,
    /// The first warnings.
    pub(crate) warnings: Vec<Worded>,
    /// The first findings of lints, and how many there are.
    #[cfg(feature = "lints")]
    pub(crate) lints: (Vec<Worded>, usize),
    /// The names of the sources that were read.
    pub(crate) source_names: Vec<String>,
}

#[inline]
pub(super) fn word(diagnostic: &Diagnostic, job: &Job<'_>, module: Option<&Module<'_>>) -> Worded {
    Worded::new(report(diagnostic, job, module), authored(job), job.origins)
}

impl Worded {
    /// `sources` are those that places refer to.
    #[inline]
    pub(crate) fn new(
        rendered: Rendered,
        sources: &[Source<'_>],
        origins: Option<&Origins<'_>>,
    ) -> Self {
        let source_name = rendered
            .span
            .map_or("", |span| sources[span.source].name)
            .into();
        let (mut importers, mut source) = (Vec::new(), rendered.span.map(|span| span.source));
        while let (Some(origins), Some(imported)) = (origins, source)
            && let Some(importer) = origins.importers[imported]
        {
            let (earlier, offset) = locate(origins.sources, importer);
            let Source { name, text, .. } = origins.sources[earlier];
            let position = Position::of(text.as_bytes(), offset);
            importers.push((name.into(), position.line, position.column));
            source = Some(earlier);
        }
        Self {
            rendered,
            source_name,
            importers,
        }
    }
}

/// The sources that places refer to.
#[inline]
fn authored<'a>(job: &Job<'a>) -> &'a [Source<'a>] {
    job.origins.map_or(job.sources, |origins| origins.sources)
}

/// Is shown a module that has passed the checker, and again if storage grows after that.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(&Module<'_>);

/// Compiles `job`.
#[inline]
pub(crate) fn compile(job: &Job<'_>, observe: Observer<'_>) -> Result<Outcome, Box<Worded>> {
    if job.needs_linking() {
        return with_linked(job, |linked| compile(linked, observe))?;
    }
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
        let counts = lexer::lex(job.sources, job.choices.dialect, arenas.lend());
        match counts.and_then(|counts| job.admit(counts.tokens).map(|()| counts)) {
            Ok(counts) => return finish(job, counts.view(&arenas, job.origins), observe),
            Err(error) => units = grow(units, error, job, None)?,
        }
    }
}

#[inline]
fn finish(job: &Job<'_>, lexed: Lexed<'_>, observe: Observer<'_>) -> Result<Outcome, Box<Worded>> {
    let mut units = units_for_tokens(lexed.tokens.len());
    loop {
        let mut storage = ir::Heap::new(units);
        let mut arenas = storage.lend();
        let (mut summary, verdict) = analyse!(Heap units, job, lexed, arenas.lend());
        let module = Module::new(lexed, &arenas, &summary);
        if verdict.is_ok() {
            observe(&module);
        }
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
    mut error: Diagnostic,
    job: &Job<'_>,
    module: Option<&Module<'_>>,
) -> Result<usize, Box<Worded>> {
    if error.code == Code::OutOfRoom {
        if units < GROWTH_LIMIT {
            return Ok(units * 2);
        }
        error = error.help(FIXED_LIMIT);
    }
    Err(Box::new(word(&error, job, module)))
}

#[inline]
fn emit(
    job: &Job<'_>,
    module: &Module<'_>,
    summary: &mut Summary,
    units: usize,
) -> Result<Outcome, Diagnostic> {
    let tokens = units * TOKENS_PER_UNIT;
    let mut words = vec![0; tokens * OUTPUT_PER_TOKEN.0];
    let mut bytes = vec![0; tokens * OUTPUT_PER_TOKEN.1 + 2 * module.lexed.text.len()];
    let mut contents = Contents::EMPTY;
    #[cfg(feature = "debug-info")]
    let mut room = job.choices.debug_info.then(|| ir::lines::Heap::new(units));
    #[cfg(feature = "debug-info")]
    let lines =
        (room.as_mut()).map(|room| ir::lines::Lines::new(&module.lexed, job.sources, room.lend()));
    #[cfg(feature = "debug-info")]
    let module = &Module {
        lines: lines.as_ref(),
        ..*module
    };
    conclude(
        job,
        module,
        summary,
        &mut Output {
            words: &mut words,
            bytes: &mut bytes,
            contents: &mut contents,
            can_grow: true,
        },
        units,
    )?;
    let warnings = summary.warnings.kept.iter().flatten();
    let warnings = warnings.map(|warning| word(warning, job, Some(module)));
    let results = Results {
        words: words[..contents.used.0].to_vec(),
        bytes: bytes[..contents.used.1].to_vec(),
        contents,
    };
    Ok(Outcome {
        results,
        warnings: warnings.collect(),
        #[cfg(feature = "lints")]
        lints: lint(job, module, summary, units)?,
        source_names: authored(job)
            .iter()
            .map(|source| source.name.into())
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
) -> Result<(), Diagnostic> {
    conclude!(Heap units, job, module, summary, out, project_named!(Heap units, job, module, summary, out))
}

/// The first findings in the order of the text, and how many there are.
#[cfg(feature = "lints")]
#[inline]
fn lint(
    job: &Job<'_>,
    module: &Module<'_>,
    summary: &Summary,
    units: usize,
) -> Result<(Vec<Worded>, usize), Diagnostic> {
    const MOST_KEPT: usize = 256;
    if job.choices.lints.sought.0 == 0 {
        return Ok((Vec::new(), 0));
    }
    let mut kept = vec![None; MOST_KEPT];
    let count = super::run_lints!(Heap units, job, module, summary, &mut kept)?;
    let findings = kept.iter().flatten();
    let mut findings = Vec::from_iter(findings.map(|found| word(found, job, Some(module))));
    findings.sort_by_key(|found| found.rendered.span.map(|at| (at.source, at.start)));
    Ok((findings, count))
}
