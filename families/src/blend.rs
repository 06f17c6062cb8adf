//! Blend (`feBlend`) of `source` (SVG's `in`) with `backdrop` (`in2`), which may differ in size.

use crate::error::position;
use crate::{BlendMode, ParamError};

family!("blend");

params! {
    /// The block to bind as `params`.
    pub struct Params {
        origin: [i32; 2],
        mode: u32,
        _padding: u32,
    }
}

impl Params {
    /// Blends in `mode` and composites source-over.
    pub fn new(mode: BlendMode) -> Self {
        Self {
            origin: [0; 2],
            mode: mode as u32,
            _padding: 0,
        }
    }

    /// Puts the source's top left corner at `origin`.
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
