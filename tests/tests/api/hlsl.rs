//! The HLSL's conventions, in its text and in reflection. `--test direct3d` compiles and runs it.

use wgsl_const::reflect::RegisterClass;
use wgsl_const::{Dialect, Options, Projection, Shader, Source, runtime, shader};
use wgsl_const_tests::direct3d::{compile, compile_in};

const SOURCE: &str = include_str!("shaders/hlsl.wgsl");
static SHADER: Shader = shader!(SOURCE, hlsl);

fn hlsl() -> &'static str {
    SHADER.hlsl().unwrap()
}

/// Panics unless `parts` stand in `text` in this order.
#[track_caller]
fn assert_in_order(mut text: &str, parts: &[&str]) {
    for part in parts {
        let found = text.split_once(part);
        text = found
            .unwrap_or_else(|| panic!("`{part}` is not in:\n{text}"))
            .1;
    }
}

#[test]
fn a_constant_has_the_same_text_as_a_run_time_compilation() {
    assert_eq!(SHADER.hlsl(), compile(SOURCE).unwrap().hlsl());
    assert_eq!(runtime::compile(SOURCE).unwrap().hlsl(), None);

    const POINTERS: &str = include_str!("../../cases/pointer_chains.wgsl");
    static SPECIALISED: Shader = shader!(POINTERS, hlsl);
    assert_eq!(SPECIALISED.hlsl(), compile(POINTERS).unwrap().hlsl());
}

#[test]
fn each_resource_is_at_the_register_that_reflection_gives() {
    let reflection = SHADER.reflection();
    let registers = reflection
        .resources()
        .map(|resource| resource.hlsl_register().to_string());
    let expected = [
        "b3, space0",
        "t4, space0",
        "u5, space0",
        "t0, space1",
        "s1, space1",
        "t2, space1",
        "s3, space1",
        "t0, space2",
        "u1, space2",
    ];
    assert_eq!(registers.collect::<Vec<_>>(), expected);
    for resource in reflection.resources() {
        let (name, register) = (resource.name(), resource.hlsl_register());
        let declared = match register.class {
            RegisterClass::ConstantBuffer => {
                format!("cbuffer _{name}_buffer : register({register})")
            }
            _ => format!(" {name} : register({register});"),
        };
        assert_in_order(hlsl(), &[&declared]);
    }
    let immediate = reflection.immediate("fade").hlsl_register();
    assert_eq!(immediate.to_string(), "b1, space1000");
    assert_in_order(
        hlsl(),
        &[&format!("register({immediate}) {{ float fade; }}")],
    );
}

#[test]
fn entry_points_reflect_their_names_and_special_constants() {
    let facts = |name| {
        let entry = SHADER.reflection().entry_point(name);
        assert_in_order(hlsl(), &[&format!(" {}(", entry.hlsl_name())]);
        let constants = entry.hlsl_special_constants();
        (
            entry.hlsl_name(),
            constants.map(|register| register.to_string()),
        )
    };
    assert_eq!(facts("point"), ("point_", Some("b0, space1000".into())));
    assert_eq!(facts("sample"), ("sample_", None));
    assert_eq!(facts("main"), ("main", None));
    assert_in_order(
        hlsl(),
        &[
            "register(b0, space1000) { uint3 _special; }",
            "_instance_index + _special.y",
        ],
    );
}

#[test]
fn both_stages_list_the_position_and_then_the_locations_in_order() {
    let between = [
        "float4 _position : SV_Position",
        "noperspective centroid float2 _location0 : LOC0",
        "nointerpolation uint _location2 : LOC2",
    ];
    let vertex = [
        "float4 _clip0 : SV_ClipDistance0",
        "float _clip1 : SV_ClipDistance1",
        "{_result.position, _result.uv, _result.layer, _result.clip_}",
        "float4 _location7 : LOC7",
    ];
    assert_in_order(
        hlsl(),
        &[&["struct _point__output", "precise"], &between[..], &vertex].concat(),
    );
    assert_in_order(
        hlsl(),
        &[&[" sample_("], &between[..], &["SV_IsFrontFace"]].concat(),
    );
    assert_in_order(
        hlsl(),
        &[
            "SV_Target0",
            "SV_Target1",
            "SV_Depth",
            "{_result.colour, _result.mask, _result.depth}",
        ],
    );

    let entry = SHADER.reflection().entry_point("sample");
    let semantics: Vec<String> = (entry.inputs().chain(entry.outputs()))
        .map(|varying| entry.hlsl_semantic(varying).unwrap().to_string())
        .collect();
    assert_eq!(
        semantics,
        [
            "SV_IsFrontFace",
            "LOC2",
            "LOC0",
            "SV_Depth",
            "SV_Target1",
            "SV_Target0"
        ]
    );
}

#[test]
fn the_shader_model_is_the_least_that_the_live_code_needs() {
    let model = |attribute: &str, body: &str| {
        let source = format!(
            "enable f16; enable subgroups; enable subgroup_size_control;
            struct Mixed {{ short: f16, wide: u32 }}
            @group(0) @binding(0) var<storage, read_write> data: Mixed;
            fn unused() -> f16 {{ return data.short; }}
            @compute @workgroup_size(32) {attribute} fn main() {{ {body} }}"
        );
        let compiled = compile(&source).unwrap();
        let model = compiled
            .reflection()
            .entry_point("main")
            .hlsl_shader_model();
        assert_eq!(compiled.hlsl().unwrap().contains("16_t"), model.minor == 2);
        model.to_string()
    };
    assert_eq!(model("", "data.wide = 1;"), "5.1");
    assert_eq!(model("", "data.wide = subgroupAdd(1u);"), "6.0");
    assert_eq!(model("", "data.short = 1;"), "6.2");
    assert_eq!(model("@subgroup_size(32)", ""), "6.6");
}

#[test]
fn a_register_that_the_hlsl_keeps_is_refused_at_its_line() {
    let source = "\n@group(1000) @binding(1) var<uniform> u: u32;
        @compute @workgroup_size(1) fn main() { _ = u; }";
    let error = compile(source).err().unwrap();
    assert_in_order(&error, &["WC1601", "case.wgsl:2:39"]);
}

#[test]
fn the_rest_of_the_dialect_is_refused_at_its_line() {
    let model = |statement: &str| {
        let source =
            format!("enable wgpu_f64; @compute @workgroup_size(1) fn main() {{\n{statement}\n}}");
        let compiled = compile_in(Dialect::Wgpu, &source)?;
        Ok::<_, String>(
            compiled
                .reflection()
                .entry_point("main")
                .hlsl_shader_model()
                .to_string(),
        )
    };
    assert_eq!(model("var n = 1lu; n *= n;").unwrap(), "6.0");
    for statement in [
        "var x = 1.0lf;",
        "var n = 1lu; n = reverseBits(n);",
        "var n = 1lu; _ = bitcast<vec2u>(n);",
    ] {
        assert_in_order(&model(statement).unwrap_err(), &["WC1601", "case.wgsl:2:"]);
    }
}

#[test]
fn pointers_that_multiply_their_functions_without_end_are_an_error() {
    let level = |n: u32| {
        format!(
            "struct S{n} {{ a: S{m}, b: S{m} }}
            fn f{m}(p: ptr<storage, S{n}>) -> u32 {{ return f{k}(&p.a) + f{k}(&p.b); }}\n",
            m = n - 1,
            k = n - 2,
        )
    };
    let source = format!(
        "alias S1 = u32; fn f0(p: ptr<storage, u32>) -> u32 {{ return *p; }} {}
        @group(0) @binding(0) var<storage> tree: S29;
        @compute @workgroup_size(1) fn main() {{ _ = f28(&tree); }}",
        (2..30).map(level).collect::<String>()
    );
    let sources = [Source::new("tree.wgsl", &source)];
    let error = runtime::compile_for(&sources, &Options::new(), &[Projection::Hlsl])
        .err()
        .unwrap();
    assert_eq!(error.code(), "WC1102", "{error}");
}
