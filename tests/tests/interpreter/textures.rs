//! Formats, filtering and what is refused. `--test spirv` holds every texture builtin against a GPU.

use crate::{compile, refused};
use wgsl_const::interpreter::{
    AddressMode, FilterMode, Sampler, Texture, decode_texels, encode_texels,
};
use wgsl_const::reflect::TexelFormat::{self, *};

#[test]
fn formats_have_their_bytes() {
    let colour = [1.0, 0.5, 0.25, 1.0];
    let formats: [(TexelFormat, [f64; 4], &[u8]); 10] = [
        (Bgra8Unorm, [1.0, 0.2, 0.0, 0.4], &[0, 51, 255, 102]),
        (Rg8Snorm, [-1.0, 1.0, 0.0, 1.0], &[0x81, 0x7f]),
        (R16Sint, [-2.0, 0.0, 0.0, 1.0], &[0xfe, 0xff]),
        (Rgba8Uint, [1.0, 2.0, 3.0, 255.0], &[1, 2, 3, 255]),
        (Rgba16Float, colour, &[0, 0x3c, 0, 0x38, 0, 0x34, 0, 0x3c]),
        (
            Rg32Float,
            [1.0, -2.0, 0.0, 1.0],
            &[0, 0, 0x80, 0x3f, 0, 0, 0, 0xc0],
        ),
        (
            Rgba32Sint,
            [1.0, 2.0, 3.0, -1.0],
            &[1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 255, 255, 255, 255],
        ),
        (
            Rgb10a2Uint,
            [1.0, 2.0, 3.0, 2.0],
            &(1 | 2 << 10 | 3 << 20 | 2_u32 << 30).to_le_bytes(),
        ),
        (
            Rgb10a2Unorm,
            [0.0, 1.0, 0.0, 1.0],
            &(1023 << 10 | 3_u32 << 30).to_le_bytes(),
        ),
        (
            Rg11b10Ufloat,
            colour,
            &(15 << 6 | 14 << 17 | 13_u32 << 27).to_le_bytes(),
        ),
    ];
    for (format, texel, bytes) in formats {
        assert_eq!(encode_texels(format, [texel]), bytes, "{format}");
        let decoded = Vec::from_iter(decode_texels(format, bytes));
        assert_eq!(
            decoded,
            [texel.map(|value| f64::from(value as f32))],
            "{format}"
        );
    }
    assert_eq!(
        encode_texels(Rgba8Sint, [[300.0, -300.0, 0.0, 1.0]]),
        [127, 128, 0, 1]
    );
    assert_eq!(
        encode_texels(Rgba8Unorm, [[2.0, -1.0, f64::NAN, 0.5]]),
        [255, 0, 0, 128]
    );
}

const SAMPLE: &str = "@group(0) @binding(0) var flat: texture_2d<f32>;
    @group(0) @binding(1) var cube: texture_cube<f32>;
    @group(0) @binding(2) var s: sampler;
    fn at(u: f32, level: f32) -> f32 { return textureSampleLevel(flat, s, vec2(u, 0.5), level).x; }
    fn towards(direction: vec3f) -> f32 { return textureSampleLevel(cube, s, direction, 0).x; }";

#[test]
fn samplers_wrap_and_blend() {
    use AddressMode::*;
    let (shader, linear) = (compile(SAMPLE), Sampler::new(FilterMode::Linear));
    let at = |sampler, u: f32, level: f32| -> f32 {
        let texture = Texture::new(
            R32Float,
            [4, 1],
            &[0.0_f32, 1.0, 2.0, 3.0, 10.0, 20.0, 100.0],
        );
        shader
            .run("at")
            .texture("flat", texture.levels(3))
            .sampler("s", sampler)
            .call((u, level))
            .unwrap()
    };
    let wrapped = [ClampToEdge, Repeat, MirrorRepeat]
        .map(|mode| at(linear.address_modes([mode; 3]), -0.25, 0.0));
    assert_eq!(wrapped, [0.0, 2.5, 0.5]);
    assert_eq!(
        [0.0, 0.5, 1.0, 9.0].map(|level| at(linear, 0.5, level)),
        [1.5, 8.25, 15.0, 100.0]
    );
    assert_eq!(at(linear.lod_range(0.0, 1.0), 0.5, 9.0), 15.0);
    let mixed = linear.filters(FilterMode::Linear, FilterMode::Nearest, FilterMode::Nearest);
    assert_eq!(
        [0.0, 0.4, 0.6].map(|level| at(mixed, 0.5, level)),
        [1.5, 2.0, 20.0]
    );
    assert_eq!(at(linear, 3e38, 0.0), 3.0);

    let srgb = Texture::new(Rgba8Unorm, [1, 1], &[188_u8; 4]).srgb();
    let half: f32 = shader
        .run("at")
        .texture("flat", srgb)
        .sampler("s", linear)
        .call((0.0_f32, 0.0_f32))
        .unwrap();
    assert!((half - 0.502_886).abs() < 1e-6, "{half}");
}

#[test]
fn a_cube_is_filtered_across_its_edges() {
    let shader = compile(SAMPLE);
    // The face, the row and the column, in decimal.
    let texels = Vec::from_iter((0..24).map(|at| (at / 4 * 100 + at / 2 % 2 * 10 + at % 2) as f32));
    let cube = Texture::new(R32Float, [2, 2], &texels).depth_or_layers(6);
    let mut run = shader
        .run("towards")
        .texture("cube", cube)
        .sampler("s", Sampler::new(FilterMode::Linear));
    for (direction, expected) in [
        ([1.0_f32, 0.5, -0.5], 1.0_f32),
        ([-1.0, -0.5, -0.5], 110.0),
        ([0.5, 1.0, -0.5], 201.0),
        ([0.5, -1.0, -0.5], 311.0),
        ([-0.5, 0.5, 1.0], 400.0),
        ([-0.5, 0.5, -1.0], 501.0),
        ([1.0, 0.5, 1.0], (0.0 + 401.0) / 2.0),
    ] {
        assert_eq!(run.call(direction), Ok(expected), "{direction:?}");
    }
}

#[test]
fn textures_that_do_not_fit_are_refused() {
    let (shader, texels) = (compile(SAMPLE), [0_f32; 4]);
    let square = || Texture::new(R32Float, [2, 2], &texels);
    for (texture, words) in [
        (
            Texture::new(R32Float, [2, 3], &texels),
            "takes 24 bytes, but its data has 16",
        ),
        (
            Texture::new(R32Float, [u32::MAX; 2], &texels),
            "but its data has 16",
        ),
        (Texture::new(R32Float, [0, 2], &texels), "is empty"),
        (Texture::new(R32Uint, [2, 2], &texels), "another format"),
        (square().depth_or_layers(2), "another shape"),
        (square().levels(3), "too many mip levels"),
        (square().samples(4), "several samples"),
        (square().srgb(), "no sRGB form"),
    ] {
        let mut run = shader
            .run("at")
            .texture("flat", texture)
            .sampler("s", Sampler::new(FilterMode::Linear));
        refused(
            run.call::<_, f32, _, _>((0.0_f32, 0.0_f32)),
            "WC1405",
            &[words],
        );
    }
}
