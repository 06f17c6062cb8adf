//! The proofs in `bounds`, each from both sides.

use crate::base::choices::Dialect;
use crate::driver::projection::Wanted;
use crate::driver::{Job, analyse};
use crate::ir::{self, Module, Op};
use crate::lexer;
use crate::{Options, Source};
use alloc::format;

/// Whether, in a function of these statements, every index is proven in range and every loop to end.
fn proven(statements: &str) -> (bool, bool) {
    let text = format!(
        "fn bump(p: ptr<function, i32>) {{ *p = *p * 2; }}
         fn f(n: i32, u: u32) {{ var a: array<i32, 8>; {statements} }}"
    );
    let (sources, options, units) = ([Source::new("", &text)], Options::new(), 16);
    let job = Job::new(&sources, options.choices(), Wanted::NONE);
    let (mut words, mut storage) = (lexer::Heap::new(units), ir::Heap::new(units));
    let (mut words, mut storage) = (words.lend(), storage.lend());
    let counts = lexer::lex(&sources, Dialect::Standard, words.lend()).unwrap();
    let lexed = counts.view(&words, None);
    let (summary, verdict) = analyse!(Heap units, job, lexed, storage.lend());
    verdict.unwrap();
    let module = Module::new(lexed, &storage, &summary);
    let none = |guarded: fn(Op) -> bool| !module.values.iter().any(|inst| guarded(inst.op));
    (
        none(|op| {
            matches!(
                op,
                Op::Index {
                    in_range: false,
                    ..
                }
            )
        }),
        none(|op| matches!(op, Op::Loop { bounded: false, .. })),
    )
}

#[test]
fn an_index_is_proven_only_if_every_value_is_in_range() {
    for (safe, risky) in [
        ("u & 7", "u & 8"),
        ("n & 7", "n & -1"),
        ("u % 8", "n % 8"),
        ("u % 8", "u % 9"),
        ("u % 8", "u % 7"),
        ("u % 4", "u % ((u & 3) + 1)"),
        ("u / 0x20000000", "u / 0x30000000"),
        ("u >> 29", "u >> 28"),
        ("u / 0x20000000", "u / 0x1fffffff"),
        ("min(u, 7)", "min(n, 7)"),
        ("clamp(n, 0, 7)", "clamp(n, -1, 7)"),
        ("clamp(n, 0, 7)", "clamp(n, 0, 8)"),
        ("max(n & 7, 1)", "max(n & 7, n)"),
        ("(u & 3) * 2 + 1", "(u & 3) * 2 + 2"),
        ("7 - (u & 7)", "6 - (u & 7)"),
        ("u32(n & 7)", "min(i32(u), 7)"),
        ("min(u + 1, 7)", "min((n & 0x7fffffff) + 1, 7)"),
    ] {
        assert!(proven(&format!("let i = {safe}; a[i] = 1;")).0, "{safe}");
        assert!(!proven(&format!("let i = {risky}; a[i] = 1;")).0, "{risky}");
    }
}

#[test]
fn a_loop_is_proven_to_end_only_if_its_counter_cannot_wrap_or_be_changed() {
    for (counted, other) in [
        ("(var i = 0; i < n; i++) {}", "(var i = 0; i <= n; i++) {}"),
        (
            "(var i = 0; i <= min(n, 9); i++) {}",
            "(var i = 0; i <= 2147483647; i++) {}",
        ),
        (
            "(var i = 0u; i < 9; i += 2) {}",
            "(var i = 0u; i < u; i += 2) {}",
        ),
        ("(var i = u; i > 0; i--) {}", "(var i = u; i >= 0; i--) {}"),
        (
            "(var i = n; i >= 0; i -= 1) {}",
            "(var i = n; i >= 0; i += 1) {}",
        ),
        (
            "(var i = 0; i < 9; i = i + 1) {}",
            "(var i = 0; i < 9; i = i + 0) {}",
        ),
        (
            "(var i = 0; i < 9; i++) { a[0] = i; }",
            "(var i = 0; i < 9; i++) { i = 0; }",
        ),
        (
            "(var i = 0; i < 9; i++) { let p = &i; }",
            "(var i = 0; i < 9; i++) { let p = &i; *p = 0; }",
        ),
        (
            "(var i = 0; i < 9; i++) { bump(&a[0]); }",
            "(var i = 0; i < 9; i++) { bump(&i); }",
        ),
        (
            "(var i = 0; i < 9; i++) { continue; }",
            "(var i = 0; i < 9; a[0]++) {}",
        ),
        ("(var i = 0; i < 9; i++) {}", "(var i = 0; i != 9; i++) {}"),
    ] {
        assert!(proven(&format!("for {counted}")).1, "{counted}");
        assert!(!proven(&format!("for {other}")).1, "{other}");
    }
}

#[test]
fn a_counter_is_a_proven_index_only_within_its_loop() {
    for (safe, risky) in [
        (
            "for (var i = 0; i < 8; i++) { a[i] = 1; }",
            "for (var i = 0; i <= 8; i++) { a[i] = 1; }",
        ),
        (
            "for (var i = 1; i < 8; i++) { a[i - 1] = 1; }",
            "for (var i = n; i < 8; i++) { a[i] = 1; }",
        ),
        (
            "for (var i = 7; i >= 0; i--) { a[i] = 1; }",
            "for (var i = 8; i >= 0; i--) { a[i] = 1; }",
        ),
        (
            "var i = u; for (; i < 8; i++) { a[i] = 1; }",
            "var i = u; for (; i < 8; i++) {} a[i] = 1;",
        ),
        (
            "var i = 0; for (; i < 8; i++) { a[i] = 1; }",
            "var i = 0; i = n; for (; i < 8; i++) { a[i] = 1; }",
        ),
        (
            "for (var i = 0u; i < 8; i++) { a[i] = 1; }",
            "for (var i = 0u; i < 8; i++) { i += u; a[i] = 1; }",
        ),
        (
            "for (var i = 0u; i < min(u, 8); i++) { a[i] = 1; }",
            "for (var i = u; i < min(u32(a[i]), 8); i++) {}",
        ),
    ] {
        assert!(proven(safe).0, "{safe}");
        assert!(!proven(risky).0, "{risky}");
    }
}
