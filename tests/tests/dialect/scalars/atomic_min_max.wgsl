// rule: The least and greatest of 64 bits need no other atomic operation, which Metal lacks.
@group(0) @binding(1) var<storage, read_write> output: array<atomic<u64>>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) lane: u32) {
    atomicMax(&output[0], (u64(lane) << 32u) | u64(9 - lane)); // expect: 6 3
    atomicMax(&output[1], 18446744073709551615lu);
    storageBarrier();
    atomicMin(&output[1], 0x100000000lu + u64(lane)); // expect: 0 1
}
