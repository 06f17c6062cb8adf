//! The modules of `shapes.txt` get their verdicts. The benchmark's `huge` section times them.

use wgsl_const::{Options, Projection, Source, runtime};
use wgsl_const_kit::shapes::{self, Shape};

/// How the verdict on `shape` differs from the table's, if it does.
fn fault(shape: &Shape) -> Option<String> {
    let text = shape.text(shape.size);
    let projections = [Projection::Wgsl, Projection::Msl, Projection::Spirv];
    let sources = [Source::new(shape.name, &text)];
    let outcome = runtime::compile_for(&sources, &Options::new(), &projections);
    match (outcome, shape.refusal) {
        (Ok(_), None) => None,
        (Err(error), Some(words)) if error.to_string().contains(words) => None,
        (Ok(_), Some(_)) => Some(format!("{}: accepted", shape.name)),
        (Err(error), _) => Some(format!("{}: {error}", shape.name)),
    }
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let refused = shapes::all().filter(|shape| shape.refusal.is_some());
    let faults: Vec<_> = refused.filter_map(|shape| fault(&shape)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn what_is_large_but_within_the_limits_compiles() {
    let accepted = shapes::all().filter(|shape| shape.refusal.is_none());
    let faults: Vec<_> = accepted.filter_map(|shape| fault(&shape)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
