//! The words that the HLSL writes, as FXC compiles it. DXC has to compile it too.

use wgsl_const::runtime::Compiled;
use wgsl_const_tests::direct3d::{self, Compiler, Compilers, Entry};
use wgsl_const_tests::programs::{self, Program, without_zero_signs};
use wgsl_const_tests::{cases, integers, interpreter};

/// The variable that says how many programs to run.
const PROGRAMS_VARIABLE: &str = "WGSL_CONST_PROGRAMS";

/// vkd3d 1.6 fails an assertion on FXC's code for this case, so it is only compiled.
const STOPS_VKD3D: &str = "control_flow";

/// Compiles `source`, which DXC must take in `edition`.
fn compile(compilers: &mut Compilers, source: &str, edition: u16) -> Result<Compiled, String> {
    let compiled = direct3d::compile(source)?;
    let entry = compiled.reflection().entry_point("main").into();
    compilers.compile(Compiler::Dxc(edition), compiled.hlsl().unwrap(), entry)?;
    Ok(compiled)
}

#[test]
fn the_cases_give_their_words() {
    let (mut compilers, mut failures, mut ran) = (Compilers::default(), Vec::new(), 0);
    for case in cases::all().iter().filter(|case| case.expect.is_some()) {
        let outcome = compile(&mut compilers, case.source, 2018).and_then(|compiled| {
            let entry = Entry::from(compiled.reflection().entry_point("main"));
            assert_eq!(
                entry.model > (5, 1),
                case.folder().is_some(),
                "{}",
                case.name
            );
            if case.folder().is_some() || case.name == STOPS_VKD3D {
                return Ok(());
            }
            ran += 1;
            case.check(&direct3d::run(
                &mut compilers,
                &compiled,
                &case.input,
                cases::OUTPUT_WORDS,
            )?)
        });
        failures.extend(outcome.err().map(|why| format!("{}: {why}", case.name)));
    }
    eprintln!("cases: {ran} ran, {} failed", failures.len());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert_ne!(ran, 0);
}

#[test]
fn the_integer_vectors_give_their_words() {
    let (mut compilers, operations) = (Compilers::default(), integers::operations());
    let compiled = compile(&mut compilers, &integers::shader(&operations), 2021).unwrap();
    let (input, count) = (
        integers::input(&operations),
        integers::case_count(&operations),
    );
    let output = direct3d::run(&mut compilers, &compiled, &input, count).unwrap();
    let failures: Vec<String> = (integers::judge(&operations, &output).iter())
        .filter(|verdict| !verdict.failures.is_empty())
        .map(ToString::to_string)
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn generated_programs_agree_with_the_interpreter() {
    let count = std::env::var(PROGRAMS_VARIABLE).map_or(20, |count| count.parse().unwrap());
    let (mut compilers, mut failures) = (Compilers::default(), Vec::new());
    for (number, Program { source, input, .. }) in Program::without_halves(count) {
        let expected = interpreter::run(&source, &input, programs::OUTPUT_WORDS).unwrap();
        let output = compile(&mut compilers, &source, 2021)
            .and_then(|compiled| direct3d::run(&mut compilers, &compiled, &input, expected.len()));
        match output.map(without_zero_signs) {
            Ok(words) if words == without_zero_signs(expected) => {}
            Ok(_) => failures.push(format!("program {number} writes other words")),
            Err(why) => failures.push(format!("program {number}: {why}")),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
