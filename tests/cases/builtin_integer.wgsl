// rule: `abs` wraps, and `clamp` is `min(max(e, low), high)` in either order of the bounds
// input: 0
// OpenGL differs at 2: naga's GLSL takes the `abs` of a `u32` as if it were signed
@group(0) @binding(0) var<storage, read> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

var<private> written: u32;
fn put(v: u32) { output[written] = v; written++; }
fn puti(v: i32) { put(bitcast<u32>(v)); }
fn put2(v: vec2u) { put(v.x); put(v.y); }
fn put2i(v: vec2i) { puti(v.x); puti(v.y); }
// Adding the input, zero, keeps a value from being folded.
fn u(x: u32) -> u32 { return x + input[0]; }
fn i(x: i32) -> i32 { return x + i32(input[0]); }

@compute @workgroup_size(1)
fn main() {
    let low = i(-2147483647) - 1;
    put2i(abs(vec2(low, -3))); put(abs(u(0x80000001))); // expect: 0x80000000 3 0x80000001
    put2i(sign(vec2(low, 9))); puti(sign(i(0))); // expect: -1 1 0
    puti(min(low, 1)); put(min(u(0x80000000), 1)); // expect: 0x80000000 1
    puti(max(low, 1)); put(max(u(0x80000000), 1)); // expect: 1 0x80000000
    puti(clamp(i(5), i(9), 2)); put2(clamp(vec2(0, u(20)), vec2(u(9)), vec2(2))); // expect: 2 2 2
    put2i(clamp(vec2(low, 7), vec2(-1), vec2(3))); // expect: -1 3
}
