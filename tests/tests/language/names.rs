//! The lexer reads sixteen bytes at a time, so names are tried at every length around that.

use crate::check;
use std::collections::BTreeSet;

/// Names of 1 to 50 bytes that are prefixes of each other, or differ in one character.
fn lookalikes() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for len in 1..=50 {
        names.insert("q".repeat(len));
        for (at, odd) in (1..len).flat_map(|at| ["_", "9", "Z", "é", "名"].map(|odd| (at, odd))) {
            if at + 1 == len || matches!(at % 16, 14 | 15 | 0) {
                names.insert("q".repeat(at) + odd + &"q".repeat(len - at - 1));
            }
        }
    }
    names
}

#[test]
fn names_that_look_alike_stay_apart() {
    let mut names: Vec<_> = lookalikes().into_iter().enumerate().collect();
    for _ in 0..2 {
        let declare = |(value, name): &(usize, String)| format!("const {name}={value};");
        let assert = |(value, name): &(usize, String)| format!("const_assert {value}=={name};");
        let source: String = names
            .iter()
            .map(declare)
            .chain(names.iter().map(assert))
            .collect();
        assert_eq!(check(&source).err().map(|error| error.to_string()), None);
        names.reverse();
    }
}

#[test]
fn a_name_ends_at_every_character_that_cannot_be_in_one() {
    let outside = (0..128_u8)
        .map(char::from)
        .filter(|c| !c.is_ascii_alphanumeric() && *c != '_');
    for after in outside.chain(['\u{85}', '\u{2028}', '×']) {
        for len in [1, 14, 15, 16, 30, 31] {
            let name = "q".repeat(len);
            let source = format!("const {name}{after} = 1; const_assert {name} == 1;");
            let is_blank = matches!(after, '\t'..='\r' | ' ' | '\u{85}' | '\u{2028}');
            match check(&source) {
                Ok(_) => assert!(is_blank, "{source:?}"),
                Err(error) => assert!(!is_blank && error.code() < "WC03", "{error}"),
            }
        }
    }
}

#[test]
fn a_predeclared_name_is_known_by_all_its_bytes() {
    let module = |ty: &str| format!("@group(0) @binding(0) var t: {ty};");
    assert!(check(&module("texture_depth_multisampled_2d")).is_ok());
    assert!(check(&module("texture_depth_2d")).is_ok());
    for wrong in [
        "texture_depth_multisampled_3d",
        "texture_depth_multisampled_2dd",
        "texture_depth_multisampled_2d_and_then_some",
        "texture_depth_2",
        "texture_depth_2dd",
    ] {
        assert_eq!(
            check(&module(wrong)).unwrap_err().code(),
            "WC0301",
            "{wrong}"
        );
    }
}
