//! GLSL in `emit`, `check`, `reflect` and `build`.

use crate::sandbox::{GOOD, REPORT, Sandbox, column};
use serde_json::json;

const DRAW: &str = "@group(0) @binding(0) var<uniform> corner: vec4f;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;
@vertex fn place() -> @builtin(position) vec4f { return corner; }
@fragment fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSample(image, linear, uv);
}
";
const KERNEL: &str = "@group(0) @binding(0) var<storage, read_write> data: array<vec2u>;
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] = id.xx; }
";

#[test]
fn emit_writes_one_entry_point_in_the_version_asked_for() {
    let sandbox = Sandbox::with(&[("draw.wgsl", DRAW), ("a.wgsl", GOOD), ("k.wgsl", KERNEL)]);
    let run = |line: &str, status| sandbox.run(&format!("emit {line} -t glsl -o -"), status);
    run("draw.wgsl", 2).complains("`place`, `paint`");
    run("draw.wgsl --entry paint", 0)
        .prints("#version 300 es\n")
        .prints("vec4 paint(vec2 uv)");
    run("a.wgsl", 1)
        .complains("WC1701")
        .complains("a.wgsl:3:4")
        .complains("--glsl-version 310");
    run("a.wgsl --glsl-version 310", 0).prints("#version 310 es\n");
    run("a.wgsl --glsl-version 320", 2).complains("300, 310");
    run("a.wgsl --compute-as-fragment", 1)
        .complains("WC1702")
        .complains("a.wgsl:4:");
    run("k.wgsl --compute-as-fragment", 0).prints("out uvec4 _output;");
    sandbox.run("check a.wgsl -t glsl", 1);
    sandbox.run("check a.wgsl -t glsl --glsl-version 310", 0);
}

#[test]
fn reflect_names_what_the_host_binds() {
    let sandbox = Sandbox::with(&[("draw.wgsl", DRAW)]);
    let document = sandbox
        .run("reflect draw.wgsl -t glsl --format json", 0)
        .json();
    let [place, paint] = [0, 1].map(|index| &document["entry_points"][index]["glsl"]);
    assert_eq!(
        (&place["flips_y"], &place["version"]),
        (&json!(true), &json!(300))
    );
    assert_eq!(column(&place["bindings"], "name"), ["_block_corner"]);
    assert_eq!(
        paint["bindings"],
        json!([{
            "name": "_sample_image_with_linear", "role": "sampler", "resource": "image",
            "sampler": "linear", "slot": null, "texel_words": null,
        }])
    );
    sandbox
        .run("reflect draw.wgsl -t glsl", 0)
        .prints("_block_corner");
}

#[test]
fn build_writes_a_file_for_each_entry_point_and_follows_the_version() {
    let sandbox = Sandbox::with(&[("in/draw.wgsl", DRAW)]);
    sandbox
        .run("build in -t glsl,msl -o out", 0)
        .prints("3 built");
    assert_eq!(
        column(&sandbox.json(REPORT)["artifacts"], "path"),
        ["draw.metal", "draw.paint.glsl", "draw.place.glsl"]
    );
    let file = "source = 'in'\nout = 'out'\ntargets = ['glsl', 'msl']\nglsl-version = 310";
    sandbox.write("wgsl-const.toml", file);
    sandbox.run("build", 0).prints("2 built, 1 up to date");
    assert!(
        sandbox
            .read("out/draw.place.glsl")
            .starts_with(b"#version 310 es")
    );
    assert_eq!(sandbox.json(REPORT)["artifacts"][1]["glsl_version"], 310);
    sandbox.run("build --verify", 0);
    sandbox.write("wgsl-const.toml", file.replace("310", "330"));
    sandbox.run("build", 2).complains("300 or 310, not 330");
}
