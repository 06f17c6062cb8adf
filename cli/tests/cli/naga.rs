//! `--require-naga` and `--dialect`.

use crate::sandbox::{REPORT, Sandbox};

const STORAGE_POINTER: &str = "@group(0) @binding(0) var<storage> words: array<u32>;
fn first(p: ptr<storage, array<u32>>) -> u32 { return p[0]; }
@compute @workgroup_size(1) fn main() { _ = first(&words); }
";
const SUBGROUPS: &str = "enable subgroups; fn f() {}";

#[test]
fn what_naga_lacks_fails_only_when_it_is_required() {
    let sandbox = Sandbox::with(&[("src/p.wgsl", STORAGE_POINTER)]);
    sandbox.run("check src", 0);
    sandbox
        .run("check src --require-naga", 1)
        .prints("error[WC1004]")
        .prints("point to `storage` memory")
        .prints("p.wgsl:2:10");
    for command in ["emit src/p.wgsl -t wgsl -o -", "build src -o out -t wgsl"] {
        sandbox.run(command, 0);
        sandbox
            .run(&format!("{command} --require-naga"), 1)
            .complains("error[WC1004]");
    }
    let settings = "version = 1\nsource = 'src'\nout = 'out'\ntargets = ['spirv']\n";
    sandbox.write("wgsl-const.toml", settings);
    sandbox.run("build", 0);
    sandbox.write("wgsl-const.toml", format!("{settings}require-naga = true"));
    sandbox.run("build", 1).complains("error[WC1004]");
}

#[test]
fn the_wgsl_is_then_what_naga_takes() {
    let sandbox = Sandbox::with(&[("src/s.wgsl", SUBGROUPS)]);
    sandbox.run("emit src/s.wgsl -t wgsl -o made --require-naga", 0);
    assert_eq!(sandbox.read("made"), b"fn f(){}");

    let build = "build src -o out -t wgsl";
    sandbox.run(build, 0);
    assert_eq!(sandbox.read("out/s.wgsl"), b"enable subgroups;fn f(){}");
    sandbox
        .run(&format!("{build} --require-naga"), 0)
        .prints("1 built");
    assert_eq!(sandbox.read("out/s.wgsl"), b"fn f(){}");
    assert_eq!(sandbox.json(REPORT)["artifacts"][0]["for_naga"], true);
    sandbox.run(build, 0).prints("1 built");
}

#[test]
fn the_dialect_is_a_flag_and_a_setting() {
    let sandbox = Sandbox::with(&[("src/s.wgsl", "fn f() { _ = subgroupElect(); }")]);
    sandbox.run("check src", 1).prints("`--dialect wgpu`");
    sandbox.run("check src --dialect wgpu", 0);
    for command in [
        "reflect src/s.wgsl",
        "emit src/s.wgsl -t wgsl -o -",
        "build src -o out -t wgsl",
    ] {
        sandbox.run(&format!("{command} --dialect wgpu"), 0);
        sandbox.run(command, 1).complains("error[WC0205]");
    }
    let settings = "source = 'src'\nout = 'out'\ntargets = ['wgsl']\ndialect = 'wgpu'\n";
    sandbox.write("wgsl-const.toml", settings);
    sandbox.run("build", 0);
    assert_eq!(sandbox.json(REPORT)["artifacts"][0]["dialect"], "wgpu");
    sandbox.run("build --dialect standard", 1);
}

#[test]
fn the_resources_of_the_dialect_are_reflected_in_full() {
    let sandbox = Sandbox::with(&[(
        "scene.wgsl",
        "enable wgpu_binding_array; enable wgpu_ray_query;
         @group(0) @binding(0) var maps: binding_array<texture_2d<f32>, 4>;
         @group(0) @binding(1) var world: acceleration_structure;",
    )]);
    let run = sandbox.run("reflect scene.wgsl --dialect wgpu --format json", 0);
    let resources = &run.json()["resources"];
    let (maps, world) = (&resources[0]["type"], &resources[1]);
    assert_eq!(maps["kind"], "binding_array");
    assert_eq!(maps["element"]["dimension"], "2d");
    assert_eq!(maps["length"], 4);
    assert_eq!(world["kind"], "acceleration_structure");
    assert_eq!(world["type"]["vertex_return"], false);
}
