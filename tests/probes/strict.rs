//! Every macro, as the strictest user would call it: in a `no_std` crate that has renamed the
//! dependency, with the prelude's names shadowed and every lint denied.
#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, unused, rust_2018_idioms, clippy::pedantic, clippy::nursery)]

use shaders::host::VertexLayout;
use shaders::{Artifact, Options, Shader, Source};

#[allow(dead_code)]
struct Option;
#[allow(dead_code)]
struct Result;
#[allow(dead_code)]
mod core {}

const SOURCE: &str = "
    struct Params { scale: vec2f, type_: u32 }
    @group(0) @binding(0) var<uniform> params: Params;
    @vertex fn place(@location(0) corner: vec2f) -> @builtin(position) vec4f {
        return vec4(corner * params.scale, 0, 1);
    }";
const ARTIFACT: Artifact = shaders::compile(SOURCE);
const FILE: Source<'_> = shaders::include_source!("probe.wgsl");

/// From an artifact.
pub static FROZEN: Shader = shaders::freeze!(ARTIFACT, native);
/// In one step.
pub static DIRECT: Shader = shaders::shader!(SOURCE, spirv, msl, wgsl);
/// From a file.
pub const INCLUDED: Shader = shaders::include_shader!("probe.wgsl", spirv);
/// From several sources.
pub static COMPOSED: Shader = shaders::shader!(sources = &[FILE], options = Options::new().entry_point("amplify"), wgsl);

/// A uniform.
#[repr(C)]
pub struct Params {
    scale: [f32; 2],
    r#type: u32,
    _pad: u32,
}
shaders::host_struct!(Params { scale, r#type as "type_", _pad });
shaders::assert_layout!(FROZEN, "params", Params);
shaders::assert_layout!(ARTIFACT, "Params", Params { scale, r#type as "type_", _pad });

/// A vertex.
#[repr(C)]
pub struct Vertex {
    corner: [f32; 2],
}

/// Its layout.
pub const LAYOUT: VertexLayout = shaders::vertex_layout!(DIRECT, "place", vertex: Vertex { corner });

static PACKAGE: shaders::Package<'_> = shaders::package!("probe", ".", ["probe.wgsl"]);
/// From a module.
pub static IMPORTED: Shader = shaders::shader!(root = "probe::probe", packages = &[&PACKAGE], spirv);
/// For each of a list of options.
pub static LISTED: [Shader; 2] =
    shaders::include_shader!("probe.wgsl", options = [shaders::Options::new(), shaders::Options::new()], spirv);
/// As text.
pub const LINKED: &str = shaders::link!(root = "probe::probe", packages = &[&PACKAGE]);
/// For each set of flags.
pub static VARIANTS: shaders::Variants =
    shaders::variants!(root = "probe::probe", packages = &[&PACKAGE], flags = [[], ["A"]], spirv);
