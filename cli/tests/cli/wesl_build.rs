//! `build` with imports, flags and constants.

use crate::sandbox::{GOOD, REPORT, Sandbox, column};
use crate::wesl::{GAME, MESH};
use serde_json::json;

const SETTINGS: &str = "source = 'game'
out = 'out'
targets = ['spirv']
packages = { game = 'game', lights = 'lights' }
constants = { LANES = 8 }
[variants.clear]
include = ['draw']
[variants.foggy]
include = ['draw']
flags = ['FOG']
constants = { LANES = '16u' }
";

fn built() -> Sandbox {
    let sandbox = Sandbox::with(&GAME);
    sandbox.write("game/plain.wgsl", GOOD);
    sandbox.write("wgsl-const.toml", SETTINGS);
    sandbox
        .run("build", 0)
        .prints("4 sources: 3 built, 0 up to date, 2 skipped");
    sandbox
}

#[test]
fn variants_have_their_flags_and_constants() {
    let sandbox = built();
    assert_eq!(
        sandbox.files("out"),
        "draw/mesh.clear.spv draw/mesh.foggy.spv plain.spv"
    );
    let packages = "--package game=game --package lights=lights";
    let line =
        format!("emit game/draw/mesh.wesl {packages} --flag FOG --const LANES=16u -t spirv -o -");
    assert_eq!(
        sandbox.run(&line, 0).bytes,
        sandbox.read("out/draw/mesh.foggy.spv")
    );
    let report = sandbox.json(REPORT);
    assert_eq!(report["artifacts"][1]["flags"], json!({ "FOG": true }));
    assert_eq!(
        report["artifacts"][1]["constants"],
        json!({ "LANES": "16u" })
    );
    assert_eq!(
        column(&report["sources"][1]["imports"], "path"),
        [
            "../lights/package.wesl",
            "../lights/pbr/brdf.wesl",
            "data.wgsl",
            "fog.wesl"
        ]
    );
    sandbox
        .run("build --variant foggy:+FOG,constants::LANES=16u", 0)
        .prints("1 built, 1 up to date");
}

#[test]
fn an_edit_rebuilds_what_reaches_it() {
    let sandbox = built();
    for (file, text, outcome) in [
        ("lights/unused.wesl", "?", "0 built, 3 up"),
        (
            "game/fog.wesl",
            "fn density() -> f32 { return 0.5; }",
            "1 built, 2 up",
        ),
        ("lights/package.wesl", "const PI = 3.1;", "2 built, 1 up"),
        (
            "game/data.wesl",
            "var<private> out: array<f32, 2>;",
            "2 built, 1 up",
        ),
    ] {
        sandbox.write(file, text);
        sandbox.run("build", 0).prints(outcome);
        sandbox.run("build --verify", 0).prints("0 differences");
    }
    let kept = sandbox.read(REPORT);
    sandbox.run("build --force", 0);
    assert_eq!(kept, sandbox.read(REPORT));
}

#[test]
fn an_error_in_an_import_keeps_the_old_artifacts() {
    let sandbox = built();
    sandbox.write("lights/package.wesl", "const PI = nope;");
    sandbox
        .run("build", 1)
        .complains("--> game/../lights/package.wesl:1:12")
        .complains("imported from game/draw/mesh.wesl:1:27")
        .complains("in the variant `clear`")
        .prints("2 kept from an earlier build");
    sandbox.write(GAME[4].0, GAME[4].1);
    sandbox.run("build", 0).prints("0 built, 3 up to date");
}

#[test]
fn flags_decide_the_entry_points() {
    let sandbox = built();
    let more = "@if(FOG) @compute @workgroup_size(1) fn mist() {}";
    sandbox.write("game/draw/mesh.wesl", format!("{MESH}{more}"));
    sandbox.run("build --per-entry", 0);
    assert_eq!(
        sandbox.files("out/draw"),
        "mesh.main.clear.spv mesh.main.foggy.spv mesh.mist.foggy.spv"
    );
}

#[test]
fn a_shader_needs_its_constants_and_a_library_does_not() {
    let sandbox = built();
    sandbox.write("game/needy.wesl", "const A = constants::ABSENT;");
    assert_eq!(sandbox.run("build", 0).err, "");
    sandbox.write(
        "lights/pass.wesl",
        "@compute @workgroup_size(constants::ABSENT) fn go() {}",
    );
    sandbox.write("game/needy.wesl", "public import lights::pass::go;");
    sandbox.run("build", 1).complains("`ABSENT` has no value");
}
