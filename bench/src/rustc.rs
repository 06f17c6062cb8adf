//! Running rustc on small crates that use the library, and what that costs.

use anyhow::{Result, ensure};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use wait4::Wait4;

/// How often each timing is taken, at least, and for how long.
const ROUNDS: usize = 9;
const LEAST_TIME: Duration = Duration::from_secs(25);
const CALIBRATION_TURNS: u32 = 600_000;

/// A crate that loads the library and evaluates nothing.
pub const NOTHING: &str = "pub use wgsl_const::Shader;\n";

/// What a command took, with the processes that it waited for.
pub struct Usage {
    /// CPU seconds, user and system.
    pub seconds: f64,
    /// Peak resident bytes.
    pub memory: f64,
    /// What it printed to standard error.
    pub messages: String,
}

/// Runs a command that must succeed.
pub fn measure(command: &mut Command) -> Result<Usage> {
    let mut child = command.stderr(Stdio::piped()).spawn()?;
    let mut messages = String::new();
    child
        .stderr
        .take()
        .expect("it is piped")
        .read_to_string(&mut messages)?;
    let used = child.wait4()?;
    ensure!(used.status.success(), "{command:?} failed:\n{messages}");
    Ok(Usage {
        seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        memory: used.rusage.maxrss as f64,
        messages,
    })
}

/// The least of several timings.
pub fn least(runs: usize, mut time: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..runs).try_fold(f64::MAX, |least, _| Ok(least.min(time()?)))
}

/// The middle of some figures.
pub fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures: Vec<f64> = figures.collect();
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() - 1) / 2].midpoint(figures[figures.len() / 2])
}

/// The root of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("the crate is in the workspace")
}

/// A scratch folder with the library built in the dev profile.
pub struct Rustc {
    folder: TempDir,
    library: PathBuf,
}

/// What a crate adds to a baseline crate.
#[derive(Clone, Copy)]
pub struct Added {
    pub turns: f64,
    pub bytes: f64,
}

impl Rustc {
    /// `features` are the library's, with commas between.
    pub fn new(features: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut build = Command::new(env!("CARGO"));
        build
            .current_dir(root())
            .args([
                "build",
                "--quiet",
                "-p",
                "wgsl-const",
                "--features",
                features,
                "--target-dir",
            ])
            .arg(folder.path());
        measure(&mut build)?;
        Ok(Self {
            library: folder.path().join("debug/libwgsl_const.rlib"),
            folder,
        })
    }

    /// A command that checks a crate of `items`, as `cargo check` would.
    fn command(&self, items: &str) -> Result<Command> {
        std::fs::write(self.folder.path().join("probe.rs"), items)?;
        let mut command = Command::new("rustc");
        command.current_dir(self.folder.path());
        command.args([
            "--edition=2024",
            "--crate-type=lib",
            "--emit=metadata",
            "probe.rs",
            "--extern",
        ]);
        command.arg(format!("wgsl_const={}", self.library.display()));
        Ok(command)
    }

    /// Checks a crate once.
    pub fn check(&self, items: &str) -> Result<Usage> {
        measure(&mut self.command(items)?)
    }

    /// What each of `crates` adds to `baseline`. The speed of a shared machine changes from second to
    /// second, so each round times the empty loop before and after, and the median round counts.
    pub fn added(&self, baseline: &str, crates: &[String]) -> Result<Vec<Added>> {
        let spin = format!(
            "const _: () = {{ let mut i = 0_u32; while i < {CALIBRATION_TURNS} {{ i += 1 }} }};"
        );
        let turn = || -> Result<f64> {
            Ok((self.check(&spin)?.seconds - self.check("")?.seconds)
                / f64::from(CALIBRATION_TURNS))
        };
        let mut samples = vec![Vec::new(); crates.len()];
        let (started, mut rounds, mut before) = (Instant::now(), 0, turn()?);
        while rounds < ROUNDS || started.elapsed() < LEAST_TIME {
            let base = self.check(baseline)?;
            let used: Vec<Usage> = crates
                .iter()
                .map(|items| self.check(items))
                .collect::<Result<_>>()?;
            let after = turn()?;
            for (samples, used) in samples.iter_mut().zip(used) {
                samples.push(Added {
                    turns: (used.seconds - base.seconds) / before.midpoint(after),
                    bytes: used.memory - base.memory,
                });
            }
            (rounds, before) = (rounds + 1, after);
        }
        let middle = |samples: &Vec<Added>| Added {
            turns: median(samples.iter().map(|sample| sample.turns)),
            bytes: median(samples.iter().map(|sample| sample.bytes)),
        };
        Ok(samples.iter().map(middle).collect())
    }

    /// The steps that all of a crate's constants take, counted in the interpreter's log.
    pub fn steps(&self, items: &str) -> Result<usize> {
        let mut command = self.command(items)?;
        let mut child = command
            .env("RUSTC_LOG", "rustc_const_eval::interpret::step=info")
            .stderr(Stdio::piped())
            .spawn()?;
        let lines = BufReader::new(child.stderr.take().expect("it is piped")).lines();
        let steps = lines
            .map_while(Result::ok)
            .filter(|line| line.ends_with("ConstEvalCounter"))
            .count();
        ensure!(
            child.wait()?.success() && steps > 0,
            "rustc failed, or logged no step"
        );
        Ok(steps)
    }
}

/// An item that compiles `source` to all three projections.
pub fn compile_item(source: &str) -> String {
    format!("const _: wgsl_const::Artifact = wgsl_const::compile({source:?});\n")
}

/// An item that freezes `source` in one step.
pub fn shader_item(source: &str, projections: &str) -> String {
    format!("const _: wgsl_const::Shader = wgsl_const::shader!({source:?}, {projections});\n")
}
