//! What a GPU hides, and the limits.

use crate::{compile, refused};
use wgsl_const::interpreter::{Fault, Interpreter, Response, Settings, Texture};
use wgsl_const::reflect::TexelFormat;
use wgsl_const::runtime::{Diagnostic, Severity};
use wgsl_const::{Options, Package, Source};

/// `body` is line 7 of an entry point with workgroups of four.
fn shader(body: &str) -> Interpreter {
    compile(&format!(
        "enable f16;
        @group(0) @binding(0) var<storage, read_write> data: array<u32>;
        @group(0) @binding(1) var image: texture_storage_2d<r32uint, read_write>;
        var<workgroup> tile: array<u32, 4>; var<workgroup> halves: array<f16, 4>;
        var<workgroup> vector: vec4u; var<workgroup> total: atomic<u32>;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32, @builtin(global_invocation_id) id: vec3u) {{
        {body}
        }}"
    ))
}

/// The words of `data` afterwards, and the warnings.
fn run_with(
    body: &str,
    workgroups: u32,
    settings: Settings,
) -> Result<([u32; 8], Vec<Diagnostic>), Diagnostic> {
    let (shader, mut data, mut texels) = (shader(body), [0_u32; 8], [0_u32; 8]);
    let image = Texture::new_mut(TexelFormat::R32Uint, [8, 1], &mut texels);
    let mut run = shader
        .run("main")
        .settings(settings)
        .buffer_mut("data", &mut data)
        .texture("image", image);
    run.dispatch([workgroups, 1, 1])?;
    let warnings = run.warnings().to_vec();
    Ok((data, warnings))
}

fn run(body: &str, workgroups: u32) -> Result<[u32; 8], Diagnostic> {
    run_with(body, workgroups, Settings::new()).map(|(data, _)| data)
}

#[test]
fn an_index_out_of_range_is_placed() {
    let place = [
        "test.wgsl:7:",
        "index 8 is out of range for 8",
        "invocation (7, 0, 0) (index 3 of workgroup (1, 0, 0))",
    ];
    refused(run("data[id.x + 1] = 1;", 2), "WC1401", &place);
    for (body, words) in [
        ("_ = tile[i32(i) - 1];", "index -1 is out of range for 4"),
        (
            "var v = vec3(1); v[i] = 0;",
            "index 3 is out of range for 3",
        ),
        ("_ = mat2x2f()[i];", "index 2 is out of range for 2"),
        ("_ = array(1, 2, 3)[i];", "index 3 is out of range for 3"),
        (
            "_ = textureLoad(image, vec2(0, i));",
            "y = 1 is out of range",
        ),
    ] {
        refused(run(body, 1), "WC1401", &[words]);
    }
    // Only what an invocation does counts, and a store outside a texture does nothing.
    run(
        "if i < 3 && array(1, 2, 3)[i] > 0 { textureStore(image, vec2(i, 9), vec4(1)); }",
        1,
    )
    .unwrap();
}

#[test]
fn races_are_found_in_any_order() {
    for (body, workgroups) in [
        ("tile[0] = 1;", 1),
        ("tile[i] = 1; _ = tile[3 - i];", 1),
        ("_ = tile[3 - i]; tile[i] = 1;", 1),
        // The writer is the last to read, or the first.
        ("_ = tile[0]; if i == 3 { tile[0] = 1; }", 1),
        ("_ = tile[0]; if i == 0 { tile[0] = 1; }", 1),
        (
            "if i == 0 { tile = array<u32, 4>(); } else { _ = tile[i]; }",
            1,
        ),
        ("vector[i] = 1;", 1),
        // Each barrier is for its own memory.
        ("tile[i] = 1; storageBarrier(); _ = tile[3 - i];", 1),
        ("data[i] = 1; workgroupBarrier(); _ = data[3 - i];", 1),
        (
            "textureStore(image, vec2(i, 0), vec4(1)); storageBarrier(); _ = textureLoad(image, vec2(0));",
            1,
        ),
        // None orders workgroups.
        ("storageBarrier(); data[i] = 1; storageBarrier();", 2),
        (
            "_ = data[0]; storageBarrier(); if id.x == 7 { data[0] = 1; }",
            2,
        ),
    ] {
        refused(run(body, workgroups), "WC1402", &["test.wgsl:7:"]);
    }
    let words = [
        "`tile`: invocation (0, 0, 0)",
        "reads it here",
        "note: invocation (3, 0, 0)",
        "writes",
        "test.wgsl:8:",
    ];
    refused(run("tile[i] = 1;\n _ = tile[3 - i];", 1), "WC1402", &words);
}

#[test]
fn ordered_accesses_are_no_race() {
    for body in [
        "tile[i] = 1; tile[i] += tile[i]; data[id.x] += 1; halves[i] = 1;",
        "tile[i] = 1; workgroupBarrier(); _ = tile[3 - i]; workgroupBarrier(); tile[i] = 2;",
        "data[id.x] = 1; storageBarrier(); _ = data[id.x ^ 1];",
        "textureStore(image, vec2(id.x, 0), vec4(1)); textureBarrier(); _ = textureLoad(image, vec2(id.x ^ 1, 0));",
        "if i == 0 { tile[0] = 1; } _ = workgroupUniformLoad(&tile[0]); tile[i] = 2;",
        "_ = data[0] + tile[0] + atomicAdd(&total, 1);",
    ] {
        assert_eq!(run(body, 2).err(), None, "{body}");
    }
}

#[test]
fn a_nan_or_infinity_is_found_where_it_arises() {
    for (expression, words) in [
        ("1 / x", "an infinity"),
        ("x / x", "a NaN"),
        ("sqrt(x - 1)", "a NaN"),
        ("log(x)", "an infinity"),
        ("pow(x - 1, 2)", "a NaN"),
        ("exp(x + 100)", "an infinity"),
        ("normalize(vec2(x))", "a NaN"),
        ("dot(vec2(x + 3e38), vec2(1))", "an infinity"),
        ("f16(x + 70000)", "an infinity"),
        ("pack2x16float(vec2(x + 70000))", "an infinity"),
        ("unpack2x16float(i + 0x7e00)", "a NaN"),
    ] {
        let body = format!("let x = f32(i);\n _ = {expression};");
        refused(
            run(&body, 1),
            "WC1403",
            &["test.wgsl:8:", words, "invocation (0, 0, 0)"],
        );
    }
    run("if i > 0 { _ = 1 / f32(i); }", 1).unwrap();
}

#[test]
fn each_fault_can_be_carried_on_from() {
    let body = "data[9 + i] = 5; let zero = f32(i) * 0; data[i] = bitcast<vec2u>(vec2(1, zero) / -zero)[i % 2];";
    let (data, warnings) =
        run_with(body, 1, Settings::new().on_every_fault(Response::Warn)).unwrap();
    // Every NaN has the same bits.
    assert_eq!(
        data,
        [
            0xff80_0000,
            0x7fc0_0000,
            0xff80_0000,
            0x7fc0_0000,
            0,
            0,
            0,
            5
        ]
    );
    let codes = Vec::from_iter(
        warnings
            .iter()
            .map(|warning| (warning.code(), warning.severity())),
    );
    assert_eq!(
        codes,
        ["WC1401", "WC1402", "WC1403"].map(|code| (code, Severity::Warning))
    );

    let allowed = Settings::new().on_every_fault(Response::Allow);
    assert_eq!(run_with(body, 1, allowed), Ok((data, Vec::new())));
    for (fault, code) in [
        (Fault::Index, "WC1401"),
        (Fault::Race, "WC1402"),
        (Fault::NonFinite, "WC1403"),
    ] {
        refused(
            run_with(body, 1, allowed.on(fault, Response::Deny)),
            code,
            &[],
        );
    }
}

#[test]
fn limits_stop_what_would_not_end() {
    let limited = Settings::new().step_limit(10_000);
    let words = [
        "step limit of 10000",
        "test.wgsl:7:",
        "invocation (2, 0, 0)",
    ];
    refused(run_with("while i == 2 {}", 1, limited), "WC1404", &words);
    // The limit is for each workgroup.
    run_with("for (var k = 0; k < 100; k++) {}", 50, limited).unwrap();

    refused(run("", u32::MAX), "WC1404", &["17179869180 invocations"]);
    refused(
        run_with("", 3, Settings::new().invocation_limit(11)),
        "WC1404",
        &["12 invocations"],
    );
    refused(
        run("var large: array<array<vec4f, 10000>, 10000>;", 1),
        "WC1404",
        &["memory limit"],
    );
    let small = Settings::new().memory_limit(50_000);
    refused(
        run_with("var large: array<u32, 2000>;", 1, small),
        "WC1404",
        &["memory limit of 50000"],
    );
    run_with("var large: array<u32, 1000>;", 1, small).unwrap();
}

#[test]
fn a_fault_in_an_imported_module_names_that_file() {
    let modules = [(
        "math.wesl",
        Source::new(
            "lib/math.wesl",
            "\nfn invert(x: f32) -> f32 { return 1 / x; }",
        ),
    )];
    let package = Package::new("lib", &modules);
    let main =
        "import lib::math::invert;\n@compute @workgroup_size(1) fn main() { _ = invert(0); }";
    let shader = Interpreter::with(
        &[Source::new("main.wesl", main)],
        &Options::new().packages(&[&package]),
    )
    .unwrap();
    let error = shader.run("main").dispatch([1; 3]).unwrap_err();
    assert_eq!(
        (error.source_name(), error.line()),
        (Some("lib/math.wesl"), Some(2))
    );
}
