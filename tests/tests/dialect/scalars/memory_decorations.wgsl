// rule: A storage buffer may be coherent and volatile.
// input: 5
@group(0) @binding(0) @volatile var<storage> input: u32;
@coherent @volatile @group(0) @binding(1) var<storage, read_write> output: array<u32>;

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) lane: u32) {
    output[lane] = input + lane; // expect: 5 6
    storageBarrier();
    output[2 + lane] = output[1 - lane]; // expect: 6 5
}
