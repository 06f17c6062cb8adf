// rule: what is rewritten for Apple's drivers keeps its meaning
// input: 65540 2 0x80007fff 9
enable f16, subgroups;
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
var<workgroup> flag: bool;
var<workgroup> flags: vec2<bool>;
const HALVES = array(1h, 2h, 3h);

fn ballot() -> vec4u { return subgroupBallot(true); }
fn word(bits: vec4<bool>) -> u32 { return dot(vec4u(bits), vec4(1u, 2, 4, 8)); }

@compute @workgroup_size(1)
fn main() {
    let i = input[1];
    output[0] = input[0] % 3; output[1] = input[0] / 3; // expect: 2 21846
    output[2] = input[0] % 8 + 1; output[3] = input[0] / 8; // expect: 5 8192
    output[4] = (vec2(input[0], 7) % 4).y; output[5] = (vec2(input[0], 7) / vec2(5, 2)).x; // expect: 3 13108

    var bits = vec4(true, false, false, false);
    bits[i] = true; output[6] = word(bits); // expect: 5
    bits[input[3]] |= true; bits[i - 2] = false; output[7] = word(bits); // expect: 12
    flags[i - 1] = true; output[8] = word(vec4(flags, flags)); // expect: 10

    output[9] = u32(flag); // expect: 0
    let pointer = &flag;
    *pointer |= i == 2;
    output[10] = u32(workgroupUniformLoad(&flag)) + u32(all(vec2(flag, *pointer))); // expect: 2

    output[11] = u32(HALVES[i]); // expect: 3
    let signed = unpack2x16snorm(input[2]);
    let unsigned = unpack2x16unorm(input[2]);
    output[12] = bitcast<u32>(signed.x); output[13] = bitcast<u32>(signed.y); // expect: 1.0 -1.0
    output[14] = bitcast<u32>(unsigned.y); // expect: ~0.5
    output[15] = ballot().x; output[16] = ballot().y; // expect: 1 0
}
