// feDropShadow, after its blur: offsets and tints the blurred alpha, and lays the source over it.

import shared::load::load;
import shared::over::over;
public import shared::per_pixel::main;

struct Params {
    // Premultiplied.
    color: vec4f,
    offset: vec2i,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var blurred: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4f {
    return over(load(source, pixel), params.color * load(blurred, pixel - params.offset).a);
}
