//! Places, carets and what is shown of the user's text.

use crate::check;
use wgsl_const::{Options, Source, runtime};

/// The line and column of the error, with the source line and the carets as they are shown.
fn shown(source: &str) -> (u32, u32, String) {
    let error = check(source).unwrap_err();
    let text = error.to_string();
    let lines: Vec<&str> = text
        .lines()
        .skip(3)
        .take(2)
        .map(|line| line.split_once("| ").unwrap().1)
        .collect();
    (
        error.line().unwrap(),
        error.column().unwrap(),
        lines.join("\n"),
    )
}

#[test]
fn carets_stand_under_tabs_and_wide_or_combining_characters() {
    assert_eq!(
        shown("\tconst\ta = bad;"),
        (1, 12, "    const    a = bad;\n                 ^^^".into())
    );
    assert_eq!(
        shown("const 朝焼け = bad;"),
        (1, 13, "const 朝焼け = bad;\n               ^^^".into())
    );
    assert_eq!(
        shown("const e\u{301} = bad;"),
        (1, 12, "const e\u{301} = bad;\n          ^^^".into())
    );
}

#[test]
fn every_line_break_counts_once_and_ends_a_comment() {
    for line_break in [
        "\n", "\r\n", "\r", "\x0b", "\x0c", "\u{85}", "\u{2028}", "\u{2029}",
    ] {
        let source = ["// é", "", "const a = bad;", "const b = 1;"].join(line_break);
        assert_eq!(
            shown(&source),
            (3, 11, "const a = bad;\n          ^^^".into()),
            "{line_break:?}"
        );
    }
}

#[test]
fn a_byte_order_mark_takes_no_column() {
    assert_eq!(shown("\u{feff}const a = bad;"), shown("const a = bad;"));
}

#[test]
fn a_long_line_is_trimmed_around_the_carets() {
    let (_, column, text) = shown(&format!("/*{0}*/ const a = bad; /*{0}*/", "é".repeat(5000)));
    let (line, carets) = text.split_once('\n').unwrap();
    assert_eq!(column, 5016);
    assert!(
        line.starts_with('…') && line.ends_with('…') && line.chars().count() < 170,
        "{line}"
    );
    let under: String = line
        .chars()
        .zip(carets.chars())
        .filter(|(_, caret)| *caret == '^')
        .map(|(c, _)| c)
        .collect();
    assert_eq!(under, "bad");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let source = Source::new("a\x1b[2J\n.wgsl", "/* \x1b[31m \u{202e} */ const a = bad;");
    let text = runtime::check(&[source], &Options::new())
        .unwrap_err()
        .to_string();
    assert!(!text.contains(['\x1b', '\u{202e}']), "{text:?}");
    assert_eq!(text.lines().count(), 5);
}

#[test]
fn an_error_and_its_note_name_their_own_sources() {
    let sources = [
        Source::new("one", "// no final line break\nconst a = 1;"),
        Source::new("two", "\u{feff}\n\n const a = 2;"),
    ];
    let text = runtime::check(&sources, &Options::new())
        .unwrap_err()
        .to_string();
    let places: Vec<&str> = text
        .lines()
        .filter_map(|line| line.trim().strip_prefix("--> "))
        .collect();
    assert_eq!(places, ["two:3:8", "one:2:7"]);
}

#[test]
fn a_comment_ends_with_its_source() {
    let compose = |first| {
        runtime::check(
            &[
                Source::new("one", first),
                Source::new("two", "const a = 1; const_assert a == 2; // */"),
            ],
            &Options::new(),
        )
    };
    assert_eq!(compose("// open").unwrap_err().code(), "WC0606");
    assert_eq!(compose("/* open").unwrap_err().code(), "WC0102");
}

#[test]
fn near_misses_are_suggested() {
    for (source, meant) in [
        ("fn f(radius: f32) { _ = raduis; }", "radius"),
        ("const SCALE = 1; const a = scale;", "SCALE"),
        ("fn f() { _ = smoothStep(0., 1., 0.5); }", "smoothstep"),
        ("var<private> a: vec4ff;", "vec4f"),
        (
            "struct S { colour: f32 } fn f(s: S) { _ = s.color; }",
            "colour",
        ),
        ("@compute @workgroupsize(1) fn f() {}", "workgroup_size"),
    ] {
        let text = check(source).unwrap_err().to_string();
        assert!(text.contains(&format!("did you mean `{meant}`?")), "{text}");
    }
    let out_of_scope = check("fn f() { { let radius = 1; } _ = raduis; }").unwrap_err();
    assert!(!out_of_scope.to_string().contains("`radius`?"));
}
