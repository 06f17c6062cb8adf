// rule: An atomic<f32> adds, subtracts, exchanges, loads and stores.
@group(0) @binding(1) var<storage, read_write> output: array<atomic<f32>, 4>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) lane: u32) {
    atomicAdd(&output[0], f32(lane) + 0.25); // expect: 7.0
    atomicSub(&output[1], 0.5); // expect: -2.0
    if lane == 0 {
        atomicStore(&output[2], 1.5);
        let old = atomicExchange(&output[2], 4); // expect: 4.0
        atomicStore(&output[3], old + atomicLoad(&output[2])); // expect: 5.5
    }
}
