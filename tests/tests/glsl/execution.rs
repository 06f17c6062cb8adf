//! ES 3.10 on Mesa's OpenGL ES.

use wgsl_const_tests::programs::{self, Program, without_zero_signs};
use wgsl_const_tests::{cases, gles, integers, interpreter};

/// Set it to run another number of generated programs.
const PROGRAMS_VARIABLE: &str = "WGSL_CONST_PROGRAMS";

#[test]
fn the_cases_give_the_expected_words() {
    let check = |case: &cases::Case| {
        let output = gles::run(case.source, &case.input, cases::OUTPUT_WORDS);
        match (output, case.folder(), &case.expect) {
            (Err(_), _, None) => None,
            // Each folder is named for a feature, and GLSL ES has none of them.
            (Err(error), Some(_), _) if error.contains("WC1701") => None,
            (Err(error), ..) => Some(format!("{}: {error}", case.name)),
            (Ok(words), ..) => case.check(&words).err(),
        }
    };
    let failures: Vec<String> = cases::all().iter().filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_integer_vectors_give_the_right_words() {
    // llvmpipe gives up on loops after 65,535 turns in all, and a `switch` counts as one.
    for operations in integers::operations().chunks(20) {
        let (source, input) = (integers::shader(operations), integers::input(operations));
        let output = gles::run(&source, &input, integers::case_count(operations)).unwrap();
        for verdict in integers::judge(operations, &output) {
            assert!(verdict.failures.is_empty(), "{verdict}");
        }
    }
}

#[test]
fn generated_programs_agree_with_the_interpreter() {
    let count = std::env::var(PROGRAMS_VARIABLE).map_or(8, |count| count.parse().unwrap());
    let differs = |(number, Program { source, input, .. }): (u64, _)| {
        let [ours, reference] = [gles::run, interpreter::run].map(|run| {
            let output = run(&source, &input, programs::OUTPUT_WORDS);
            without_zero_signs(output.unwrap_or_else(|error| panic!("program {number}: {error}")))
        });
        (ours != reference).then_some(number)
    };
    let different: Vec<_> = Program::without_halves(count).filter_map(differs).collect();
    assert_eq!(different, [0; 0]);
}
