//! `check`: validates every file, whatever becomes of the others, and reports in the order given.

mod lints;
mod sarif;
mod watch;

pub use lints::Lints;

use crate::args::{Check, CheckFormat};
use crate::compile::Request;
use crate::diagnostic::{Diagnostic, Summary, Tool, Verdict};
use crate::project::{Places, Project};
use crate::source::{Source, is_stream};
use crate::status::{Failure, Status};
use crate::terminal::{self, BOLD, counted, path_text, shown};
use crate::walk::Selection;
use crate::{explain, library, parallel};
use serde::{Serialize, Serializer};
use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

/// The version of the JSON report.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Report<'a> {
    format: &'static str,
    version: u32,
    tool: Tool,
    files: &'a [Checked],
    summary: &'a Summary,
}

#[derive(Serialize)]
struct Checked {
    #[serde(serialize_with = "as_text")]
    path: PathBuf,
    status: Verdict,
    diagnostics: Vec<Diagnostic>,
    #[serde(skip)]
    is_wesl: bool,
}

fn as_text<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path_text(path))
}

/// A file to check, or a path that is already known to give no shader.
struct Input {
    path: PathBuf,
    /// Where it is in its folder, if a search found it.
    place: Option<PathBuf>,
    fault: Option<Diagnostic>,
}

pub fn run(args: &Check) -> Result<Status, Failure> {
    if args.watch {
        return watch::run(args);
    }
    once(args)
}

/// The folders that the command searches.
fn folders(args: &Check) -> Vec<&Path> {
    let paths = args.paths.iter().map(PathBuf::as_path);
    paths
        .filter(|path| !is_stream(path) && path.is_dir())
        .collect()
}

fn once(args: &Check) -> Result<Status, Failure> {
    let (folders, has_settings) = (folders(args), !args.wesl.settings().is_empty());
    let mut project = Project::new(&args.wesl.inputs, &folders, has_settings, Places::default())?;
    let inputs = inputs(args, &mut project)?;
    let mut files = parallel::map(&args.batch, "checking", &inputs, |input| {
        check(input, args, &project)
    })?;
    let modules = files.iter_mut().filter(|file| file.is_wesl);
    lints::settle_flags(modules.map(|file| &mut file.diagnostics));
    for file in &mut files {
        file.status = Verdict::of(&file.diagnostics);
    }
    let summary = Summary::of(files.iter().map(|file| &file.diagnostics[..]));
    match args.format {
        CheckFormat::Text => print_text(&files, &summary, args.batch.quiet)?,
        CheckFormat::Short => print_short(&files)?,
        CheckFormat::Sarif => terminal::print_json(&sarif::log(&files, &summary))?,
        CheckFormat::Json => terminal::print_json(&Report {
            format: "wgsl-const-check",
            version: VERSION,
            tool: Tool::this(),
            files: &files,
            summary: &summary,
        })?,
    }
    Ok(summary.status)
}

/// Every file that the command names, once, however many ways lead to it.
fn inputs(args: &Check, project: &mut Project) -> Result<Vec<Input>, Failure> {
    let selection = Selection::new(&args.patterns.include, &args.patterns.exclude)?;
    let mut inputs = Vec::new();
    for given in &args.paths {
        let path = given.clone();
        if is_stream(given) || !given.is_dir() {
            inputs.push(Input {
                path,
                place: None,
                fault: None,
            });
            continue;
        }
        let mut found = selection.search(given, None);
        project.explore(given, &mut found)?;
        if found.is_empty() {
            let wanted = &selection.wanted;
            let message = format!("no file in {} matches {wanted}", shown(given));
            let fault = Some(Failure::Usage(message).into());
            inputs.push(Input {
                path,
                place: None,
                fault,
            });
        }
        inputs.extend(found.into_iter().map(|found| {
            let path = given.join(&found.relative);
            let place = match found.fault {
                Some(cause) => Err(Failure::io("read", &path)(cause)),
                None => project.locate(given, &found.relative),
            };
            let (place, fault) = match place {
                Ok(place) => (Some(place), None),
                Err(failure) => (None, Some(failure.into())),
            };
            Input { path, place, fault }
        }));
    }
    let mut seen = HashSet::new();
    inputs.retain(|Input { path, .. }| {
        let real = fs::canonicalize(path).ok().filter(|_| !is_stream(path));
        seen.insert(real.unwrap_or_else(|| path.clone()))
    });
    Ok(inputs)
}

fn check(Input { path, place, fault }: &Input, args: &Check, project: &Project) -> Checked {
    let mut request = Request {
        settings: &args.wesl.settings(),
        targets: &args.targets,
        dialect: args.dialect,
        deny_warnings: args.deny_warnings,
        require_naga: args.require_naga,
        glsl: args.glsl,
        lints: Some(&args.lints),
        ..Request::default()
    };
    let unit = match (fault, place) {
        (Some(fault), _) => Err(fault.clone().into()),
        (None, None) => project.read_named(path, &args.stdin_name),
        (None, Some(place)) => Source::read(path, &args.stdin_name)
            .and_then(|source| Ok(project.unit(source, Some(place))?)),
    };
    let is_wesl = unit.as_ref().is_ok_and(|unit| unit.is_wesl());
    let diagnostics = match unit {
        Ok(unit) => {
            if place.is_some() && unit.is_wesl() && !unit.is_joined() {
                if !request.targets.is_empty() && !library::is_shader(&unit) {
                    request.targets = &[];
                }
                request.is_lenient = request.targets.is_empty();
            }
            request.run(&unit).diagnostics
        }
        Err(error) => vec![*error],
    };
    Checked {
        path: if is_stream(path) {
            &args.stdin_name
        } else {
            path
        }
        .clone(),
        status: Verdict::of(&diagnostics),
        diagnostics,
        is_wesl,
    }
}

fn print_short(files: &[Checked]) -> Result<(), Failure> {
    let lines = files.iter().flat_map(|file| {
        let shader = path_text(&file.path);
        (file.diagnostics.iter()).map(move |diagnostic| diagnostic.short(&shader))
    });
    terminal::print(&lines.collect::<String>())
}

/// Findings are the command's output. Trouble with a file goes to standard error.
fn print_text(files: &[Checked], summary: &Summary, quiet: bool) -> Result<(), Failure> {
    for file in files {
        for diagnostic in &file.diagnostics {
            match file.status {
                Verdict::IoError => terminal::tell(&diagnostic.painted()),
                _ => terminal::print(&diagnostic.painted())?,
            }
        }
    }
    if quiet {
        return Ok(());
    }
    let mut text = String::new();
    let mut counts: Vec<_> = summary.by_code.iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    for (code, count) in counts {
        let title = explain::find(code).map_or("", |entry| entry.title);
        _ = writeln!(text, "{count:>6}  {BOLD}{code}{BOLD:#}  {title}");
    }
    _ = writeln!(
        text,
        "checked {}: {} passed, {} failed, {}",
        counted(summary.files, "file"),
        summary.files - summary.failed,
        summary.failed,
        counted(summary.warnings, "warning"),
    );
    terminal::print(&text)
}
