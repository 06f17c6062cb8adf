//! The flags of `check` that turn lints on.

use crate::sandbox::Sandbox;

const IDLE: &str = "fn f(b: bool) { let a = 1; if b { return; } return; discard; }";

/// The severity and code of each line of the report.
fn check(sandbox: &Sandbox, arguments: &str, status: i32) -> Vec<String> {
    let report = sandbox
        .run(&format!("check {arguments} --format short"), status)
        .bytes;
    let word = |line: &str| line.split(": ").nth(1).unwrap().to_owned();
    String::from_utf8(report)
        .unwrap()
        .lines()
        .map(word)
        .collect()
}

#[test]
fn each_lint_is_allowed_warned_of_or_denied() {
    let sandbox = Sandbox::with(&[("a.wgsl", IDLE)]);
    for (flags, status, expected) in [
        ("", 0, &["warning[WC0707]"][..]),
        ("--lint", 0, &["warning[WC0707]", "warning[WC1501]"]),
        (
            "--lint --deny-warnings",
            1,
            &["error[WC0707]", "warning[WC1501]"],
        ),
        ("--deny all", 1, &["error[WC1506]", "error[WC1501]"]),
        (
            "--deny all --allow unused_local,unreachable_code",
            0,
            &["warning[WC0707]"],
        ),
        (
            "--warn multiple_exits",
            0,
            &["warning[WC0707]", "warning[WC1511]"],
        ),
        ("--deny unusd_local", 2, &[]),
    ] {
        assert_eq!(
            check(&sandbox, format!("a.wgsl {flags}").trim(), status),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn a_folder_has_each_finding_once() {
    let sandbox = Sandbox::with(&[
        (
            "fx/a.wesl",
            "@if(FOG) const A = 1; @fragment fn main() { package::b::f(); }",
        ),
        ("fx/b.wesl", "fn f() { let a = 1; }"),
    ]);
    assert_eq!(
        check(&sandbox, "fx --lint --flag FOG", 0),
        ["warning[WC1501]"]
    );
    assert_eq!(
        check(&sandbox, "fx --deny unread_flag --flag FOG,FGO", 1),
        ["error[WC1508]"]
    );
}
