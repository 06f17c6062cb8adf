//! What a path is painted with.

use wgsl_const_families::slug::Gradient;
use wgsl_const_families::slug::kurbo::Affine;

use crate::Image;

/// A straight colour, a [`Gradient`] or a [pattern](Self::pattern), in the path's coordinates.
#[derive(Clone, Debug)]
pub struct Brush(pub(super) Ink);

#[derive(Clone, Debug)]
pub(super) enum Ink {
    Solid([f32; 4]),
    Gradient(Box<Gradient>),
    Pattern(Image, Affine),
}

impl Brush {
    /// A premultiplied image, repeated. `transform` takes its pixels to the path's coordinates.
    #[must_use]
    pub fn pattern(image: Image, transform: Affine) -> Self {
        Self(Ink::Pattern(image, transform))
    }
}

impl From<[f32; 4]> for Brush {
    fn from(color: [f32; 4]) -> Self {
        Self(Ink::Solid(color))
    }
}

impl From<Gradient> for Brush {
    fn from(gradient: Gradient) -> Self {
        Self(Ink::Gradient(gradient.into()))
    }
}
