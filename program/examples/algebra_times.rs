//! Times the operations of linear algebra, and prints a line of JSON for each.
//! `scripts/compare-cupy` sets CuPy's times beside them.

#[path = "poisson/solver.rs"]
mod solver;
#[path = "../../gpu/examples/support/mod.rs"]
mod support;
#[path = "poisson/system.rs"]
mod system;

use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use serde_json::json;
use solver::{Setup, Solution};
use support::{Gpu, Result};
use system::Csr;
use wgsl_const_program::{Commands, Program, Vector};

/// Each figure is the median of so many submissions.
const ROUNDS: usize = 5;
const TOLERANCE: f32 = 1e-4;
/// The second matrix is the Laplacian with so many rows replaced, each by one with an entry in
/// every few columns.
const LONG_ROWS: u32 = 8;
const LONG_ROW_STEP: usize = 4;
/// No cache holds so many grids.
const LARGE: usize = 16;

/// Times multiply-add, the dot product, the sparse product and a whole solve.
#[derive(Parser)]
struct Arguments {
    /// Points along each side of the grid.
    #[arg(long, default_value_t = 2048, value_parser = clap::value_parser!(u32).range(8..=2048))]
    side: u32,
    /// Runs of an operation in one submission.
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    repeats: u32,
}

fn main() -> ExitCode {
    support::report(run(&Arguments::parse()))
}

fn run(&Arguments { side, repeats }: &Arguments) -> Result<()> {
    let gpu = Gpu::open()?;
    let laplacian = Csr::poisson(side, |_| 1.0);
    let len = laplacian.len();
    let ramp = |len: usize| Vec::from_iter((0..len).map(|index| (1 + index % 7) as f32));
    let most = 3 * side;
    println!(
        "{}",
        json!({
            "adapter": gpu.device.adapter_info().name, "side": side, "tolerance": TOLERANCE, "most": most,
            "long_rows": LONG_ROWS, "long_row_step": LONG_ROW_STEP,
        })
    );

    type Operation = fn(&mut Program, Vector<f32>, Vector<f32>);
    // With each, how many vectors it moves.
    let operations: [(&str, usize, Operation); 3] = [
        ("copy", 2, |program, x, y| program.copy(y, x)),
        ("multiply-add", 3, |program, x, y| {
            program.multiply_add(y, 1e-6, x, y)
        }),
        ("dot", 2, |program, x, y| _ = program.dot(x, y)),
    ];
    // One long pair of vectors, pairs of a grid each in turn, and one such pair, which stays in the cache.
    for (grids, pairs) in [(LARGE, 1), (1, LARGE), (1, 1)] {
        let (values, rounds) = (ramp(grids * len as usize), repeats.div_ceil(pairs as u32));
        for (name, vectors, operation) in operations {
            let mut setup = Setup::new(&gpu.device);
            let pair = |_| ["x", "y"].map(|name| setup.vector(name, &values));
            let operands = Vec::from_iter((0..pairs).map(pair));
            setup.program.repeat(name, rounds, |program| {
                for &[x, y] in &operands {
                    operation(program, x, y);
                }
            });
            let commands = compile(&gpu, &setup)?;
            let seconds = time(&gpu, &commands)?.on_gpu / f64::from(rounds * pairs as u32);
            let bytes = vectors * size_of_val(&values[..]);
            println!(
                "{}",
                json!({
                    "operation": name, "len": values.len(), "pairs": pairs, "bytes": bytes,
                    "seconds": seconds,
                })
            );
        }
    }

    let long_row = || Vec::from_iter((0..len).step_by(LONG_ROW_STEP).map(|column| (column, 1.0)));
    let uneven = Csr::from_rows((0..len).map(|row| {
        if row % (len / LONG_ROWS) == 0 {
            long_row()
        } else {
            laplacian.row(row).collect()
        }
    }));
    for (name, csr) in [("laplacian", &laplacian), ("long rows", &uneven)] {
        let mut setup = Setup::new(&gpu.device);
        let (matrix, [x, y]) = (
            setup.matrix(csr),
            ["x", "y"].map(|name| setup.vector(name, &ramp(len as usize))),
        );
        // A loop would divide the matrix only once, which CuPy does each time.
        for _ in 0..repeats {
            setup.program.sparse_product(y, matrix, x);
        }
        let seconds = time(&gpu, &compile(&gpu, &setup)?)?.on_gpu / f64::from(repeats);
        println!(
            "{}",
            json!({ "operation": "sparse product", "matrix": name, "entries": csr.values.len(), "seconds": seconds })
        );
    }

    let mut setup = Setup::new(&gpu.device);
    let (_, results) = setup.solve(&laplacian, &ramp(len as usize), TOLERANCE, most);
    let Times {
        with_recording,
        on_gpu,
    } = time(&gpu, &compile(&gpu, &setup)?)?;
    let (mut encoder, staging) = (gpu.encoder(), gpu.staging(results.size()));
    encoder.copy_buffer_to_buffer(&results, 0, &staging, 0, results.size());
    let Solution {
        x,
        iterations,
        residual,
    } = Solution::new(&gpu.finish(encoder, &staging)?);
    let sum: f64 = x.into_iter().map(f64::from).sum();
    println!(
        "{}",
        json!({ "operation": "solve", "seconds": with_recording, "gpu_seconds": on_gpu, "iterations": iterations, "residual": residual, "sum": sum })
    );
    Ok(())
}

fn compile(gpu: &Gpu, setup: &Setup<'_>) -> Result<Commands> {
    Ok(wgsl_const_program::Gpu::new(&gpu.device).compile(&setup.program, &setup.bindings)?)
}

/// Seconds until the commands have ended.
struct Times {
    with_recording: f64,
    /// From their submission.
    on_gpu: f64,
}

fn time(gpu: &Gpu, commands: &Commands) -> Result<Times> {
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let (start, mut encoder) = (Instant::now(), gpu.encoder());
        commands.record(&mut encoder);
        let recorded = encoder.finish();
        let submission = Instant::now();
        gpu.queue.submit([recorded]);
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        rounds.push(Times {
            with_recording: start.elapsed().as_secs_f64(),
            on_gpu: submission.elapsed().as_secs_f64(),
        });
    }
    rounds.sort_by(|a, b| a.on_gpu.total_cmp(&b.on_gpu));
    Ok(rounds.swap_remove(ROUNDS / 2))
}
