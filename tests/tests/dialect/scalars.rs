//! Self-checking cases for the dialect's scalar types, atomics and leniency, in the format of
//! `cases/README.md`.

use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const::{__ir, Dialect, Options, Projection, Source};
use wgsl_const_tests::cases::{Case, OUTPUT_WORDS};
use wgsl_const_tests::metal::{Job, run_all};
use wgsl_const_tests::vulkan::{self, Code};
use wgsl_const_tests::{naga_wgsl, spirv_val};

pub const WGPU: Options = Options::new().dialect(Dialect::Wgpu);

macro_rules! cases {
    ($($name:literal)+) => {
        &[$(($name, include_str!(concat!("scalars/", $name, ".wgsl"))),)+]
    };
}

const IN_METAL: &[(&str, &str)] = cases! {
    "atomic_floats" "atomic_min_max" "bare_subgroups" "beyond_wgpu" "int16" "int64" "largest_floats" "layouts"
    "lenient_rules" "plain_atomics" "tight_uniform"
};
const BEYOND_METAL: &[(&str, &str)] = cases!("atomics64" "float64" "memory_decorations");

/// naga has no compound assignment to an atomic.
const ONLY_LOWERED: &str = "plain_atomics";

fn parsed(files: &[(&'static str, &'static str)]) -> Vec<Case<'static>> {
    Vec::from_iter(files.iter().map(|(name, source)| Case::parse(name, source)))
}

fn all() -> Vec<Case<'static>> {
    parsed(&[IN_METAL, BEYOND_METAL].concat())
}

pub fn project(source: &str, projection: Projection) -> Result<Compiled, Diagnostic> {
    runtime::compile_for(&[Source::new("case.wgsl", source)], &WGPU, &[projection])
}

#[track_caller]
fn assert_each(cases: &[Case], check: impl Fn(&Case) -> Result<(), String>) {
    let failure = |case| Some(format!("{}: {}", (case as &Case).name, check(case).err()?));
    let failures = Vec::from_iter(cases.iter().filter_map(failure));
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn standard_wgsl_refuses_each_case_and_names_the_switch() {
    assert_each(&all(), |case| match runtime::compile(case.source) {
        Err(error) if error.help().any(|help| help.contains("`--dialect wgpu`")) => Ok(()),
        other => Err(format!("{:?}", other.err())),
    });
}

#[test]
fn each_case_has_valid_ir_and_spirv() {
    assert_each(&all(), |case| {
        let compiled = project(case.source, Projection::Spirv).map_err(|why| why.to_string())?;
        __ir::validate(&[Source::new("case.wgsl", case.source)], &WGPU)?;
        spirv_val::validate(compiled.spirv().unwrap())
    });
}

#[test]
fn naga_takes_the_wgsl_of_each_case_with_our_layouts() {
    assert_each(&all(), |case| {
        let compiled = project(case.source, Projection::Wgsl).unwrap();
        let again = project(compiled.wgsl().unwrap(), Projection::Wgsl).unwrap();
        assert_eq!(again.wgsl(), compiled.wgsl());
        let lowered = project(case.source, Projection::LoweredWgsl).unwrap();
        naga_wgsl::load_dialect(lowered.wgsl_for_naga().unwrap())?;
        if case.name == ONLY_LOWERED {
            return Ok(());
        }
        let (module, _) = naga_wgsl::load_dialect(compiled.wgsl_for_naga().unwrap())?;
        naga_wgsl::compare_layouts(&module, compiled.reflection())
    });
}

#[test]
fn each_case_gives_its_words_through_msl_or_is_refused() {
    let cases = parsed(IN_METAL);
    let job = |case: &Case| {
        let compiled = project(case.source, Projection::Msl).unwrap();
        Job::new(&compiled, &case.input, OUTPUT_WORDS)
    };
    let results = run_all(&Vec::from_iter(cases.iter().map(job)));
    assert_each(&cases, |case| {
        let index = cases.iter().position(|other| other.name == case.name);
        case.check(results[index.unwrap()].as_ref()?)
    });
    for case in parsed(BEYOND_METAL) {
        let error = project(case.source, Projection::Msl).unwrap_err();
        assert_eq!(error.code(), "WC1301", "{error}");
    }
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn each_case_gives_its_words_through_spirv() {
    assert_each(&all(), |case| {
        let compiled = project(case.source, Projection::Spirv).unwrap();
        vulkan::check(case, Code::Spirv(compiled.spirv().unwrap()))
    });
}

#[test]
#[ignore = "needs the driver of scripts/test-dialect"]
fn each_case_gives_its_words_through_wgpu() {
    let mut cases = all();
    cases.retain(|case| case.name != "beyond_wgpu");
    assert_each(&cases, |case| {
        let compiled = project(case.source, Projection::Wgsl).unwrap();
        if case.naga_differs.is_none() {
            vulkan::check(case, Code::Wgsl(case.source))?;
        }
        if case.name != ONLY_LOWERED {
            vulkan::check(case, Code::Wgsl(compiled.wgsl_for_naga().unwrap()))?;
        }
        let lowered = project(case.source, Projection::LoweredWgsl).unwrap();
        vulkan::check(case, Code::Wgsl(lowered.wgsl_for_naga().unwrap()))
    });
}
