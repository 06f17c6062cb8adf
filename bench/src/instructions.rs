//! The machine instructions that rustc executes for shaders, counted by Valgrind.

use crate::inputs::{self, Input};
use crate::rustc::{NOTHING, compile_item, shader_item};
use crate::version::{Version, Versions, digest};
use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use std::fs;
use std::path::PathBuf;
use wgsl_const_kit::cachegrind;

#[derive(clap::Args)]
pub struct Arguments {
    /// Families by name, WGSL files or `five-lines`, each in a crate of its own; or `families` or
    /// `applications`, all in one crate.
    #[arg(default_value = "families")]
    shaders: Vec<String>,
    /// The conformance corpus, which has the `applications`.
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// The ways to compile them.
    #[arg(long, value_delimiter = ',', default_value = "compile,spirv")]
    forms: Vec<Form>,
    /// Fails if a count is more than this many times the base's.
    #[arg(long, requires = "base")]
    at_most: Option<f64>,
    #[command(flatten)]
    versions: Versions,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Form {
    /// `compile(SRC)`
    Compile,
    /// `shader!(SRC, spirv)`
    Spirv,
    /// `shader!(SRC, msl)`
    Msl,
    /// `shader!(SRC, wgsl)`
    Wgsl,
    /// `shader!(SRC, hlsl)`
    Hlsl,
    /// `shader!(SRC, glsl)`, as ES 3.10
    Glsl,
}

impl Form {
    fn projection(self) -> Option<&'static str> {
        match self {
            Self::Compile => None,
            Self::Spirv => Some("spirv"),
            Self::Msl => Some("msl"),
            Self::Wgsl => Some("wgsl"),
            Self::Hlsl => Some("hlsl"),
            Self::Glsl => Some("glsl"),
        }
    }

    /// The cargo features that it needs.
    fn features(self) -> &'static [&'static str] {
        match self {
            Self::Hlsl => &["hlsl"],
            Self::Glsl => &["glsl"],
            _ => &[],
        }
    }

    pub fn label(self) -> String {
        let shader = |projection| format!("shader!(SRC, {projection})");
        self.projection().map_or("compile".to_owned(), shader)
    }

    pub fn item(self, input: &Input) -> String {
        const ES_310: &str = "options = wgsl_const::Options::new().glsl_version(wgsl_const::GlslVersion::Es310), glsl";
        match self.projection() {
            Some("glsl") => shader_item(&input.source, ES_310),
            Some(projection) => shader_item(&input.source, projection),
            None => compile_item(&input.source),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (base, measured) = (arguments.versions.base()?, arguments.versions.measured()?);
    let named = |name: &String| match (name.as_str(), &arguments.corpus) {
        ("applications", Some(corpus)) => inputs::applications(corpus),
        ("applications", None) => bail!("`applications` needs `--corpus`"),
        _ => inputs::named(name),
    };
    let crates = arguments.shaders.iter().map(named);
    let crates = crates.collect::<Result<Vec<_>>>()?;
    print!("| Shaders | Tokens | Form | Millions, {} ", measured.name);
    match &base {
        Some(base) => println!(
            "| Millions, {} | Ratio |\n|---|--:|---|--:|--:|--:|",
            base.name
        ),
        None => println!("|\n|---|--:|---|--:|"),
    }
    let mut greatest_ratio = 0.0_f64;
    for (name, inputs) in arguments.shaders.iter().zip(&crates) {
        let tokens: usize = inputs.iter().map(|input| input.tokens).sum();
        for form in &arguments.forms {
            let items: String = inputs.iter().map(|input| form.item(input)).collect();
            let now = added_millions(&measured, *form, &items)?;
            let mut row = format!("| {name} | {tokens} | `{}` | {now:.1} |", form.label());
            if let Some(base) = &base {
                let before = added_millions(base, *form, &items)?;
                greatest_ratio = greatest_ratio.max(now / before);
                row += &format!(" {before:.1} | {:.4} |", now / before);
            }
            println!("{row}");
        }
    }
    if let Some(bound) = arguments.at_most {
        ensure!(greatest_ratio <= bound, "a ratio is above {bound}");
    }
    Ok(())
}

/// What `items` add to a crate that only loads the library.
pub fn added_millions(version: &Version, form: Form, items: &str) -> Result<f64> {
    let count = |items| count(version, form.features(), items);
    Ok((count(items)? - count(NOTHING)?) / 1e6)
}

/// The instructions that checking a crate of `items` takes.
fn count(version: &Version, features: &[&str], items: &str) -> Result<f64> {
    let library = version.library(features)?;
    let name = format!("instructions-{}{}", features.concat(), digest(items));
    let counts = version.cached(&name, |counts| {
        let total = cachegrind::count(items, &["--extern".into(), library])?;
        Ok(fs::write(counts, total.to_string())?)
    })?;
    Ok(fs::read_to_string(counts)?.parse()?)
}
