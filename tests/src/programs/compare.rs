//! Runs programs on the interpreter and along the paths to a driver, and compares what they write.

use super::{OUTPUT_WORDS, Program, without_zero_signs};
use crate::vulkan::{self, Code};
use crate::{interpreter, metal, naga_spirv, naga_wgsl, spirv_val};
use std::fmt;
use wgsl_const::interpreter::Settings;
use wgsl_const::runtime::{Compiled, compile, compile_for};
use wgsl_const::{Options, Projection, Source};

type Output = Result<Vec<u32>, String>;

/// A way to run a program, besides the interpreter.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Path {
    /// Our SPIR-V.
    Spirv,
    /// Our MSL, built as C++.
    Msl,
    /// The source through naga.
    Naga,
    /// Our WGSL through naga.
    Projection,
    /// Our lowered WGSL through naga.
    Lowered,
}

/// What each path made of one program.
pub struct Outcome {
    /// A race, an index out of range or a NaN is an error here, since no program should have one.
    interpreter: Output,
    outputs: Vec<(Path, Output)>,
    /// The paths on which naga gave no valid SPIR-V, and why. They have no opinion.
    refusals: Vec<(Path, String)>,
}

impl Outcome {
    /// Whether the interpreter ran, and every path with an opinion wrote the same words.
    /// naga must take the projection if it took the source.
    pub fn agrees(&self) -> bool {
        self.interpreter.is_ok()
            && (self.outputs.iter()).all(|(_, output)| *output == self.interpreter)
            && !(self.ran(Path::Naga) && self.refusal(Path::Projection).is_some())
    }

    /// Whether `path` has an opinion.
    pub fn ran(&self, path: Path) -> bool {
        self.outputs.iter().any(|(taken, _)| *taken == path)
    }

    /// Why naga refused the program on `path`, if it did.
    pub fn refusal(&self, path: Path) -> Option<&str> {
        let found = self.refusals.iter().find(|(taken, _)| *taken == path);
        found.map(|(_, reason)| reason.as_str())
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let expected = match &self.interpreter {
            Ok(words) => words,
            Err(message) => return writeln!(out, "  the interpreter: {message}"),
        };
        for (path, output) in &self.outputs {
            let verdict = match output {
                Ok(words) if words == expected => "agrees with the interpreter".into(),
                Ok(words) => (words.iter().zip(expected).enumerate())
                    .filter(|(_, (word, right))| word != right)
                    .take(4)
                    .map(|(index, (word, right))| format!("[{index}] {word:08x} for {right:08x} "))
                    .collect(),
                Err(message) => message.clone(),
            };
            writeln!(out, "  {path:?}: {verdict}")?;
        }
        (self.refusals.iter()).try_for_each(|(path, why)| writeln!(out, "  {path:?}: {why}"))
    }
}

/// The outer error is a refusal. Invalid SPIR-V, which naga writes now and then, would lose the device.
fn through_naga(text: &str, input: &[u32]) -> Result<Output, String> {
    let words = naga_spirv::compile(text)?;
    spirv_val::validate(&words)?;
    Ok(vulkan::run(Code::Wgsl(text), input, OUTPUT_WORDS))
}

/// naga must load this text, so it has no opinion only if it then fails to write SPIR-V.
fn lowered_through_naga(Program { source, input, .. }: &Program) -> Result<Output, String> {
    let sources = [Source::new("program", source)];
    let compiled = compile_for(&sources, &Options::new(), &[Projection::LoweredWgsl]);
    let compiled = compiled.expect("it has compiled before");
    let text = compiled.wgsl_for_naga().expect("it was asked for");
    match naga_wgsl::load(text) {
        Ok(_) => through_naga(text, input),
        Err(why) => Ok(Err(why)),
    }
}

/// The outcome of each program. Their MSL is built together, so many at a time are much cheaper.
///
/// # Panics
/// If a program does not compile. The iterator panics on one that loses the Vulkan device.
pub fn compare(programs: &[Program], paths: &[Path]) -> impl Iterator<Item = Outcome> {
    let build = |program: &Program| {
        compile(&program.source).unwrap_or_else(|error| panic!("{error}\n{}", program.source))
    };
    let compiled: Vec<Compiled> = programs.iter().map(build).collect();
    let from_metal = paths.contains(&Path::Msl).then(|| {
        let jobs: Vec<_> = (programs.iter().zip(&compiled))
            .map(|(program, compiled)| metal::Job::new(compiled, &program.input, OUTPUT_WORDS))
            .collect();
        metal::run_all(&jobs)
    });
    let mut from_metal = from_metal.into_iter().flatten();

    let outcome = move |(program, compiled): (&Program, Compiled)| {
        const ASKED: &str = "it was asked for";
        let Program { source, input, .. } = program;
        let interpreter = interpreter::run_with(
            source,
            &Options::new(),
            Settings::new(),
            input,
            OUTPUT_WORDS,
        );
        let mut outcome = Outcome {
            interpreter: interpreter.map(without_zero_signs),
            outputs: Vec::new(),
            refusals: Vec::new(),
        };
        for &path in paths {
            let opinion = match path {
                Path::Spirv => {
                    let code = Code::Spirv(compiled.spirv().expect(ASKED));
                    Ok(vulkan::run(code, input, OUTPUT_WORDS))
                }
                Path::Msl => Ok(from_metal.next().expect("each program has a job")),
                Path::Naga if program.beyond_naga => Err("the program is not meant for it".into()),
                Path::Naga => through_naga(source, input),
                Path::Lowered => lowered_through_naga(program),
                Path::Projection => through_naga(compiled.wgsl_for_wgpu().expect(ASKED), input),
            };
            match opinion {
                Ok(output) => outcome.outputs.push((path, output.map(without_zero_signs))),
                Err(reason) => outcome.refusals.push((path, reason)),
            }
        }
        outcome
    };
    programs.iter().zip(compiled).map(outcome)
}
