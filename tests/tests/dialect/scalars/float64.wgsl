// rule: f64 keeps what f32 would lose, in operators, builtins, matrices and constants.
// naga differs: It folds no operator on 64 bits.
// input: 1 3
enable wgpu_f64;
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
const TINY = 0x1p-40lf;
const THIRD: f64 = 1.0 / 3.0;
const_assert 1.0lf + TINY != 1.0lf && f32(1.0lf + TINY) == 1.0f;
override scale: f64 = 1.0e10;
var<private> at: u32;

fn put(value: f64) {
    let bits = bitcast<u64>(value);
    output[at] = u32(bits);
    output[at + 1] = u32(bits >> 32u);
    at += 2;
}

@compute @workgroup_size(1)
fn main() {
    let one = f64(input[0]);
    let three = f64(i32(input[1]));
    put(one + TINY); // expect: 0x1000 0x3ff00000
    put(three * THIRD); // expect: 0 0x3ff00000
    put(one * 0.1lf); // expect: 0x9999999a 0x3fb99999
    put(one * scale); // expect: 0x20000000 0x4202a05f
    put(floor(-three - TINY)); // expect: 0 0xc0100000
    put(saturate(three) + clamp(three, -1.0, 2.0)); // expect: 0 0x40080000
    put(length(vec2(three, 4.0))); // expect: 0 0x40140000
    put((mat2x2<f64>(one, 2, three, 4) * vec2(one, TINY)).x); // expect: 0x3000 0x3ff00000
    put(f64(bitcast<u32>(f32(one + TINY)))); // expect: 0 0x41cfc000
    put(f64(i32(-three * scale))); // expect: 0 0xc1e00000
    put(f64(u32(three * scale))); // expect: 0xffe00000 0x41efffff
    put(f64(i64(three * scale))); // expect: 0xb0000000 0x421bf08e
    put(f64(one > TINY) + ldexp(one, 1) + fract(one + 0.5)); // expect: 0 0x400c0000
}
