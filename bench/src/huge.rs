//! Huge input at run time: how soon it is refused past a limit, and how time grows below one.

use crate::rustc::{least, measure};
use crate::{Target, heading, row};
use anyhow::{Context, Result, ensure};
use std::process::Command;
use std::time::Instant;
use wgsl_const_kit::shapes::{self, READERS, Reader, Shape};

/// How often a figure over its bound is taken again. The least counts.
const RUNS: usize = 2;
/// The cap on a child's address space, in KiB: 2 GB.
const MEMORY_CAP: u64 = 2_000_000_000 / 1024;
/// How many times larger the second of two sizes is. Quadratic time a byte grows as much.
const GROWTH: usize = 10;
/// A shorter time than this, in seconds, is mostly the process's first page faults.
const NOISE: f64 = 0.002;

/// The child process: gives one shape at one size to one reader, and reports the seconds.
pub fn time(name: &str, size: usize, reader: usize) -> Result<()> {
    let shape = shapes::all().find(|shape| shape.name == name);
    let shape = shape.context("there is no such shape")?;
    let (text, reader) = (
        shape.text(size),
        *READERS.get(reader).context("there is no such reader")?,
    );
    let start = Instant::now();
    let outcome = shape.feed(&text, reader);
    eprint!("{}", start.elapsed().as_secs_f64());
    match (outcome, shape.refusal) {
        // A larger one may pass a limit.
        _ if size != shape.size || reader != Reader::Usual => {}
        (Ok(()), refusal) => ensure!(refusal.is_none(), "it was accepted"),
        (Err(error), refusal) => ensure!(
            refusal.is_some_and(|words| error.to_string().contains(words)),
            "{error}"
        ),
    }
    Ok(())
}

/// In a new process, so that every size pays alike for fresh memory.
fn seconds(shape: &Shape, size: usize, reader: usize) -> Result<f64> {
    let mut child = Command::new("sh");
    child.args([
        "-c",
        &format!("ulimit -v {MEMORY_CAP} && exec \"$@\""),
        "sh",
    ]);
    child.arg(std::env::current_exe()?);
    child.args([
        "--shape",
        shape.name,
        "--size",
        &size.to_string(),
        "--reader",
        &reader.to_string(),
    ]);
    let measured = measure(&mut child)
        .with_context(|| format!("{} at {size}, for {:?}", shape.name, READERS[reader]))?;
    Ok(measured.messages.parse()?)
}

/// A shape whose size is not its length, such as an array's, takes no longer at ten times it.
fn growth(shape: &Shape, reader: usize) -> Result<f64> {
    let [usual, larger] = [shape.size, shape.size * GROWTH];
    let bytes =
        (shape.text(larger).len() as f64 / shape.text(usual).len() as f64).max(GROWTH as f64);
    Ok(seconds(shape, larger, reader)? / seconds(shape, usual, reader)?.max(NOISE) / bytes)
}

/// Prints the shapes and readers with the highest figures.
fn worst(
    shapes: &[Shape],
    what: &str,
    figure: fn(&Shape, usize) -> Result<f64>,
    bound: f64,
) -> Result<()> {
    let mut figures = Vec::new();
    for (shape, reader) in shapes
        .iter()
        .flat_map(|shape| (0..READERS.len()).map(move |reader| (shape, reader)))
    {
        let mut found = figure(shape, reader)?;
        if found > bound {
            found = found.min(least(RUNS, || figure(shape, reader))?);
        }
        figures.push((found, shape.name, READERS[reader]));
    }
    figures.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (rank, &(figure, name, reader)) in figures.iter().enumerate() {
        if rank == 0 || figure > bound {
            let measure = format!(
                "{what}, worst of {} shapes: {name}, for {reader:?}",
                shapes.len()
            );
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
        |shape, reader| seconds(shape, shape.size, reader),
        1.0,
    )?;
    let what = format!("Time a byte at {GROWTH} times the size");
    worst(&accepted, &what, growth, GROWTH as f64 / 2.0)
}
