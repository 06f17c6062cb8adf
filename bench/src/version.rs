//! A version of the compiler, from a commit or the working tree, and a folder for what is made of it.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The compiler's sources, from the root of the repository.
const SOURCES: &str = "wgsl-const/src";

/// Which versions to measure.
#[derive(clap::Args)]
pub struct Versions {
    /// The commit to compare with.
    #[arg(long)]
    base: Option<String>,
    /// The commit to measure, instead of the working tree.
    #[arg(long)]
    commit: Option<String>,
    /// Where commits' builds and results are kept, instead of `target/bench`.
    #[arg(long)]
    cache: Option<PathBuf>,
}

impl Versions {
    /// The version to compare with, if one is named.
    pub fn base(&self) -> Result<Option<Version>> {
        self.base.as_deref().map(|at| self.at(at)).transpose()
    }

    /// The version to measure.
    pub fn measured(&self) -> Result<Version> {
        match &self.commit {
            Some(commit) => self.at(commit),
            None => Version::working_tree(),
        }
    }

    fn at(&self, commit: &str) -> Result<Version> {
        let tree = text(git()?.args(["rev-parse", &format!("{commit}:{SOURCES}")]))?;
        let cache = match &self.cache {
            Some(cache) => std::path::absolute(cache)?,
            None => scratch()?,
        };
        Version::new(commit, cache.join(stamp(&tree)?), tree)
    }
}

/// The compiler's sources at one moment.
pub struct Version {
    pub name: String,
    /// The id that git gives the sources.
    tree: String,
    folder: PathBuf,
}

impl Version {
    fn new(name: &str, folder: PathBuf, tree: String) -> Result<Self> {
        fs::create_dir_all(&folder)?;
        let name = name.to_owned();
        Ok(Self { name, tree, folder })
    }

    /// The sources as they are now, committed or not. What was made of earlier ones is dropped.
    fn working_tree() -> Result<Self> {
        let temporary = tempfile::tempdir()?;
        let index = temporary.path().join("index");
        text(git()?.env("GIT_INDEX_FILE", &index).args(["add", SOURCES]))?;
        let write_tree = ["write-tree", &format!("--prefix={SOURCES}")];
        let tree = text(git()?.env("GIT_INDEX_FILE", &index).args(write_tree))?;
        let parent = scratch()?.join("working-tree");
        let folder = parent.join(stamp(&tree)?);
        if parent.exists() && !folder.exists() {
            fs::remove_dir_all(parent)?;
        }
        Self::new("working tree", folder, tree)
    }

    /// The file or folder called `name`, which `make` writes unless an earlier run did.
    pub fn cached(&self, name: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let lock = File::create(self.folder.join(format!("{name}.lock")))?;
        lock.lock()?;
        let path = self.folder.join(name);
        if !path.exists() {
            let unfinished = tempfile::tempdir_in(&self.folder)?;
            let made = unfinished.path().join(name);
            make(&made).with_context(|| format!("with the compiler of {}", self.name))?;
            fs::rename(made, &path)?;
        }
        Ok(path)
    }

    /// The argument of `--extern` for the library, built as the dev profile does it.
    pub fn library(&self, features: &[&str]) -> Result<String> {
        let name = format!("libwgsl_const{}.rlib", features.concat());
        let library = self.cached(&name, |library| {
            let sources = tempfile::tempdir()?;
            let archive = sources.path().join("sources.tar");
            text(git()?.args(["archive", &self.tree, "-o"]).arg(&archive))?;
            let mut tar = Command::new("tar");
            text(tar.current_dir(&sources).arg("-xf").arg(&archive))?;
            let mut build = rustc();
            build.current_dir(&sources).arg("lib.rs");
            build.args(["--crate-type=rlib", "--crate-name=wgsl_const"]);
            // The folder's name would otherwise be in the library, and move the counts.
            build.arg(format!("--remap-path-prefix={}=", sources.path().display()));
            build.args(features.iter().map(|on| format!("--cfg=feature={on:?}")));
            text(build.arg("-o").arg(library)).map(drop)
        })?;
        Ok(format!("wgsl_const={}", library.display()))
    }
}

/// The folder for this repository's results.
pub fn scratch() -> Result<PathBuf> {
    Ok(repository()?.join("target/bench"))
}

fn repository() -> Result<PathBuf> {
    text(Command::new("git").args(["rev-parse", "--show-toplevel"])).map(PathBuf::from)
}

fn git() -> Result<Command> {
    let mut git = Command::new("git");
    git.current_dir(repository()?);
    Ok(git)
}

pub fn rustc() -> Command {
    let mut rustc = Command::new("rustc");
    rustc.arg("--edition=2024");
    rustc
}

/// A name for these sources under this toolchain.
fn stamp(tree: &str) -> Result<String> {
    Ok(digest((tree, text(rustc().arg("--version"))?)))
}

/// A file name that stands for `value`.
pub fn digest(value: impl Hash) -> String {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    format!("{:016x}", hasher.hash_one(value))
}

/// What a command that must succeed prints.
pub fn text(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command
        .output()
        .with_context(|| format!("cannot run {program}"))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{messages}");
    Ok(String::from_utf8(output.stdout)?.trim_end().to_owned())
}
