// rule: any part of a local can be assigned or passed by a run-time index, however deep it lies
// input: 1 2
// naga differs: its SPIR-V writer panics on a pointer argument that has a run-time index
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<f32>;

struct Held { count: f32, items: array<f32, 3>, rows: array<vec3f, 2>, grids: array<mat3x3f, 2> }
var<private> kept: Held;
var<private> at: u32;

fn doubled(column: ptr<function, vec3f>) -> f32 { *column *= 2.0; return (*column).z; }
fn move_on(item: ptr<function, f32>) { at += 1; *item = 7.0; }
fn fill() -> f32 { kept.items[0] = 4.0; kept.rows[0].x += 1.0; return 5.0; }

@compute @workgroup_size(1)
fn main() {
    let i = input[0];
    let j = input[1];
    var held: Held;
    held.items[j] = 1.0;
    held.items[j] += 2.0;
    held.rows[i][j] = 4.0;
    held.grids[i][j][i] = 5.0;
    held.grids[i][i] = vec3(1.0, 2.0, 3.0);
    output[0] = held.items[2]; // expect: 3.0
    output[1] = held.rows[1].z; // expect: 4.0
    output[2] = held.grids[1][2].y; // expect: 5.0
    output[3] = doubled(&held.grids[i][i]) + held.grids[1][1].x; // expect: 8.0

    let column = &held.grids[0][j];
    (*column)[i] = 6.0;
    output[4] = held.grids[0][2].y; // expect: 6.0
    for (; held.items[i] < 3.0; held.items[i] += 1.0) { held.count += 1.0; }
    output[5] = held.count; // expect: 3.0

    var plain: array<f32, 3>;
    at = i;
    move_on(&plain[at]);
    output[6] = plain[1] - plain[2]; // expect: 7.0
    kept.items[i] = fill();
    output[7] = kept.items[0] + kept.items[1]; // expect: 9.0
    kept.rows[0][j] = fill();
    output[8] = kept.rows[0].x + kept.rows[0].z; // expect: 7.0

    output[9] = array<vec4f, 3>()[j].w + Held().rows[i].y; // expect: 0.0
    var flags = array(true, false);
    flags[i] |= i < j;
    flags[0] &= j < i;
    output[10] = f32(flags[0]) + 2 * f32(flags[1]); // expect: 2.0
}
