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
// Below every half float.
const LEAST = vec4f(-65536.0);

fn tap(start: vec2i, offset: i32) -> vec4f {
    return load(source, start + params.axis * offset) * params.polarity;
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let radius = params.radius;
    let run = min(2 * radius + 1, MAX_RUN);
    let start = run_start(id.xy, params.axis, run);
    if !in_output(start) {
        return;
    }
    // The taps that all windows have, four at a time so that their loads are under way together.
    var most = LEAST;
    for (var offset = run - radius; offset <= radius; offset += 4) {
        let at = min(offset + vec4(0, 1, 2, 3), vec4(radius));
        most = max(most, max(max(tap(start, at.x), tap(start, at.y)), max(tap(start, at.z), tap(start, at.w))));
    }
    var results: array<vec4f, MAX_RUN>;
    for (var index = MAX_RUN - 1; index >= 0; index--) {
        most = max(most, tap(start, min(index - radius, radius)));
        results[index] = most;
    }
    most = LEAST;
    for (var index = 0; index < MAX_RUN; index++) {
        most = max(most, tap(start, radius + index));
        results[index] = max(results[index], most);
    }
    for (var index = 0; index < MAX_RUN; index++) {
        if index < run {
            store(start + params.axis * index, results[index] * params.polarity);
        }
    }
}
