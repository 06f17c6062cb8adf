//! Diffuse lighting (`feDiffuseLighting`) of the surface that the alpha of `source` describes.

pub use crate::lighting::Params;

family!("diffuse_lighting");
