// feImage: draws an image under an affine transform, resampled by a bicubic filter.

import shared::clamp_color::clamp_color;
public import shared::per_pixel::main;

struct Params {
    // Takes (1, t, t^2, t^3) to the weights of four neighbouring texels.
    cubic: mat4x4f,
    // The transform from output positions to source positions.
    x_axis: vec2f,
    y_axis: vec2f,
    translation: vec2f,
    // Output pixels per texel, measured across the source's vertical and horizontal edges.
    edge_scale: vec2f,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

fn cubic_weights(t: f32) -> vec4f {
    return params.cubic * vec4f(1.0, t, t * t, t * t * t);
}

fn shade(pixel: vec2i) -> vec4f {
    let size = vec2f(textureDimensions(source));
    let point = mat2x2f(params.x_axis, params.y_axis) * (vec2f(pixel) + 0.5) + params.translation;
    // The share of the pixel that lies between each pair of opposite edges.
    let between = saturate(point * params.edge_scale + 0.5) - saturate((point - size) * params.edge_scale + 0.5);
    let coverage = between.x * between.y;
    if coverage <= 0.0 {
        return vec4f();
    }
    let first = floor(point - 0.5) - 1.0;
    let phase = point - 1.5 - first;
    let across = cubic_weights(phase.x);
    let down = cubic_weights(phase.y);
    var sum = vec4f();
    for (var y = 0; y < 4; y++) {
        for (var x = 0; x < 4; x++) {
            let texel = clamp(first + vec2f(vec2i(x, y)), vec2f(), size - 1.0);
            sum += textureLoad(source, vec2i(texel), 0) * (across[x] * down[y]);
        }
    }
    // A cubic overshoots at sharp edges.
    return clamp_color(sum) * coverage;
}
