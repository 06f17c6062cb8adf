//! The interface of an entry point's GLSL, for people and for programs.

use super::table::Column::{Numbers, Words};
use super::table::Table;
use super::text::or_blank;
use crate::glsl::Version;
use serde_json::{Value as Json, json};
use wgsl_const::{GlslInterface, GlslVersion};

fn version(glsl: GlslInterface<'_>) -> u32 {
    u32::from(match glsl.version() {
        GlslVersion::Es300 => Version::Es300,
        _ => Version::Es310,
    })
}

pub fn json(glsl: GlslInterface<'_>) -> Json {
    let bindings = glsl.bindings().map(|binding| {
        json!({
            "name": binding.name,
            "role": binding.role.name(),
            "resource": binding.resource.map(|resource| resource.name()),
            "sampler": binding.sampler.map(|sampler| sampler.name()),
            "slot": binding.slot,
            "texel_words": binding.texel_words,
        })
    });
    json!({
        "version": version(glsl),
        "stage": glsl.stage().name(),
        "flips_y": glsl.flips_y(),
        "remaps_depth": glsl.remaps_depth(),
        "needs_first_vertex": glsl.needs_first_vertex(),
        "bindings": Json::from_iter(bindings),
    })
}

pub fn write(out: &mut String, glsl: GlslInterface<'_>) {
    let mut table = Table::new([
        Words("name"),
        Words("role"),
        Words("resource"),
        Words("sampler"),
        Numbers("slot"),
        Numbers("texel words"),
    ]);
    for binding in glsl.bindings() {
        table.row([
            binding.name.into(),
            binding.role.name().into(),
            or_blank(binding.resource.map(|resource| resource.name())),
            or_blank(binding.sampler.map(|sampler| sampler.name())),
            or_blank(binding.slot),
            or_blank(binding.texel_words),
        ]);
    }
    let title = format!("as a {} shader of GLSL {} es", glsl.stage(), version(glsl));
    table.write_if_any(out, &title);
}
