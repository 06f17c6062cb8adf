// rule: after `discard` an invocation writes to no buffer, but goes on computing
struct Output { words: array<u32, 6>, count: atomic<u32>, padded: vec3u }
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: Output;
@group(0) @binding(3) var image: texture_storage_2d<r32uint, read_write>;
var<private> steps: u32;

fn step() -> u32 { steps++; return steps; }
fn put(to: ptr<storage, u32, read_write>, value: u32) { *to = value; }
fn leave() { if input[0] != 0 { discard; } }
fn through_local() -> u32 { var local = 1u; bump(&local); return local; }
fn bump(value: ptr<function, u32>) { *value += 1; }

@fragment
fn main() {
    output.words[0] = through_local();
    leave();
    output.words[step()] = step();
    put(&output.words[2], 3);
    for (var once = true; once; output.words[3] += 4) { once = false; }
    atomicStore(&output.count, step());
    output.words[4] = atomicAdd(&output.count, step());
    while !atomicCompareExchangeWeak(&output.count, 7, 8).exchanged {}
    output.padded = vec3(steps);
    textureStore(image, vec2(step(), 0), vec4(step()));
    var local = steps;
    bump(&local);
    // This fails the run unless every operand of a masked write was computed.
    if local != 7 { discard; }
}

@compute @workgroup_size(1)
fn other() { put(&output.words[5], through_local()); }
