//! Holds wgpu's dialect to naga: what naga accepts, the dialect accepts, or `exceptions.tsv` says why not.
//!
//! The exit status is 1 if anything else differs.

use clap::Parser;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, panic};
use wgsl_const::runtime::{self, Compiled};
use wgsl_const::{__ir, Dialect, Options, Projection, Source};
use wgsl_const_kit::mutate::mutate;
use wgsl_const_tests::{naga_wgsl, spirv_val};

/// A part of the first line of one of our errors, a tab, and what naga lets pass there.
const EXCEPTIONS: &str = include_str!("exceptions.tsv");
/// Words that stand in for each other in a mutant, beside those that any mutant may swap.
#[rustfmt::skip]
const CLASSES: &[&[&str]] = &[
    &["i16", "u16", "i32", "u32", "i64", "u64", "f32", "f64", "bool"],
    &["1", "1u", "1i", "1lu", "1li", "1.0", "1.0f", "1.0lf", "16", "64u", "65536", "0x100000000lu"],
];
/// One in this many of the accepted mutants goes through `spirv-val`, which is slow to start.
const VALIDATED_ONE_IN: usize = 8;

#[derive(Parser)]
struct Arguments {
    /// The folder of the conformance corpus. Without it, only mutants are tried.
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// How many mutants to make of each module under `tests/tests/dialect`.
    #[arg(long, default_value_t = 100)]
    mutants: usize,
    /// Where the sequence of mutants starts.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What came of a set of modules.
#[derive(Default)]
struct Tally {
    tried: usize,
    /// By naga, and of those by us.
    accepted: [usize; 2],
    excepted: BTreeMap<&'static str, usize>,
    failures: usize,
}

impl Tally {
    fn judge(&mut self, name: &str, text: &str, validates: bool) {
        self.tried += 1;
        let by_naga = naga_wgsl::load_dialect(text).is_ok();
        let ours = panic::catch_unwind(|| compile(text, by_naga, validates));
        let ours = ours.unwrap_or_else(|_| Err(Fault::Broken("the compiler panicked".into())));
        self.accepted[0] += usize::from(by_naga);
        match ours {
            Ok(()) => self.accepted[1] += usize::from(by_naga),
            Err(Fault::Refused(_)) if !by_naga => {}
            Err(Fault::Refused(why)) if let Some(reason) = exception(&why) => {
                *self.excepted.entry(reason).or_default() += 1;
            }
            Err(Fault::Refused(why) | Fault::Broken(why)) => {
                self.failures += 1;
                println!("FAILED {name}: {why}");
            }
        }
    }

    /// Prints the counts, and returns whether all is well.
    fn report(&self, title: &str) -> bool {
        let ([theirs, ours], tried) = (self.accepted, self.tried);
        println!("{title}: naga accepts {theirs} of {tried}, and we accept {ours} of those");
        for (reason, count) in &self.excepted {
            println!("{count:6} {reason}");
        }
        self.failures == 0 && ours > 0
    }
}

enum Fault {
    Refused(String),
    /// It is accepted, and something that comes of it is wrong.
    Broken(String),
}

fn exception(report: &str) -> Option<&'static str> {
    let headline = report.lines().next()?;
    let mut rows = EXCEPTIONS.lines().filter_map(|row| row.split_once('\t'));
    Some(rows.find(|(part, _)| headline.contains(part))?.1)
}

fn compile(text: &str, by_naga: bool, validates: bool) -> Result<(), Fault> {
    let sources = [Source::new("module.wgsl", text)];
    let options = Options::new().dialect(Dialect::Wgpu);
    let project = |projection| runtime::compile_for(&sources, &options, &[projection]);
    let compiled = project(Projection::Wgsl).map_err(|why| Fault::Refused(why.to_string()))?;
    let broken = |why: String| Fault::Broken(format!("{why}\n{text}"));
    __ir::validate(&sources, &options).map_err(broken)?;
    if by_naga {
        let projected = compiled.wgsl_for_naga().expect("it was asked for");
        naga_wgsl::load_dialect(projected).map_err(|why| broken(format!("our WGSL: {why}")))?;
    }
    // Either may be refused, for want of an entry point or of something in Metal.
    let (spirv, _) = (project(Projection::Spirv), project(Projection::Msl));
    match spirv.as_ref().ok().and_then(Compiled::spirv) {
        // Debian's spirv-val is older than the extension for a hit's vertices.
        Some(words) if validates && !text.contains("vertex_return") => {
            spirv_val::validate(words).map_err(broken)
        }
        _ => Ok(()),
    }
}

fn corpus(folder: &Path, file: &str) -> bool {
    let mut tally = Tally::default();
    for line in fs::read_to_string(folder.join(file)).unwrap().lines() {
        let module: serde_json::Value = serde_json::from_str(line).unwrap();
        let field = |key: &str| module[key].as_str().unwrap();
        tally.judge(field("id"), field("source"), false);
    }
    tally.report(file)
}

fn modules(folder: &Path, found: &mut BTreeMap<PathBuf, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            modules(&path, found);
        } else if path.extension().is_some_and(|ending| ending == "wgsl") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().filter_map(|line| line.split("//").next());
            found.insert(path, Vec::from_iter(code).join("\n"));
        }
    }
}

/// Puts another of its class for one type or number of `text`.
fn swap(text: &str, pick: &mut dyn FnMut(usize) -> usize) -> String {
    let is_part = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
    let words = text.split(|letter| !is_part(letter));
    let places = Vec::from_iter(words.filter_map(|word| {
        let is_number = word.starts_with(|first: char| first.is_ascii_digit());
        let class = CLASSES[usize::from(is_number)];
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        (is_number || class.contains(&word)).then_some((start..start + word.len(), class))
    }));
    let (range, class) = places[pick(places.len())].clone();
    [
        &text[..range.start],
        class[pick(class.len())],
        &text[range.end..],
    ]
    .concat()
}

fn mutants(count: usize, mut state: u64) -> bool {
    let mut found = BTreeMap::new();
    modules(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/dialect").as_ref(),
        &mut found,
    );
    let texts = Vec::from_iter(found.values());
    let mut pick = |bound: usize| {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let mut tally = Tally::default();
    for (path, text) in &found {
        for index in 0..count {
            let mutant = match pick(3) {
                0 => swap(text, &mut pick),
                _ => mutate(text, texts[pick(texts.len())], &mut pick),
            };
            let name = format!("mutant {index} of {}", path.display());
            tally.judge(&name, &mutant, index % VALIDATED_ONE_IN == 0);
        }
    }
    tally.report("Mutants")
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // naga panics on a few modules, and each panic of ours is reported as a failure.
    panic::set_hook(Box::new(|panic| {
        if panic
            .location()
            .is_none_or(|at| !at.file().contains("/naga-"))
        {
            eprintln!("{panic}");
        }
    }));
    let mut is_well = arguments.mutants == 0 || mutants(arguments.mutants, arguments.seed);
    if let Some(folder) = &arguments.corpus {
        is_well &= corpus(folder, "valid.jsonl") & corpus(folder, "invalid.jsonl");
    }
    ExitCode::from(u8::from(!is_well))
}
