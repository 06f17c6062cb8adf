//! Compute entry points as fragment shaders.

use crate::bits;
use wgsl_const_tests::webgl::{self, Inputs, Texture};
use wgsl_const_tests::{cases, integers, interpreter};

/// Runs a kernel that has the interface of the cases.
fn run(source: &str, input: &[u32], output: Vec<u32>, workgroups: u32) -> Vec<u32> {
    let shader = webgl::compile(source).unwrap_or_else(|error| panic!("{error}"));
    let uniform = cases::padded_uniform(&input[..input.len().min(4096)]);
    let contents = [input.to_vec(), output, uniform];
    let buffers = (shader.reflection().resources()).map(|buffer| {
        (
            buffer.name().into(),
            contents[buffer.binding() as usize].clone(),
        )
    });
    let inputs = Inputs {
        buffers: buffers.collect(),
        ..Inputs::default()
    };
    webgl::dispatch(&shader, &inputs, [workgroups, 1, 1]).unwrap()
}

#[test]
fn a_portable_kernel_agrees_with_the_interpreter() {
    const WEIGHTED_NEIGHBOURS: &str = "
        struct Sample { place: vec3f, weight: f32 }
        struct Params { first: vec4f, gain: f32 }
        @group(0) @binding(0) var<storage> samples: array<Sample>;
        @group(0) @binding(1) var<storage, read_write> sums: array<vec2f>;
        @group(0) @binding(2) var<uniform> params: Params;

        @compute @workgroup_size(256) fn main(@builtin(global_invocation_id) id: vec3u) {
            if id.x >= arrayLength(&sums) { return; }
            var sum = params.first.zw;
            for (var tap = 0u; tap < 3u; tap++) {
                let near = samples[(id.x + 7u * tap) % arrayLength(&samples)];
                sum += near.place.xz * near.weight * params.gain;
            }
            sums[id.x] = sum;
        }";
    let input = bits((0..1200).map(|index| (index % 37) as f32 - 9.0));
    let expected = interpreter::run(WEIGHTED_NEIGHBOURS, &input, 2 * 253).unwrap();
    assert_eq!(
        run(WEIGHTED_NEIGHBOURS, &input, vec![0; 2 * 253], 1),
        expected
    );
}

#[test]
fn what_is_not_written_or_not_dispatched_keeps_its_contents() {
    const ODD_ONES: &str = "
        @group(0) @binding(1) var<storage, read_write> data: array<u32>;
        fn put(at: i32, value: u32) { data[at] += value; }
        @compute @workgroup_size(100)
        fn main(
            @builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u,
            @builtin(local_invocation_index) local: u32, @builtin(num_workgroups) count: vec3u,
        ) {
            if id.x % 2 == 1 { put(i32(id.x), 1000000 * count.x + 1000 * group.x + local); }
        }";
    let expected = (0..400).map(|at| match at {
        ..300 if at % 2 == 1 => at + 3_000_000 + 1000 * (at / 100) + at % 100,
        _ => at,
    });
    assert_eq!(
        run(ODD_ONES, &[0], (0..400).collect(), 3),
        Vec::from_iter(expected)
    );
}

#[test]
fn a_kernel_writes_its_own_texel() {
    let shader = webgl::compile(
        "@group(0) @binding(0) var source: texture_storage_2d<rgba32uint, read>;
        @group(0) @binding(1) var mirror: texture_storage_2d<rgba32uint, write>;
        @compute @workgroup_size(2, 2) fn main(@builtin(global_invocation_id) id: vec3u) {
            let opposite = textureDimensions(mirror) - 1 - id.xy;
            textureStore(mirror, vec2i(id.xy), textureLoad(source, opposite).wzyx);
        }",
    );
    let mut inputs = Inputs::default();
    for (name, words) in [("source", (0..60).collect()), ("mirror", vec![0; 60])] {
        let texture = Texture::new("RGBA32UI", [5, 3], words);
        inputs.textures.insert(name.into(), texture);
    }
    let output = webgl::dispatch(&shader.unwrap(), &inputs, [3, 2, 1]).unwrap();
    assert_eq!(output, Vec::from_iter((0..60).rev()));
}

/// These reach the code that stands in for the builtins that ES 3.00 lacks.
#[test]
fn the_integer_vectors_give_the_right_words() {
    for operations in integers::operations().chunks(40) {
        let source = integers::shader(operations);
        let source = source[..source.find("@compute").unwrap()].to_owned()
            + "@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
                let at = 5u * id.x;
                output[id.x] = apply(input[at], input[at + 1], input[at + 2], input[at + 3], input[at + 4]);
            }";
        let count = integers::case_count(operations);
        let output = run(
            &source,
            &integers::input(operations),
            vec![0; count],
            count as u32,
        );
        for verdict in integers::judge(operations, &output) {
            assert!(verdict.failures.is_empty(), "{verdict}");
        }
    }
}

/// A kernel in which each invocation runs the whole case in private memory, and keeps one word.
fn as_kernel(case: &str) -> Option<String> {
    const OUTPUT: &str = "@group(0) @binding(1) var<storage, read_write> output: array<u32>;";
    const MAIN: &str = "@compute @workgroup_size(1)\nfn main()";
    let kernel = case
        .replace(OUTPUT, "var<private> output: array<u32, 256>;")
        .replace(MAIN, "fn whole_case()")
        + "@group(0) @binding(1) var<storage, read_write> kept_words: array<u32>;
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
            whole_case();
            kept_words[id.x] = output[id.x];
        }";
    let fits = match webgl::compile(&kernel) {
        // Such a case is about the output's address space or length, or has several invocations.
        Err(error) if !error.code().starts_with("WC17") => {
            wgsl_const::runtime::compile(&kernel).is_ok()
        }
        Err(_) => false,
        Ok(_) => true,
    };
    fits.then_some(kernel)
}

#[test]
fn the_cases_that_can_be_kernels_give_the_expected_words() {
    let (mut ran, mut failures) = (0, Vec::new());
    for case in cases::all() {
        if let (Some(expect), Some(kernel)) = (&case.expect, as_kernel(case.source)) {
            let words = run(
                &kernel,
                &case.input,
                vec![0; expect.len()],
                expect.len() as u32,
            );
            failures.extend(case.check(&words).err());
            ran += 1;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    eprintln!("{ran} cases ran");
    assert!(ran >= 35, "only {ran} cases ran");
}
