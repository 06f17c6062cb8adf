// One pass of a separable blur (feGaussianBlur): a Gaussian or a box, along one axis.
// An invocation computes a run of neighbouring pixels, which share most of their taps.

import shared::edge::load_extended;
import shared::store::{in_output, store};

struct Params {
    // (1, 0) or (0, 1).
    axis: vec2i,
    // Where the window starts, relative to the pixel, and how many taps it has.
    first: i32,
    taps: i32,
    // The tap at distance d weighs `scale * exp2(falloff * d * d)`. A box has no falloff.
    falloff: f32,
    scale: f32,
    edge_mode: u32,
    // Pixels in a run. The Gaussian's is always 4.
    run: i32,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

// Tap `index` of the window of the pixel `start`.
fn tap(start: vec2i, index: i32) -> vec4f {
    return load_extended(source, start + params.axis * (params.first + index), params.edge_mode);
}

// Each tap is read once and added to four sums, with the weights sliding along by one.
fn gaussian(start: vec2i) {
    var sums = mat4x4f();
    var weights = vec4f();
    for (var index = 0; index < params.taps + 3; index++) {
        let d = f32(params.first + index);
        let weight = params.scale * exp2(params.falloff * d * d);
        weights = vec4f(select(0.0, weight, index < params.taps), weights.xyz);
        let color = tap(start, index);
        sums += mat4x4f(color * weights.x, color * weights.y, color * weights.z, color * weights.w);
    }
    store(start, sums[0]);
    store(start + params.axis, sums[1]);
    store(start + params.axis * 2, sums[2]);
    store(start + params.axis * 3, sums[3]);
}

// A running sum: after the first pixel, one tap enters the window and one leaves it.
fn box(start: vec2i) {
    var sum = vec4f();
    for (var index = 0; index < params.taps - 1; index++) {
        sum += tap(start, index);
    }
    for (var index = 0; index < params.run; index++) {
        sum += tap(start, index + params.taps - 1);
        // Rounding can leave an emptied sum just below zero.
        store(start + params.axis * index, max(sum * params.scale, vec4f()));
        sum -= tap(start, index);
    }
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let start = vec2i(id.xy) * (params.axis * (params.run - 1) + 1);
    if !in_output(start) {
        return;
    }
    if params.falloff < 0.0 {
        gaussian(start);
    } else {
        box(start);
    }
}
