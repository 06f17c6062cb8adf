// The filter primitive subregion: keeps the pixels whose centres lie in a transformed rectangle.

import shared::load::load;
public import shared::per_pixel::main;

struct Params {
    // The transform from output positions to the rectangle's space.
    x_axis: vec2f,
    y_axis: vec2f,
    translation: vec2f,
    // The rectangle holds its first corner and not its second, so an empty one holds nothing.
    low: vec2f,
    high: vec2f,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4f {
    let point = mat2x2f(params.x_axis, params.y_axis) * (vec2f(pixel) + 0.5) + params.translation;
    return select(vec4f(), load(source, pixel), all((point >= params.low) & (point < params.high)));
}
