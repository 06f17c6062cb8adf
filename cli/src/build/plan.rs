//! Which artifacts a build makes, and where. A plan has no two paths that any common file system
//! would take for one, and uses every override value and variant that it was given.

use super::config::Config;
use super::report::{self, Artifact, Override, Recipe, SourceRecord, sha256};
use super::survey::{Form, Surveyed};
use crate::compile::Target;
use crate::diagnostic::Tool;
use crate::glsl::Glsl;
use crate::setting::Setting;
use crate::source_map;
use crate::status::{Failure, refuse};
use crate::terminal::{plain, shown, to_json};
use std::collections::{BTreeSet, HashMap};

/// Bytes in a file's name, on every common file system.
const MAX_NAME_BYTES: usize = 255;

pub struct Planned<'a> {
    pub source: &'a Surveyed<'a>,
    pub jobs: Vec<Job>,
}

/// An artifact that is yet to be made.
pub struct Job {
    pub path: String,
    pub recipe: Recipe,
    pub input: String,
}

impl Job {
    /// `dir/name.wgsl` becomes `dir/name[.entry][.variant].extension`.
    fn new(source: &SourceRecord, form: &Form<'_>, recipe: Recipe) -> Self {
        let name_start = source.path.rfind('/').map_or(0, |slash| slash + 1);
        let dot = source.path.rfind('.').filter(|&dot| dot > name_start);
        let stem = &source.path[..dot.unwrap_or(source.path.len())];
        let parts = [
            Some(stem),
            recipe.entry.as_deref(),
            recipe.variant.as_deref(),
            Some(recipe.target.extension()),
        ];
        let ending = if recipe.source_map {
            source_map::ENDING
        } else {
            ""
        };
        Self {
            path: parts.into_iter().flatten().collect::<Vec<_>>().join(".") + ending,
            input: sha256(&to_json(&(Tool::this(), &form.sha256, &recipe))),
            recipe,
        }
    }

    pub fn artifact(&self, bytes: &[u8]) -> Artifact {
        Artifact {
            path: self.path.clone(),
            recipe: self.recipe.clone(),
            size: bytes.len() as u64,
            sha256: sha256(bytes),
            input: self.input.clone(),
            outdated: false,
        }
    }

    fn origin(&self) -> String {
        let Recipe {
            source,
            entry,
            variant,
            ..
        } = &self.recipe;
        let mut origin = shown(source);
        origin.extend(entry.iter().map(|entry| format!(", entry point `{entry}`")));
        origin.extend(
            variant
                .iter()
                .map(|variant| format!(", variant `{variant}`")),
        );
        origin
    }
}

pub fn plan<'a>(config: &Config, sources: &'a [Surveyed<'a>]) -> Result<Vec<Planned<'a>>, Failure> {
    let records = || sources.iter().map(|source| &source.record);
    refuse_unused(&config.overrides, records(), "no shader")?;
    for variant in &config.variants {
        let covered = records().filter(|record| variant.covers(&record.path));
        if covered.clone().next().is_none() {
            refuse!(
                "no source matches the `include` of the variant `{}`",
                variant.name
            );
        }
        refuse_unused(
            &variant.overrides,
            covered,
            &format!("no shader of the variant `{}`", variant.name),
        )?;
    }
    let planned = |source: &'a Surveyed<'a>| Planned {
        source,
        jobs: jobs(config, source),
    };
    let plan: Vec<_> = sources.iter().map(planned).collect();
    refuse_bad_paths(plan.iter().flat_map(|planned| &planned.jobs))?;
    Ok(plan)
}

fn is_for(setting: &Setting, declared: &Override) -> bool {
    setting.name == declared.name || setting.name.parse().is_ok_and(|id| declared.id == Some(id))
}

/// Refuses a value that none of `sources` can take. While one of them is invalid, that is not known.
fn refuse_unused<'a>(
    settings: &[Setting],
    sources: impl Iterator<Item = &'a SourceRecord>,
    nobody: &str,
) -> Result<(), Failure> {
    let Some(lists) = sources
        .map(|source| source.overrides.as_ref())
        .collect::<Option<Vec<_>>>()
    else {
        return Ok(());
    };
    let declared = || lists.iter().copied().flatten();
    let Some(unused) = settings
        .iter()
        .find(|setting| !declared().any(|one| is_for(setting, one)))
    else {
        return Ok(());
    };
    let names: BTreeSet<_> = declared().map(|one| format!("`{}`", one.name)).collect();
    let names = if names.is_empty() {
        "none".into()
    } else {
        Vec::from_iter(names).join(", ")
    };
    refuse!(
        "{nobody} has an override `{}`\n  = help: their overrides: {names}",
        plain(&unused.name)
    )
}

fn jobs(config: &Config, surveyed: &Surveyed<'_>) -> Vec<Job> {
    let (source, mut jobs) = (&surveyed.record, Vec::new());
    for form @ Form {
        variant, entries, ..
    } in &surveyed.forms
    {
        // Only WGSL can hold a module that has no entry point.
        let targets = config
            .targets
            .iter()
            .filter(|&&target| target == Target::Wgsl || !entries.is_empty());
        let given = config
            .overrides
            .iter()
            .chain(variant.iter().flat_map(|variant| &variant.overrides));
        let last_for = |one: &Override| {
            let value = given.clone().rfind(|setting| is_for(setting, one))?.value;
            Some(Setting {
                name: one.name.clone(),
                value,
            })
        };
        let overrides: Vec<_> = form.overrides.iter().filter_map(last_for).collect();
        for &target in targets {
            let is_glsl = target == Target::Glsl;
            let selections = if config.per_entry || is_glsl {
                entries.iter().map(|entry| Some(&entry.name)).collect()
            } else {
                vec![None]
            };
            for entry in selections {
                let recipe = Recipe {
                    source: source.path.clone(),
                    target,
                    entry: entry.cloned(),
                    variant: variant.map(|variant| variant.name.clone()),
                    overrides: overrides.clone(),
                    settings: form.settings.clone(),
                    dialect: config.dialect,
                    for_naga: config.require_naga && target == Target::Wgsl,
                    debug_info: config.debug_info,
                    source_map: false,
                    glsl: if is_glsl {
                        config.glsl
                    } else {
                        Glsl::default()
                    },
                };
                if config.debug_info && target.has_source_map() {
                    jobs.push(Job::new(
                        source,
                        form,
                        Recipe {
                            source_map: true,
                            ..recipe.clone()
                        },
                    ));
                }
                jobs.push(Job::new(source, form, recipe));
            }
        }
    }
    jobs
}

/// Case is ignored, so that a folder that builds here can be checked out on Windows and macOS.
fn refuse_bad_paths<'a>(jobs: impl Iterator<Item = &'a Job> + Clone) -> Result<(), Failure> {
    let mut faults = Vec::new();
    let mut files = HashMap::new();
    for job in jobs.clone() {
        let (path, origin) = (shown(&job.path), job.origin());
        if let Some(other) = files.insert(job.path.to_lowercase(), job) {
            let how = if other.path == job.path {
                ""
            } else {
                ", but for case,"
            };
            faults.push(format!(
                "{path} is{how} the output both of {} and of {origin}",
                other.origin()
            ));
        }
        if job.path.split('/').any(|name| name.len() > MAX_NAME_BYTES) {
            faults.push(format!(
                "the output of {origin} would have a name of over {MAX_NAME_BYTES} bytes"
            ));
        }
    }
    for job in jobs {
        for (slash, _) in job.path.match_indices('/') {
            let folder = job.path[..slash].to_lowercase();
            let owner = match files.get(&folder) {
                Some(other) => format!("the output of {}", other.origin()),
                None if folder == report::FILE_NAME => "the report".into(),
                None => continue,
            };
            faults.push(format!(
                "{} is both {owner} and the folder for {}",
                shown(&job.path[..slash]),
                job.origin()
            ));
        }
    }
    if !faults.is_empty() {
        refuse!(
            "output paths collide or cannot be used, so nothing was written\n  {}",
            faults.join("\n  ")
        );
    }
    Ok(())
}
