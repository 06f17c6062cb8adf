//! Offset (`feOffset`). Reads `source`.

use crate::ParamError;
use crate::error::whole_pixels;

family!("offset");

params! {
    /// The block to bind as `params`.
    pub struct Params {
        offset: [i32; 2],
    }
}

impl Params {
    /// Moves right and down by `offset`, rounded to whole pixels with halves away from zero.
    ///
    /// # Errors
    /// If `offset` is huge or non-finite.
    pub fn new(offset: [f32; 2]) -> Result<Self, ParamError> {
        Ok(Self {
            offset: whole_pixels("offset", offset)?,
        })
    }
}
