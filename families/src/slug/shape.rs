//! The blocks that `coverage.wgsl` reads.

use crate::ParamError;
use crate::error::{LIMIT, numbers};
use crate::quad::Placement;

record! {
    /// An element of `curves`: a quadratic curve that is monotonic along both axes.
    pub struct Curve {
        pub(super) start: [f32; 2],
        pub(super) end: [f32; 2],
        pub(super) control: [f32; 2],
    }
}

record! {
    /// An element of `bands`: the run of `curves` that reach into one strip of a path.
    pub struct Band {
        pub(super) first: u32,
        pub(super) end: u32,
    }
}

/// Where one path lies in the buffers that it was encoded into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub(super) bounds: [[f32; 2]; 2],
    pub(super) bands_per_unit: [f32; 2],
    pub(super) band_counts: [u32; 2],
    pub(super) first_band: u32,
}

/// Which points are inside a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FillRule {
    /// Those that it winds around.
    #[default]
    NonZero = 0,
    /// Those that it winds around an odd number of times.
    EvenOdd = 1,
}

/// How a pixel on a path's edge is covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coverage {
    /// By the share of it that is inside.
    #[default]
    Analytic = 0,
    /// Wholly if its centre is inside, else not at all. A centre on a left or top edge, in the
    /// path's coordinates, is inside.
    Binary = 1,
}

record! {
    /// A path placed on the target, with its fill rule and its clips.
    pub struct Shape {
        quad_x: [f32; 2],
        quad_y: [f32; 2],
        quad_origin: [f32; 2],
        to_path_x: [f32; 2],
        to_path_y: [f32; 2],
        to_path_origin: [f32; 2],
        clip_rect: [f32; 4],
        pixels_per_unit: [f32; 2],
        band_origin: [f32; 2],
        bands_per_unit: [f32; 2],
        band_counts: [u32; 2],
        first_band: u32,
        even_odd: u32,
        binary: u32,
        masked: u32,
    }
}

impl Shape {
    /// Places `outline` on a target of `target` pixels. `transform` is SVG's
    /// `matrix(a b c d e f)`, from the path's coordinates to pixels; a singular one draws nothing.
    ///
    /// # Errors
    /// If `target` is empty or huge, or `transform` is huge or non-finite.
    pub fn new(
        outline: &Outline,
        transform: [f32; 6],
        target: [u32; 2],
    ) -> Result<Self, ParamError> {
        let placement = Placement::new(outline.bounds, transform, target)?;
        let [quad_x, quad_y, quad_origin] = placement.quad;
        let [to_path_x, to_path_y, to_path_origin] = placement.to_local;
        Ok(Self {
            quad_x,
            quad_y,
            quad_origin,
            to_path_x,
            to_path_y,
            to_path_origin,
            clip_rect: [0.0, 0.0, LIMIT as f32, LIMIT as f32],
            pixels_per_unit: placement.pixels_per_unit,
            band_origin: outline.bounds[0],
            bands_per_unit: outline.bands_per_unit,
            band_counts: outline.band_counts,
            first_band: outline.first_band,
            even_odd: FillRule::default() as u32,
            binary: Coverage::default() as u32,
            masked: 0,
        })
    }

    /// Fills by `rule`.
    #[must_use]
    pub fn with_fill_rule(self, rule: FillRule) -> Self {
        Self {
            even_odd: rule as u32,
            ..self
        }
    }

    /// Covers the pixels on the path's edges as `coverage` says. Clips are always smooth.
    #[must_use]
    pub fn with_coverage(self, coverage: Coverage) -> Self {
        Self {
            binary: coverage as u32,
            ..self
        }
    }

    /// Clips to `rect`, as well as to any earlier one: left, top, right and bottom, in pixels.
    ///
    /// # Errors
    /// If `rect` is huge or non-finite.
    pub fn with_clip_rect(self, rect: [f32; 4]) -> Result<Self, ParamError> {
        let (rect, earlier) = (numbers("rect", rect)?, self.clip_rect);
        let [left, top] = [0, 1].map(|side| rect[side].max(earlier[side]));
        let [right, bottom] = [2, 3].map(|side| rect[side].min(earlier[side]));
        Ok(Self {
            clip_rect: [left, top, right.max(left), bottom.max(top)],
            ..self
        })
    }

    /// Clips to the red channel of the texture bound as `clip_mask`.
    #[must_use]
    pub fn with_clip_mask(self) -> Self {
        Self { masked: 1, ..self }
    }
}
