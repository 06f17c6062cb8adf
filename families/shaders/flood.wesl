// feFlood: fills the output with one colour.

public import shared::per_pixel::main;

struct Params {
    // Premultiplied.
    color: vec4f,
}

@group(0) @binding(1) var<uniform> params: Params;

fn shade(pixel: vec2i) -> vec4f {
    return params.color;
}
