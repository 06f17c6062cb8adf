//! `wesl.toml`. Keys that this tool has no use for are passed over, since other tools add their own.

use super::or_current;
use crate::source;
use crate::status::Failure;
use crate::terminal::plain;
use crate::walk::Globs;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

pub const FILE_NAME: &str = "wesl.toml";
pub const DEFAULT_ROOT: &str = "shaders";
/// The specification's, and the one that tools wrote before it.
const EDITIONS: [&str; 2] = ["2026_pre", "unstable_2025"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    /// The `wesl` crate keeps the settings in this table.
    package: Option<Settings>,
    #[serde(flatten)]
    settings: Settings,
    dependencies: Option<Dependencies>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    edition: Option<String>,
    root: Option<String>,
    include: Option<Vec<String>>,
    exclude: Vec<String>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected \"auto\", or for each name a table with `path` or `package`"
)]
enum Dependencies {
    Auto(Auto),
    Listed(BTreeMap<String, Entry>),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Auto {
    Auto,
}

#[derive(Deserialize)]
struct Entry {
    path: Option<String>,
    package: Option<String>,
}

#[derive(Clone)]
pub enum Dependency {
    /// A folder, as a path from the current one.
    Path(PathBuf),
    /// What a package manager calls it.
    Installed(String),
}

pub struct Manifest {
    /// The canonical path of the folder that it is in.
    pub folder: PathBuf,
    /// The folder of its modules, as a path from the current one.
    pub root: PathBuf,
    pub dependencies: Vec<(String, Dependency)>,
    /// Whether it may use any package that is installed.
    pub is_open: bool,
    include: Option<Globs>,
    exclude: Globs,
}

impl Manifest {
    pub fn read(path: &Path, folder: PathBuf) -> Result<Self, Failure> {
        let invalid = |cause: String| Failure::in_file(path, cause);
        let file: File = toml::from_str(&source::read_settings(path)?)
            .map_err(|cause| Failure::in_file(path, cause))?;
        let settings = file.package.unwrap_or(file.settings);
        if let Some(edition) = settings.edition.filter(|own| !EDITIONS.contains(&&**own)) {
            let (edition, known) = (plain(&edition), EDITIONS[0]);
            return Err(invalid(format!(
                "the edition `{edition}` is unknown; this wgsl-const reads `{known}`"
            )));
        }
        let home = path.parent().unwrap_or(Path::new(""));
        let beside = |relative: &str| {
            let parts = Path::new(relative).components();
            if let Some(Component::RootDir | Component::Prefix(_)) = parts.clone().next() {
                let message = format!("`{}` must be a relative path", plain(relative));
                return Err(invalid(message));
            }
            let parts = parts.filter(|part| *part != Component::CurDir);
            Ok(or_current(&PathBuf::from_iter(home.components().chain(parts))).to_owned())
        };
        let usual = home.join(DEFAULT_ROOT).is_dir().then_some(DEFAULT_ROOT);
        let anchored = |patterns: &[String]| {
            let from_here = |one: &String| format!("/{}", one.strip_prefix("./").unwrap_or(one));
            Globs::new(&Vec::from_iter(patterns.iter().map(from_here)))
                .map_err(|cause| invalid(cause.to_string()))
        };
        let is_open = matches!(file.dependencies, Some(Dependencies::Auto(Auto::Auto)));
        let mut dependencies = Vec::new();
        if let Some(Dependencies::Listed(entries)) = file.dependencies {
            for (name, Entry { path, package }) in entries {
                let dependency = match path {
                    Some(path) => Dependency::Path(beside(&path)?),
                    None => Dependency::Installed(package.unwrap_or_else(|| name.clone())),
                };
                dependencies.push((name, dependency));
            }
        }
        Ok(Self {
            folder,
            root: beside(settings.root.as_deref().or(usual).unwrap_or("."))?,
            dependencies,
            is_open,
            include: settings.include.as_deref().map(anchored).transpose()?,
            exclude: anchored(&settings.exclude)?,
        })
    }

    pub fn excludes(&self, place: &Path) -> bool {
        self.matches(&self.exclude, place)
    }

    pub fn includes(&self, place: &Path) -> bool {
        let include = self.include.as_ref();
        include.is_none_or(|globs| self.matches(globs, place)) && !self.excludes(place)
    }

    fn matches(&self, globs: &Globs, place: &Path) -> bool {
        pathdiff::diff_paths(place, &self.folder).is_some_and(|relative| globs.matches(&relative))
    }
}
