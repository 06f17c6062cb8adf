// The shape of every workgroup here, and sums across one.

// The most that every WebGPU device has.
const LANES = 128u;

// A lane takes four elements at a time, so that their loads are under way together. They lie a
// workgroup apart, so that neighbouring lanes read neighbouring words.
const BATCH = 4 * LANES;
const SPREAD = vec4u(0, 1, 2, 3) * LANES;

// The four indices from `index`. One that reaches `len` is `index` again.
fn batch(index: u32, len: u32) -> vec4u {
    return select(vec4(index), index + SPREAD, index + SPREAD < vec4(len));
}

// The values of the four indices from `index`, with zero for each that reaches `len`. It masks the
// bits, since a driver may turn a `select` into branches that hold the loads back.
fn within(values: vec4f, index: u32, len: u32) -> vec4f {
    let mask = select(vec4(0u), vec4(~0u), index + SPREAD < vec4(len));
    return bitcast<vec4f>(bitcast<vec4u>(values) & mask);
}

var<workgroup> lane_sums: array<f32, LANES>;

// Gives the first of every `width` lanes the sum of their values. `width` is a power of two.
fn add_lanes(lane: u32, value: f32, width: u32) -> f32 {
    if width == 1 {
        return value;
    }
    let place = lane & (width - 1);
    var sum = value;
    for (var half = width / 2; half > 0; half /= 2) {
        if place >= half && place < 2 * half {
            lane_sums[lane] = sum;
        }
        workgroupBarrier();
        if place < half {
            sum += lane_sums[lane + half];
        }
    }
    workgroupBarrier();
    return sum;
}

const PARTS = 8u;
var<workgroup> part_sums: array<f32, PARTS>;

// The sum of all lanes' values. It waits at fewer barriers than `add_lanes`.
fn add_all_lanes(lane: u32, value: f32) -> f32 {
    lane_sums[lane] = value;
    workgroupBarrier();
    if lane < PARTS {
        var part = 0f;
        for (var index = 0u; index < LANES / PARTS; index++) {
            part += lane_sums[lane + index * PARTS];
        }
        part_sums[lane] = part;
    }
    workgroupBarrier();
    var sum = 0f;
    for (var index = 0u; index < PARTS; index++) {
        sum += part_sums[index];
    }
    return sum;
}
