// rule: members of a uniform lie where WGSL puts them, whatever gaps and tails precede them
// input: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
// input: 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60
// OpenGL differs: naga's GLSL ignores `@size`
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
@group(0) @binding(2) var<uniform> all: All;

struct Tail { wide: vec4u, short: u32 }
struct All {
    first: u32,
    pair: vec2u,
    lone: u32,
    triple: vec3u,
    tail: Tail,
    after_tail: u32,
    triples: array<vec3u, 2>,
    after_array: u32,
    grid: mat2x3f,
    @size(12) after_matrix: u32,
    last: u32,
    tails: array<Tail, 2>,
}
const BLANK = All(1, vec2(2, 3), 4, vec3(5), Tail(vec4(6), 7), 8, array(vec3u(9), vec3u(10)), 11,
    mat2x3f(), 12, 13, array(Tail(), Tail(vec4(14), 15)));

@compute @workgroup_size(1)
fn main() {
    let one = all.pair.x - 1;
    output[0] = all.pair.y; // expect: 3
    output[1] = all.triple.x; // expect: 8
    output[2] = all.tail.short; // expect: 16
    output[3] = all.after_tail; // expect: 20
    output[4] = all.triples[one].z; // expect: 30
    output[5] = all.after_array; // expect: 32
    output[6] = all.after_matrix; // expect: 44
    output[7] = all.last; // expect: 47
    output[8] = all.tails[one].short; // expect: 60
    var copy = BLANK;
    output[9] = copy.pair[one] + copy.last + copy.tails[one].short; // expect: 31
    copy = all;
    output[10] = copy.tails[one].wide.y; // expect: 57
}
