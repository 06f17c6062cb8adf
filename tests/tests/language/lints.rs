//! Each lint from both sides. `reference` has the plainest example of each.

use wgsl_const::{Dialect, Lint, LintLevel, Options, Shader, Source, runtime, shader};

const MAIN: &str = "@compute @workgroup_size(1) fn main()";
const WARN: Options = Options::new().lints(LintLevel::Warn);

/// The name of each finding's lint, and the text that it points at.
fn findings(source: &str, options: Options) -> Vec<String> {
    let shader = runtime::check(&[Source::new("test", source)], &options).unwrap();
    let describe = |found: &runtime::Diagnostic| {
        let text = found
            .span()
            .map_or("", |span| &source[span.start..span.end]);
        format!("{} {text}", found.lint().unwrap().name())
    };
    shader.lints().iter().map(describe).collect()
}

#[track_caller]
fn assert_finds(source: &str, expected: &[&str]) {
    assert_eq!(findings(&source.replace("MAIN", MAIN), WARN), expected);
}

#[test]
fn a_local_is_unused_unless_its_own_declaration_is_named() {
    assert_finds(
        "fn f(idle: u32) { const c = 1; var v = 1; let a = 1; { let a = 2; _ = a; } let _b = 1; }",
        &["unused_local c", "unused_local v", "unused_local a"],
    );
    assert_finds(
        "fn f() { const n = 2; var a: array<u32, n>; for (var i = 0; i < 2; i++) { a[i] = 1; } }",
        &[],
    );
}

#[test]
fn declarations_are_unused_only_beside_an_entry_point() {
    let library = "override o = 1; @group(0) @binding(0) var t: texture_2d<f32>;
        fn inner() { _ = t; } fn outer() { inner(); }";
    assert_finds(library, &[]);
    assert_finds(
        &format!("{library} MAIN {{}}"),
        &[
            "unused_override o",
            "unused_binding t",
            "unused_function inner",
            "unused_function outer",
        ],
    );
    assert_finds(&format!("{library} MAIN {{ outer(); _ = o; }}"), &[]);
    let both = "fn shared_by() {} @fragment fn other() { shared_by(); } @fragment fn chosen() {}";
    assert_eq!(findings(both, WARN.entry_point("chosen")), [""; 0]);
}

#[test]
fn a_variable_varies_if_it_is_written_or_pointed_to() {
    assert_finds(
        "var<private> p = 1; var<workgroup> w: u32; MAIN { var v = vec2(p, i32(w)); _ = v.x; }",
        &["unwritten_var p", "unwritten_var w", "unwritten_var v"],
    );
    assert_finds(
        "var<workgroup> w: atomic<u32>; fn g(p: ptr<function, u32>) { _ = *p; }
        MAIN { var a = vec2(1); a.x = 2; var b = 1u; g(&b); var c = 1; let p = &c; *p += 1; atomicAdd(&w, 1); }",
        &[],
    );
}

#[test]
fn code_is_unreachable_after_an_exit_or_behind_a_literal() {
    assert_finds(
        "fn f() { if (false) {} while false {} if true {} else {} return; discard; }",
        &[
            "unreachable_code false",
            "unreachable_code false",
            "unreachable_code true",
            "unreachable_code discard",
        ],
    );
    assert_finds(
        "fn f(b: bool) { if false || b {} if (false) || b {} if true {} while true { break; } }",
        &[],
    );
}

#[test]
fn a_struct_is_loose_only_in_a_buffer_and_if_an_order_shrinks_it() {
    let buffered = |members| {
        format!("struct S {{ {members} }} @group(0) @binding(0) var<storage> s: array<S>;")
    };
    assert_finds(&buffered("a: f32, b: vec4f, c: f32"), &["loose_struct S"]);
    assert_finds(
        &buffered("a: vec3f, b: vec3f, c: f32, d: f32"),
        &["loose_struct S"],
    );
    for members in [
        "a: f32, b: vec4f",
        "a: vec3f, b: f32",
        "a: f32, b: vec4f, _c: f32",
        "a: f32, @align(16) b: f32, c: vec4f, d: f32",
    ] {
        assert_finds(&buffered(members), &[]);
    }
    assert_finds(
        "struct S { a: f32, b: vec4f, c: f32 } var<private> s: S;",
        &[],
    );
}

#[test]
fn exits_are_counted_only_when_asked() {
    let source = "fn a(b: bool) { if b { return; } } fn one() { return; }
        fn c(b: bool) { if b { return; } else { return; } } fn d(b: bool) -> u32 { { return 1; } }";
    assert_finds(source, &[]);
    let options = Options::new().lint(Lint::MultipleExits, LintLevel::Warn);
    assert_eq!(
        findings(source, options),
        ["multiple_exits a", "multiple_exits c"]
    );
}

#[test]
fn an_attribute_silences_a_function_and_a_directive_the_module() {
    let off = "diagnostic(off, wgsl_const.unused_local)";
    assert_finds(
        &format!("@{off} fn f() {{ {{ let a = 1; }} }} fn g() {{ let b = 1; }}"),
        &["unused_local b"],
    );
    assert_finds(&format!("{off}; fn g() {{ let b = 1; }}"), &[]);
    assert_finds(
        "@diagnostic(off, other.unused_local) fn f() { let a = 1; }",
        &["unused_local a"],
    );
    assert_finds(
        "@diagnostic(off, wgsl_const.unused_function) fn f() {} MAIN {}",
        &[],
    );
}

#[test]
fn what_a_condition_may_use_is_not_judged() {
    let source =
        "fn f() { let a = 1; var b = 1; _ = b; @if(X) { b = a; } } @if(!X) fn g() { let c = 1; }";
    assert_eq!(
        findings(source, WARN.flag("Y", true).flag("X", false)),
        ["unread_flag ", "unused_local c"]
    );
}

#[test]
fn only_a_denied_lint_refuses_a_shader() {
    const SOURCE: &str = "fn f() { let a = 1; }";
    static WARNED: Shader = shader!(SOURCE, options = WARN.deny_warnings(), wgsl);
    assert!(WARNED.wgsl().is_some());
    let check = |options: Options| runtime::check(&[Source::new("", SOURCE)], &options);
    assert_eq!(check(WARN.deny_warnings()).unwrap().warning_count(), 0);
    assert_eq!(check(Options::new()).unwrap().lint_count(), 0);
    assert_eq!(
        check(Options::new().lints(LintLevel::Deny))
            .unwrap_err()
            .code(),
        "WC1501"
    );
}

#[test]
fn findings_past_the_room_are_counted() {
    let source = format!("fn f() {{ {} }}", "{ let a = 1; }".repeat(300));
    let shader = runtime::check(&[Source::new("", &source)], &WARN.dialect(Dialect::Wgpu)).unwrap();
    assert_eq!((shader.lints().len(), shader.lint_count()), (256, 300));
}

#[cfg(feature = "families")]
#[test]
fn the_families_are_quiet() {
    for family in &wgsl_const_tests::families::ALL {
        assert_eq!(findings(family.source, WARN), [""; 0], "{}", family.name);
    }
}
