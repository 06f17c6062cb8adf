//! Solves a Poisson problem in one submission, which stops itself at the tolerance.

mod market;
mod reference;
mod solver;
#[path = "../../../gpu/examples/support/mod.rs"]
mod support;
mod system;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use solver::{Setup, Solution};
use support::{Gpu, Result};
use system::Csr;
use wgsl_const::{Shader, include_shader};
use wgsl_const_families::filter_resolve;

static PAINT: Shader = include_shader!("paint.wgsl", native);

const TOLERANCE: f32 = 1e-6;
/// How far the solution may be from the `f64` one, as a share of its length.
const ALLOWED_ERROR: f64 = 1e-3;
/// How many times as long the reference may take, for its further digits.
const REFERENCE_EFFORT: u32 = 5;

/// Finds the potential of two charges beside a conductor, by conjugate gradients on the GPU.
#[derive(Parser)]
struct Arguments {
    /// Points along each side of the grid.
    #[arg(long, default_value_t = 160, value_parser = clap::value_parser!(u32).range(8..=2048))]
    side: u32,
    /// A symmetric, positive definite matrix in a Matrix Market file, in place of the grid. It has no picture.
    #[arg(long, conflicts_with_all = ["side", "output"])]
    matrix: Option<PathBuf>,
    /// The most iterations.
    #[arg(long, default_value_t = 1000)]
    most: u32,
    /// The PNG file to write.
    #[arg(short, long, default_value = "poisson.png")]
    output: PathBuf,
    /// Writes the graph of commands to this file, for Graphviz.
    #[arg(long)]
    graph: Option<PathBuf>,
    /// Prints the GPU's time for each operation.
    #[arg(long)]
    times: bool,
}

fn main() -> ExitCode {
    support::report(run(&Arguments::parse()).map(drop))
}

fn is_within(radius: f32, centre: [f32; 2], [x, y]: [f32; 2]) -> bool {
    (x - centre[0]).hypot(y - centre[1]) < radius
}

fn grid_problem(side: u32) -> (Csr, Vec<f32>) {
    let charge = |index: u32| {
        let place =
            [index % side, index / side].map(|coordinate| (coordinate as f32 + 0.5) / side as f32);
        f32::from(is_within(0.09, [0.25, 0.3], place))
            - f32::from(is_within(0.09, [0.75, 0.68], place))
    };
    let conductivity = |place| {
        if is_within(0.17, [0.58, 0.36], place) {
            20.0
        } else {
            1.0
        }
    };
    (
        Csr::poisson(side, conductivity),
        (0..side * side).map(charge).collect(),
    )
}

fn run(arguments: &Arguments) -> Result<Solution> {
    let (a, b) = match &arguments.matrix {
        Some(path) => {
            let a = market::read(path)?;
            let ones = vec![1.0; a.len() as usize];
            (a, ones)
        }
        None => grid_problem(arguments.side),
    };
    let gpu = Gpu::open_with(if arguments.times {
        wgpu::Features::TIMESTAMP_QUERY
    } else {
        wgpu::Features::empty()
    })?;
    let mut setup = Setup::new(&gpu.device);
    let (x, results) = setup.solve(&a, &b, TOLERANCE, arguments.most);
    let Setup {
        mut program,
        mut bindings,
        ..
    } = setup;
    let texture = gpu.target([arguments.side; 2])?;
    if arguments.matrix.is_none() {
        let (picture, energy) = (
            program.external_image("picture", [arguments.side; 2], texture.format()),
            program.dot(x, x),
        );
        program
            .dispatch(&PAINT, "paint")
            .bind("potential", x)
            .bind("energy", energy)
            .bind("picture", picture);
        bindings.image(picture, &texture);
    }
    let commands = wgsl_const_program::Gpu::new(&gpu.device).compile(&program, &bindings)?;
    if let Some(path) = &arguments.graph {
        std::fs::write(path, commands.graph().graphviz())
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }

    let (mut encoder, staging) = (gpu.encoder(), gpu.staging(results.size()));
    let timer = arguments
        .times
        .then(|| commands.record_timed(&mut encoder))
        .transpose()?;
    if timer.is_none() {
        commands.record(&mut encoder);
    }
    encoder.copy_buffer_to_buffer(&results, 0, &staging, 0, results.size());
    let solution = Solution::new(&gpu.finish(encoder, &staging)?);
    for (path, time) in timer.map_or(Ok(Vec::new()), |timer| timer.by_operation(&gpu.queue))? {
        println!("{:10.3} ms  /{path}", time.as_secs_f64() * 1e3);
    }

    check(&a, &b, &solution, arguments.most)?;
    if arguments.matrix.is_none() {
        let view = texture.create_view(&Default::default());
        gpu.download(gpu.encoder(), &view, &filter_resolve::Params::identity())?
            .write(&arguments.output)?;
        println!("Wrote {}", arguments.output.display());
    }
    Ok(solution)
}

fn check(
    a: &Csr,
    b: &[f32],
    Solution {
        x,
        iterations,
        residual,
    }: &Solution,
    most: u32,
) -> Result<()> {
    println!(
        "{} unknowns: {iterations} iterations of at most {most} left a residual of {residual:.1e}",
        x.len()
    );
    if !(..=TOLERANCE).contains(residual) {
        return Err(format!("the residual is not within {TOLERANCE:e}: raise --most, and check that the matrix is positive definite").into());
    }
    let reference = reference::solve(a, b, most.saturating_mul(REFERENCE_EFFORT))
        .ok_or("the `f64` reference did not converge")?;
    let error = reference::error(x, &reference);
    println!("It is {error:.1e} from the `f64` solution");
    if (..=ALLOWED_ERROR).contains(&error) {
        Ok(())
    } else {
        Err("`f32` has too few digits for this matrix".into())
    }
}
