//! The shader code that families share. Some of it imports from the package `family`, which is the
//! family that it is linked with.

use wgsl_const::{Package, package};

pub(crate) static SHARED: Package = package!(
    "shared",
    "../shaders/shared",
    [
        "blend_modes.wesl",
        "clamp_color.wesl",
        "coverage.wesl",
        "edge.wesl",
        "gradient.wesl",
        "lighting.wesl",
        "linear_to_srgb.wesl",
        "load.wesl",
        "over.wesl",
        "per_byte_pixel.wesl",
        "per_pixel.wesl",
        "power.wesl",
        "premultiply.wesl",
        "quad.wesl",
        "srgb_to_linear.wesl",
        "store.wesl",
        "unpremultiply.wesl",
        "wrap.wesl",
    ]
);
