//! Displacement map (`feDisplacementMap`): moves the pixels of `source` by the straight channels
//! of `map`.

use crate::ParamError;
use crate::error::numbers;

family!("displacement_map");

/// A channel of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// Red.
    R = 0,
    /// Green.
    G = 1,
    /// Blue.
    B = 2,
    /// Alpha.
    A = 3,
}

params! {
    /// The block to bind as `params`.
    pub struct Params {
        scale: [f32; 2],
        channels: [u32; 2],
    }
}

impl Params {
    /// Fetches each pixel from `scale * (channel - 0.5)` away along x and y, rounded to whole
    /// pixels with halves away from zero.
    ///
    /// # Errors
    /// If `scale` is huge or non-finite.
    pub fn new(scale: [f32; 2], channels: [Channel; 2]) -> Result<Self, ParamError> {
        Ok(Self {
            scale: numbers("scale", scale)?,
            channels: channels.map(|channel| channel as u32),
        })
    }
}
