// rule: whole copies are right however many a shader has, and a function may use many variables
// OpenGL differs at 7 8: naga's GLSL gives a uniform matrix of two rows columns of 16 bytes
// input: 1 0 0 0  1.0 2.0 3.0 4.0  7 8 9 10
struct Cell { id: u32, turn: mat2x3f, tags: array<vec3u, 2> }
struct Memory { seen: array<u32, 16>, cells: array<Cell, 3> }
struct Tight { one: u32, @align(16) turn: mat2x2f, pairs: array<vec4u, 1> }
struct Plain { one: vec4u, rest: array<vec4u, 2> }
@group(0) @binding(0) var<storage> input: Plain;
@group(0) @binding(1) var<storage, read_write> output: Memory;
@group(0) @binding(2) var<uniform> tight: Tight;

var<private> p1 = 1u;
var<private> p2 = 2u;
var<private> p3 = 3u;
var<private> p4 = 4u;
var<private> p5 = 5u;
var<private> p6 = 6u;
var<private> p7 = 7u;
var<private> p8 = 8u;
var<private> p9 = 9u;
var<private> p10 = 10u;
var<private> p11 = 11u;
var<private> p12 = 12u;
fn total() -> u32 { return p1 + p2 + p3 + p4 + p5 + p6 + p7 + p8 + p9 + p10 + p11 + p12 + input.one.x; }
fn total_and(more: u32) -> u32 { return total() + more; }

fn rotate() {
    { let first = output.cells[0]; output.cells[0] = output.cells[1]; output.cells[1] = output.cells[2]; output.cells[2] = first; }
    { let first = output.cells[0]; output.cells[0] = output.cells[1]; output.cells[1] = output.cells[2]; output.cells[2] = first; }
    { let first = output.cells[0]; output.cells[0] = output.cells[1]; output.cells[1] = output.cells[2]; output.cells[2] = first; }
    { let first = output.cells[0]; output.cells[0] = output.cells[1]; output.cells[1] = output.cells[2]; output.cells[2] = first; }
    { let first = output.cells[0]; output.cells[0] = output.cells[1]; output.cells[1] = output.cells[2]; output.cells[2] = first; }
    { let first = output.cells[0]; output.cells[0] = output.cells[1]; output.cells[1] = output.cells[2]; output.cells[2] = first; }
    { let first = output.cells[0]; output.cells[0] = output.cells[1]; output.cells[1] = output.cells[2]; output.cells[2] = first; }
    { let first = output.cells[0]; output.cells[0] = output.cells[1]; output.cells[1] = output.cells[2]; output.cells[2] = first; }
    { let first = output.cells[0]; output.cells[0] = output.cells[1]; output.cells[1] = output.cells[2]; output.cells[2] = first; }
    { let first = output.cells[0]; output.cells[0] = output.cells[1]; output.cells[1] = output.cells[2]; output.cells[2] = first; }
}

fn rename(index: u32, id: u32) {
    let cell = &output.cells[index];
    var copy = *cell;
    copy.id = id;
    *cell = copy;
}

@compute @workgroup_size(1)
fn main() {
    for (var index = 0u; index < 3; index++) {
        output.cells[index] = Cell(index, mat2x3f(0, 0, 0, 0, 0, f32(index)), array(vec3u(), vec3(index + 10)));
    }
    rotate();
    late();
}

// Functions are written as calls reach them, so this one comes after all those copies.
fn late() { later(); }
fn later() {
    let one = input.one.x;
    rename(one + 1, 55);
    let cells = output.cells;
    let tags = output.cells[i32(one)].tags;
    let plain = input;
    let whole = tight;
    let pairs = tight.pairs;
    output.seen = array(
        cells[0].id, cells[1].id, cells[2].id, u32(cells[1].turn[1].z), tags[1].y, // expect: 1 2 55 2 12
        plain.rest[one].z, whole.one, u32(whole.turn[1].x), pairs[0].w, // expect: 9 1 3 10
        total(), total_and(1), 0, 0, 0, 0, 0, // expect: 79 80 0 0 0 0 0
    );
    // The first cell's `id` follows, and then padding.
    // expect: 1 0 0 0
}
