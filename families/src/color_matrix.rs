//! Colour matrix (`feColorMatrix`), on straight RGBA. Reads `source`.

use std::array::from_fn;

use crate::ParamError;
use crate::error::{number, numbers};

family!("color_matrix");

/// The weights of red, green and blue in grey, as `saturate` and `hueRotate` round them.
const GREY: [f32; 3] = [0.213, 0.715, 0.072];
/// What `hueRotate` adds to grey at a quarter turn.
const QUARTER_TURN: [[f32; 3]; 3] = [
    [-0.213, -0.715, 0.928],
    [0.143, 0.140, -0.283],
    [-0.787, 0.715, 0.072],
];

params! {
    /// The block to bind as `params`.
    pub struct Params {
        matrix: [[f32; 4]; 4],
        bias: [f32; 4],
    }
}

impl Params {
    /// SVG's matrix: one row for each output channel, applied to red, green, blue, alpha and 1.
    ///
    /// # Errors
    /// If an entry is huge or non-finite.
    pub fn new(rows: [[f32; 5]; 4]) -> Result<Self, ParamError> {
        for row in rows {
            numbers("rows", row)?;
        }
        Ok(Self::from_entries(|row, column| rows[row][column]))
    }

    /// Scales the saturation: 0 gives grey and 1 changes nothing.
    ///
    /// # Errors
    /// If `amount` is huge or non-finite.
    pub fn saturate(amount: f32) -> Result<Self, ParamError> {
        Ok(Self::about_grey(number("amount", amount)?, 0.0))
    }

    /// Turns the hue.
    ///
    /// # Errors
    /// If `degrees` is huge or non-finite.
    pub fn hue_rotate(degrees: f32) -> Result<Self, ParamError> {
        let (sine, cosine) = f64::from(number("degrees", degrees)?)
            .to_radians()
            .sin_cos();
        Ok(Self::about_grey(cosine as f32, sine as f32))
    }

    /// Black, with the luminance as alpha.
    pub fn luminance_to_alpha() -> Self {
        const LUMINANCE: [f32; 5] = [0.2125, 0.7154, 0.0721, 0.0, 0.0];
        Self::from_entries(|row, column| if row == 3 { LUMINANCE[column] } else { 0.0 })
    }

    /// Black, with the same alpha: SVG's `SourceAlpha`.
    pub fn alpha_only() -> Self {
        Self::from_entries(|row, column| f32::from(row == 3 && column == 3))
    }

    /// Grey, plus `kept` of the colour's distance from it and `turned` of that at a quarter turn.
    fn about_grey(kept: f32, turned: f32) -> Self {
        Self::from_entries(|row, column| {
            let identity = f32::from(row == column);
            if row < 3 && column < 3 {
                GREY[column] * (1.0 - kept) + kept * identity + turned * QUARTER_TURN[row][column]
            } else {
                identity
            }
        })
    }

    fn from_entries(entry: impl Fn(usize, usize) -> f32) -> Self {
        Self {
            matrix: from_fn(|column| from_fn(|row| entry(row, column))),
            bias: from_fn(|row| entry(row, 4)),
        }
    }
}
