// rule: Every atomic operation works on 64 bits, in storage and in workgroup memory.
struct Output {
    sum: atomic<u64>,
    least: atomic<i64>,
    bits: atomic<u64>,
    plain: array<u64, 3>,
}
@group(0) @binding(1) var<storage, read_write> output: Output;
var<workgroup> total: atomic<u64>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) lane: u32) {
    atomicAdd(&output.sum, 0x80000000lu); // expect: 0 2
    atomicMin(&output.least, -(i64(lane) << 32u)); // expect: 0 -3
    atomicOr(&output.bits, 1lu << (lane * 16)); // expect: 0x10001 0x10001
    atomicSub(&total, 1);
    workgroupBarrier();
    if lane == 0 {
        output.plain[0] = atomicLoad(&total); // expect: -4 -1
        atomicStore(&total, 5);
        let missed = atomicCompareExchangeWeak(&total, 0x100000005lu, 1);
        output.plain[1] = missed.old_value + u64(missed.exchanged); // expect: 5 0
        output.plain[2] = atomicExchange(&total, 0) + atomicXor(&total, 1); // expect: 5 0
    }
}
