// feTurbulence: Perlin noise as Filter Effects 1 defines it, for four channels at once.
// The host seeds the lattice and fits the frequency to the stitched tile.

import shared::premultiply::premultiply;
public import shared::per_pixel::main;

struct Params {
    // The x components of each lattice point's four gradients, and the y components.
    gradients_x: array<vec4f, 256>,
    gradients_y: array<vec4f, 256>,
    permutation: array<i32, 256>,
    // Lattice cells per pixel in the first octave.
    frequency: vec2f,
    // The position of the output's top left pixel.
    origin: vec2f,
    // Lattice points from `seam` on move back by `period`, which is zero without stitching.
    seam: vec2i,
    period: vec2i,
    octaves: u32,
    fractal: u32,
}

@group(0) @binding(1) var<storage> params: Params;

// What one corner of a cell contributes at `offset` from it.
fn corner(column: i32, row: i32, offset: vec2f) -> vec4f {
    let index = params.permutation[(column + row) & 255] & 255;
    return params.gradients_x[index] * offset.x + params.gradients_y[index] * offset.y;
}

fn noise(point: vec2f, seam: vec2i, period: vec2i) -> vec4f {
    // Left, top, right and bottom.
    let cell = vec2i(floor(point)).xyxy + vec4i(0, 0, 1, 1);
    let sides = select(cell, cell - period.xyxy, cell >= seam.xyxy) & vec4i(255);
    let left = params.permutation[sides.x];
    let right = params.permutation[sides.z];
    let near = fract(point);
    let offsets = vec4f(near, near - 1.0);
    let ease = near * near * (3.0 - 2.0 * near);
    return mix(
        mix(corner(left, sides.y, offsets.xy), corner(right, sides.y, offsets.zy), ease.x),
        mix(corner(left, sides.w, offsets.xw), corner(right, sides.w, offsets.zw), ease.x),
        ease.y,
    );
}

fn shade(pixel: vec2i) -> vec4f {
    let point = (vec2f(pixel) + params.origin) * params.frequency;
    let fractal = params.fractal != 0;
    var sum = vec4f();
    for (var octave = 0u; octave < params.octaves; octave++) {
        let ratio = 1i << octave;
        let value = noise(point * f32(ratio), params.seam * ratio, params.period * ratio);
        sum += select(abs(value), value, fractal) / f32(ratio);
    }
    return premultiply(select(sum, sum * 0.5 + 0.5, fractal));
}
