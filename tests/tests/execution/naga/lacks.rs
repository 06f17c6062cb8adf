//! `Options::require_naga`, held to naga itself.

use super::{foreseen, foreseen_with, project};
use wgsl_const::Options;
use wgsl_const_tests::{naga_spirv, naga_wgsl};

/// Shaders that naga refuses, each with words of our error. `$` marks the place that it points at.
#[rustfmt::skip]
const LACKED: &[(&str, &str)] = &[
    ("fn f($p: ptr<storage, u32>) {}", "`storage` memory"),
    ("fn f(a: u32, $p: ptr<workgroup, u32>) {}", "`workgroup` memory"),
    ("fn f($p: ptr<uniform, u32>) {}", "`uniform` memory"),
    ("alias P = $ptr<workgroup, array<u32>>;", "runtime-sized"),
    ("@group(0) @binding(0) var<uniform> $u: array<f32, 4>;", "stride of 4 bytes"),
    ("struct I { $a: array<vec2f, 2> } struct O { i: array<I, 2> } @group(0) @binding(0) var<uniform> u: O;", "stride of 8 bytes"),
    ("struct I { a: f32 } struct O { a: f32, $i: I } @group(0) @binding(0) var<uniform> u: O;", "it is at 4"),
    ("struct I { a: f32 } struct O { i: I, $b: f32 } @group(0) @binding(0) var<uniform> u: O;", "it is at 4"),
    ("@group(0) @binding(0) var<storage> b: $buffer;", "type `buffer`"),
    ("alias B = $buffer<16>;", "type `buffer`"),
    ("alias P = ptr<storage, $buffer>;", "type `buffer`"),
    ("fn f() { _ = $bufferLength(&b); } @group(0) @binding(0) var<storage> b: buffer;", "`bufferLength`"),
    ("@compute @workgroup_size(1) fn f(@builtin($workgroup_index) i: u32) {}", "`@builtin(workgroup_index)`"),
    ("struct S { @builtin($global_invocation_index) i: u32 }", "global_invocation_index"),
    ("struct S { @builtin(position) @location(0) $p: vec4f }", "both"),
    ("@fragment fn f() -> @builtin(frag_depth, $less) f32 { return 0; }", "depth mode `less`"),
    ("@compute @workgroup_size(1, 20000) fn $f() {}", "above 16384"),
    ("enable subgroups, subgroup_size_control; @compute @workgroup_size(32) @$subgroup_size(32) fn f() {}", "`@subgroup_size`"),
    ("enable subgroups; fn f() { return; _ = $subgroupElect(); }", "`subgroupElect`"),
    ("enable subgroups; fn f(i: i32) { _ = $subgroupShuffle(1f, i); }", "`u32`"),
    ("enable subgroups; fn f() { _ = $subgroupBroadcast(vec2(1u, 2), 0); }", "`u32`"),
    ("enable subgroups; fn f() { _ = $subgroupShuffleXor(1u, N + 1); } const N = 1;", "`u32`"),
    ("enable subgroups; @compute @workgroup_size(8, 8) fn f(@builtin(subgroup_invocation_id) $i: u32) {}", "several dimensions"),
    ("enable subgroups; struct S { @builtin(subgroup_id) $i: u32 } @compute @workgroup_size(1, 1, 2) fn f(s: S) {}", "several dimensions"),
    ("enable f16; fn f(x: f16) { _ = $frexp(x); }", "`frexp` of `f16`"),
    ("enable f16; fn f() { let parts = $frexp(1.5h); }", "`frexp` of `f16`"),
    ("fn f() { _ = $dpdx(vec2(1, 2)); }", "abstract integer"),
    ("const C = $bitcast<u32>(1f);", "`bitcast` in a constant"),
    ("fn f() { const c = $modf(1.5); }", "`modf` in a constant"),
    ("fn f() { var a: array<u32, $pack4xU8(vec4(1, 0, 0, 0))>; }", "`pack4xU8` in a constant"),
    ("fn f(x: u32) { switch x { case $bitcast<u32>(1i) {} default {} } }", "`bitcast` in a constant"),
    ("fn f() { @$diagnostic(off, other.rule) {} }", "on a statement"),
    ("fn f() { var<function$,> x: u32; }", "comma"),
    ("fn f() { var v = vec3u(); $v.zx = vec2(1); }", "a swizzle"),
    ("fn f(p: ptr<function, vec3u>) { $p.xy += vec2(1); }", "a swizzle"),
    ("fn f() { var v = vec3u(); ($v.xy.x) = 1; }", "a swizzle"),
    ("fn f(i: u32) { var v = vec3u(); $v.xy[i]++; }", "a swizzle"),
    ("fn f() -> u32 { $loop { return 1; } }", "`return`"),
    ("fn f(c: bool) -> u32 { if c { return 1; } else if !c { $for (;;) { return 2; } } else { return 3; } }", "`return`"),
    ("fn f(x: u32) -> u32 { switch x { case 1 { $loop { return 1; } } default { return 2; } } }", "`return`"),
    ("fn f(x: u32) -> u32 { return 1; $let y = x + 1; }", "`return`"),
    ("fn f() -> u32 { return 1; ${} }", "`return`"),
    ("fn f(x: u32) -> u32 { let a = 0u; let b = a; return x $% b; }", "zero"),
    ("fn f(x: vec2i) -> vec2i { return x $/ vec2(x.y, 0); }", "zero"),
    ("fn f(x: vec2u) -> vec2u { let n = 32u; return x $<< vec2(n); }", "past the width"),
    ("fn f(v: vec3f) -> f32 { let i = 3; return v[i$]; }", "out of range"),
    ("@group(0) @binding(0) var<storage> a: array<u32>; fn f() -> u32 { let i = -1; return a[i$]; }", "out of range"),
];

/// Near neighbours of those, which naga takes.
#[rustfmt::skip]
const TAKEN: &[&str] = &[
    "requires swizzle_assignment; fn f() { var v = vec3u(); v[v.xy.x] = v.zy[1]; v.x += v.zy.x; }",
    "fn g(p: ptr<function, u32>, q: ptr<private, u32>) {} fn f() { var a = array(1u); }",
    "@group(0) @binding(0) var<storage> s: array<f32, 4>; alias P = ptr<storage, array<u32>>;",
    "struct I { @align(16) a: f32 } struct O { a: f32, i: I, b: f32 } @group(0) @binding(0) var<uniform> u: O;",
    "struct buffer { a: u32, buffer: u32 } var<private> b: buffer;",
    "@group(0) @binding(0) var<storage> buffer: u32; fn f() -> u32 { let a = buffer; return max(a, buffer); }",
    "fn subgroupElect() {} fn f() { subgroupElect(); } struct mix { a: u32 } const M = mix(1);",
    "requires unrestricted_pointer_parameters, buffer_view; enable subgroup_size_control, subgroups;",
    "enable subgroups; const N = 1u; const n = 1; fn f(n: u32) { _ = subgroupShuffleXor(1, N + 1) + subgroupShuffleUp(1, n); }",
    "enable subgroups; @compute @workgroup_size(8, 8) fn f(@builtin(subgroup_size) n: u32) {}",
    "const C = mix(1.0, 2.0, 0.5) + bitcast<f32>(1u << 30); fn f() { let a = bitcast<u32>(C); _ = dpdx(2.0); }",
    "fn f() { @diagnostic(off, derivative_uniformity) {} } @diagnostic(off, other.rule) fn g() {}",
    "fn f() -> u32 { loop { return 1; } return 0; }",
    "fn f(x: u32) -> u32 { loop { break; } { switch x { case 1, default { return 1; break; } } } const c = 1; }",
    "fn f(c: bool) -> u32 { while c {} @diagnostic(off, derivative_uniformity) { return 1; } }",
    "fn f(x: u32, y: f32) -> u32 { var zero = 0u; let z = 0f; let n = 31u; _ = y / z; return (x / zero) << n; }",
    "override n: u32; fn f(x: u32) -> u32 { return x / n; }",
];

#[test]
fn each_lack_is_named_with_its_place() {
    for (marked, words) in LACKED {
        let source = format!("// The first line.\n{}", marked.replace('$', ""));
        let error = foreseen(&source).unwrap_or_else(|| panic!("naga takes {marked}"));
        let column = marked.find('$').unwrap() as u32 + 1;
        assert_eq!(
            (error.code(), error.line(), error.column()),
            ("WC1004", Some(2), Some(column)),
            "{error}"
        );
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn what_naga_has_draws_no_error() {
    for source in TAKEN {
        assert_eq!(foreseen(source), None);
    }
}

#[test]
fn nesting_is_held_to_its_limits() {
    let blocks = |depth| {
        format!(
            "fn f() -> u32 {}return 1;{}",
            "{".repeat(depth),
            "}".repeat(depth)
        )
    };
    let brackets = |depth| {
        format!(
            "fn f(x: u32) {{ _ = {}x{}; }}",
            "(".repeat(depth),
            ")".repeat(depth)
        )
    };
    let verdicts = move || {
        [blocks(127), blocks(128), brackets(197), brackets(198)]
            .map(|text| foreseen(&text).is_some())
    };
    // naga's parser recurses.
    let thread = std::thread::Builder::new().stack_size(64 << 20);
    let refused = thread.spawn(verdicts).unwrap().join().unwrap();
    assert_eq!(refused, [false, true, false, true]);
}

#[test]
fn an_array_constructor_is_held_to_its_limit() {
    let array = |len| format!("const A = array<u32, {len}>({});", "max(1, 2),".repeat(len));
    assert_eq!(foreseen(&array(2047)), None);
    assert!(foreseen(&array(2048)).is_some());
}

#[test]
fn what_naga_refuses_only_in_a_pipeline_counts() {
    let source = "override a = 1.0; override b = mix(a, 2.0, 0.5); @fragment fn f() { _ = b; }";
    assert!(naga_wgsl::load(source).is_ok() && naga_spirv::compile(source).is_err());
    let error = project(source, &Options::new().require_naga()).unwrap_err();
    assert!(error.message().contains("`mix`"), "{error}");
}

#[test]
fn only_what_the_entry_point_keeps_counts() {
    let source = "@group(0) @binding(0) var<uniform> tight: array<f32, 4>;
        fn first(p: ptr<uniform, array<f32, 4>>) -> f32 { const c = bitcast<u32>(1f); return p[0]; }
        @fragment fn lacked() { _ = first(&tight); }
        @fragment fn taken() {}";
    assert!(foreseen_with(source, Options::new().entry_point("lacked")).is_some());
    assert_eq!(
        foreseen_with(source, Options::new().entry_point("taken")),
        None
    );
}

#[test]
fn a_constant_is_held_to_it_too() {
    const STRICT: Options = Options::new().require_naga();
    const SOURCE: &str = "fn f(p: ptr<function, u32>) -> u32 { return *p; }";
    static TAKEN: wgsl_const::Shader = wgsl_const::shader!(SOURCE, options = STRICT, wgsl);
    assert!(naga_wgsl::load(TAKEN.wgsl_for_naga().unwrap()).is_ok());
}

/// The offsets follow from the structures that naga writes and from the packing rules of HLSL.
#[test]
fn a_uniform_that_direct3d_would_misread_counts_and_is_lowered() {
    let members = [
        (
            "a: f16, b: vec2h",
            Some("`b` of a uniform buffer from offset 2"),
        ),
        ("a: f16, @align(4) b: f16", Some("from offset 2")),
        (
            "@location(0) a: f32, @location(1) b: vec2f",
            Some("from offset 4"),
        ),
        ("a: vec4f, b: array<mat2x4h, 2>", Some("matrix of `f16`")),
        ("a: f16, b: vec4h, c: f16, d: f32, e: mat2x2h", None),
        ("@location(0) a: f32, @location(1) b: vec4f", None),
        ("a: f32, @align(8) b: f16, c: mat3x3f", None),
    ];
    for (members, words) in members {
        let source = format!(
            "enable f16; struct S {{ {members} }} @group(0) @binding(0) var<uniform> u: S; @fragment fn f() {{ _ = u.b; }}"
        );
        assert!(naga_wgsl::load(&source).is_ok());
        let error = project(&source, &Options::new().require_naga()).err();
        assert_eq!(error.is_some(), words.is_some(), "{members}");
        assert!(
            error
                .zip(words)
                .is_none_or(|(error, words)| error.message().contains(words)),
            "{members}"
        );
    }
    static HALVES: wgsl_const::Shader = wgsl_const::shader!(
        "enable f16; struct S { a: f16, b: vec2h } @group(0) @binding(0) var<uniform> u: S; @fragment fn f() { _ = u.b; }",
        native,
        wgsl
    );
    assert!(!HALVES.wgsl_for_naga().unwrap().contains("var<uniform>u:S"));
}
