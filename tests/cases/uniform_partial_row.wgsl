// rule: a tightly packed uniform may end within a row of 16 bytes
// input: 1.0 2.0 3.0 4.0 5.0 6.0
// OpenGL differs: naga's GLSL gives a uniform matrix of two rows columns of 16 bytes
@group(0) @binding(0) var<storage, read> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

var<private> written: u32;
fn put(v: u32) { output[written] = v; written++; }
fn putf(v: f32) { put(bitcast<u32>(v)); }
fn put2f(v: vec2f) { putf(v.x); putf(v.y); }
// Adding the input, zero, keeps a value from being folded.
fn u(x: u32) -> u32 { return x + input[0]; }

@group(0) @binding(2) var<uniform> m: mat3x2f;

@compute @workgroup_size(1)
fn main() {
    put2f(m * vec3(1, 10, 100)); put2f(m[u(2)]); // expect: 531.0 642.0 5.0 6.0
}
