//! Compiles at run time. Storage is on the heap, and is doubled if a table fills up.

mod linking;
pub(crate) mod sizes;

pub(crate) use linking::{outline, with_item_linked, with_linked};

use super::named::project_named;
use super::output::{Contents, Output, report};
use super::stored::Stored;
use super::{Job, analyse, conclude};
use crate::base::choices::Dialect;
use crate::base::limits::{MAX_SOURCE_BYTES, MIN_UNITS, units_for_bytes};
use crate::base::origins::{Importers, Origins};
use crate::base::pool::{Pool, Room, grains};
use crate::base::source::{Source, joined_len};
use crate::ir::diagnostic::{Code, Diagnostic};
#[cfg(feature = "debug-info")]
use crate::ir::lines;
use crate::ir::{Lexed, Module, Summary};
use crate::lexer;
use crate::report::{Position, Rendered};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

/// Storage that fills up is doubled until it has this many units: about 100 MB.
const GROWTH_LIMIT: usize = 4096;
const FIXED_LIMIT: &str =
    "the limit is fixed; to get more room, split the shader into smaller ones";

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
        let mut importers = Vec::new();
        if let (Some(origins), Some(span)) = (origins, rendered.span) {
            let mut chain = Importers::of(origins, span.source);
            while let Some((Source { name, text, .. }, offset)) = chain.pop_first() {
                let position = Position::of(text.as_bytes(), offset);
                importers.push((name.into(), position.line, position.column));
            }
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
    let pool = sizes::pool_for(job);
    if job.needs_linking() {
        return linking::within(&pool, job, 0, &mut 0, |linked| {
            compile_text(&pool, linked, observe)
        })?;
    }
    compile_text(&pool, job, observe)
}

#[inline]
fn compile_text(pool: &Pool, job: &Job<'_>, observe: Observer<'_>) -> Result<Outcome, Box<Worded>> {
    let compiled = with_tokens(pool, job.sources, job.choices.dialect, |lexed| {
        let origins = job.origins;
        job.admit(lexed.tokens.len())
            .map(|()| finish(pool, job, Lexed { origins, ..lexed }, observe))
    });
    compiled
        .flatten()
        .unwrap_or_else(|error| Err(word_final(error, job, None)))
}

/// Gives `then` the tokens of `sources`.
#[inline]
fn with_tokens<T>(
    pool: &Pool,
    sources: &[Source<'_>],
    dialect: Dialect,
    then: impl FnOnce(Lexed<'_>) -> T,
) -> Result<T, Diagnostic> {
    // The lexer refuses too long a source before it looks at its storage.
    let mut units = match joined_len(sources) {
        bytes @ ..=MAX_SOURCE_BYTES => units_for_bytes(bytes),
        _ => 1,
    };
    let mut capacities = sizes::usual_for_lexer(units);
    loop {
        let mut storage = lexer::Heap::with_capacities(pool.room(units), capacities);
        let mut arenas = storage.lend();
        match lexer::lex(sources, dialect, arenas.lend()) {
            Ok(counts) => return Ok(then(counts.view(&arenas, None))),
            Err(error) if error.code != Code::OutOfRoom => return Err(error),
            Err(_) if capacities.names < lexer::Capacities::of(units).names => {}
            Err(_) if units < GROWTH_LIMIT => units *= 2,
            Err(error) => return Err(error),
        }
        capacities = lexer::Capacities::of(units);
    }
}

#[inline]
fn finish(
    pool: &Pool,
    job: &Job<'_>,
    lexed: Lexed<'_>,
    observe: Observer<'_>,
) -> Result<Outcome, Box<Worded>> {
    let mut front = pool.room(sizes::front_units(lexed.tokens.len()));
    loop {
        let room = pool.room(front.units.max(MIN_UNITS));
        let mut storage = sizes::for_module(front);
        let mut arenas = storage.lend();
        let (mut summary, verdict) = analyse!(Heap front, job, lexed, arenas.lend());
        let module = Module::new(lexed, &arenas, &summary);
        if verdict.is_ok() {
            observe(&module);
        }
        match verdict.and_then(|()| emit(job, &module, &mut summary, room)) {
            Ok(compiled) => return Ok(compiled),
            Err(error) if error.code == Code::OutOfRoom && room.units < GROWTH_LIMIT => {
                front.units = 2 * room.units;
            }
            Err(error) => return Err(word_final(error, job, Some(&module))),
        }
    }
}

/// Words an error that no further storage will be tried for.
#[inline]
fn word_final(mut error: Diagnostic, job: &Job<'_>, module: Option<&Module<'_>>) -> Box<Worded> {
    if error.code == Code::OutOfRoom {
        error = error.help(FIXED_LIMIT);
    }
    Box::new(word(&error, job, module))
}

#[inline]
fn emit(
    job: &Job<'_>,
    module: &Module<'_>,
    summary: &mut Summary,
    room: Room<'_>,
) -> Result<Outcome, Diagnostic> {
    let capacities = sizes::output(job.wanted, room.units, module.lexed.text.len());
    let mut lease = room.lease(grains::<u32>(capacities.0) + grains::<u8>(capacities.1));
    let (mut uncut, mut spare) = (lease.uncut(), (Vec::new(), Vec::new()));
    let words = uncut.table(0, capacities.0, &mut spare.0);
    let bytes = uncut.table(0, capacities.1, &mut spare.1);
    let mut contents = Contents::EMPTY;
    #[cfg(feature = "debug-info")]
    let mut storage = job.choices.debug_info.then(|| lines::Heap::new(room));
    #[cfg(feature = "debug-info")]
    let lines =
        (storage.as_mut()).map(|it| lines::Lines::new(&module.lexed, job.sources, it.lend()));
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
            words,
            bytes,
            contents: &mut contents,
            can_grow: true,
        },
        room,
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
        lints: lint(job, module, summary, room)?,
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
    room: Room<'_>,
) -> Result<(), Diagnostic> {
    conclude!(Heap room, job, module, summary, out, project_named!(Heap room, job, module, summary, out))
}

/// The first findings in the order of the text, and how many there are.
#[cfg(feature = "lints")]
#[inline]
fn lint(
    job: &Job<'_>,
    module: &Module<'_>,
    summary: &Summary,
    room: Room<'_>,
) -> Result<(Vec<Worded>, usize), Diagnostic> {
    const MOST_KEPT: usize = 256;
    if job.choices.lints.sought.0 == 0 {
        return Ok((Vec::new(), 0));
    }
    let mut kept = alloc::vec![None; MOST_KEPT];
    let count = super::run_lints!(Heap room, job, module, summary, &mut kept)?;
    let findings = kept.iter().flatten();
    let mut findings = Vec::from_iter(findings.map(|found| word(found, job, Some(module))));
    findings.sort_by_key(|found| found.rendered.span.map(|at| (at.source, at.start)));
    Ok((findings, count))
}
