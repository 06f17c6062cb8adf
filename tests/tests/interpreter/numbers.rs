//! The accuracy of floats, against the host's `f64` library and the `half` crate.

use crate::compile;
use half::f16;
use wgsl_const::interpreter::{Response, Settings};

/// `expression` of `x` and `y` for each pair, as the bits of an `f32`.
fn evaluate(expression: &str, pairs: &[[f32; 2]]) -> Vec<f32> {
    let shader = compile(&format!(
        "enable f16; @group(0) @binding(0) var<storage> pairs: array<vec2f>;
        @group(0) @binding(1) var<storage, read_write> results: array<f32>;
        @compute @workgroup_size(64) fn main(@builtin(global_invocation_index) i: u32) {{
            if i < arrayLength(&results) {{ let x = pairs[i].x; let y = pairs[i].y; results[i] = f32({expression}); }}
        }}"
    ));
    let mut results = vec![0.0; pairs.len()];
    let run = shader
        .run("main")
        .settings(Settings::new().on_every_fault(Response::Allow));
    let mut run = run
        .buffer("pairs", pairs)
        .buffer_mut("results", &mut results);
    run.dispatch([pairs.len().div_ceil(64) as u32, 1, 1])
        .unwrap();
    results
}

/// Edges, then seeded numbers: of any bits, and of ordinary size.
fn pairs() -> Vec<[f32; 2]> {
    let edges = [
        0.0,
        -0.0,
        1.0,
        -1.0,
        0.5,
        2.5,
        1e-45,
        3e-8,
        65519.0,
        65520.0,
        99999.0,
        f32::MAX,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::NAN,
    ];
    let mut state = 1_u64;
    let mut next = || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        let bits = (state >> 32) as u32;
        if bits & 3 == 0 {
            f32::from_bits(bits)
        } else {
            bits as i32 as f32 / (1 << (22 + bits % 10)) as f32 / 4.0
        }
    };
    let seeded = Vec::from_iter((0..1500).map(|_| [next(), next()]));
    edges
        .iter()
        .flat_map(|&x| edges.map(|y| [x, y]))
        .chain(seeded)
        .collect()
}

type Reference = fn(f64, f64) -> f64;

#[test]
fn functions_are_within_one_ulp() {
    let functions: [(&str, Reference); 22] = [
        ("sin(x)", |x, _| x.sin()),
        ("cos(x)", |x, _| x.cos()),
        ("tan(x)", |x, _| x.tan()),
        ("asin(x)", |x, _| x.asin()),
        ("acos(x)", |x, _| x.acos()),
        ("atan(x)", |x, _| x.atan()),
        ("sinh(x)", |x, _| x.sinh()),
        ("cosh(x)", |x, _| x.cosh()),
        ("tanh(x)", |x, _| x.tanh()),
        ("asinh(x)", |x, _| x.asinh()),
        (
            "acosh(x)",
            |x, _| if x < 1.0 { f64::NAN } else { x.acosh() },
        ),
        ("atanh(x)", |x, _| x.atanh()),
        ("exp(x)", |x, _| x.exp()),
        ("exp2(x)", |x, _| x.exp2()),
        ("log(x)", |x, _| x.ln()),
        ("log2(x)", |x, _| x.log2()),
        ("inverseSqrt(x)", |x, _| 1.0 / x.sqrt()),
        ("degrees(x)", |x, _| x.to_degrees()),
        ("radians(x)", |x, _| x.to_radians()),
        ("atan2(x, y)", f64::atan2),
        ("pow(x, y)", |x, y| (y * x.log2()).exp2()),
        ("ldexp(x, i32(y))", |x, y| {
            x * 2_f64.powi((y as i32).clamp(-400, 400))
        }),
    ];
    let pairs = pairs();
    for (expression, reference) in functions {
        for (&[x, y], found) in pairs.iter().zip(evaluate(expression, &pairs)) {
            let expected = reference(x.into(), y.into()) as f32;
            let is_near = found.to_bits().abs_diff(expected.to_bits()) <= 1;
            assert!(
                is_near || found.is_nan() && expected.is_nan(),
                "{expression} of {x:e}, {y:e}: {found:e}, not {expected:e}"
            );
        }
    }
}

#[test]
fn arithmetic_is_exact() {
    type Exact = fn(f32, f32) -> f32;
    let operations: [(&str, Exact); 12] = [
        ("x + y", |x, y| x + y),
        ("x * y", |x, y| x * y),
        ("x / y", |x, y| x / y),
        ("x % y", |x, y| x - y * (x / y).trunc()),
        ("sqrt(x)", |x, _| x.sqrt()),
        ("floor(x)", |x, _| x.floor()),
        ("ceil(x)", |x, _| x.ceil()),
        ("round(x)", |x, _| x.round_ties_even()),
        ("i32(x)", |x, _| (x as i32).min(0x7fff_ff80) as f32),
        ("u32(x)", |x, _| (x as u32).min(0xffff_ff00) as f32),
        ("f16(x)", |x, _| f16::from_f32(x).into()),
        ("f16(x) * f16(y)", |x, y| {
            (f16::from_f32(x) * f16::from_f32(y)).into()
        }),
    ];
    let pairs = pairs();
    for (expression, reference) in operations {
        for (&[x, y], found) in pairs.iter().zip(evaluate(expression, &pairs)) {
            let expected = reference(x, y);
            let bits = if expected.is_nan() {
                0x7fc0_0000
            } else {
                expected.to_bits()
            };
            assert_eq!(
                found.to_bits(),
                bits,
                "{expression} of {x:e}, {y:e}: {found:e}, not {expected:e}"
            );
        }
    }
}
