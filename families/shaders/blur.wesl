// One pass of a separable blur (feGaussianBlur): a Gaussian or a box, along one axis.
// An invocation computes a run of neighbouring pixels, which share most of their taps.

import shared::edge::load_extended;
import shared::store::{in_output, run_start, store};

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
    // Pixels in a run: a multiple of 4. The Gaussian's is always 8.
    run: i32,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

const FOUR = vec4i(0, 1, 2, 3);

fn tap(pixel: vec2i) -> vec4f {
    return load_extended(source, pixel, params.edge_mode);
}

// Four taps from tap `index` of the window of the pixel `start`, a column each.
fn four_taps(start: vec2i, index: i32) -> mat4x4f {
    let axis = params.axis;
    let a = start + axis * (params.first + index);
    let b = a + axis;
    let c = b + axis;
    let d = c + axis;
    // Away from the edges no branch lies between the loads, so they are under way together.
    if all(max(vec2u(a), vec2u(d)) < textureDimensions(source)) {
        return mat4x4f(
            textureLoad(source, a, 0),
            textureLoad(source, b, 0),
            textureLoad(source, c, 0),
            textureLoad(source, d, 0),
        );
    }
    return mat4x4f(tap(a), tap(b), tap(c), tap(d));
}

// This is no loop: wgpu's own compiler keeps a driver from unrolling one, and `colors` would then
// lie in slow memory.
fn store_four(first: vec2i, colors: mat4x4f) {
    store(first, colors[0]);
    store(first + params.axis, colors[1]);
    store(first + params.axis * 2, colors[2]);
    store(first + params.axis * 3, colors[3]);
}

// Each tap is read once and added to eight sums. A column of `weights` is what four taps weigh in
// one of the near pixels. The far pixels have the same weights, a round later.
fn gaussian(start: vec2i) {
    var near = mat4x4f();
    var far = mat4x4f();
    var weights = mat4x4f();
    for (var index = 0; index < params.taps + 7; index += 4) {
        let d = vec4f(params.first + index + FOUR);
        let w = select(vec4f(), params.scale * exp2(params.falloff * d * d), index + FOUR < vec4(params.taps));
        let colors = four_taps(start, index);
        far += colors * weights;
        let last = weights[0];
        weights = mat4x4f(w, vec4(last.w, w.xyz), vec4(last.zw, w.xy), vec4(last.yzw, w.x));
        near += colors * weights;
    }
    store_four(start, near);
    store_four(start + params.axis * 4, far);
}

// A running sum: from one pixel to the next, one tap enters the window and one leaves it.
fn box(start: vec2i) {
    var sum = vec4f();
    for (var index = 0; index < params.taps; index += 4) {
        sum += four_taps(start, index) * vec4f(index + FOUR < vec4(params.taps));
    }
    for (var first = 0; first < params.run; first += 4) {
        let changes = four_taps(start, first + params.taps) - four_taps(start, first);
        for (var index = 0; index < 4; index++) {
            // Rounding can leave an emptied sum just below zero.
            store(start + params.axis * (first + index), max(sum * params.scale, vec4f()));
            sum += changes[index];
        }
    }
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let start = run_start(id.xy, params.axis, params.run);
    if !in_output(start) {
        return;
    }
    if params.falloff < 0.0 {
        gaussian(start);
    } else {
        box(start);
    }
}
