//! Which uses of binding arrays, texture atomics, ray queries and the stages' builtins are valid, and
//! what each target makes of them.

use crate::rig::{self, WGPU};
use wgsl_const::{__ir, Options, Projection, Source, runtime};
use wgsl_const_tests::{naga_wgsl, one_entry};

const ENABLES: &str =
    "enable wgpu_binding_array, wgpu_ray_query, wgpu_ray_query_vertex_return, draw_index;";

macro_rules! shaders {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("shaders/", $name, ".wgsl")))),*] };
}

const SHADERS: [(&str, &str); 10] = shaders!(
    "array_guards" "barycentrics" "bindless_draw" "buffer_arrays" "ray_queries" "ray_query_guards"
    "stage_builtins" "texture_arrays" "texture_atomic_guards" "texture_atomics"
);

fn check(source: &str, options: &Options) -> Result<runtime::Compiled, runtime::Diagnostic> {
    runtime::check(&[Source::new("test.wgsl", source)], options)
}

#[test]
fn each_module_gets_its_verdict_and_naga_agrees() {
    let lines = include_str!("resource_rules.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let wrong = Vec::from_iter(lines.filter_map(|line| {
        let (verdicts, module) = line.split_once(' ').unwrap();
        let (expected, of_naga) = verdicts.split_once('/').unwrap_or((verdicts, verdicts));
        let source = format!("{ENABLES} {}", module.replace('$', "@group(0) @binding(0)"));
        let (ours, naga) = (
            check(&source, &WGPU).map(drop),
            naga_wgsl::load(&source).map(drop),
        );
        let ir = __ir::validate(&[Source::new("", &source)], &WGPU);
        let is_right = ours.as_ref().map_or_else(|error| error.code(), |()| "ok") == expected
            && naga.is_ok() == (of_naga == "ok")
            && ir.is_ok();
        (!is_right).then(|| format!("{line}\n{ours:?}\nnaga: {naga:?}\nIR: {ir:?}"))
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

/// `ray_vertices` is left to the driver's layer, since Debian's spirv-val is older than its extension.
#[test]
fn each_shader_has_sound_ir_and_valid_spirv_for_each_entry_point() {
    for (name, source) in SHADERS {
        let sources = [Source::new(name, source)];
        assert_eq!(__ir::validate(&sources, &WGPU), Ok(true), "{name}");
        assert_eq!(one_entry::check(&sources, WGPU).map(drop), Ok(()), "{name}");
    }
}

#[test]
fn standard_wgsl_refuses_each_and_names_the_dialect() {
    for source in [
        "enable wgpu_binding_array;",
        "enable draw_index;",
        "alias A = binding_array<sampler, 2>;",
        "alias A = acceleration_structure;",
        "alias A = ray_query<vertex_return>;",
        "alias A = RayDesc;",
        "const A = RAY_FLAG_NONE;",
        "alias A = texture_storage_2d<r32uint, atomic>;",
        "alias A = texture_storage_2d<r64uint, read>;",
        "fn f(t: texture_storage_2d<r32uint, read_write>) { textureAtomicAdd(t, vec2(0), 1); }",
        "fn f() { rayQueryTerminate(); }",
        "@fragment @early_depth_test(force) fn f() {}",
        "@fragment fn f(@builtin(view_index) view: u32) {}",
    ] {
        let error = check(source, &Options::new()).unwrap_err();
        assert!(
            error.help().any(|help| help.contains("--dialect wgpu")),
            "{error}"
        );
    }
}

#[test]
fn an_extension_must_be_enabled() {
    for source in [
        "alias A = binding_array<sampler, 2>;",
        "alias A = RayIntersection;",
        "enable wgpu_ray_query; alias A = ray_query<vertex_return>;",
        "@vertex fn v(@builtin(draw_index) i: u32) -> @builtin(position) vec4f { return vec4f(); }",
    ] {
        let error = check(source, &WGPU).unwrap_err();
        assert!(error.message().ends_with("` extension"), "{error}");
        assert!(naga_wgsl::load(source).is_err(), "{source}");
    }
}

#[test]
fn what_the_dialect_leaves_out_is_named() {
    for (extension, what) in [
        ("wgpu_mesh_shader", "mesh shaders"),
        ("wgpu_ray_tracing_pipeline", "ray-tracing pipelines"),
        ("wgpu_cooperative_matrix", "cooperative matrices"),
    ] {
        for options in [Options::new(), WGPU] {
            let error = check(&format!("enable {extension};"), &options).unwrap_err();
            assert!(error.message().contains(what), "{error}");
            assert!(!error.to_string().contains("--dialect"), "{error}");
        }
    }
}

#[test]
fn msl_refuses_what_it_lacks() {
    for (name, source) in SHADERS
        .into_iter()
        .filter(|(name, _)| *name != "barycentrics")
    {
        let error = rig::compile_for(source, &[Projection::Msl]).unwrap_err();
        assert!(
            error.message().contains("MSL") && error.line().is_some(),
            "{name}: {error}"
        );
    }
}

#[test]
fn spirv_refuses_an_array_that_it_cannot_hold() {
    for (declarations, code) in [
        (
            "struct S { m: mat2x2f } @group(0) @binding(0) var<uniform> a: binding_array<S, 2>;",
            "WC0405",
        ),
        (
            "struct S { m: mat2x2f } @group(0) @binding(65536) var<storage> a: binding_array<S>;",
            "WC1101",
        ),
    ] {
        let source = format!("{ENABLES} {declarations} @fragment fn f() {{ let m = a[0].m; }}");
        assert_eq!(
            rig::compile_for(&source, &[Projection::Spirv])
                .unwrap_err()
                .code(),
            code
        );
    }
}

#[test]
fn a_linked_module_keeps_the_words_of_the_dialect() {
    for (name, source) in SHADERS {
        let spirv = |name| {
            runtime::compile_for(&[Source::new(name, source)], &WGPU, &[Projection::Spirv])
                .unwrap()
                .spirv()
                .unwrap()
                .len()
        };
        assert_eq!(spirv("main.wesl"), spirv("main.wgsl"), "{name}");
    }
}
