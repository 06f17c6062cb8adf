// feComposite. Every Porter-Duff operator and `arithmetic` is one polynomial of the two
// premultiplied colours, so the host picks the coefficients and nothing branches.

import shared::clamp_color::clamp_color;
import shared::load::load;
public import shared::per_pixel::main;

struct Params {
    // Each colour's factor is `x + y * (the other's alpha)`.
    source_factor: vec2f,
    backdrop_factor: vec2f,
    // k1 and k4 of `arithmetic`.
    product: f32,
    bias: f32,
    // Where the source's top left corner lies.
    origin: vec2i,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var backdrop: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4f {
    let s = load(source, pixel - params.origin);
    let b = load(backdrop, pixel);
    return clamp_color(
        s * dot(params.source_factor, vec2f(1.0, b.a))
            + b * dot(params.backdrop_factor, vec2f(1.0, s.a))
            + s * b * params.product
            + params.bias
    );
}
