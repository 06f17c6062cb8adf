//! A sample of generated programs. The `differential` example runs any number.

use clap::ValueEnum;
use wgsl_const_tests::programs::{Path, Program, compare};

#[test]
fn our_spirv_our_msl_our_wgsl_and_naga_agree_with_the_interpreter() {
    let programs: Vec<_> = (0..40).map(Program::numbered).collect();
    let outcomes: Vec<_> = compare(&programs, Path::value_variants()).collect();
    for (number, outcome) in outcomes.iter().enumerate() {
        assert!(
            outcome.agrees(),
            "program {number}:\n{outcome}\n{}",
            programs[number].source
        );
    }
    for path in [Path::Naga, Path::Lowered] {
        let opinions = outcomes.iter().filter(|outcome| outcome.ran(path)).count();
        assert!(
            opinions >= programs.len() / 2,
            "{path:?} ran only {opinions} programs"
        );
    }
    let mut pairs = programs.iter().zip(&outcomes);
    assert!(
        pairs
            .any(|(program, outcome)| program.source.contains("@align")
                && outcome.ran(Path::Projection)),
        "no program with `@align` went through the projection"
    );
}

#[test]
fn a_thousand_more_compile() {
    for number in 40..1040 {
        let source = Program::numbered(number).source;
        if let Err(error) = wgsl_const::runtime::compile(&source) {
            panic!("program {number}: {error}");
        }
    }
}

#[test]
fn programs_are_repeatable_and_varied() {
    let sources: Vec<_> = (0..100)
        .map(|number| Program::numbered(number).source)
        .collect();
    assert_eq!(sources[7], Program::numbered(7).source);
    let constructs = [
        "continuing",
        "break if",
        "switch",
        "continue;",
        "else if",
        "&&",
        "ptr<function",
        "ptr<private",
        "ptr<storage",
        "transpose(",
        "wrap",
        "@align",
        "<f16>",
        "atomicExchange(&own",
        "workgroupBarrier",
        "storageBarrier",
        "workgroupUniformLoad",
        "uniforms.m0",
        "words[note(",
    ];
    for construct in constructs {
        assert!(
            sources.iter().any(|source| source.contains(construct)),
            "no program has `{construct}`"
        );
    }
}

#[test]
fn a_failing_program_shrinks() {
    let fails = |program: &Program| program.source.contains("switch");
    let number = (0..40)
        .filter(|&number| fails(&Program::numbered(number)))
        .max_by_key(|&number| Program::numbered(number).source.len())
        .unwrap();
    let smallest = Program::shrunk(number, fails);
    assert!(fails(&smallest));
    assert!(smallest.source.len() < Program::numbered(number).source.len());
}
