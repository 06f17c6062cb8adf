//! Every texture builtin. A texel's value spells its level, layer, row and column in decimal.

use crate::interpreted;
use crate::render::FULL_SCREEN;
use crate::scene::{self, Draw, Image, Resource, sampler, with_both, with_ours};
use wgpu::SamplerBindingType::{Comparison, Filtering, NonFiltering};
use wgpu::StorageTextureAccess::{ReadOnly, ReadWrite, WriteOnly};
use wgpu::TextureFormat::{Bgra8Unorm, Depth32Float, R32Float, R32Sint, R32Uint, Rgba8Unorm};
use wgpu::TextureViewDimension::{Cube, CubeArray, D1, D2, D2Array, D3};
use wgsl_const_tests::{cases::Case, vulkan::Code};

/// Results are written as floats.
pub const PUT: &str = "
    @group(0) @binding(0) var<storage, read_write> output: array<f32>;
    var<private> written: u32;
    var<private> writes = true;
    fn put(v: f32) { if writes { output[written] = v; written++; } }
    fn put4(v: vec4f) { put(v.x); put(v.y); put(v.z); put(v.w); }
    fn putu(v: u32) { put(f32(v)); }
    fn put2u(v: vec2u) { putu(v.x); putu(v.y); }";

const SAMPLED: &str = "
    @group(0) @binding(1) var line: texture_1d<f32>;
    @group(0) @binding(2) var flat: texture_2d<f32>;
    @group(0) @binding(3) var layers: texture_2d_array<f32>;
    @group(0) @binding(4) var volume: texture_3d<f32>;
    @group(0) @binding(5) var cube: texture_cube<f32>;
    @group(0) @binding(6) var cubes: texture_cube_array<f32>;
    @group(0) @binding(7) var unsigned: texture_2d<u32>;
    @group(0) @binding(8) var signed: texture_2d_array<i32>;
    @group(0) @binding(9) var depth: texture_depth_2d;
    @group(0) @binding(10) var depths: texture_depth_2d_array;
    @group(0) @binding(11) var depth_cubes: texture_depth_cube_array;
    @group(0) @binding(12) var nearest: sampler;
    @group(0) @binding(13) var linear: sampler;
    @group(0) @binding(14) var less: sampler_comparison;";

fn sampled() -> Vec<Resource> {
    let mipmapped = |view, size| {
        Image {
            levels: 3,
            ..Image::new(view, R32Float, size)
        }
        .sampled()
    };
    vec![
        Image::new(D1, R32Float, [4, 1, 1]).sampled(),
        mipmapped(D2, [8, 4, 1]),
        mipmapped(D2Array, [4, 4, 3]),
        mipmapped(D3, [4, 4, 2]),
        Image::new(Cube, R32Float, [1, 1, 6]).sampled(),
        Image::new(CubeArray, R32Float, [1, 1, 12]).sampled(),
        Image::new(D2, R32Uint, [4, 4, 1]).sampled(),
        Image::new(D2Array, R32Sint, [4, 4, 2]).sampled(),
        Image::new(D2, Depth32Float, [4, 2, 1]).depth(),
        Image::new(D2Array, Depth32Float, [2, 2, 3]).depth(),
        Image::new(CubeArray, Depth32Float, [2, 2, 12]).depth(),
        sampler(NonFiltering),
        sampler(Filtering),
        sampler(Comparison),
    ]
}

#[track_caller]
pub fn check(source: &str, output: &[u32]) {
    if let Err(differences) = Case::parse("output", source).check(output) {
        panic!("{differences}");
    }
}

fn check_compute(source: &str, code: Code, resources: &[Resource]) {
    check(source, &scene::compute(code, resources, &[], [1; 3]));
}

fn compute_source(declarations: &str, body: &str) -> String {
    format!("{PUT}{declarations}\n@compute @workgroup_size(1) fn main() {{ {body}\n}}")
}

#[test]
fn queries() {
    let source = &compute_source(SAMPLED, "
        putu(textureDimensions(line)); putu(textureDimensions(line, 0)); // expect: 4.0 4.0
        put2u(textureDimensions(flat)); put2u(textureDimensions(flat, 2u)); // expect: 8.0 4.0 2.0 1.0
        put2u(textureDimensions(layers, 1)); putu(textureDimensions(volume).z); // expect: 2.0 2.0 2.0
        put2u(textureDimensions(cubes)); put2u(textureDimensions(depth)); // expect: 1.0 1.0 4.0 2.0
        putu(textureNumLayers(layers)); putu(textureNumLayers(cubes)); putu(textureNumLayers(depths)); // expect: 3.0 2.0 3.0
        putu(textureNumLevels(flat)); putu(textureNumLevels(cube)); // expect: 3.0 1.0");
    with_both(source, |code| check_compute(source, code, &sampled()));
    interpreted::compute(source);
}

#[test]
fn loads_take_signed_and_unsigned_coordinates() {
    let source = &compute_source(SAMPLED, "
        put(textureLoad(line, 3, 0).x); put(textureLoad(line, 2u, 0u).x); // expect: 3.0 2.0
        put4(textureLoad(flat, vec2(7, 2), 0)); put(textureLoad(flat, vec2u(3, 1), 1).x); // expect: 27.0 0.0 0.0 1.0 1013.0
        put(textureLoad(layers, vec2(1, 0), 2u, 1).x); put(textureLoad(layers, vec2u(3), 1i, 0u).x); // expect: 1201.0 133.0
        put(textureLoad(volume, vec3(3, 2, 1), 0).x); // expect: 123.0
        putu(textureLoad(unsigned, vec2(1, 2), 0).x); put(f32(textureLoad(signed, vec2(1, 2), 1, 0).x)); // expect: 21.0 121.0
        put(textureLoad(depth, vec2(1), 0)); put(textureLoad(depths, vec2(1), 2, 0)); // expect: 0.0625 0.1875");
    with_both(source, |code| check_compute(source, code, &sampled()));
    interpreted::compute(source);
}

/// WGSL allows other results; a device that checks bounds itself would give zero.
#[test]
fn loads_out_of_range_are_clamped() {
    let source = &compute_source(SAMPLED, "
        let far = 100 + i32(output[99]);
        put(textureLoad(line, far, far).x); put(textureLoad(flat, vec2(far, 1), 0).x); // expect: 3.0 17.0
        put(textureLoad(flat, vec2(-far, 0), 1).x); put(textureLoad(flat, vec2(5), far).x); // expect: 1003.0 2001.0
        put(textureLoad(flat, vec2(0), 3).x); put(textureLoad(layers, vec2(1), far, 0).x); // expect: 2000.0 211.0
        put(textureLoad(volume, vec3(far), 1).x); put(textureLoad(depths, vec2(far), -far, far)); // expect: 1011.0 0.1875");
    with_ours(source, |code| check_compute(source, code, &sampled()));
    interpreted::compute(source);
}

#[test]
fn sampling_at_explicit_levels() {
    let declarations = format!("{SAMPLED}
        fn through(t: texture_2d<f32>, s: sampler) -> f32 {{ return textureSampleLevel(t, s, vec2(0.5), 0).x; }}");
    let source = &compute_source(&declarations, "
        let at = vec2(0.3, 0.6);
        put(textureSampleLevel(flat, nearest, at, 0).x); put(textureSampleLevel(flat, nearest, at, 1).x); // expect: 22.0 1011.0
        put(textureSampleLevel(flat, nearest, at, 0, vec2(2, -1)).x); put(through(flat, linear)); // expect: 14.0 ~18.5
        put(textureSampleLevel(layers, nearest, at, 2u, 0).x); put(textureSampleLevel(layers, nearest, at, -1, 0).x); // expect: 221.0 21.0
        put(textureSampleLevel(volume, nearest, vec3(at, 0.9), 0, vec3(1, 0, -1)).x); // expect: 22.0
        put(textureSampleLevel(cube, nearest, vec3(0, -1, 0), 0).x); put(textureSampleLevel(cubes, nearest, vec3(0, 1, 0), 1, 0).x); // expect: 300.0 800.0
        put(textureSampleLevel(depth, nearest, at, 0)); put(textureSampleLevel(depths, nearest, at, 1, 0u)); // expect: 0.0625 0.125
        put(textureSampleGrad(flat, nearest, at, vec2(0.25, 0), vec2(0, 0.5)).x); // expect: 1011.0
        put(textureSampleGrad(layers, nearest, at, 1, vec2(0.01), vec2(0.01), vec2(1, 1)).x); // expect: 132.0
        put(textureSampleCompareLevel(depth, less, at, 0.05)); put(textureSampleCompareLevel(depth, less, at, 0.1, vec2(1))); // expect: 1.0 0.0
        put(textureSampleCompareLevel(depths, less, at, 2, 0.15)); put(textureSampleCompareLevel(depth_cubes, less, vec3(1, 0, 0), 1, 0.4)); // expect: 1.0 1.0
        put(textureSampleBaseClampToEdge(flat, linear, vec2(0, 1)).x); // expect: ~30.0");
    with_both(source, |code| check_compute(source, code, &sampled()));
    interpreted::compute(source);
}

#[test]
fn gathers() {
    let source = &compute_source(SAMPLED, "
        let at = vec2(0.5);
        put4(textureGather(0, flat, nearest, at)); // expect: 23.0 24.0 14.0 13.0
        put(textureGather(3u, flat, nearest, at).x); put(textureGather(0, layers, nearest, at, 2, vec2(1, 0)).w); // expect: 1.0 212.0
        putu(textureGather(0, unsigned, nearest, at).y); put(f32(textureGather(0, signed, nearest, at, 1).z)); // expect: 22.0 112.0
        put(textureGather(depths, nearest, at, 1).x); // expect: 0.125
        put(textureGatherCompare(depth, less, at, 0.05).x); put(textureGatherCompare(depths, less, at, 1, 0.15, vec2(1)).y); // expect: 1.0 0.0");
    with_both(source, |code| check_compute(source, code, &sampled()));
    interpreted::compute(source);
}

#[test]
fn sampling_at_implicit_levels() {
    let source = &format!("{PUT}{SAMPLED}{FULL_SCREEN}
        @fragment fn fragment(@builtin(position) position: vec4f) -> @location(0) f32 {{
            writes = all(position.xy == vec2(2.5, 1.5));
            let at = position.xy / 4;
            put(textureSample(line, nearest, at.x).x); put(textureSample(layers, nearest, at, 1).x); // expect: 2.0 112.0
            put(textureSample(layers, nearest, at, 0, vec2(-1, 1)).x); put(textureSample(flat, nearest, at).x); // expect: 21.0 1002.0
            put(textureSampleBias(layers, nearest, at, 2, 1).x); put(textureSample(cube, nearest, vec3(0, 0, 1)).x); // expect: 1201.0 400.0
            put(textureSample(depths, nearest, at, 2)); // expect: 0.1875
            put(textureSampleCompare(depth, less, at, 0.05)); put(textureSampleCompare(depths, less, at, 0, 0.1)); // expect: 1.0 0.0
            return 0;
        }}");
    with_both(source, |code| {
        check(
            source,
            &Draw {
                resources: &sampled(),
                ..Draw::default()
            }
            .run(code)
            .output,
        )
    });
    interpreted::fragments(source);
}

#[test]
fn storage_textures() {
    let declarations = "
        @group(0) @binding(1) var source: texture_storage_3d<r32sint, read>;
        @group(0) @binding(2) var both: texture_storage_2d_array<r32float, read_write>;
        @group(0) @binding(3) var line: texture_storage_1d<rgba8unorm, write>;
        @group(0) @binding(4) var swapped: texture_storage_2d<bgra8unorm, write>;";
    let source = &compute_source(declarations, "
        put(f32(textureLoad(source, vec3(1, 0, 1)).x)); putu(textureDimensions(source).z); // expect: 101.0 2.0
        putu(textureNumLayers(both)); putu(textureDimensions(line)); // expect: 3.0 2.0
        textureStore(both, vec2u(1, 0), 2i, textureLoad(both, vec2(0, 1), 1u) + 0.5);
        textureBarrier();
        put(textureLoad(both, vec2(1, 0), 2).x); // expect: 110.5
        textureStore(line, 0, vec4(1, 0.2, 0, 1));
        textureStore(line, 2, vec4(1)); // Out of range, so it is dropped.
        textureStore(swapped, vec2(0), vec4(1, 0.2, 0, 1));");
    with_both(source, |code| {
        let (resources, textures): (Vec<_>, Vec<_>) = [
            Image::new(D3, R32Sint, [2, 2, 2]).storage(ReadOnly),
            Image::new(D2Array, R32Float, [2, 2, 3]).storage(ReadWrite),
            Image::new(D1, Rgba8Unorm, [2, 1, 1]).storage(WriteOnly),
            Image::new(D2, Bgra8Unorm, [1, 1, 1]).storage(WriteOnly),
        ]
        .into_iter()
        .unzip();
        check_compute(source, code, &resources);
        assert_eq!(scene::read_texture(&textures[2]), [0xff00_33ff, 1]);
        assert_eq!(scene::read_texture(&textures[3]), [0xffff_3300]);
    });
}

/// They share one image type, whose uses a driver must not confuse.
#[test]
fn storage_textures_of_one_format_keep_their_own_access() {
    let declarations = "
        @group(0) @binding(1) var source: texture_storage_2d<r32uint, read>;
        @group(0) @binding(2) var both: texture_storage_2d<r32uint, read_write>;
        @group(0) @binding(3) var sink: texture_storage_2d<r32uint, write>;";
    let source = &compute_source(
        declarations,
        "
        let one = textureLoad(source, vec2(1, 0));
        for (var i = 0; i < 3; i++) {
            if i == 1 {
                textureStore(both, vec2(0), textureLoad(both, vec2(0)) + 10);
            } else {
                textureStore(both, vec2(0), textureLoad(both, vec2(0)) + one);
            }
        }
        textureStore(sink, vec2(0), textureLoad(both, vec2(0)));
        putu(textureLoad(both, vec2(0)).x); // expect: 12.0",
    );
    with_both(source, |code| {
        let image = |access| Image::new(D2, R32Uint, [2, 1, 1]).storage(access);
        let (resources, textures): (Vec<_>, Vec<_>) = [ReadOnly, ReadWrite, WriteOnly]
            .map(image)
            .into_iter()
            .unzip();
        check_compute(source, code, &resources);
        assert_eq!(scene::read_texture(&textures[2]), [12, 1]);
    });
}

#[test]
fn multisampled_textures_hold_what_each_sample_wrote() {
    let paint = &format!("{FULL_SCREEN}
        struct Out {{ @location(0) value: f32, @builtin(sample_mask) mask: u32, @builtin(frag_depth) depth: f32 }}
        @fragment fn fragment(@builtin(sample_index) index: u32, @builtin(sample_mask) covered: u32) -> Out {{
            return Out(f32(10 * index + ((covered >> index) & 1)), 0xd, 0.25);
        }}");
    let declarations = "
        @group(0) @binding(1) var color: texture_multisampled_2d<f32>;
        @group(0) @binding(2) var depth: texture_depth_multisampled_2d;";
    let source = &compute_source(declarations, "
        putu(textureNumSamples(color)); put2u(textureDimensions(depth)); // expect: 4.0 4.0 4.0
        for (var k = 0; k < 4; k++) { put(textureLoad(color, vec2(1, 2), k).x); } // expect: 1.0 -1.0 21.0 31.0
        put(textureLoad(depth, vec2u(1), 0u)); // expect: 0.25");
    let draw = Draw {
        samples: 4,
        ..Draw::default()
    };
    with_both(paint, |code| {
        let frame = draw.run(code);
        let depth = Image {
            format: Depth32Float,
            ..draw.target()
        };
        let resources = [draw.target().bind(&frame.color), depth.bind(&frame.depth)];
        with_both(source, |code| check_compute(source, code, &resources));
    });
}
