//! WESL's test suite. Its texts are compared up to the names and the order of declarations.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use wgsl_const::{Options, Package, Source, runtime};

type Results = Vec<(String, Result<(), String>)>;

fn read<T: for<'a> Deserialize<'a>>(path: &Path) -> Vec<T> {
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    serde_json::from_slice(&bytes).unwrap()
}

pub fn syntax(path: &Path) -> Results {
    #[derive(Deserialize)]
    struct Case {
        src: String,
        #[serde(default)]
        fails: bool,
    }
    let judge = |case: Case| {
        let verdict = match runtime::link(&[Source::new("main", &case.src)], &Options::new()) {
            Ok(_) if case.fails => Err("accepted".into()),
            Err(error) if !case.fails => Err(error.to_string()),
            _ => Ok(()),
        };
        (case.src, verdict)
    };
    read(path).into_iter().map(judge).collect()
}

pub fn linking(path: &Path) -> Results {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Case {
        name: String,
        wesl_src: BTreeMap<String, String>,
        expected_wgsl: String,
    }
    let judge = |case: Case| {
        let files = case.wesl_src.iter();
        let modules: Vec<_> = files
            .map(|(path, text)| (path.trim_start_matches("./"), Source::new(path, text)))
            .collect();
        let packages = [&Package::new("suite", &modules)];
        let verdict =
            match runtime::link(&[], &Options::new().packages(&packages).root("suite::main")) {
                Ok(text) if shape(&text) == shape(&case.expected_wgsl) => Ok(()),
                Ok(text) => Err(format!("it links to\n{text}")),
                Err(error) => Err(error.to_string()),
            };
        (case.name, verdict)
    };
    read(path).into_iter().map(judge).collect()
}

/// The words and marks of each declaration, without comments or trailing commas.
fn declarations(mut text: &str) -> Vec<Vec<&str>> {
    let (mut all, mut tokens, mut depth) = (Vec::new(), Vec::new(), 0);
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    while let Some(first) = text.chars().next() {
        let len = match text.get(..2) {
            Some("/*") => text.find("*/").unwrap() + 2,
            Some("//") => text.find('\n').unwrap_or(text.len()),
            _ => text
                .find(|c| !is_word(c))
                .unwrap_or(text.len())
                .max(first.len_utf8()),
        };
        let token;
        (token, text) = text.split_at(len);
        if first.is_whitespace() || first == '/' && len > 1 {
            continue;
        }
        if matches!(token, ")" | "}") && tokens.last() == Some(&",") {
            tokens.pop();
        }
        tokens.push(token);
        depth += i32::from(token == "{") - i32::from(token == "}");
        if depth == 0 && matches!(token, ";" | "}") {
            all.push(std::mem::take(&mut tokens));
        }
    }
    all
}

fn declared_name<'a>(tokens: &[&'a str]) -> Option<&'a str> {
    let is_keyword =
        |token: &&str| ["fn", "struct", "alias", "const", "override", "var"].contains(token);
    let rest = &tokens[tokens.iter().position(is_keyword)? + 1..];
    Some(if rest[0] == "<" {
        rest[rest.iter().position(|token| *token == ">")? + 1]
    } else {
        rest[0]
    })
}

/// A hash of each declaration, in which a declared name stands for the hash of what it declares.
fn shape(text: &str) -> Vec<u64> {
    let declarations = declarations(text);
    let names: Vec<_> = declarations
        .iter()
        .map(|tokens| declared_name(tokens))
        .collect();
    let mut hashes = vec![0; declarations.len()];
    for _ in &declarations {
        let hash = |tokens: &Vec<&str>| {
            let mut hasher = DefaultHasher::new();
            for token in tokens {
                match names.iter().position(|name| *name == Some(token)) {
                    Some(declared) => hashes[declared].hash(&mut hasher),
                    None => token.hash(&mut hasher),
                }
            }
            hasher.finish()
        };
        hashes = declarations.iter().map(hash).collect();
    }
    hashes.sort_unstable();
    hashes
}

#[test]
fn shapes_ignore_names_and_order_but_not_who_uses_whom() {
    let text = "fn main() { a(); } fn a() { b(); } fn b() { /* last */ }";
    assert_eq!(
        shape(text),
        shape("fn z(,) {} fn y() { z(); } fn main() { y(); }")
    );
    assert_ne!(shape(text), shape(&text.replace("{ a(); }", "{ b(); }")));
    assert_ne!(shape(text), shape(&format!("{text} fn c() {{}}")));
}
