// rule: i16 and u16 wrap at 16 bits, also inside an expression, and convert and index.
// input: 0xffff 3 1.0e6
enable wgpu_int16;
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
const LEAST = i16(-32768);
override step: u16 = 2;

@compute @workgroup_size(1)
fn main() {
    let most = u16(input[0]);
    let three = i16(input[1]);
    output[0] = u32(most + step); // expect: 1
    output[1] = u32((most * most) >> 1u); // expect: 0
    output[2] = u32(i32(i16(most))); // expect: -1
    output[3] = u32(i32(LEAST - three)); // expect: 32765
    output[4] = u32(i32(-three * 2)); // expect: -6
    output[5] = u32(~u16(three)); // expect: 0xfffc
    output[6] = u32(u16(bitcast<f32>(input[2]))); // expect: 0xffff
    output[7] = u32(i32(i16(-bitcast<f32>(input[2])))); // expect: -32768
    output[8] = bitcast<u32>(f32(-three)); // expect: -3.0
    let lanes = vec3<i16>(three, LEAST, 1) * three;
    output[9] = u32(i32(lanes.x + lanes.y + lanes.z)); // expect: -32756
    output[10] = input[three - 2]; // expect: 3
    output[11] = u32(bitcast<u16>(-three)); // expect: 0xfffd
    var count = most;
    count++;
    output[12] = u32(count == 0) + u32(max(three, LEAST)); // expect: 4
}
