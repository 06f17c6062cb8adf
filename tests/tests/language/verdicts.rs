//! Modules on either side of the specification's rules. `verdicts.txt` has one a line, after its
//! verdict: `ok`, or the code of its error.

use crate::check;

#[test]
fn each_module_gets_its_verdict() {
    let lines = include_str!("verdicts.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let wrong: Vec<String> = lines
        .filter_map(|line| {
            let (expected, source) = line.split_once(' ').unwrap();
            let result = check(source).map(drop);
            let verdict = result.as_ref().map_or_else(|error| error.code(), |()| "ok");
            (verdict != expected).then(|| format!("{line}\n{result:?}"))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn words_of_every_length_are_told_apart_at_every_offset() {
    for length in 1..50 {
        for padding in ["", " ", "  ", "\n       "] {
            let (first, second) = ("v".repeat(length) + "a", "v".repeat(length) + "b");
            let source = format!(
                "const {first}=1;const {second}=2;const_assert({padding}{first}+{padding}{second}==3);"
            );
            check(&source).unwrap();
        }
    }
}

#[test]
fn a_null_character_is_refused_even_in_a_comment() {
    for source in ["\0", "// \0", "/* \0 */", "const a = 1;\0"] {
        assert_eq!(check(source).unwrap_err().code(), "WC0101", "{source:?}");
    }
}

#[test]
fn blankspace_is_that_of_the_specification() {
    for blank in "\t\n\x0b\x0c\r \u{85}\u{200e}\u{200f}\u{2028}\u{2029}".chars() {
        check(&format!("fn{blank}f(){{var{blank}a=1;a--{blank};}}")).unwrap();
    }
    for other in "\u{a0}\u{200b}\u{3000}\u{feff}".chars() {
        assert_eq!(
            check(&format!("const{other}a=1;")).unwrap_err().code(),
            "WC0101"
        );
    }
}
