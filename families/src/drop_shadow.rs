//! Drop shadow (`feDropShadow`). Reads `source`, and as `blurred` the same image after the blur
//! family, or unchanged for a hard shadow.

use crate::ParamError;
use crate::error::{premultiplied, whole_pixels};

family!("drop_shadow");

params! {
    /// The block to bind as `params`.
    pub struct Params {
        color: [f32; 4],
        offset: [i32; 2],
        _padding: [u32; 2],
    }
}

impl Params {
    /// A shadow of straight RGBA `color`, moved by `offset` with halves rounded away from zero.
    ///
    /// # Errors
    /// If `offset` is huge or non-finite, or a channel is not from 0 to 1.
    pub fn new(offset: [f32; 2], color: [f32; 4]) -> Result<Self, ParamError> {
        Ok(Self {
            color: premultiplied("color", color)?,
            offset: whole_pixels("offset", offset)?,
            _padding: [0; 2],
        })
    }
}
