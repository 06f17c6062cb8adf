//! Calls of functions, in constants and at run time. `ui-tests` has those that fail a build.

// What `host_struct!` expands to must not count as the user's.
#![forbid(unsafe_code)]

use crate::{compile, refused};
use wgsl_const::interpreter::{Fault, Functions, Response, Settings};
use wgsl_const::{Options, Source, host_struct};

const SOURCE: &str = "enable f16;
    fn decode(index: u32) -> f32 {
        let c = f32(index) / 255;
        return select(pow((c + 0.055) / 1.055, 2.4), c / 12.92, c <= 0.04045);
    }
    fn mixed(x: f32) -> vec4f { return vec4(sin(x), exp(x), atan(x), sqrt(x) / x); }
    fn turn(m: mat2x3f, v: vec2f, keep: vec3<bool>) -> vec3f { return select(vec3f(), m * v, keep); }
    struct Light { position: vec3f, _pad: f32, power: array<i32, 2> }
    struct Pair { lights: array<Light, 2>, scale: f16 }
    fn brighter(pair: Pair) -> Light { var light = pair.lights[1]; light.power[0] *= i32(pair.scale); return light; }
    var<private> calls = 10u;
    fn swap(a: ptr<function, vec2i>, b: ptr<private, bool>) { *a = a.yx; *b = !*b; }
    fn counted(by: u32) -> u32 { calls += by; return calls; }
    fn is_even(n: i32) -> bool { return n % 2 == 0; }
    fn large() -> u32 { var all: array<u32, 5000>; all[4999] = 3; return all[4999]; }
    fn synchronised() { workgroupBarrier(); }";
const SHADER: Functions = Functions::new(SOURCE);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Light {
    power: [i32; 2],
    at: [f32; 3],
    _unused: u32,
}
host_struct!(Light { power, at as "position", _unused });

struct Pair {
    lights: [Light; 2],
    scale: u16,
}
host_struct!(Pair { lights, scale });

const LIGHT: Light = Light {
    power: [-4, 5],
    at: [1.0, 2.0, 3.0],
    _unused: 0,
};
const HALF_THREE: u16 = 0x4200;
const PAIR: Pair = Pair {
    lights: [
        Light {
            power: [0; 2],
            ..LIGHT
        },
        LIGHT,
    ],
    scale: HALF_THREE,
};

/// rustc refuses a constant of two million steps, so this also holds the table to that.
static SRGB: [f32; 256] = SHADER.table("decode");

#[test]
fn a_table_is_the_formula() {
    for (index, found) in SRGB.into_iter().enumerate() {
        let c = index as f64 / 255.0;
        let expected = if c <= 0.04045 {
            c / 12.92
        } else {
            ((c + 0.055) / 1.055).powf(2.4)
        };
        assert!(
            (f64::from(found) - expected).abs() <= 1e-6 * expected,
            "{index}: {found}"
        );
    }
}

/// rustc computes in software, and the test on the processor.
#[test]
fn a_constant_has_the_bits_of_run_time() {
    const INPUTS: [f32; 6] = [0.0, 1e-40, 0.7, -3.0, 80.0, 1e30];
    const ALLOWED: Settings = Settings::new().on(Fault::NonFinite, Response::Allow);
    const MIXED: [[f32; 4]; 6] = SHADER.settings(ALLOWED).map("mixed", INPUTS);
    let shader = compile(SOURCE);
    for (x, constant) in INPUTS.into_iter().zip(MIXED) {
        let found: [f32; 4] = shader.run("mixed").settings(ALLOWED).call(x).unwrap();
        assert_eq!(found.map(f32::to_bits), constant.map(f32::to_bits));
    }
    for (index, constant) in (0_u32..).zip(SRGB) {
        assert_eq!(shader.run("decode").call(index), Ok(constant));
    }
}

#[test]
fn every_kind_of_value_crosses_in_a_constant() {
    const MATRIX: [[f32; 4]; 2] = [[1.0, 2.0, 3.0, 9.0], [10.0, 20.0, 30.0, 9.0]];
    const TURNED: [f32; 3] = SHADER.call("turn", (MATRIX, [1.0_f32, 2.0], [true, false, true]));
    assert_eq!(TURNED, [21.0, 0.0, 63.0]);
    const BRIGHTER: Light = SHADER.call("brighter", PAIR);
    assert_eq!(
        BRIGHTER,
        Light {
            power: [-12, 5],
            ..LIGHT
        }
    );
    const SWAPPED: ([i32; 2], bool) = {
        let (mut pair, mut flag) = ([1, -2], false);
        let () = SHADER.call("swap", (&mut pair, &mut flag));
        (pair, flag)
    };
    assert_eq!(SWAPPED, ([-2, 1], true));
    const IS_EVEN: bool = SHADER.call("is_even", -4_i32);
    const _: () = assert!(IS_EVEN);
    // Each call starts afresh.
    assert_eq!(const { SHADER.table::<u32, _, 3>("counted") }, [10, 11, 12]);
    assert_eq!(const { SHADER.call::<_, u32, _, _>("large", ()) }, 3);
}

#[test]
fn a_constant_takes_overrides_and_wesl() {
    const SOURCES: &[Source] = &[Source::new(
        "main.wesl",
        "override gain: f32; @if(NEVER) const unused = nothing;
        fn scaled(x: f32) -> f32 { return gain * x; }",
    )];
    const SCALED: f32 =
        Functions::with(SOURCES, &Options::new().set_f32("gain", 3.0)).call("scaled", 2.0_f32);
    assert_eq!(SCALED, 6.0);
}

#[test]
fn every_kind_of_value_crosses_at_run_time() {
    let shader = compile(SOURCE);
    assert_eq!(
        shader.run("brighter").call(PAIR),
        Ok(Light {
            power: [-12, 5],
            ..LIGHT
        })
    );
    let (mut pair, mut flag) = ([1, -2], true);
    assert_eq!(shader.run("swap").call((&mut pair, &mut flag)), Ok(()));
    assert_eq!((pair, flag), ([-2, 1], false));
}

#[test]
fn wrong_types_are_refused() {
    #[derive(Debug)]
    struct Partial {
        power: [i32; 2],
        position: [f32; 3],
        _unlisted: &'static u8,
    }
    host_struct!(Partial { power, position });
    struct Dim {
        lights: [Light; 2],
    }
    host_struct!(Dim { lights });
    /// Its layout is a claim, and zeros are no value of it.
    #[derive(Debug)]
    struct Claimed(#[allow(dead_code)] std::num::NonZeroU32);
    impl wgsl_const::host::HostType for Claimed {
        const LAYOUT: wgsl_const::host::HostLayout = <u32 as wgsl_const::host::HostType>::LAYOUT;
    }

    let shader = compile(SOURCE);
    let wrong = |result, words| refused::<f32>(result, "WC1405", &[words]);
    wrong(
        shader.run("decode").call(1_i32),
        "takes `u32` here, but is given `i32`",
    );
    wrong(
        shader.run("decode").call(&mut 1_u32),
        "but is given `&mut u32`",
    );
    wrong(
        shader.run("decode").call((1_u32, 2_u32)),
        "takes 1 argument, but is given 2",
    );
    wrong(
        shader.run("mixed").call(1.0_f32),
        "returns `vec4<f32>`, but its result is taken as `f32`",
    );
    wrong(
        shader.run("swap").call(([1, 2], &mut true)),
        "takes `ptr<function, vec2<i32>",
    );
    wrong(
        shader.run("brighter").call(Dim {
            lights: PAIR.lights,
        }),
        "no field has the name and the type",
    );
    refused::<Partial>(
        shader.run("brighter").call(PAIR),
        "WC1405",
        &["all of its bytes"],
    );
    refused::<Claimed>(
        shader.run("counted").call(1_u32),
        "WC1405",
        &["host_struct!"],
    );
    refused::<()>(shader.run("synchronised").call(()), "WC1406", &["barrier"]);
}
