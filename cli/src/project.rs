//! The packages of a run, and which of them a file belongs to.
//!
//! Modules are read only inside the folders that the command names, wherever links or a `wesl.toml`
//! may point.

mod manifest;
mod package;
mod unit;

pub use manifest::FILE_NAME as MANIFEST;
pub use unit::Unit;

use crate::args::Inputs;
use crate::diagnostic::Diagnostic;
use crate::source::{Source, has_ending, is_stream};
use crate::status::{Failure, refuse};
use crate::terminal::{path_text, plain, shown};
use crate::walk::{Found, outside};
use manifest::{Dependency, Manifest};
use package::{Module, Origin, Package};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Beside one of these, a folder `shaders` is a package even with no manifest.
const HOST_MANIFESTS: [&str; 3] = ["Cargo.toml", "package.json", "deno.json"];

#[derive(Default)]
pub struct Project {
    /// The folders that may be read, as canonical paths.
    given: Vec<PathBuf>,
    packages: Vec<Package>,
    /// Each `--package`, with its place in `packages`.
    named: Vec<(String, usize)>,
    prepended: Vec<Source>,
    /// The canonical paths of those.
    prepended_paths: Vec<PathBuf>,
    /// Whether the command says anything that only WESL has.
    expects_wesl: bool,
    places: Places,
}

/// What a build adds. Both are canonical paths.
#[derive(Default)]
pub struct Places {
    /// The folder that files are named relative to, in place of the current one.
    pub base: Option<PathBuf>,
    /// A folder that holds no modules.
    pub avoided: Option<PathBuf>,
}

fn canonical(path: &Path) -> Result<PathBuf, Failure> {
    fs::canonicalize(or_current(path)).map_err(Failure::io("read", path))
}

pub fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    }
}

impl Project {
    /// `folders` are those that the command searches.
    pub fn new(
        inputs: &Inputs,
        folders: &[&Path],
        has_settings: bool,
        places: Places,
    ) -> Result<Self, Failure> {
        let named = inputs.packages.iter().map(|package| &*package.folder);
        let given = named.chain(folders.iter().copied()).map(canonical);
        let mut project = Self {
            given: given.collect::<Result<_, _>>()?,
            expects_wesl: has_settings || !inputs.packages.is_empty(),
            places,
            ..Self::default()
        };
        for given in &inputs.packages {
            let (name, folder) = (&given.name, &given.folder);
            if !folder.is_dir() {
                refuse!("{} is not a folder, so not a package", shown(folder));
            }
            let package = project.open(folder, Origin::Named)?;
            match project.find_named(name) {
                Some(other) if other != package => {
                    refuse!("the package `{}` is given two folders", plain(name))
                }
                _ => project.named.push((name.clone(), package)),
            }
        }
        for path in &inputs.prepended {
            let bytes = crate::source::read_bytes(path).map_err(Failure::io("read", path))?;
            let real = fs::canonicalize(path).unwrap_or_else(|_| path.clone());
            if !project.prepended_paths.contains(&real) {
                let source = Source::decode(project.name(path, &real), bytes)
                    .map_err(|fault| Failure::in_file(path, fault.message));
                project.prepended.push(source?);
                project.prepended_paths.push(real);
            }
        }
        Ok(project)
    }

    fn find_named(&self, name: &str) -> Option<usize> {
        let found = self.named.iter().find(|(own, _)| own == name);
        found.map(|&(_, package)| package)
    }

    fn is_given(&self, real: &Path) -> bool {
        self.given.iter().any(|folder| real.starts_with(folder))
    }

    /// What diagnostics call the file at `path`, whose canonical path is `real`.
    fn name(&self, path: &Path, real: &Path) -> String {
        let base = self.places.base.as_ref();
        match base.and_then(|base| pathdiff::diff_paths(real, base)) {
            Some(relative) => {
                Vec::from_iter(relative.iter().map(Path::new).map(path_text)).join("/")
            }
            None => path_text(path),
        }
    }

    /// The canonical form of a path, if it may be read.
    fn confined(&self, path: &Path) -> Result<PathBuf, Failure> {
        let real = canonical(path)?;
        if !self.is_given(&real) {
            return Err(Failure::io("read", path)(outside()));
        }
        Ok(real)
    }

    /// Takes on the package that `folder` is, or that its manifest describes, and those it needs.
    fn open(&mut self, folder: &Path, origin: Origin) -> Result<usize, Failure> {
        let file = folder.join(MANIFEST);
        let manifest = if file.is_file() {
            self.confined(&file)?;
            Some(Manifest::read(&file, canonical(folder)?)?)
        } else {
            None
        };
        let path = manifest.as_ref().map_or(folder, |manifest| &manifest.root);
        let package = Package::new(path.into(), self.confined(path)?, origin);
        let known = self
            .packages
            .iter()
            .position(|old| old.root == package.root);
        let number = known.unwrap_or_else(|| {
            self.packages.push(package);
            self.packages.len() - 1
        });
        let package = &mut self.packages[number];
        package.origin = package.origin.max(origin);
        let Some(manifest) = manifest.filter(|_| package.manifest.is_none()) else {
            return Ok(number);
        };
        let dependencies = manifest.dependencies.clone();
        package.manifest = Some(manifest);
        for (name, dependency) in dependencies {
            if let Dependency::Path(path) = dependency
                && self.confined(&path).is_ok()
            {
                let needed = self.open(&path, Origin::Described)?;
                self.packages[number].needs.push((name, needed));
            }
        }
        Ok(number)
    }

    /// Takes on the packages of what was `found` in `folder`, and drops the files that are no
    /// shaders of their own: those that a manifest leaves out, and those that are prepended.
    pub fn explore(&mut self, folder: &Path, found: &mut Vec<Found>) -> Result<(), Failure> {
        let real = canonical(folder)?;
        let above = found
            .iter()
            .flat_map(|found| found.relative.ancestors().skip(1));
        for relative in BTreeSet::from_iter(above) {
            let home = folder.join(relative);
            if home.join(MANIFEST).is_file() {
                self.open(&home, Origin::Described)?;
            }
        }
        let has_wesl = found
            .iter()
            .any(|found| has_ending(&found.relative, "wesl"));
        if (has_wesl || self.expects_wesl) && !folder.join(MANIFEST).is_file() {
            self.open(folder, Origin::Implied)?;
            let usual = folder.join(manifest::DEFAULT_ROOT);
            if HOST_MANIFESTS
                .iter()
                .any(|name| folder.join(name).is_file())
                && self.confined(&usual).is_ok_and(|usual| usual.is_dir())
            {
                self.open(&usual, Origin::Implied)?;
            }
        }
        found.retain(|found| {
            let place = real.join(&found.relative);
            let manifests = self.packages.iter().filter_map(|one| one.manifest.as_ref());
            let nearest = manifests
                .filter(|manifest| place.starts_with(&manifest.folder))
                .max_by_key(|manifest| manifest.folder.as_os_str().len());
            !self.prepended_paths.contains(&place)
                && nearest.is_none_or(|manifest| self.leaves_in(manifest, &place))
        });
        Ok(())
    }

    /// Whether a file under a manifest is a module, or else plain WGSL that it says nothing of.
    fn leaves_in(&self, manifest: &Manifest, place: &Path) -> bool {
        match self.owner(place).map(|owner| &self.packages[owner]) {
            Some(owner) if owner.origin != Origin::Implied => owner.lists(place),
            _ => !manifest.excludes(place) && !has_ending(place, "wesl"),
        }
    }

    /// The innermost package around a place. One that is only implied gives way to any other.
    fn owner(&self, place: &Path) -> Option<usize> {
        let around =
            (0..self.packages.len()).filter(|&n| place.starts_with(&self.packages[n].root));
        around.max_by_key(|&number| {
            let Package { origin, root, .. } = &self.packages[number];
            (*origin != Origin::Implied, root.as_os_str().len())
        })
    }

    /// Where a file that a search has found is: under the folder, whatever links lead to it. Fails
    /// for a module that is outside the given folders.
    pub fn locate(&self, folder: &Path, relative: &Path) -> Result<PathBuf, Failure> {
        let place = canonical(folder)?.join(relative);
        if self.owner(&place).is_some() {
            self.confined(&folder.join(relative))?;
        }
        Ok(place)
    }

    /// Reads a file that the command names, or standard input.
    pub fn read_named(&self, path: &Path, stdin_name: &Path) -> Result<Unit<'_>, Box<Diagnostic>> {
        let source = Source::read(path, stdin_name)?;
        let path = if is_stream(path) { stdin_name } else { path };
        let is_unnamed = path == Path::new(crate::source::STDIN_NAME);
        Ok(self.unit(source, place_of(path).filter(|_| !is_unnamed).as_deref())?)
    }

    /// The packages that a module of `owner` can name: the command's, and all that any one needs.
    fn visible(&self, owner: Option<usize>) -> Result<Vec<(&str, usize)>, Failure> {
        let mut visible = Vec::from_iter(self.named.iter().map(|(name, n)| (&**name, *n)));
        let mut pending = Vec::from_iter(visible.iter().map(|&(_, number)| number).chain(owner));
        while let Some(number) = pending.pop() {
            let package = &self.packages[number];
            let installed = package.dependencies().filter_map(|(name, dependency)| {
                let Dependency::Installed(published) = dependency else {
                    return None;
                };
                Some((name, self.find_named(published)?))
            });
            let local = package.needs.iter().map(|(name, needed)| (name, *needed));
            for (name, needed) in local.chain(installed) {
                match visible.iter().find(|(own, _)| own == name) {
                    Some(&(_, other)) if other != needed && self.find_named(name).is_none() => {
                        refuse!(
                            "the package `{}` is both {} and {}; choose one with --package",
                            plain(name),
                            shown(&self.packages[other].path),
                            shown(&self.packages[needed].path)
                        )
                    }
                    Some(_) => {}
                    None => {
                        visible.push((name, needed));
                        pending.push(needed);
                    }
                }
            }
        }
        Ok(visible)
    }

    fn modules(&self, package: usize) -> &[Module] {
        self.packages[package].modules(self)
    }
}

/// Where a file that the command names is. It need not exist, and may itself be a link.
pub fn place_of(path: &Path) -> Option<PathBuf> {
    Some(canonical(path.parent()?).ok()?.join(path.file_name()?))
}
