//! Slug gradient: fills a path with the one [`Gradient`](crate::slug::Gradient) that is bound, as
//! a uniform, to `gradients`.
//!
//! Also reads `curves`, `bands` and `clip_mask`, as [`slug`](crate::slug) describes.

family!("slug_gradient");

/// The block to bind as `params`.
pub type Params = crate::slug::Shape;

check_records!(
    "params" => Params,
    "Curve" => crate::slug::Curve,
    "Band" => crate::slug::Band,
    "Gradient" => crate::slug::Gradient,
);
