//! The package `constants`.

use wgsl_const::Options;
use wgsl_const::runtime::{Compiled, Diagnostic};
use wgsl_const_kit::wesl::compile_modules;

fn holds(condition: &str, options: Options<'_>) -> Result<Compiled, Diagnostic> {
    let text = format!("// main.wesl\nimport constants::K; enable f16; const_assert {condition};");
    compile_modules(&text, options)
}

#[test]
fn each_kind_keeps_its_value_and_its_type() {
    let new = Options::new;
    for (options, condition) in [
        (
            new().constant_int("K", 7),
            "K + 1u == 8 && K + 1i == 8 && K + 0.5 == 7.5",
        ),
        (
            new().constant_int("K", i64::MIN),
            "K + 1 == -9223372036854775807",
        ),
        (
            new().constant_int("K", i64::MAX),
            "K == 9223372036854775807",
        ),
        (
            new().constant_i32("K", i32::MIN),
            "bitcast<u32>(K) == 0x80000000",
        ),
        (new().constant_u32("K", u32::MAX), "~K == 0"),
        (new().constant_bool("K", true), "K"),
        (new().constant_float("K", -0.1), "K == -0.1 && K * 1h < 0"),
        (
            new().constant_float("K", f64::MAX),
            "K == 1.7976931348623157e308",
        ),
        (new().constant_float("K", 5e-324), "K == 0x1p-1074"),
        (
            new().constant_f32("K", 0.1),
            "bitcast<u32>(K) == 0x3dcccccd",
        ),
        (
            new().constant_f32("K", -0.0),
            "bitcast<u32>(K) == 0x80000000",
        ),
        (new().constant_f32("K", 1e-45), "bitcast<u32>(K) == 1"),
        (new().constant_literal("K", "-1.5e-1h"), "K == -0.15h"),
        (new().constant_literal("K", "0x1p+4"), "K == 16"),
        (
            new()
                .constant_int("K", 1)
                .constant_int("K", 2)
                .constant_float("UNREAD", f64::NAN),
            "K == 2",
        ),
    ] {
        holds(condition, options).unwrap_or_else(|error| panic!("{error}"));
    }
    assert!(holds("K + 1i == 2", new().constant_u32("K", 1)).is_err());
}

#[test]
fn a_value_is_one_finite_literal_and_never_code() {
    for text in [
        "",
        "1; const X = 2",
        "1+2",
        "0xe+1",
        "--1",
        "K",
        "1 // x",
        "vec2(1)",
    ] {
        let error = holds("K == K", Options::new().constant_literal("K", text)).unwrap_err();
        assert_eq!(error.code(), "WC1002", "{text}");
    }
    let error = holds("K == K", Options::new().constant_literal("K", "1abc")).unwrap_err();
    assert_eq!(error.line(), Some(1));
    let error = holds("K == K", Options::new().constant_f32("K", f32::INFINITY)).unwrap_err();
    assert_eq!(
        error.message(),
        "the value given for the constant `K` is not a finite number"
    );
}

#[test]
fn constants_size_arrays_and_number_groups() {
    let text = "
        // main.wesl
        import constants::*;
        struct Lights { list: array<vec4f, COUNT> }
        @group(constants::GROUP) @binding(0) var<uniform> lights: Lights;
        // constants:package.wesl
        @!wildcardable;
        const GROUP = 2; const COUNT = 1;
    ";
    let shader = compile_modules(text, Options::new().constant_int("COUNT", 5)).unwrap();
    let lights = shader.reflection().resource("lights");
    assert_eq!((lights.group(), lights.min_size()), (2, Some(80)));
}

#[test]
fn a_missing_constant_says_how_to_give_it() {
    let error = holds(
        "K == 1",
        Options::new().constant_int("k", 1).flag("K", true),
    )
    .unwrap_err();
    assert_eq!(error.message(), "the constant `K` has no value");
    assert!(
        error.to_string().contains("did you mean `k`?")
            && error.to_string().contains("--const K=VALUE")
    );
}

#[test]
fn too_many_settings_are_an_error() {
    let names = Vec::from_iter((0..129).map(|number| format!("F{number}")));
    let with = |on| {
        names
            .iter()
            .fold(Options::new(), |options, name| options.flag(name, on))
    };
    assert_eq!(holds("true", with(true)).unwrap_err().code(), "WC1101");
    holds("true", with(false)).unwrap();
}
