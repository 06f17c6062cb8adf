// rule: float to integer truncates and saturates at the last value that the float holds exactly
// input: 0
// OpenGL differs at 1 2 5 6 8 9: naga's GLSL does not saturate a float that it converts
@group(0) @binding(0) var<storage, read> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

var<private> written: u32;
fn put(v: u32) { output[written] = v; written++; }
fn puti(v: i32) { put(bitcast<u32>(v)); }
fn putf(v: f32) { put(bitcast<u32>(v)); }
fn putb(v: bool) { put(u32(v)); }
fn put2(v: vec2u) { put(v.x); put(v.y); }
fn put2i(v: vec2i) { puti(v.x); puti(v.y); }
fn put4(v: vec4u) { put2(v.xy); put2(v.zw); }
fn put2f(v: vec2f) { putf(v.x); putf(v.y); }
// Adding the input, zero, keeps a value from being folded.
fn u(x: u32) -> u32 { return x + input[0]; }
fn i(x: i32) -> i32 { return x + i32(input[0]); }
fn f(x: f32) -> f32 { return x + f32(input[0]); }
fn b(x: bool) -> bool { return x != (input[0] != 0); }

@compute @workgroup_size(1)
fn main() {
    put4(vec4u(vec4(f(3.9), -1, 1e20, 4294967040.0))); // expect: 3 0 4294967040 4294967040
    put4(bitcast<vec4u>(vec4i(vec4(f(-3.9), 1e20, -1e20, 0.9)))); // expect: -3 2147483520 0x80000000 0
    put(u32(f(-0.5))); puti(i32(f(3e9))); // expect: 0 2147483520
    putf(f32(i(-7))); putf(f32(u(0x80000000))); // expect: -7.0 2147483648.0
    put(u32(i(-2))); puti(i32(u(0xfffffffd))); // expect: -2 -3
    let flags = vec2(b(true), false);
    put2f(vec2f(flags)); put2i(vec2i(flags)); putf(f32(flags.x)); // expect: 1.0 0.0 1 0 1.0
    putb(bool(-f(0))); putb(bool(f(0.5))); put2(vec2u(vec2<bool>(vec2(i(0), -4)))); // expect: 0 1 0 1
    putf(bitcast<f32>(i(0x40200000))); put2(bitcast<vec2u>(vec2(f(1), -2))); put(bitcast<u32>(u(4))); // expect: 2.5 1.0 -2.0 4
}
