//! Finds a source's file, and tells when a file may have changed.
//!
//! A system allows few watchers, so the process has one. It watches folders, since an editor may
//! save by putting a new file in the old one's place.

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};
use wgsl_const::Source;

/// How long after a change a file is taken to be written in full.
const SETTLING: Duration = Duration::from_millis(50);

static LAST_CHANGE: LazyLock<Mutex<Instant>> = LazyLock::new(|| Mutex::new(Instant::now()));

static WATCHER: LazyLock<notify::Result<Mutex<RecommendedWatcher>>> = LazyLock::new(|| {
    let note = |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            *LAST_CHANGE.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        }
    };
    notify::recommended_watcher(note).map(Mutex::new)
});

/// When a watched folder last changed, unless that may still be going on.
pub(super) fn last_settled_change() -> Option<Instant> {
    let last = *LAST_CHANGE.lock().unwrap_or_else(PoisonError::into_inner);
    (last.elapsed() >= SETTLING).then_some(last)
}

/// Starts to watch the file that `source` was read from, if it has one, and gives its path.
pub(super) fn watch(source: Source<'_>) -> Result<Option<PathBuf>, String> {
    let Some((package, rust_file)) = source.included_in() else {
        return Ok(None);
    };
    // rustc names a file from the workspace's root, which is the package's folder or one above it.
    let beside = |root: &Path| {
        let rust_file = Some(root.join(rust_file)).filter(|file| file.is_file())?;
        rust_file.with_file_name(source.name()).canonicalize().ok()
    };
    let path = (Path::new(package).ancestors().find_map(beside))
        .ok_or_else(|| format!("`{}` is no longer beside `{rust_file}`", source.name()))?;
    let watcher = WATCHER.as_ref().map_err(ToString::to_string)?;
    (watcher.lock().unwrap_or_else(PoisonError::into_inner))
        .watch(path.parent().unwrap_or(&path), RecursiveMode::NonRecursive)
        .map_err(|error| error.to_string())?;
    Ok(Some(path))
}
