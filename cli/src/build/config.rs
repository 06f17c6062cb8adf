//! What to build: the build file's settings with the flags laid over them, checked.

use crate::args::{Build, Inputs};
use crate::compile::{Dialect, Target};
use crate::glsl::{self, Glsl};
use crate::setting::{NamedValues, Setting, Value};
use crate::source;
use crate::status::{Failure, refuse};
use crate::terminal::{plain, shown};
use crate::walk::{Globs, Selection};
use crate::wesl::{self, Constant, Flag, NamedFolder, Settings};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const DEFAULT_FILE: &str = "wgsl-const.toml";
const VERSION: u32 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    version: Option<u32>,
    source: Option<PathBuf>,
    out: Option<PathBuf>,
    targets: Vec<Target>,
    include: Vec<String>,
    exclude: Vec<String>,
    per_entry: bool,
    dialect: Dialect,
    deny_warnings: bool,
    require_naga: bool,
    debug_info: bool,
    glsl_version: Option<glsl::Version>,
    compute_as_fragment: bool,
    overrides: BTreeMap<String, Value>,
    packages: BTreeMap<String, PathBuf>,
    prepend: Vec<PathBuf>,
    flags: Vec<Flag>,
    #[serde(deserialize_with = "wesl::constants")]
    constants: Vec<Constant>,
    variants: BTreeMap<String, VariantTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct VariantTable {
    include: Vec<String>,
    overrides: BTreeMap<String, Value>,
    flags: Vec<Flag>,
    #[serde(deserialize_with = "wesl::constants")]
    constants: Vec<Constant>,
}

pub struct Config {
    /// The folder that sources are named relative to.
    pub root: PathBuf,
    /// The name in `root` of the only source, if a file was given in place of a folder.
    pub only: Option<PathBuf>,
    pub out: PathBuf,
    pub selection: Selection,
    pub targets: Vec<Target>,
    pub per_entry: bool,
    pub dialect: Dialect,
    pub deny_warnings: bool,
    pub require_naga: bool,
    pub debug_info: bool,
    pub glsl: Glsl,
    pub force: bool,
    /// Of several values for one override, the last counts.
    pub overrides: Vec<Setting>,
    pub inputs: Inputs,
    /// For a source that no variant includes.
    pub settings: Settings,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    /// Safe as a part of a file's name.
    pub name: String,
    /// None for every source.
    include: Option<Globs>,
    pub overrides: Vec<Setting>,
    /// The build's, with its own laid over them.
    pub settings: Settings,
}

impl Variant {
    fn new(values: NamedValues, include: &[String], common: &Settings) -> Result<Self, Failure> {
        let name = values.name;
        if name.is_empty()
            || !name
                .chars()
                .all(|c| c.is_alphanumeric() || "-_".contains(c))
        {
            refuse!(
                "the variant `{}` needs another name: it goes into file names, so it may have only letters, digits, `-` and `_`",
                plain(&name)
            );
        }
        let include = (!include.is_empty())
            .then(|| Globs::new(include))
            .transpose()?;
        Ok(Self {
            name,
            include,
            overrides: values.settings,
            settings: common.with(&values.flags, &values.constants),
        })
    }

    pub fn covers(&self, source: &str) -> bool {
        self.include
            .as_ref()
            .is_none_or(|globs| globs.matches(Path::new(source)))
    }
}

impl File {
    /// The file that the command names or implies, or else no settings.
    fn of(args: &Build) -> Result<Self, Failure> {
        let default = Path::new(DEFAULT_FILE);
        let needs_none = args.source.is_some() || args.verify && args.out.is_some();
        match &args.config {
            Some(path) => Self::read(path),
            None if !needs_none && default.exists() => Self::read(default),
            None => Ok(Self::default()),
        }
    }

    fn read(path: &Path) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        struct Header {
            version: Option<u32>,
        }
        let invalid = |cause: &str| Failure::in_file(path, cause);
        let text = &source::read_settings(path)?;
        // The version first: a later one may have keys that this one does not know.
        let header: Header = toml::from_str(text).map_err(|cause| invalid(&cause.to_string()))?;
        if let Some(version) = header.version.filter(|&version| version != VERSION) {
            return Err(invalid(&format!(
                "this is a build file of version {version}, and this wgsl-const reads only version {VERSION}; install a later wgsl-const"
            )));
        }
        let mut file: Self = toml::from_str(text).map_err(|cause| invalid(&cause.to_string()))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        file.source = Some(folder.join(file.source.unwrap_or(".".into())));
        file.out = file.out.map(|out| folder.join(out));
        for path in file.packages.values_mut().chain(&mut file.prepend) {
            *path = folder.join(&*path);
        }
        Ok(file)
    }

    /// A package that the command gives replaces the file's of that name.
    fn inputs(&self, given: &Inputs) -> Result<Inputs, Failure> {
        let mut packages = given.packages.clone();
        for (name, folder) in &self.packages {
            if given.packages.iter().all(|other| other.name != *name) {
                let (name, folder) = (
                    wesl::identifier(name).map_err(Failure::Usage)?,
                    folder.clone(),
                );
                packages.push(NamedFolder { name, folder });
            }
        }
        let prepended = either(&given.prepended, &self.prepend).to_vec();
        Ok(Inputs {
            packages,
            prepended,
        })
    }

    fn out(&self, args: &Build) -> Result<PathBuf, Failure> {
        match args.out.as_ref().or(self.out.as_ref()) {
            Some(out) if !out.as_os_str().is_empty() => Ok(out.clone()),
            _ => refuse!("name the output folder with --out, or with `out` in {DEFAULT_FILE}"),
        }
    }
}

/// The output folder, which is all that verifying needs.
pub fn out_folder(args: &Build) -> Result<PathBuf, Failure> {
    File::of(args)?.out(args)
}

fn settings(table: &BTreeMap<String, Value>) -> Vec<Setting> {
    table
        .iter()
        .map(|(name, &value)| Setting {
            name: name.clone(),
            value,
        })
        .collect()
}

/// A list that flags give replaces the file's.
fn either<'a, T>(flags: &'a [T], file: &'a [T]) -> &'a [T] {
    if flags.is_empty() { file } else { flags }
}

impl Config {
    pub fn new(args: &Build) -> Result<Self, Failure> {
        let file = File::of(args)?;
        let Some(source) = args.source.as_ref().or(file.source.as_ref()) else {
            refuse!(
                "name a folder of shaders, or a build file with --config; there is no {DEFAULT_FILE} here"
            );
        };
        let out = file.out(args)?;
        let mut targets = either(&args.targets, &file.targets).to_vec();
        targets.sort();
        targets.dedup();
        if targets.is_empty() {
            refuse!(
                "name at least one of spirv, msl, wgsl, hlsl and glsl with --target, or with `targets` in {DEFAULT_FILE}"
            );
        }
        let real_source = fs::canonicalize(source).map_err(Failure::io("read", source))?;
        if fs::canonicalize(&out).is_ok_and(|real_out| real_source.starts_with(real_out)) {
            refuse!(
                "the output folder {} holds the sources; give the artifacts a folder of their own",
                shown(&out)
            );
        }
        let (root, only) = match (source.parent(), source.file_name()) {
            (Some(folder), Some(name)) if !source.is_dir() => (folder.into(), Some(name.into())),
            _ => (source.clone(), None),
        };
        let common = Settings::NONE
            .with(&file.flags, &file.constants)
            .with(&args.wesl.flags, &args.wesl.constants);
        let variants: Result<_, _> = if args.variants.is_empty() {
            let tables = file.variants.iter();
            tables
                .map(|(name, table)| {
                    let values = NamedValues {
                        name: name.clone(),
                        settings: settings(&table.overrides),
                        flags: table.flags.clone(),
                        constants: table.constants.clone(),
                    };
                    Variant::new(values, &table.include, &common)
                })
                .collect()
        } else {
            let flags = args.variants.iter().cloned();
            flags.map(|flag| Variant::new(flag, &[], &common)).collect()
        };
        Ok(Self {
            root,
            only,
            out,
            selection: Selection::new(
                either(&args.patterns.include, &file.include),
                either(&args.patterns.exclude, &file.exclude),
            )?,
            targets,
            per_entry: args.per_entry || file.per_entry,
            dialect: args.dialect.unwrap_or(file.dialect),
            deny_warnings: args.deny_warnings || file.deny_warnings,
            require_naga: args.require_naga || file.require_naga,
            debug_info: args.debug_info || file.debug_info,
            glsl: Glsl {
                glsl_version: args.glsl.glsl_version.or(file.glsl_version),
                compute_as_fragment: args.glsl.compute_as_fragment || file.compute_as_fragment,
            },
            force: args.force,
            overrides: [settings(&file.overrides), args.overrides.clone()].concat(),
            inputs: file.inputs(&args.wesl.inputs)?,
            settings: common,
            variants: variants?,
        })
    }

    /// The variants that a source is built in. `None` stands for building it in none.
    pub fn variants_of(&self, source: &str) -> Vec<Option<&Variant>> {
        let covering = self
            .variants
            .iter()
            .filter(|variant| variant.covers(source));
        let variants = Vec::from_iter(covering.map(Some));
        if variants.is_empty() {
            vec![None]
        } else {
            variants
        }
    }

    pub fn has_settings(&self) -> bool {
        !self.settings.is_empty() || self.variants.iter().any(|one| !one.settings.is_empty())
    }
}
