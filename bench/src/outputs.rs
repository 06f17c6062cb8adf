//! Lists the outputs in which two versions of the compiler differ.

use crate::inputs;
use crate::version::{Version, Versions, digest, rustc, scratch, text};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The program that is built with each version, and the format of its input and output.
const DESCRIBE: &str = include_str!("bin/describe.rs");
/// How many differences in each kind of output are named and written out.
const SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// Families by name, WGSL files, or `families`.
    #[arg(default_value = "families")]
    shaders: Vec<String>,
    /// The conformance corpus, whose valid and invalid cases are then compared too.
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// Takes only every Nth case of the corpus.
    #[arg(long, value_name = "N", default_value = "1")]
    sample: NonZero<usize>,
    #[command(flatten)]
    versions: Versions,
}

/// What a version gave, by the kind of output and then by shader.
type Outputs<'a> = BTreeMap<(&'a str, &'a str), &'a [u8]>;

pub fn run(arguments: &Arguments) -> Result<()> {
    let base = arguments.versions.base()?;
    let base = base.context("name the commit to compare with: --base COMMIT")?;
    let measured = arguments.versions.measured()?;
    let mut shaders = Vec::new();
    for name in &arguments.shaders {
        let named = inputs::named(name)?.into_iter();
        shaders.extend(named.map(|input| (input.name, input.source)));
    }
    if let Some(corpus) = &arguments.corpus {
        for file in ["valid.jsonl", "invalid.jsonl"] {
            let cases = inputs::cases(&corpus.join(file))?;
            shaders.extend(cases.into_iter().step_by(arguments.sample.get()));
        }
    }
    let fields = shaders.iter().flat_map(|(name, source)| [name, source]);
    let input: String = fields.map(|it| format!("{}\n{it}", it.len())).collect();
    let (before, after) = (describe(&base, &input)?, describe(&measured, &input)?);
    let (before, after) = (read(&before)?, read(&after)?);

    let folder = scratch()?.join("differences");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut kinds = BTreeMap::<&str, (usize, Vec<&str>)>::new();
    for key @ (kind, shader) in BTreeSet::from_iter(before.keys().chain(after.keys())) {
        let (compared, different) = kinds.entry(kind).or_default();
        *compared += 1;
        if before.get(key) != after.get(key) {
            different.push(shader);
        }
    }
    println!(
        "| Output of {} shaders | Compared | Differ |",
        shaders.len()
    );
    println!("|---|--:|--:|");
    for (kind, (compared, different)) in &kinds {
        println!("| {kind} | {compared} | {} |", different.len());
    }
    let mut list = String::new();
    for (kind, (_, different)) in &kinds {
        list.extend(different.iter().map(|name| format!("{kind}: {name}\n")));
        for shader in different.iter().take(SHOWN) {
            println!("{kind}: {shader}");
            for (side, outputs) in [("before", &before), ("after", &after)] {
                let bytes = outputs.get(&(kind, shader)).copied().unwrap_or_default();
                keep(&folder.join(side), shader, kind, bytes)?;
            }
        }
    }
    if !list.is_empty() {
        fs::write(folder.join("all.txt"), &list)?;
    }
    ensure!(
        list.is_empty(),
        "outputs differ. In {}, all.txt lists them, and before/ and after/ hold those named above",
        folder.display()
    );
    Ok(())
}

fn keep(folder: &Path, shader: &str, kind: &str, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(folder)?;
    let name = shader.replace(|c: char| !c.is_alphanumeric(), "_");
    Ok(fs::write(folder.join(format!("{name}.{kind}")), bytes)?)
}

/// What the program writes for `input`, when it is built with `version`.
fn describe(version: &Version, input: &str) -> Result<Vec<u8>> {
    let library = version.library(&["runtime"])?;
    let folder = tempfile::tempdir()?;
    let program = version.cached(&format!("describe-{}", digest(DESCRIBE)), |program| {
        fs::write(folder.path().join("describe.rs"), DESCRIBE)?;
        let mut build = rustc();
        build.current_dir(&folder).arg("describe.rs");
        text(build.args(["--extern", &library, "-o"]).arg(program)).map(drop)
    })?;
    let name = format!("outputs-{}", digest((DESCRIBE, input)));
    let outputs = version.cached(&name, |outputs| {
        let shaders = folder.path().join("shaders");
        fs::write(&shaders, input)?;
        let mut describe = Command::new(program);
        describe.stdin(File::open(shaders)?);
        text(describe.stdout(File::create(outputs)?)).map(drop)
    })?;
    Ok(fs::read(outputs)?)
}

fn read(mut rest: &[u8]) -> Result<Outputs<'_>> {
    let mut outputs = Outputs::new();
    while !rest.is_empty() {
        let mut field = || -> Result<&[u8]> {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let len: usize = str::from_utf8(&rest[..digits])?.parse()?;
            let line = rest.split_off(..digits + 1 + len);
            Ok(&line.context("the outputs end early")?[digits + 1..])
        };
        let key = (str::from_utf8(field()?)?, str::from_utf8(field()?)?);
        outputs.insert(key, field()?);
    }
    Ok(outputs)
}
