// feMerge: lays one image over another. Each further layer is one more pass.

import shared::load::load;
import shared::over::over;
public import shared::per_pixel::main;

struct Params {
    // Where the source's top left corner lies.
    origin: vec2i,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var backdrop: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4f {
    return over(load(source, pixel - params.origin), load(backdrop, pixel));
}
