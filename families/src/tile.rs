//! Tile (`feTile`). Reads `source`.

use crate::ParamError;
use crate::error::{extent, position};

family!("tile");

params! {
    /// The block to bind as `params`.
    pub struct Params {
        origin: [i32; 2],
        size: [i32; 2],
    }
}

impl Params {
    /// Repeats the source's rectangle at `origin` of `size`.
    ///
    /// # Errors
    /// If the rectangle is empty or huge.
    pub fn new(origin: [i32; 2], size: [u32; 2]) -> Result<Self, ParamError> {
        Ok(Self {
            origin: position("origin", origin)?,
            size: extent("size", size)?.map(|length| length as i32),
        })
    }
}
