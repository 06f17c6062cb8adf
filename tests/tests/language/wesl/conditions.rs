//! `@if`, `@elif` and `@else`.

use super::{fails, linked, passes};
use wgsl_const::Options;
use wgsl_const_kit::wesl::compile_modules;

const FLAGS: [&str; 3] = ["A", "B", "C"];

fn flag_sets() -> impl Iterator<Item = ([bool; 3], Vec<&'static str>)> {
    (0..8).map(|bits| {
        let on = [0, 1, 2].map(|bit| bits >> bit & 1 == 1);
        (
            on,
            (0..3).filter(|&at| on[at]).map(|at| FLAGS[at]).collect(),
        )
    })
}

#[test]
fn expressions_have_their_truth_tables() {
    type Truth = fn([bool; 3]) -> bool;
    let expressions: [(&str, Truth); 7] = [
        ("A && B && C", |[a, b, c]| a && b && c),
        ("!A || B || !!C,", |[a, b, c]| !a || b || c),
        ("!(A && !B) && C", |[a, b, c]| (!a || b) && c),
        ("A || (B && !(C || false))", |[a, b, c]| a || b && !c),
        ("((A)) && true", |[a, _, _]| a),
        ("!((A || B) && (B || C))", |[a, b, c]| !(b || a && c)),
        ("UNSET", |_| false),
    ];
    for (expression, truth) in expressions {
        for (on, flags) in flag_sets() {
            let text = format!("// main.wesl\n@if({expression}) const X = 1;");
            assert_eq!(
                !linked(&text, &flags).is_empty(),
                truth(on),
                "{expression} {flags:?}"
            );
        }
    }
}

#[test]
fn a_chain_takes_its_first_true_branch_in_every_place() {
    // Each has `#` for the chain, and the node to repeat with `%` for its number.
    for (around, node) in [
        ("#", "const X = %;"),
        ("#", "struct S { m%: f32 };"),
        ("#", "{ alias T% = f32; fn f() {} }"),
        (
            "struct S { first: u32, # last: u32 }",
            "m%: array<package::main::T, 4>,",
        ),
        ("fn f(#) {}", "@location(%) p: vec2<f32>,"),
        ("fn f() { # }", "let x = %;"),
        ("fn f() { # }", "(*&x) = %;"),
        (
            "fn f() { # return; }",
            "if a { b(%); } else if c {} else { d(); }",
        ),
        (
            "fn f() { # }",
            "for (var i = %; i < 9; i++) { @if(true) continue; }",
        ),
        (
            "fn f() { switch 1 { # default {} } }",
            "case %, 9: { break; }",
        ),
        ("fn f() { loop { # } }", "continuing { break if x > %; }"),
    ] {
        let node = |number: usize| node.replace('%', &number.to_string());
        let whole = |inside: &str| {
            format!(
                "// main.wesl\nalias T = f32; {}",
                around.replace('#', inside)
            )
        };
        let chain = format!(
            "@if(A) {} @elif(B) {} @elif(C) {} @else {}",
            node(0),
            node(1),
            node(2),
            node(3)
        );
        for (on, flags) in flag_sets() {
            let chosen = on.iter().position(|&on| on).unwrap_or(3);
            let alone = linked(&whole(&format!("@if(true) {}", node(chosen))), &[]);
            assert!(
                alone.contains(&chosen.to_string()) && !alone.contains("@if"),
                "{alone}"
            );
            let chain = linked(&whole(&chain), &flags);
            assert_eq!(chain.replace(' ', ""), alone.replace(' ', ""));
        }
    }
}

#[test]
fn a_condition_may_follow_other_attributes() {
    let text = "
        // main.wesl
        struct S { @location(package::gone::N) @if(A) a: f32, @size(8) @else b: f32 }
        @compute @if(A) @workgroup_size(1) fn main() {}
    ";
    assert_eq!(linked(text, &[]), "struct S { @size(8) b: f32 }");
}

#[test]
fn a_name_means_the_local_only_where_that_is_chosen() {
    let text = |body: &str| {
        format!(
            "// main.wesl\nimport package::lib::x;\nfn f() {{ {body} }}\n// lib.wesl\nconst x = 1;"
        )
    };
    for (body, without, with) in [
        ("@if(A) const x = 2; const_assert x == ?;", 1, 2),
        ("@if(A) const x = x + 2; { const_assert x == ?; }", 1, 3),
        (
            "const x = 5; { @if(A) const x = 2; const_assert x == ?; }",
            5,
            2,
        ),
        ("{ @if(A) const x = 2; } const_assert x == ?;", 1, 1),
        ("@if(A) { const x = 2; } const_assert x == ?;", 1, 1),
        (
            "@if(A) for (const x = 2; false;) {} const_assert x == ?;",
            1,
            1,
        ),
        (
            "@if(A) const x = 2; const_assert package::lib::x == ?;",
            1,
            1,
        ),
    ] {
        passes(&text(&body.replace('?', &without.to_string())), &[]);
        passes(&text(&body.replace('?', &with.to_string())), &["A"]);
    }
}

#[test]
fn a_block_loses_its_braces_only_for_a_name_that_is_used_after_it() {
    let text = "
        // main.wesl
        const g = 1; const h = 1;
        fn f() {
            @if(A) { @if(B) { const step = 2; } @else { const step = 3; } const g = 9; } @else { const step = 4; }
            @if(A) { const h = 9; }
            @if(A) { const kept = 1; }
            @if(A) { const kept = 2; }
            @if(A) const_assert g == 9; @else const_assert g == 1;
            @if(A && B) const_assert step == 2; @elif(A) const_assert step == 3; @else const_assert step == 4;
            @if(A) const_assert g == 9; @else const_assert g == 1;
            const_assert h == 1;
        }
    ";
    for flags in [&[][..], &["A"], &["A", "B"]] {
        passes(text, flags);
    }
}

#[test]
fn a_name_after_a_block_is_not_captured_by_another_module() {
    let text = "
        // main.wesl
        fn f() { @if(A) { @if(A) const x = 1; } const_assert x + package::lib::y == 8; }
        // lib.wesl
        const x = 7; const y = x;
    ";
    passes(text, &["A"]);
}

#[test]
fn a_call_after_a_block_never_means_a_local_of_that() {
    let text = "
        // main.wesl
        fn g() {}
        fn f() { @if(A) { let g = 1; let max = 2; } g(); const_assert max (3, 4) == 4; }
    ";
    passes(text, &["A"]);
}

#[test]
fn a_missing_separator_does_not_switch_off_what_follows() {
    for text in [
        "fn f() { var x = 1; @if(A) x = 2 x = 3; }",
        "fn f() { var x = 1; @if(A) x = 2 *&x = 3; }",
        "fn f() { var x = 1; @if(A) x++ f(); }",
        "fn f() { var x = 1; @if(A) return x = 3; }",
        "fn f() { @if(A) f() return; }",
        "fn f() { @if(A) discard f(); }",
        "fn f() { @if(A) var v: vec2<f32> f(); }",
        "fn f() { @if(A) let x = 1 @else let x = 2; }",
        "struct S { @if(A) a: f32 b: f32, c: f32 }",
        "fn f(@if(A) a: package::T b: f32) {}",
        "@if(A) const X = 1 const_assert false;",
    ] {
        let error = fails(&format!("// main.wesl\n{text}"), &[]);
        assert_eq!(error.code(), "WC0201", "{text}");
    }
    let whole =
        "fn f() { @if(A) var<function> x: array<package::T, 2>= g(a--b); @if(A) _ = a--b; }";
    assert_eq!(linked(&format!("// main.wesl\n{whole}"), &[]), "fn f() { }");
}

#[test]
fn an_unused_const_of_the_root_stays_whichever_branch_it_needs() {
    let text = "
        // main.wesl
        @if(A) const n = 1; @else const n = 2;
        const twice = n * 2;
        @compute @workgroup_size(1) fn main() {}
    ";
    for flags in [&[][..], &["A"]] {
        assert!(linked(text, flags).contains("const twice"));
    }
}

#[test]
fn a_later_value_of_a_flag_counts() {
    let text = "// main.wesl\n@if(A) const_assert false; @if(!B) const_assert false;";
    compile_modules(
        text,
        Options::new()
            .flag("A", true)
            .flag("B", true)
            .flag("A", false),
    )
    .unwrap();
}

#[test]
fn wrong_conditions_are_refused_whatever_the_flags() {
    for (text, code) in [
        ("@else const X = 1;", "WC1205"),
        (
            "@if(A) const X = 1; const Y = 1; @elif(B) const Z = 1;",
            "WC1205",
        ),
        (
            "@if(A) const X = 1; @else const Y = 1; @else const Z = 1;",
            "WC1205",
        ),
        ("fn f() { { @if(A) g(); } @else g(); }", "WC1205"),
        ("@if(A) @if(B) const X = 1;", "WC1205"),
        ("@if(A == 1) const X = 1;", "WC1205"),
        ("@if(A && B || C) const X = 1;", "WC0202"),
        ("@if() const X = 1;", "WC0201"),
        ("@if A const X = 1;", "WC0201"),
        ("@if(A)", "WC0201"),
        ("fn f() @if(A) {}", "WC1205"),
        ("fn f() -> @if(A) f32 {}", "WC1205"),
        ("fn f() { if true @if(A) {} }", "WC1205"),
        ("fn f() { if true {} @if(A) else {} }", "WC1205"),
        ("fn f() { for (;@if(A) true;) {} }", "WC1205"),
        ("fn f() { g(1, @if(A) 2); }", "WC1205"),
        ("fn f() { @if(A) }", "WC1205"),
    ] {
        assert_eq!(
            fails(&format!("// main.wesl\n{text}"), &[]).code(),
            code,
            "{text}"
        );
    }
    let deep = format!(
        "// main.wesl\n@if({}A{}) const X = 1;",
        "(".repeat(99),
        ")".repeat(99)
    );
    assert_eq!(fails(&deep, &[]).code(), "WC1101");
}

#[test]
fn an_outline_gives_a_branch_its_flags_and_those_before_and_around_it() {
    let text = "
        @if(A && !B) const a = 1;
        @elif(true) const b = 1;
        @elif(C) { @if(D) const c = 1; @else fn d() { @if(E) {} @elif(F) {} } }
        @else const e = 1;
        const f = 1;";
    let outline = wgsl_const::runtime::outline::of(text).unwrap();
    let items = outline.items.iter();
    let items = items.map(|item| String::from_iter(outline.list(&item.flags)));
    assert_eq!(
        Vec::from_iter(items),
        ["AB", "AB", "DCAB", "DCAB", "CAB", ""]
    );
    let parts = outline.conditions.iter();
    let parts = parts.map(|part| String::from_iter(outline.list(&part.flags)));
    assert_eq!(Vec::from_iter(parts), ["E", "FE"]);

    let found = outline.search_flags(|flag| flag == "C");
    let items = outline.items.iter().map(|item| found.is_in(&item.flags));
    assert_eq!(
        Vec::from_iter(items),
        [false, false, true, true, true, false]
    );
    let union = outline.union([0, 4, 5].map(|item| &outline.items[item].flags));
    assert_eq!(String::from_iter(union), "ABC");
}
