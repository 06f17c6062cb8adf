//! Fills, strokes and clips paths with the drawing families.

mod brush;
mod outline;

use wgpu::{AddressMode, FilterMode, TextureFormat};
use wgsl_const::Shader;
use wgsl_const_families::image_blit::{self, Mask, Sampling};
use wgsl_const_families::slug::kurbo::{self, Affine, Stroke};
use wgsl_const_families::slug::{Coverage, FillRule, Gradient, PathBuffer, Shape};
use wgsl_const_families::slug_fill::{self, Paint};
use wgsl_const_families::{BlendMode, EntryPair, QUAD_VERTICES, slug_mask};

use crate::error::Result;
use crate::operation::{Draw, Work};
use crate::{Blend, Call, Image, Program};
pub use brush::Brush;
use brush::Ink;

/// A batch is drawn when it has this many bytes, which any device can bind.
const BATCH_BYTES: usize = 16 << 20;

/// Draws over a premultiplied image, with the feature `canvas`. [`Program::canvas`] makes it.
///
/// ```
/// use wgsl_const_program::families::slug::kurbo::{Circle, Rect, Stroke};
/// use wgsl_const_program::{Program, wgpu};
///
/// let mut program = Program::new();
/// let target = program.external_image("target", [64, 64], wgpu::TextureFormat::Rgba8Unorm);
/// program.canvas(target, |canvas| {
///     canvas.clip(&Rect::new(0.0, 0.0, 64.0, 40.0));
///     canvas.fill(&Circle::new((32.0, 32.0), 20.0), [1.0, 0.5, 0.0, 1.0]);
///     canvas.stroke(&Circle::new((32.0, 32.0), 26.0), &Stroke::new(3.0), [0.0, 0.0, 0.0, 1.0]);
/// });
/// ```
///
/// Neighbouring fills and strokes with the same clip and pattern are one draw.
#[derive(Debug)]
pub struct Canvas<'a> {
    program: &'a mut Program,
    target: Image,
    state: State,
    batch: Batch,
    /// One white pixel, which also stands for every image that a draw does not read.
    white: Image,
}

#[derive(Clone, Copy, Debug)]
struct State {
    transform: Affine,
    opacity: f32,
    fill_rule: FillRule,
    coverage: Coverage,
    sampling: Sampling,
    /// Its red channel is how much of each pixel can be drawn on.
    clip: Option<Image>,
}

/// The fills that wait for their draw.
#[derive(Debug, Default)]
struct Batch {
    paths: PathBuffer,
    gradients: Vec<Gradient>,
    fills: Vec<slug_fill::Params>,
    clip: Option<Image>,
    pattern: Option<Image>,
}

impl Batch {
    fn bytes(&self) -> usize {
        size_of_val(self.paths.curves())
            + size_of_val(&self.gradients[..])
            + size_of_val(&self.fills[..])
    }
}

impl Program {
    /// Draws over `target`, which needs pixels already: [`clear`](Self::clear) a new transient.
    pub fn canvas<R>(&mut self, target: Image, draw: impl FnOnce(&mut Canvas<'_>) -> R) -> R {
        self.group("canvas", |program| {
            let white = program.image("white", [1, 1], TextureFormat::Rgba8Unorm);
            program.clear(white, [1.0; 4]);
            let state = State {
                transform: Affine::IDENTITY,
                opacity: 1.0,
                fill_rule: FillRule::NonZero,
                coverage: Coverage::Analytic,
                sampling: Sampling::Linear,
                clip: None,
            };
            let mut canvas = Canvas {
                program,
                target,
                state,
                batch: Batch::default(),
                white,
            };
            let result = draw(&mut canvas);
            canvas.flush();
            result
        })
    }
}

fn matrix(transform: Affine) -> [f32; 6] {
    transform.as_coeffs().map(|number| number as f32)
}

/// What holds for the calls that follow.
impl Canvas<'_> {
    /// Runs `draw`, and then undoes its changes to the transform, the clip and the settings.
    pub fn scope<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let state = self.state;
        let result = draw(self);
        self.state = state;
        result
    }

    /// Applies `transform` to shapes and images, before the transforms so far. With none, a unit is
    /// a pixel and y runs down.
    pub fn transform(&mut self, transform: Affine) {
        self.state.transform *= transform;
    }

    /// Sets what multiplies each brush and image, from 0 to 1.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.state.opacity = opacity;
    }

    /// Sets the rule of fills and clips. It starts as nonzero.
    pub fn set_fill_rule(&mut self, rule: FillRule) {
        self.state.fill_rule = rule;
    }

    /// Sets whether the edges of paths are smooth, as they are at first.
    pub fn set_coverage(&mut self, coverage: Coverage) {
        self.state.coverage = coverage;
    }

    /// Sets how [`image`](Self::image) resamples. It starts as linear.
    pub fn set_sampling(&mut self, sampling: Sampling) {
        self.state.sampling = sampling;
    }

    /// Draws only inside `shape`, as well as inside the clips so far.
    pub fn clip(&mut self, shape: &impl kurbo::Shape) {
        self.attempt("clip", |canvas| {
            let mut paths = PathBuffer::new();
            let placed = canvas.state.place(&mut paths, shape, canvas.target.size)?;
            let (outer, clip) = canvas.new_clip();
            draw(
                canvas.program,
                "clip",
                &slug_mask::NATIVE,
                EntryPair::plain,
                clip,
            )
            .data("params", &placed)
            .slice("curves", paths.curves())
            .slice("bands", paths.bands())
            .bind("clip_mask", outer);
            Ok(())
        });
    }

    /// Draws only as far as `mask` shows, as well as inside the clips so far. The mask lines up with
    /// the target, whatever the transform.
    pub fn mask(&mut self, mask: Image, kind: Mask) {
        self.flush();
        self.attempt("mask", |canvas| {
            let (outer, clip) = canvas.new_clip();
            let [across, down] =
                [0, 1].map(|axis| clip.size[axis] as f32 / outer.size[axis] as f32);
            let params =
                image_blit::Params::new(outer.size, [across, 0.0, 0.0, down, 0.0, 0.0], clip.size)?;
            canvas.blit(
                "mask",
                clip,
                &params.with_sampling(Sampling::Nearest).with_mask(kind),
                [outer, mask, canvas.white],
            );
            Ok(())
        });
    }

    /// Makes the clip a new, empty image. Gives the one before, and that.
    fn new_clip(&mut self) -> (Image, Image) {
        let clip = self
            .program
            .image("clip", self.target.size, TextureFormat::R8Unorm);
        self.program.clear(clip, [0.0; 4]);
        (self.state.clip.replace(clip).unwrap_or(self.white), clip)
    }
}

/// Drawing.
impl Canvas<'_> {
    /// Fills a shape.
    pub fn fill(&mut self, shape: &impl kurbo::Shape, brush: impl Into<Brush>) {
        self.attempt("fill", |canvas| canvas.add(shape, brush.into()));
    }

    /// Strokes a shape.
    pub fn stroke(&mut self, shape: &impl kurbo::Shape, stroke: &Stroke, brush: impl Into<Brush>) {
        self.attempt("stroke", |canvas| {
            let outline = outline::stroked(shape, stroke, canvas.state.transform)?;
            canvas.scope(|canvas| {
                canvas.set_fill_rule(FillRule::NonZero);
                canvas.add(&outline, brush.into())
            })
        });
    }

    /// Draws a premultiplied image, a unit for each pixel, with its corner at the origin.
    pub fn image(&mut self, image: Image, mode: BlendMode) {
        self.flush();
        self.attempt("image", |canvas| {
            let (
                State {
                    transform,
                    opacity,
                    sampling,
                    clip,
                    ..
                },
                target,
            ) = (canvas.state, canvas.target);
            let params = image_blit::Params::new(image.size, matrix(transform), target.size);
            let mut params = params.and_then(|params| params.with_opacity(opacity))?;
            if clip.is_some() {
                params = params.with_mask(Mask::Red);
            }
            let mut backdrop = canvas.white;
            if mode != BlendMode::Normal {
                backdrop = canvas.program.image("backdrop", target.size, target.format);
                canvas.program.copy_image(backdrop, target);
            }
            let params = params.with_sampling(sampling).with_blend_mode(mode);
            canvas.blit(
                "image",
                target,
                &params,
                [image, clip.unwrap_or(canvas.white), backdrop],
            );
            Ok(())
        });
    }

    /// The program, to add operations between the draws.
    pub fn program(&mut self) -> &mut Program {
        self.flush();
        self.program
    }

    fn attempt(&mut self, name: &str, work: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = work(self) {
            self.program.push(name, Work::Refused(error));
        }
    }

    fn add(&mut self, shape: &impl kurbo::Shape, Brush(ink): Brush) -> Result<()> {
        let id = |image: Option<Image>| image.map(|image| image.id);
        let has_other_pattern = matches!((&ink, self.batch.pattern), (Ink::Pattern(new, _), Some(old)) if new.id != old.id);
        if has_other_pattern
            || id(self.batch.clip) != id(self.state.clip)
            || self.batch.bytes() > BATCH_BYTES
        {
            self.flush();
        }
        let batch = &mut self.batch;
        batch.clip = self.state.clip;
        let paint = match ink {
            Ink::Solid(color) => Paint::solid(color),
            Ink::Gradient(gradient) => {
                batch.gradients.push(*gradient);
                Ok(Paint::gradient(batch.gradients.len() as u32 - 1))
            }
            Ink::Pattern(image, transform) => {
                Paint::pattern(batch.pattern.insert(image).size, matrix(transform))
            }
        };
        let paint = paint.and_then(|paint| paint.with_opacity(self.state.opacity))?;
        let shape = self
            .state
            .place(&mut batch.paths, shape, self.target.size)?;
        batch.fills.push(slug_fill::Params::new(shape, paint));
        Ok(())
    }

    fn flush(&mut self) {
        let Batch {
            paths,
            mut gradients,
            fills,
            clip,
            pattern,
        } = std::mem::take(&mut self.batch);
        if fills.is_empty() {
            return;
        }
        // A binding cannot be empty.
        gradients.resize(gradients.len().max(1), bytemuck::Zeroable::zeroed());
        draw(
            self.program,
            "paths",
            &slug_fill::NATIVE,
            EntryPair::batch,
            self.target,
        )
        .instances(fills.len() as u32)
        .slice("instances", &fills)
        .slice("curves", paths.curves())
        .slice("bands", paths.bands())
        .slice("gradients", &gradients)
        .bind("clip_mask", clip.unwrap_or(self.white))
        .bind("pattern", pattern.unwrap_or(self.white))
        .sampler("pattern_sampler", FilterMode::Linear, AddressMode::Repeat);
    }

    fn blit(
        &mut self,
        name: &str,
        target: Image,
        params: &image_blit::Params,
        [image, mask, backdrop]: [Image; 3],
    ) {
        draw(
            self.program,
            name,
            &image_blit::NATIVE,
            EntryPair::plain,
            target,
        )
        .data("params", params)
        .bind("image", image)
        .bind("mask", mask)
        .bind("backdrop", backdrop)
        .sampler(
            "image_sampler",
            FilterMode::Linear,
            AddressMode::ClampToEdge,
        );
    }
}

impl State {
    fn place(
        &self,
        paths: &mut PathBuffer,
        shape: &impl kurbo::Shape,
        target: [u32; 2],
    ) -> Result<Shape> {
        let tolerance = outline::tolerance(shape, self.transform)?;
        let outline = paths.add(shape.path_elements(tolerance), tolerance)?;
        let shape = Shape::new(&outline, matrix(self.transform), target)?;
        let shape = shape
            .with_fill_rule(self.fill_rule)
            .with_coverage(self.coverage);
        Ok(if self.clip.is_some() {
            shape.with_clip_mask()
        } else {
            shape
        })
    }
}

fn draw<'a>(
    program: &'a mut Program,
    name: &str,
    family: &'static Shader,
    entries: fn(wgsl_const::reflect::Reflection<'static>) -> Option<EntryPair<'static>>,
    target: Image,
) -> Call<'a, Draw> {
    let EntryPair {
        vertex, fragment, ..
    } = entries(family.reflection()).expect("the family has that pair");
    program
        .draw_as(
            name,
            family.into(),
            [vertex, fragment],
            target,
            QUAD_VERTICES,
        )
        .blend(Blend::Over)
}
