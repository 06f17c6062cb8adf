//! Image blit: draws `image` under a transform, with smooth edges.
//!
//! `image_sampler` must filter linearly. `mask` and `backdrop` line up with the target; bind any
//! texture where one is not used. Blend the output source-over, in every blend mode.

use crate::error::{extent, within};
use crate::quad::Placement;
use crate::{BlendMode, ParamError};

family!("image_blit");

/// How the image is resampled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sampling {
    /// The texel under the pixel's centre.
    Nearest = 0,
    /// Bilinear.
    #[default]
    Linear = 1,
    /// Nearest up to the closest whole multiple of the image's size, and bilinear from there, so
    /// that texels look square and even at any scale.
    Pixelated = 2,
}

/// Which value of the premultiplied `mask` multiplies the image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mask {
    /// Its alpha.
    Alpha,
    /// Its luminance times its alpha.
    Luminance,
    /// Its red channel, which is the only one of a single-channel texture.
    Red,
}

params! {
    /// The block to bind as `params`.
    pub struct Params {
        quad_x: [f32; 2],
        quad_y: [f32; 2],
        quad_origin: [f32; 2],
        to_image_x: [f32; 2],
        to_image_y: [f32; 2],
        to_image_origin: [f32; 2],
        mask_weights: [f32; 4],
        pixels_per_texel: [f32; 2],
        repeats: [f32; 2],
        size: [f32; 2],
        opacity: f32,
        sampling: u32,
        blend_mode: u32,
        _padding: [u32; 3],
    }
}

impl Params {
    /// Draws the top left `size` texels of the image on a target of `target` pixels. `transform`
    /// is SVG's `matrix(a b c d e f)`, from texels to pixels; a singular one draws nothing.
    ///
    /// # Errors
    /// If a size is zero or huge, or `transform` is huge or non-finite.
    pub fn new(size: [u32; 2], transform: [f32; 6], target: [u32; 2]) -> Result<Self, ParamError> {
        let size = extent("size", size)?.map(|side| side as f32);
        let placement = Placement::new([[0.0; 2], size], transform, target)?;
        let [quad_x, quad_y, quad_origin] = placement.quad;
        let [to_image_x, to_image_y, to_image_origin] = placement.to_local;
        Ok(Self {
            quad_x,
            quad_y,
            quad_origin,
            to_image_x,
            to_image_y,
            to_image_origin,
            mask_weights: [0.0; 4],
            pixels_per_texel: placement.pixels_per_unit,
            repeats: placement
                .pixels_per_unit
                .map(|scale| scale.round().max(1.0)),
            size,
            opacity: 1.0,
            sampling: Sampling::default() as u32,
            blend_mode: BlendMode::Normal as u32,
            _padding: [0; 3],
        })
    }

    /// Resamples with `sampling`.
    #[must_use]
    pub fn with_sampling(self, sampling: Sampling) -> Self {
        Self {
            sampling: sampling as u32,
            ..self
        }
    }

    /// Multiplies the image by `opacity`.
    ///
    /// # Errors
    /// If `opacity` is outside 0 to 1.
    pub fn with_opacity(self, opacity: f32) -> Result<Self, ParamError> {
        Ok(Self {
            opacity: within("opacity", opacity, 0.0..=1.0)?,
            ..self
        })
    }

    /// Multiplies the image by the texture bound as `mask`.
    #[must_use]
    pub fn with_mask(self, mask: Mask) -> Self {
        let mask_weights = match mask {
            Mask::Alpha => [0.0, 0.0, 0.0, 1.0],
            Mask::Luminance => [0.2125, 0.7154, 0.0721, 0.0],
            Mask::Red => [1.0, 0.0, 0.0, 0.0],
        };
        Self {
            mask_weights,
            ..self
        }
    }

    /// Blends with `backdrop`, which must be a copy of the target unless `mode` is normal.
    #[must_use]
    pub fn with_blend_mode(self, mode: BlendMode) -> Self {
        Self {
            blend_mode: mode as u32,
            ..self
        }
    }
}
