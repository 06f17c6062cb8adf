//! Specular lighting (`feSpecularLighting`) of the surface that the alpha of `source` describes.

pub use crate::lighting::Params;

family!("specular_lighting");
