// rule: a zero divisor and `MIN / -1` give the dividend and remainder 0, per component
// input: 0
// OpenGL differs at 0 1 4 5 8 9 10 12 14 16 17 18: naga's GLSL does not guard a division by zero or one that overflows
@group(0) @binding(0) var<storage, read> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

var<private> written: u32;
fn put(v: u32) { output[written] = v; written++; }
fn puti(v: i32) { put(bitcast<u32>(v)); }
fn put2(v: vec2u) { put(v.x); put(v.y); }
fn put2i(v: vec2i) { puti(v.x); puti(v.y); }
fn put4(v: vec4u) { put2(v.xy); put2(v.zw); }
// Adding the input, zero, keeps a value from being folded.
fn u(x: u32) -> u32 { return x + input[0]; }
fn i(x: i32) -> i32 { return x + i32(input[0]); }

@compute @workgroup_size(1)
fn main() {
    let low = i(-2147483647) - 1;
    let v = vec4(low, 7, -7, low);
    let by = vec4(i(-1), i(0), 2, 2);
    put4(bitcast<vec4u>(v / by)); // expect: 0x80000000 7 -3 0xc0000000
    put4(bitcast<vec4u>(v % by)); // expect: 0 0 -1 0
    put2i(v.xy / i(0)); put2i(7 % by.yz); // expect: 0x80000000 7 0 1
    put2(vec2(u(9), 9) / vec2(u(0), 2)); put2(u(9) % vec2(u(0), 2)); // expect: 9 4 0 1
    // A constant divisor of -1 still needs the guard.
    puti(low / -1); puti(low % -1); put2i(v.xz / vec2(-1, 2)); // expect: 0x80000000 0 0x80000000 -3
    puti(v.z / 2); puti(v.z % 4); puti(v.y % -4); puti(v.z % -4); // expect: -3 -3 3 -3
}
