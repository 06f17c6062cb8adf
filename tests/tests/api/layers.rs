//! The top-level modules of the libraries depend on each other in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// For each top-level module, the others that it names.
type Graph = BTreeMap<String, BTreeSet<String>>;

fn source_folder(library: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("..")
        .join(library)
        .join("src")
}

/// A file's words and punctuation, without comments, unit tests or what exported macros expand to.
fn tokens(text: &str) -> Vec<String> {
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut tokens = Vec::new();
    let mut is_exported = false;
    for line in text.lines() {
        is_exported = line == "#[macro_export]" || is_exported && line != "}";
        if !is_exported {
            let code = line.split("//").next().unwrap().replace("::", " :: ");
            let spaced = code.chars().flat_map(|c| match c {
                ':' | '_' => vec![c],
                _ if c.is_alphanumeric() => vec![c],
                _ => vec![' ', c, ' '],
            });
            tokens.extend(
                String::from_iter(spaced)
                    .split_whitespace()
                    .map(String::from),
            );
        }
    }
    tokens
}

/// The first names of the path or the group of paths that `rest` starts with.
fn first_names(rest: &[String]) -> Vec<&str> {
    if rest[0] != "{" {
        return vec![&rest[0]];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for pair in rest.windows(2) {
        depth += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        match (depth, &*pair[0]) {
            (0, _) => break,
            (1, "{" | ",") => names.push(&*pair[1]),
            _ => {}
        }
    }
    names
}

/// The names that a file takes from the crate's root, which is `depth` times `super` away.
fn names_from_root(text: &str, depth: usize) -> Vec<String> {
    let tokens = tokens(text);
    let (mut names, mut supers) = (Vec::new(), 0);
    for (at, pair) in tokens.windows(2).enumerate() {
        supers = match &*pair[0] {
            "super" => supers + 1,
            "::" => supers,
            _ => 0,
        };
        if pair[1] == "::" && (pair[0] == "crate" || supers == depth) {
            names.extend(first_names(&tokens[at + 2..]).into_iter().map(String::from));
        }
    }
    names
}

fn rust_files(path: &Path, files: &mut Vec<PathBuf>) {
    match fs::read_dir(path) {
        _ if path.file_stem().unwrap() == "tests" => {}
        Ok(entries) => entries.for_each(|entry| rust_files(&entry.unwrap().path(), files)),
        Err(_) if path.extension().is_some_and(|ending| ending == "rs") => files.push(path.into()),
        Err(_) => {}
    }
}

/// The modules that `lib.rs` declares, in its order, and the graph of them.
fn modules(library: &str) -> (Vec<String>, Graph) {
    let folder = source_folder(library);
    let root = tokens(&fs::read_to_string(folder.join("lib.rs")).unwrap());
    let declared = root
        .windows(3)
        .filter(|three| three[0] == "mod" && three[2] == ";");
    let order: Vec<String> = declared.map(|three| three[1].clone()).collect();
    // What the root re-exports counts as the module that it comes from.
    let mut homes: BTreeMap<_, _> = order.iter().map(|name| (name, name)).collect();
    for statement in root.split(|token| token == ";") {
        let mut rest = statement.iter().skip_while(|token| *token != "use").skip(1);
        if let Some(module) = rest.find(|token| order.contains(token)) {
            rest.for_each(|name| _ = homes.entry(name).or_insert(module));
        }
    }
    homes.retain(|name, _| name.starts_with(|c: char| c.is_alphabetic() || c == '_'));
    let mut graph = Graph::new();
    for module in &order {
        let mut files = Vec::new();
        rust_files(&folder.join(module), &mut files);
        rust_files(&folder.join(module).with_extension("rs"), &mut files);
        let used = files.iter().flat_map(|file| {
            let depth = file.strip_prefix(&folder).unwrap().iter().count();
            names_from_root(&fs::read_to_string(file).unwrap(), depth)
        });
        let others = used
            .filter_map(|name| homes.get(&name).copied())
            .filter(|home| *home != module);
        graph.insert(module.clone(), others.cloned().collect());
    }
    (order, graph)
}

/// The modules that are in a cycle, or depend on one.
fn tangled(mut graph: Graph) -> Vec<String> {
    while let Some(free) = graph
        .keys()
        .find(|name| graph[*name].iter().all(|used| !graph.contains_key(used)))
    {
        graph.remove(&free.clone());
    }
    graph.into_keys().collect()
}

#[test]
fn each_layer_of_the_compiler_uses_only_those_before_it() {
    let (order, graph) = modules("wgsl-const");
    assert!(order.len() <= 20, "{order:?}");
    assert!(graph["driver"].contains("emit_spirv") && graph["api"].contains("driver"));
    for (place, module) in order.iter().enumerate() {
        for used in &graph[module] {
            assert!(order[..place].contains(used), "`{module}` uses `{used}`");
        }
    }
}

#[test]
fn the_modules_of_the_gpu_crate_have_no_cycle() {
    let (_, graph) = modules("gpu");
    assert!(graph["compute"].contains("error"), "{graph:#?}");
    assert_eq!(tangled(graph), [""; 0]);
}

#[test]
fn every_way_to_name_a_module_is_seen() {
    let text = "use crate::{a::{x, y}, B}; // crate::no\nfn f() { super::super::c::g(); super::own(); $crate::d!(); }";
    assert_eq!(names_from_root(text, 2), ["a", "B", "c", "d"]);
    let edge = |from: &str, to: &str| (from.to_owned(), BTreeSet::from([to.to_owned()]));
    assert_eq!(
        tangled([edge("a", "b"), edge("b", "a"), edge("c", "d")].into()),
        ["a", "b"]
    );
}
