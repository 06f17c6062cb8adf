//! Counts the machine instructions that rustc executes, with Valgrind.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

fn output(command: &mut Command) -> io::Result<String> {
    let done = command.output()?;
    if !done.status.success() {
        let messages = String::from_utf8_lossy(&done.stderr);
        return Err(io::Error::other(format!("{command:?} failed:\n{messages}")));
    }
    String::from_utf8(done.stdout).map_err(io::Error::other)
}

/// The instructions that checking a library of `items` takes, with these further arguments.
pub fn count(items: &str, arguments: &[String]) -> io::Result<u64> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("probe.rs"), items)?;
    // Not rustup's proxy, which Valgrind would count instead.
    let sysroot = output(Command::new("rustc").args(["--print", "sysroot"]))?;
    let mut valgrind = Command::new("valgrind");
    valgrind.current_dir(&folder);
    valgrind.args(["--quiet", "--tool=cachegrind", "--cache-sim=no"]);
    valgrind.arg("--cachegrind-out-file=profile");
    valgrind.arg(Path::new(sysroot.trim()).join("bin/rustc"));
    valgrind.args([
        "--edition=2024",
        "--crate-type=lib",
        "--emit=metadata",
        "probe.rs",
    ]);
    output(valgrind.args(arguments))?;
    let profile = fs::read_to_string(folder.path().join("profile"))?;
    let total = profile.rsplit("\nsummary:").next().unwrap_or_default();
    total.trim().parse().map_err(io::Error::other)
}
