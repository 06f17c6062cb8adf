//! `check FOLDER` on modules whose users give the flags and constants.

use crate::sandbox::Sandbox;

const TYPES: &str = "struct Vertex { position: vec3f, @if(UV) uv: vec2f }
@if(WIDE) alias Cell = vec4u;
@else alias Cell = u32;
@if(DEPTH) const FAR = 1.0;
fn scaled(x: f32, @if(GAIN) gain: f32) -> f32 { return x; }
";

/// Each is right under some flags and constants, and wrong under none.
const NEEDY: [&str; 11] = [
    "fn f() -> u32 { return constants::N; }",
    "const_assert constants::N == 8; fn f() {}",
    "fn f() { if constants::ON { } }",
    "const A = array<f32, 4>(); fn f() -> array<f32, constants::N> { return A; }",
    "import package::types::FAR; fn f() -> f32 { return FAR; }",
    "fn f(v: package::types::Vertex) -> vec2f { return v.uv; }",
    "fn f(c: package::types::Cell) -> u32 { return c.y; }",
    "fn f() -> f32 { return package::types::scaled(1.0, 2.0); }",
    "fn f() -> u32 { @if(A) let x = 1u; @if(B) let x = 2u; return x; }",
    "fn f() -> u32 { @if(A) return 1; }",
    "struct S { @if(A) a: u32 } @if(!A) const C = 1; @if(!B) const C = 2;",
];

fn with(module: &str) -> Sandbox {
    Sandbox::with(&[("lib/types.wesl", TYPES), ("lib/module.wesl", module)])
}

#[test]
fn what_a_user_could_set_is_no_error() {
    for module in NEEDY {
        let sandbox = with(module);
        sandbox.run("check lib/module.wesl --package lib=lib", 1);
        let ran = sandbox.run("check lib --deny-warnings --target spirv", 0);
        ran.prints("not checked, for want of");
    }
}

#[test]
fn an_error_beside_it_is_found() {
    for module in NEEDY
        .into_iter()
        .filter(|module| !module.contains("const_assert"))
    {
        let sandbox = with(&format!(
            "{module}\nprivate fn g() -> u32 {{ return 0.5; }}"
        ));
        sandbox
            .run("check lib", 1)
            .prints("--> lib/module.wesl:2:32");
    }
}

#[test]
fn an_error_that_nothing_cures_is_found() {
    for (module, blamed) in [
        (
            "fn f() -> u32 { let n = constants::N; return nope; }",
            "`nope`",
        ),
        (
            "fn f() { var a: array<u32, constants::N>; a[0] = true; }",
            "`bool`",
        ),
        (
            "fn f() -> u32 { @if(A) return 1; @else return nope; }",
            "`nope`",
        ),
        ("@if(!WIDE) fn f() -> u32 { return 0.5; }", "`u32`"),
        (
            "fn f(v: package::types::Vertex) -> f32 { return v.colour; }",
            "`colour`",
        ),
        ("import package::types::NEAR; const A = NEAR;", "`NEAR`"),
        ("fn f() -> f32 { return FAR; }", "`FAR`"),
        ("const A = absent::B;", "`absent`"),
        ("fn f() { @if(A) let x = 1; let = 2; }", "WC0201"),
    ] {
        with(module).run("check lib", 1).prints(blamed);
    }
}

#[test]
fn a_flag_that_is_given_is_not_doubted() {
    let sandbox = with(NEEDY[4]);
    sandbox.run("check lib --flag DEPTH=false", 1);
    assert!(
        !sandbox
            .run("check lib --flag DEPTH", 0)
            .out
            .contains("not checked")
    );
}

#[test]
fn an_unchecked_shader_is_a_warning() {
    let sandbox = with("@compute @workgroup_size(constants::N) fn main() {}");
    sandbox
        .run("check lib", 0)
        .prints("warning: 1 declaration not checked")
        .prints("`N` has no value");
    sandbox.run("check lib --deny-warnings", 1);
    sandbox.run("check lib --target spirv", 1);
    sandbox.run("check lib --target spirv --const N=4", 0);
}

#[test]
fn a_module_too_large_to_review_fails_with_its_first_error() {
    let declarations = (0..10_000).map(|n| format!("const C{n} = constants::N;\n"));
    with(&String::from_iter(declarations))
        .run("check lib", 1)
        .prints("the constant `N` has no value")
        .prints("too large to check each declaration");
}
