//! What reflection says of workgroups whose size or memory depends on overrides.

use crate::check;
use wgsl_const::{Options, Source, runtime};

/// The overrides that some `@workgroup_size` depends on.
fn sizing(source: &str) -> Vec<String> {
    let shader = check(source).unwrap();
    let overrides = shader.reflection().overrides();
    let sizing = overrides.filter(|it| it.sizes_workgroup());
    sizing.map(|it| it.name().to_owned()).collect()
}

#[test]
fn only_an_override_that_a_size_names_sizes_a_workgroup() {
    let declarations = "
        enable subgroup_size_control;
        override n = 4; override x = 1; override count = 1; override compute = 1;
        override workgroup_size = 1; override off = 1; override lanes = 4;
        struct S { count: i32 }
        const v = vec2(1, 2);
        override derived = n * v.x * S(1).count;";
    for (attributes, expected) in [
        ("@compute @workgroup_size(v.x * n)", &["n"][..]),
        ("@workgroup_size(S(1).count, n) @compute", &["n"]),
        (
            "@compute @workgroup_size(vec2(x, n).x, count)",
            &["n", "x", "count"],
        ),
        ("@compute @workgroup_size(derived)", &["n", "derived"]),
        (
            "@compute @workgroup_size(workgroup_size)",
            &["workgroup_size"],
        ),
        ("@subgroup_size(lanes) @workgroup_size(n) @compute", &["n"]),
        (
            "@compute @workgroup_size(n) @diagnostic(off, x.count)",
            &["n"],
        ),
        ("@compute @workgroup_size(4)", &[]),
    ] {
        let source = format!("{declarations} {attributes} fn main() {{ _ = x + count; }}");
        assert_eq!(sizing(&source), expected, "{attributes}");
    }
}

#[test]
fn memory_of_unknown_size_is_a_lower_bound_and_says_so() {
    let memory = |ty: &str, options: Options<'_>| {
        let text = format!(
            "override n: u32; override four = 4u;
             var<workgroup> tile: {ty}; var<workgroup> flag: u32;
             @compute @workgroup_size(1) fn main() {{ _ = &tile; flag = 1; }}
             @compute @workgroup_size(1) fn other() {{ flag = 1; }}"
        );
        let shader = runtime::check(&[Source::new("test.wgsl", &text)], &options).unwrap();
        let [main, other] = ["main", "other"].map(|name| {
            let entry = shader.reflection().entry_point(name);
            (entry.workgroup_memory(), entry.workgroup_memory_is_known())
        });
        assert_eq!(other, (16, true));
        main
    };
    let (unset, set) = (Options::new(), |n| Options::new().set_u32("n", n));
    assert_eq!(memory("array<mat4x4f, n + 8>", unset), (64 + 16, false));
    assert_eq!(memory("array<mat4x4f, n + 8>", set(1)), (9 * 64 + 16, true));
    assert_eq!(memory("array<f32, four * 2>", unset), (32 + 16, true));
    assert_eq!(memory("buffer<n>", unset), (16 + 16, false));
    assert_eq!(memory("buffer<n>", set(40)), (48 + 16, true));
    assert_eq!(memory("array<vec4f, n>", set(1 << 30)), (u32::MAX, true));
}
