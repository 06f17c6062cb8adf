// feComponentTransfer: maps each straight channel through a function of its own.

import shared::load::load;
import shared::power::power;
import shared::premultiply::premultiply;
import shared::unpremultiply::unpremultiply;
public import shared::per_pixel::main;

const TABLE = 1u;
const DISCRETE = 2u;
const LINEAR = 3u;
const GAMMA = 4u;

// Each member holds one value for each of red, green, blue and alpha.
struct Params {
    kind: vec4u,
    // The function's slice of `tables`.
    first: vec4u,
    count: vec4u,
    // `scale * pow(x, exponent) + bias`.
    scale: vec4f,
    exponent: vec4f,
    bias: vec4f,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var<storage> tables: array<f32>;

// An entry of a channel's table. Neither the slice nor the bound range is ever left.
fn entry(channel: u32, index: u32) -> f32 {
    let position = params.first[channel] + min(index, params.count[channel] - 1);
    return tables[min(position, arrayLength(&tables) - 1)];
}

fn transfer(channel: u32, x: f32) -> f32 {
    let count = f32(params.count[channel]);
    switch params.kind[channel] {
        case TABLE: {
            let position = x * (count - 1.0);
            let index = u32(position);
            return mix(entry(channel, index), entry(channel, index + 1), fract(position));
        }
        case DISCRETE: {
            // `x` comes from an approximate division, which may fall just short of a step.
            return entry(channel, u32(x * count * 1.000001));
        }
        case LINEAR: {
            return params.scale[channel] * x + params.bias[channel];
        }
        case GAMMA: {
            return params.scale[channel] * power(x, params.exponent[channel]) + params.bias[channel];
        }
        default: {
            return x;
        }
    }
}

fn shade(pixel: vec2i) -> vec4f {
    let c = unpremultiply(load(source, pixel));
    return premultiply(vec4f(transfer(0, c.r), transfer(1, c.g), transfer(2, c.b), transfer(3, c.a)));
}
