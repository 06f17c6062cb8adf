//! The command line. The comments on these items are the text of `--help`.

use crate::compile::{Dialect, Target};
use crate::emit::ShaderPath;
use crate::glsl::Glsl;
use crate::setting::{NamedValues, Setting};
use crate::wesl::{Constant, Flag, NamedFolder, Settings};
use clap::builder::PossibleValue;
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;

/// Checks, reflects and compiles WGSL, with the compiler that wgsl-const runs inside rustc.
#[derive(Parser)]
#[command(
    name = "wgsl-const",
    version,
    after_help = "Exit status: 0 if fine, 1 for a shader error, 2 for usage or I/O."
)]
pub struct Cli {
    /// When to use colour; `auto` means on a terminal, unless NO_COLOR is set
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        display_order = 100
    )]
    pub color: ColorChoice,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Validate shaders
    Check(Check),
    /// Compile one shader to SPIR-V, MSL, HLSL, GLSL or compact WGSL, or write its structs in Rust
    Emit(Emit),
    /// Print a shader's interface: entry points, resources, layouts and functions
    Reflect(Reflect),
    /// Compile a tree of shaders into a folder, or verify such a folder
    Build(Build),
    /// Run a compute entry point on the CPU
    Run(crate::run::Run),
    /// Print the reference entry of a diagnostic code
    Explain(Explain),
}

#[derive(Args)]
pub struct Check {
    /// Files, folders to search, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// The form of the report
    #[arg(long, default_value = "text")]
    pub format: CheckFormat,
    /// Also fail a shader that cannot be compiled to these
    #[arg(short, long = "target", value_name = "TARGET", value_delimiter = ',')]
    pub targets: Vec<Target>,
    /// The language that the shaders are written in
    #[arg(long, default_value = "standard")]
    pub dialect: Dialect,
    /// Treat warnings as errors
    #[arg(long)]
    pub deny_warnings: bool,
    /// Fail on WGSL that naga, the compiler in wgpu, lacks
    #[arg(long)]
    pub require_naga: bool,
    /// What diagnostics call standard input
    #[arg(long, value_name = "NAME", default_value = crate::source::STDIN_NAME)]
    pub stdin_name: PathBuf,
    /// Check again whenever a file changes
    #[arg(short, long)]
    pub watch: bool,
    #[command(flatten)]
    pub lints: crate::check::Lints,
    #[command(flatten)]
    pub glsl: Glsl,
    #[command(flatten)]
    pub wesl: Wesl,
    #[command(flatten)]
    pub patterns: Patterns,
    #[command(flatten)]
    pub batch: Batch,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum CheckFormat {
    Text,
    /// One line for each diagnostic, which starts with FILE:LINE:COLUMN
    Short,
    Json,
    Sarif,
}

#[derive(Args)]
pub struct Emit {
    #[command(flatten)]
    pub shader: OneShader,
    /// What to compile to
    #[arg(short, long)]
    pub target: Emitted,
    /// The file to write, or `-` for standard output
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    pub out: PathBuf,
    /// For `rust`: the path of the `Shader` to hold the structs against, such as crate::SKY
    #[arg(long, value_name = "PATH")]
    pub against: Option<ShaderPath>,
    /// Keep the authored names and lines; for a text in a file, also write OUT.map
    #[arg(short = 'g', long)]
    pub debug_info: bool,
    #[command(flatten)]
    pub glsl: Glsl,
}

/// What `emit` writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emitted {
    Code(Target),
    Rust,
}

impl ValueEnum for Emitted {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Emitted>> = LazyLock::new(|| {
            let code = Target::value_variants().iter().copied().map(Emitted::Code);
            code.chain([Emitted::Rust]).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Code(target) => target.to_possible_value(),
            Self::Rust => Some(PossibleValue::new("rust").help("Its structs, padded and checked")),
        }
    }
}

#[derive(Args)]
pub struct Reflect {
    #[command(flatten)]
    pub shader: OneShader,
    /// The form of the description
    #[arg(long, default_value = "text")]
    pub format: ReflectFormat,
    /// Also compile to these, and describe the interface of the HLSL and the GLSL
    #[arg(short, long = "target", value_name = "TARGET", value_delimiter = ',')]
    pub targets: Vec<Target>,
    #[command(flatten)]
    pub glsl: Glsl,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReflectFormat {
    Text,
    Json,
}

#[derive(Args)]
pub struct Build {
    /// The folder of shaders, or one shader
    pub source: Option<PathBuf>,
    /// Read settings from this file; flags win [default without SOURCE: wgsl-const.toml]
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The folder to write
    #[arg(short, long, value_name = "FOLDER")]
    pub out: Option<PathBuf>,
    /// What to compile to; may be repeated, or separated by commas
    #[arg(short, long = "target", value_name = "TARGET", value_delimiter = ',')]
    pub targets: Vec<Target>,
    #[command(flatten)]
    pub patterns: Patterns,
    /// Write an artifact for each entry point
    #[arg(long)]
    pub per_entry: bool,
    /// Give an override a value in every shader that declares it; may be repeated
    #[arg(long = "override", value_name = "NAME=VALUE")]
    pub overrides: Vec<Setting>,
    /// Build a named set of overrides, flags and constants, such as wide:lanes=64,+FOG,constants::N=4; may be repeated
    #[arg(long = "variant", value_name = "VARIANT:NAME=VALUE,...")]
    pub variants: Vec<NamedValues>,
    /// The language that the shaders are written in [default: standard]
    #[arg(long)]
    pub dialect: Option<Dialect>,
    /// Treat warnings as errors
    #[arg(long)]
    pub deny_warnings: bool,
    /// Fail on WGSL that naga, the compiler in wgpu, lacks; write WGSL for naga, not for browsers
    #[arg(long)]
    pub require_naga: bool,
    /// Keep the authored names and lines, and write a source map beside each text
    #[arg(short = 'g', long)]
    pub debug_info: bool,
    /// Compile everything again, and replace a damaged report and files that no build wrote
    #[arg(long)]
    pub force: bool,
    /// Build nothing; compare the output folder with its report
    #[arg(long, conflicts_with = "force")]
    pub verify: bool,
    #[command(flatten)]
    pub glsl: Glsl,
    #[command(flatten)]
    pub wesl: Wesl,
    #[command(flatten)]
    pub batch: Batch,
}

#[derive(Args)]
pub struct Explain {
    /// A code, such as WC0301; without one, every code is listed
    pub code: Option<String>,
}

/// One shader, and the choices that specialise it.
#[derive(Args)]
pub struct OneShader {
    /// The shader, or `-` for standard input
    pub file: PathBuf,
    /// Keep only this entry point and what it reaches
    #[arg(long, value_name = "NAME")]
    pub entry: Option<String>,
    /// Give an override a value, by name or by @id; may be repeated
    #[arg(long = "override", value_name = "NAME=VALUE")]
    pub overrides: Vec<Setting>,
    /// The language that the shader is written in
    #[arg(long, default_value = "standard")]
    pub dialect: Dialect,
    /// Treat warnings as errors
    #[arg(long)]
    pub deny_warnings: bool,
    /// Fail on WGSL that naga, the compiler in wgpu, lacks; write WGSL for naga, not for browsers
    #[arg(long)]
    pub require_naga: bool,
    /// What diagnostics call standard input
    #[arg(long, value_name = "NAME", default_value = crate::source::STDIN_NAME)]
    pub stdin_name: PathBuf,
    #[command(flatten)]
    pub wesl: Wesl,
}

/// What a shader is put together from.
#[derive(Args)]
pub struct Wesl {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Turn on a flag of `@if`, or off with NAME=false; may be repeated, or separated by commas
    #[arg(long = "flag", value_name = "NAME", value_delimiter = ',')]
    pub flags: Vec<Flag>,
    /// Give `constants::NAME` a WGSL literal; may be repeated
    #[arg(long = "const", value_name = "NAME=VALUE")]
    pub constants: Vec<Constant>,
}

impl Wesl {
    pub fn settings(&self) -> Settings {
        Settings::NONE.with(&self.flags, &self.constants)
    }
}

/// The files that a shader reads beside its own.
#[derive(Args)]
pub struct Inputs {
    /// Make a folder a package to import from; a file inside it belongs to it; may be repeated
    #[arg(long = "package", value_name = "NAME=DIR")]
    pub packages: Vec<NamedFolder>,
    /// Put this file before each shader, as if they were one; may be repeated
    #[arg(long = "prepend", value_name = "FILE")]
    pub prepended: Vec<PathBuf>,
}

/// Which files of a folder are shaders.
#[derive(Args)]
pub struct Patterns {
    /// In folders, take the files that match; may be repeated [default: *.wgsl and *.wesl]
    #[arg(long, value_name = "GLOB")]
    pub include: Vec<String>,
    /// In folders, leave out the files and folders that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
}

/// How a run over many files goes.
#[derive(Args)]
pub struct Batch {
    /// Files to work on at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// When to show progress on standard error; `auto` means on a long run
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub progress: When,
    /// Print diagnostics only: no summary, and no progress
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum When {
    Auto,
    Always,
    Never,
}
