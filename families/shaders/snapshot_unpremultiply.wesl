// Premultiplied bytes to the straight bytes that an image file holds.
// `snapshot_unpremultiply::unpremultiply` does the same arithmetic on the host.

import shared::clamp_color::clamp_color;
import shared::load::load;
import shared::per_byte_pixel::divide_rounding;
public import shared::per_byte_pixel::main;

struct Params {
    // The source pixel that becomes the output's top left one.
    origin: vec2i,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4u {
    let color = vec4u(clamp_color(load(source, pixel + params.origin)) * 255.0 + 0.5);
    return vec4u(divide_rounding(color.rgb * 255, color.a), color.a);
}
