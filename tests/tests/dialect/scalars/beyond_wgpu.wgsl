// rule: An index may have 64 bits, a subgroup has a barrier, and a u32 widens to an i64 without a sign.
// naga differs: It writes invalid SPIR-V for the first two, and gives the u32 a sign.
// input: 1
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
const TABLE = array(5u, 6u, 7u);

@compute @workgroup_size(1)
fn main() {
    output[0] = TABLE[i64(input[0])]; // expect: 6
    subgroupBarrier();
    output[1] = TABLE[u64(input[0]) + 9]; // expect: 7
    output[2] = u32(i64(input[0] << 31u) >> 32u); // expect: 0
}
