//! Uniformity analysis: each rule from both sides.
//!
//! A case that must fail has `§` before the token that the error points at. One without is valid.

use std::fmt::Write;

use wgsl_const::runtime::{self, Compiled, Diagnostic, Severity};
use wgsl_const::{Options, Source};

/// `u` is uniform and `n` is not.
const DECLARATIONS: &str = "
    struct Pair { a: i32, b: i32 }
    override setting = 1;
    @group(0) @binding(0) var<uniform> u: i32;
    @group(0) @binding(1) var<storage> input: array<i32>;
    @group(0) @binding(2) var<storage, read_write> output: array<i32>;
    @group(0) @binding(3) var<storage, read_write> counter: atomic<i32>;
    @group(0) @binding(4) var image: texture_2d<f32>;
    @group(0) @binding(5) var depth: texture_depth_2d;
    @group(0) @binding(6) var linear: sampler;
    @group(0) @binding(7) var compare: sampler_comparison;
    @group(0) @binding(8) var fixed: texture_storage_1d<r32sint, read>;
    @group(0) @binding(9) var canvas: texture_storage_1d<r32sint, read_write>;
    var<private> n: i32;
    var<workgroup> tile: array<i32, 4>;";

fn check(text: &str) -> Result<Compiled, Diagnostic> {
    runtime::check(&[Source::new("test.wgsl", text)], &Options::new())
}

/// Checks modules, each of which gets the common declarations.
#[track_caller]
fn modules<T: AsRef<str>>(cases: impl IntoIterator<Item = T>) {
    let mut wrong = String::new();
    for case in cases {
        let marked = format!("enable subgroups; {}{DECLARATIONS}", case.as_ref());
        let expected = marked.find('§').map(|at| {
            let line = marked[..at].split('\n').count();
            let column = marked[..at].rsplit('\n').next().unwrap().len() + 1;
            ("WC0901", Some(line as u32), Some(column as u32))
        });
        let error = check(&marked.replace('§', "")).err();
        if error
            .as_ref()
            .map(|error| (error.code(), error.line(), error.column()))
            != expected
        {
            let verdict = error.map_or("accepted".to_owned(), |error| error.to_string());
            writeln!(wrong, "{}\n{verdict}\n", case.as_ref()).unwrap();
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

/// Checks function bodies, in which `sync` is a barrier.
#[track_caller]
fn bodies(cases: &[&str]) {
    with_helpers("", cases);
}

#[track_caller]
fn with_helpers(helpers: &str, cases: &[&str]) {
    modules(cases.iter().map(|body| {
        format!("{helpers} fn f() {{ {body} }}").replace("sync", "workgroupBarrier()")
    }));
}

/// Checks that each `i32` expression is uniform, or that it is not.
#[track_caller]
fn values(helpers: &str, uniform: &[&str], non_uniform: &[&str]) {
    for (expressions, mark) in [(uniform, ""), (non_uniform, "§")] {
        modules(expressions.iter().map(|value| {
            format!("{helpers} fn f() {{ if ({value}) == 0 {{ {mark}workgroupBarrier(); }} }}")
        }));
    }
}

/// Checks that `x` is uniform after each run of statements, or that it is not.
#[track_caller]
fn variable(helpers: &str, uniform: &[&str], non_uniform: &[&str]) {
    for (cases, mark) in [(uniform, ""), (non_uniform, "§")] {
        modules(cases.iter().map(|statements| {
            format!("{helpers} fn f() {{ var x = 0; {statements} if x == 0 {{ {mark}workgroupBarrier(); }} }}")
        }));
    }
}

#[test]
fn every_collective_builtin_needs_uniform_control_flow() {
    let mut calls: Vec<String> = [
        "workgroupBarrier()",
        "storageBarrier()",
        "textureBarrier()",
        "workgroupUniformLoad(&tile)",
        "textureSample(image, linear, vec2f())",
        "textureSampleBias(image, linear, vec2f(), 1)",
        "textureSampleCompare(depth, compare, vec2f(), 1)",
        "subgroupElect()",
        "subgroupBallot(true)",
        "subgroupAll(true)",
        "subgroupAny(true)",
    ]
    .map(String::from)
    .into();
    for name in ["dpdx", "dpdy", "fwidth"] {
        calls.extend(["", "Coarse", "Fine"].map(|control| format!("{name}{control}(1f)")));
    }
    let unary = "Add And BroadcastFirst ExclusiveAdd ExclusiveMul InclusiveAdd InclusiveMul Max Min Mul Or Xor";
    calls.extend(unary.split(' ').map(|name| format!("subgroup{name}(u)")));
    let binary = [
        "Broadcast",
        "Shuffle",
        "ShuffleDown",
        "ShuffleUp",
        "ShuffleXor",
    ];
    calls.extend(binary.map(|name| format!("subgroup{name}(u, 1u)")));
    calls.extend(
        ["SwapX(u)", "SwapY(u)", "SwapDiagonal(u)", "Broadcast(u, 1)"]
            .map(|call| format!("quad{call}")),
    );
    for call in calls {
        let sink = if call.contains("Barrier") { "" } else { "_ = " };
        bodies(&[
            &format!("if u == 0 {{ {sink}{call}; }}"),
            &format!("if n == 0 {{ {sink}§{call}; }}"),
        ]);
    }
    bodies(&[
        "if n == 0 { _ = textureSampleLevel(image, linear, vec2f(), 0); }",
        "if n == 0 { _ = textureSampleGrad(image, linear, vec2f(), vec2f(), vec2f()); }",
        "if n == 0 { _ = textureSampleCompareLevel(depth, compare, vec2f(), 0); }",
        "if n == 0 { _ = textureGather(0, image, linear, vec2f()); atomicAdd(&counter, 1); }",
    ]);
}

#[test]
fn some_arguments_must_be_uniform() {
    bodies(&[
        "_ = workgroupUniformLoad(&tile[u]);",
        "if workgroupUniformLoad(§&tile[n]) == 0 { sync; }",
        "let p = &tile[n]; _ = workgroupUniformLoad(§p);",
        "var i = u; let p = &tile[i]; i = n; _ = workgroupUniformLoad(p);",
        "_ = subgroupShuffleUp(n, u32(u)) + subgroupShuffle(n, n);",
        "_ = subgroupShuffleUp(max(u, 1), §u32(n));",
        "_ = subgroupShuffleDown(vec2<i32>(u, u), §u32(n));",
        "_ = subgroupShuffleXor(u, §u32(n),);",
    ]);
}

#[test]
fn memory_that_invocations_can_write_is_not_uniform() {
    values(
        "",
        &[
            "u",
            "setting",
            "input[u]",
            "i32(arrayLength(&output))",
            "workgroupUniformLoad(&tile[0])",
            "textureLoad(fixed, u).x",
            "i32(textureDimensions(canvas))",
            "i32(textureSampleLevel(image, linear, vec2f(), 0).x)",
        ],
        &[
            "n",
            "tile[0]",
            "output[0]",
            "input[n]",
            "atomicLoad(&counter)",
            "atomicAdd(&counter, 0)",
            "textureLoad(canvas, 0).x",
            "textureLoad(fixed, n).x",
            "i32(dpdx(1f))",
            "i32(textureSample(image, linear, vec2f()).x)",
        ],
    );
}

#[test]
fn an_expression_is_as_uniform_as_its_operands() {
    let shapes = [
        "-X",
        "u + X",
        "X * u",
        "vec2(X).yx.x",
        "vec2(u, X).x",
        "Pair(u, X).a",
        "array(1, 2)[X]",
        "bitcast<i32>(f32(X))",
        "select(1, 2, X > 0)",
        "i32(X > 0 && u > 0)",
        "i32(u > 0 || X > 0)",
    ];
    for shape in shapes {
        values("", &[&shape.replace('X', "u")], &[&shape.replace('X', "n")]);
    }
}

#[test]
fn only_some_inputs_are_uniform() {
    let compute = |input: &str, value: &str, call: &str| {
        format!("@compute @workgroup_size(1) fn main({input}) {{ if {value} == 0 {{ {call}; }} }}")
    };
    let (barrier, failing) = ("workgroupBarrier()", "§workgroupBarrier()");
    modules([
        compute("@builtin(workgroup_id) i: vec3u", "i.x", barrier),
        compute("@builtin(num_workgroups) i: vec3u", "i.x", barrier),
        compute("@builtin(subgroup_size) i: u32", "i", barrier),
        compute("@builtin(num_subgroups) i: u32", "i", barrier),
        compute("@builtin(local_invocation_id) i: vec3u", "i.x", failing),
        compute("@builtin(global_invocation_id) i: vec3u", "i.x", failing),
        compute("@builtin(local_invocation_index) i: u32", "i", failing),
        compute("@builtin(subgroup_id) i: u32", "i", failing),
        compute("@builtin(subgroup_id) i: u32", "i", "_ = subgroupElect()"),
        compute(
            "@builtin(subgroup_invocation_id) i: u32",
            "i",
            "_ = §subgroupElect()",
        ),
        compute("i: In", "i.a.x", barrier)
            + "struct In { @builtin(workgroup_id) a: vec3u, @builtin(num_workgroups) b: vec3u }",
        compute("i: In", "i.a.x", failing)
            + "struct In { @builtin(workgroup_id) a: vec3u, @builtin(local_invocation_id) b: vec3u }",
    ]);
    modules([
        "@fragment fn main(@builtin(subgroup_size) i: u32) { if i == 4 { _ = §dpdx(1f); } }",
        "@fragment fn main(@location(0) @interpolate(flat) i: u32) { if i == 4 { _ = §dpdx(1f); } }",
        "@fragment fn main(@builtin(front_facing) front: bool) { if front { _ = §dpdx(1f); } }",
        "@fragment fn main(@builtin(front_facing) front: bool) { if front { discard; } _ = dpdx(1f); }",
    ]);
}

#[test]
fn a_subgroup_result_can_be_uniform_in_its_subgroup_only() {
    with_helpers(
        "fn total() -> i32 { return subgroupAdd(u); }",
        &[
            "if subgroupAdd(u) == 0 { _ = subgroupElect(); }",
            "if subgroupAdd(u) == 0 { §sync; }",
            "if subgroupAdd(n) == 0 { _ = §subgroupElect(); }",
            "if subgroupInclusiveAdd(u) == 0 { _ = §subgroupElect(); }",
            "if total() == 0 { _ = subgroupElect(); }",
            "if total() == 0 { §sync; }",
        ],
    );
}

#[test]
fn invocations_meet_again_unless_a_jump_leaves_the_branch() {
    bodies(&[
        "if n == 0 { } sync;",
        "if n == 0 { } else { §sync; }",
        "if n == 0 { } else if u == 0 { §sync; }",
        "if u == 0 { sync; } else if n == 0 { }",
        "if n == 0 { return; } §sync;",
        "if u == 0 { return; } sync;",
        "if u == 0 { if n == 0 { return; } } §sync;",
        "sync; if n == 0 { return; }",
        "if n == 0 { return; sync; }",
        "switch n { default { §sync; } }",
        "switch n { case 0 { break; } default { } } sync;",
        "switch n { case 0 { return; } default { } } §sync;",
        "switch u { case 0 { if n == 0 { break; } §sync; } default { } }",
        "switch u { case 0 { if n == 0 { break; } } default { sync; } }",
        "_ = n == 0 && §dpdx(1f) == 0;",
        "_ = u == 0 || dpdx(1f) == 0;",
        "_ = (n == 0 && u == 0) | (dpdx(1f) == 0); sync;",
    ]);
}

#[test]
fn the_end_of_one_iteration_decides_the_next() {
    bodies(&[
        "loop { §sync; if n == 0 { break; } }",
        "loop { sync; if u == 0 { break; } }",
        "loop { sync; if n == 0 { break; } break; }",
        "loop { §sync; continuing { break if n == 0; } }",
        "loop { if n == 0 { continue; } continuing { §sync; break if u == 0; } }",
        "loop { if n == 0 { break; } } sync;",
        "loop { if n == 0 { return; } if u == 0 { break; } } §sync;",
        "loop { if n == 0 { return; } break; } §sync;",
        "loop { if u == 0 { return; } continuing { break if n == 0; } } §sync;",
        "loop { switch n { case 0 { continue; } default { } } §sync; break; }",
        "loop { loop { if n == 0 { break; } } sync; if u == 0 { break; } }",
        "for (var i = 0; i < u; i++) { sync; }",
        "for (var i = n; i < u; i++) { §sync; }",
        "for (var i = 0; i < u; i += n) { §sync; }",
        "while n == 0 { §sync; }",
        "while n == 0 { } sync;",
    ]);
}

#[test]
fn a_variable_holds_the_assignments_that_reach_it() {
    variable(
        "",
        &[
            "x = n; x = u;",
            "x = n; if u == 0 { x = 1; } else { x = 2; }",
            "if u == 0 { x = n; return; }",
            "if u == 0 { x = n; } else { if x == 0 { workgroupBarrier(); } } x = 0;",
            "x = n; switch u { case 0 { x = 1; } default { x = 2; } }",
            "switch u { case 0 { x = n; return; } default { } }",
            "x = n; loop { x = 0; if u == 0 { break; } x = n; }",
            "loop { x = n; continuing { x = 0; break if u == 0; } }",
            "loop { if u == 0 { x = n; return; } break; }",
            "if n == 0 { var x = 1; x++; }",
        ],
        &[
            "x = n;",
            "x = n; x += 1;",
            "if n == 0 { x = 1; }",
            "x = n; if u == 0 { x = 1; }",
            "if u == 0 { } else if u == 1 { x = n; }",
            "x = n; switch u { case 0 { x = 1; } default { } }",
            "switch u { default { x = n; if u == 0 { break; } x = 0; } }",
            "while n == 0 { x++; }",
            "x = n; while u == 0 { x = 0; }",
            "loop { x = n; if u == 0 { break; } x = 0; }",
            "var y = 0; var z = 0; while u == 0 { x = y; y = z; z = n; }",
            "while u == 0 { x = n; if u == 1 { continue; } x = 0; }",
            "while u == 0 { switch u { default { x = n; if u == 1 { continue; } x = 0; } } }",
            "loop { var y = n; if u == 1 { continue; } y = 0; continuing { x = y; break if u == 0; } }",
        ],
    );
}

#[test]
fn assigning_a_part_keeps_the_old_value() {
    variable(
        "",
        &[
            "var v = vec2(n); v = vec2(u); x = v.x;",
            "var v = vec2(u); v[u] = 1; x = v.x;",
        ],
        &[
            "var v = vec2(n); v.x = 0; v.y = 0; x = v.x;",
            "var v = array(n); v[0] = 0; x = v[0];",
            "var v = Pair(); v.b = n; x = v.a;",
            "var v = vec2(u); v[n] = 1; x = v.x;",
            "var v = vec2(u); x = v[n];",
        ],
    );
}

#[test]
fn a_pointer_is_another_name_for_its_variable() {
    variable(
        "",
        &[
            "x = n; let p = &x; let q = p; *q = 0;",
            "var y = n; let p = &y; y = 0; x = *p;",
        ],
        &[
            "let p = &x; *p = n;",
            "var y = 0; let p = &y; y = n; x = *p;",
            "var v = array(n, n); let p = &v[0]; *p = 0; x = *p;",
            "var v = array(1, 2); var i = n; let p = &v[i]; i = 0; x = *p;",
        ],
    );
}

#[test]
fn a_result_depends_on_the_arguments_that_reach_it() {
    values(
        "fn first(a: i32, b: i32) -> i32 { return a; }
         fn second(a: i32, b: i32) -> i32 { return first(b, a); }
         fn choose(a: i32) -> i32 { if a == 0 { return 1; } return 2; }
         fn hidden() -> i32 { return second(0, n); }
         fn read_only(p: ptr<storage, i32>) -> i32 { return *p; }
         fn writable(p: ptr<storage, i32, read_write>) -> i32 { return *p; }
         fn size(p: ptr<storage, array<i32>, read_write>) -> i32 { return i32(arrayLength(p)); }",
        &[
            "first(u, n)",
            "second(n, u)",
            "choose(u)",
            "read_only(&input[u])",
            "size(&output)",
        ],
        &[
            "first(n, u)",
            "second(u, n)",
            "choose(n)",
            "hidden()",
            "read_only(&input[n])",
            "writable(&output[0])",
        ],
    );
}

#[test]
fn a_call_assigns_through_its_pointers() {
    variable(
        "fn put(p: ptr<function, i32>, v: i32) { *p = v; }
         fn maybe(p: ptr<function, i32>, v: i32) { if v == 0 { return; } *p = 0; }
         fn spoil(p: ptr<function, i32>) { put(p, n); }
         fn early(p: ptr<function, i32>) { *p = n; if u == 0 { return; } *p = 0; }
         fn copy(p: ptr<function, i32>, q: ptr<function, i32>) { *p = *q; }
         fn wipe(p: ptr<function, i32>) -> bool { *p = 0; return true; }
         fn look(p: ptr<function, i32>) -> i32 { return *p; }",
        &[
            "x = n; put(&x, u);",
            "maybe(&x, u);",
            "_ = u == 0 && wipe(&x);",
            "var y = u; x = n; copy(&x, &y);",
            "var y = n; copy(&y, &x);",
            "var y = u; x = look(&y);",
        ],
        &[
            "put(&x, n);",
            "if n == 0 { put(&x, 0); }",
            "maybe(&x, n);",
            "x = n; maybe(&x, u);",
            "x = n; _ = u == 0 && wipe(&x);",
            "spoil(&x);",
            "early(&x);",
            "var y = n; copy(&x, &y);",
            "var y = n; x = look(&y);",
            "var v = array(n, n); put(&v[0], 0); x = v[1];",
            "var v = array(1, 2); x = look(&v[n]);",
            "var y = 0; while u == 0 { x = y; spoil(&y); }",
        ],
    );
}

#[test]
fn a_helper_passes_its_needs_to_its_callers() {
    let helpers = [
        (
            "fn g() { §sync; } fn h() { g(); }",
            "if n == 0 { } h();",
            "if n == 0 { h(); }",
        ),
        (
            "fn g(a: i32, b: i32) { if a == 0 { §sync; } }",
            "g(u, n);",
            "g(n, u);",
        ),
        (
            "fn g(a: i32) { if a == 0 { §sync; } } fn h(a: i32) { g(a + 1); }",
            "h(u);",
            "h(n);",
        ),
        (
            "fn g(p: ptr<function, i32>) { if *p == 0 { §sync; } }",
            "var x = u; g(&x);",
            "var x = n; g(&x);",
        ),
        (
            "fn g(p: ptr<workgroup, i32>) { _ = workgroupUniformLoad(§p); }",
            "g(&tile[u]);",
            "g(&tile[n]);",
        ),
    ];
    for (helper, valid, invalid) in helpers {
        with_helpers(&helper.replace('§', ""), &[valid]);
        with_helpers(helper, &[invalid]);
    }
}

#[test]
fn the_nearest_filter_at_the_builtin_applies() {
    let off = "@diagnostic(off, derivative_uniformity)";
    let error = "@diagnostic(error, derivative_uniformity)";
    modules([
        "diagnostic(off, derivative_uniformity); fn f() { if n == 0 { _ = dpdx(1f); } }".to_owned(),
        format!("diagnostic(off, derivative_uniformity); {error} fn f() {{ if n == 0 {{ _ = §dpdx(1f); }} }}"),
        format!("{off} fn f() {{ if n == 0 {{ _ = dpdx(1f); }} }}"),
        format!("{off} fn f() {{ if n == 0 {{ {error} {{ }} _ = dpdx(1f); }} }}"),
        format!("fn f() {{ if n == 0 {{ {off} {{ {off} {{ }} }} _ = §dpdx(1f); }} }}"),
        format!("fn f() {{ if n == 0 {off} {{ _ = dpdx(1f); }} else {{ _ = §dpdy(1f); }} }}"),
        format!("{off} fn f() {{ if n == 0 {{ §workgroupBarrier(); }} }}"),
        format!("{off} fn f() {{ if n == 0 {{ _ = §subgroupElect(); }} }}"),
        format!("fn g() {{ _ = §dpdx(1f); }} {off} fn f() {{ if n == 0 {{ g(); }} }}"),
        format!("{off} fn g() {{ _ = dpdx(1f); }} fn f() {{ if n == 0 {{ g(); }} }}"),
        "@diagnostic(off, subgroup_uniformity) fn f() { if n == 0 { _ = subgroupShuffleUp(1, u32(n)); } }".to_owned(),
    ]);
}

#[test]
fn a_softened_failure_is_kept_once() {
    for (name, severity) in [("warning", Severity::Warning), ("info", Severity::Info)] {
        let text = format!(
            "diagnostic({name}, derivative_uniformity); var<private> n: i32;
             fn g() {{ if n == 0 {{ _ = dpdx(1f); }} }}
             fn h() {{ _ = dpdy(1f); }}
             fn f() {{ if n == 0 {{ g(); h(); }} }}"
        );
        let compiled = check(&text).unwrap();
        let kept: Vec<_> = compiled
            .warnings()
            .iter()
            .map(|warning| (warning.severity(), warning.line()))
            .collect();
        assert_eq!(kept, [(severity, Some(2)), (severity, Some(3))]);
        let denied = runtime::check(
            &[Source::new("test.wgsl", &text)],
            &Options::new().deny_warnings(),
        );
        assert_eq!(denied.is_err(), severity == Severity::Warning);
    }
    modules(["diagnostic(warning, derivative_uniformity);
         fn g() { _ = dpdx(1f); §workgroupBarrier(); } fn f() { if n == 0 { g(); } }"]);
}

/// The cases that `docs/uniformity.md` lists, where Tint gives the other verdict.
#[test]
fn the_specification_decides_where_tint_differs() {
    with_helpers(
        "fn both(p: ptr<function, i32>) { if u == 0 { *p = 0; return; } else { *p = 1; return; } }
         fn fresh(p: ptr<function, i32>) -> i32 { *p = 0; return *p; }
         fn spoil(p: ptr<function, i32>) -> i32 { *p = n; return 0; }
         @group(1) @binding(0) var<storage, read_write> bytes: buffer;",
        &[
            "while dpdx(1f) == 0 { break; }",
            "var x = n; both(&x); if x == 0 { sync; }",
            "var a = array(1, 2); if fresh(&a[n]) == 0 { sync; }",
            "var a = array(1, 2); a[0] = spoil(&a[1]); if a[1] == 0 { §sync; }",
            "if *bufferView<i32>(&bytes, 0) == 0 { §sync; }",
        ],
    );
}

/// The notes of the error for `text`, each after the line that it points at.
fn notes(text: &str) -> Vec<String> {
    let report = check(text).map(drop).unwrap_err().to_string();
    let lines: Vec<&str> = report.lines().collect();
    let notes = lines
        .windows(2)
        .filter_map(|pair| Some((pair[0].strip_prefix("note: ")?, pair[1])));
    notes
        .map(|(note, place)| format!("{}: {note}", place.split(':').nth(1).unwrap()))
        .collect()
}

#[test]
fn notes_lead_to_the_source() {
    let through_result = "var<workgroup> done: bool;
        fn peek() -> bool { return done; }
        fn finished() -> bool { return peek(); }
        fn f() {
            let stop = finished();
            if stop { return; }
            workgroupBarrier();
        }";
    assert_eq!(
        notes(through_result),
        [
            "6: invocations may take this branch differently, and a `return`, `break` or `continue` keeps them apart",
            "5: the value comes out of this call of `finished`",
            "2: `done` is workgroup memory, so what is read here may differ between invocations",
        ]
    );
    let through_argument = "fn wait(count: u32) {
            for (var i = 0u; i < count; i++) { workgroupBarrier(); }
        }
        @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32) {
            wait(lane);
        }";
    assert_eq!(
        notes(through_argument),
        [
            "2: invocations may leave the loop here in different iterations",
            "5: that depends on this argument of `wait`",
            "4: the builtin value `local_invocation_index` may differ between invocations",
        ]
    );
    let through_call = "struct In { @location(0) alpha: f32 }
        fn slope() -> f32 { return dpdx(1f); }
        @fragment fn main(input: In) {
            if input.alpha > 0 { if true {
                _ = slope();
            } }
        }";
    assert_eq!(
        notes(through_call),
        [
            "5: it is reached through this call of `slope`",
            "4: invocations may take this branch differently",
            "3: this input is non-uniform as a whole, since its member `alpha` may differ between invocations",
        ]
    );
}

fn repeat(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// Checks a large module with `SEED` uniform, and again with it not.
#[track_caller]
fn both_ways(text: &str) {
    modules([
        text.replace("SEED", "u").replace('§', ""),
        text.replace("SEED", "n"),
    ]);
}

#[test]
fn large_functions_are_analysed_exactly() {
    let variables = repeat(2000, |i| format!("var x{i} = 0;\n"));
    let verdict = "if x0 == 0 { §workgroupBarrier(); }";
    let chain = repeat(1999, |i| {
        format!(
            "if u == {i} {{ x{i} = x{}; break; }} x{i} += x{0};\n",
            i + 1
        )
    });
    both_ways(&format!(
        "fn f() {{ {variables} loop {{ {chain} x1999 = SEED; }} {verdict} }}"
    ));

    let cases = repeat(1000, |i| format!("case {i} {{ x{i} = x{}; }}\n", i + 1));
    both_ways(&format!(
        "fn f() {{ {variables} while u == 0 {{ switch u {{ {cases} default {{ x1000 = SEED; }} }} }} {verdict} }}"
    ));

    let assignments = repeat(2000, |i| format!("x{i} = SEED;\n"));
    for opening in ["if u == 0 {\n", "for (var i = 0; i < u; i++) {\n"] {
        let (open, close) = (opening.repeat(126), "}".repeat(126));
        both_ways(&format!(
            "fn f() {{ {variables} {open} {assignments} {close} {verdict} }}"
        ));
    }
}

#[test]
fn summaries_reach_through_many_parameters_and_calls() {
    let params = repeat(255, |i| format!("p{i}: ptr<function, i32>,\n"));
    let shifts = repeat(254, |i| format!("*p{i} = *p{};\n", i + 1));
    let variables = repeat(254, |i| format!("var x{i} = 0;\n"));
    let arguments = repeat(255, |i| format!("&x{i},"));
    both_ways(&format!(
        "fn g({params}) {{ {shifts} }}
         fn f() {{ {variables} var x254 = SEED; g({arguments});
             if x252 == 0 {{ storageBarrier(); }} if x253 == 0 {{ §workgroupBarrier(); }} }}"
    ));

    let sum = repeat(254, |i| format!("sum += *p{};\n", i + 1));
    let spread = repeat(254, |i| format!("*p{} = sum;\n", i + 1));
    both_ways(&format!(
        "fn g({params}) {{ var sum = 0; {sum} {spread} }}
         fn f() {{ {variables} var x254 = SEED; g({arguments});
             if x200 == 0 {{ §workgroupBarrier(); }} if x0 == 0 {{ storageBarrier(); }} }}"
    ));

    let helpers = repeat(3000, |i| {
        format!(
            "fn g{i}(a: i32) -> i32 {{ return g{0}(a) + g{0}(1); }}\n",
            i + 1
        )
    });
    both_ways(&format!(
        "{helpers} fn g3000(a: i32) -> i32 {{ return a; }} fn f() {{ if g0(SEED) == 0 {{ §workgroupBarrier(); }} }}"
    ));
}

#[test]
fn a_swizzle_clears_a_variable_only_if_it_assigns_every_component() {
    bodies(&[
        "var v = vec3(n); v.zxy = vec3(u); if v.x == 0 { sync; }",
        "var v = vec3(n); let p = &v; p.zxy.yxz = vec3(1); if v.x == 0 { sync; }",
        "var v = vec3(n); v.xy = vec2(u); if v.x == 0 { §sync; }",
        "var v = vec3(n); v.zxy *= 0; if v.x == 0 { §sync; }",
        "var v = array(vec2(n)); v[0].xy = vec2(u); if v[0].x == 0 { §sync; }",
        "var v = vec3(u); v.yz = vec2(u); v.yz[u] = 1; if v.x == 0 { sync; }",
        "var v = vec3(u); v.yz = vec2(n); if v.x == 0 { §sync; }",
        "var v = vec3(u); v.yz[n] = 1; if v.x == 0 { §sync; }",
        "var v = vec3(u); if n == 0 { v.yz = vec2(1); } if v.x == 0 { §sync; }",
        "var v = vec3(u); if v.yz[n] == 0 { §sync; }",
    ]);
}
