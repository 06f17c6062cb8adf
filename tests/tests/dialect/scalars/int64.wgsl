// rule: i64 and u64 have literals, wrap, convert and count.
// naga differs: It folds no operator on 64 bits.
// input: 0x89abcdef 0x01234567 3 2.5 1.0e30
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
const TOP = 1lu << 63u;
const LEAST = -9223372036854775807li - 1li;
const TABLE = array<u64, 3>(1, 0xffffffffff, 18446744073709551615lu);
const_assert TOP > 1 && i64(TOP) == LEAST && u32(TABLE[2lu]) == 0xffffffffu;
var<private> at: u32;

fn put(value: u64) {
    output[at] = u32(value);
    output[at + 1] = u32(value >> 32u);
    at += 2;
}

@compute @workgroup_size(1)
fn main() {
    let a = u64(input[0]) | (u64(input[1]) << 32u);
    let three = i64(input[2]);
    put(a * 16); // expect: 0x9abcdef0 0x12345678
    put(a + TOP + TOP); // expect: 0x89abcdef 0x01234567
    put(u64(-three)); // expect: -3 -1
    put(bitcast<u64>(LEAST / three)); // expect: 0x55555556 0xd5555555
    put(u64(i64(-i32(input[2])))); // expect: -3 -1
    put(u64(bitcast<f32>(input[3]))); // expect: 2 0
    put(u64(bitcast<f32>(input[4]))); // expect: 0 0xffffff00
    put(u64(i64(-bitcast<f32>(input[4])))); // expect: 0 0x80000000
    put(TABLE[i32(three) - 2]); // expect: -1 0xff
    put(u64(a > 5) + select(2lu, 4lu, bool(a))); // expect: 5 0
    let pair = vec2(a, 7) / vec2<u64>(0x100000000lu, 2);
    put(pair.x + pair.y); // expect: 0x0123456a 0
    put(u64(dot(vec3(three, 1, -1), vec3<i64>(0x100000000li, 2, 1)))); // expect: 1 3
    var count = 0xfffffffflu;
    count++;
    put(count); // expect: 0 1
    put(u64(f32(a) > 8.1e16) + u64(f32(-three) == -3.0)); // expect: 2 0
}
