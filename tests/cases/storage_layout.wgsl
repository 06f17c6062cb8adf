// rule: whole values move between buffers and variables; members sit at their WGSL offsets, and padding is not copied
// input: 1 99 2 3  4 5 6 7  1.0 2.0 3.0 99 4.0 5.0 6.0 99  8 9 10 11
// OpenGL differs: naga's GLSL ignores `@align` and `@size`

struct Pair { a: u32, b: u32 }
struct Record { @size(8) first: u32, pair: Pair, v: vec3u, tail: u32, m: mat2x3f, list: array<Pair, 2> }
@group(0) @binding(0) var<storage, read> given: Record;
@group(0) @binding(1) var<storage, read_write> results: array<Record, 2>;
var<workgroup> staged: Record;

fn swapped(pair: Pair) -> Pair { return Pair(pair.b, pair.a); }

@compute @workgroup_size(1)
fn main() {
    results[0] = given; // expect: 1 0 2 3  4 5 6 7  1.0 2.0 3.0 0 4.0 5.0 6.0 0  8 9 10 11
    var local = given;
    local.list[local.first] = swapped(given.pair);
    local.m[1].y = 9;
    staged = local;
    results[1] = staged;
    results[1].v = vec3(results[0].tail); // expect: 1 0 2 3  7 7 7 7  1.0 2.0 3.0 0 4.0 9.0 6.0 0  8 9 3 2
}
