// feTile: repeats a rectangle of the source in every direction.

import shared::load::load;
import shared::wrap::wrap;
public import shared::per_pixel::main;

struct Params {
    origin: vec2i,
    size: vec2i,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4f {
    return load(source, params.origin + wrap(pixel - params.origin, params.size));
}
