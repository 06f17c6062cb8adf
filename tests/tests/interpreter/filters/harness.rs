//! Runs a filter on the interpreter, where a race, an index out of range or a NaN fails it too.

use super::image::Image;
pub use super::job::Job;
use glam::DVec4;
use std::fmt::Debug;
use wgsl_const::interpreter::{Interpreter, Texture, decode_texels, encode_texels};
use wgsl_const::reflect::{TexelFormat, TypeKind};

/// The bound where inputs are dyadic, so that nothing is rounded.
pub const EXACT: f64 = 0.0;
/// The bound of one pass otherwise, as on a GPU.
pub const ONE_PASS: f64 = 1.0 / 1024.0;

/// The [`Family`] of a module of `wgsl_const_families`.
macro_rules! family {
    ($name:ident) => {{
        use crate::filters::harness::Family;
        static FAMILY: std::sync::OnceLock<Family> = std::sync::OnceLock::new();
        FAMILY.get_or_init(|| Family(crate::compile(wgsl_const_families::$name::SOURCE)))
    }};
}

pub struct Family(pub Interpreter);

impl Family {
    pub fn run(&self, job: &Job) -> Image {
        let shader = self.0.reflection();
        let entry = shader.entry_points().next().unwrap();
        let [width, height, _] = entry.workgroup_size().unwrap();
        let TypeKind::StorageTexture { format: stored, .. } = shader.resource("output").ty().kind()
        else {
            panic!("a filter's output is a storage texture");
        };
        let given = if job.bytes {
            TexelFormat::Rgba8Unorm
        } else {
            TexelFormat::Rgba32Float
        };
        let mut images = Vec::from_iter(job.images.iter().map(|&(name, image)| {
            (
                name,
                given,
                image.size,
                encode_texels(given, image.pixels.iter().map(DVec4::to_array)),
            )
        }));
        for step in &job.steps {
            // A pixel that is not written spoils the result.
            let mut output =
                encode_texels(stored, [[7.0; 4]]).repeat((step.size[0] * step.size[1]) as usize);
            let mut run = self.0.run(entry.name()).buffer("params", &step.params);
            for (name, format, size, bytes) in &images {
                run = run.texture(name, Texture::new(*format, *size, bytes));
            }
            if let Some(tables) = job.tables {
                run = run.buffer("tables", tables);
            }
            run.texture("output", Texture::new_mut(stored, step.size, &mut output))
                .dispatch([
                    step.grid[0].div_ceil(width),
                    step.grid[1].div_ceil(height),
                    1,
                ])
                .unwrap();
            images = vec![("source", stored, step.size, output)];
        }
        let (_, format, size, bytes) = &images[0];
        match format {
            TexelFormat::Rgba8Unorm => Image::from_bytes(*size, bytes),
            _ => Image {
                size: *size,
                pixels: decode_texels(*format, bytes).map(DVec4::from).collect(),
            },
        }
    }

    /// Checks that no channel of the output is more than `bound` from `expected`.
    #[track_caller]
    pub fn check(&self, case: impl Debug, job: &Job, expected: &Image, bound: f64) {
        let actual = self.run(job);
        let (distance, p) = actual.farthest_from(expected);
        assert!(
            distance <= bound,
            "{case:?}: at {p}, {} is not {}",
            actual.at(p),
            expected.at(p)
        );
    }
}
