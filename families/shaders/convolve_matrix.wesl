// feConvolveMatrix: each pixel is a weighted sum of the pixels around it.

import shared::edge::load_extended;
import shared::unpremultiply::unpremultiply;
public import shared::per_pixel::main;

struct Params {
    // Columns and rows of the kernel.
    order: vec2i,
    // The kernel cell that lies on the output pixel.
    anchor: vec2i,
    divisor: f32,
    bias: f32,
    edge_mode: u32,
    preserve_alpha: u32,
    // Row by row, as SVG writes it.
    kernel: array<f32, 25>,
}

@group(0) @binding(1) var<storage> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

fn shade(pixel: vec2i) -> vec4f {
    let preserve_alpha = params.preserve_alpha != 0;
    var sum = vec4f();
    // A convolution turns its kernel by half a turn, so the cells are read backwards.
    var cell = params.order.x * params.order.y;
    for (var y = 0; y < params.order.y; y++) {
        for (var x = 0; x < params.order.x; x++) {
            var color = load_extended(source, pixel - params.anchor + vec2i(x, y), params.edge_mode);
            if preserve_alpha {
                color = unpremultiply(color);
            }
            cell--;
            sum += color * params.kernel[cell];
        }
    }
    sum /= params.divisor;
    if preserve_alpha {
        let alpha = load_extended(source, pixel, params.edge_mode).a;
        return vec4f(saturate(sum.rgb + params.bias) * alpha, alpha);
    }
    let alpha = saturate(sum.a + params.bias);
    return vec4f(clamp(sum.rgb + params.bias * alpha, vec3f(), vec3f(alpha)), alpha);
}
