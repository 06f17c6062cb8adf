// `color-interpolation-filters`: converts a premultiplied image between sRGB and linear light.

import shared::linear_to_srgb::linear_to_srgb;
import shared::load::load;
import shared::premultiply::premultiply;
import shared::srgb_to_linear::srgb_to_linear;
import shared::unpremultiply::unpremultiply;
public import shared::per_pixel::main;

struct Params {
    to_linear: u32,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4f {
    let color = unpremultiply(load(source, pixel));
    if params.to_linear != 0 {
        return premultiply(vec4f(srgb_to_linear(color.rgb), color.a));
    }
    return premultiply(vec4f(linear_to_srgb(color.rgb), color.a));
}
