//! Only `ir` computes with the number in a type's id.
//!
//! rustc finds the uses: it checks a copy of the compiler in which that number is deprecated.

use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const COMPILER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../wgsl-const");

/// Where each use starts and ends in its file.
type Uses = BTreeSet<(usize, usize)>;

/// Every file below `folder`, by its path from `root`.
fn read_tree(root: &Path, folder: &Path, files: &mut BTreeMap<PathBuf, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            read_tree(root, &path, files);
        } else {
            let text = fs::read_to_string(&path).unwrap();
            files.insert(path.strip_prefix(root).unwrap().into(), text);
        }
    }
}

/// The uses of a `TypeId`'s or `Shape`'s field, by file, with every feature on.
fn field_uses(files: &BTreeMap<PathBuf, String>) -> BTreeMap<PathBuf, Uses> {
    let copy = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let text = text
            .replace("struct TypeId(pub", "struct TypeId(#[deprecated] pub")
            .replace("struct Shape(pub", "struct Shape(#[deprecated] pub");
        let path = copy.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let manifest = fs::read_to_string(Path::new(COMPILER).join("Cargo.toml")).unwrap();
    let features = manifest
        .lines()
        .skip_while(|line| *line != "[features]")
        .skip(1)
        .take_while(|line| !line.starts_with('['))
        .filter_map(|line| line.split_once(" = ["))
        .map(|(name, _)| format!("--cfg=feature=\"{name}\""));
    let output = Command::new("rustc")
        .current_dir(copy.path())
        .args(["lib.rs", "--edition=2024", "--crate-type=lib"])
        .args(["--emit=metadata", "--error-format=json"])
        .args(features)
        .output()
        .unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{messages}");
    let mut uses = BTreeMap::<PathBuf, Uses>::new();
    for line in messages.lines() {
        let message: Value = serde_json::from_str(line).unwrap();
        if message["code"]["code"] == "deprecated" {
            let span = &message["spans"][0];
            let offset = |name| span[name].as_u64().unwrap() as usize;
            let file = uses.entry(span["file_name"].as_str().unwrap().into());
            file.or_default()
                .insert((offset("byte_start"), offset("byte_end")));
        }
    }
    uses
}

/// Whether a use is a whole index, or one side of a comparison of two ids.
fn is_allowed(text: &str, uses: &Uses, (start, end): (usize, usize)) -> bool {
    let compares = |from, to| matches!(text.get(from..to).map(str::trim), Some("==" | "!="));
    text[..start].trim_end().ends_with('[') && text[end..].starts_with(" as usize]")
        || uses
            .iter()
            .any(|other| compares(end, other.0) || compares(other.1, start))
}

/// The lines outside `ir` that compute with an id's number or make an id of a number.
fn offences(files: &BTreeMap<PathBuf, String>) -> Vec<String> {
    let uses = field_uses(files);
    let mut found = Vec::new();
    for (path, text) in files.iter().filter(|(path, _)| !path.starts_with("ir")) {
        let uses = uses.get(path).cloned().unwrap_or_default();
        let computed = uses.iter().filter(|&&at| !is_allowed(text, &uses, at));
        let made = text.match_indices("TypeId(").map(|(start, _)| start);
        for start in computed.map(|at| at.0).chain(made) {
            let line = text[..start].matches('\n').count();
            let code = text.lines().nth(line).unwrap().trim();
            found.push(format!("{}:{}: {code}", path.display(), line + 1));
        }
    }
    found
}

#[test]
fn only_the_ir_computes_with_a_type_id() {
    const PLANTED: &str = "
        fn mask(ty: ir::TypeId) -> u32 { ty.0 & 15 }
        fn literal(ty: ir::TypeId) -> bool { ty.0 == 80 }
        fn order(a: ir::TypeId, b: ir::TypeId) -> bool { a.0 < b.0 }
        fn shape(shape: ir::Shape) -> u8 { shape.0 >> 2 }
        fn make() -> ir::TypeId { ir::TypeId(64) }";
    let (root, mut files) = (Path::new(COMPILER).join("src"), BTreeMap::new());
    read_tree(&root, &root, &mut files);
    files
        .get_mut(Path::new("lib.rs"))
        .unwrap()
        .push_str(PLANTED);
    let (planted, real): (Vec<_>, Vec<_>) = offences(&files).into_iter().partition(|offence| {
        PLANTED
            .lines()
            .skip(1)
            .any(|line| offence.ends_with(line.trim()))
    });
    assert_eq!(BTreeSet::from_iter(&planted).len(), 5, "{planted:#?}");
    assert!(
        real.is_empty(),
        "ask by name, as `ir/type_id.rs` allows: {real:#?}"
    );
}
