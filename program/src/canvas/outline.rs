//! Turns shapes and strokes into paths, and refuses those that would take kurbo too long.

use wgsl_const_families::slug::kurbo::{self, Affine, BezPath, PathEl, Shape, Stroke};

use crate::error::{Result, ensure};

/// How far a curve may stray, in pixels.
const TOLERANCE: f64 = 0.05;
/// The families' greatest coordinate.
const FARTHEST: f64 = (1 << 24) as f64;
const MAX_ELEMENTS: usize = 1 << 20;
const MAX_DASHES: f64 = 100_000.0;

/// The tolerance in the units of a shape under `transform`. It is never much finer than an `f32`
/// can tell at the shape's size.
pub fn tolerance(shape: &impl Shape, transform: Affine) -> Result<f64> {
    let rough = Vec::from_iter(shape.path_elements(FARTHEST).take(MAX_ELEMENTS + 1));
    ensure!(
        rough.len() <= MAX_ELEMENTS,
        Limit,
        "the shape has more than {MAX_ELEMENTS} elements"
    );
    let starts_with_move = matches!(rough[..], [] | [PathEl::MoveTo(_), ..]);
    ensure!(
        rough.iter().all(PathEl::is_finite) && starts_with_move,
        Argument,
        "the path is not finite, or does not start with a move"
    );
    let bounds = rough.as_slice().bounding_box();
    let sides = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(f64::abs);
    ensure!(
        sides.iter().all(|&side| side <= FARTHEST),
        Argument,
        "the shape is huge or not finite"
    );
    let finest = sides.into_iter().fold(1e-2, f64::max) * f64::from(f32::EPSILON);
    Ok((TOLERANCE / transform.spectral_norm())
        .max(finest)
        .min(FARTHEST))
}

pub fn stroked(shape: &impl Shape, stroke: &Stroke, transform: Affine) -> Result<BezPath> {
    let dashes = &stroke.dash_pattern;
    let mut lengths = dashes.iter().chain([&stroke.width, &stroke.miter_limit]);
    ensure!(
        lengths.all(|length| (0.0..=FARTHEST).contains(length)) && stroke.dash_offset.is_finite(),
        Argument,
        "the stroke has a number that is negative, huge or not finite"
    );
    let tolerance = tolerance(shape, transform)?.max(stroke.width * f64::from(f32::EPSILON));
    let path = shape.to_path(tolerance);

    // An odd pattern repeats, with its dashes and gaps exchanged.
    let period = 2.0 * dashes.iter().sum::<f64>();
    let mut stroke = stroke.clone();
    if period > 0.0 {
        let count = path.perimeter(tolerance) / period * dashes.len() as f64;
        ensure!(
            count <= MAX_DASHES,
            Limit,
            "the stroke has more than {MAX_DASHES} dashes"
        );
        stroke.dash_offset = stroke.dash_offset.rem_euclid(period);
    } else {
        stroke.dash_pattern.clear();
    }
    Ok(kurbo::stroke(
        path,
        &stroke,
        &kurbo::StrokeOpts::default(),
        tolerance,
    ))
}
