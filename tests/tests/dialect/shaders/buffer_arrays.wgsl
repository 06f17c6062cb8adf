// Buffer `n` of each array is the 4 + n words 10n, 10n + 1 and so on.
enable wgpu_binding_array;

struct List { head: u32, tail: array<u32> }
struct Pair { first: u32, rest: array<u32, 2> }
struct Counter { count: atomic<u32> }

@group(0) @binding(1) var<storage, read_write> out: array<array<u32, 4>>;
@group(0) @binding(2) var<storage> lists: binding_array<List>;
@group(0) @binding(4) var<storage, read_write> pairs: binding_array<Pair, 4>;
@group(0) @binding(9) var<storage, read_write> counters: binding_array<Counter, 4>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) lane: u32) {
    out[0][lane] = lists[lane].head + lists[1].tail[0]; // expect: 11 21 31 41
    // lavapipe measures one buffer for all invocations, which must not cut the others short.
    out[1][lane] = lists[lane].tail[lane + 2] + 100 * arrayLength(&lists[2].tail); // expect: 503 514 525 536
    let list = &lists[3 - lane];
    out[2][lane] = list.tail[lane]; // expect: 31 22 13 _
    pairs[lane].rest[1] += 100;
    out[3][lane] = pairs[lane].rest[1]; // expect: 102 112 122 132
    atomicAdd(&counters[lane].count, 5);
    out[4][lane] = atomicLoad(&counters[lane].count); // expect: 5 15 25 35
}
