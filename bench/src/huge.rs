//! Huge input at run time: how soon it is refused past a limit, and how time grows below one.

use crate::rustc::{least, measure};
use crate::{Target, heading, row};
use anyhow::{Context, Result, ensure};
use std::process::Command;
use std::time::Instant;
use wgsl_const::{Options, Projection, Source, runtime};
use wgsl_const_kit::shapes::{self, Shape};

/// How often each timing is taken. The least counts.
const RUNS: usize = 5;
/// The cap on a child's address space, in KiB: 2 GB.
const MEMORY_CAP: u64 = 2_000_000_000 / 1024;
/// How many times larger the second of two sizes is. Quadratic time a byte grows as much.
const GROWTH: usize = 8;

fn compile(text: &str) -> Result<runtime::Compiled, runtime::Diagnostic> {
    let projections = [Projection::Wgsl, Projection::Msl, Projection::Spirv];
    runtime::compile_for(&[Source::new("", text)], &Options::new(), &projections)
}

/// The child process: compiles one shape at one size, checks the verdict and reports the seconds.
pub fn time(name: &str, size: usize) -> Result<()> {
    let shape = shapes::all().find(|shape| shape.name == name);
    let shape = shape.context("there is no such shape")?;
    let text = shape.text(size);
    let start = Instant::now();
    let outcome = compile(&text);
    eprint!("{}", start.elapsed().as_secs_f64());
    match (outcome, shape.refusal) {
        (Ok(_), refusal) => ensure!(refusal.is_none(), "it was accepted"),
        (Err(error), refusal) => ensure!(
            refusal.is_some_and(|words| error.to_string().contains(words)),
            "{error}"
        ),
    }
    Ok(())
}

/// In a new process, so that every size pays alike for fresh memory.
fn seconds(shape: &Shape, size: usize) -> Result<f64> {
    let mut child = Command::new("sh");
    child.args([
        "-c",
        &format!("ulimit -v {MEMORY_CAP} && exec \"$@\""),
        "sh",
    ]);
    child.arg(std::env::current_exe()?);
    child.args(["--shape", shape.name, "--size", &size.to_string()]);
    Ok(measure(&mut child)?.messages.parse()?)
}

fn growth(shape: &Shape) -> Result<f64> {
    let seconds_a_byte = |size| -> Result<f64> {
        Ok(least(RUNS, || seconds(shape, size))? / shape.text(size).len() as f64)
    };
    Ok(seconds_a_byte(shape.size)? / seconds_a_byte(shape.size / GROWTH)?)
}

/// Prints the shapes with the highest figures.
fn worst(
    shapes: &[Shape],
    what: &str,
    figure: fn(&Shape) -> Result<f64>,
    bound: f64,
) -> Result<()> {
    let of = |shape: &Shape| Ok((figure(shape)?, shape.name));
    let mut figures = shapes.iter().map(of).collect::<Result<Vec<_>>>()?;
    figures.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (rank, &(figure, name)) in figures.iter().enumerate() {
        if rank == 0 || figure > bound {
            let measure = format!("{what}, worst of {} shapes: {name}", shapes.len());
            row(&measure, figure, Target::AtMost(bound));
        }
    }
    Ok(())
}

pub fn run() -> Result<()> {
    heading("Huge input, at run time");
    let (refused, accepted): (Vec<_>, _) = shapes::all().partition(|shape| shape.refusal.is_some());
    worst(
        &refused,
        "Seconds to refuse within 2 GB",
        |shape| seconds(shape, shape.size),
        1.0,
    )?;
    let what = format!("Time a byte at {GROWTH} times the size");
    worst(&accepted, &what, growth, GROWTH as f64 / 2.0)
}
