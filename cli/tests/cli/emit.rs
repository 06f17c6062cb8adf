use crate::sandbox::{BAD, GOOD, Sandbox, TUNABLE, WARNED, spirv};
use wgsl_const::{Options, runtime};

#[test]
fn each_target_is_what_the_library_gives() {
    let sandbox = Sandbox::with(&[("a.wgsl", GOOD)]);
    let shader = runtime::compile(GOOD).unwrap();
    for (target, expected) in [
        ("spirv", spirv(GOOD, &Options::new())),
        ("msl", shader.msl().unwrap().into()),
        ("wgsl", shader.wgsl().unwrap().into()),
    ] {
        sandbox.run(&format!("emit a.wgsl --target {target} -o made"), 0);
        assert_eq!(sandbox.read("made"), expected);
        assert_eq!(
            sandbox
                .pipe(GOOD, &format!("emit - -t {target} -o -"), 0)
                .bytes,
            expected
        );
    }
    assert_eq!(sandbox.files("."), "a.wgsl made");
}

#[test]
fn entry_and_overrides_reach_the_compiler() {
    let sandbox = Sandbox::with(&[("t.wgsl", TUNABLE)]);
    let lanes = Options::new().set_u32("lanes", 16);
    for (flags, options) in [
        ("--entry narrow", Options::new().entry_point("narrow")),
        ("--override lanes=2 --override lanes=16", lanes),
        (
            "--override lanes=0x10u --override 7=-2.5e-1",
            lanes.set_f32("gain", -0.25),
        ),
        (
            "--override lanes=16u --override gain=.5f",
            lanes.set_f32("gain", 0.5),
        ),
        (
            "--override lanes=16 --override fast=true",
            lanes.set_bool("fast", true),
        ),
    ] {
        let ran = sandbox.run(&format!("emit t.wgsl -t spirv -o - {flags}"), 0);
        assert_eq!(ran.bytes, spirv(TUNABLE, &options), "{flags}");
    }
}

#[test]
fn a_wrong_or_missing_name_lists_those_there_are() {
    let sandbox = Sandbox::with(&[("t.wgsl", TUNABLE)]);
    let emit =
        |flags: &str, status| sandbox.run(&format!("emit t.wgsl -t spirv -o made {flags}"), status);
    emit("--entry main", 1)
        .complains("`main`")
        .complains("`wide`")
        .complains("`narrow`");
    emit("--override lane=1", 1)
        .complains("`lane`")
        .complains("`gain`")
        .complains("`fast`");
    emit("", 1)
        .complains("WC1001")
        .complains("`lanes`")
        .complains("`gain`");
    for unfit in ["-1", "1.5", "4294967296", "true"] {
        emit(&format!("--override lanes={unfit}"), 1).complains("`lanes` is `u32`");
    }
    for malformed in [
        "lanes",
        "=1",
        "lanes=",
        "lanes=1,5",
        "gain=nan",
        "gain=inf",
        "gain=1e999",
    ] {
        emit(&format!("--override {malformed}"), 2).complains("--override");
    }
    assert_eq!(sandbox.files("."), "t.wgsl");
}

#[test]
fn a_failure_loses_no_file() {
    let sandbox = Sandbox::with(&[
        ("a.wgsl", GOOD),
        ("bad.wgsl", BAD),
        ("w.wgsl", WARNED),
        ("made", "old"),
    ]);
    sandbox
        .run("emit bad.wgsl -t spirv -o made", 1)
        .complains("bad.wgsl:2:13");
    sandbox
        .run("emit w.wgsl -t spirv -o made --deny-warnings", 1)
        .complains("error[WC0707]");
    sandbox
        .run("emit absent.wgsl -t spirv -o made", 2)
        .complains("cannot read absent.wgsl");
    sandbox
        .run("emit a.wgsl -t dxil -o made", 2)
        .complains("spirv, msl, wgsl");
    sandbox
        .run("emit a.wgsl -t spirv -o absent/made", 2)
        .complains("cannot write absent/made");
    sandbox
        .run("emit a.wgsl -t wgsl -o ./a.wgsl", 2)
        .complains("is the shader itself");
    assert_eq!(sandbox.read("made"), b"old");
    assert_eq!(sandbox.read("a.wgsl"), GOOD.as_bytes());
    sandbox
        .run("emit w.wgsl -t spirv -o made", 0)
        .complains("warning[WC0707]");
}
