//! Folders that the release built, or was killed in, still open.

use crate::Project;
use std::fs;

const FLAT: &str = "shaders/draw/flat.wgsl";
const DIMMER: &str = "@fragment fn shade() -> @location(0) vec4f { return vec4f(0.25); }";

#[test]
fn a_finished_folder_verifies_until_it_is_changed() {
    let project = Project::new();
    project.run(0, "build --verify");
    project.run(0, "build --verify -o finished");
    fs::write(project.path("finished/draw/flat.place.spv"), "edited").unwrap();
    project.run(1, "build --verify -o finished");
    project.run(0, "build --force");
    project.run(0, "build --verify -o finished");
}

/// Only the report, or the journal, says that these files may be replaced and removed.
#[test]
fn a_later_build_takes_over_the_files() {
    for (folder, record) in [
        ("finished", "finished/wgsl-const-report.json"),
        ("killed", "killed/.wgsl-const-work/journal"),
    ] {
        let [project, without_record] = [(); 2].map(|()| {
            let project = Project::new();
            fs::write(project.path(FLAT), DIMMER).unwrap();
            project
        });
        fs::remove_file(without_record.path(record)).unwrap();
        without_record.run(2, &format!("build -o {folder}"));

        let replaced = format!("{folder}/draw/flat.shade.spv");
        let before = project.read(&replaced);
        project.run(0, &format!("build -o {folder}"));
        project.run(0, &format!("build --verify -o {folder}"));
        assert_ne!(project.read(&replaced), before);
        assert!(!project.path(folder).join("draw/flat.place.spv").exists());
        assert!(!project.path(folder).join(".wgsl-const-work").exists());
        assert!(project.path(folder).join("scale.scale.wide.metal").exists());
    }
}

#[test]
fn a_source_that_fails_keeps_its_earlier_artifacts() {
    let (project, kept) = (Project::new(), "finished/draw/flat.place.spv");
    let before = project.read(kept);
    fs::write(project.path(FLAT), "fn").unwrap();
    project.run(1, "build");
    assert_eq!(project.read(kept), before);
    let report = project.read("finished/wgsl-const-report.json");
    let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
    for artifact in report["artifacts"].as_array().unwrap() {
        assert_eq!(artifact["outdated"], artifact["source"] == "draw/flat.wgsl");
    }
}
