//! Morphology (`feMorphology`), one axis at a time. Reads `source`. [`passes`] plans both axes.

use crate::error::{all_within, extent, within};
use crate::vocabulary::grid_of_runs;
use crate::{Axis, ParamError, Pass};

family!("morphology");

/// The greatest radius.
pub const MAX_RADIUS: u32 = 1024;

/// The shader's `MAX_RUN`.
const MAX_RUN: i32 = 8;

/// What a pixel takes from those around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// The least of each channel, which thins shapes.
    Erode,
    /// The greatest of each channel, which thickens shapes.
    Dilate,
}

params! {
    /// The block to bind as `params`.
    pub struct Params {
        axis: [i32; 2],
        radius: i32,
        polarity: f32,
    }
}

impl Params {
    /// Looks `radius` pixels to either side along one axis.
    ///
    /// # Errors
    /// If `radius` is not from 1 to [`MAX_RADIUS`].
    pub fn new(operator: Operator, axis: Axis, radius: u32) -> Result<Self, ParamError> {
        Ok(Self {
            axis: axis.unit(),
            radius: within("radius", radius, 1..=MAX_RADIUS)? as i32,
            polarity: match operator {
                Operator::Erode => -1.0,
                Operator::Dilate => 1.0,
            },
        })
    }

    /// The invocations that cover an output of `size`.
    pub fn grid(&self, size: [u32; 2]) -> [u32; 2] {
        let window = self.radius.saturating_mul(2).saturating_add(1);
        grid_of_runs(size, self.axis, window.min(MAX_RUN) as u32)
    }
}

/// The passes that erode or dilate an image of `size`: one for each axis whose `radius` is not 0.
///
/// # Errors
/// If `size` is empty, or a `radius` is above [`MAX_RADIUS`].
pub fn passes(
    size: [u32; 2],
    operator: Operator,
    radius: [u32; 2],
) -> Result<Vec<Pass<Params>>, ParamError> {
    extent("size", size)?;
    all_within("radius", radius, 0..=MAX_RADIUS)?;
    (Axis::BOTH.into_iter().zip(radius))
        .filter(|&(_, radius)| radius > 0)
        .map(|(axis, radius)| {
            let params = Params::new(operator, axis, radius)?;
            Ok(Pass {
                params,
                size,
                grid: params.grid(size),
            })
        })
        .collect()
}
