//! Puts generated programs before rustc, so that the macros themselves are tested.

use crate::library::Library;
use proptest::test_runner::{Config, RngSeed};
use std::fs;

/// Each case is a run of rustc. The seed is fixed, so a failure comes back.
pub fn config() -> Config {
    Config {
        cases: 16,
        max_shrink_iters: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Asserts that `right` builds, and that each of `wrong` is refused by a layout check. Each is one
/// line of items, which may use `SHADER`.
pub fn assert_only_right_builds(wgsl: &str, right: &str, wrong: &[String]) {
    const FIRST_WRONG_LINE: usize = 3;
    let mut text = format!(
        "#![allow(warnings)] use wgsl_const::{{*, host::*}}; static SHADER: Shader = shader!({wgsl:?}, wgsl);\n{right}\n"
    );
    for (index, program) in wrong.iter().enumerate() {
        text += &format!("mod wrong{index} {{ use super::*; {program} }}\n");
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("probe.rs"), &text).unwrap();
    let mut rustc = Library::dev().command("rustc", "wgsl_const", folder.path());
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata"]);
    rustc.args(["--error-format=short", "probe.rs"]);
    let said = String::from_utf8(rustc.current_dir(&folder).output().unwrap().stderr).unwrap();
    let errors = said
        .lines()
        .filter_map(|line| line.strip_prefix("probe.rs:"));
    let mut refused = Vec::new();
    for error in errors.filter(|line| line.contains(": error")) {
        assert!(
            error.contains("evaluation panicked: the Rust "),
            "{error}\n{text}"
        );
        refused.push(error.split(':').next().unwrap().parse::<usize>().unwrap());
    }
    refused.sort_unstable();
    let expected = Vec::from_iter(FIRST_WRONG_LINE..FIRST_WRONG_LINE + wrong.len());
    assert_eq!(refused, expected, "the lines that are refused in:\n{text}");
}
