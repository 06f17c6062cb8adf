// rule: A float that rounds to the largest finite value is that value; bits may be an infinity.
// input: 1.0
@group(0) @binding(0) var<storage> input: f32;
@group(0) @binding(1) var<storage, read_write> output: array<f32>;
const MOST: f32 = 3.40282347e+38;

@compute @workgroup_size(1)
fn main() {
    output[0] = MOST; // expect: 0x7f7fffff
    output[1] = -3.4028235e38f; // expect: 0xff7fffff
    output[2] = input * vec2f(1, 3.4028235e38).y; // expect: 0x7f7fffff
    output[3] = MOST + 1.0; // expect: 0x7f7fffff
    output[4] = f32(3.4028235e38); // expect: 0x7f7fffff
    output[5] = bitcast<f32>(0x7f800000u); // expect: 0x7f800000
}
