//! Times each family on the GPU: our SPIR-V beside wgpu's own WGSL path, and beside a plain copy.

mod drawing;
mod filters;
#[path = "../shapes/mod.rs"]
mod shapes;
#[path = "../../../gpu/examples/support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use support::{Gpu, Result};
use wgsl_const_gpu::Projection;

const USAGE: &str = "usage: gpu_times [WIDTH HEIGHT]\n\nTimes each family on an image of that size (default: 3840 2160).";
const PROJECTIONS: [Projection; 2] = [Projection::Spirv, Projection::Wgsl];
/// The two projections take turns this often, and each reports its median.
const ROUNDS: usize = 15;
/// Runs between two timestamps.
const REPEATS: u32 = 8;
const WARM_UP: Duration = Duration::from_secs(3);

/// Records one run.
type Recorder = Box<dyn Fn(&mut wgpu::CommandEncoder) -> Result<()>>;

/// One row of the table.
struct Workload {
    name: &'static str,
    /// One for each of [`PROJECTIONS`].
    recorders: [Recorder; 2],
}

impl Workload {
    fn new(name: &'static str, prepare: impl Fn(Projection) -> Result<Recorder>) -> Result<Self> {
        let [spirv, wgsl] = PROJECTIONS.map(prepare);
        Ok(Self {
            name,
            recorders: [spirv?, wgsl?],
        })
    }
}

fn main() -> ExitCode {
    let lengths: Vec<Option<u32>> = std::env::args_os()
        .skip(1)
        .map(|text| text.to_str()?.parse().ok())
        .collect();
    match lengths[..] {
        [] => support::report(run([3840, 2160])),
        [Some(width @ 1..=8192), Some(height @ 1..=8192)] => support::report(run([width, height])),
        _ => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    }
}

fn run(size: [u32; 2]) -> Result<()> {
    let gpu = Gpu::open_with(
        wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS,
    )?;
    let (copy, mut workloads) = filters::workloads(&gpu, size)?;
    workloads.extend(drawing::workloads(&gpu, size)?);

    let adapter = gpu.device.adapter_info();
    println!(
        "{}x{} on {} ({} {})\n",
        size[0], size[1], adapter.name, adapter.driver, adapter.driver_info
    );
    println!(
        "| Workload | SPIR-V, ms | WGSL, ms | SPIR-V / WGSL | SPIR-V / copy |\n|---|--:|--:|--:|--:|"
    );
    // An idle GPU runs at a low clock.
    let started = Instant::now();
    while started.elapsed() < WARM_UP {
        time(&gpu, &workloads[0].recorders[0])?;
    }
    let [copy_time, _] = median_times(&gpu, &copy)?;
    println!("| {} | {copy_time:.4} | | | |", copy.name);
    let mut ratios = Vec::new();
    for workload in &workloads {
        let [spirv, wgsl] = median_times(&gpu, workload)?;
        println!(
            "| {} | {spirv:.4} | {wgsl:.4} | {:.3} | {:.2} |",
            workload.name,
            spirv / wgsl,
            spirv / copy_time
        );
        ratios.push(spirv / wgsl);
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!(
        "\nSPIR-V / WGSL: geometric mean {mean:.3}, greatest {:.3}",
        ratios.into_iter().fold(0.0, f64::max)
    );
    Ok(())
}

/// Milliseconds a run, for each projection.
fn median_times(gpu: &Gpu, workload: &Workload) -> Result<[f64; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for round in 0..ROUNDS {
        for projection in [round % 2, 1 - round % 2] {
            times[projection].push(time(gpu, &workload.recorders[projection])?);
        }
    }
    Ok(times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1))
}

fn time(gpu: &Gpu, record: &Recorder) -> Result<f64> {
    let queries = gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
        label: None,
        ty: wgpu::QueryType::Timestamp,
        count: 2,
    });
    let size = 2 * u64::from(wgpu::QUERY_SIZE);
    let resolved = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage: wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
        mapped_at_creation: false,
    });
    let staging = gpu.staging(size);

    let mut encoder = gpu.encoder();
    // An untimed run first: it takes the clearing of new images and wakes the GPU.
    record(&mut encoder)?;
    encoder.write_timestamp(&queries, 0);
    for _ in 0..REPEATS {
        record(&mut encoder)?;
    }
    encoder.write_timestamp(&queries, 1);
    encoder.resolve_query_set(&queries, 0..2, &resolved, 0);
    encoder.copy_buffer_to_buffer(&resolved, 0, &staging, 0, size);
    let submitted = Instant::now();
    let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&gpu.finish(encoder, &staging)?);
    // lavapipe's timestamps do not wait for compute work.
    if gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu {
        return Ok(submitted.elapsed().as_secs_f64() * 1e3 / f64::from(REPEATS + 1));
    }
    Ok(
        end.wrapping_sub(start) as f64 * f64::from(gpu.queue.get_timestamp_period())
            / 1e6
            / f64::from(REPEATS),
    )
}
