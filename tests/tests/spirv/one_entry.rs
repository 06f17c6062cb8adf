//! Vulkan is handed one entry point a module.

use std::borrow::Cow;
use std::collections::BTreeSet;
use wgsl_const::{Options, Source};
use wgsl_const_gpu::__one_entry;
use wgsl_const_tests::one_entry::{self, Outline};
use wgsl_const_tests::vulkan::{self, Code};

/// Each entry point needs other capabilities, and some names begin with others.
const MIXED: &str = "
    enable f16, subgroups, clip_distances, primitive_index;
    struct Halves { a: array<vec2h, 2> }
    struct Clipped { @builtin(position) at: vec4f, @builtin(clip_distances) by: array<f32, 1> }
    @group(0) @binding(0) var<storage, read_write> out: f32;
    @group(0) @binding(1) var<storage> stored: Halves;
    @group(0) @binding(2) var<uniform> given: f16;
    @group(0) @binding(3) var line: texture_1d<f32>;
    @group(0) @binding(4) var stored_line: texture_storage_1d<r32float, write>;
    @group(0) @binding(5) var cubes: texture_cube_array<f32>;
    @group(0) @binding(6) var narrow: texture_storage_2d<r8unorm, write>;
    @group(0) @binding(7) var bgra_in: texture_storage_2d<bgra8unorm, read>;
    @group(0) @binding(8) var bgra_out: texture_storage_2d<bgra8unorm, write>;
    var<immediate> pushed: vec4f;
    var<workgroup> shared_: array<u32, 4>;
    fn put(x: f32) { out = x; }
    fn putu(x: u32) { put(f32(x)); }

    @compute @workgroup_size(1) fn main_two() { put(f32(f16(out))); }
    @compute @workgroup_size(2) fn main() {}
    @compute @workgroup_size(3) fn mai() { put(f32(stored.a[1].x)); }
    @compute @workgroup_size(4) fn größe() { put(f32(given)); }
    @compute @workgroup_size(5) fn a() { putu(textureDimensions(line)); }
    @compute @workgroup_size(6) fn b() { textureStore(stored_line, 0, vec4f()); }
    @compute @workgroup_size(7) fn c() { putu(textureNumLevels(cubes)); }
    @compute @workgroup_size(1) fn d() { textureStore(narrow, vec2(0), vec4f()); }
    @compute @workgroup_size(1) fn e() { put(textureLoad(bgra_in, vec2(0)).x); }
    @compute @workgroup_size(1) fn f() { textureStore(bgra_out, vec2(0), vec4f()); }
    @compute @workgroup_size(1) fn g() { putu(u32(subgroupElect())); }
    @compute @workgroup_size(1) fn h() { putu(u32(subgroupAny(true))); }
    @compute @workgroup_size(1) fn i() { put(subgroupAdd(out)); }
    @compute @workgroup_size(1) fn j() { put(subgroupBroadcastFirst(out)); }
    @compute @workgroup_size(1) fn k() { put(subgroupShuffleXor(out, 1)); }
    @compute @workgroup_size(1) fn l() { put(subgroupShuffleUp(out, 1)); }
    @compute @workgroup_size(4) fn m() { put(quadSwapX(out)); }
    @compute @workgroup_size(1) fn n(@builtin(subgroup_size) size: u32) { putu(size); }
    @compute @workgroup_size(1) fn o() { put(pushed[shared_[0]]); }
    @vertex fn p() -> Clipped { return Clipped(pushed, array(1)); }
    @fragment fn q(@builtin(primitive_index) index: u32) { putu(index); }
    @fragment fn r(@builtin(sample_index) index: u32) { putu(index); }
    @fragment fn s(@location(0) @interpolate(linear, sample) x: f32) { put(x); }
    @fragment fn t(@location(0) x: f32) { put(fwidthCoarse(x)); }
    @fragment fn u() -> @builtin(frag_depth) f32 { if out > 0 { discard; } return 0; }";

fn cuts(name: &str, source: &str) -> Vec<(Outline, Outline)> {
    one_entry::check(&[Source::new(name, source)], Options::new())
        .unwrap_or_else(|why| panic!("{name}: {why}"))
}

#[test]
fn a_cut_holds_just_what_its_entry_point_needs() {
    let cuts = cuts("mixed", MIXED);
    for (cut, alone) in &cuts {
        assert_eq!(cut, alone);
    }
    let capabilities: BTreeSet<_> = cuts.iter().flat_map(|(cut, _)| &cut.capabilities).collect();
    assert_eq!((cuts.len(), capabilities.len()), (25, 22));
}

#[test]
fn a_module_with_one_entry_point_is_not_copied() {
    let words = crate::spirv("@compute @workgroup_size(1) fn main() {}");
    assert!(matches!(__one_entry(&words, "main"), Cow::Borrowed(_)));
}

#[cfg(feature = "families")]
#[test]
fn every_family_can_be_cut() {
    let all = &wgsl_const_tests::families::ALL;
    let count: usize = all
        .iter()
        .map(|family| cuts(family.name, family.source).len())
        .sum();
    assert!(count > all.len());
}

#[test]
fn a_case_that_is_cut_from_a_larger_module_computes_the_same() {
    const OTHER: &str = "
        @group(1) @binding(9) var<uniform> other_input: mat2x4f;
        @fragment fn other_entry() -> @location(0) vec4f { return other_input[1]; }";
    vulkan::check_each(
        |case| case.expect.is_some(),
        |case| {
            let source = format!("{}{OTHER}", case.source);
            cuts(case.name, &source);
            vulkan::check(
                case,
                Code::Spirv(&__one_entry(&crate::spirv(&source), "main")),
            )
        },
    );
}
