//! Holds the linker to WESL's test suite, and to the `wesl` crate on Bevy's and Vello's shaders.
//! `scripts/test-wesl` fetches what it needs and runs it.
//!
//! The exit status is 1 if anything differs.

mod constant;
mod engines;
mod speed;
mod suite;

use clap::Parser;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use wgsl_const_kit::wesl::is_transparent;

#[derive(Parser)]
struct Arguments {
    /// The folder with `suite/`, `bevy-variants.jsonl` and `constants.wesl`.
    data: PathBuf,
    /// The conformance corpus, whose valid modules the linker must leave as they are.
    #[arg(long)]
    corpus: PathBuf,
    /// Takes only every so many of its modules.
    #[arg(long, default_value = "1")]
    sample: NonZeroUsize,
    /// Tests nothing, and counts rustc's instructions for Bevy's PBR shader. It needs Valgrind.
    #[arg(long)]
    instructions: bool,
    /// Tests nothing, and times Bevy's variants beside the `wesl` crate and naga.
    #[arg(long)]
    speed: bool,
    /// The program that links with the `wesl` crate.
    #[arg(long)]
    oracle: PathBuf,
    /// The library that constants are built with.
    #[arg(long)]
    rlib: PathBuf,
    /// Each package's `NAME=FOLDER`. Every module at the top of `vello` is a root.
    #[arg(required = true)]
    packages: Vec<String>,
}

/// Prints how many passed and each failure. Returns whether all passed.
fn score(title: &str, results: Vec<(String, Result<(), String>)>) -> bool {
    let passed = results.iter().filter(|(_, result)| result.is_ok()).count();
    println!("{title}: {passed} of {}", results.len());
    for (name, result) in &results {
        if let Err(why) = result {
            println!("FAILED {name}: {why}");
        }
    }
    passed == results.len() && passed > 0
}

fn transparency(corpus: &Path, sample: NonZeroUsize) -> Vec<(String, Result<(), String>)> {
    #[derive(serde::Deserialize)]
    struct Module {
        id: String,
        source: String,
    }
    let lines = std::fs::read_to_string(corpus.join("valid.jsonl")).unwrap();
    let modules = lines
        .lines()
        .step_by(sample.get())
        .map(|line| serde_json::from_str(line).unwrap());
    modules
        .map(|Module { id, source }| (id, is_transparent(&source)))
        .collect()
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let (suite, engines) = (
        arguments.data.join("suite"),
        engines::Engines::read(&arguments),
    );
    if arguments.instructions {
        constant::count(&engines, &arguments.rlib).unwrap();
        return ExitCode::SUCCESS;
    }
    if arguments.speed {
        speed::run(&engines).unwrap();
        return ExitCode::SUCCESS;
    }
    let verdicts = [
        score(
            "Import syntax",
            suite::syntax(&suite.join("importSyntaxCases.json")),
        ),
        score("Imports", suite::linking(&suite.join("importCases.json"))),
        score(
            "Conditions",
            suite::linking(&suite.join("conditionalTranslationCases.json")),
        ),
        score(
            "Plain WGSL as a root and as a library",
            transparency(&arguments.corpus, arguments.sample),
        ),
        score(
            "Variants of Bevy and Vello",
            engines.compare(&arguments.oracle),
        ),
        score(
            "Bevy's PBR shader in a constant",
            constant::build(&engines, &arguments.rlib),
        ),
    ];
    ExitCode::from(u8::from(verdicts.contains(&false)))
}
