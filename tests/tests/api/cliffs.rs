//! Small shaders whose output could outgrow the room that a constant has for it.

use crate::library::{LOG_CALLS, calls, rustc};
use wgsl_const_kit::shapes;

fn shape(name: &str, size: usize) -> String {
    shapes::all()
        .find(|shape| shape.name == name)
        .unwrap()
        .text(size)
}

/// What rustc says of a crate of `items`.
fn check(items: &str, log: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut rustc = rustc(folder.path(), &format!("use wgsl_const::*; {items}"));
    String::from_utf8(
        rustc
            .env("RUSTC_LOG", log)
            .arg("--emit=metadata")
            .output()
            .unwrap()
            .stderr,
    )
    .unwrap()
}

#[test]
fn whole_copies_and_calls_that_pass_many_variables_compile_silently() {
    let [swaps, many_swaps] = [80, 270].map(|size| shape("swapped structures", size));
    let calls = shape("calls that pass many variables", 200);
    let items = format!(
        "pub static SWAPS: Shader = freeze!(compile({swaps:?}), spirv, msl);
        pub static MANY_SWAPS: Shader = shader!({many_swaps:?}, spirv);
        pub static CALLS: Shader = freeze!(compile({calls:?}), spirv, msl);"
    );
    assert_eq!(check(&items, ""), "");
}

/// Its MSL has a name of 4,000 bytes in each of 170 declarations.
fn too_much_msl() -> String {
    let (name, variables) = ("S".repeat(4000), "{ var v = a; }".repeat(170));
    format!(
        "struct {name} {{ a: i32 }} @compute @workgroup_size(1) fn main() {{ let a = {name}(); {variables} }}"
    )
}

#[test]
fn a_projection_that_does_not_fit_stops_only_those_who_freeze_it() {
    let source = too_much_msl();
    let items = |projection| {
        format!(
            "const ALL: Artifact = compile({source:?}); pub static ONE: Shader = freeze!(ALL, {projection});"
        )
    };
    assert_eq!(check(&items("spirv"), ""), "");
    let said = check(&items("msl"), "");
    assert!(
        said.contains("storage for MSL text is full") && said.contains("use `shader!`"),
        "{said}"
    );
    assert_eq!(
        check(
            &format!("pub static ADVISED: Shader = shader!({source:?}, msl);"),
            ""
        ),
        ""
    );
}

#[test]
fn results_that_do_not_fit_are_not_made_again() {
    let log = check(
        &format!("pub const _: Artifact = compile({:?});", too_much_msl()),
        LOG_CALLS,
    );
    assert_eq!(calls(&log, "lexer::lex"), 1);
}
