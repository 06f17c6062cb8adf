// rule: An atomic is read and written like any variable, and its place is found once.
// naga differs: It takes plain writes, and no plain reads.
@group(0) @binding(1) var<storage, read_write> output: array<atomic<u32>>;
var<workgroup> flag: atomic<i32>;
var<private> calls: u32;

fn next() -> u32 {
    calls++;
    return calls;
}

@compute @workgroup_size(1)
fn main() {
    flag = -2;
    output[0] = u32(flag * 3); // expect: -6
    output[next()] = 5;
    output[calls] *= next(); // expect: 10
    output[next() - 1] += 7; // expect: 7
    let pointer = &output[3];
    *pointer = output[1] + calls; // expect: 13
}
