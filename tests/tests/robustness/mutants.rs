//! A quick, seeded stand-in for the fuzzer: its edits and its properties, on the cases.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::Cell;
use wgsl_const_kit::{mutate::mutate, properties};
use wgsl_const_tests::{cases, spirv_val};

const MUTANTS: u32 = 1500;

#[test]
fn a_mutant_is_refused_or_gives_valid_spirv() {
    let sources: Vec<&str> = cases::all().iter().map(|case| case.source).collect();
    let edits = prop::collection::vec(any::<[Index; 6]>(), 1..4);
    let mutants =
        (select(sources.clone()), select(sources), edits).prop_map(|(source, donor, edits)| {
            edits.iter().fold(source.to_owned(), |text, choices| {
                let mut choices = choices.iter().cycle();
                mutate(&text, donor, &mut |bound| {
                    choices.next().unwrap().index(bound)
                })
            })
        });
    let mut runner = TestRunner::new(Config {
        cases: MUTANTS,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let accepted = Cell::new(0);
    let outcome = runner.run(&mutants, |text| {
        let valid =
            properties::hold(&text, &mut spirv_val::validate).map_err(TestCaseError::fail)?;
        accepted.set(accepted.get() + u32::from(valid));
        Ok(())
    });
    outcome.unwrap();
    let accepted = accepted.get();
    assert!(
        (MUTANTS / 10..MUTANTS * 9 / 10).contains(&accepted),
        "{accepted} of {MUTANTS} were accepted, so one side is hardly tested"
    );
}
