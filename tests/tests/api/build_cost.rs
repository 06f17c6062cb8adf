//! What keeps builds cheap and is the same on every run: steps in rustc's interpreter, and no
//! machine code in the library.

use crate::library::{LOG_CALLS, Library, calls, rustc, succeed};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSymbol, SymbolKind};
use wgsl_const::runtime::count_tokens;
use wgsl_const_tests::families;

const STEP_BUDGET: u32 = 2_000_000;

/// Whether one constant can compile `source` with only `steps` of its budget left.
fn compiles_within(steps: u32, source: &str) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let spent = STEP_BUDGET - steps;
    let item = format!(
        "const _: wgsl_const::Artifact = {{
            let mut step = 0;
            while step < {spent} {{ step += 1 }}
            wgsl_const::compile({source:?})
        }};"
    );
    let output = rustc(folder.path(), &item)
        .arg("--emit=metadata")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        said.is_empty() || said.contains("taking a long time"),
        "{said}"
    );
    output.status.success()
}

#[test]
fn the_largest_family_takes_under_a_twentieth_of_the_step_budget() {
    let sources = families::ALL.iter().map(|family| family.source);
    let largest = sources.max_by_key(|source| count_tokens(source)).unwrap();
    assert!(compiles_within(STEP_BUDGET / 20, largest));
    assert!(
        !compiles_within(1000, largest),
        "rustc no longer counts steps so"
    );
}

#[test]
fn the_library_has_no_machine_code() {
    let bytes = std::fs::read(Library::dev().path()).unwrap();
    let (mut objects, mut functions) = (0, Vec::new());
    for member in ArchiveFile::parse(&*bytes).unwrap().members() {
        let member = member.unwrap();
        if member.name().ends_with(b".o") {
            objects += 1;
            let file = object::File::parse(member.data(&*bytes).unwrap()).unwrap();
            let code = file
                .symbols()
                .filter(|symbol| symbol.kind() == SymbolKind::Text);
            functions.extend(code.map(|symbol| symbol.name().unwrap().to_owned()));
        }
    }
    assert!(objects > 0);
    // `derive(Eq)` leaves an empty function for each type.
    functions.retain(|name| !name.contains("assert_fields_are_eq"));
    assert!(
        functions.is_empty(),
        "some function lacks `#[inline]`: {functions:#?}"
    );
}

#[test]
fn a_shader_of_usual_density_is_lexed_once_at_any_size() {
    let folder = tempfile::tempdir().unwrap();
    // Six tokens in 16 bytes, a little denser than authored shaders are.
    let sizes = [310, 350, 630, 1000, 1100];
    let item = |lines| {
        let body = "sum = sum + sum;".repeat(lines);
        format!(
            "const _: wgsl_const::Shader = wgsl_const::shader!(\"fn f() {{ var sum = 1; {body} }}\", wgsl);"
        )
    };
    let mut rustc = rustc(folder.path(), &sizes.map(item).concat());
    let log = succeed(rustc.arg("--emit=metadata").env("RUSTC_LOG", LOG_CALLS));
    assert_eq!(calls(&log, "lexer::lex"), sizes.len());
}

#[test]
fn an_incremental_build_compiles_only_the_edited_shader() {
    let (folder, blank) = (tempfile::tempdir().unwrap(), " ".repeat(20_000));
    let build = |above: &str, size: u32, log: &str| {
        let items = format!(
            "{above}
            use wgsl_const::{{Artifact, Shader, compile, freeze, shader}};
            pub static EDITED: Shader = shader!(\"@compute @workgroup_size({size}) fn a() {{}}\", spirv);
            pub static SMALL: Shader = shader!(\"@compute @workgroup_size(1) fn b() {{}}\", msl);
            pub static LARGE: Shader = shader!(\"fn c() {{}}{blank}\", wgsl);
            const ARTIFACT: Artifact = compile(\"fn d() {{}}\");
            pub static FROZEN: Shader = freeze!(ARTIFACT, wgsl);"
        );
        let mut rustc = rustc(folder.path(), &items);
        succeed(rustc.arg("-Cincremental=cache").env("RUSTC_LOG", log))
    };
    // How many shaders an edit compiles and freezes again.
    // The log makes what is evaluated depend on where it stands, so it is on for one build only.
    let calls_after = |above: &str, size: u32| {
        let _ = std::fs::remove_dir_all(folder.path().join("cache"));
        build("", 1, "");
        // A build that evaluates nothing drops the values of constants from the cache.
        build("", 1, "");
        let log = build(above, size, LOG_CALLS);
        (calls(&log, "lexer::lex"), calls(&log, "Frozen::shader"))
    };
    for unrelated in [
        "pub fn f() {}\n",
        "#[derive(Clone, Copy)] pub struct Plain;\n",
    ] {
        assert_eq!(calls_after(unrelated, 1), (0, 0), "{unrelated}");
    }
    assert_eq!(calls_after("", 2), (1, 1));
}
