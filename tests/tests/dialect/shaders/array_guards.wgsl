// What naga leaves unguarded or lacks. An index past either end takes the last element, and where a
// bind group has fewer elements than its layout, the last of them fills the rest. There are four of
// each, made as for the other cases, and the layout gives `open` and `lists` a length of six.
// naga differs: it does not clamp these indices, has no pointer parameters into storage, and does not
// decorate a texture parameter or a texture atomic as non-uniform.
enable wgpu_binding_array;

struct List { head: u32, tail: array<u32> }
struct Pair { first: u32, rest: array<u32, 2> }

@group(0) @binding(1) var<storage, read_write> out: array<array<u32, 4>>;
@group(0) @binding(2) var sized: binding_array<texture_2d<u32>, 3>;
@group(0) @binding(3) var open: binding_array<texture_2d<u32>>;
@group(0) @binding(4) var<storage> lists: binding_array<List>;
@group(0) @binding(5) var<storage, read_write> pairs: binding_array<Pair, 4>;
@group(0) @binding(6) var counts: binding_array<texture_storage_2d<r32uint, atomic>, 4>;

fn second(image: texture_2d<u32>) -> u32 { return textureLoad(image, vec2(1, 0), 0).r; }
fn passed_on(image: texture_2d<u32>) -> u32 { return second(image); }
fn third(list: ptr<storage, List>) -> u32 { return list.tail[1]; }
fn swapped(pair: ptr<storage, Pair, read_write>) -> Pair {
    *pair = Pair(pair.rest[1], array(pair.rest[0], pair.first));
    return *pair;
}

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) lane: u32) {
    let index = array(1, 4, 1000000, -1)[lane];
    out[0][lane] = textureLoad(sized[index], vec2(0), 0).r; // expect: 11 21 21 21
    out[1][lane] = textureLoad(open[index], vec2(0), 0).r; // expect: 11 31 31 31
    out[2][lane] = textureLoad(open[77777], vec2(0), 0).r; // expect: 31 31 31 31
    out[3][lane] = third(&lists[index]); // expect: 12 32 32 32
    out[4][lane] = passed_on(sized[lane]) + second(sized[5]); // expect: 24 34 44 44
    out[5][lane] = swapped(&pairs[lane]).first; // expect: 2 12 22 32
    let whole = pairs[lane];
    out[6][lane] = whole.rest[1]; // expect: 0 10 20 30
    textureAtomicAdd(counts[lane], vec2(0), 100u);
    out[7][lane] = textureLoad(counts[lane], vec2(0)).r; // expect: 101 111 121 131
}
