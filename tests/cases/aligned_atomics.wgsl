// rule: atomics of both signs work in a structure with explicit padding
// input: -5 7
// OpenGL differs: naga's GLSL has no `@align`
struct Counters { first: u32, @align(16) least: atomic<i32>, most: atomic<i32>, sum: atomic<u32>, seen: array<u32> }
@group(0) @binding(0) var<storage, read> input: array<i32>;
@group(0) @binding(1) var<storage, read_write> output: Counters;

@compute @workgroup_size(1)
fn main() {
    output.first = arrayLength(&output.seen); // expect: 249 0 0 0
    atomicMin(&output.least, input[0]); // expect: -5
    atomicMax(&output.most, input[0]);
    atomicSub(&output.most, -5);
    atomicSub(&output.most, 5);
    atomicSub(&output.most, input[1]); // expect: -7
    atomicAdd(&output.sum, u32(input[1])); // expect: 7
    output.seen[0] = u32(atomicLoad(&output.least) * atomicLoad(&output.most)); // expect: 35
}
