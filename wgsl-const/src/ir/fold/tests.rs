//! Const-expressions through the whole checker, from the two tables in `tests/`.

use crate::api::runtime::{Diagnostic, check};
use crate::ir::diagnostic::Code;
use crate::{Options, Source};
use std::{format, string::String, vec::Vec};

const PRELUDE: &str =
    "enable f16; fn test(i: i32, u: u32, f: f32, h: f16, vi: vec2i, vf: vec2f) {\n";

fn rows(table: &str) -> impl Iterator<Item = &str> {
    table
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
}

/// The error in a statement, which stands alone on its line.
fn error(statement: &str) -> Option<Diagnostic> {
    check(
        &[Source::new(
            "test.wgsl",
            &format!("{PRELUDE}{statement};\n}}"),
        )],
        &Options::new(),
    )
    .err()
}

fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn expressions_have_their_values() {
    let mut failures = Vec::new();
    for row in rows(include_str!("tests/true.txt")) {
        if let Some(error) = error(&format!("const_assert {row}")) {
            failures.push(format!("{row}: {}", error.message()));
        }
        let negated = error(&format!("const_assert !({row})"));
        if negated.is_none_or(|error| error.code() != Code::AssertionFailed.id()) {
            failures.push(format!("{row}: its negation is not false"));
        }
    }
    assert_none(&failures);
}

#[test]
fn faults_name_their_place_and_values() {
    let mut failures = Vec::new();
    for row in rows(include_str!("tests/faults.txt")) {
        let columns: Vec<_> = row.split("=>").map(str::trim).collect();
        let (statement, caret, message) = (format!("_ = {}", columns[0]), columns[1], columns[2]);
        match error(&statement) {
            Some(error) => {
                let pointed_at = &statement[error.column().unwrap() as usize - 1..];
                if error.message() != message || !pointed_at.starts_with(caret) {
                    failures.push(format!(
                        "{row}\n    but at `{pointed_at}`: {}",
                        error.message()
                    ));
                }
            }
            None => failures.push(format!("{row}\n    but accepted")),
        }
    }
    assert_none(&failures);
}

#[test]
fn values_just_inside_the_partial_rules_are_accepted() {
    for expression in [
        "f / 0.0",
        "f % 0.0",
        "i / -1",
        "u << 31",
        "vi >> vec2(0, 31)",
        "clamp(f, 1, 1)",
        "clamp(0, f, -1)",
        "smoothstep(2, 1, f)",
        "extractBits(u, 33, u)",
        "insertBits(i, i, 30, 2)",
        "ldexp(f, 128)",
        "ldexp(h, 16)",
        "pow(-1.0, f)",
    ] {
        let error = error(&format!("_ = {expression}"));
        assert!(error.is_none(), "{expression}: {error:?}");
    }
}

// The deepest and longest evaluations, in rustc's interpreter: a wrong value fails the build.
const _: crate::Artifact = crate::compile(
    "const_assert determinant(mat4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0)) == 30;
     const_assert pow(81f, 0.25f) == 3 && abs(tan(1e22) + 1.628778225606899) < 1e-15;
     const_assert abs(acos(0.5) - 1.0471975511965979) < 1e-15 && 4.9e-324 == 0x1p-1074;",
);
