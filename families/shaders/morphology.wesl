// One pass of feMorphology: the greatest or least of each channel in a window along one axis.
// An invocation computes four neighbouring pixels, whose windows share all but six taps.

import shared::load::load;
import shared::store::{in_output, store};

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

fn tap(start: vec2i, offset: i32) -> vec4f {
    return load(source, start + params.axis * offset) * params.polarity;
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let start = vec2i(id.xy) * (params.axis * 3 + 1);
    if !in_output(start) {
        return;
    }
    let radius = params.radius;
    // The last one, two and three taps before the shared part, and the first ones after it.
    let before1 = tap(start, 2 - radius);
    let before2 = max(before1, tap(start, 1 - radius));
    let before3 = max(before2, tap(start, -radius));
    let after1 = tap(start, radius + 1);
    let after2 = max(after1, tap(start, radius + 2));
    let after3 = max(after2, tap(start, radius + 3));
    // Below every half float.
    var middle = vec4f(-65536.0);
    for (var offset = 3 - radius; offset <= radius; offset++) {
        middle = max(middle, tap(start, offset));
    }
    store(start, max(middle, before3) * params.polarity);
    store(start + params.axis, max(middle, max(before2, after1)) * params.polarity);
    store(start + params.axis * 2, max(middle, max(before1, after2)) * params.polarity);
    store(start + params.axis * 3, max(middle, after3) * params.polarity);
}
