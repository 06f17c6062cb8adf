//! A folder of modules, which is read when a shader first may import from it.

use super::manifest::{Dependency, Manifest};
use super::{MANIFEST, Project};
use crate::diagnostic::Diagnostic;
use crate::source::{self, Source};
use crate::status::Failure;
use crate::terminal::path_text;
use crate::walk::{Found, Selection};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// The text of a module that cannot be read. The compiler stops at it if a shader gets there.
const UNREADABLE: &str = "$";

/// Why a folder is a package, from the weakest reason up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// It is searched for shaders.
    Implied,
    /// A manifest says so.
    Described,
    /// `--package` says so.
    Named,
}

pub struct Package {
    /// The folder of its modules, as the command spells it.
    pub path: PathBuf,
    /// The same as a canonical path.
    pub root: PathBuf,
    pub origin: Origin,
    pub manifest: Option<Manifest>,
    /// The dependencies that are in the given folders, each with its place among the packages.
    pub needs: Vec<(String, usize)>,
    modules: OnceLock<Vec<Module>>,
}

pub struct Module {
    /// As [`module_path`] gives it.
    pub path: String,
    pub source: Source,
    /// Why the source is only a stand-in.
    pub fault: Option<Diagnostic>,
}

/// The path that the compiler knows a file of a package by. A name that no import can spell gets a
/// `-` for each character that the path of a root cannot hold.
pub fn module_path(relative: &Path) -> String {
    let parts = Vec::from_iter(relative.iter().map(Path::new).map(path_text));
    let path = parts.join("/");
    let (stem, ending) = match path.rsplit_once('.') {
        Some((stem, ending @ ("wesl" | "wgsl"))) => (stem, ending),
        _ => (&*path, "wesl"),
    };
    format!("{}.{ending}", stem.replace(['.', ':'], "-"))
}

impl Package {
    pub fn new(path: PathBuf, root: PathBuf, origin: Origin) -> Self {
        Self {
            path,
            root,
            origin,
            manifest: None,
            needs: Vec::new(),
            modules: OnceLock::new(),
        }
    }

    pub fn dependencies(&self) -> impl Iterator<Item = (&String, &Dependency)> {
        let listed = self.manifest.iter().flat_map(|one| &one.dependencies);
        listed.map(|(name, dependency)| (name, dependency))
    }

    /// Whether a file under its root is a module of it.
    pub fn lists(&self, place: &Path) -> bool {
        let mut between = (place.ancestors().skip(1)).take_while(|&folder| folder != self.root);
        let manifest = self.manifest.as_ref();
        let is_foreign = |folder: &Path| {
            manifest.is_none_or(|own| own.folder != folder) && folder.join(MANIFEST).is_file()
        };
        manifest.is_none_or(|own| own.includes(place)) && !between.any(is_foreign)
    }

    pub fn modules(&self, project: &Project) -> &[Module] {
        self.modules.get_or_init(|| {
            let selection = Selection::modules(project.given.clone());
            let found = selection.search(&self.root, project.places.avoided.as_deref());
            let listed =
                (found.into_iter()).filter(|one| self.lists(&self.root.join(&one.relative)));
            listed.map(|found| self.read(found, project)).collect()
        })
    }

    fn read(&self, Found { relative, fault }: Found, project: &Project) -> Module {
        let path = self.path.join(&relative);
        let name = project.name(&path, &self.root.join(&relative));
        let read = fault
            .map_or_else(|| source::read_bytes(&path), Err)
            .map_err(|cause| Box::from(Failure::io("read", &path)(cause)))
            .and_then(|bytes| Source::decode(name.clone(), bytes));
        let (text, fault) = match read {
            Ok(source) => (source.text, None),
            Err(fault) => (UNREADABLE.into(), Some(*fault)),
        };
        Module {
            path: module_path(&relative),
            source: Source { name, text },
            fault,
        }
    }
}
