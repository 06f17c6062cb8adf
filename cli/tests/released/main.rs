//! The tool, used as the first release was. Never edit these tests to pass: see README.md.

mod documents;
mod flags;
mod folders;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

/// A copy of `stored/`, to run the tool in.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/stored");
        let project = Self(tempfile::tempdir().unwrap());
        for entry in walkdir::WalkDir::new(&stored).min_depth(1) {
            let from = entry.unwrap().into_path();
            let to = project.path(from.strip_prefix(&stored).unwrap());
            if from.is_dir() {
                fs::create_dir(to).unwrap();
            } else {
                fs::write(to, fs::read(from).unwrap()).unwrap();
            }
        }
        project
    }

    fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    fn read(&self, relative: &str) -> Vec<u8> {
        fs::read(self.path(relative)).unwrap()
    }

    /// Runs the tool, which must exit with `status`. The line may end in ` < FILE`.
    #[track_caller]
    fn run(&self, status: i32, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wgsl-const"));
        let (arguments, input) = line.split_once(" < ").unwrap_or((line, ""));
        if !input.is_empty() {
            command.stdin(fs::File::open(self.path(input)).unwrap());
        }
        command
            .current_dir(&self.0)
            .args(arguments.split_whitespace());
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(status), "`{line}`: {output:?}");
        output
    }

    /// What the tool prints to standard output.
    #[track_caller]
    fn text(&self, status: i32, line: &str) -> String {
        String::from_utf8(self.run(status, line).stdout).unwrap()
    }
}
