//! Bevy's and Vello's shaders, from their files, beside the texts that the `wesl` crate links.

use crate::Arguments;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, thread};
use wgsl_const::reflect::{Reflection, Type, TypeKind, Varying};
use wgsl_const::runtime::{self, Compiled};
use wgsl_const::{Dialect, Options, Package, Projection, Source};
use wgsl_const_kit::wesl::opcodes;
use wgsl_const_tests::{metal, naga_wgsl, spirv_val};

const VELLO: &str = "vello";
const BEYOND_METAL: &str = "WC1301";

#[derive(Serialize, Deserialize)]
pub struct Variant {
    pub root: String,
    pub flags: Vec<String>,
    dialect: String,
}

impl Variant {
    pub fn is_standard(&self) -> bool {
        self.dialect == "wgsl"
    }

    fn options(&self) -> Options<'_> {
        Options::new().dialect(if self.is_standard() {
            Dialect::Standard
        } else {
            Dialect::Wgpu
        })
    }
}

pub struct Folder {
    pub path: PathBuf,
    /// Each module's path in it, with its text.
    pub files: BTreeMap<String, String>,
}

pub struct Engines {
    pub packages: BTreeMap<String, Folder>,
    constants_file: PathBuf,
    /// Each constant's name and literal.
    pub constants: Vec<(String, String)>,
    pub variants: Vec<Variant>,
}

fn read_modules(folder: &Path, prefix: &str, files: &mut BTreeMap<String, String>) {
    for entry in fs::read_dir(folder.join(prefix)).unwrap() {
        let path = format!("{prefix}{}", entry.unwrap().file_name().display());
        if folder.join(&path).is_dir() {
            read_modules(folder, &format!("{path}/"), files);
        } else if path.ends_with(".wesl") {
            files.insert(path.clone(), fs::read_to_string(folder.join(path)).unwrap());
        }
    }
}

impl Engines {
    pub fn read(arguments: &Arguments) -> Self {
        let mut packages = BTreeMap::new();
        for argument in &arguments.packages {
            let (name, path) = argument.split_once('=').expect("a package is NAME=FOLDER");
            let mut files = BTreeMap::new();
            read_modules(path.as_ref(), "", &mut files);
            packages.insert(
                name.to_owned(),
                Folder {
                    path: path.into(),
                    files,
                },
            );
        }
        let list = fs::read_to_string(arguments.data.join("bevy-variants.jsonl")).unwrap();
        let mut variants: Vec<Variant> = list
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let tops = packages[VELLO]
            .files
            .keys()
            .filter(|path| !path.contains('/'));
        variants.extend(tops.map(|path| Variant {
            root: format!("{VELLO}::{}", path.trim_end_matches(".wesl")),
            flags: Vec::new(),
            dialect: "wgsl".into(),
        }));
        let constants_file = arguments.data.join("constants.wesl");
        let declarations = fs::read_to_string(&constants_file).unwrap();
        let constants = declarations.lines().filter_map(|line| {
            let (name, literal) = line
                .strip_prefix("const ")?
                .strip_suffix(';')?
                .split_once(" = ")?;
            Some((name.into(), literal.into()))
        });
        Self {
            packages,
            constants: constants.collect(),
            constants_file,
            variants,
        }
    }

    pub fn compile(&self, variant: &Variant) -> Result<Compiled, String> {
        let all = [Projection::Wgsl, Projection::Msl, Projection::Spirv];
        self.with_options(variant, |options| {
            match runtime::compile_for(&[], options, &all) {
                Err(error) if error.code() == BEYOND_METAL => {
                    runtime::compile_for(&[], options, &[Projection::Wgsl, Projection::Spirv])
                }
                result => result,
            }
        })
        .map_err(|error| error.to_string())
    }

    pub fn with_options<T>(&self, variant: &Variant, run: impl FnOnce(&Options<'_>) -> T) -> T {
        fn modules(folder: &Folder) -> Vec<(&str, Source<'_>)> {
            folder
                .files
                .iter()
                .map(|(path, text)| (&**path, Source::new(path, text)))
                .collect()
        }
        let lists: Vec<_> = self
            .packages
            .iter()
            .map(|(name, folder)| (name, modules(folder)))
            .collect();
        let packages: Vec<_> = lists
            .iter()
            .map(|(name, modules)| Package::new(name, modules))
            .collect();
        let packages: Vec<_> = packages.iter().collect();
        let mut options = variant.options().packages(&packages).root(&variant.root);
        for flag in &variant.flags {
            options = options.flag(flag, true);
        }
        for (name, literal) in &self.constants {
            options = options.constant_literal(name, literal);
        }
        run(&options)
    }

    /// What the oracle reads.
    pub fn jobs(&self, variants: &[&Variant]) -> serde_json::Value {
        let folders: BTreeMap<_, _> = self
            .packages
            .iter()
            .map(|(name, folder)| (name, &folder.path))
            .collect();
        json!({ "packages": folders, "constants": self.constants_file, "variants": variants })
    }

    fn oracle_texts(&self, oracle: &Path) -> Vec<String> {
        let jobs = self.jobs(&Vec::from_iter(&self.variants));
        let file = tempfile::NamedTempFile::new().unwrap();
        serde_json::to_writer(&file, &jobs).unwrap();
        let output = Command::new(oracle)
            .arg(file.path())
            .stderr(Stdio::inherit())
            .output()
            .unwrap();
        serde_json::from_slice(&output.stdout).expect("the oracle links every variant")
    }

    pub fn compare(&self, oracle: &Path) -> Vec<(String, Result<(), String>)> {
        thread::scope(|scope| {
            let texts = scope.spawn(|| self.oracle_texts(oracle));
            let ours: Vec<_> = self
                .variants
                .iter()
                .map(|variant| self.compile(variant))
                .collect();
            let msl: Vec<_> = ours.iter().flatten().filter_map(Compiled::msl).collect();
            let mut by_clang = metal::check_all(&msl).into_iter();
            println!("{} of them have MSL", msl.len());
            let judge =
                |(variant, (ours, text)): (&Variant, (Result<Compiled, String>, String))| {
                    let ours = ours?;
                    if ours.msl().is_some() {
                        by_clang.next().expect("there is one for each")?;
                    }
                    agrees(&ours, &text, &variant.options())
                };
            let names = self
                .variants
                .iter()
                .map(|variant| format!("{} {:?}", variant.root, variant.flags));
            names
                .zip(
                    self.variants
                        .iter()
                        .zip(ours.into_iter().zip(texts.join().unwrap()))
                        .map(judge),
                )
                .collect()
        })
    }
}

/// Whether our shader is valid, and is what the oracle's text compiles to but for names and order.
fn agrees(ours: &Compiled, text: &str, options: &Options) -> Result<(), String> {
    let spirv = ours.spirv().expect("it was asked for");
    spirv_val::validate(spirv)?;
    naga_wgsl::load(ours.wgsl_for_naga().expect("it was asked for"))?;
    let theirs = runtime::compile_with(&[Source::new("oracle", text)], options)
        .map_err(|error| format!("the oracle's text: {error}"))?;
    let (our_interface, their_interface) =
        (interface(ours.reflection()), interface(theirs.reflection()));
    if our_interface != their_interface {
        return Err(format!(
            "the interface is\n{our_interface:#?}\nand not\n{their_interface:#?}"
        ));
    }
    for resource in ours.reflection().resources() {
        let name = resource.name().rsplit("::").next().unwrap();
        if !theirs
            .reflection()
            .resources()
            .any(|other| other.binding() == resource.binding() && other.name().ends_with(name))
        {
            return Err(format!("`{name}` has another name"));
        }
    }
    if Some(opcodes(spirv)) != theirs.spirv().map(opcodes) {
        return Err("the SPIR-V has other instructions".into());
    }
    Ok(())
}

/// A type with its layout, and without the names of structs.
fn layout(ty: Type<'_>) -> String {
    match ty.kind() {
        TypeKind::Struct => ty
            .members()
            .map(|member| {
                format!(
                    "({}@{}: {})",
                    member.name(),
                    member.offset(),
                    layout(member.ty())
                )
            })
            .collect(),
        TypeKind::Array {
            element,
            len,
            stride,
            ..
        } => format!("[{}; {len:?} by {stride}]", layout(element)),
        TypeKind::BindingArray { element, len, .. } => format!("[{}; {len:?}]", layout(element)),
        _ => ty.to_string(),
    }
}

/// A line for each resource, immediate and entry point, without the names that a linker may change.
fn interface(reflection: Reflection<'_>) -> Vec<String> {
    let varying = |varying: Varying<'_>| format!("{varying:?}");
    let resources = reflection.resources().map(|one| {
        format!(
            "{}/{} {:?} {:?} {}",
            one.group(),
            one.binding(),
            one.kind(),
            one.access(),
            layout(one.ty())
        )
    });
    let entries = reflection.entry_points().map(|entry| {
        let used = Vec::from_iter(entry.resources().map(|one| (one.group(), one.binding())));
        let varyings = Vec::from_iter(entry.inputs().chain(entry.outputs()).map(varying));
        format!(
            "{} {:?} {:?} {used:?} {varyings:?}",
            entry.name(),
            entry.stage(),
            entry.workgroup_size()
        )
    });
    let immediates = reflection.immediates().map(|one| layout(one.ty()));
    let overrides = reflection
        .overrides()
        .map(|one| format!("{:?} {:?}", one.id(), one.value()));
    let mut lines = Vec::from_iter(resources.chain(entries).chain(immediates).chain(overrides));
    lines.sort();
    lines
}
