// Ends a filter chain: premultiplied floats to premultiplied bytes, with the straight colour
// taken through the host's transfer table. `Params::resolve` does the same arithmetic.

import shared::clamp_color::clamp_color;
import shared::load::load;
import shared::per_byte_pixel::divide_rounding;
public import shared::per_byte_pixel::main;

struct Params {
    // The function at evenly spaced points, from 0 to 65535.
    table: array<u32, 4096>,
}

@group(0) @binding(1) var<storage> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4u {
    // 16 fractional bits. Scaling by a power of two is exact.
    let color = vec4u(clamp_color(load(source, pixel)) * 65536.0);
    let index = divide_rounding(color.rgb * 4095, color.a);
    let alpha = (color.a * 255 + 32768) >> 16;
    let straight = vec3u(params.table[index.r], params.table[index.g], params.table[index.b]);
    return vec4u(divide_rounding(straight * alpha, 65535), alpha);
}
