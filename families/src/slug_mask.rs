//! Slug mask: writes a path's coverage to every channel, for use as a clip or a mask.
//!
//! Reads `curves`, `bands` and `clip_mask`, as [`slug`](crate::slug) describes. Start from a target
//! cleared to zero. Paths drawn source-over on one target unite; a mask drawn with another as its
//! `clip_mask` is the intersection of the two.

family!("slug_mask");

/// The block to bind as `params`.
pub type Params = crate::slug::Shape;

check_records!(
    "params" => Params,
    "Curve" => crate::slug::Curve,
    "Band" => crate::slug::Band,
);
