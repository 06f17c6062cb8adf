//! Prints what the compiler costs, and how its cost and its outputs differ between two versions.
//! `docs/performance.md` gives the method.

mod builds;
mod evaluation;
mod huge;
mod inputs;
mod instructions;
mod interpreter;
mod marginal;
mod native;
mod outputs;
mod phases;
mod rustc;
mod scaling;
mod version;

use anyhow::Result;
use clap::{Parser, Subcommand, ValueEnum};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Each phase's turns and steps on the blur.
    Phases,
    /// Turns a token, the fixed cost, and memory.
    Evaluation,
    /// The largest shaders, and how cost grows with size.
    Scaling,
    /// Whole builds and rebuilds, against a build script that uses naga.
    Builds,
    /// The compiler run natively, and the size of its SPIR-V, against naga.
    Native,
    /// Input past the limits and near them, at run time.
    Huge,
    /// A table that the interpreter fills in a constant.
    Interpreter,
}

#[derive(Subcommand)]
enum Task {
    /// Counts rustc's instructions under Valgrind, for one version of the compiler or two.
    Instructions(instructions::Arguments),
    /// Counts instructions for a token of a table of literals, beside an ordinary one.
    Tables(version::Versions),
    /// Counts instructions for a further variant of a shader, beside the first.
    Variants(version::Versions),
    /// Lists the projections, reflections and diagnostics in which two versions differ.
    Outputs(outputs::Arguments),
}

#[derive(Parser)]
#[command(about = "Measures what the compiler costs a build")]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
    /// The timed sections to run; all of them if none is named.
    sections: Vec<Section>,
    /// The conformance corpus, whose application shaders are then measured too.
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// Runs as the child process of the `huge` section, on this shape.
    #[arg(long, hide = true)]
    shape: Option<String>,
    /// That shape's size.
    #[arg(long, hide = true, default_value_t = 0)]
    size: usize,
    /// Which reader takes it.
    #[arg(long, hide = true, default_value_t)]
    reader: usize,
}

/// What a figure must be.
#[derive(Clone, Copy)]
enum Target {
    AtMost(f64),
    AtLeast(f64),
}

/// Prints one row of the table.
fn row(measure: &str, figure: f64, target: Target) {
    let (words, bound, met) = match target {
        Target::AtMost(bound) => ("at most", bound, figure <= bound),
        Target::AtLeast(bound) => ("at least", bound, figure >= bound),
    };
    let digits = if figure < 20.0 && figure.fract() != 0.0 {
        2
    } else {
        0
    };
    let bound = (bound * 100.0).round() / 100.0;
    let verdict = if met { "met" } else { "MISSED" };
    println!("| {measure} | {figure:.digits$} | {words} {bound} | {verdict} |");
}

fn heading(title: &str) {
    println!("\n| {title} | Figure | Target | |\n|---|--:|---|---|");
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    match &arguments.task {
        Some(Task::Instructions(arguments)) => return instructions::run(arguments),
        Some(Task::Outputs(arguments)) => return outputs::run(arguments),
        Some(Task::Tables(versions)) => return marginal::tables(versions),
        Some(Task::Variants(versions)) => return marginal::variants(versions),
        None => {}
    }
    if let Some(shape) = &arguments.shape {
        return huge::time(shape, arguments.size, arguments.reader);
    }
    let wanted = |section| arguments.sections.is_empty() || arguments.sections.contains(&section);
    let families = inputs::families();
    let applications = match &arguments.corpus {
        Some(corpus) => inputs::applications(corpus)?,
        None => Vec::new(),
    };
    let rustc = rustc::Rustc::new("")?;
    if wanted(Section::Phases) {
        phases::run(&rustc, &families)?;
    }
    if wanted(Section::Evaluation) {
        evaluation::run(&rustc, &families, &applications)?;
    }
    if wanted(Section::Scaling) {
        scaling::run(&rustc, &families)?;
    }
    if wanted(Section::Builds) {
        builds::run(&families)?;
    }
    if wanted(Section::Native) {
        native::run(&families, &applications)?;
    }
    if wanted(Section::Huge) {
        huge::run()?;
    }
    if wanted(Section::Interpreter) {
        interpreter::run()?;
    }
    Ok(())
}
