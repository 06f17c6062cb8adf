//! Builds `probes/families.rs` against the families crate, as a user's project would, and looks
//! inside: a program holds the forms that it names, and no other form, family or source text.

use std::path::{Path, PathBuf};
use std::process::Command;

use wgsl_const_families::{blur, offset};

use crate::library::{probe_path, succeed};
use crate::payloads::{Image, contains};

/// Each program, and whether it names the native-only and the WGSL-only form of the blur.
const PROGRAMS: [(&str, [bool; 2]); 3] = [
    ("native", [true, false]),
    ("wgsl", [false, true]),
    ("both", [true, true]),
];

/// Builds the programs, and returns their folder.
fn build(profile: &str, forms: &[&str]) -> PathBuf {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("family-probes");
    let manifest = format!(
        "[workspace]\n[package]\nname = 'probes'\nedition = '2024'\n\
        [dependencies.wgsl-const-families]\npath = {:?}\ndefault-features = false\nfeatures = {:?}\n\
        [profile.dev]\ndebug = false\n",
        workspace.join("families"),
        [forms, &["blur", "offset"]].concat(),
    );
    std::fs::create_dir_all(project.join("src/bin")).unwrap();
    for (name, _) in PROGRAMS {
        std::fs::copy(
            probe_path("families.rs"),
            project.join(format!("src/bin/{name}.rs")),
        )
        .unwrap();
    }
    std::fs::write(project.join("Cargo.toml"), manifest).unwrap();
    std::fs::copy(workspace.join("Cargo.lock"), project.join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--offline",
        "--target-dir=target",
        "--profile",
        profile,
    ]);
    succeed(cargo.current_dir(&project));
    project.join("target").join(profile.replace("dev", "debug"))
}

/// The bytes of the native-only and the WGSL-only form.
fn payloads(native: &wgsl_const::Shader, wgsl: &wgsl_const::Shader) -> [&'static [u8]; 2] {
    let native = native
        .spirv()
        .map(bytemuck::cast_slice)
        .or(native.msl().map(str::as_bytes));
    [native.unwrap(), wgsl.wgsl().unwrap().as_bytes()]
}

#[test]
fn programs_hold_only_the_forms_that_they_name() {
    let used = payloads(&blur::NATIVE, &blur::WGSL);
    let unused = payloads(&offset::NATIVE, &offset::WGSL);
    let other_target: &[u8] = if cfg!(target_vendor = "apple") {
        b"GLSL.std.450"
    } else {
        b"metal_stdlib"
    };
    // The projection has none of this line's blankspace.
    let authored = blur::SOURCE.lines().max_by_key(|line| line.len()).unwrap();
    for (profile, forms) in [
        ("dev", &["native", "wgsl"][..]),
        ("dev", &["native", "wgsl", "artifact"]),
        ("release", &["native", "wgsl"]),
    ] {
        let folder = build(profile, forms);
        for (name, wanted) in PROGRAMS {
            let context = format!("`{name}` in {profile} with {forms:?}");
            let program = folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
            let expected = [0, 1]
                .map(|form| if wanted[form] { used[form] } else { &[] })
                .concat();
            assert!(
                Command::new(&program).output().unwrap().stdout == expected,
                "{context} read other bytes"
            );

            let image = Image::read(&program);
            assert_eq!(
                used.map(|payload| contains(&image.data, payload)),
                wanted,
                "{context}"
            );
            for absent in [unused[0], unused[1], other_target, authored.as_bytes()] {
                assert!(
                    !contains(&image.data, absent),
                    "{context} holds {}",
                    absent.escape_ascii()
                );
            }
            assert_eq!(image.compiler_symbols(), [""; 0], "{context}");
        }
    }
}
