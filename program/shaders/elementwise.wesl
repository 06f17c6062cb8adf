// `output = factor * source + addend`, or a copy of `addend`'s bits, for each element.

import package::lanes::{BATCH, LANES, batch};

const PER_WORKGROUP = BATCH;

struct Operand {
    first: u32,
    // 1 for a vector, and 0 for a scalar.
    step: u32,
    // wgpu cannot bind a buffer both for reading and for writing, so an operand that shares the
    // output's buffer is read through the output's binding.
    @size(8) is_in_output: u32,
}

struct Params {
    factor: Operand,
    source: Operand,
    addend: Operand,
    first: u32,
    len: u32,
    @size(8) multiplies: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
@group(0) @binding(2) var<storage> factor: array<u32>;
@group(0) @binding(3) var<storage> source: array<u32>;
@group(0) @binding(4) var<storage> addend: array<u32>;

fn from_output(at: vec4u) -> vec4u {
    return vec4(output[at.x], output[at.y], output[at.z], output[at.w]);
}

fn factors(indices: vec4u) -> vec4u {
    let at = params.factor.first + params.factor.step * indices;
    if params.factor.is_in_output != 0 {
        return from_output(at);
    }
    return vec4(factor[at.x], factor[at.y], factor[at.z], factor[at.w]);
}

fn sources(indices: vec4u) -> vec4u {
    let at = params.source.first + params.source.step * indices;
    if params.source.is_in_output != 0 {
        return from_output(at);
    }
    return vec4(source[at.x], source[at.y], source[at.z], source[at.w]);
}

fn addends(indices: vec4u) -> vec4u {
    let at = params.addend.first + params.addend.step * indices;
    if params.addend.is_in_output != 0 {
        return from_output(at);
    }
    return vec4(addend[at.x], addend[at.y], addend[at.z], addend[at.w]);
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = group.x * PER_WORKGROUP + lane;
    if index >= params.len {
        return;
    }
    let indices = batch(index, params.len);
    var words = addends(indices);
    if params.multiplies != 0 {
        let product = bitcast<vec4f>(factors(indices)) * bitcast<vec4f>(sources(indices));
        words = bitcast<vec4u>(product + bitcast<vec4f>(words));
    }
    // An index that is there twice has the same word both times.
    let at = params.first + indices;
    output[at.x] = words.x;
    output[at.y] = words.y;
    output[at.z] = words.z;
    output[at.w] = words.w;
}
