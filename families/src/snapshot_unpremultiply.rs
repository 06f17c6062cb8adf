//! Snapshot unpremultiply: turns the premultiplied bytes of `source` into the straight
//! `rgba8unorm` that an image file holds.

use crate::ParamError;
use crate::error::position;

family!("snapshot_unpremultiply");

params! {
    /// The block to bind as `params`.
    #[derive(Default)]
    pub struct Params {
        origin: [i32; 2],
    }
}

impl Params {
    /// Takes the part of the source that starts at `origin`. The default starts at its corner.
    ///
    /// # Errors
    /// If `origin` is huge.
    pub fn new(origin: [i32; 2]) -> Result<Self, ParamError> {
        Ok(Self {
            origin: position("origin", origin)?,
        })
    }
}

/// Exactly the bytes that the shader writes for a pixel: each channel to the nearest, halves up.
/// A channel above alpha counts as alpha.
pub fn unpremultiply([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let divisor = u32::from(alpha);
    let [red, green, blue] = [red, green, blue].map(|channel| {
        ((u32::from(channel.min(alpha)) * 255 + divisor / 2) / divisor.max(1)) as u8
    });
    [red, green, blue, alpha]
}
