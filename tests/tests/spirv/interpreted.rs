//! The sampled textures of `textures`, for the interpreter, which must give what the GPU does.

use crate::textures::check;
use wgsl_const::interpreter::{
    AddressMode, CompareFunction, FilterMode, Interpreter, Io, Response, Run, Sampler, Settings,
    Texture,
};
use wgsl_const::reflect::TexelFormat::{R32Float, R32Sint, R32Uint};
use wgsl_const::runtime::Diagnostic;
use wgsl_const_tests::cases::OUTPUT_WORDS;

pub fn compute(source: &str) {
    check_entry(source, "main", |run| run.dispatch([1; 3]));
}

pub fn fragments(source: &str) {
    check_entry(source, "fragment", |run| {
        run.fragments([crate::scene::SIDE; 2], |_| Io::new(), |_, _| {})
    });
}

fn check_entry(source: &str, entry: &str, start: impl Fn(&mut Run) -> Result<(), Diagnostic>) {
    let textures = [
        ("line", R32Float, [4, 1, 1], 1),
        ("flat", R32Float, [8, 4, 1], 3),
        ("layers", R32Float, [4, 4, 3], 3),
        ("volume", R32Float, [4, 4, 2], 3),
        ("cube", R32Float, [1, 1, 6], 1),
        ("cubes", R32Float, [1, 1, 12], 1),
        ("unsigned", R32Uint, [4, 4, 1], 1),
        ("signed", R32Sint, [4, 4, 2], 1),
        ("depth", R32Float, [4, 2, 1], 1),
        ("depths", R32Float, [2, 2, 3], 1),
        ("depth_cubes", R32Float, [2, 2, 12], 1),
    ];
    let texels = textures.map(|(name, format, size, levels)| {
        let level = |level: u32| {
            let [width, height, depth] = size.map(|side: u32| (side >> level).max(1));
            let depth = if name == "volume" { depth } else { size[2] };
            (0..width * height * depth).map(move |at| {
                let layer = at / width / height;
                match 1000 * level + 100 * layer + 10 * (at / width % height) + at % width {
                    _ if name.starts_with("depth") => ((layer + 1) as f32 / 16.0).to_bits(),
                    number if format == R32Float => (number as f32).to_bits(),
                    number => number,
                }
            })
        };
        Vec::from_iter((0..levels).flat_map(level))
    });
    let repeating = |filter| {
        let modes = [
            AddressMode::Repeat,
            AddressMode::Repeat,
            AddressMode::ClampToEdge,
        ];
        Sampler::new(filter).address_modes(modes)
    };
    let (shader, mut output) = (Interpreter::new(source).unwrap(), [0_u32; OUTPUT_WORDS]);
    let mut run = (shader
        .run(entry)
        .settings(Settings::new().on_every_fault(Response::Allow)))
    .buffer_mut("output", &mut output)
    .sampler("nearest", repeating(FilterMode::Nearest))
    .sampler("linear", repeating(FilterMode::Linear))
    .sampler(
        "less",
        repeating(FilterMode::Nearest).compare(CompareFunction::Less),
    );
    for (&(name, format, [width, height, depth], levels), texels) in textures.iter().zip(&texels) {
        run = run.texture(
            name,
            Texture::new(format, [width, height], texels)
                .depth_or_layers(depth)
                .levels(levels),
        );
    }
    start(&mut run).unwrap();
    check(source, &output);
}
