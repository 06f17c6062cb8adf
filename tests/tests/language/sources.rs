//! Several sources as one shader.

use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const::{Options, Source};

const MAIN: &str = "@compute @workgroup_size(1) fn main() {}";
const MATH: &str = "fn square(x: f32) -> f32 { return x * x; }";
const HALF: &str = "// Halves.\nenable f16; diagnostic(off, derivative_uniformity); const H = 1h;";

fn join(texts: &[&str], options: Options<'_>) -> Result<Compiled, Diagnostic> {
    let names = ["a", "b", "c", "d", "e", "f"];
    let sources = names.iter().zip(texts);
    let sources = Vec::from_iter(sources.map(|(name, text)| Source::new(name, text)));
    runtime::compile_with(&sources, &options)
}

#[track_caller]
fn assert_same(texts: &[&str], whole: &str) {
    let whole = runtime::compile(whole).unwrap();
    for options in [Options::new(), Options::new().flag("WESL", true)] {
        let joined = join(texts, options).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(joined.spirv(), whole.spirv());
        runtime::compile(joined.wgsl().unwrap()).unwrap();
    }
    assert_eq!(join(texts, Options::new()).unwrap().wgsl(), whole.wgsl());
}

#[test]
fn a_repeated_source_counts_once() {
    assert_same(&[MATH, MATH, MAIN], &format!("{MATH}{MAIN}"));
    assert_same(&[MATH, "", MAIN, "", MATH, MAIN], &format!("{MATH}{MAIN}"));
    assert_same(&[HALF, MAIN, HALF], &format!("{HALF}{MAIN}"));
    let other = MATH.replace("x * x", "x");
    let error = join(&[MATH, &other], Options::new()).unwrap_err();
    assert_eq!(error.source_name(), Some("b"));
}

#[test]
fn a_repeated_part_of_a_declaration_stays() {
    let head = "@group(0) @binding(0) var<storage, read_write> n: u32; @compute @workgroup_size(1) fn main() {";
    for parts in [
        &[head, "n += 1;", "n += 1;", "}"][..],
        &[head, "{ const A = 1; n = A;", "}", "}"],
        &[
            head,
            "const A = 1;",
            "n = A; }",
            "const A = 1;",
            "const B = A;",
        ],
        &["const A = 1;", head, "const A = 1;", "n = A; }"],
    ] {
        let joined = join(parts, Options::new()).unwrap();
        assert_eq!(
            joined.wgsl(),
            runtime::compile(&parts.concat()).unwrap().wgsl()
        );
    }
}

#[test]
fn any_source_may_start_with_directives() {
    let enable = "enable f16; diagnostic(off, derivative_uniformity);";
    assert_same(
        &[MATH, HALF, MAIN],
        &format!("{enable}{MATH}const H = 1h;{MAIN}"),
    );
    assert_same(
        &["enable f16; const G = 2h;", MAIN, HALF],
        &format!("enable f16;{enable}const G = 2h;{MAIN}const H = 1h;"),
    );
}

#[test]
fn a_wrong_directive_is_reported_where_it_stands() {
    for (texts, line) in [
        (&[MATH, "enable f16;\nenable f17;"][..], 2),
        (&[MATH, "const A = 1;\nenable f16;"], 2),
        (&["fn f() { let a = 1;", "enable f16;", "}"], 1),
        (
            &[
                "diagnostic(error, derivative_uniformity); const A = 1;",
                HALF,
            ],
            2,
        ),
        (&[MATH, "\nenable f16"], 2),
    ] {
        let error = join(texts, Options::new()).unwrap_err();
        assert_eq!(
            (error.source_name(), error.line()),
            (Some("b"), Some(line)),
            "{error}"
        );
    }
}
