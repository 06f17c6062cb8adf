//! `run`.

use crate::sandbox::Sandbox;
use png::{BitDepth, ColorType};
use std::io::Cursor;

const SCALE: &str = "override gain = 2.0;
@group(0) @binding(0) var<storage> input: array<f32>;
@group(0) @binding(1) var<storage, read_write> output: array<f32>;
@group(0) @binding(2) var<storage, read_write> groups: vec3u;
@compute @workgroup_size(2) fn scale(@builtin(global_invocation_id) id: vec3u) {
    output[id.x] = gain * input[id.x];
}
@compute @workgroup_size(1) fn count(@builtin(num_workgroups) all: vec3u) { groups = all; }
@compute @workgroup_size(1) fn spin() { loop { if groups.x == 1 { break; } } }
";

const INVERT: &str = "@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var output: texture_storage_2d<rgba16float, write>;
@group(0) @binding(2) var wrap: sampler;
@compute @workgroup_size(2) fn invert(@builtin(global_invocation_id) id: vec3u) {
    let color = textureLoad(source, id.xy, 0);
    textureStore(output, id.xy, vec4(1 - color.rgb, color.a));
}
@compute @workgroup_size(1) fn beyond() {
    textureStore(output, vec2(0), 2 * textureSampleLevel(source, wrap, vec2(1.25, 0.5), 0));
}
";

fn floats(values: &[f32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

/// A picture of two pixels.
fn png(color: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(samples)
        .unwrap();
    file
}

fn samples(file: Vec<u8>) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut samples).unwrap();
    samples
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with(&[("s.wgsl", SCALE), ("t.wgsl", INVERT)]);
    sandbox.write("in", floats(&[1.0, 2.0, 3.0, 4.0]));
    sandbox.write(
        "rgb.png",
        png(ColorType::Rgb, BitDepth::Eight, &[0, 51, 255, 10, 20, 30]),
    );
    sandbox
}

#[test]
fn buffers_are_raw_bytes() {
    let sandbox = sandbox();
    let scale = "run s.wgsl --entry scale --bind input=in";
    sandbox.run(
        &format!("{scale} --workgroups 2,1,1 --bind output=in --save output=out"),
        0,
    );
    assert_eq!(sandbox.read("out"), floats(&[2.0, 4.0, 6.0, 8.0]));
    // One workgroup, with a binding that the entry point does not use.
    let ran = sandbox.run(
        &format!("{scale} --zeros output=12 --bind groups=in --override gain=3 --save output=-"),
        0,
    );
    assert_eq!(ran.bytes, floats(&[3.0, 6.0, 0.0]));
    let ran = sandbox.run(
        "run s.wgsl --entry count --workgroups 3,2 --allow race --save groups=-",
        0,
    );
    assert_eq!(ran.bytes, [3, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0]);
}

#[test]
fn textures_are_png() {
    let sandbox = sandbox();
    sandbox.run(
        "run t.wgsl --entry invert --bind source=rgb.png --save output=out.png",
        0,
    );
    assert_eq!(
        samples(sandbox.read("out.png")),
        [255, 204, 0, 255, 245, 235, 225, 255]
    );

    sandbox.write(
        "deep.png",
        png(
            ColorType::Grayscale,
            BitDepth::Sixteen,
            &[0xc0, 0, 0xff, 0xff],
        ),
    );
    sandbox.run(
        "run t.wgsl --entry invert --bind source=deep.png --save output=out.png",
        0,
    );
    assert_eq!(
        samples(sandbox.read("out.png"))[..8],
        [0x40, 0, 0x40, 0, 0x40, 0, 0xff, 0xff]
    );

    let beyond =
        "run t.wgsl --entry beyond --bind source=rgb.png --zeros output=1,1 --save output=-";
    assert_eq!(samples(sandbox.run(beyond, 0).bytes), [20, 40, 60, 255]);
    let ran = sandbox.run(&format!("{beyond} --sampler wrap=nearest,repeat"), 0);
    ran.complains("clamped");
    assert_eq!(samples(ran.bytes), [0, 102, 255, 255]);
}

#[test]
fn a_fault_names_its_line_and_invocation_and_saves_nothing() {
    let sandbox = sandbox();
    let line = "run s.wgsl --entry scale --workgroups 3 --bind input=in --zeros output=24 --save output=out";
    sandbox
        .run(line, 1)
        .complains("WC1401")
        .complains("s.wgsl:6:")
        .complains("invocation (4, 0, 0)");
    sandbox.run(&format!("{line} --warn index --deny-warnings"), 1);
    assert!(!sandbox.path("out").exists());
    sandbox
        .run(&format!("{line} --warn index"), 0)
        .complains("warning[WC1401]");
    assert_eq!(sandbox.read("out"), floats(&[2.0, 4.0, 6.0, 8.0, 8.0, 8.0]));
    assert_eq!(sandbox.run(&format!("{line} --allow index"), 0).err, "");
}

#[test]
fn mistakes_are_named() {
    let sandbox = sandbox();
    for (line, status, words) in [
        ("s.wgsl", 2, "scale, count, spin"),
        ("s.wgsl --entry scal", 1, "did you mean `scale`"),
        (
            "s.wgsl --entry scale --bind input=in",
            1,
            "nothing is bound",
        ),
        (
            "s.wgsl --entry count --zeros groups=8",
            1,
            "at least 12 bytes",
        ),
        (
            "s.wgsl --entry count --bind group=in",
            2,
            "groups, input, output",
        ),
        (
            "s.wgsl --entry count --bind groups=absent",
            2,
            "cannot read absent",
        ),
        (
            "s.wgsl --entry count --bind groups=in --bind groups=in",
            2,
            "twice",
        ),
        ("s.wgsl --entry count --bind groups", 2, "`=`"),
        (
            "s.wgsl --entry count --workgroups 1,1,1,1",
            2,
            "one to three",
        ),
        (
            "s.wgsl --entry count --save groups=s.wgsl",
            2,
            "part of the shader",
        ),
        (
            "s.wgsl --entry count --save groups=a --save groups=./a",
            2,
            "twice",
        ),
        (
            "s.wgsl --entry scale --save output=a",
            2,
            "--zeros output=SIZE",
        ),
        (
            "s.wgsl --entry count --save groups=a --workgroups 65535,65535,65535",
            1,
            "WC1404",
        ),
        (
            "s.wgsl --entry spin --save groups=a --step-limit 1000",
            1,
            "s.wgsl:9:",
        ),
        (
            "s.wgsl --entry count --bind groups=in --memory-limit 15",
            2,
            "--memory-limit",
        ),
        ("t.wgsl --entry invert --bind source=in", 2, "PNG"),
        (
            "t.wgsl --entry invert --zeros source=99999,99999",
            2,
            "--memory-limit",
        ),
        ("t.wgsl --entry invert --bind wrap=in", 2, "--sampler"),
    ] {
        sandbox.run(&format!("run {line}"), status).complains(words);
    }
    assert_eq!(sandbox.read("s.wgsl"), SCALE.as_bytes());
    assert!(!sandbox.path("a").exists());
}
