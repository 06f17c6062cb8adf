//! The block that `gradient.wgsl` reads. Degenerate gradients follow SVG 2.

use crate::ParamError;
use crate::affine::inverse;
use crate::error::{LIMIT, all_within, number, numbers, within};
use crate::quad::Columns;
use bytemuck::Zeroable;

/// What a gradient paints before its start and beyond its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spread {
    /// The first and the last colour.
    #[default]
    Pad = 0,
    /// The gradient again.
    Repeat = 1,
    /// The gradient backwards and forwards in turn.
    Reflect = 2,
}

enum Kind {
    Linear = 0,
    Radial = 1,
    Focal = 2,
}

record! {
    struct Stop {
        color: [f32; 4],
        offset: f32,
        _padding: [u32; 3],
    }
}

record! {
    /// An element of `gradients`, in the coordinates of the path that it fills.
    ///
    /// A stop is an offset and a straight colour, and colours are interpolated in straight alpha.
    /// As in SVG, an offset is raised to the one before it and clamped to 0 to 1, and a gradient
    /// of no length is its last colour.
    pub struct Gradient {
        to_unit_x: [f32; 2],
        to_unit_y: [f32; 2],
        to_unit_origin: [f32; 2],
        center: [f32; 2],
        start_radius: f32,
        kind: u32,
        spread: u32,
        stop_count: u32,
        stops: [Stop; Gradient::MAX_STOPS],
    }
}

impl Gradient {
    /// The most stops that a gradient may have.
    pub const MAX_STOPS: usize = 16;

    /// `to_unit` is `None` where the gradient has no length.
    fn new(
        kind: Kind,
        to_unit: Option<Columns>,
        stops: &[(f32, [f32; 4])],
    ) -> Result<Self, ParamError> {
        if !(1..=Self::MAX_STOPS).contains(&stops.len()) {
            let problem = format!(
                "must number from 1 to {}, but there are {}",
                Self::MAX_STOPS,
                stops.len()
            );
            return Err(ParamError::new("stops", problem));
        }
        let mut gradient = Self::zeroed();
        let mut least = 0.0;
        for (stop, &(offset, color)) in gradient.stops.iter_mut().zip(stops) {
            least = number("stops", offset)?.clamp(least, 1.0);
            (stop.offset, stop.color) = (least, all_within("stops", color, 0.0..=1.0)?);
        }
        Ok(match to_unit {
            Some([to_unit_x, to_unit_y, to_unit_origin]) => Self {
                to_unit_x,
                to_unit_y,
                to_unit_origin,
                kind: kind as u32,
                stop_count: stops.len() as u32,
                ..gradient
            },
            None => Self::plain(gradient.stops[stops.len() - 1].color),
        })
    }

    fn plain(color: [f32; 4]) -> Self {
        let mut gradient = Self {
            stop_count: 1,
            ..Self::zeroed()
        };
        gradient.stops[0].color = color;
        gradient
    }

    /// Runs from `start` to `end`.
    ///
    /// # Errors
    /// If a number is huge or non-finite, a channel is outside 0 to 1, or there are no stops or
    /// more than [`MAX_STOPS`](Self::MAX_STOPS).
    pub fn linear(
        start: [f32; 2],
        end: [f32; 2],
        stops: &[(f32, [f32; 4])],
    ) -> Result<Self, ParamError> {
        let ([x, y], [end_x, end_y]) = (numbers("start", start)?, numbers("end", end)?);
        let [across, down] = numbers("end", [end_x - x, end_y - y])?;
        Self::new(
            Kind::Linear,
            inverse([across, down, -down, across, x, y])?,
            stops,
        )
    }

    /// Runs from `center` out to `radius`.
    ///
    /// # Errors
    /// As [`linear`](Self::linear), and if `radius` is negative.
    pub fn radial(
        center: [f32; 2],
        radius: f32,
        stops: &[(f32, [f32; 4])],
    ) -> Result<Self, ParamError> {
        Self::focal(center, 0.0, center, radius, stops)
    }

    /// Runs from the circle of `focal_radius` about `focus` to that of `radius` about `center`.
    /// Where neither circle holds the other, it paints only the cone that touches both.
    ///
    /// # Errors
    /// As [`linear`](Self::linear), and if a radius is negative, or the focal circle's size or
    /// distance is over 4,096 times `radius`.
    pub fn focal(
        focus: [f32; 2],
        focal_radius: f32,
        center: [f32; 2],
        radius: f32,
        stops: &[(f32, [f32; 4])],
    ) -> Result<Self, ParamError> {
        let (center, [x, y]) = (numbers("center", center)?, numbers("focus", focus)?);
        let radius = within("radius", radius, 0.0..=LIMIT as f32)?;
        let focal_radius = within("focal_radius", focal_radius, 0.0..=LIMIT as f32)?;
        let to_unit = inverse([radius, 0.0, 0.0, radius, x, y])?;
        if to_unit.is_none() || (focus == center && focal_radius == 0.0) {
            return Self::new(Kind::Radial, to_unit, stops);
        }
        let reach = 4096.0 * radius;
        let [across, down] = [0, 1].map(|axis| {
            within(
                "focus",
                focus[axis],
                center[axis] - reach..=center[axis] + reach,
            )
        });
        Ok(Self {
            center: [(center[0] - across?) / radius, (center[1] - down?) / radius],
            start_radius: within("focal_radius", focal_radius, 0.0..=reach)? / radius,
            ..Self::new(Kind::Focal, to_unit, stops)?
        })
    }

    /// Continues as `spread` says.
    #[must_use]
    pub fn with_spread(self, spread: Spread) -> Self {
        Self {
            spread: spread as u32,
            ..self
        }
    }

    /// Moves the gradient by SVG's `matrix(a b c d e f)`, after any earlier transform. A singular
    /// one paints nothing.
    ///
    /// # Errors
    /// If `transform` is huge or non-finite.
    pub fn with_transform(self, transform: [f32; 6]) -> Result<Self, ParamError> {
        let [x_axis, y_axis, origin] = [self.to_unit_x, self.to_unit_y, self.to_unit_origin];
        let composed = inverse(transform)?.map(|undo| {
            let [x, y, shift] =
                undo.map(|[x, y]| [0, 1].map(|row| x_axis[row] * x + y_axis[row] * y));
            [x, y, [shift[0] + origin[0], shift[1] + origin[1]]]
        });
        let usable = |columns: &Columns| {
            columns[..2]
                .as_flattened()
                .iter()
                .all(|entry| entry.abs() <= LIMIT as f32)
        };
        Ok(match composed.filter(usable) {
            Some([to_unit_x, to_unit_y, to_unit_origin]) => Self {
                to_unit_x,
                to_unit_y,
                to_unit_origin,
                ..self
            },
            None => Self::plain([0.0; 4]),
        })
    }
}
