// Adds up 1 to 64: within each subgroup first, and then with one atomic for each subgroup.
enable subgroups;

@group(0) @binding(0) var<storage, read_write> total: atomic<u32>;

@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) index: u32) {
    let sum = subgroupAdd(index + 1);
    if subgroupElect() {
        atomicAdd(&total, sum);
    }
}
