//! `wgsl-const`: the compiler as a command-line tool. docs/cli.md is its manual.

mod args;
mod build;
mod check;
mod compile;
mod diagnostic;
mod emit;
mod explain;
mod glsl;
mod library;
mod parallel;
mod project;
mod reflect;
mod replace;
mod run;
mod setting;
mod source;
mod source_map;
mod status;
mod terminal;
mod walk;
mod wesl;

use args::{Cli, Command};
use clap::Parser;
use status::{Failure, Status};
use std::process::ExitCode;

fn main() -> ExitCode {
    let cli = Cli::parse();
    terminal::choose_color(cli.color);
    let status = run(cli.command).unwrap_or_else(|failure| {
        terminal::error(&failure.to_string());
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> Result<Status, Failure> {
    match command {
        Command::Check(args) => check::run(&args),
        Command::Emit(args) => emit::run(&args),
        Command::Reflect(args) => reflect::run(&args),
        Command::Build(args) => build::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Explain(args) => explain::run(&args),
    }
}
