//! Flood (`feFlood`). Reads no image.

use crate::ParamError;
use crate::error::premultiplied;

family!("flood");

params! {
    /// The block to bind as `params`.
    pub struct Params {
        color: [f32; 4],
    }
}

impl Params {
    /// Fills with straight RGBA in the working colour space.
    ///
    /// # Errors
    /// If a channel is not from 0 to 1.
    pub fn new(color: [f32; 4]) -> Result<Self, ParamError> {
        Ok(Self {
            color: premultiplied("color", color)?,
        })
    }
}
