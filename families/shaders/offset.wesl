// feOffset: moves the image by whole pixels.

import shared::load::load;
public import shared::per_pixel::main;

struct Params {
    offset: vec2i,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4f {
    return load(source, pixel - params.offset);
}
