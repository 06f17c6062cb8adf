//! Finding the shaders in a folder, in the order of their names. What cannot be read is listed with
//! the reason, never passed over.

use crate::status::Failure;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const DEFAULT_INCLUDE: &str = "*.[wW][gGeE][sS][lL]";
const MODULES: &str = "*.w[ge]sl";

/// Patterns over paths relative to a folder. As in .gitignore, one without a `/` matches at any
/// depth, and one that matches a folder matches everything in it.
pub struct Globs(GlobSet);

impl Globs {
    pub fn new(patterns: &[impl AsRef<str>]) -> Result<Self, Failure> {
        let invalid = |cause: globset::Error| Failure::Usage(format!("invalid pattern: {cause}"));
        let glob = |text: &str| {
            GlobBuilder::new(text)
                .literal_separator(true)
                .build()
                .map_err(invalid)
        };
        let mut set = GlobSetBuilder::new();
        for pattern in patterns.iter().map(AsRef::as_ref) {
            // On its own first, so that an error quotes what was written.
            glob(pattern)?;
            let pattern = pattern.trim_end_matches('/');
            let anchored = match pattern.strip_prefix("./").or(pattern.strip_prefix('/')) {
                Some(rest) => rest.to_owned(),
                None if pattern.contains('/') => pattern.to_owned(),
                None => format!("**/{pattern}"),
            };
            set.add(glob(&anchored)?)
                .add(glob(&format!("{anchored}/**"))?);
        }
        set.build().map(Self).map_err(invalid)
    }

    pub fn matches(&self, relative: &Path) -> bool {
        self.0.is_match(relative)
    }
}

/// Which files of a folder are shaders.
pub struct Selection {
    include: Globs,
    exclude: Globs,
    /// For a message: the include patterns as written.
    pub wanted: String,
    /// The canonical paths of the folders that links may lead into, if they may not lead anywhere.
    bounds: Option<Vec<PathBuf>>,
}

/// A shader, or a file or folder that should have been read and cannot be.
pub struct Found {
    /// Relative to the folder that was searched.
    pub relative: PathBuf,
    pub fault: Option<io::Error>,
}

impl Selection {
    pub fn new(include: &[String], exclude: &[String]) -> Result<Self, Failure> {
        let (include, wanted) = match include {
            [] => (Globs::new(&[DEFAULT_INCLUDE])?, "*.wgsl or *.wesl".into()),
            _ => (Globs::new(include)?, include.join(" or ")),
        };
        let exclude = Globs::new(exclude)?;
        Ok(Self {
            include,
            exclude,
            wanted,
            bounds: None,
        })
    }

    /// The files that can be modules, as far as they are inside `bounds`.
    pub fn modules(bounds: Vec<PathBuf>) -> Self {
        Self {
            bounds: Some(bounds),
            ..Self::new(&[MODULES.into()], &[]).expect("the pattern is valid")
        }
    }

    fn is_out_of_bounds(&self, entry: &DirEntry) -> bool {
        let is_within = |bounds: &[PathBuf]| {
            fs::canonicalize(entry.path())
                .is_ok_and(|real| bounds.iter().any(|bound| real.starts_with(bound)))
        };
        entry.path_is_symlink() && !self.bounds.as_deref().is_none_or(is_within)
    }

    /// Searches `root`, following links. It leaves out hidden names, links that lead back to a
    /// folder above them, and whatever lies in `avoided`, which is a canonical path.
    pub fn search(&self, root: &Path, avoided: Option<&Path>) -> Vec<Found> {
        let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let is_left_out = |path: &Path| is_hidden(path) || self.exclude.matches(&relative(path));
        let is_avoided = |entry: &DirEntry| {
            (entry.file_type().is_dir() || entry.path_is_symlink())
                && avoided.is_some_and(|avoided| {
                    fs::canonicalize(entry.path()).is_ok_and(|real| real.starts_with(avoided))
                })
        };
        let entries = WalkDir::new(root).follow_links(true).into_iter();
        let mut found: Vec<_> = entries
            .filter_entry(|entry| {
                let leads_out = entry.file_type().is_dir() && self.is_out_of_bounds(entry);
                entry.depth() == 0 || !(is_left_out(entry.path()) || is_avoided(entry) || leads_out)
            })
            .filter_map(|entry| match entry {
                Ok(entry) => {
                    let (kind, relative) = (entry.file_type(), relative(entry.path()));
                    let fault = match self.is_out_of_bounds(&entry) {
                        true => Some(outside()),
                        false => (!kind.is_file()).then(|| io::Error::other("not a regular file")),
                    };
                    (!kind.is_dir() && self.include.matches(&relative))
                        .then_some(Found { relative, fault })
                }
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let relative = relative(&path);
                    let matters = path == root
                        || !is_left_out(&path)
                            && (path.is_dir() || self.include.matches(&relative));
                    // Only a loop has no I/O error.
                    let fault = Some(error.into_io_error()?);
                    matters.then_some(Found { relative, fault })
                }
            })
            .collect();
        found.sort_by(|a, b| a.relative.cmp(&b.relative));
        found
    }
}

/// Why a module is not read.
pub fn outside() -> io::Error {
    io::Error::other("it leads outside the folders that were given; add that folder with --package")
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
