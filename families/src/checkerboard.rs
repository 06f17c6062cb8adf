//! Checkerboard over the whole target, as editors draw behind transparent images.

use crate::ParamError;
use crate::error::{extent, position, premultiplied};

family!("checkerboard");

params! {
    /// The block to bind as `params`.
    pub struct Params {
        even: [f32; 4],
        odd: [f32; 4],
        origin: [i32; 2],
        cell_size: [i32; 2],
    }
}

impl Params {
    /// Cells of `cell_size` pixels in two straight colours. The top left cell is `even`.
    ///
    /// # Errors
    /// If a side of the cell is zero or huge, or a channel is outside 0 to 1.
    pub fn new(cell_size: [u32; 2], even: [f32; 4], odd: [f32; 4]) -> Result<Self, ParamError> {
        Ok(Self {
            even: premultiplied("even", even)?,
            odd: premultiplied("odd", odd)?,
            origin: [0; 2],
            cell_size: extent("cell_size", cell_size)?.map(u32::cast_signed),
        })
    }

    /// Puts the top left corner of an `even` cell at `origin`.
    ///
    /// # Errors
    /// If `origin` is huge.
    pub fn with_origin(self, origin: [i32; 2]) -> Result<Self, ParamError> {
        Ok(Self {
            origin: position("origin", origin)?,
            ..self
        })
    }
}
