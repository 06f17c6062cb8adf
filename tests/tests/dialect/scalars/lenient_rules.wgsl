// rule: Operators mix in C's order, pointers may alias, and read-only storage may hold atomics.
// input: 1 2 3
@group(0) @binding(0) var<storage> input: array<atomic<u32>, 3>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

fn add_twice(to: ptr<function, u32>, amount: ptr<function, u32>) {
    *to += *amount;
    *to += *amount;
}

@compute @workgroup_size(1u, 1i)
fn main() {
    let one = atomicLoad(&input[0]);
    let two = atomicLoad(&input[1]);
    let three = atomicLoad(&input[2]);
    output[0] = one | two << three + one; // expect: 33
    output[1] = three ^ one & two | 8; // expect: 11
    output[2] = u32(one == 1 || two == 1 && three == 1); // expect: 1
    output[3] = u32(one == 2 && two == 2 || three == 3); // expect: 1
    output[4] = u32(true == one < two); // expect: 1
    output[5] = two * three << one; // expect: 12
    var same = three;
    add_twice(&same, &same);
    output[6] = same; // expect: 12
}
