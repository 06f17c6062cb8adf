//! Filter image (`feImage`): draws `source` under a transform, with bicubic resampling and
//! antialiased edges. It reads 4x4 texels a pixel, so reduce an image first to shrink it by more
//! than half.

use bytemuck::Zeroable;

use crate::{ParamError, affine};

family!("filter_image");

/// The resampling filter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cubic {
    /// Mitchell and Netravali's, with B = C = 1/3: a little soft, with little ringing.
    #[default]
    Mitchell,
    /// Catmull-Rom: sharper, and leaves an untransformed image unchanged.
    CatmullRom,
}

impl Cubic {
    /// The coefficients of 1, t, t² and t³ in the weights of four texels.
    fn coefficients(self) -> [[f32; 4]; 4] {
        let (b, c): (f32, f32) = match self {
            Self::Mitchell => (1.0 / 3.0, 1.0 / 3.0),
            Self::CatmullRom => (0.0, 0.5),
        };
        [
            [b / 6.0, 1.0 - b / 3.0, b / 6.0, 0.0],
            [-b / 2.0 - c, 0.0, b / 2.0 + c, 0.0],
            [
                b / 2.0 + 2.0 * c,
                -3.0 + 2.0 * b + c,
                3.0 - 2.5 * b - 2.0 * c,
                -c,
            ],
            [
                -b / 6.0 - c,
                2.0 - 1.5 * b - c,
                -2.0 + 1.5 * b + c,
                b / 6.0 + c,
            ],
        ]
    }
}

params! {
    /// The block to bind as `params`.
    pub struct Params {
        cubic: [[f32; 4]; 4],
        x_axis: [f32; 2],
        y_axis: [f32; 2],
        translation: [f32; 2],
        edge_scale: [f32; 2],
    }
}

impl Params {
    /// `transform` is SVG's `matrix(a b c d e f)` from source texels to output pixels. One that
    /// flattens the image draws nothing.
    ///
    /// # Errors
    /// If `transform` holds a huge or non-finite number.
    pub fn new(transform: [f32; 6], cubic: Cubic) -> Result<Self, ParamError> {
        let Some([x_axis, y_axis, translation]) = affine::inverse(transform)? else {
            return Ok(Self::zeroed());
        };
        Ok(Self {
            cubic: cubic.coefficients(),
            x_axis,
            y_axis,
            translation,
            edge_scale: [0, 1].map(|axis| x_axis[axis].hypot(y_axis[axis]).recip()),
        })
    }
}
