//! Every code has an entry in the reference, whose examples do what it says.

use wgsl_const::interpreter::Interpreter;
use wgsl_const::runtime::{self, Diagnostic};
use wgsl_const::{Dialect, Lint, LintLevel, Options, Projection, Source};
use wgsl_const_kit::wesl::compile_modules;

const REFERENCE: &str = include_str!("../../../docs/diagnostics.md");
const REGISTRY: &str = include_str!("../../../wgsl-const/src/ir/diagnostic/code.rs");

fn entries() -> impl Iterator<Item = &'static str> {
    REFERENCE.split("\n## ").skip(1)
}

/// The first error or warning; with `native`, also why there is no SPIR-V.
fn complaint(source: &str, options: Options, native: bool) -> Option<Diagnostic> {
    let projections: &[Projection] = if native {
        &[Projection::Spirv, Projection::Msl]
    } else {
        &[]
    };
    runtime::compile_for(
        &[Source::new("example", source)],
        &options.deny_warnings(),
        projections,
    )
    .err()
}

#[test]
fn the_reference_has_the_codes_of_the_registry() {
    let registered: Vec<String> = REGISTRY
        .lines()
        .filter_map(|line| {
            let (number, title) = line
                .split_once(" = \"")?
                .1
                .strip_suffix("\",")?
                .split_once("\" \"")?;
            Some(format!("WC{number}: {title}"))
        })
        .collect();
    let documented: Vec<&str> = entries()
        .map(|entry| entry.lines().next().unwrap())
        .collect();
    assert!(registered.len() > 50);
    assert_eq!(documented, registered);
}

#[test]
fn each_example_draws_its_code_and_its_correction_none() {
    let mut without_examples = Vec::new();
    for entry in entries() {
        let code = &entry[..6];
        let examples = |fence| -> Vec<&str> {
            let blocks = entry.split(fence).skip(1);
            blocks
                .map(|rest| rest.split("```").next().unwrap())
                .collect()
        };
        if let [wrong, corrected] = examples("```wesl\n")[..] {
            assert_eq!(
                compile_modules(wrong, Options::new()).unwrap_err().code(),
                code
            );
            compile_modules(corrected, Options::new()).unwrap();
            continue;
        }
        let [wrong, corrected] = examples("```wgsl\n")[..] else {
            without_examples.push(code);
            continue;
        };
        if code.starts_with("WC14") {
            let run = |source| {
                Interpreter::new(source)
                    .unwrap()
                    .run("main")
                    .dispatch([1; 3])
            };
            assert_eq!(run(wrong).unwrap_err().code(), code);
            assert_eq!(run(corrected), Ok(()), "{code}");
            continue;
        }
        if code.starts_with("WC15") {
            let lint = Lint::all()
                .find(|lint| entry[6..].starts_with(&format!(": lint `{}`", lint.name())));
            let mut options = Options::new()
                .dialect(Dialect::Wgpu)
                .lint(lint.unwrap(), LintLevel::Deny);
            if lint == Some(Lint::UnreadFlag) {
                options = options.flag("FOG", true);
            }
            let drawn = complaint(wrong, options, false).unwrap();
            assert_eq!((drawn.code(), drawn.lint()), (code, lint));
            assert_eq!(complaint(corrected, options, false), None, "{code}");
            continue;
        }
        let named = [("WC16", Projection::Hlsl), ("WC17", Projection::Glsl)];
        if let Some((_, projection)) = named.iter().find(|(start, _)| code.starts_with(start)) {
            let options = Options::new().compute_as_fragment();
            let project = |source| {
                runtime::compile_for(&[Source::new("example", source)], &options, &[*projection])
            };
            assert_eq!(project(wrong).unwrap_err().code(), code);
            project(corrected).unwrap();
            continue;
        }
        let native = code.starts_with("WC10") || code.starts_with("WC13");
        let options = match code {
            "WC1004" => Options::new().require_naga(),
            _ if code.starts_with("WC13") => Options::new().dialect(Dialect::Wgpu),
            _ => Options::new(),
        };
        let drawn = complaint(wrong, options, native);
        assert_eq!(
            drawn.as_ref().map(Diagnostic::code),
            Some(code),
            "{drawn:?}"
        );
        assert_eq!(complaint(corrected, options, native), None, "{code}");
    }
    // The first is tested below, the next two in `limits`, then one with WESL and one with the interpreter.
    assert_eq!(
        without_examples,
        ["WC1002", "WC1101", "WC1102", "WC1204", "WC1406"]
    );
}

#[test]
fn options_that_do_not_fit_list_what_there_is() {
    let source = "override a = 1; override b = 2u; @fragment fn main() {}";
    for (options, words) in [
        (Options::new().set_i32("c", 1), "`a`, `b`"),
        (
            Options::new().set_i32("b", 1),
            "is `u32`, but the value given for it is an `i32`",
        ),
        (
            Options::new().set_number("b", -1.0),
            "not one that it can hold",
        ),
        (
            Options::new().entry_point("mian"),
            "its entry points: `main`",
        ),
    ] {
        let error = complaint(source, options, false).unwrap();
        assert_eq!(error.code(), "WC1002");
        assert!(error.to_string().contains(words), "{error}");
    }
}
