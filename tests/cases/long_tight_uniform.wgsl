// rule: a long array of two-row matrices is loaded whole from a uniform buffer
// input: 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0
// OpenGL differs: naga's GLSL gives a uniform matrix of two rows columns of 16 bytes
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

var<private> written: u32;
fn put(v: u32) { output[written] = v; written++; }
fn putf(v: f32) { put(bitcast<u32>(v)); }
fn put2f(v: vec2f) { putf(v.x); putf(v.y); }

@group(0) @binding(2) var<uniform> matrices: array<mat2x2f, 12>;

@compute @workgroup_size(1)
fn main() {
    let copy = matrices;
    for (var k = 0; k < 3; k++) { put2f(copy[k][1]); } // expect: 3.0 4.0 7.0 8.0 0.0 0.0
}
