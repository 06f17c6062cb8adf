//! The compiler run natively against naga, and the size of the SPIR-V that each gives.

use crate::inputs::Input;
use crate::{Target, heading, row};
use anyhow::{Result, anyhow, ensure};
use std::hint::black_box;
use std::time::Instant;
use wgsl_const_kit::naga_spirv;

const ROUNDS: usize = 200;

pub fn run(families: &[Input], applications: &[Input]) -> Result<()> {
    ensure!(
        !cfg!(debug_assertions),
        "the native figures need `cargo run --release`"
    );
    heading("WGSL to SPIR-V, against naga with the same guards");
    for (set, inputs) in [
        ("families", families),
        ("application shaders", applications),
    ] {
        let (mut seconds, mut words) = ([0.0; 2], [0; 2]);
        for input in inputs {
            let compilers: [&dyn Fn() -> Result<usize>; 2] = [
                &|| Ok(black_box(input).spirv()?.spirv().map_or(0, <[u32]>::len)),
                &|| {
                    Ok(naga_spirv::compile(black_box(&input.source))
                        .map_err(|error| anyhow!(error))?
                        .len())
                },
            ];
            let mut least = [f64::MAX; 2];
            for _ in 0..ROUNDS {
                for (compiler, least) in compilers.iter().zip(&mut least) {
                    let start = Instant::now();
                    black_box(compiler()?);
                    *least = least.min(start.elapsed().as_secs_f64());
                }
            }
            for index in 0..2 {
                seconds[index] += least[index];
                words[index] += compilers[index]()?;
            }
        }
        if !inputs.is_empty() {
            let measure = format!(
                "Times as fast, {set}: {:.2} ms against {:.2} ms",
                seconds[0] * 1e3,
                seconds[1] * 1e3
            );
            row(&measure, seconds[1] / seconds[0], Target::AtLeast(6.0));
            row(
                &format!("Size of the SPIR-V, {set}"),
                words[0] as f64 / words[1] as f64,
                Target::AtMost(1.0),
            );
        }
    }
    Ok(())
}
