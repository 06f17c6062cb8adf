//! Modules on either side of the dialect's rules. `verdicts.txt` has one a line, after its verdict
//! in standard WGSL and its verdict in the dialect: `ok`, or the code of its error.

use crate::scalars::WGPU;
use wgsl_const::reflect::{Capability, Value};
use wgsl_const::runtime::{self, Compiled, Diagnostic};
use wgsl_const::{Options, Shader, Source, shader};

fn check(source: &str, options: Options) -> Result<Compiled, Diagnostic> {
    runtime::check(&[Source::new("test.wgsl", source)], &options)
}

#[test]
fn each_module_gets_its_verdicts_and_a_lifted_error_says_so() {
    let lines = include_str!("verdicts.txt").lines();
    let mut wrong = Vec::new();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [standard, wgpu, source] = Vec::from_iter(line.splitn(3, ' '))[..] else {
            panic!("`{line}` needs two verdicts");
        };
        let errors = [Options::new(), WGPU].map(|options| check(source, options).err());
        let verdicts = errors
            .each_ref()
            .map(|error| error.as_ref().map_or("ok", Diagnostic::code));
        let says_so = |error: &Diagnostic| error.help().any(|help| help.contains("--dialect wgpu"));
        let is_honest = errors[0].as_ref().is_none_or(says_so)
            == (standard != wgpu || wgpu == "ok")
            && !errors[1].as_ref().is_some_and(says_so);
        if verdicts != [standard, wgpu] || !is_honest {
            wrong.push(format!("{line}\n{errors:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_rule_that_naga_does_not_enforce_is_a_warning() {
    for (source, code) in [
        (
            "@fragment fn f(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }",
            "WC0901",
        ),
        (
            "fn g(a: ptr<function, i32>, b: ptr<function, i32>) { *a = *b; } fn f() { var x = 1; g(&x, &x); }",
            "WC0902",
        ),
    ] {
        assert_eq!(check(source, WGPU).unwrap().warnings()[0].code(), code);
        assert_eq!(
            check(source, WGPU.deny_warnings()).unwrap_err().code(),
            code
        );
    }
}

#[test]
fn reflection_lists_what_is_used() {
    use Capability::*;
    let atomic = "@group(0) @binding(0) var<storage, read_write> a: atomic<u64>;";
    let vertex = "@vertex fn v() -> @builtin(position) vec4f";
    #[rustfmt::skip]
    let rows: [(String, &[Capability]); 8] = [
        ("enable wgpu_f64, wgpu_int16; const a = 1;".into(), &[]),
        ("enable wgpu_f64, wgpu_int16; const a = i16(1lf);".into(), &[Float64, Int16]),
        (format!("{atomic} fn f() {{ atomicMax(&a, 1); }}"), &[Int64, Int64AtomicMinMax]),
        (format!("{atomic} fn f() {{ _ = atomicMax(&a, 1); }}"), &[Int64, Int64AtomicMinMax, Int64Atomics]),
        ("fn f() { subgroupBarrier(); _ = subgroupAdd(1li); }".into(), &[Int64, Subgroups64, SubgroupBarrier]),
        (format!("fn g() -> f32 {{ return subgroupAdd(1.0); }} {vertex} {{ return vec4(g()); }}"), &[VertexSubgroups]),
        (format!("@group(0) @binding(0) var<storage, read_write> a: vec4f; {vertex} {{ return a; }}"), &[VertexWritableStorage]),
        ("@coherent @group(0) @binding(0) var<storage> a: u32;".into(), &[Coherent]),
    ];
    for (source, expected) in rows {
        let found = Vec::from_iter(check(&source, WGPU).unwrap().reflection().capabilities());
        assert_eq!(found, expected, "{source}");
    }
}

#[test]
fn a_constant_shader_takes_values_of_the_new_types() {
    static SHADER: Shader = shader!(
        "enable wgpu_f64, wgpu_int16;
        override scale: f64; override step = i16(1); const SEED = 1lu; const TOP = SEED << 31u;
        @compute @workgroup_size(1) fn main() { var a = scale; var b = step; var c = TOP * 2; }",
        options = WGPU
            .set_number("scale", 0.1)
            .set_i32("step", -3)
            .set_u32("SEED", u32::MAX),
        wgsl,
        spirv
    );
    let value = |name| SHADER.reflection().override_named(name).value();
    assert_eq!(value("scale"), Some(Value::F64(0.1)));
    assert_eq!(value("step"), Some(Value::I16(-3)));
    for part in [
        "f64=0x1.999999999999ap-4lf;",
        "step=i16(-3);",
        "c=18446744069414584320lu;",
    ] {
        assert!(
            SHADER.wgsl().unwrap().contains(part),
            "{part} in {:?}",
            SHADER.wgsl()
        );
    }
    let error = check(
        "enable wgpu_int16; override a: u16;",
        WGPU.set_u32("a", 65536),
    );
    assert_eq!(error.unwrap_err().code(), "WC1002");
}

#[test]
fn a_shift_is_held_to_the_width_of_its_type() {
    let loads = |count: u32| {
        let source = format!("fn f(a: u64) -> u64 {{ let n = {count}u; return a >> n; }}");
        let ours = check(&source, WGPU.require_naga()).is_ok();
        (ours, wgsl_const_tests::naga_wgsl::load(&source).is_ok())
    };
    assert_eq!([32, 64].map(loads), [(true, true), (false, false)]);
}

#[test]
fn plain_writes_of_atomics_that_naga_lacks_are_foreseen() {
    for (scalar, statement, loads) in [
        ("u32", "a = 1u;", true),
        ("f32", "a = 1f;", true),
        ("f32", "a = 1.0;", false),
        ("i32", "a = 1;", false),
        ("u32", "atomicStore(&a, 1);", true),
        ("u32", "a = 1;", false),
        ("u32", "a += 1u;", false),
        ("i32", "a--;", false),
    ] {
        let source = format!(
            "@group(0) @binding(0) var<storage, read_write> a: atomic<{scalar}>; fn f() {{ {statement} }}"
        );
        let ours = check(&source, WGPU.require_naga()).is_ok();
        let theirs = wgsl_const_tests::naga_wgsl::load(&source).is_ok();
        assert_eq!((ours, theirs), (loads, loads), "{statement}");
    }
}
