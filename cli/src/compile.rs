//! The one place where the compiler is called.

use crate::args::OneShader;
use crate::check::Lints;
use crate::diagnostic::{Diagnostic, Severity, Verdict};
use crate::glsl::Glsl;
use crate::library;
use crate::project::{Places, Project, Unit};
use crate::setting::{Setting, Value};
use crate::source::Source;
use crate::status::{Failure, Status};
use crate::terminal::{self, plain};
use crate::wesl::Settings;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::panic::{self, AssertUnwindSafe};
use wgsl_const::runtime::{self, Compiled};
use wgsl_const::{Options, Projection};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// SPIR-V for Vulkan 1.1
    Spirv,
    /// Metal Shading Language
    Msl,
    /// WGSL without comments or needless blankspace
    Wgsl,
    /// HLSL for Direct3D 12
    Hlsl,
    /// GLSL ES for WebGL 2 and OpenGL ES, a text for each entry point
    Glsl,
    /// WGSL without what naga lacks, for wgpu
    #[serde(rename = "lowered-wgsl")]
    LoweredWgsl,
}

impl Target {
    fn projection(self) -> Projection {
        match self {
            Self::Spirv => Projection::Spirv,
            Self::Msl => Projection::Msl,
            Self::Wgsl => Projection::Wgsl,
            Self::Hlsl => Projection::Hlsl,
            Self::Glsl => Projection::Glsl,
            Self::LoweredWgsl => Projection::LoweredWgsl,
        }
    }

    /// Whether its text can keep the authored lines.
    pub fn has_source_map(self) -> bool {
        !matches!(self, Self::Spirv | Self::LoweredWgsl)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Spirv => "spv",
            Self::Msl => "metal",
            Self::Wgsl => "wgsl",
            Self::Hlsl => "hlsl",
            Self::Glsl => "glsl",
            Self::LoweredWgsl => "lowered.wgsl",
        }
    }

    /// The contents of this target's file, which must have been requested. SPIR-V is little-endian.
    /// GLSL is that of the first entry point.
    pub fn bytes(self, shader: &Compiled, for_naga: bool) -> Vec<u8> {
        let little_endian =
            |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
        match self {
            Self::Spirv => shader.spirv().map(little_endian),
            Self::Msl => shader.msl().map(Vec::from),
            Self::Wgsl if for_naga => shader.wgsl_for_naga().map(Vec::from),
            Self::Wgsl => shader.wgsl().map(Vec::from),
            Self::LoweredWgsl => shader.wgsl_for_naga().map(Vec::from),
            Self::Hlsl => shader.hlsl().map(Vec::from),
            Self::Glsl => (shader.reflection().entry_points().next())
                .and_then(|entry| shader.glsl(entry.name()))
                .map(Vec::from),
        }
        .expect("a compilation that succeeds has every projection that was requested")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// WGSL as it is specified, and as browsers take it
    #[default]
    Standard,
    /// With wgpu's extensions, and without some rules that wgpu does not enforce
    Wgpu,
}

impl Dialect {
    pub fn is_standard(&self) -> bool {
        *self == Self::Standard
    }
}

/// What to make of a source. With no target, it is validated and reflected.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    pub targets: &'a [Target],
    pub entry: Option<&'a str>,
    pub overrides: &'a [Setting],
    pub settings: &'a Settings,
    /// Whether to pass over errors that other flags or constants might cure.
    pub is_lenient: bool,
    pub dialect: Dialect,
    pub deny_warnings: bool,
    pub require_naga: bool,
    pub debug_info: bool,
    pub glsl: Glsl,
    pub lints: Option<&'a Lints>,
}

/// There is a shader exactly if no diagnostic is an error, and none was passed over.
pub struct Outcome {
    pub shader: Option<Compiled>,
    pub diagnostics: Vec<Diagnostic>,
}

impl From<Diagnostic> for Outcome {
    fn from(error: Diagnostic) -> Self {
        Self {
            shader: None,
            diagnostics: vec![error],
        }
    }
}

impl<'a> Request<'a> {
    pub fn run(&self, unit: &Unit<'_>) -> Outcome {
        // A bug in the compiler costs one file's result, not those of the whole run.
        panic::catch_unwind(AssertUnwindSafe(|| self.compile(unit))).unwrap_or_else(|_| {
            let name = plain(&unit.source.name);
            let message = format!("the compiler crashed on {name}; this is a bug");
            Diagnostic::from(Failure::Usage(message)).into()
        })
    }

    /// As [`run`](Self::run), with the diagnostics on standard error.
    pub fn tell(&self, unit: &Unit<'_>) -> Result<Compiled, Status> {
        let outcome = self.run(unit);
        let status = tell(&outcome.diagnostics);
        outcome.shader.ok_or(status)
    }

    fn compile(&self, unit: &Unit<'_>) -> Outcome {
        let projections: Vec<_> = self
            .targets
            .iter()
            .map(|target| target.projection())
            .collect();
        let compiled = unit.lend(self.options(unit), |sources, options| {
            runtime::compile_for(sources, options, &projections)
        });
        let mut diagnostics = Vec::new();
        match &compiled {
            Ok(shader) => {
                diagnostics.extend(shader.warnings().iter().map(|found| unit.describe(found)));
                let unlisted = shader.warning_count().saturating_sub(diagnostics.len());
                if unlisted > 0 {
                    let message = terminal::counted(unlisted, "more warning") + " not listed";
                    diagnostics.push(Diagnostic::remark(
                        Severity::Info,
                        message,
                        &unit.source.name,
                    ));
                }
            }
            Err(error) if self.is_lenient => diagnostics.push(library::review(self, unit, error)),
            Err(error) => diagnostics.push(unit.describe(error)),
        }
        if self.deny_warnings {
            diagnostics.iter_mut().for_each(Diagnostic::deny);
        }
        if let (Some(lints), Ok(shader)) = (self.lints, &compiled) {
            lints.report(unit, shader, &mut diagnostics);
        }
        Outcome {
            shader: (compiled.ok()).filter(|_| Verdict::of(&diagnostics) == Verdict::Ok),
            diagnostics,
        }
    }

    pub fn options(&self, unit: &Unit<'_>) -> Options<'a> {
        let mut options = self
            .entry
            .map_or(Options::new(), |name| Options::new().entry_point(name));
        options = options.dialect(match self.dialect {
            Dialect::Standard => wgsl_const::Dialect::Standard,
            Dialect::Wgpu => wgsl_const::Dialect::Wgpu,
        });
        if self.require_naga {
            options = options.require_naga();
        }
        if self.debug_info {
            options = options.debug_info();
        }
        options = self.glsl.apply(options);
        options = self.lints.map_or(options, |lints| lints.apply(options));
        if unit.is_wesl() {
            options = self.settings.apply(options);
        }
        self.overrides
            .iter()
            .fold(options, |options, setting| match setting.value {
                Value::Bool(truth) => options.set_bool(&setting.name, truth),
                Value::Number(number) => options.set_number(&setting.name, number),
            })
    }
}

/// The files that a shader was compiled from.
pub struct Read {
    /// The name of its own.
    pub name: String,
    /// In the order that spans count them.
    pub sources: Vec<Source>,
}

/// Puts diagnostics on standard error.
fn tell(diagnostics: &[Diagnostic]) -> Status {
    for diagnostic in diagnostics {
        terminal::tell(&diagnostic.painted());
    }
    Verdict::of(diagnostics).status()
}

/// Compiles the shader that a command names, with its diagnostics on standard error.
pub fn one_shader(
    args: &OneShader,
    targets: &[Target],
    glsl: Glsl,
    debug_info: bool,
) -> Result<(Read, Compiled), Status> {
    with_one_shader(args, targets, |unit, request| {
        let shader = Request {
            glsl,
            debug_info,
            ..*request
        }
        .tell(unit)?;
        let sources = shader.source_names().map(|name| unit.find(name).clone());
        let read = Read {
            name: unit.source.name.clone(),
            sources: sources.collect(),
        };
        Ok((read, shader))
    })?
}

/// Reads the shader that a command names, and gives it to `work` with what the command asks of it.
pub fn with_one_shader<T>(
    args: &OneShader,
    targets: &[Target],
    work: impl FnOnce(&Unit<'_>, &Request<'_>) -> T,
) -> Result<T, Status> {
    let settings = args.wesl.settings();
    let project = Project::new(
        &args.wesl.inputs,
        &[],
        !settings.is_empty(),
        Places::default(),
    )
    .map_err(|failure| tell(&[failure.into()]))?;
    let unit = project
        .read_named(&args.file, &args.stdin_name)
        .map_err(|error| tell(&[*error]))?;
    let request = Request {
        targets,
        entry: args.entry.as_deref(),
        overrides: &args.overrides,
        settings: &settings,
        dialect: args.dialect,
        deny_warnings: args.deny_warnings,
        require_naga: args.require_naga,
        ..Request::default()
    };
    Ok(work(&unit, &request))
}
