//! Times a blur on the CPU interpreter, beside the same on a device.
//!
//! `docs/interpreter.md` has the command, which picks lavapipe on one thread.

mod support;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use support::{Gpu, Picture, Result};
use wgsl_const::interpreter::{Interpreter, Response, Settings, Texture};
use wgsl_const::reflect::TexelFormat;
use wgsl_const_families::{EdgeMode, Pass, blur};
use wgsl_const_gpu::Filter;

const SIZE: [u32; 2] = [256; 2];
const SIGMA: [f32; 2] = [2.0; 2];
const ROUNDS: usize = 9;
/// How many times as long as lavapipe the interpreter may take.
const MOST_RATIO: f64 = 100.0;
/// The bytes of an `rgba16float` texel.
const TEXEL: usize = 8;

fn median_time(mut work: impl FnMut() -> Result<()>) -> Result<Duration> {
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let started = Instant::now();
        work()?;
        times.push(started.elapsed());
    }
    times.sort();
    Ok(times[ROUNDS / 2])
}

fn on_device(gpu: &Gpu, picture: &Picture, passes: &[Pass<blur::Params>]) -> Result<Duration> {
    let (filter, source) = (
        Filter::new(&gpu.device, &blur::NATIVE)?,
        gpu.upload(picture),
    );
    median_time(|| {
        let (mut encoder, mut image) = (gpu.encoder(), source.clone());
        for pass in passes {
            let bound = filter.data("params", &pass.params).image("source", &image);
            image = bound.grid(pass.grid).record(&mut encoder, pass.size)?;
        }
        gpu.queue.submit([encoder.finish()]);
        Ok(gpu
            .device
            .poll(wgpu::PollType::wait_indefinitely())
            .map(drop)?)
    })
}

fn interpreted(
    picture: &Picture,
    passes: &[Pass<blur::Params>],
    settings: Settings,
) -> Result<Duration> {
    let shader = Interpreter::new(blur::SOURCE)?;
    let entry = shader
        .reflection()
        .entry_points()
        .next()
        .ok_or("no entry point")?;
    let [width, height, _] = entry.workgroup_size().ok_or("no workgroup size")?;
    median_time(|| {
        let (mut format, mut size) = (TexelFormat::Rgba8Unorm, picture.size);
        let mut image = picture.pixels.concat();
        for pass in passes {
            let mut output = vec![0_u8; TEXEL * (pass.size[0] * pass.size[1]) as usize];
            shader
                .run(entry.name())
                .settings(settings)
                .buffer("params", bytemuck::bytes_of(&pass.params))
                .texture("source", Texture::new(format, size, &image))
                .texture(
                    "output",
                    Texture::new_mut(TexelFormat::Rgba16Float, pass.size, &mut output),
                )
                .dispatch([
                    pass.grid[0].div_ceil(width),
                    pass.grid[1].div_ceil(height),
                    1,
                ])?;
            (format, size, image) = (TexelFormat::Rgba16Float, pass.size, output);
        }
        Ok(())
    })
}

fn run() -> Result<()> {
    let gpu = Gpu::open()?;
    let picture = Picture {
        size: SIZE,
        pixels: (0..SIZE[0] * SIZE[1])
            .map(|at| (at | 0xff00_0000).to_le_bytes())
            .collect(),
    };
    let passes = blur::passes(SIZE, SIGMA, EdgeMode::Duplicate)?;
    let base = on_device(&gpu, &picture, &passes)?;
    println!("{}: {base:.2?}", gpu.device.adapter_info().name);
    for (name, response) in [("denied", Response::Deny), ("allowed", Response::Allow)] {
        let time = interpreted(&picture, &passes, Settings::new().on_every_fault(response))?;
        let ratio = time.div_duration_f64(base);
        println!("The interpreter, with faults {name}: {time:.2?}, {ratio:.0} times as long");
        if ratio > MOST_RATIO {
            return Err(format!("that is more than {MOST_RATIO} times").into());
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    support::report(run())
}
