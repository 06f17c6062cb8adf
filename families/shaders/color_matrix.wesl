// feColorMatrix: an affine map of straight RGBA. The host builds the matrix of each type.

import shared::load::load;
import shared::premultiply::premultiply;
import shared::unpremultiply::unpremultiply;
public import shared::per_pixel::main;

struct Params {
    matrix: mat4x4f,
    bias: vec4f,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4f {
    return premultiply(params.matrix * unpremultiply(load(source, pixel)) + params.bias);
}
