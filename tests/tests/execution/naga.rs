//! The WGSL projection as naga reads it.

mod lacks;
mod layouts;

use naga::{Expression, Literal};
use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const::{Options, Projection, Source};
use wgsl_const_tests::cases::{self, Case};
use wgsl_const_tests::naga_wgsl;
use wgsl_const_tests::vulkan::{self, Code};

fn project(source: &str, options: &Options) -> Result<Compiled, Diagnostic> {
    runtime::compile_for(&[Source::new("test", source)], options, &[Projection::Wgsl])
}

/// What `require_naga` says against a valid shader, having checked that naga agrees.
#[track_caller]
fn foreseen_with(source: &str, options: Options) -> Option<Diagnostic> {
    let compiled = project(source, &options).unwrap_or_else(|error| panic!("{error}"));
    let refusal = naga_wgsl::load(compiled.wgsl_for_naga().unwrap()).err();
    let alarm = project(source, &options.require_naga()).err();
    assert!(
        alarm.is_some() == refusal.is_some()
            || alarm.as_ref().is_some_and(naga_wgsl::is_misreading),
        "{source}\nwe say {alarm:?}\nnaga says {refusal:?}"
    );
    alarm
}

#[track_caller]
fn foreseen(source: &str) -> Option<Diagnostic> {
    foreseen_with(source, Options::new())
}

/// Cases that naga takes and that cannot pass. The first three say why. For the last, wgpu does not
/// turn on the Vulkan feature that naga's subgroup operations on `f16` need.
const NAGA_DIFFERS: [&str; 4] = [
    "chosen_parts",
    "index_clamping",
    "f16/layout",
    "subgroups/halves",
];

/// Cases that naga refuses or gets wrong only as authored.
const MENDED: [&str; 3] = [
    "nested_align",
    "subgroups/directive",
    "zero_vector_in_constant",
];

#[test]
fn the_cases_give_the_expected_words_through_wgsl() {
    let runs = |case: &Case| {
        case.expect.is_some()
            && foreseen(case.source).is_none()
            && !NAGA_DIFFERS.contains(&case.name)
    };
    for case in cases::all() {
        let runs_as_authored = case.expect.is_some() && case.naga_differs.is_none();
        let is_mended = MENDED.contains(&case.name);
        assert!(
            runs(&case) || !(runs_as_authored || is_mended),
            "{}",
            case.name
        );
    }
    vulkan::check_each(runs, |case| {
        let compiled = project(case.source, &Options::new()).unwrap();
        vulkan::check(case, Code::Wgsl(compiled.wgsl_for_wgpu().unwrap()))
    });
}

/// The projection of an array of `values`, having checked that naga reads each of them exactly.
fn read_by_naga(values: &[f64], suffix: &str) -> String {
    let literals = values.iter().map(|value| format!("{value:?}{suffix},"));
    let source = format!(
        "enable f16; const all = array({});",
        String::from_iter(literals)
    );
    let compiled = project(&source, &Options::new()).unwrap();
    let text = compiled.wgsl_for_naga().unwrap();
    let (module, _) = naga_wgsl::load(text).unwrap();
    let (_, constant) = module.constants.iter().next().unwrap();
    let Expression::Compose { components, .. } = &module.global_expressions[constant.init] else {
        panic!("an array is composed");
    };
    let read = components
        .iter()
        .map(|&part| match module.global_expressions[part] {
            Expression::Literal(Literal::F16(value)) => value.to_f64(),
            Expression::Literal(Literal::F32(value)) => value.into(),
            ref other => panic!("{other:?} is no float"),
        });
    assert!(
        read.map(f64::to_bits)
            .eq(values.iter().map(|value| value.to_bits()))
    );
    text.to_owned()
}

#[test]
fn naga_reads_every_f16_exactly() {
    let finite = (0..0x7c00).map(|bits| half::f16::from_bits(bits).to_f64());
    let values: Vec<f64> = finite.flat_map(|value| [value, -value]).collect();
    for batch in values.chunks(2000) {
        let text = read_by_naga(batch, "h");
        // Read as an `f64`, each is the value itself, so no way of rounding can change it.
        let written = text
            .split(['(', ')'])
            .nth(1)
            .unwrap()
            .split_terminator("h,");
        let written = written.map(|digits| digits.parse::<f64>().unwrap().to_bits());
        assert!(written.eq(batch.iter().map(|value| value.to_bits())));
    }
}

#[test]
fn naga_reads_f32_of_every_exponent_exactly() {
    let fractions = [0, 1, 0x10, 0x2a_aaab, 0x7f_ffff];
    let bits = (0..255).flat_map(|exponent| fractions.map(|fraction| exponent << 23 | fraction));
    let values: Vec<f64> = bits.map(|bits| f32::from_bits(bits).into()).collect();
    read_by_naga(&values, "f");
}
