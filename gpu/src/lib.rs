//! wgpu pipelines from shaders compiled by `wgsl-const`.
//!
//! [`Compute`] and [`Render`] hand wgpu the shader's SPIR-V or MSL where the device takes it, and
//! its WGSL elsewhere. Layouts come from reflection. wgpu does not check precompiled code against
//! its pipeline, so this crate does, and returns an [`Error`] for each mismatch.
//!
//! ```no_run
//! use wgsl_const::{Shader, shader};
//! use wgsl_const_gpu::Compute;
//!
//! static DOUBLE: Shader = shader!("
//!     @group(0) @binding(0) var<storage, read_write> values: array<u32>;
//!     @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
//!         if id.x < arrayLength(&values) { values[id.x] *= 2; }
//!     }
//! ", native);
//!
//! # fn run(device: &wgpu::Device, buffer: &wgpu::Buffer, pass: &mut wgpu::ComputePass) -> Result<(), wgsl_const_gpu::Error> {
//! let double = Compute::builder(&DOUBLE, "main").build(device)?;
//! let group = double.bind_group(0, &[("values", buffer.as_entire_binding())])?;
//! let [x, y, z] = double.workgroups([1000, 1, 1]);
//! pass.set_pipeline(double.pipeline());
//! pass.set_bind_group(0, &group, &[]);
//! pass.dispatch_workgroups(x, y, z);
//! # Ok(()) }
//! ```
//!
//! Each part also works alone, in a program that makes the rest with wgpu:
//!
//! | For | Use |
//! |---|---|
//! | a `ShaderModule` | [`shader_module`] |
//! | the entries of a layout | [`GroupLayoutBuilder::entries`] |
//! | vertex attributes | [`VertexBuffers`] |
//! | bind groups and immediates that rustc checks | [`bind_group!`], [`TypedBuffer`], [`immediates!`] |
//! | hot reload | [`Hot`] |

mod arrays;
mod backend;
mod binding;
mod choice;
mod compute;
mod contents;
mod convert;
mod error;
mod filter;
mod group;
mod guards;
mod hot;
mod interface;
mod layout;
mod metal;
mod methods;
mod module;
mod one_entry;
mod opengl;
mod overrides;
mod pipeline;
mod program;
mod render;
mod requirements;
mod resource;
mod sizes;
mod typed;
mod verify;
mod version;
mod vertex;
mod vulkan;

#[cfg(feature = "glam")]
use wgsl_const_math as _;

pub use compute::{Compute, ComputeBuilder};
pub use error::Error;
pub use filter::{Filter, FilterPass};
pub use group::GroupLayout;
pub use hot::Hot;
pub use layout::GroupLayoutBuilder;
pub use module::{shader_module, unguarded_shader_module};
/// For this project's own tests; no part of the API.
#[doc(hidden)]
pub use one_entry::one_entry as __one_entry;
pub use render::{Render, RenderBuilder};
pub use requirements::Requirements;
pub use typed::{Bind, Bindings, Bytes, Immediates, SetImmediates, TypedBuffer};
pub use vertex::VertexBuffers;
/// The version of wgpu whose binding rules this crate follows.
pub use wgpu;
pub use wgsl_const::Projection;

/// What the exported macros and `wgsl-const-program` call. None of it is part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::convert::{TEXEL_FORMATS, binding_type};
    pub use crate::error::capture;
    pub use crate::typed::offer;
    pub use wgsl_const::__private::{bindings, immediate_size};
    pub use wgsl_const::host::HostLayout;

    pub type Checked = &'static [Option<wgsl_const::reflect::Resource<'static>>];
}
