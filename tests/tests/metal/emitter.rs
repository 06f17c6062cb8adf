//! What is particular to MSL: names, C++'s limits, its loops, packed vectors and texel guards.

use crate::cases::assert_all_pass;
use wgsl_const::runtime::{Compiled, compile};
use wgsl_const_tests::cases::Case;
use wgsl_const_tests::metal::{Job, check, check_all, run};

macro_rules! cases {
    ($($name:literal)*) => {
        [$(Case::parse($name, include_str!(concat!("shaders/", $name, ".wgsl")))),*]
    };
}

const BINDINGS: &str = "
    @group(0) @binding(0) var<storage> input: array<i32>;
    @group(0) @binding(1) var<storage, read_write> output: array<i32>;";

fn compiled(source: &str) -> Compiled {
    compile(source).unwrap_or_else(|why| panic!("{why}"))
}

#[test]
fn cases_aimed_at_msl_give_their_words() {
    assert_all_pass(
        &cases!("names" "continuing" "packed_pointers" "texel_guards" "wild_views" "unsteady_targets"),
    );
}

#[test]
fn long_chains_stay_within_clangs_nesting_limit() {
    let sum = vec!["input[0]"; 300].join(" + ");
    let arms: String = (0..300)
        .map(|n| format!("if one * 299 == {n} {{ output[3] = {n}; }} else "))
        .collect();
    let source = format!(
        "// input: 1\n// expect: 300 1 0 299 0\n{BINDINGS}
        fn mark() -> i32 {{ output[4] = 1; return 0; }}
        @compute @workgroup_size(1) fn main() {{
            let one = input[0];
            output[0] = {sum};
            output[1] = i32(one > 0 && {sum} == 300);
            output[2] = i32({sum} < 0 && mark() == 0);
            {arms} {{ }}
        }}"
    );
    assert_all_pass(&[Case::parse("chains", &source)]);
}

#[test]
fn a_target_is_written_once_however_long_its_statement() {
    let long = vec!["input[0]"; 60].join(" + ");
    let statements = [
        "output[slot()] += 1;".to_owned(),
        format!("output[slot()] += {long};"),
        format!("grid[slot()][{long}] += 1;"),
        format!("grid[{long}][slot()] += 1;"),
        format!("grid[slot()][1] += i32(input[0] > 0 && {long} > 0);"),
        format!("grid[slot() + 1][1] += i32(input[0] > 0 && mark() + {long} > 0);"),
        "turns[slot()] *= turns[0];".to_owned(),
        "bits[slot()] |= true;".to_owned(),
        "pairs[slot()].xy = vec2(1);".to_owned(),
        format!("pairs[slot()].zx += vec2({long});"),
    ];
    let modules = statements.each_ref().map(|statement| {
        let module = compiled(&format!(
            "{BINDINGS} var<workgroup> current: i32; var<private> grid: array<array<i32, 2>, 2>;
            var<private> turns: array<mat2x2f, 2>; var<private> bits: vec2<bool>;
            var<private> pairs: array<vec3i, 2>;
            fn slot() -> i32 {{ return current; }}
            fn mark() -> i32 {{ current++; return 0; }}
            @compute @workgroup_size(1) fn main() {{ {statement} }}"
        ));
        module.msl().unwrap().to_owned()
    });
    for (msl, verdict) in modules.iter().zip(check_all(&modules)) {
        assert_eq!(verdict, Ok(()), "{msl}");
        assert_eq!(msl.matches("slot(current)").count(), 1, "{msl}");
    }
}

#[test]
fn calls_that_load_an_atomic_keep_their_order() {
    let module = compiled(&format!(
        "{BINDINGS} var<workgroup> clock: atomic<i32>;
        fn now() -> i32 {{ return atomicLoad(&clock); }}
        fn later() -> i32 {{ return now(); }}
        @compute @workgroup_size(1) fn main() {{ output[0] = now() - later(); }}"
    ));
    let msl = module.msl().unwrap();
    let ordered = "const int _1 = now(clock);\n\tconst int _2 = later(clock);";
    assert!(msl.contains(ordered), "{msl}");
}

#[test]
fn linear_indices_count_through_the_whole_dispatch() {
    let source = format!(
        "{BINDINGS} @compute @workgroup_size(2, 3) fn main(
            @builtin(global_invocation_index) thread: u32, @builtin(workgroup_index) group: u32,
        ) {{ output[thread] = i32(group); }}"
    );
    let mut job = Job::new(&compiled(&source), &[0], 48);
    job.workgroups = [2, 2, 2];
    let group = |thread: u32| thread % 4 / 2 + thread / 4 % 6 / 3 * 2 + thread / 24 * 4;
    assert_eq!(run(&job), Ok((0..48).map(group).collect()));
}

#[test]
fn stage_interfaces_carry_their_attributes() {
    let module = compiled(
        "enable clip_distances, dual_source_blending;
        struct Corner {
            @builtin(position) @invariant at: vec4f,
            @builtin(clip_distances) clip: array<f32, 2>,
            @location(3) @interpolate(linear, centroid) shade: f32,
        }
        struct Paint {
            @location(0) @blend_src(0) color: vec4f,
            @location(0) @blend_src(1) weight: vec4f,
            @builtin(frag_depth) depth: f32,
        }
        @vertex fn vertex(@location(5) at: vec4f) -> Corner { return Corner(at, array(1, 2), 3); }
        @fragment fn fragment(
            @location(3) @interpolate(linear, centroid) shade: f32,
            @location(4) @interpolate(flat) id: u32,
        ) -> Paint {
            if id == 0 { discard; }
            return Paint(vec4(shade), vec4(), 7);
        }",
    );
    let msl = module.msl().unwrap();
    assert_eq!(check(msl), Ok(()));
    assert_eq!(
        module.reflection().entry_point("vertex").msl_name(),
        "vertex_"
    );
    for expected in [
        " vertex_(",
        "float4 location5 [[attribute(5)]];",
        "float4 position [[position, invariant]];",
        "float clip_distances [[clip_distance]] [2];",
        "float location3 [[user(loc3)]];",
        "float location3 [[user(loc3), centroid_no_perspective]];",
        "uint location4 [[user(loc4), flat]];",
        "[[color(0), index(1)]];",
        "_out.frag_depth = metal::saturate(_result.depth);",
        "metal::discard_fragment();",
    ] {
        assert!(msl.contains(expected), "`{expected}` is not in:\n{msl}");
    }
}

#[test]
fn only_a_loop_that_may_not_end_counts_its_turns() {
    let counts = |statement: &str| {
        let source = format!("{BINDINGS} @compute @workgroup_size(1) fn main() {{ {statement} }}");
        compiled(&source).msl().unwrap().contains("count_turn")
    };
    assert!(counts("while output[0] != 0 { }"));
    assert!(!counts("for (var i = 0; i < 4; i++) { output[i] = 1; }"));
}
