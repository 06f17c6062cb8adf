//! Draws with a family three ways: its frozen SPIR-V, its frozen WGSL, and a mutant.
//!
//! The mutant has other binding numbers and other entry names. It must give the very same pixels,
//! which shows that no host code knows any of those. A backend that takes no SPIR-V is given WGSL
//! each time. Under `scripts/test-webgl`, `check` draws with its GLSL instead.

use super::job::{FORMAT, Job};
use crate::filters::image::Image;
use crate::mutant::mutant;
use std::fmt::Debug;
use std::sync::LazyLock;
use wgsl_const::reflect::Reflection;
use wgsl_const::runtime::Compiled;
use wgsl_const::{Shader, ShaderRef};
use wgsl_const_families::EntryPair;
use wgsl_const_gpu::{Projection, Render};
use wgsl_const_tests::device::{self, with_silent_layer};
use wgsl_const_tests::webgl;

/// The bound where inputs are dyadic, so that nothing is rounded.
pub const EXACT: f64 = 0.0;
/// Two steps of a half float just below 1. Storing costs up to one, as a GPU may round to zero.
pub const ROUNDED: f64 = 1.0 / 1024.0;
/// The bound through a linear filter, whose weights a GPU keeps to 8 bits.
pub const FILTERED: f64 = 1.5 / 255.0;

macro_rules! families {
    ($($name:ident = $module:ident, $pair:ident;)+) => {$(
        pub static $name: LazyLock<Family> = LazyLock::new(|| {
            use wgsl_const_families::$module::{SHADER, SOURCE, WGSL};
            Family::new(&SHADER, &WGSL, SOURCE, |reflection| EntryPair::$pair(reflection))
        });
    )+};
}

families! {
    CHECKERBOARD = checkerboard, plain;
    IMAGE_BLIT = image_blit, plain;
    FILL = slug_fill, plain;
    FILL_BATCH = slug_fill, batch;
    MASK = slug_mask, plain;
    GRADIENT = slug_gradient, plain;
}

type ChoosePair = fn(Reflection<'_>) -> Option<EntryPair<'_>>;

struct Pipeline {
    render: Render,
    /// The names of the resources that its two entry points use.
    used: Vec<String>,
}

impl Pipeline {
    fn new(shader: ShaderRef, choose: ChoosePair, projection: Projection) -> Self {
        let pair = choose(shader.reflection()).unwrap();
        let target = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..FORMAT.into()
        };
        let builder = Render::builder(shader, pair.vertex)
            .fragment(shader, pair.fragment)
            .target(target)
            .projection(projection);
        let resources = |entry| shader.reflection().entry_point(entry).resources();
        Self {
            render: with_silent_layer(|gpu| builder.build(&gpu.device).unwrap()),
            used: [pair.vertex, pair.fragment]
                .into_iter()
                .flat_map(resources)
                .map(|used| used.name().to_owned())
                .collect(),
        }
    }

    fn run(&self, job: &Job) -> Image {
        with_silent_layer(|gpu| {
            job.draw(gpu, self.render.pipeline(), |mut resources| {
                resources.retain(|(name, _)| self.used.iter().any(|used| used == name));
                self.render.bind_group(0, &resources).unwrap()
            })
        })
    }
}

pub struct Family {
    best: Pipeline,
    wgsl: Pipeline,
    mutant: Pipeline,
    glsl: Option<Compiled>,
}

impl Family {
    fn new(shader: &Shader, wgsl: &Shader, source: &str, choose: ChoosePair) -> Self {
        let best = device::shared().projection();
        Self {
            best: Pipeline::new(shader.into(), choose, best),
            wgsl: Pipeline::new(wgsl.into(), choose, Projection::Wgsl),
            mutant: Pipeline::new((&mutant(source)).into(), choose, best),
            glsl: webgl::is_asked_for().then(|| webgl::compile(source).unwrap()),
        }
    }

    /// What the backend's best projection draws, once the frozen WGSL is seen to draw the same.
    #[track_caller]
    pub fn run(&self, job: &Job) -> Image {
        let image = self.best.run(job);
        assert_within(
            "against the best projection",
            "WGSL",
            &self.wgsl.run(job),
            &image,
            2.0 * ROUNDED,
        );
        image
    }

    /// Checks that no channel of any way's picture is more than `bound` from `expected`.
    #[track_caller]
    pub fn check(&self, case: impl Debug, job: &Job, expected: &Image, bound: f64) {
        if let Some(glsl) = &self.glsl {
            return assert_within(&case, "WebGL", &job.draw_in_webgl(glsl), expected, bound);
        }
        let best = self.best.run(job);
        assert_within(&case, "the best projection", &best, expected, bound);
        assert_within(&case, "WGSL", &self.wgsl.run(job), expected, bound);
        assert_within(&case, "the mutant", &self.mutant.run(job), &best, EXACT);
    }
}

#[track_caller]
fn assert_within(case: impl Debug, way: &str, actual: &Image, expected: &Image, bound: f64) {
    let (distance, p) = actual.farthest_from(expected);
    let size = expected.size;
    assert!(
        distance <= bound,
        "{case:?}, size {size:?}: at {p}, {way} gives {}, not {}",
        actual.at(p),
        expected.at(p)
    );
}
