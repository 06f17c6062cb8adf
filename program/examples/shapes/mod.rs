//! Some outlines to draw, about the origin and of radius 1, and a gradient.

use kurbo::{Affine, BezPath};

pub const STAR: &str = "M0 -1 .588 .809 -.951 -.309 .951 -.309 -.588 .809Z";
pub const HEART: &str = "M0 .95C-1.9 -.3 -.6 -1.4 0 -.45C.6 -1.4 1.9 -.3 0 .95Z";
pub const DISC: &str = "M1 0A1 1 0 1 1 -1 0A1 1 0 1 1 1 0Z";
pub const CARD: &str = "M-.7 -1H.7Q1 -1 1 -.7V.7Q1 1 .7 1H-.7Q-1 1 -1 .7V-.7Q-1 -1 -.7 -1Z";
pub const SUNSET: &[(f32, [f32; 4])] = &[
    (0.0, [1.0, 0.85, 0.2, 1.0]),
    (0.5, [0.9, 0.2, 0.4, 1.0]),
    (1.0, [0.2, 0.1, 0.6, 1.0]),
];

pub fn outline(data: &str) -> BezPath {
    BezPath::from_svg(data).expect("the outlines here are well formed")
}

/// SVG's `translate(x y) rotate(degrees) scale(scale)`.
pub fn place([x, y]: [f64; 2], degrees: f64, scale: f64) -> Affine {
    Affine::translate((x, y)) * Affine::rotate(degrees.to_radians()) * Affine::scale(scale)
}

/// As the families take it.
pub fn matrix(transform: Affine) -> [f32; 6] {
    transform.as_coeffs().map(|number| number as f32)
}
