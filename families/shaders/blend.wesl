// feBlend: blends the source with the backdrop. The two may differ in size.

import shared::blend_modes::mix_colors;
import shared::load::load;
import shared::unpremultiply::unpremultiply;
public import shared::per_pixel::main;

struct Params {
    // Where the source's top left corner lies.
    origin: vec2i,
    mode: u32,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var backdrop: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4f {
    let s = load(source, pixel - params.origin);
    let b = load(backdrop, pixel);
    let mixed = mix_colors(params.mode, unpremultiply(s).rgb, unpremultiply(b).rgb);
    // Each shows as it is where the other is absent, and the mixture where both are present.
    return s * (1.0 - b.a) + b * (1.0 - s.a) + vec4f(mixed, 1.0) * (s.a * b.a);
}
