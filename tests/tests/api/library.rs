//! Builds `wgsl-const` with rustc alone, for tests that compile programs of their own against it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

/// The library as one of cargo's default profiles builds it.
pub struct Library {
    path: PathBuf,
    flags: &'static [&'static str],
}

pub fn probe_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("probes")
        .join(name)
}

/// Runs a compiler, which must succeed, and returns what it said.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{said}");
    said
}

/// The `RUSTC_LOG` that names each function that the interpreter calls.
pub const LOG_CALLS: &str = "rustc_const_eval::interpret::stack=info";

/// A run of rustc, in `folder`, on a library crate of `items`.
pub fn rustc(folder: &Path, items: &str) -> Command {
    std::fs::write(folder.join("probe.rs"), items).unwrap();
    let mut rustc = Library::dev().command("rustc", "wgsl_const", folder);
    rustc.current_dir(folder);
    rustc.args(["--edition=2024", "--crate-type=lib", "probe.rs"]);
    rustc
}

pub fn calls(log: &str, function: &str) -> usize {
    log.lines().filter(|line| line.ends_with(function)).count()
}

impl Library {
    pub fn dev() -> &'static Self {
        static DEV: OnceLock<Library> = OnceLock::new();
        DEV.get_or_init(|| Self::build("dev", &["-Copt-level=0", "-Cdebuginfo=2"]))
    }

    pub fn release() -> &'static Self {
        static RELEASE: OnceLock<Library> = OnceLock::new();
        RELEASE.get_or_init(|| Self::build("release", &["-Copt-level=3"]))
    }

    fn build(profile: &str, flags: &'static [&'static str]) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("library")
            .join(profile);
        let mut rustc = Command::new("rustc");
        rustc
            .args([
                "--edition=2024",
                "--crate-name=wgsl_const",
                "--crate-type=rlib",
            ])
            .args(flags);
        succeed(
            rustc
                .arg(probe_path("../../wgsl-const/src/lib.rs"))
                .arg("--out-dir")
                .arg(&folder),
        );
        Self {
            path: folder.join("libwgsl_const.rlib"),
            flags,
        }
    }

    /// The `rlib`.
    #[cfg(feature = "families")]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A run of `compiler` that knows the library as `name` and writes into `folder`.
    pub fn command(&self, compiler: &str, name: &str, folder: &Path) -> Command {
        let mut command = Command::new(compiler);
        command
            .args(self.flags)
            .arg(format!("--extern={name}={}", self.path.display()));
        command
            .arg("-L")
            .arg(self.path.parent().unwrap())
            .arg("--out-dir")
            .arg(folder);
        command
    }
}
