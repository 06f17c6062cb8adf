// input: 5
// expect: 5 5 1
// rule: a subgroup shader loads in wgpu as WGSL, wherever its directive stands
// naga differs: it does not take the `enable` directive
requires subgroup_id;
enable subgroups;
@group(0) @binding(0) var<storage, read> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
@compute @workgroup_size(1)
fn main(@builtin(num_subgroups) count: u32) {
    output[0] = subgroupAdd(input[0]);
    @diagnostic(off, subgroup_uniformity) if output[0] > 0 {
        output[1] = subgroupBroadcastFirst(input[0]);
    }
    output[2] = count;
}
