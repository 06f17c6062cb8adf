//! Module-scope `const` declarations, set from Rust and read from it.

use wgsl_const::reflect::Value::{self, *};
use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const::{Options, Source};

fn compile(text: &str, options: Options<'_>) -> Result<Compiled, Diagnostic> {
    runtime::compile_with(&[Source::new("test.wgsl", text)], &options)
}

fn scalars(shader: &Compiled, name: &str) -> Option<Vec<Value>> {
    let constant = shader.reflection().constant(name);
    Some(Vec::from_iter(
        (0..constant.scalar_count()?).map(|index| constant.scalar(index)),
    ))
}

#[test]
fn a_const_takes_the_value_and_keeps_its_type() {
    let new = Options::new;
    for (declaration, options, value) in [
        ("= 1u", new().set_u32("K", 15), U32(15)),
        (": u32 = 1", new().set_number("K", 15.0), U32(15)),
        ("= 1i", new().set_i32("K", i32::MIN), I32(i32::MIN)),
        (
            "= 1",
            new().set_u32("K", u32::MAX),
            AbstractInt(u32::MAX.into()),
        ),
        ("= 1", new().set_i32("K", -3), AbstractInt(-3)),
        (
            "= 1",
            new().set_number("K", -1e15),
            AbstractInt(-1_000_000_000_000_000),
        ),
        ("= 1.0 / 3", new().set_number("K", 0.1), AbstractFloat(0.1)),
        ("= 1.0", new().set_f32("K", 2.0), AbstractFloat(2.0)),
        ("= sin(1f)", new().set_f32("K", -0.1), F32(-0.1)),
        ("= 1h", new().set_f32("K", 0.5), F16(0.5)),
        ("= 1 < 2", new().set_bool("K", false), Bool(false)),
    ] {
        let shader = compile(
            &format!("enable f16; const L = K; const K {declaration};"),
            options,
        )
        .unwrap();
        let projected = runtime::compile(shader.wgsl().unwrap()).unwrap();
        for (shader, name) in [
            (&shader, "K"),
            (&shader, "L"),
            (&projected, "K"),
            (&projected, "L"),
        ] {
            assert_eq!(
                shader.reflection().constant(name).value(),
                value,
                "{declaration}"
            );
        }
    }
}

#[test]
fn a_set_const_is_as_if_it_had_been_written() {
    let text = |rows: &str, gain: &str| {
        format!(
            "const ROWS = {rows}; const GAIN = {gain}; const TWICE = GAIN * 2.0;
            struct Table {{ keys: array<f32, ROWS> }}
            @group(ROWS - 14) @binding(0) var<storage, read_write> table: Table;
            @compute @workgroup_size(ROWS) fn main() {{
                const ROWS = 2;
                table.keys[ROWS] = TWICE * 0.5 + GAIN;
            }}"
        )
    };
    let options = Options::new().set_u32("ROWS", 15).set_f32("GAIN", 0.25);
    let set = compile(&text("1u + 2", "1.5f * 2"), options).unwrap();
    let written = runtime::compile(&text("15u", "0.25f")).unwrap();
    assert_eq!(
        (set.spirv(), set.msl(), set.wgsl()),
        (written.spirv(), written.msl(), written.wgsl())
    );
}

#[test]
fn a_wrong_name_or_value_is_an_error() {
    let text = "const N = 1; const U = 1u; const V = vec2(1); fn f() { const LOCAL = 1; }";
    let new = Options::new;
    for (options, words) in [
        (new().set_u32("M", 1), "no override `M`"),
        (new().set_u32("LOCAL", 1), "no override `LOCAL`"),
        (
            new().set_i32("U", 1),
            "`U` is `u32`, but the value given for it is an `i32`",
        ),
        (new().set_f32("N", 0.5), "an `f32`"),
        (new().set_number("N", 0.5), "not one that it can hold"),
        (new().set_number("N", 1e30), "not one that it can hold"),
        (new().set_u32("V", 1), "only a scalar"),
    ] {
        let error = compile(text, options).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn composites_give_their_scalars_in_order() {
    let text = "
        struct S { on: bool, at: vec2u }
        const V = vec3(1, -2, 3);
        const M = mat2x2f(1, 2, 3, 4);
        const PAIRS = array(S(true, vec2(5, 6)), S());
        const ZEROS = array<vec2i, 8>();
        const LARGE = array<u32, 17>();
        const LAST = 7u;";
    let shader = compile(text, Options::new()).unwrap();
    assert_eq!(scalars(&shader, "V").unwrap(), [1, -2, 3].map(AbstractInt));
    assert_eq!(
        scalars(&shader, "M").unwrap(),
        [1.0, 2.0, 3.0, 4.0].map(F32)
    );
    assert_eq!(
        scalars(&shader, "PAIRS").unwrap(),
        [Bool(true), U32(5), U32(6), Bool(false), U32(0), U32(0)]
    );
    assert_eq!(scalars(&shader, "ZEROS").unwrap(), [I32(0); 16]);
    assert_eq!(scalars(&shader, "LARGE"), None);
    assert_eq!(shader.reflection().constant("LAST").value().to_u32(), 7);

    let whole = Options::new().reflect_large_constants();
    assert_eq!(
        scalars(&compile(text, whole).unwrap(), "LARGE").unwrap(),
        [U32(0); 17]
    );
}

#[test]
#[should_panic = "does not fit a `u32`"]
fn a_negative_value_is_no_count() {
    _ = AbstractInt(-1).to_u32();
}
