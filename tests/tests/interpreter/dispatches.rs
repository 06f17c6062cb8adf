//! Dispatches: their inputs, bindings, overrides and subgroups.

use crate::{compile, compile_dialect, refused};
use wgsl_const::interpreter::{FilterMode, Interpreter, Sampler, Settings, Texture};
use wgsl_const::reflect::TexelFormat::{R32Uint, R64Uint};
use wgsl_const::{Options, Source};

const DATA: &str = "@group(0) @binding(0) var<storage, read_write> data: array<vec4u>;";

#[test]
fn each_invocation_knows_where_it_is() {
    let shader = compile(&format!(
        "{DATA} var<private> visits: u32; var<workgroup> arrivals: atomic<u32>;
        @compute @workgroup_size(2, 1, 3) fn main(@builtin(global_invocation_id) id: vec3u, @builtin(global_invocation_index) at: u32,
            @builtin(workgroup_index) group: u32) {{
            visits++;
            data[at] = vec4(id, 100 * group + 10 * atomicAdd(&arrivals, 1) + visits);
        }}"
    ));
    let mut data = [[0_u32; 4]; 4 * 3 * 6];
    shader
        .run("main")
        .buffer_mut("data", &mut data)
        .dispatch([2, 3, 2])
        .unwrap();
    for (at, found) in (0..).zip(data) {
        let [x, y, z] = [at % 4, at / 4 % 3, at / 12];
        let (group, lane) = (x / 2 + 2 * y + 6 * (z / 3), x % 2 + 2 * (z % 3));
        assert_eq!(found, [x, y, z, 100 * group + 10 * lane + 1]);
    }
    shader
        .run("main")
        .buffer_mut("data", &mut data[..1])
        .dispatch([9, 0, 9])
        .unwrap();
}

#[test]
fn subgroups_have_the_chosen_size_and_meet_again() {
    let shader = compile(&format!(
        "enable subgroups; diagnostic(off, subgroup_uniformity); {DATA}
        fn odd_ones(i: u32) -> u32 {{ if i % 2 == 0 {{ return 0; }} return subgroupAdd(1u); }}
        @compute @workgroup_size(100) fn main(@builtin(local_invocation_index) i: u32) {{
            for (var k = 0u; k < i % 5; k++) {{ if k == 1 {{ continue; }} if i == 4 {{ break; }} }}
            data[i] = vec4(odd_ones(i), subgroupAdd(1u), subgroupExclusiveAdd(2u), subgroupBallot(i % 32 == 1).y);
        }}"
    ));
    for size in [4, 32, 128] {
        let mut data = [[0_u32; 4]; 100];
        let run = shader
            .run("main")
            .settings(Settings::new().subgroup_size(size));
        run.buffer_mut("data", &mut data).dispatch([1; 3]).unwrap();
        for (i, found) in (0..).zip(data) {
            let members = size.min(100 - i / size * size);
            assert_eq!(
                found,
                [
                    i % 2 * members / 2,
                    members,
                    i % size * 2,
                    if size > 32 { 2 } else { 0 }
                ]
            );
        }
    }
    let odd = Settings::new().subgroup_size(12);
    refused(
        shader.run("main").settings(odd).dispatch([1; 3]),
        "WC1405",
        &["12 is not a power of two"],
    );
}

#[test]
fn an_override_is_needed_only_by_what_uses_it() {
    let source = [Source::new(
        "test.wgsl",
        "override n: u32; override d = 1u;
        fn needs() -> u32 { return n; }
        fn through() -> u32 { return needs(); }
        fn divided() -> u32 { return 6 / d; }",
    )];
    let with = |options: Options| Interpreter::with(&source, &options).unwrap();
    let call = |shader: &Interpreter, name| shader.run(name).call::<_, u32, _, _>(());
    let shader = with(Options::new());
    assert_eq!(call(&shader, "divided"), Ok(6));
    refused(
        call(&shader, "through"),
        "WC1001",
        &["`n` has no value, and `through` needs it"],
    );
    let shader = with(Options::new().set_u32("n", 7).set_u32("d", 0));
    assert_eq!(call(&shader, "through"), Ok(7));
    refused(call(&shader, "divided"), "WC1002", &["test.wgsl:4:"]);
}

#[test]
fn bindings_that_do_not_fit_are_refused() {
    let shader = compile(&format!(
        "{DATA} @group(0) @binding(1) var<uniform> unused: mat4x4f; var<immediate> word: u32;
        @compute @workgroup_size(1) fn main() {{ data[0].x = word; }} fn helper() {{}}"
    ));
    let mut data = [0_u32; 4];
    let run = || shader.run("main").buffer("word", &[9_u32]);
    run()
        .buffer_mut("data", &mut data)
        .buffer("unused", &[0_u8])
        .dispatch([1; 3])
        .unwrap();
    assert_eq!(data, [9, 0, 0, 0]);
    for (mut run, words) in [
        (run(), "`main` uses `data`, but nothing is bound"),
        (run().buffer("data", &data), "cannot be written"),
        (
            run().buffer_mut("data", &mut [0_u8; 15]),
            "at least 16 bytes, but its buffer has 15",
        ),
        (run().buffer("date", &data), "did you mean `data`"),
        (run().buffer("word", &data), "bound twice"),
        (
            run().sampler("data", Sampler::new(FilterMode::Linear)),
            "is a sampler",
        ),
        (shader.run("helper"), "not a compute entry point"),
        (shader.run("mian\u{1b}"), "no function `mian\u{fffd}`"),
    ] {
        refused(run.dispatch([1; 3]), "WC1405", &[words]);
    }
}

#[test]
fn the_dialects_scalars_run() {
    let shader = compile_dialect(
        "enable wgpu_int16, wgpu_f64;
        struct Totals { sum: atomic<u64>, least: atomic<i64>, mass: atomic<f32> }
        @group(0) @binding(0) var<storage, read_write> totals: Totals;
        @group(0) @binding(1) var<storage, read_write> shorts: array<i16>;
        @group(0) @binding(2) var<storage, read_write> roots: array<f64>;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
            atomicAdd(&totals.sum, u64(i) << 40);
            atomicMin(&totals.least, -i64(i) * 5000000000);
            atomicAdd(&totals.mass, 0.25);
            shorts[i] = shorts[i] * i16(2) / i16(-3);
            roots[i] = sqrt(f64(i)) / 3;
        }",
    );
    let (mut totals, mut shorts, mut roots) = ([0_i64; 3], [9, -9, 0x4000, 1_i16], [0.0_f64; 4]);
    let run = shader
        .run("main")
        .buffer_mut("totals", &mut totals)
        .buffer_mut("shorts", &mut shorts);
    run.buffer_mut("roots", &mut roots)
        .dispatch([1; 3])
        .unwrap();
    assert_eq!(totals, [6 << 40, -15_000_000_000, 1_f32.to_bits().into()]);
    assert_eq!(shorts, [-6, 6, 10922, 0]);
    assert_eq!(roots, [0.0, 1.0, 2.0, 3.0_f64].map(|i| i.sqrt() / 3.0));
}

#[test]
fn binding_arrays_and_texture_atomics_run() {
    let shader = compile_dialect(
        "enable wgpu_binding_array;
        struct List { items: array<u32> }
        @group(0) @binding(0) var<storage> lists: binding_array<List>;
        @group(0) @binding(1) var images: binding_array<texture_2d<u32>, 2>;
        @group(0) @binding(2) var sums: texture_storage_2d<r32uint, atomic>;
        @group(0) @binding(3) var most: texture_storage_2d<r64uint, atomic>;
        @compute @workgroup_size(2) fn main(@builtin(global_invocation_id) id: vec3u) {
            let texel = textureLoad(images[1 - id.x % 2], vec2(0), 0).x;
            textureAtomicAdd(sums, vec2(0), texel * lists[id.x].items[0] + arrayLength(&lists[id.x].items));
            textureAtomicMax(most, vec2(0), u64(texel) << 33);
        }",
    );
    let (mut sum, mut most) = ([0_u32], [0_u64]);
    let image = |texel| Texture::new::<u32>(R32Uint, [1, 1], texel);
    let mut run = (shader
        .run("main")
        .buffer("lists", &[2_u32])
        .texture("images", image(&[10])))
    .buffer("lists", &[3_u32, 0, 0])
    .texture("images", image(&[1000]))
    .texture("sums", Texture::new_mut(R32Uint, [1, 1], &mut sum))
    .texture("most", Texture::new_mut(R64Uint, [1, 1], &mut most));
    refused(
        run.dispatch([2, 1, 1]),
        "WC1401",
        &["index 2 is out of range for 2"],
    );
    refused(
        run.texture("images", image(&[0])).dispatch([1; 3]),
        "WC1405",
        &["more than its 2 times"],
    );
    assert_eq!((sum, most), ([2034], [1000 << 33]));
}

#[test]
fn a_ray_query_is_refused() {
    let shader = compile_dialect(
        "enable wgpu_ray_query; @group(0) @binding(0) var scene: acceleration_structure;
        @compute @workgroup_size(1) fn traces() { var query: ray_query; rayQueryInitialize(&query, scene, RayDesc()); }
        @compute @workgroup_size(1) fn proceeds() { var query: ray_query; _ = rayQueryProceed(&query); }",
    );
    refused(
        shader.run("traces").dispatch([1; 3]),
        "WC1406",
        &["`scene`", "ray queries"],
    );
    refused(
        shader.run("proceeds").dispatch([1; 3]),
        "WC1406",
        &["`rayQueryProceed`"],
    );
}
