//! A seeded stand-in for the fuzzer, on modules.

use std::hash::{DefaultHasher, Hash, Hasher};
use wgsl_const_kit::mutate::mutate;
use wgsl_const_kit::wesl::{hold, is_transparent};
use wgsl_const_tests::cases;

const SEED: &str = include_str!("../../../../fuzz/seeds/modules.wesl");
const MUTANTS: usize = 1500;

#[test]
fn a_mutant_is_refused_at_a_true_place_or_links_to_the_same_shader() {
    for flags in [["A"], ["B"]] {
        super::with_modules(
            SEED,
            super::with_flags(&flags).constant_int("N", 4),
            |options| {
                wgsl_const::runtime::compile_with(&[], options)
                    .unwrap_or_else(|error| panic!("{error}"))
            },
        );
    }
    let mut hasher = DefaultHasher::new();
    let mut pick = |bound: usize| {
        bound.hash(&mut hasher);
        hasher.finish() as usize % bound
    };
    let mut accepted = 0;
    for round in 0..MUTANTS {
        let text = (0..=round % 3).fold(SEED.to_owned(), |text, _| mutate(&text, SEED, &mut pick));
        accepted += usize::from(hold(&text).unwrap_or_else(|why| panic!("{why}\n{text}")));
    }
    assert!(
        (MUTANTS / 20..MUTANTS * 9 / 10).contains(&accepted),
        "{accepted} were accepted"
    );
}

#[test]
fn the_linker_leaves_the_self_checking_cases_as_they_are() {
    for case in cases::all() {
        is_transparent(case.source).unwrap_or_else(|why| panic!("{}: {why}", case.name));
    }
}
