//! What the MSL does so as not to rest on a driver, or on the host's table of sizes.

use crate::cases::assert_all_pass;
use wgsl_const::runtime::compile;
use wgsl_const_tests::cases::Case;
use wgsl_const_tests::metal::{Job, run, run_all};

const REWRITES: &str = include_str!("shaders/driver_rewrites.wgsl");

fn msl(source: &str) -> String {
    let compiled = compile(source).unwrap_or_else(|why| panic!("{why}"));
    compiled.msl().unwrap().into()
}

#[test]
fn rewrites_keep_their_meaning() {
    assert_all_pass(&[Case::parse("driver_rewrites", REWRITES)]);
}

#[test]
fn what_drivers_get_wrong_is_not_written() {
    let msl = msl(REWRITES);
    let (_, functions) = msl.split_once("\nuint4 ballot(uint").unwrap();
    for faulty in [
        " % ",
        " / 3u",
        "unpack_",
        "\tbits[",
        "flags[",
        "threadgroup bool flag",
    ] {
        assert!(!functions.contains(faulty), "`{faulty}` is in:\n{msl}");
    }
    assert!(!msl.contains("constant wgsl::array<half"), "{msl}");
}

#[test]
fn a_remainder_drops_a_clamp_only_as_a_mask() {
    let store = |count: u32| {
        let text = msl(&format!(
            "@group(0) @binding(0) var<storage, read_write> a: array<u32, {count}>;
            @compute @workgroup_size(1) fn main() {{ a[a[1] % {count}] = 1; }}"
        ));
        text.lines().rev().nth(1).unwrap().trim().to_owned()
    };
    assert_eq!(store(8), "a.at[a.at[1] & (8u - 1u)] = 1u;");
    assert_eq!(
        store(7),
        "a.at[wgsl::index(wgsl::urem<uint>(a.at[1], 7u), 7)] = 1u;"
    );
}

#[test]
fn a_size_of_zero_turns_no_clamp_off() {
    let jobs = [
        ("array<u32>", "output[input[0]] = 7;"),
        ("Tail", "output.items[input[0]][2] = 7;"),
        (
            "buffer",
            "bufferView<array<u32>>(&output, input[0])[input[0]] = 7;",
        ),
    ]
    .map(|(ty, store)| {
        let source = format!(
            "struct Tail {{ head: u32, items: array<array<u32, 3>> }}
            @group(0) @binding(0) var<storage> input: array<u32>;
            @group(0) @binding(1) var<storage, read_write> output: {ty};
            @compute @workgroup_size(1) fn main() {{ {store} }}"
        );
        let mut job = Job::from_wgsl(&source, &[4], 4).unwrap();
        let table = job.buffers.last_entry().unwrap();
        table.into_mut().fill(0);
        job
    });
    let expected = [[7, 0, 0, 0], [0, 0, 0, 7], [7, 0, 0, 0]];
    assert_eq!(run_all(&jobs), expected.map(|words| Ok(words.to_vec())));
}

/// Runs the fragment function as a kernel, on a driver on which the first `discard_fragment` does nothing.
#[test]
fn nothing_is_written_after_discard() {
    let msl = msl(include_str!("shaders/after_discard.wgsl"))
        .replace("fragment void", "kernel void")
        .replacen("metal::discard_fragment();", "", 1);
    assert!(msl.contains("if (!_discarded) wgsl::store_2d("), "{msl}");
    let job = |discards: u32| Job {
        msl: msl.clone(),
        kernel: "main_".into(),
        workgroup_size: [1; 3],
        workgroups: [1; 3],
        buffers: [(0, vec![discards]), (1, vec![0; 12]), (2, vec![4])].into(),
        output: 1,
    };
    assert_eq!(run(&job(0)), Ok(vec![2, 2, 3, 4, 3, 0, 8, 0, 4, 4, 4, 0]));
    assert_eq!(run(&job(1)), Ok(vec![2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
}

#[test]
fn a_fragment_shader_that_writes_nothing_has_no_flag() {
    let msl = msl("@fragment fn main() -> @location(0) vec4f { discard; return vec4(1); }");
    assert!(!msl.contains("_discarded"), "{msl}");
}
