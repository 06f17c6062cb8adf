//! Every command, flag and exit status.

use crate::Project;

#[test]
fn each_line_exits_as_it_did() {
    let project = Project::new();
    for (status, line) in [
        (0, "--help"),
        (0, "--version"),
        (0, "-V"),
        (0, "help build"),
        (2, "check"),
        (2, "check absent.wgsl faulty/error.wgsl"),
        (1, "check faulty"),
        (
            0,
            "check faulty --exclude error.wgsl --format text --jobs 2 --progress never",
        ),
        (
            0,
            "check faulty --include l*.wgsl --include w*.wgsl -j 1 --progress auto",
        ),
        (1, "check faulty/warning.wgsl --deny-warnings"),
        (0, "check faulty/library.wgsl -t wgsl"),
        (1, "check faulty/library.wgsl --target spirv,msl"),
        (1, "emit shaders/scale.wgsl --target spirv --out a.spv"),
        (
            0,
            "emit shaders/scale.wgsl -t spirv -o a.spv --override lanes=0x10u --override 7=-1e-3",
        ),
        (
            1,
            "emit shaders/scale.wgsl -t wgsl -o - --override absent=1",
        ),
        (1, "emit shaders/draw/flat.wgsl -t msl -o - --entry absent"),
        (1, "emit faulty/warning.wgsl -t msl -o - --deny-warnings"),
        (2, "emit absent.wgsl -t msl -o -"),
        (1, "reflect faulty/error.wgsl"),
        (1, "reflect faulty/warning.wgsl --deny-warnings"),
        (2, "explain WC9999"),
        (0, "build faulty/warning.wgsl -t spirv -o one"),
        (
            1,
            "build faulty/warning.wgsl -t spirv -o strict --deny-warnings",
        ),
        (2, "build --verify -o shaders"),
    ] {
        project.run(status, line);
    }
    assert!(
        project
            .read("a.spv")
            .starts_with(&0x0723_0203_u32.to_le_bytes())
    );
    assert!(project.path("one/warning.spv").exists());
}

#[test]
fn each_line_prints_what_it_is_asked_for() {
    let project = Project::new();
    let prints = |status, line, text| project.text(status, line).contains(text);
    assert!(prints(0, "explain", "WC0301") && prints(0, "explain WC0301", "WC0301"));
    assert!(prints(
        1,
        "check - --stdin-name piped.wgsl < faulty/error.wgsl",
        "piped.wgsl"
    ));
    assert!(prints(1, "--color always check faulty", "\x1b["));
    assert!(!prints(1, "check faulty --color never", "\x1b["));
    assert!(prints(1, "check faulty --color auto", "WC0301"));
    for line in [
        "emit - -t wgsl -o -",
        "emit - -t msl -o -",
        "reflect - --format text",
    ] {
        let line = format!("{line} --entry shade --stdin-name a.wgsl < shaders/draw/flat.wgsl");
        let text = project.text(0, &line);
        assert!(text.contains("shade") && !text.contains("place"), "{line}");
    }
    for line in [
        "check shaders/draw --quiet",
        "check shaders/draw -q",
        "build --quiet",
        "build -q",
    ] {
        assert_eq!(project.text(0, line), "");
    }
    for line in [
        "check shaders/draw --progress always",
        "build --progress always --jobs 1",
    ] {
        assert!(!project.run(0, line).stderr.is_empty(), "{line}");
    }
}

#[test]
fn flags_do_what_the_settings_file_does() {
    let project = Project::new();
    project.run(
        0,
        "build shaders --out a --target spirv,msl -t wgsl --include *.wgsl --exclude drafts -j 2 --per-entry
         --override lanes=8 --override 7=0.5 --variant wide:lanes=64,fast=true --variant plain",
    );
    project.run(0, "build --out b");
    for variant in ["wide", "plain"] {
        for extension in ["spv", "metal", "wgsl"] {
            let [by_flags, by_file] = ["a", "b"]
                .map(|out| project.read(&format!("{out}/scale.scale.{variant}.{extension}")));
            assert_eq!(by_flags, by_file);
        }
    }
}
