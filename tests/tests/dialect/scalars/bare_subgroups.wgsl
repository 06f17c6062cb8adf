// rule: Subgroup operations need no directive, and take part among the active invocations.
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

@compute @workgroup_size(4)
fn main(@builtin(subgroup_invocation_id) lane: u32) {
    if lane < 3 {
        output[0] = subgroupAdd(lane + 1); // expect: 6
    }
    output[1] = subgroupBallot(lane != 1).x; // expect: 13
    output[2] = subgroupBallot().x; // expect: 15
}
