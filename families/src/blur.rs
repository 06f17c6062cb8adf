//! Gaussian and box blur (`feGaussianBlur`), one axis at a time. Reads `source`.
//!
//! [`passes`] plans a whole Gaussian blur, and [`box_passes`] a box blur.

use std::f64::consts::{LOG2_E, TAU};

use crate::error::{all_within, extent, within};
use crate::vocabulary::grid_of_runs;
use crate::{Axis, EdgeMode, ParamError, Pass};

family!("blur");

/// The greatest standard deviation.
pub const MAX_SIGMA: f32 = 512.0;
/// The greatest radius of a box.
pub const MAX_BOX_RADIUS: u32 = 1024;
/// [`passes`] uses three boxes for a standard deviation above this.
pub const THREE_BOX_SIGMA: f32 = 16.0;

/// Below this a neighbour's weight is zero in `f32`.
const MIN_SIGMA: f32 = 0.05;
const GAUSSIAN_RUN: i32 = 8;
const BOX_RUN: i32 = 16;

params! {
    /// The block to bind as `params`.
    pub struct Params {
        axis: [i32; 2],
        first: i32,
        taps: i32,
        falloff: f32,
        scale: f32,
        edge_mode: u32,
        run: i32,
    }
}

impl Params {
    /// A Gaussian along one axis, cut off at three standard deviations.
    ///
    /// # Errors
    /// If `sigma` is not from 0 to [`MAX_SIGMA`].
    pub fn gaussian(axis: Axis, sigma: f32, edge_mode: EdgeMode) -> Result<Self, ParamError> {
        let sigma = f64::from(within("sigma", sigma, 0.0..=MAX_SIGMA)?.max(MIN_SIGMA));
        let radius = (3.0 * sigma).ceil() as i32;
        let falloff = -LOG2_E / (2.0 * sigma * sigma);
        let total: f64 = (-radius..=radius)
            .map(|d| (falloff * f64::from(d * d)).exp2())
            .sum();
        Ok(Self {
            axis: axis.unit(),
            first: -radius,
            taps: 2 * radius + 1,
            falloff: falloff as f32,
            scale: total.recip() as f32,
            edge_mode: edge_mode as u32,
            run: GAUSSIAN_RUN,
        })
    }

    /// The mean of `width` pixels along one axis. An even box reaches one pixel further back
    /// than forward.
    ///
    /// # Errors
    /// If `width` is 0 or wider than a box of [`MAX_BOX_RADIUS`].
    pub fn mean(axis: Axis, width: u32, edge_mode: EdgeMode) -> Result<Self, ParamError> {
        let taps = within("width", width, 1..=2 * MAX_BOX_RADIUS + 1)? as i32;
        Ok(Self::window(axis, -(taps / 2), taps, edge_mode))
    }

    /// The invocations that cover an output of `size`.
    pub fn grid(&self, size: [u32; 2]) -> [u32; 2] {
        grid_of_runs(size, self.axis, self.run as u32)
    }

    fn window(axis: Axis, first: i32, taps: i32, edge_mode: EdgeMode) -> Self {
        Self {
            axis: axis.unit(),
            first,
            taps,
            falloff: 0.0,
            scale: (taps as f32).recip(),
            edge_mode: edge_mode as u32,
            run: BOX_RUN,
        }
    }

    fn pass(self, size: [u32; 2]) -> Pass<Self> {
        Pass {
            params: self,
            size,
            grid: self.grid(size),
        }
    }
}

/// The passes that blur an image of `size` with the standard deviations `sigma` along x and y.
///
/// An axis takes no pass where its `sigma` is 0, one up to [`THREE_BOX_SIGMA`], and three above.
/// The last output has the input's size. The outputs between boxes are up to four `sigma` longer.
///
/// # Errors
/// If `size` is empty, or a `sigma` is not from 0 to [`MAX_SIGMA`].
pub fn passes(
    size: [u32; 2],
    sigma: [f32; 2],
    edge_mode: EdgeMode,
) -> Result<Vec<Pass<Params>>, ParamError> {
    extent("size", size)?;
    all_within("sigma", sigma, 0.0..=MAX_SIGMA)?;
    let mut passes = Vec::new();
    for (axis, sigma) in Axis::BOTH.into_iter().zip(sigma) {
        if sigma > THREE_BOX_SIGMA {
            passes.extend(three_boxes(size, axis, sigma, edge_mode));
        } else if sigma > 0.0 {
            passes.push(Params::gaussian(axis, sigma, edge_mode)?.pass(size));
        }
    }
    Ok(passes)
}

/// The passes that set each pixel to the mean of those within `radius` along x and y.
///
/// # Errors
/// If `size` is empty, or a `radius` is above [`MAX_BOX_RADIUS`].
pub fn box_passes(
    size: [u32; 2],
    radius: [u32; 2],
    edge_mode: EdgeMode,
) -> Result<Vec<Pass<Params>>, ParamError> {
    extent("size", size)?;
    all_within("radius", radius, 0..=MAX_BOX_RADIUS)?;
    (Axis::BOTH.into_iter().zip(radius))
        .filter(|&(_, radius)| radius > 0)
        .map(|(axis, radius)| Ok(Params::mean(axis, 2 * radius + 1, edge_mode)?.pass(size)))
        .collect()
}

/// The specification's approximation. The first box starts early enough for all three, and each
/// output keeps what the later boxes read, so what spreads past the edge can spread back in.
fn three_boxes(size: [u32; 2], axis: Axis, sigma: f32, edge_mode: EdgeMode) -> [Pass<Params>; 3] {
    let width = (f64::from(sigma) * 3.0 * TAU.sqrt() / 4.0 + 0.5) as i32;
    let widths = [width, width, width | 1];
    let mut margin: i32 = widths.iter().map(|taps| taps - 1).sum();
    let mut first = -margin / 2;
    widths.map(|taps| {
        margin -= taps - 1;
        let mut size = size;
        size[axis as usize] += margin as u32;
        Params::window(axis, std::mem::take(&mut first), taps, edge_mode).pass(size)
    })
}
