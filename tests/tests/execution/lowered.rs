//! The lowered WGSL, as naga reads it and as `native` picks it.

use wgsl_const::{Options, Projection, Shader, ShaderRef, Source, runtime, shader};
use wgsl_const_tests::vulkan::{self, Code};
use wgsl_const_tests::{integers, naga_spirv, naga_wgsl};

fn lower(source: &str) -> Result<String, runtime::Diagnostic> {
    let sources = [Source::new("test", source)];
    let shader = runtime::compile_for(&sources, &Options::new(), &[Projection::LoweredWgsl])?;
    Ok(shader.wgsl_for_naga().unwrap().into())
}

/// Cases that naga takes and that cannot pass, as in the tests of the authored WGSL. On the first,
/// its SPIR-V writer panics: a pointer argument has a run-time index into a private variable.
const NAGA_DIFFERS: [&str; 3] = ["pointer_chains", "index_clamping", "subgroups/halves"];

#[test]
fn the_cases_give_the_expected_words() {
    vulkan::check_each(
        |case| case.expect.is_some() && !NAGA_DIFFERS.contains(&case.name),
        |case| match lower(case.source) {
            Ok(text) => {
                naga_spirv::compile(&text).map_err(|why| format!("{}: {why}", case.name))?;
                vulkan::check(case, Code::Wgsl(&text))
            }
            Err(error) if error.message().contains("the type `buffer`") => Ok(()),
            Err(error) => Err(error.to_string()),
        },
    );
}

#[test]
fn the_integer_vectors_give_the_right_words() {
    for operations in integers::operations().chunks(20) {
        let (text, input) = (
            lower(&integers::shader(operations)).unwrap(),
            integers::input(operations),
        );
        let output =
            vulkan::run(Code::Wgsl(&text), &input, integers::case_count(operations)).unwrap();
        for verdict in integers::judge(operations, &output) {
            assert!(verdict.failures.is_empty(), "{verdict}");
        }
    }
}

#[test]
fn native_lowers_only_what_naga_would_refuse() {
    const POINTER: &str = "var<workgroup> count: u32; fn clear(p: ptr<workgroup, u32>) { *p = 0; }
        @compute @workgroup_size(1) fn main() { clear(&count); }";
    static NEEDY: Shader = shader!(POINTER, native, wgsl);
    static HIDDEN: Shader = shader!(POINTER, native);
    static UNASKED: Shader = shader!(POINTER, wgsl);
    static PLAIN: Shader = shader!(
        "@fragment fn main() { var a = 1.0; _ = bitcast<u32>(a); }",
        native,
        wgsl
    );

    assert!(naga_wgsl::load(NEEDY.wgsl().unwrap()).is_err());
    assert_eq!(NEEDY.wgsl_for_naga(), Some(&*lower(POINTER).unwrap()));
    naga_wgsl::load(NEEDY.wgsl_for_naga().unwrap()).unwrap();
    assert_eq!(
        ShaderRef::from(&HIDDEN).with_fallback().wgsl_for_naga(),
        NEEDY.wgsl_for_naga()
    );
    assert_eq!(UNASKED.wgsl_for_naga(), UNASKED.wgsl());
    assert_eq!(PLAIN.wgsl_for_naga(), PLAIN.wgsl());
}

#[test]
fn an_entry_point_keeps_its_name_whatever_is_made_up() {
    let source = "var<private> a: u32; @fragment fn a_g0() { a = 1; } @compute @workgroup_size(1) fn a__g0() { a = 2; }";
    let (module, _) = naga_wgsl::load(&lower(source).unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(module.entry_points.iter().map(|entry| &entry.name)),
        ["a_g0", "a__g0"]
    );
}

#[test]
fn a_part_that_is_lent_and_left_alone_is_not_copied_back() {
    let source = "@group(0) @binding(0) var<storage> input: array<u32>;
        @group(0) @binding(1) var<storage, read_write> output: array<u32>;
        fn by_first(first: ptr<function, u32>, idle: ptr<function, u32>) { *first += 2; }
        @compute @workgroup_size(1) fn main() {
            var kept = array(0u, 5u);
            by_first(&kept[input[0]], &kept[input[0]]);
            output[0] = kept[1];
        }";
    let output = vulkan::run(Code::Wgsl(&lower(source).unwrap()), &[1], 1);
    assert_eq!(output, Ok(vec![7]));
}
