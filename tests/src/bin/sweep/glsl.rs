//! The GLSL projection, judged by glslang. Each entry point is tried as ES 3.00, as ES 3.10, and if
//! it is a kernel, as a fragment shader. A module passes if glslang accepts every text that it gets,
//! and is left out if no version has the features of any of its entry points.
//! Under `scripts/test-webgl`, Chromium must accept each text of ES 3.00 too.
//!
//! naga is given the same entry points in the same versions, the fragment shaders apart.

use crate::{Module, Target, Verdicts, in_parallel, left_out, naga_module, with_override_values};
use naga::back::glsl;
use wgsl_const::reflect::{Reflection, Stage};
use wgsl_const::{GlslVersion, Projection, Source, runtime};
use wgsl_const_tests::{glslang, webgl};

pub const TARGET: Target = Target {
    name: "glsl",
    needs_entry_point: true,
    exceptions: include_str!("glsl-exceptions.tsv"),
    judge: |modules, _| Ok(judge(modules)),
};

/// The codes of what a version, or a fragment shader, cannot express.
const REFUSALS: [&str; 2] = ["WC1701", "WC1702"];

type Texts = Vec<(Stage, String)>;

/// Our texts of a module, and naga's.
struct Emitted {
    ours: Texts,
    naga: Result<Texts, String>,
}

fn emit(module: &Module) -> Result<Emitted, String> {
    let checked = module.check().map_err(|error| error.to_string())?;
    let (reflection, sources) = (
        checked.reflection(),
        [Source::new(&module.id, &module.source)],
    );
    let (mut ours, mut asked, mut refusal) = (Vec::new(), Vec::new(), String::new());
    for entry in reflection.entry_points() {
        let options = with_override_values(reflection).entry_point(entry.name());
        let mut forms = vec![options, options.glsl_version(GlslVersion::Es310)];
        if entry.stage() == Stage::Compute {
            forms[0] = options.compute_as_fragment();
        }
        for options in forms {
            match runtime::compile_for(&sources, &options, &[Projection::Glsl]) {
                Ok(compiled) => {
                    let made = compiled
                        .glsl_interface(entry.name())
                        .ok_or("no GLSL came back")?;
                    ours.push((made.stage(), made.text().to_owned()));
                    if made.stage() == entry.stage() {
                        asked.push((entry.name(), entry.stage(), made.version()));
                    }
                }
                Err(error) if REFUSALS.contains(&error.code()) => refusal = error.message().into(),
                Err(error) => return Err(error.to_string()),
            }
        }
    }
    if ours.is_empty() {
        return Err(left_out(&refusal));
    }
    let naga = std::panic::catch_unwind(|| with_naga(&module.source, reflection, &asked));
    Ok(Emitted {
        ours,
        naga: naga.unwrap_or_else(|_| Err("it panicked".into())),
    })
}

fn with_naga(
    source: &str,
    reflection: Reflection,
    asked: &[(&str, Stage, GlslVersion)],
) -> Result<Texts, String> {
    let loaded = naga_module::Loaded::new(source, reflection)?;
    let write = |&(name, stage, version): &(&str, Stage, GlslVersion)| {
        let (shader_stage, module, info) = loaded.for_entry_point(name, stage)?;
        let options = glsl::Options {
            version: glsl::Version::new_gles(if version == GlslVersion::Es300 {
                300
            } else {
                310
            }),
            ..Default::default()
        };
        let pipeline = glsl::PipelineOptions {
            shader_stage,
            entry_point: name.into(),
            multiview: None,
        };
        let mut text = String::new();
        glsl::Writer::new(
            &mut text,
            &module,
            &info,
            &options,
            &pipeline,
            Default::default(),
        )
        .and_then(|mut writer| writer.write())
        .map_err(|error| error.to_string())?;
        Ok((stage, text))
    };
    asked.iter().map(write).collect()
}

/// The verdict on each module, which is the first error in any of its texts.
fn validate<'a>(modules: impl Iterator<Item = Result<&'a Texts, &'a String>> + Clone) -> Verdicts {
    let all: Texts = modules.clone().flatten().flatten().cloned().collect();
    let mut verdicts = glslang::check_all(&all).into_iter();
    let first_error = |texts: Result<&Texts, &String>| {
        let own: Vec<_> = verdicts.by_ref().take(texts?.len()).collect();
        own.into_iter().collect()
    };
    modules.map(first_error).collect()
}

fn judge(modules: &[Module]) -> Verdicts {
    let emitted = in_parallel(modules, emit);
    let counted = emitted.iter().flatten();
    let by_naga = validate(counted.clone().map(|emitted| emitted.naga.as_ref()));
    let passed = by_naga.iter().flatten().count();
    println!(
        "naga: {passed} of {} modules pass ({:.2}%); it writes GLSL for {}",
        by_naga.len(),
        100.0 * passed as f64 / by_naga.len() as f64,
        counted.filter(|emitted| emitted.naga.is_ok()).count()
    );
    let ours = (emitted.iter()).map(|emitted| emitted.as_ref().map(|emitted| &emitted.ours));
    let mut verdicts = validate(ours.clone());
    for (verdict, texts) in verdicts.iter_mut().zip(ours) {
        if verdict.is_ok() && webgl::is_asked_for() {
            let texts = texts.into_iter().flatten();
            *verdict = (texts.filter(|(_, text)| text.starts_with("#version 300")))
                .try_for_each(|(stage, text)| webgl::check(*stage, text));
        }
    }
    verdicts
}
