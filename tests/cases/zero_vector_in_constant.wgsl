// rule: a zero vector fills as many components of a longer constant as it has
// naga differs: it counts `vec2u()` as one component, unless the projection writes `vec2u(0)`
// input: 0
@group(0) @binding(0) var<storage, read> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

alias Pair = vec2<i32>;
const NONE = vec3u();

@compute @workgroup_size(1)
fn main() {
    output[0] = vec4(vec2u(), 1, 2).y + input[0]; // expect: 0
    output[1] = vec4(vec2(), 3, 4).z; // expect: 3
    output[2] = u32(vec3(Pair(), 5)[2]); // expect: 5
    output[3] = vec4(NONE, 6).w; // expect: 6
    output[4] = u32(vec3(vec2<bool>(), true).y); // expect: 0
    let low = vec2u();
    let whole = vec4(low, 7, 8);
    output[5] = whole.z; // expect: 7
    output[6] = whole[input[0] + 3]; // expect: 8
}
