//! The modules of `shapes.txt` get their verdicts. The benchmark's `huge` section times them.

use wgsl_const::{Dialect, Options, Source, runtime};
use wgsl_const_kit::shapes::{self, READERS, Reader, Shape};

/// How the verdict on `shape` differs from the table's, if it does.
fn fault(shape: &Shape) -> Option<String> {
    let outcome = shape.feed(&shape.text(shape.size), Reader::Usual);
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

/// At a tenth of the size, since a debug build is slow.
#[test]
fn the_other_targets_and_the_interpreter_take_it_or_say_why_not() {
    // Limits, and what the interpreter, HLSL or GLSL lacks.
    let excuses = ["WC11", "WC1404", "WC1405", "WC1406", "WC16", "WC17"];
    let mut faults = Vec::new();
    for shape in shapes::all().filter(|shape| shape.refusal.is_none()) {
        let text = shape.text(shape.size.div_ceil(10));
        let errors = READERS[1..]
            .iter()
            .filter_map(|&reader| shape.feed(&text, reader).err());
        let unexcused =
            errors.filter(|error| !excuses.iter().any(|code| error.code().starts_with(code)));
        faults.extend(unexcused.map(|error| format!("{}: {}", shape.name, error.message())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// A small module gets little storage, and each of these fills some table as fast as it can.
#[test]
fn every_shape_ends_without_a_panic_at_small_sizes() {
    const MOST_BYTES: usize = 40_000;
    for shape in shapes::all() {
        let texts = [1, 3, 8, 15, 25, 40, 62, 90, 127, 190].map(|size| shape.text(size));
        for text in texts.iter().filter(|text| text.len() < MOST_BYTES) {
            _ = shape.feed(text, Reader::Usual);
        }
    }
}

#[test]
fn a_small_module_may_use_every_predeclared_structure() {
    let results = (["1.", "vec2()", "vec3()", "vec4()"].iter().enumerate())
        .map(|(index, of)| format!("let x{index}=frexp({of});let y{index}=modf({of});"));
    let results = String::from_iter(results);
    let chains = ["1h", "1lf"].map(|one| {
        let split = |of: String| format!("modf(frexp({of}).fract)");
        let four = split(format!("vec4({}.fract)", split(one.into())));
        format!("_={};", split(split(four + ".fract.xyz") + ".fract.xy"))
    });
    for count in 0..40 {
        let members = String::from_iter((0..count).map(|index| format!(",m{index}:u32")));
        let text = format!(
            "enable wgpu_ray_query,f16,wgpu_f64; struct S{{a:RayDesc,b:RayIntersection{members}}}
            fn f(){{{results}{}}}",
            chains.concat()
        );
        let options = Options::new().dialect(Dialect::Wgpu);
        runtime::check(&[Source::new("small.wgsl", &text)], &options).unwrap();
    }
}
