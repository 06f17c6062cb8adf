// rule: the parts of a uniform with a two-row matrix are found by constant and run-time indices
// input: 1.0 2.0 3.0 4.0 5.0 6.0 1 7  8 9 10 11 12 13 14 15  16 17 18 19 20 21 22 23
// OpenGL differs: naga's GLSL gives a uniform matrix of two rows columns of 16 bytes
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

var<private> written: u32;
fn put(v: u32) { output[written] = v; written++; }
fn putf(v: f32) { put(bitcast<u32>(v)); }
fn put2(v: vec2u) { put(v.x); put(v.y); }
fn put2f(v: vec2f) { putf(v.x); putf(v.y); }

struct Stop { v: vec3u, last: u32 }
struct Params { m: mat3x2f, one: u32, tail: u32, stops: array<Stop, 2> }
struct Short { m: mat3x2f }
@group(0) @binding(2) var<uniform> params: Params;
fn corner(short: Short) -> f32 { return short.m[2].y; }

@compute @workgroup_size(1)
fn main() {
    let stop = params.stops[params.one];
    put2(stop.v.yz); put(stop.last); put(params.stops[params.one - 1].v[params.one]); // expect: 13 14 15 9
    put(params.stops[params.one].v.z); put(params.tail); putf(corner(Short(params.m))); // expect: 14 7 6.0
    let whole = params;
    put2f(whole.m[1]); put(whole.stops[0].last); // expect: 3.0 4.0 11
}
