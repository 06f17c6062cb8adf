import package::params::{Params, apply};

override lanes = 1u;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(3) var<storage, read_write> values: array<u32>;
@group(1) @binding(0) var<uniform> spare: u32;

@compute @workgroup_size(lanes)
fn main(@builtin(local_invocation_index) lane: u32) {
    values[lane] = apply(params, lane);
}
