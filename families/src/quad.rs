//! Places a rectangle on the target, for the families that draw one as two triangles.

use crate::ParamError;
use crate::affine::inverse;
use crate::error::extent;
use wgsl_const::reflect::{Reflection, Stage};

/// The vertices to draw for each instance of a drawing family, with no vertex buffer.
pub const QUAD_VERTICES: std::ops::Range<u32> = 0..6;

/// A transform as its x axis, y axis and translation.
pub(crate) type Columns = [[f32; 2]; 3];

/// What a shader needs of a rectangle's transform. The default draws nothing.
#[derive(Default)]
pub(crate) struct Placement {
    /// The unit square to clip space.
    pub quad: Columns,
    /// Target pixels to the rectangle's coordinates.
    pub to_local: Columns,
    /// The length in pixels of a unit along each of the rectangle's axes.
    pub pixels_per_unit: [f32; 2],
}

impl Placement {
    /// Places the rectangle from `low` to `high`, with a pixel of room all round for smooth edges.
    pub fn new(
        [low, high]: [[f32; 2]; 2],
        transform: [f32; 6],
        target: [u32; 2],
    ) -> Result<Self, ParamError> {
        let [width, height] = extent("target", target)?.map(f64::from);
        let Some(to_local) = inverse(transform)? else {
            return Ok(Self::default());
        };
        let [a, b, c, d, e, f] = transform.map(f64::from);
        let pixels_per_unit = [a.hypot(b), c.hypot(d)];

        // Cut off what the target cannot show, so that a deep zoom keeps its vertices precise.
        let [[left, across], [top, down]] = [0, 1].map(|axis| {
            let [x, y, origin] = to_local.map(|column| f64::from(column[axis]));
            let least = origin + (x * width).min(0.0) + (y * height).min(0.0);
            let most = origin + (x * width).max(0.0) + (y * height).max(0.0);
            // The second term covers the rounding of `to_local`.
            let room = pixels_per_unit[axis].recip() + origin.abs() * f64::from(f32::EPSILON);
            let start = f64::from(low[axis]).max(least) - room;
            [start, f64::from(high[axis]).min(most) + room - start]
        });
        if across <= 0.0 || down <= 0.0 {
            return Ok(Self::default());
        }
        let to_clip = |x: f64, y: f64| [(2.0 * x / width) as f32, (-2.0 * y / height) as f32];
        let corner = [a * left + c * top + e, b * left + d * top + f];
        Ok(Self {
            quad: [
                to_clip(a * across, b * across),
                to_clip(c * down, d * down),
                to_clip(corner[0] - width / 2.0, corner[1] - height / 2.0),
            ],
            to_local,
            pixels_per_unit: pixels_per_unit.map(|length| length as f32),
        })
    }
}

/// The names of a drawing family's two entry points, as its reflection gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntryPair<'a> {
    /// The vertex stage.
    pub vertex: &'a str,
    /// The fragment stage.
    pub fragment: &'a str,
}

impl<'a> EntryPair<'a> {
    /// The pair that draws the uniform `params`. Every drawing family has one.
    pub fn plain(reflection: Reflection<'a>) -> Option<Self> {
        Self::find(reflection, false)
    }

    /// The pair that draws an instance for each element of `instances`. Slug fill has one.
    pub fn batch(reflection: Reflection<'a>) -> Option<Self> {
        Self::find(reflection, true)
    }

    fn find(reflection: Reflection<'a>, instanced: bool) -> Option<Self> {
        let name = |stage| {
            let mut entries = reflection
                .entry_points()
                .filter(|entry| entry.stage() == stage);
            let entry = entries.find(|entry| {
                entry.resources().any(|used| used.name() == "instances") == instanced
            })?;
            Some(entry.name())
        };
        Some(Self {
            vertex: name(Stage::Vertex)?,
            fragment: name(Stage::Fragment)?,
        })
    }
}
