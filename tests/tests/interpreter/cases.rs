//! The self-checking cases and the integer vectors.

use wgsl_const::Options;
use wgsl_const::interpreter::{Fault, Response, Settings};
use wgsl_const_tests::{cases, integers, interpreter};

#[test]
fn every_case_gives_the_expected_words() {
    let check = |case: &cases::Case| {
        // Some cases are about indices out of range, but none has a race.
        let settings = Settings::new()
            .on_every_fault(Response::Allow)
            .on(Fault::Race, Response::Deny);
        let words = cases::OUTPUT_WORDS;
        match interpreter::run_with(case.source, &Options::new(), settings, &case.input, words) {
            Ok(output) => case.check(&output),
            Err(error) if case.expect.is_none() && !error.contains("[WC14") => Ok(()),
            Err(error) => Err(format!("{}: {error}", case.name)),
        }
    };
    let all = cases::all();
    let failures: Vec<_> = all.iter().filter_map(|case| check(case).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(all.len() > 70);
}

#[test]
fn the_integer_vectors_pass() {
    let operations = integers::operations();
    let (input, words) = (
        integers::input(&operations),
        integers::case_count(&operations),
    );
    let output = interpreter::run(&integers::shader(&operations), &input, words).unwrap();
    for verdict in integers::judge(&operations, &output) {
        assert!(verdict.failures.is_empty(), "{verdict}");
    }
}
