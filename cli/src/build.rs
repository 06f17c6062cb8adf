//! `build`: a tree of shaders into a folder of artifacts and a report.
//!
//! Nothing is written until every path is known. Then each artifact is made and put in place on its
//! own, those that are no longer wanted are removed, and the report is replaced last.

mod config;
mod folder;
mod plan;
mod report;
mod survey;
mod verify;

use crate::args::Build;
use crate::compile::Request;
use crate::diagnostic::{Diagnostic, Summary, Verdict};
use crate::parallel;
use crate::project::Unit;
use crate::source_map::{self, source_map};
use crate::status::{Failure, Status};
use crate::terminal::{self, counted, shown};
use config::Config;
use folder::Folder;
use plan::{Job, Planned};
use report::{Artifact, Report, SourceRecord};
use std::collections::HashSet;
use std::path::Path;
use wgsl_const::runtime::Compiled;

pub fn run(args: &Build) -> Result<Status, Failure> {
    if args.verify {
        return verify::run(&config::out_folder(args)?, &args.batch);
    }
    let config = Config::new(args)?;
    let (found, project) = survey::find(&config)?;
    let sources = survey::survey(&config, &found, &project, &args.batch)?;
    let plan = plan::plan(&config, &sources)?;
    let folder = Folder::open(&config.out, config.force)?;
    let done = parallel::map(&args.batch, "building", &plan, |planned| {
        make(planned, &folder)
    })?;

    let compiled: usize = done.iter().map(|done| done.compiled).sum();
    let (mut records, mut artifacts) = (Vec::new(), Vec::new());
    for done in done {
        print_diagnostics(&done.record, &config.root);
        records.push(done.record);
        artifacts.extend(done.artifacts);
    }
    let current = artifacts.len();
    let removed = retire(&folder, &records, &mut artifacts)?;
    let kept = artifacts.len() - current;
    let summary = Summary::of(records.iter().map(|record| &record.diagnostics[..]));
    let idle = plan
        .iter()
        .zip(&records)
        .filter(|(planned, record)| planned.jobs.is_empty() && record.status == Verdict::Ok);
    let mut line = format!(
        "{}: {compiled} built, {} up to date",
        counted(summary.files, "source"),
        current - compiled
    );
    for (count, what) in [
        (removed, "removed"),
        (idle.count(), "skipped for having no entry point"),
        (summary.failed, "failed"),
        (kept, "kept from an earlier build"),
    ] {
        if count > 0 {
            line += &format!(", {count} {what}");
        }
    }
    let status = summary.status;
    folder.finish(&Report::new(records, artifacts, summary))?;
    if !args.batch.quiet {
        terminal::print(&(line + "\n"))?;
    }
    Ok(status)
}

/// What became of one source.
struct Done {
    record: SourceRecord,
    artifacts: Vec<Artifact>,
    /// How many of those were not up to date.
    compiled: usize,
}

/// Makes a source's artifacts. If any of them does not compile, none is written.
fn make(planned: &Planned<'_>, folder: &Folder) -> Done {
    let mut done = Done {
        record: planned.source.record.clone(),
        artifacts: Vec::new(),
        compiled: 0,
    };
    let Some(unit) = &planned.source.unit else {
        return done;
    };
    let mut fresh = Vec::new();
    for job in &planned.jobs {
        if let Some(artifact) = folder.up_to_date(&job.path, &job.input) {
            let recipe = job.recipe.clone();
            done.artifacts.push(Artifact { recipe, ..artifact });
            continue;
        }
        let request = Request {
            targets: &[job.recipe.target],
            entry: job.recipe.entry.as_deref(),
            overrides: &job.recipe.overrides,
            settings: &job.recipe.settings,
            dialect: job.recipe.dialect,
            debug_info: job.recipe.debug_info,
            glsl: job.recipe.glsl,
            ..Request::default()
        };
        let outcome = request.run(unit);
        match outcome.shader {
            Some(shader) => fresh.push((job, bytes(job, unit, &shader))),
            // The survey has the warnings already.
            None => outcome
                .diagnostics
                .into_iter()
                .for_each(|error| done.fail(error, job)),
        }
    }
    if done.record.status == Verdict::Ok {
        for (job, bytes) in fresh {
            let artifact = job.artifact(&bytes);
            match folder.put(&artifact, &bytes) {
                Ok(()) => {
                    done.artifacts.push(artifact);
                    done.compiled += 1;
                }
                Err(failure) => done.fail(failure.into(), job),
            }
        }
    }
    done
}

fn bytes(job: &Job, unit: &Unit<'_>, shader: &Compiled) -> Vec<u8> {
    let code = job.recipe.target.bytes(shader, job.recipe.for_naga);
    if !job.recipe.source_map {
        return code;
    }
    let sources = Vec::from_iter(shader.source_names().map(|name| unit.find(name)));
    let name = job
        .path
        .rsplit('/')
        .next()
        .and_then(|name| name.strip_suffix(source_map::ENDING));
    source_map(&code, job.recipe.target, name.unwrap_or_default(), &sources)
}

impl Done {
    /// Records an error once, however many artifacts it stops.
    fn fail(&mut self, mut error: Diagnostic, job: &Job) {
        let diagnostics = &mut self.record.diagnostics;
        if !diagnostics.iter().any(|old| old.is_like(&error)) {
            if error.code.is_some() {
                error.rendered += &format!("\n  = note: while making {}", shown(&job.path));
            }
            diagnostics.push(error);
            self.record.status = Verdict::of(diagnostics);
        }
    }
}

/// Settles the earlier artifacts that this run did not make. Those of a source that failed, or that
/// could not be reached, join `artifacts` as outdated. The rest are removed, and counted.
fn retire(
    folder: &Folder,
    sources: &[SourceRecord],
    artifacts: &mut Vec<Artifact>,
) -> Result<usize, Failure> {
    let failed: HashSet<&Path> = sources
        .iter()
        .filter(|source| source.status != Verdict::Ok)
        .map(|source| Path::new(&source.path))
        .collect();
    let current: HashSet<String> = artifacts
        .iter()
        .map(|artifact| artifact.path.clone())
        .collect();
    let mut removed = 0;
    for path in folder
        .earlier_paths()
        .filter(|&path| !current.contains(path))
    {
        match folder.intact(path) {
            Some(old)
                if Path::new(&old.recipe.source)
                    .ancestors()
                    .any(|part| failed.contains(part)) =>
            {
                artifacts.push(Artifact {
                    outdated: true,
                    ..old.clone()
                });
            }
            Some(_) => removed += usize::from(folder.remove(path, &current)?),
            None => folder.disown(path),
        }
    }
    Ok(removed)
}

/// The report names sources relative to `root`, so that it is the same wherever the build runs.
/// A terminal needs the path from the current folder.
fn print_diagnostics(source: &SourceRecord, root: &Path) {
    let prefix = shown(root.join(""));
    for diagnostic in &source.diagnostics {
        let lines = diagnostic.rendered.lines().map(|line| {
            let mut marks = ["--> ", "= note: imported from "].into_iter();
            match marks.find(|mark| line.trim_start().starts_with(mark)) {
                Some(mark) => line.replacen(mark, &format!("{mark}{prefix}"), 1),
                None => line.into(),
            }
        });
        terminal::tell(&(terminal::paint(&lines.collect::<Vec<_>>().join("\n")) + "\n"));
    }
}
