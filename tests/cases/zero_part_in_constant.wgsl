// rule: a vector from a zero array or structure fills as many components of a longer one as it has
// naga differs: it counts such a vector as one component, unless the projection negates it twice
// input: 0
@group(0) @binding(0) var<storage, read> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

struct Mixed { whole: vec2i, real: vec2f, flags: vec2<bool> }
const NONE = Mixed();
const PART = NONE.whole;

@compute @workgroup_size(1)
fn main() {
    output[0] = vec4(array<vec2u, 2>()[0], 1, 2).y + input[0]; // expect: 0
    output[1] = u32(vec4(PART, 3, 4).z); // expect: 3
    output[2] = u32(vec3((NONE.flags), true).y); // expect: 0
    let mixed = Mixed();
    output[3] = u32(vec4(mixed.real, 5, 6).z); // expect: 5
    let pair = array(mixed.whole, vec2(1));
    output[4] = u32(vec4(7, pair[0].yx, 8).z); // expect: 0
    let part = NONE.whole;
    output[5] = u32(vec4(part, 9, 10).y); // expect: 0
    output[6] = u32(vec4(mixed.whole + 1, 11, 12).y); // expect: 1
    output[7] = u32(vec4(mixed.whole.xy * part, pair[1]).z); // expect: 1
    const REAL = NONE.real;
    output[8] = u32(vec4(REAL, f32(input[0]), 13).w + vec3(f32(input[0]), (REAL),).z); // expect: 13
}
