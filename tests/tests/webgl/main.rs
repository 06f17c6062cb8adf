//! GLSL ES 3.00 in Chromium's WebGL 2. `scripts/test-webgl` runs these.

mod kernels;
mod render;

fn bits(floats: impl IntoIterator<Item = f32>) -> Vec<u32> {
    floats.into_iter().map(f32::to_bits).collect()
}
