//! The stand-in has to accept another compiler's MSL and to reject what Metal rejects. Otherwise
//! its verdict on ours would mean nothing.

use wgsl_const_tests::cases::{self, OUTPUT_WORDS};
use wgsl_const_tests::metal::{Job, check_all, run_all};

const PRELUDE: &str = "#include <metal_stdlib>\n";

/// Each row is the expected complaint, a module with a `#`, what Metal rejects there, and the fix.
#[rustfmt::skip]
const MISTAKES: &[(&str, &str, &str, &str)] = &[
    ("name its address space", "void f(# float* p) {}", "", "thread"),
    ("name its address space", "struct S { int i; }; void f(# const S& s) {}", "", "device"),
    ("name its address space", "void f(device int* p) { int # * q = p; }", "", "device"),
    ("no matching function", "void g(# int& i) {} void f(device int& i) { g(i); }", "thread", "device"),
    ("no matching function", "void g(# int* i) {} void f() { int i; g(&i); }", "device", "thread"),
    ("no matching function", "void g(# int* i) {} void f(threadgroup int* i) { g(i); }", "device", "threadgroup"),
    ("no matching function", "void g(# int* i) {} void f(constant int* i) { g(i); }", "const device", "constant"),
    ("no matching function", "void g(# float2& c) {} void f(device metal::float2x2& m) { g(m[0]); }", "thread", "device"),
    ("no matching function", "void f(# metal::atomic_int* a) { metal::atomic_load_explicit(a, metal::memory_order_relaxed); }", "thread", "device"),
    ("const", "void f(# int& i) { i = 1; }", "constant", "device"),
    ("must be `constant`", "# int limit = 1;", "", "constant"),
    ("declared in a kernel", "# void f() { threadgroup int i; i = 1; }", "", "kernel"),
    ("no viable conversion", "void f(uint4 u) { int4 i = #(u); }", "", "int4"),
    ("no viable conversion", "void f(float4 v) { float3 w = v#; }", "", ".xyz"),
    ("invalid operands", "float2 f(float2 a, int2 b) { return a * #(b); }", "", "float2"),
    ("invalid operands", "float3 f(metal::float3x3 m, packed_float3 v) { return m * #(v); }", "", "float3"),
    ("no matching constructor", "float4 f(float2 a) { return float4(a, #); }", "1.0", "a"),
    ("no member named", "float f(float2 a) { return a.#; }", "z", "y"),
    ("ambiguous", "uint f(uint a) { return metal::min(a, #); }", "1", "1u"),
    ("ambiguous", "float f(# a) { return metal::length(a); }", "float", "float2"),
    ("types of one size", "uint f(# a) { return as_type<uint>(a); }", "half", "half2"),
    ("no operator %", "void f(# a) { a = a % a; }", "float2", "int2"),
    ("address", "void f(float2 v) { thread auto* p = &v#; }", ".x", ""),
    ("no viable conversion", "float4 f(metal::texture2d<float> t, # at) { return t.read(at); }", "int2", "uint2"),
    ("read-only texture", "void f(metal::texture2d<float, metal::access::#> t) { t.write(float4(0), uint2(0)); }", "read", "write"),
    ("deleted", "void f(device metal::atomic_int& a) { metal::atomic_int# b = a; }", "", " device&"),
    ("does not return a value", "int f() { # }", "", "return 1;"),
    ("expected", "void f() { int # = 1; }", "kernel", "kernel_"),
    ("expected", "void f() { int # = 1; }", "device", "global"),
    ("expected", "struct S { int a; }; void f(S s) { S # = s; }", "vertex", "local"),
    ("redefinition", "float #(float a) { return a; }", "quad", "square"),
    ("no constructor in threadgroup", "struct S { # m; }; kernel void f() { threadgroup S s; }", "metal::float2x2", "float2"),
    ("global constructor", "constant # unit = #(1.0);", "metal::float2x2", "float2"),
    ("poisoned", "void f() { # x = 1; }", "double", "float"),
    ("expected", "void f() { float # = 1.0; }", "M_PI_F", "PI"),
    ("redefinition", "int #(int a) { return a; }", "float4", "float5"),
    ("main", "kernel void #() {}", "main", "main_"),
    ("is not valid for", "kernel void f(# id [[thread_position_in_grid]]) {}", "int3", "uint3"),
    ("is not valid here", "# void f(uint id [[vertex_id]]) {}", "kernel", "vertex"),
    ("used twice", "kernel void f(device int& a [[buffer(0)]], device int& b [[buffer(#)]]) {}", "0", "1"),
    ("only 31 buffer slots", "kernel void f(device int& a [[buffer(#)]]) {}", "31", "30"),
    ("is not valid for", "struct I { # v [[attribute(0)]]; }; vertex void f(I i [[stage_in]]) {}", "packed_float3", "float3"),
];

#[test]
fn rejects_known_mistakes_and_accepts_their_fixes() {
    let module = |text: &str, filling| format!("{PRELUDE}{}", text.replace('#', filling));
    let fixed: Vec<_> = MISTAKES.iter().map(|row| module(row.1, row.3)).collect();
    let wrong: Vec<_> = MISTAKES.iter().map(|row| module(row.1, row.2)).collect();
    let mut failures = Vec::new();
    for (text, verdict) in fixed.iter().zip(check_all(&fixed)) {
        failures.extend(verdict.err().map(|why| format!("{text}\n{why}")));
    }
    for ((text, row), verdict) in wrong.iter().zip(MISTAKES).zip(check_all(&wrong)) {
        if !verdict.as_ref().is_err_and(|why| why.contains(row.0)) {
            failures.push(format!("{text}\nexpected `{}`, got {verdict:?}", row.0));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// Four threads, with `data` holding `0, 1, 0x7fffffff, 0x7f000000`.
fn job(body: &str) -> Job {
    Job {
        msl: format!(
            "{PRELUDE}kernel void f(device uint* data [[buffer(0)]], \
             uint lane [[thread_index_in_threadgroup]], metal::texture2d<float> t [[texture(0)]]) \
             {{ {body} }}"
        ),
        kernel: "f".into(),
        workgroup_size: [4, 1, 1],
        workgroups: [1; 3],
        buffers: [(0, vec![0, 1, 0x7fff_ffff, 0x7f00_0000])].into(),
        output: 0,
    }
}

#[test]
fn runs_show_undefined_behaviour_and_honour_barriers() {
    const DIRTY: u32 = 0xa5a5_a5a5;
    let barrier = "metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);";
    let rotate = |between| {
        format!("threadgroup uint s[4]; s[lane] = lane; {between} data[lane] = s[(lane + 3) % 4];")
    };
    #[rustfmt::skip]
    let rows: &[(&str, Result<[u32; 4], &str>)] = &[
        ("data[0] = int(data[2]) + 1;", Err("signed integer overflow")),
        ("data[0] = (int2(data[2]) + 1).x;", Err("signed integer overflow")),
        ("data[1] = (uint2(1) / data[0]).x;", Err("division by zero")),
        ("data[0] = 1u << data[2];", Err("shift exponent")),
        ("data[0] = int(as_type<float>(data[3]));", Err("outside the range")),
        ("data[4] = 1;", Err("heap-buffer-overflow")),
        ("data[0] = uint2(1)[data[2]];", Err("vector index out of range")),
        ("data[0] = metal::extract_bits(1u, data[1], 32u);", Err("bit field")),
        ("data[0] = metal::mix(0.0, 1.0, float(data[2]));", Err("mix factor")),
        ("data[0] = t.read(uint2(data[2])).x;", Err("texel out of range")),
        (&format!("if (lane == 0) {barrier}"), Err("only some threads")),
        (&rotate(barrier), Ok([3, 0, 1, 2])),
        (&rotate(""), Ok([3, DIRTY, DIRTY, DIRTY])),
        ("uint unset; data[lane] = unset;", Ok([0xaaaa_aaaa; 4])),
        ("data[lane] = lane == 1 ? 0 : metal::simd_sum(lane);", Ok([5, 0, 5, 5])),
        ("data[lane] = uint(2048.0h + half(lane));", Ok([2048, 2048, 2050, 2052])),
    ];
    let jobs: Vec<Job> = rows.iter().map(|(body, _)| job(body)).collect();
    for ((body, expected), got) in rows.iter().zip(run_all(&jobs)) {
        let agrees = match (expected, &got) {
            (Ok(expected), Ok(words)) => words == expected,
            (Err(expected), Err(why)) => why.contains(expected),
            _ => false,
        };
        assert!(agrees, "{body}\nexpected {expected:?}, got {got:?}");
    }
}

/// Cases whose MSL from naga does not give the expected words, and what clang or the run says.
const NAGA_LAPSES: &[(&str, &str)] = &[
    ("builtin_geometry", "signed integer overflow"),
    ("builtin_integer", "clamp bounds out of order"),
    // It overwrites padding.
    ("long_arrays_move_whole", "word 3: "),
    ("storage_layout", "word 1: 99"),
    // It puts a matrix in a `constant` variable.
    ("metal_lacks", "global constructor"),
    ("uniform_packing", "global constructor"),
    // It leaves shift counts for Metal to mask.
    ("wrapping_and_shifts", "shift exponent"),
];

#[test]
fn nagas_msl_compiles_and_gives_the_expected_words() {
    let mut cases = cases::all();
    cases.retain(|case| case.expect.is_some() && case.naga_differs.is_none());
    let translate = |case: &cases::Case| {
        let job = Job::from_naga(case.source, &case.input, OUTPUT_WORDS);
        job.unwrap_or_else(|why| panic!("{}: {why}", case.name))
    };
    let jobs: Vec<Job> = cases.iter().map(translate).collect();
    let mut failures = Vec::new();
    for (case, words) in cases.iter().zip(run_all(&jobs)) {
        let verdict = words.and_then(|words| case.check(&words));
        let lapse = NAGA_LAPSES.iter().find(|(name, _)| *name == case.name);
        match (verdict, lapse) {
            (Ok(()), None) => {}
            (Err(why), Some((_, expected))) if why.contains(expected) => {}
            (verdict, _) => failures.push(format!(
                "{}: {}",
                case.name,
                verdict.err().unwrap_or("no lapse".into())
            )),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(cases.len() >= 15, "only {} cases ran", cases.len());
}
