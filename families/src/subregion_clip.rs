//! Subregion clip: keeps the pixels of `source` whose centres lie in a transformed rectangle.

use bytemuck::Zeroable;

use crate::error::numbers;
use crate::{ParamError, affine};

family!("subregion_clip");

params! {
    /// The block to bind as `params`.
    pub struct Params {
        x_axis: [f32; 2],
        y_axis: [f32; 2],
        translation: [f32; 2],
        low: [f32; 2],
        high: [f32; 2],
    }
}

impl Params {
    /// The rectangle at `origin` of `size`, taken to pixels by SVG's `matrix(a b c d e f)`.
    /// A size that is not positive, or a transform that flattens it, keeps nothing.
    ///
    /// # Errors
    /// If a number is huge or non-finite.
    pub fn new(origin: [f32; 2], size: [f32; 2], transform: [f32; 6]) -> Result<Self, ParamError> {
        let low = numbers("origin", origin)?;
        let [width, height] = numbers("size", size)?;
        let Some([x_axis, y_axis, translation]) = affine::inverse(transform)? else {
            return Ok(Self::zeroed());
        };
        Ok(Self {
            x_axis,
            y_axis,
            translation,
            low,
            high: [low[0] + width, low[1] + height],
        })
    }
}
