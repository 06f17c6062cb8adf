//! Each JSON document still has all that the release put in it.

use crate::Project;
use serde_json::Value;

/// The ends of paths whose values a release may change, though not their types.
const FREE: [&str; 11] = [
    "/tool/version",
    "/driver/version",
    "/message",
    "/text",
    "/markdown",
    "/rendered",
    "/msl_name",
    "/artifacts/size",
    "/artifacts/sha256",
    "/artifacts/input",
    "/$schema",
];

fn assert_keeps(path: &str, old: &Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                let path = format!("{path}/{key}");
                assert!(new.contains_key(key), "{path} is gone");
                assert_keeps(&path, old, &new[key]);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (old, new) in old.iter().zip(new) {
                assert_keeps(path, old, new);
            }
        }
        (Value::Null | Value::String(_), Value::Null | Value::String(_))
            if path.ends_with("/help") => {}
        (Value::String(_), Value::String(_)) | (Value::Number(_), Value::Number(_))
            if FREE.iter().any(|free| path.ends_with(free)) => {}
        _ => assert_eq!(old, new, "{path}"),
    }
}

fn assert_document(project: &Project, stored: &str, new: &[u8]) {
    let [old, new] = [&project.read(stored), new].map(|json| serde_json::from_slice(json).unwrap());
    assert_keeps(stored, &old, &new);
}

#[test]
fn check_and_reflect_print_what_they_did() {
    let project = Project::new();
    for (stored, status, line) in [
        ("check.json", 2, "check faulty absent.wgsl --format json"),
        ("sarif.json", 2, "check faulty absent.wgsl --format sarif"),
        (
            "reflect.json",
            0,
            "reflect interface.wgsl --format json --override 5=4",
        ),
    ] {
        assert_document(&project, stored, &project.run(status, line).stdout);
    }
}

#[test]
fn the_settings_file_gives_the_report_that_it_did() {
    let project = Project::new();
    for (line, out) in [
        ("build --out a", "a"),
        ("build --config wgsl-const.toml -o b", "b"),
        ("build -c wgsl-const.toml -o c", "c"),
    ] {
        project.run(0, line);
        let report = project.read(&format!("{out}/wgsl-const-report.json"));
        assert_document(&project, "finished/wgsl-const-report.json", &report);
    }
}
