// The first step of a dot product: each workgroup leaves the sum of its share in a register.

import package::lanes::{BATCH, LANES, SPREAD, add_all_lanes, within};

const PER_WORKGROUP = 2 * BATCH;

struct Params {
    first_left: u32,
    first_right: u32,
    first_register: u32,
    len: u32,
    // The elements that all workgroups take in one round.
    stride: u32,
    // Where `with_square` leaves the sums of `left`'s squares.
    @size(12) first_square: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> registers: array<f32>;
@group(0) @binding(2) var<storage> left: array<f32>;
@group(0) @binding(3) var<storage> right: array<f32>;

// A batch of products and one of `left`'s squares, with zeros past the end.
fn terms(index: u32) -> mat2x4f {
    let indices = min(index + SPREAD, vec4(params.len - 1));
    let l = params.first_left + indices;
    let r = params.first_right + indices;
    let lefts = vec4(left[l.x], left[l.y], left[l.z], left[l.w]);
    let rights = vec4(right[r.x], right[r.y], right[r.z], right[r.w]);
    return mat2x4(within(lefts * rights, index, params.len), within(lefts * lefts, index, params.len));
}

// A lane's share of both.
fn shares(group: u32, lane: u32) -> mat2x4f {
    var sums = mat2x4f();
    for (var index = group * PER_WORKGROUP + lane; index < params.len; index += params.stride) {
        sums += terms(index) + terms(index + BATCH);
    }
    return sums;
}

fn leave(place: u32, lane: u32, sums: vec4f) {
    let sum = add_all_lanes(lane, (sums.x + sums.y) + (sums.z + sums.w));
    if lane == 0 {
        registers[place] = sum;
    }
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    leave(params.first_register + group.x, lane, shares(group.x, lane)[0]);
}

@compute @workgroup_size(LANES)
fn with_square(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let sums = shares(group.x, lane);
    leave(params.first_register + group.x, lane, sums[0]);
    leave(params.first_square + group.x, lane, sums[1]);
}
