//! Edits of whole tokens, which get past the parser far more often than edits of bytes do.

/// Classes of text that can stand in for each other, one a line, separated by spaces.
const CLASSES: &str = include_str!("classes.txt");

/// Makes one edit to `text`, perhaps with a piece of `donor`. `pick(n)` chooses a number below `n`.
pub fn mutate(text: &str, donor: &str, pick: &mut dyn FnMut(usize) -> usize) -> String {
    let (mut tokens, donor) = (split(text), split(donor));
    if tokens.is_empty() || donor.is_empty() {
        return [text, &donor.concat()].concat();
    }
    let at = pick(tokens.len());
    let from = |tokens: &[&str], test: &dyn Fn(&str) -> bool| {
        (at..tokens.len())
            .chain(0..at)
            .find(|&index| test(tokens[index]))
    };
    let own = tokens.clone();
    let other = if pick(3) == 0 { &donor } else { &own };
    match pick(12) {
        // Another of its class, here or everywhere.
        choice @ 0..=3 => {
            if let Some(at) = from(&tokens, &|token| class_of(token).is_some()) {
                let (old, class) = (tokens[at], class_of(tokens[at]).unwrap_or_default());
                let class: Vec<&str> = class.split(' ').collect();
                let new = class[pick(class.len())];
                tokens[at] = new;
                if choice == 0 {
                    tokens
                        .iter_mut()
                        .filter(|token| **token == old)
                        .for_each(|token| *token = new);
                }
            }
        }
        // Another word of the module.
        4 => {
            let words: Vec<&str> = own.iter().copied().filter(|token| is_word(token)).collect();
            if let Some(at) = from(&tokens, &is_word) {
                tokens[at] = words[pick(words.len())];
            }
        }
        // Another operand.
        5 | 6 => {
            let new = operand(other, pick(other.len()));
            tokens.splice(operand(&own, at), other[new].iter().copied());
        }
        // One more statement or declaration.
        7 | 8 => {
            let (new, at) = (
                statement(other, pick(other.len())),
                statement(&own, at).start,
            );
            tokens.splice(at..at, other[new].iter().copied());
        }
        9 => drop(tokens.drain(statement(&own, at))),
        10 => {
            let (open, close) = WRAPPERS[pick(WRAPPERS.len())];
            let range = if open.contains('{') {
                statement(&own, at)
            } else {
                operand(&own, at)
            };
            tokens.insert(range.end, close);
            tokens.insert(range.start, open);
        }
        _ if pick(2) == 0 => drop(tokens.remove(at)),
        _ => tokens.insert(at, other[pick(other.len())]),
    }
    tokens.concat()
}

/// What goes before and after a statement or an operand.
const WRAPPERS: &[(&str, &str)] = &[
    ("{", "}"),
    ("if true {", "}"),
    ("if false { return; } else {", "}"),
    ("loop {", "break; }"),
    ("loop { continuing {", "break if true; } }"),
    (
        "loop { if true { continue; }",
        "continuing { break if true; } }",
    ),
    ("for (var i = 0; i < 2; i++) {", "}"),
    ("while false {", "continue; }"),
    ("switch 1 { case 1 { break; } default {", "} }"),
    ("(", ")"),
    ("-(", ")"),
    ("(*&", ")"),
    ("(false && ", ")"),
    ("(true || ", ")"),
    ("array(", ")[0]"),
    ("array<", ", 2>"),
    ("vec4(", ").wzyx.y"),
    ("abs(", ")"),
    ("bitcast<u32>(", ")"),
    ("modf(", ").fract"),
];

fn is_word(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphanumeric() || first == '_')
}

/// Every number is of the first class.
fn class_of(token: &str) -> Option<&'static str> {
    let is_number = token.starts_with(|first: char| first.is_ascii_digit());
    let mut classes = CLASSES.lines();
    if is_number {
        classes.next()
    } else {
        members().get(token).copied()
    }
}

fn members() -> &'static std::collections::HashMap<&'static str, &'static str> {
    use std::{collections::HashMap, sync::OnceLock};
    static MEMBERS: OnceLock<HashMap<&str, &str>> = OnceLock::new();
    let of_class = |class: &'static str| class.split(' ').map(move |member| (member, class));
    MEMBERS.get_or_init(|| CLASSES.lines().rev().flat_map(of_class).collect())
}

/// Words, numbers, runs of blankspace and single other characters, which together are `text`.
fn split(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let continues = |next: char| match first {
            '0'..='9' => next.is_alphanumeric() || next == '.',
            _ if is_word(text) => next.is_alphanumeric() || next == '_',
            _ => first.is_whitespace() && next.is_whitespace(),
        };
        let len = text.find(|next| !continues(next)).unwrap_or(text.len());
        let (token, rest) = text.split_at(len.max(first.len_utf8()));
        tokens.push(token);
        text = rest;
    }
    tokens
}

type Range = std::ops::Range<usize>;

/// The first word from `at` on, with the calls, indices and members that follow it.
fn operand(tokens: &[&str], at: usize) -> Range {
    let start = (at..tokens.len())
        .find(|&index| is_word(tokens[index]))
        .unwrap_or(at);
    let (mut end, mut depth) = (start + 1, 0);
    while let Some(&token) = tokens.get(end) {
        match token {
            "(" | "[" => depth += 1,
            ")" | "]" if depth > 0 => depth -= 1,
            _ if depth > 0 || token == "." || tokens[end - 1] == "." => {}
            _ => break,
        }
        end += 1;
    }
    start..end
}

/// The statement or declaration around `at`, with its block if it has one.
fn statement(tokens: &[&str], at: usize) -> Range {
    let before = tokens[..at]
        .iter()
        .rposition(|token| matches!(*token, ";" | "{" | "}"));
    let start = before.map_or(0, |index| index + 1);
    let mut depth = 0;
    for (index, &token) in tokens.iter().enumerate().skip(start) {
        match (token, depth) {
            ("}" | ")", 0) => return start..index,
            (";", 0) | ("}", 1) => return start..index + 1,
            ("{" | "(", _) => depth += 1,
            ("}" | ")", _) => depth -= 1,
            _ => {}
        }
    }
    start..tokens.len()
}
