//! Runs an emitter over the valid modules of the conformance corpus and has an independent tool
//! judge each result. The target `ir` has the IR's validator judge what the emitters are given.
//!
//! `sweep TARGET CORPUS_DIR [--sample N] [--seed S] [--only TEXT] [--oracle TINT_MJS]`
//!
//! Every module that fails must be listed, with its reason, in the target's file of exceptions. The
//! exit status is 1 if one is not, or if a listed module passes; 2 for bad usage or input.

mod glsl;
mod hlsl;
#[cfg(feature = "naga-hlsl")]
mod hlsl_naga;
mod ir;
mod lowered;
mod msl;
mod naga_module;
mod spirv;
mod wgsl;
mod wgsl_naga;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use wgsl_const::reflect::{Reflection, Scalar};
use wgsl_const::runtime::{self, Compiled};
use wgsl_const::{Options, Projection, Source};

const USAGE: &str =
    "usage: sweep TARGET CORPUS_DIR [--sample N] [--seed S] [--only TEXT] [--oracle TINT_MJS]";
const TARGETS: &[Target] = &[
    ir::TARGET,
    spirv::TARGET,
    msl::TARGET,
    wgsl::TARGET,
    lowered::TARGET,
    glsl::TARGET,
    hlsl::DXC,
    hlsl::FXC,
];

/// The value given to a numeric override that has none. It suits a size, a count and a divisor.
const OVERRIDE_VALUE: f64 = 4.0;

/// An emitter with its judge.
struct Target {
    name: &'static str,
    /// Whether only modules with an entry point count.
    needs_entry_point: bool,
    /// Lines of a module's id, a tab and the reason why it fails. `#` starts a comment line.
    exceptions: &'static str,
    /// Gives a verdict on each module, in order, or says why it cannot. The path is `--oracle`.
    judge: fn(&[Module], Option<&Path>) -> Result<Verdicts, String>,
}

type Verdicts = Vec<Result<(), String>>;

/// How the verdict begins on a module that does not count.
const LEFT_OUT: &str = "left out: ";

/// The verdict on a module that needs a feature which the target lacks.
fn left_out(reason: &str) -> String {
    format!("{LEFT_OUT}{reason}")
}

/// A line of `valid.jsonl`.
#[derive(serde::Deserialize)]
struct Module {
    id: String,
    source: String,
}

impl Module {
    fn check(&self) -> Result<Compiled, runtime::Diagnostic> {
        runtime::check(&[Source::new(&self.id, &self.source)], &Options::new())
    }

    /// A module that we wrongly reject counts if it so much as mentions a stage.
    fn has_entry_point(&self) -> bool {
        match self.check() {
            Ok(checked) => !checked.reflection().entry_points().is_empty(),
            Err(_) => ["@vertex", "@fragment", "@compute"]
                .iter()
                .any(|stage| self.source.contains(stage)),
        }
    }

    /// Compiles one projection, with a value for every override that has no default.
    fn compile(&self, projection: Projection) -> Result<Compiled, String> {
        let checked = self.check().map_err(|error| error.to_string())?;
        let options = with_override_values(checked.reflection());
        runtime::compile_for(
            &[Source::new(&self.id, &self.source)],
            &options,
            &[projection],
        )
        .map_err(|error| error.to_string())
    }
}

/// Options with a value for every override that has no default.
fn with_override_values(reflection: Reflection<'_>) -> Options<'_> {
    let unset = reflection
        .overrides()
        .filter(|constant| !constant.has_default());
    unset.fold(Options::new(), |options, constant| {
        match constant.scalar() {
            Scalar::Bool => options.set_bool(constant.name(), false),
            _ => options.set_number(constant.name(), OVERRIDE_VALUE),
        }
    })
}

/// Applies `judge` to each module, on all cores.
fn in_parallel<T: Send>(
    modules: &[Module],
    judge: impl Fn(&Module) -> Result<T, String> + Sync + RefUnwindSafe,
) -> Vec<Result<T, String>> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let survive = &|module| {
        std::panic::catch_unwind(|| judge(module))
            .unwrap_or_else(|_| Err("the compiler panicked".to_owned()))
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (modules.chunks(modules.len().div_ceil(cores).max(1)))
            .map(|share| scope.spawn(move || share.iter().map(survive).collect::<Vec<_>>()))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().expect("panics are caught"))
            .collect()
    })
}

struct Arguments {
    target: &'static Target,
    corpus: PathBuf,
    sample: usize,
    seed: u64,
    only: String,
    oracle: Option<PathBuf>,
}

fn parse_arguments() -> Result<Arguments, String> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [name, corpus, options @ ..] = &words[..] else {
        return Err(USAGE.to_owned());
    };
    let Some(target) = TARGETS.iter().find(|target| target.name == name) else {
        let names: Vec<&str> = TARGETS.iter().map(|target| target.name).collect();
        return Err(format!(
            "`{name}` is not a target; those are: {}",
            names.join(", ")
        ));
    };
    let mut arguments = Arguments {
        target,
        corpus: corpus.into(),
        sample: usize::MAX,
        seed: 0,
        only: String::new(),
        oracle: None,
    };
    for option in options.chunks(2) {
        let [flag, value] = option else {
            return Err(format!("`{}` needs a value\n{USAGE}", option[0]));
        };
        let not_a_number = |_| format!("`{flag}` takes a whole number, not `{value}`");
        match flag.as_str() {
            "--sample" => arguments.sample = value.parse().map_err(not_a_number)?,
            "--seed" => arguments.seed = value.parse().map_err(not_a_number)?,
            "--oracle" => arguments.oracle = Some(value.into()),
            "--only" => arguments.only = value.clone(),
            _ => return Err(format!("`{flag}` is not an option\n{USAGE}")),
        }
    }
    Ok(arguments)
}

fn read_corpus(folder: &Path) -> Result<Vec<Module>, String> {
    let path = folder.join("valid.jsonl");
    let text =
        std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let parse = |(index, line): (usize, &str)| {
        serde_json::from_str(line)
            .map_err(|error| format!("{}:{}: {error}", path.display(), index + 1))
    };
    text.lines().enumerate().map(parse).collect()
}

fn choose(arguments: &Arguments) -> Result<Vec<Module>, String> {
    let mut modules = read_corpus(&arguments.corpus)?;
    modules.retain(|module| module.id.contains(&arguments.only));
    modules.sort_by_cached_key(|module| {
        let mut hasher = DefaultHasher::new();
        (arguments.seed, &module.id).hash(&mut hasher);
        hasher.finish()
    });
    let counts = |module: &Module| !arguments.target.needs_entry_point || module.has_entry_point();
    let modules: Vec<Module> = modules
        .into_iter()
        .filter(counts)
        .take(arguments.sample)
        .collect();
    if modules.is_empty() {
        Err("no module was chosen".to_owned())
    } else {
        Ok(modules)
    }
}

/// Prints the results, and tells whether the failures are exactly the listed ones.
fn sweep(arguments: &Arguments) -> Result<bool, String> {
    let (target, modules) = (arguments.target, choose(arguments)?);
    let listed = target
        .exceptions
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let exceptions: BTreeMap<&str, &str> = listed
        .map(|line| {
            line.split_once('\t')
                .expect("an exception has an id, a tab and a reason")
        })
        .collect();
    let verdicts = (target.judge)(&modules, arguments.oracle.as_deref())?;
    assert_eq!(verdicts.len(), modules.len());
    let passed = verdicts.iter().filter(|verdict| verdict.is_ok()).count();
    let by_id: BTreeMap<&str, _> = modules
        .iter()
        .map(|module| module.id.as_str())
        .zip(verdicts)
        .collect();

    let (mut surprises, mut reasons) = (0, BTreeMap::new());
    for (id, verdict) in by_id {
        if let Some(reason) = verdict
            .as_ref()
            .err()
            .filter(|why| why.starts_with(LEFT_OUT))
        {
            *reasons.entry(reason.clone()).or_insert(0) += 1;
            continue;
        }
        let exception = exceptions.get(id);
        surprises += usize::from(verdict.is_ok() == exception.is_some());
        match (verdict, exception) {
            (Ok(()), None) => {}
            (Err(_), Some(reason)) => println!("listed  {id}: {reason}"),
            (Err(message), None) => println!("FAILED  {id}: {message}"),
            (Ok(()), Some(_)) => println!("PASSES  {id}: remove it from the exceptions"),
        }
    }
    for (reason, count) in &reasons {
        println!("{count:>6} {reason}");
    }
    let counted = modules.len() - reasons.values().sum::<usize>();
    let share = 100.0 * passed as f64 / counted as f64;
    println!(
        "{}: {passed} of {counted} modules pass ({share:.2}%); {surprises} unexpected",
        target.name
    );
    Ok(surprises == 0)
}

fn main() -> ExitCode {
    match parse_arguments().and_then(|arguments| sweep(&arguments)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::from(2)
        }
    }
}
