//! What cannot be expressed is an error at its line, which is the one marked `// here`.

use crate::{ES300, ES310, KERNEL, compile};
use wgsl_const::{Dialect, Options};

#[track_caller]
fn refused(source: &str, options: &Options, code: &str, words: &str) {
    let error = compile(source, options).expect_err(source);
    let line = source
        .lines()
        .position(|line| line.contains("// here"))
        .unwrap()
        + 1;
    assert_eq!(
        (error.code(), error.line()),
        (code, Some(line as _)),
        "{error}"
    );
    assert!(error.message().contains(words), "{error}");
}

fn fragment(module: &str, statement: &str) -> String {
    format!("{module}\n@fragment fn main() {{\n{statement} // here\n}}")
}

#[test]
fn es_300_lacks_what_310_has() {
    let at = "@group(0) @binding(0) var";
    for (module, statement, words) in [
        (
            format!("{at}<storage> b: u32;"),
            "_ = b;",
            "storage buffers",
        ),
        (
            format!("{at} t: texture_storage_2d<r32uint, read>;"),
            "_ = t;",
            "storage textures",
        ),
        (
            format!("{at} t: texture_multisampled_2d<f32>;"),
            "_ = t;",
            "multisampled",
        ),
        (
            format!("{at} t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;"),
            "_ = textureGather(0, t, s, vec2f());",
            "gathering",
        ),
        (
            String::new(),
            "var a: array<array<u32, 2>, 2>;",
            "arrays of arrays",
        ),
        (
            "const A = array(array(1, 2)); var<private> i: i32;".into(),
            "_ = A[i][i];",
            "arrays of arrays",
        ),
    ] {
        let source = fragment(&module, statement);
        refused(&source, &ES300, "WC1701", words);
        compile(&source, &ES310).unwrap();
    }
    refused(
        "@compute @workgroup_size(1)\nfn main() {} // here",
        &ES300,
        "WC1701",
        "compute",
    );
}

#[test]
fn both_versions_lack_these() {
    let at = "@group(0) @binding(0) var t:";
    for (module, statement, words) in [
        (
            "enable f16; var<private> x: f32;".into(),
            "x = f32(f16(x));",
            "`f16`",
        ),
        (
            "enable f16; struct S { h: f16 }".into(),
            "var s: array<S, 2>;",
            "`f16`",
        ),
        (
            "enable subgroups;".into(),
            "_ = subgroupAdd(1);",
            "`subgroupAdd`",
        ),
        (String::new(), "var wide: u64;", "`int64`"),
        (format!("{at} texture_cube_array<f32>;"), "_ = t;", "cube"),
        (
            format!("{at} texture_storage_2d<bgra8unorm, write>;"),
            "_ = t;",
            "`bgra8unorm`",
        ),
        (
            format!("{at} texture_storage_2d<rgba8unorm, read_write>;"),
            "_ = t;",
            "`read_write`",
        ),
    ] {
        refused(
            &fragment(&module, statement),
            &ES310.dialect(Dialect::Wgpu),
            "WC1701",
            words,
        );
    }
    for (input, words) in [
        ("@builtin(sample_index) i: u32", "sample_index"),
        ("@location(0) @interpolate(linear) x: f32", "`linear`"),
        (
            "@location(0) @interpolate(perspective, sample) x: f32",
            "each sample",
        ),
    ] {
        let source = format!("struct In {{\n{input} // here\n}}\n@fragment fn main(v: In) {{}}");
        refused(&source, &ES310, "WC1701", words);
    }
    let long = format!("var {}: u32;", "n".repeat(1001));
    refused(&fragment("", &long), &ES310, "WC1101", "bytes in a name");
}

#[test]
fn only_what_the_entry_point_reaches_counts() {
    let source = "enable f16; fn narrow(x: f16) {}
        @fragment fn a() {}
        @fragment fn b() { narrow(1); }";
    assert_eq!(compile(source, &ES300).unwrap_err().line(), Some(1));
    compile(source, &ES300.entry_point("a")).unwrap();
}

fn kernel(size: &str, body: &str) -> String {
    format!(
        "struct Tail {{ count: u32, items: array<u32> }}
        @group(0) @binding(0) var<storage, read_write> out: array<u32>;
        @group(0) @binding(1) var<storage, read_write> pairs: array<vec2u>;
        @group(0) @binding(2) var<storage, read_write> tail: Tail;
        @group(0) @binding(3) var<storage, read_write> wide: array<mat4x4f>;
        @group(0) @binding(4) var<storage, read_write> counter: atomic<u32>;
        @group(0) @binding(5) var image: texture_storage_2d<r32uint, write>;
        var<workgroup> scratch: u32;
        fn put(at: u32) {{ out[at] = 1; }}
        fn peek() -> u32 {{ return out[0]; }}
        @compute @workgroup_size({size}) fn main(@builtin(global_invocation_id) id: vec3u) {{
            {body}
        }}"
    )
}

#[test]
fn a_kernel_of_another_shape_is_refused_at_the_statement() {
    for (size, body, words) in [
        (
            "4",
            "out[id.x + 1] = 1; // here",
            "not the invocation's own",
        ),
        ("4", "out[id.y] = 1; // here", "not the invocation's own"),
        (
            "4",
            "var i = id.x; i++;\nout[i] = 1; // here",
            "not the invocation's own",
        ),
        (
            "4",
            "out[id.x] = 1;\nout[id.x] = 2; // here",
            "second write",
        ),
        (
            "4",
            "if id.x > 1 { put(id.x); }\nput(id.x); // here",
            "second write",
        ),
        (
            "4",
            "switch id.x { case 0 { put(id.x); } default {} }\nput(id.x); // here",
            "second write",
        ),
        (
            "4",
            "switch 0 { default { if id.x > 1 { put(id.x); break; } return; } }\nput(id.x); // here",
            "second write",
        ),
        (
            "4",
            "for (var i = 0; i < 2; i++) {\nout[id.x] += 1; // here\n}",
            "in a loop",
        ),
        (
            "4",
            "out[id.x] = 1;\n_ = peek(); // here",
            "after it is written",
        ),
        (
            "4",
            "out[id.x] = 1;\npairs[id.x] = id.xx; // here",
            "second buffer",
        ),
        ("4", "pairs[id.x].y = 1; // here", "whole element"),
        ("4", "tail.items[id.x] = 1; // here", "starts its buffer"),
        ("4", "wide[id.x] = mat4x4f(); // here", "4, 8 or 16 bytes"),
        ("4, 2", "out[id.x] = 1; // here", "several invocations"),
        (
            "4",
            "textureStore(image, id.yx, vec4u()); // here",
            "not the invocation's own",
        ),
        (
            "4, 4, 2",
            "textureStore(image, id.xy, vec4u()); // here",
            "several invocations",
        ),
        ("4", "atomicAdd(&counter, 1u); // here", "atomic"),
        ("4", "put(id.x);\nworkgroupBarrier(); // here", "barrier"),
        ("4", "out[id.x] = scratch; // here", "workgroup memory"),
    ] {
        refused(&kernel(size, body), &KERNEL, "WC1702", words);
    }
    let twice_called = kernel("4", "if id.x > 1 { put(id.x); } else { put(0); }");
    let marked = twice_called.replace("out[at] = 1; }", "out[at] = 1; } // here");
    refused(&marked, &KERNEL, "WC1702", "not the invocation's own");
    refused(
        "@compute @workgroup_size(1) fn main() {} // here",
        &KERNEL,
        "WC1702",
        "writes nothing",
    );
}

#[test]
fn a_kernel_may_write_once_on_each_path() {
    for body in [
        "if id.x > 1 { put(id.x); } else if id.x > 0 { out[id.x] = peek(); }",
        "if id.x > 1 { put(id.x); return; } out[i32(id.x)] = peek() + tail.count;",
        "switch id.x { case 0 { put(id.x); } default { put(id.x); } }",
        "let own = &pairs[id.xy.x]; *own = (*own).yx;",
        "textureStore(image, vec2(id.x, id.y), vec4(peek()));",
    ] {
        crate::texts::accepted(&kernel("4", body), &KERNEL);
    }
}

/// Its text would grow with the product of the two counts.
#[test]
fn many_variables_of_one_wide_structure_fill_the_room() {
    const COUNT: usize = 1500;
    let each = |text: fn(usize) -> String| String::from_iter((0..COUNT).map(text));
    let source = format!(
        "struct S {{ {} }} {} @fragment fn main() {{ {} }}",
        each(|n| format!("@size(8) m{n}: f32,")),
        each(|n| format!("@group(0) @binding({n}) var<storage> g{n}: S;")),
        each(|n| format!("let v{n} = g{n};")),
    );
    let error = compile(&source, &ES310).unwrap_err();
    assert!(error.message().contains("GLSL text is full"), "{error}");
}
