// rule: the target of an assignment is evaluated once, whatever another invocation changes meanwhile
// input: 1
enable subgroups;
diagnostic(off, subgroup_uniformity);
@group(0) @binding(0) var<storage> input: array<i32>;
@group(0) @binding(1) var<storage, read_write> output: array<i32>;
var<workgroup> turn: atomic<u32>;
var<workgroup> plain: u32;
var<workgroup> bins: array<array<i32, 2>, 4>;
var<workgroup> pairs: array<vec3i, 2>;

// A subgroup call lets the stand-in switch threads, so the two subgroups take turns.
fn atomic_slot() -> u32 { return subgroupMax(atomicLoad(&turn)) & 1; }
fn plain_slot() -> u32 { return subgroupMax(plain) & 1; }

fn update() {
    bins[0][atomic_slot()] += 1;
    bins[1][plain_slot()]++;
    bins[2][subgroupMax(plain) & 1] -= -1;
    for (var once = true; once; bins[3][plain_slot()] += 1) { once = false; }
    pairs[plain_slot()].zx += vec2(1);
}

@compute @workgroup_size(33)
fn main(@builtin(local_invocation_index) i: u32) {
    if i == 0 { bins = array(array(10, 100), array(10, 100), array(10, 100), array(10, 100)); }
    if i == 0 { pairs = array(vec3(10), vec3(100)); }
    workgroupBarrier();
    if i == 0 { update(); }
    if i == 32 {
        for (var n = 0; n < 40; n++) { plain = atomicAdd(&turn, subgroupMax(1u)) + 1; }
    }
    workgroupBarrier();
    if i == 0 {
        for (var n = 0; n < 4; n++) { output[n] = bins[n][0] + bins[n][1]; } // expect: 111 111 111 111
        output[4] = dot(pairs[0] + pairs[1], vec3(1)); // expect: 332
    }
}
