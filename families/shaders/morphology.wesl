// One pass of feMorphology: the greatest or least of each channel in a window along one axis.
// An invocation computes a run of neighbouring pixels, which is no longer than a window. So each of
// their windows is a part that ends with the first one's last tap, and a part that starts there.

import shared::load::load;
import shared::store::{in_output, run_start, store};

struct Params {
    // (1, 0) or (0, 1).
    axis: vec2i,
    // At least 1.
    radius: i32,
    // 1 dilates. -1 erodes, as the least value is the greatest of the negated values.
    polarity: f32,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

const MAX_RUN = 8;
const FOUR = vec4i(0, 1, 2, 3);
// Below every half float.
const LEAST = vec4f(-65536.0);

fn tap(start: vec2i, offset: i32) -> vec4f {
    return load(source, start + params.axis * offset) * params.polarity;
}

// The greatest of `most` and the first one, two, three and four taps at `offsets`.
fn maxima(start: vec2i, offsets: vec4i, most: vec4f) -> mat4x4f {
    let a = max(most, tap(start, offsets.x));
    let b = max(a, tap(start, offsets.y));
    let c = max(b, tap(start, offsets.z));
    return mat4x4f(a, b, c, max(c, tap(start, offsets.w)));
}

// Pixel `index` of a run, from the two parts of its window.
fn finish(start: vec2i, index: i32, before: vec4f, after: vec4f) {
    if index <= 2 * params.radius {
        store(start + params.axis * index, max(before, after) * params.polarity);
    }
}

// Four pixels from `index`. The first parts come in reverse order.
fn finish_four(start: vec2i, index: i32, before: mat4x4f, after: mat4x4f) {
    finish(start, index, before[3], after[0]);
    finish(start, index + 1, before[2], after[1]);
    finish(start, index + 2, before[1], after[2]);
    finish(start, index + 3, before[0], after[3]);
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let radius = params.radius;
    let run = min(2 * radius + 1, MAX_RUN);
    let start = run_start(id.xy, params.axis, run);
    if !in_output(start) {
        return;
    }
    // The taps that all windows have.
    var middle = LEAST;
    for (var offset = run - radius; offset <= radius; offset += 4) {
        middle = maxima(start, min(offset + FOUR, vec4(radius)), middle)[3];
    }
    let before_far = maxima(start, min(7 - radius - FOUR, vec4(radius)), middle);
    let before_near = maxima(start, min(3 - radius - FOUR, vec4(radius)), before_far[3]);
    let after_near = maxima(start, radius + FOUR, LEAST);
    finish_four(start, 0, before_near, after_near);
    let after_far = maxima(start, radius + 4 + FOUR, after_near[3]);
    finish_four(start, 4, before_far, after_far);
}
