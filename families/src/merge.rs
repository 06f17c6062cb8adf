//! Merge (`feMerge`): `source` over `backdrop`. Each further layer is one more dispatch.

use crate::ParamError;
use crate::error::position;

family!("merge");

params! {
    /// The block to bind as `params`.
    #[derive(Default)]
    pub struct Params {
        origin: [i32; 2],
    }
}

impl Params {
    /// Lays the source over the backdrop, corner on corner.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts the source's top left corner at `origin`.
    ///
    /// # Errors
    /// If `origin` is huge.
    pub fn with_origin(self, origin: [i32; 2]) -> Result<Self, ParamError> {
        Ok(Self {
            origin: position("origin", origin)?,
        })
    }
}
