//! Replays what the fuzzer has found.

use std::fs;
use wgsl_const_kit::properties;
use wgsl_const_tests::spirv_val;

#[test]
fn every_finding_stays_fixed() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../fuzz/findings");
    let paths: Vec<_> = (fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path()))
    .collect();
    assert!(!paths.is_empty());
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let accepted = properties::hold(&text, &mut spirv_val::validate)
            .unwrap_or_else(|why| panic!("{}: {why}", path.display()));
        assert_eq!(accepted, text.starts_with("// valid"), "{}", path.display());
    }
}
