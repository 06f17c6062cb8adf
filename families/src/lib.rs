//! Shaders for 2D graphics, compiled while this crate builds.
//!
//! Each family is a module behind a cargo feature of the same name. It holds the host's side of
//! the shader, chiefly a `Params` block whose constructors refuse what the shader cannot take,
//! and the shader in these forms:
//!
//! | Item | Feature | Holds |
//! |---|---|---|
//! | `SOURCE` | | The family as plain WGSL, with the shared code that it uses. |
//! | `NATIVE` | `native` | Only what the target's wgpu backend takes. |
//! | `WGSL` | `wgsl` | Only WGSL. |
//! | `ARTIFACT`, `SHADER` | `artifact` | The `const` artifact, and all three projections frozen from it. |
//!
//! A filter is one compute entry point. It reads `params` and images such as `source`, and writes
//! every pixel of `output`. Images hold premultiplied alpha, share their top left corner and are
//! transparent outside their bounds. Lengths are in pixels.
//!
//! A drawing family is an [`EntryPair`]. Draw [`QUAD_VERTICES`], without
//! culling, and blend the premultiplied output source-over.

// Which shared helpers are used depends on the families that are on.
#![cfg_attr(not(feature = "all-families"), allow(dead_code, unused_macros))]

#[macro_use]
mod macros;

mod affine;
mod error;
mod quad;
mod shared;
mod vocabulary;

pub use error::ParamError;
pub use quad::{EntryPair, QUAD_VERTICES};
pub use vocabulary::{Axis, BlendMode, EdgeMode, Pass};

#[cfg(any(feature = "diffuse-lighting", feature = "specular-lighting"))]
pub mod lighting;

#[cfg(feature = "blend")]
pub mod blend;
#[cfg(feature = "blur")]
pub mod blur;
#[cfg(feature = "color-matrix")]
pub mod color_matrix;
#[cfg(feature = "color-space")]
pub mod color_space;
#[cfg(feature = "component-transfer")]
pub mod component_transfer;
#[cfg(feature = "composite")]
pub mod composite;
#[cfg(feature = "convolve-matrix")]
pub mod convolve_matrix;
#[cfg(feature = "diffuse-lighting")]
pub mod diffuse_lighting;
#[cfg(feature = "displacement-map")]
pub mod displacement_map;
#[cfg(feature = "drop-shadow")]
pub mod drop_shadow;
#[cfg(feature = "filter-image")]
pub mod filter_image;
#[cfg(feature = "filter-resolve")]
pub mod filter_resolve;
#[cfg(feature = "flood")]
pub mod flood;
#[cfg(feature = "merge")]
pub mod merge;
#[cfg(feature = "morphology")]
pub mod morphology;
#[cfg(feature = "offset")]
pub mod offset;
#[cfg(feature = "snapshot-unpremultiply")]
pub mod snapshot_unpremultiply;
#[cfg(feature = "specular-lighting")]
pub mod specular_lighting;
#[cfg(feature = "subregion-clip")]
pub mod subregion_clip;
#[cfg(feature = "tile")]
pub mod tile;
#[cfg(feature = "turbulence")]
pub mod turbulence;

#[cfg(any(
    feature = "slug-encoder",
    feature = "slug-fill",
    feature = "slug-gradient",
    feature = "slug-mask"
))]
pub mod slug;

#[cfg(feature = "checkerboard")]
pub mod checkerboard;
#[cfg(feature = "image-blit")]
pub mod image_blit;
#[cfg(feature = "slug-fill")]
pub mod slug_fill;
#[cfg(feature = "slug-gradient")]
pub mod slug_gradient;
#[cfg(feature = "slug-mask")]
pub mod slug_mask;
