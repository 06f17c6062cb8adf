//! The first pass of a build: reads and validates every source, and writes nothing.

use super::config::{Config, Variant};
use super::folder::WORK_FOLDER;
use super::report::{self, Entry, Import, Override, Report, SourceRecord, portable, sha256};
use crate::args::Batch;
use crate::compile::Request;
use crate::diagnostic::{Diagnostic, Severity, Tool, Verdict};
use crate::project::{Places, Project, Unit, or_current, place_of};
use crate::source::{self, Source};
use crate::status::{Failure, refuse};
use crate::terminal::{path_text, shown, to_json};
use crate::walk::Found;
use crate::wesl::Settings;
use crate::{library, parallel};
use std::collections::{BTreeSet, HashMap};
use std::{fs, io};
use wgsl_const::runtime::Compiled;

pub struct Surveyed<'a> {
    pub record: SourceRecord,
    /// What was hashed and validated. None if the source has failed.
    pub unit: Option<Unit<'a>>,
    /// One for each variant that gives artifacts.
    pub forms: Vec<Form<'a>>,
}

/// What a source is in one variant, since flags can change all of it.
pub struct Form<'a> {
    pub variant: Option<&'a Variant>,
    pub settings: &'a Settings,
    pub entries: Vec<Entry>,
    pub overrides: Vec<Override>,
    /// A hash of the files that it reads.
    pub sha256: Option<String>,
}

/// The sources, and the packages that they can import from.
pub fn find(config: &Config) -> Result<(Vec<Found>, Project), Failure> {
    let avoided = fs::canonicalize(&config.out).ok();
    let places = Places {
        base: fs::canonicalize(or_current(&config.root)).ok(),
        avoided: avoided.clone(),
    };
    let folders = Vec::from_iter(config.only.is_none().then_some(&*config.root));
    let mut project = Project::new(&config.inputs, &folders, config.has_settings(), places)?;
    if let Some(name) = &config.only {
        let (relative, fault) = (name.clone(), None);
        return Ok((vec![Found { relative, fault }], project));
    }
    let mut found = config.selection.search(&config.root, avoided.as_deref());
    project.explore(&config.root, &mut found)?;
    if found.is_empty() {
        refuse!(
            "no file in {} matches {}",
            shown(&config.root),
            config.selection.wanted
        );
    }
    Ok((found, project))
}

pub fn survey<'a>(
    config: &'a Config,
    found: &[Found],
    project: &'a Project,
    batch: &Batch,
) -> Result<Vec<Surveyed<'a>>, Failure> {
    let report = Report::read(&config.out, config.force)?;
    refuse_hidden_sources(config)?;
    // A report does not say whether its sources were held to what naga has.
    let is_trusted = !config.force && !config.require_naga;
    let clean: HashMap<&str, &SourceRecord> = report
        .iter()
        .filter(|report| is_trusted && report.tool == Tool::this())
        .flat_map(|report| &report.sources)
        .filter(|record| record.diagnostics.is_empty() && record.dialect == config.dialect)
        .filter(|record| record.imports.is_none())
        .map(|record| (record.path.as_str(), record))
        .collect();
    parallel::map(batch, "checking", found, |found| {
        let mut record = SourceRecord {
            path: portable(&found.relative).unwrap_or_else(|| path_text(&found.relative)),
            dialect: config.dialect,
            status: Verdict::Ok,
            size: None,
            sha256: None,
            entries: None,
            overrides: None,
            imports: None,
            diagnostics: Vec::new(),
        };
        let unit = read(config, project, found, &mut record)
            .map_err(|error| record.diagnostics.push(*error))
            .ok();
        let forms = match (&unit, clean.get(record.path.as_str())) {
            (None, _) => Vec::new(),
            (Some(unit), _) if !unit.is_alone() => validate_each(config, unit, &mut record),
            (Some(_), Some(&earlier)) if earlier.sha256 == record.sha256 => {
                record = earlier.clone();
                plain_forms(config, &record)
            }
            (Some(unit), _) => {
                let outcome = request(config).run(unit);
                record.diagnostics = outcome.diagnostics;
                (record.entries, record.overrides) = outcome.shader.as_ref().map(interface).unzip();
                plain_forms(config, &record)
            }
        };
        record.status = Verdict::of(&record.diagnostics);
        let unit = unit.filter(|_| record.status == Verdict::Ok);
        Surveyed {
            record,
            unit,
            forms,
        }
    })
}

/// The search leaves the output folder out, so one that no build has used must hold no source.
fn refuse_hidden_sources(config: &Config) -> Result<(), Failure> {
    let is_used = [report::FILE_NAME, WORK_FOLDER]
        .iter()
        .any(|name| config.out.join(name).exists());
    let Ok(out) = fs::canonicalize(&config.out) else {
        return Ok(());
    };
    if is_used || config.only.is_some() {
        return Ok(());
    }
    let found = config.selection.search(&config.root, None);
    let mut paths = found.iter().map(|found| config.root.join(&found.relative));
    match paths.find(|path| fs::canonicalize(path).is_ok_and(|path| path.starts_with(&out))) {
        Some(source) => refuse!(
            "the output folder {} holds the source {}; give the artifacts a folder of their own",
            shown(&config.out),
            shown(&source)
        ),
        None => Ok(()),
    }
}

fn read<'a>(
    config: &Config,
    project: &'a Project,
    found: &Found,
    record: &mut SourceRecord,
) -> Result<Unit<'a>, Box<Diagnostic>> {
    let path = config.root.join(&found.relative);
    let place = match (&config.only, &found.fault) {
        (None, None) => Some(project.locate(&config.root, &found.relative)?),
        _ => place_of(&path),
    };
    let bytes = match (&found.fault, found.relative.to_str()) {
        (Some(fault), _) => Err(io::Error::other(fault.to_string())),
        (None, None) => Err(io::Error::other(
            "its name is not UTF-8, so no report could hold it; rename it",
        )),
        (None, Some(_)) => source::read_bytes(&path),
    };
    let bytes = bytes.map_err(|cause| Diagnostic::from(Failure::io("read", &path)(cause)))?;
    if !source::is_cut_off(&bytes) {
        record.size = Some(bytes.len() as u64);
        record.sha256 = Some(sha256(&bytes));
    }
    Ok(project.unit(
        Source::decode(record.path.clone(), bytes)?,
        place.as_deref(),
    )?)
}

fn request(config: &Config) -> Request<'_> {
    Request {
        dialect: config.dialect,
        deny_warnings: config.deny_warnings,
        require_naga: config.require_naga,
        ..Request::default()
    }
}

fn interface(shader: &Compiled) -> (Vec<Entry>, Vec<Override>) {
    let entries = shader.reflection().entry_points().map(|entry| Entry {
        name: entry.name().into(),
        stage: entry.stage().name().into(),
        msl_name: entry.msl_name().into(),
    });
    let overrides = shader.reflection().overrides().map(|declared| Override {
        name: declared.name().into(),
        id: declared.id(),
    });
    (entries.collect(), overrides.collect())
}

/// Plain WGSL is the same in every variant.
fn plain_forms<'a>(config: &'a Config, record: &SourceRecord) -> Vec<Form<'a>> {
    let form = |variant| {
        Some(Form {
            variant,
            settings: Settings::NONE,
            entries: record.entries.clone()?,
            overrides: record.overrides.clone()?,
            sha256: record.sha256.clone(),
        })
    };
    let variants = config.variants_of(&record.path);
    variants.into_iter().filter_map(form).collect()
}

/// Validates a source that reads other files, in each of its variants. The record gets all that any
/// of them has. A module with no entry point is checked as a library, and gives no artifact.
fn validate_each<'a>(
    config: &'a Config,
    unit: &Unit<'_>,
    record: &mut SourceRecord,
) -> Vec<Form<'a>> {
    let is_library = unit.is_wesl() && !unit.is_joined() && !library::is_shader(unit);
    let (mut forms, mut imports) = (Vec::new(), BTreeSet::new());
    let (mut all_entries, mut all_overrides) = (Vec::new(), Vec::new());
    for variant in config.variants_of(&record.path) {
        let settings = match variant {
            _ if !unit.is_wesl() => Settings::NONE,
            Some(variant) => &variant.settings,
            None => &config.settings,
        };
        let outcome = Request {
            settings,
            is_lenient: is_library,
            ..request(config)
        }
        .run(unit);
        for mut diagnostic in outcome.diagnostics {
            // What a library leaves unchecked is checked in the shaders that use it.
            let is_idle = is_library && diagnostic.severity == Severity::Info;
            if !is_idle
                && !record
                    .diagnostics
                    .iter()
                    .any(|old| old.is_like(&diagnostic))
            {
                if let Some(Variant { name, .. }) = variant {
                    diagnostic.rendered += &format!("\n  = note: in the variant `{name}`");
                }
                record.diagnostics.push(diagnostic);
            }
        }
        let Some(shader) = outcome.shader else {
            continue;
        };
        let mut read = Vec::new();
        for name in shader.source_names() {
            let hash = sha256(unit.find(name).text.as_bytes());
            if name != unit.source.name {
                imports.insert(Import {
                    path: name.into(),
                    sha256: hash.clone(),
                });
            }
            // Debug information has the name too.
            let name_kept = if config.debug_info { name } else { "" };
            read.push((unit.module_of(name), hash + name_kept));
        }
        let (entries, overrides) = interface(&shader);
        merge(&mut all_entries, &entries);
        merge(&mut all_overrides, &overrides);
        if !entries.is_empty() || !unit.is_wesl() {
            let sha256 = Some(sha256(&to_json(&read)));
            forms.push(Form {
                variant,
                settings,
                entries,
                overrides,
                sha256,
            });
        }
    }
    record.imports = Some(imports);
    if Verdict::of(&record.diagnostics) != Verdict::Ok {
        return Vec::new();
    }
    (record.entries, record.overrides) = (Some(all_entries), Some(all_overrides));
    forms
}

fn merge<T: Clone + PartialEq>(all: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !all.contains(item) {
            all.push(item.clone());
        }
    }
}
