// feDisplacementMap: each pixel is fetched from where two channels of a map point.

import shared::load::load;
import shared::unpremultiply::unpremultiply;
public import shared::per_pixel::main;

struct Params {
    // The distance between channel values 0 and 1, in pixels.
    scale: vec2f,
    // The channels that move x and y.
    channels: vec2u,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var map: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4f {
    let color = unpremultiply(load(map, pixel));
    let shift = params.scale * (vec2f(color[params.channels.x], color[params.channels.y]) - 0.5);
    // Halves round away from zero, as in feOffset. `round` would take them to even.
    return load(source, pixel + vec2i(shift + 0.5 * sign(shift)));
}
