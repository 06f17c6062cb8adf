//! Scores our verdicts against Tint's on a corpus, and against those that WebGPU's conformance
//! suite expects.
//!
//! The exit status is 1 if the modules on which we differ are not exactly those listed beside this
//! crate's manifest, or if too few errors are on Tint's line; 2 for bad usage or input.

mod corpus;
mod cts;
mod verdict;

use clap::Parser;
use serde::de::DeserializeOwned;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Parser)]
#[command(about = "Scores the compiler's verdicts on a corpus and on WebGPU's conformance suite")]
struct Arguments {
    /// The folder with `valid.jsonl` and `invalid.jsonl`.
    #[arg(required_unless_present = "cts")]
    corpus: Option<PathBuf>,
    /// The folder with the conformance suite's `validation.jsonl.gz`.
    #[arg(long, value_name = "FOLDER")]
    cts: Option<PathBuf>,
    /// Leave naga out.
    #[arg(long)]
    no_naga: bool,
    /// Print every rule, not only those on which a compiler errs.
    #[arg(long)]
    all_rules: bool,
    /// Print the errors that are on another line than Tint's.
    #[arg(long)]
    lines: bool,
}

/// Reads a file with a JSON value on each line, which is compressed if its name ends in `.gz`.
fn read_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, String> {
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let bytes: Box<dyn Read> = match path.extension() {
        Some(extension) if extension == "gz" => Box::new(flate2::read::GzDecoder::new(file)),
        _ => Box::new(file),
    };
    let parse = |(index, line): (usize, std::io::Result<String>)| {
        line.and_then(|line| Ok(serde_json::from_str(&line)?))
            .map_err(|error| format!("{}:{}: {error}", path.display(), index + 1))
    };
    BufReader::new(bytes)
        .lines()
        .enumerate()
        .map(parse)
        .collect()
}

/// Whether every result is as listed.
fn run(arguments: &Arguments) -> Result<bool, String> {
    let mut as_listed = true;
    if let Some(folder) = &arguments.corpus {
        as_listed &= corpus::run(arguments, folder)?;
    }
    if let Some(folder) = &arguments.cts {
        as_listed &= cts::run(folder)?;
    }
    Ok(as_listed)
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(as_listed) => ExitCode::from(u8::from(!as_listed)),
        Err(message) => {
            eprintln!("{message}");
            ExitCode::from(2)
        }
    }
}
