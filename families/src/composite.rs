//! Composite (`feComposite`) of `source` (SVG's `in`) with `backdrop` (`in2`).

use crate::ParamError;
use crate::error::{numbers, position};

family!("composite");

/// A Porter-Duff operator. Swap the two images for the `destination-` forms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operator {
    /// The source over the backdrop.
    #[default]
    Over,
    /// The source where the backdrop is.
    In,
    /// The source where the backdrop is not.
    Out,
    /// The source over the backdrop, only where the backdrop is.
    Atop,
    /// Each where the other is not.
    Xor,
    /// The sum.
    Lighter,
}

params! {
    /// The block to bind as `params`.
    pub struct Params {
        source_factor: [f32; 2],
        backdrop_factor: [f32; 2],
        product: f32,
        bias: f32,
        origin: [i32; 2],
    }
}

impl Params {
    /// Composites with a Porter-Duff operator.
    pub fn new(operator: Operator) -> Self {
        const NONE: [f32; 2] = [0.0, 0.0];
        const ALL: [f32; 2] = [1.0, 0.0];
        const COVERED: [f32; 2] = [0.0, 1.0];
        const UNCOVERED: [f32; 2] = [1.0, -1.0];
        let (source_factor, backdrop_factor) = match operator {
            Operator::Over => (ALL, UNCOVERED),
            Operator::In => (COVERED, NONE),
            Operator::Out => (UNCOVERED, NONE),
            Operator::Atop => (COVERED, UNCOVERED),
            Operator::Xor => (UNCOVERED, UNCOVERED),
            Operator::Lighter => (ALL, ALL),
        };
        Self {
            source_factor,
            backdrop_factor,
            product: 0.0,
            bias: 0.0,
            origin: [0; 2],
        }
    }

    /// `k[0] * source * backdrop + k[1] * source + k[2] * backdrop + k[3]`, premultiplied.
    ///
    /// # Errors
    /// If a coefficient is huge or non-finite.
    pub fn arithmetic(k: [f32; 4]) -> Result<Self, ParamError> {
        let [product, source, backdrop, bias] = numbers("k", k)?;
        Ok(Self {
            source_factor: [source, 0.0],
            backdrop_factor: [backdrop, 0.0],
            product,
            bias,
            origin: [0; 2],
        })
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
