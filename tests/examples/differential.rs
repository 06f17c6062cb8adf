//! Compares our SPIR-V, our MSL and naga's path with the interpreter on generated programs.

use clap::{Parser, Subcommand};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use wgsl_const_tests::programs::{Path, Program, compare};

/// Programs whose MSL is built together.
const BATCH: u64 = 64;

/// Compares our SPIR-V, our MSL and naga's path with the interpreter on generated programs.
#[derive(Parser)]
struct Arguments {
    /// The paths to compare, with commas between them.
    #[arg(
        long,
        global = true,
        value_delimiter = ',',
        default_value = "spirv,msl,naga,projection,lowered"
    )]
    paths: Vec<Path>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Runs programs, and lists those on which the paths disagree.
    Run {
        /// How many.
        count: u32,
        /// The number of the first.
        #[arg(long, default_value_t = 0)]
        first: u32,
    },
    /// Prints a program.
    Show { number: u64 },
    /// Prints the smallest relative of a program on which the paths still disagree.
    Shrink { number: u64 },
}

fn print(program: &Program) {
    let input: Vec<_> = program
        .input
        .iter()
        .map(|word| format!("{word:#x}"))
        .collect();
    println!("// input: {}\n{}", input.join(" "), program.source);
}

fn run(first: u64, count: u64, paths: &[Path]) -> ExitCode {
    let mut disagreements = 0;
    let mut refusals = BTreeMap::<String, u64>::new();
    for start in (first..first + count).step_by(BATCH as usize) {
        let numbers = start..(start + BATCH).min(first + count);
        let programs: Vec<_> = numbers.clone().map(Program::numbered).collect();
        let mut outcomes = compare(&programs, paths);
        for number in numbers.clone() {
            let Ok(Some(outcome)) = catch_unwind(AssertUnwindSafe(|| outcomes.next())) else {
                println!(
                    "program {number} stopped the run; go on with --first {}",
                    number + 1
                );
                return ExitCode::FAILURE;
            };
            if !outcome.agrees() {
                disagreements += 1;
                println!("program {number}:\n{outcome}");
            }
            if let Some(reason) = outcome.refusal(Path::Naga) {
                // Its first words, which name no type or id, so that like reasons count together.
                let words: Vec<_> = reason
                    .split_whitespace()
                    .filter(|word| !word.contains(char::is_numeric))
                    .take(7)
                    .collect();
                *refusals.entry(words.join(" ")).or_default() += 1;
            }
        }
        let without_naga: u64 = refusals.values().sum();
        println!(
            "{} of {count} run, {without_naga} without naga; {disagreements} disagree",
            numbers.end - first
        );
    }
    for (reason, programs) in refusals {
        println!("naga had no opinion on {programs}: {reason}");
    }
    ExitCode::from(u8::from(disagreements > 0))
}

fn main() -> ExitCode {
    let Arguments { paths, command } = Arguments::parse();
    let fails = |program: &Program| {
        compare(std::slice::from_ref(program), &paths).any(|outcome| !outcome.agrees())
    };
    match command {
        Command::Run { count, first } => return run(first.into(), count.into(), &paths),
        Command::Show { number } => print(&Program::numbered(number)),
        Command::Shrink { number } if fails(&Program::numbered(number)) => {
            print(&Program::shrunk(number, fails))
        }
        Command::Shrink { number } => {
            eprintln!("error: the paths agree on program {number}, so there is nothing to shrink");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
