//! `check --watch`: checks again whenever a file that bears on the result changes.

use crate::args::Check;
use crate::project::{MANIFEST, or_current, place_of};
use crate::source::{has_ending, is_stream};
use crate::status::{Failure, Status, refuse};
use crate::terminal::{self, shown};
use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind, RemoveKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

/// An editor saves in several steps. They count as one change unless they are this far apart.
const SETTLING: Duration = Duration::from_millis(50);

/// Ends only by a signal, or if nothing can be watched any more.
pub fn run(args: &Check) -> Result<Status, Failure> {
    if args.paths.iter().any(|path| is_stream(path)) {
        refuse!("standard input cannot be watched; name a file or a folder");
    }
    let mut folders = super::folders(args);
    let named = args.paths.iter().chain(&args.wesl.inputs.prepended);
    let named = named.filter(|path| !folders.contains(&path.as_path()));
    let named = Vec::from_iter(named);
    folders.extend(args.wesl.inputs.packages.iter().map(|one| &*one.folder));
    loop {
        // Set up anew for each run and before it, since a folder may have been replaced.
        let files = named
            .iter()
            .flat_map(|path| [place_of(path), fs::canonicalize(path).ok()]);
        let files = Vec::from_iter(files.flatten());
        let (sender, changes) = mpsc::channel();
        let (watched, takes_any) = (files.clone(), !args.patterns.include.is_empty());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| matters(&event, &watched, takes_any)) {
                _ = sender.send(());
            }
        })
        .map_err(|cause| Failure::Usage(format!("cannot watch files: {cause}")))?;
        // A file's folder, since saving often replaces the file.
        for folder in files.iter().filter_map(|file| file.parent()) {
            watch(&mut watcher, folder, RecursiveMode::NonRecursive)?;
        }
        for folder in &folders {
            watch(&mut watcher, folder, RecursiveMode::Recursive)?;
        }

        terminal::tell("wgsl-const: checking\n");
        if let Err(failure) = super::once(args) {
            terminal::error(&failure.to_string());
        }
        terminal::tell("wgsl-const: waiting for changes\n");
        if changes.recv().is_err() {
            refuse!("the files can no longer be watched");
        }
        while changes.recv_timeout(SETTLING).is_ok() {}
    }
}

fn watch(
    watcher: &mut RecommendedWatcher,
    path: &Path,
    mode: RecursiveMode,
) -> Result<(), Failure> {
    let real = fs::canonicalize(or_current(path)).map_err(Failure::io("watch", path))?;
    (watcher.watch(&real, mode))
        .map_err(|cause| Failure::Usage(format!("cannot watch {}: {cause}", shown(path))))
}

fn matters(event: &Event, files: &[PathBuf], takes_any: bool) -> bool {
    let is_input = |path: &PathBuf| {
        takes_any
            || files.contains(path)
            || path.ends_with(MANIFEST)
            || ["wgsl", "wesl"]
                .iter()
                .any(|ending| has_ending(path, ending))
    };
    match event.kind {
        _ if event.need_rescan() => true,
        // Checking opens the files.
        EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write) => false,
        EventKind::Create(CreateKind::Folder) | EventKind::Remove(RemoveKind::Folder) => true,
        EventKind::Modify(ModifyKind::Name(_)) => {
            (event.paths.iter()).any(|path| is_input(path) || path.extension().is_none())
        }
        _ => event.paths.iter().any(is_input),
    }
}
