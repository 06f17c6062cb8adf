//! Runs one program on each version of wgpu, side by side and from the same shaders.
//!
//! It edits the files in `shaders` and then restores them, so `scripts/test-extras` runs a copy.

#![allow(clippy::duplicate_mod, reason = "each version has the same program")]

use wgsl_const::{Package, Shader, host_struct, include_shader, package, shader};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

static SHADERS: Package = package!("shaders", "../shaders", ["params.wesl", "scale.wesl"]);
static SCALE: Shader = shader!(root = "shaders::scale", packages = &[&SHADERS], native);
static PAINT: Shader = include_shader!("../shaders/paint.wgsl", native);

#[repr(C)]
#[derive(Clone, Copy, bytemuck::NoUninit)]
struct Params {
    gain: u32,
    bias: u32,
}
host_struct! { Params { gain, bias } }

/// The program's modules for one of our crates, after the fields that only its wgpu has.
macro_rules! version {
    ($gpu:ident $(, $field:ident: $value:expr)*) => {
        use $gpu::{self as gpu, wgpu};

        /// A render target of one pixel.
        const PIXEL: wgpu::TextureDescriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 1, height: 1, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT.union(wgpu::TextureUsages::COPY_SRC),
            view_formats: &[],
            $($field: $value,)*
        };
    };
}

#[cfg(feature = "wgpu-29")]
#[path = "."]
mod v29 {
    version!(wgsl_const_gpu_29);
    pub mod program;
    mod reload;
}

#[cfg(feature = "wgpu-30")]
#[path = "."]
mod v30 {
    version!(wgsl_const_gpu_30);
    pub mod program;
    mod reload;
}

#[cfg(feature = "wgpu-31")]
#[path = "."]
mod v31 {
    version!(wgsl_const_gpu, texture_binding_view_dimension: None);
    pub mod program;
    mod reload;
}

fn main() -> Result<()> {
    #[cfg(feature = "wgpu-29")]
    println!("wgpu-29 ran {}", v29::program::run()?);
    #[cfg(feature = "wgpu-30")]
    println!("wgpu-30 ran {}", v30::program::run()?);
    #[cfg(feature = "wgpu-31")]
    println!("wgpu-31 ran {}", v31::program::run()?);
    Ok(())
}
