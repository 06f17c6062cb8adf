//! Slug fill: fills paths with colours, patterns and gradients.
//!
//! The plain [`EntryPair`](crate::EntryPair) draws the uniform `params`. The batch pair draws an
//! instance for each [`Params`] of the storage buffer `instances`, in order.
//!
//! Both read `curves`, `bands` and `clip_mask`, as [`slug`](crate::slug) describes; `gradients`, a
//! storage buffer of at least one [`Gradient`](crate::slug::Gradient); and `pattern`, a
//! premultiplied texture, through `pattern_sampler`, whose address mode does the tiling.

use crate::ParamError;
use crate::affine::inverse;
use crate::error::{extent, premultiplied, within};
use crate::slug::Shape;

family!("slug_fill");

check_records!(
    "Curve" => crate::slug::Curve,
    "Band" => crate::slug::Band,
    "Gradient" => crate::slug::Gradient,
);

enum Kind {
    Solid = 0,
    Pattern = 1,
    Gradient = 2,
}

record! {
    /// What a path is filled with.
    pub struct Paint {
        color: [f32; 4],
        to_pattern_x: [f32; 2],
        to_pattern_y: [f32; 2],
        to_pattern_origin: [f32; 2],
        kind: u32,
        gradient: u32,
    }
}

impl Paint {
    fn opaque(kind: Kind) -> Self {
        Self {
            color: [1.0; 4],
            to_pattern_x: [0.0; 2],
            to_pattern_y: [0.0; 2],
            to_pattern_origin: [0.0; 2],
            kind: kind as u32,
            gradient: 0,
        }
    }

    /// A straight colour.
    ///
    /// # Errors
    /// If a channel is outside 0 to 1.
    pub fn solid(color: [f32; 4]) -> Result<Self, ParamError> {
        Ok(Self {
            color: premultiplied("color", color)?,
            ..Self::opaque(Kind::Solid)
        })
    }

    /// The texture `pattern`, of `size` texels. `transform` is SVG's `matrix(a b c d e f)`, from
    /// texels to the path's coordinates; a singular one paints nothing.
    ///
    /// # Errors
    /// If `size` is zero or huge, or `transform` is huge or non-finite.
    pub fn pattern(size: [u32; 2], transform: [f32; 6]) -> Result<Self, ParamError> {
        let [width, height] = extent("size", size)?.map(|side| side as f32);
        let Some(to_texels) = inverse(transform)? else {
            return Self::solid([0.0; 4]);
        };
        let [to_pattern_x, to_pattern_y, to_pattern_origin] =
            to_texels.map(|[x, y]| [x / width, y / height]);
        Ok(Self {
            to_pattern_x,
            to_pattern_y,
            to_pattern_origin,
            ..Self::opaque(Kind::Pattern)
        })
    }

    /// Element `index` of `gradients`.
    pub fn gradient(index: u32) -> Self {
        Self {
            gradient: index,
            ..Self::opaque(Kind::Gradient)
        }
    }

    /// Multiplies the paint by `opacity`.
    ///
    /// # Errors
    /// If `opacity` is outside 0 to 1.
    pub fn with_opacity(self, opacity: f32) -> Result<Self, ParamError> {
        let opacity = within("opacity", opacity, 0.0..=1.0)?;
        Ok(Self {
            color: self.color.map(|channel| channel * opacity),
            ..self
        })
    }
}

params! {
    /// The block to bind as `params`, and an element of `instances`.
    pub struct Params {
        shape: Shape,
        paint: Paint,
    }
}

impl Params {
    /// Fills `shape` with `paint`.
    pub fn new(shape: Shape, paint: Paint) -> Self {
        Self { shape, paint }
    }
}
