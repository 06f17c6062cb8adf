//! Runs a filter three ways: its frozen SPIR-V, its frozen WGSL, and a mutant.
//!
//! The mutant has other binding numbers, another entry name and a 4x2 workgroup. It must give the
//! very same pixels, which shows that no host code knows any of those. A backend that takes no
//! SPIR-V is given WGSL each time.

use std::fmt::Debug;

use wgsl_const::Shader;
use wgsl_const_gpu::{Filter, Projection};
use wgsl_const_tests::device::{self, with_silent_layer};

use super::image::Image;
pub use super::job::Job;
use super::job::{Range, download, upload};
use crate::mutant::mutant;

/// The bound where inputs are dyadic, so that nothing is rounded.
pub const EXACT: f64 = 0.0;
/// The bound of one pass otherwise: two steps of a half float just below 1. Storing costs up to
/// one, since a GPU may round towards zero.
pub const ONE_PASS: f64 = 1.0 / 1024.0;

/// The [`Family`] of a module of `wgsl_const_families`.
macro_rules! family {
    ($name:ident) => {
        crate::filters::harness::Family::shared(
            &wgsl_const_families::$name::SHADER,
            &wgsl_const_families::$name::WGSL,
            wgsl_const_families::$name::SOURCE,
        )
    };
}

pub struct Family {
    best: Filter,
    wgsl: Filter,
    mutant: Filter,
}

impl Family {
    /// The family's pipelines, built on first use.
    pub fn shared(shader: &Shader, wgsl: &Shader, source: &'static str) -> &'static Self {
        use std::collections::BTreeMap;
        use std::sync::{Mutex, OnceLock};
        static FAMILIES: Mutex<BTreeMap<&str, &OnceLock<Family>>> = Mutex::new(BTreeMap::new());
        let family: &OnceLock<Self> = FAMILIES
            .lock()
            .unwrap()
            .entry(source)
            .or_insert_with(|| Box::leak(Box::default()));
        family.get_or_init(|| {
            with_silent_layer(|gpu| Self {
                best: Filter::with_projection(&gpu.device, shader, gpu.projection()).unwrap(),
                wgsl: Filter::with_projection(&gpu.device, wgsl, Projection::Wgsl).unwrap(),
                mutant: Filter::with_projection(&gpu.device, &mutant(source), gpu.projection())
                    .unwrap(),
            })
        })
    }

    /// The output of the backend's best projection.
    pub fn run(&self, job: &Job) -> Image {
        let [image] = run([&self.best], job);
        image
    }

    /// Checks that no channel of any way's output is more than `bound` from `expected`.
    #[track_caller]
    pub fn check(&self, case: impl Debug, job: &Job, expected: &Image, bound: f64) {
        let [best, wgsl, mutant] = run([&self.best, &self.wgsl, &self.mutant], job);
        let comparisons = [
            ("the best projection", &best, expected, bound),
            ("WGSL", &wgsl, expected, bound),
            ("the mutant", &mutant, &best, EXACT),
        ];
        for (way, actual, expected, bound) in comparisons {
            let (distance, p) = actual.farthest_from(expected);
            assert!(
                distance <= bound,
                "{case:?}, size {:?}: at {p}, {way} gives {}, not {}",
                expected.size,
                actual.at(p),
                expected.at(p)
            );
        }
    }
}

fn run<const N: usize>(filters: [&Filter; N], job: &Job) -> [Image; N] {
    let gpu = device::shared();
    let inputs: Vec<_> = job
        .images
        .iter()
        .map(|(name, image)| (*name, upload(gpu, image, job.bytes)))
        .collect();
    let tables = job
        .tables
        .map(|tables| Range::new(gpu, bytemuck::cast_slice(tables)));
    let params: Vec<_> = job
        .steps
        .iter()
        .map(|step| Range::new(gpu, &step.params))
        .collect();
    let outputs = filters.map(|filter| {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut images = inputs.clone();
        for (step, params) in job.steps.iter().zip(&params) {
            let mut pass = filter
                .pass()
                .resource("params", params.binding())
                .grid(step.grid);
            for (name, image) in &images {
                pass = pass.image(name, image);
            }
            if let Some(tables) = &tables {
                pass = pass.resource("tables", tables.binding());
            }
            images = vec![("source", pass.record(&mut encoder, step.size).unwrap())];
        }
        download(gpu, encoder, &images[0].1)
    });
    device::assert_layer_silent();
    outputs
}
