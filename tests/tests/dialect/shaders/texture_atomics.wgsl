// Four invocations meet on texels of zeros.

@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var unsigned: texture_storage_2d<r32uint, atomic>;
@group(0) @binding(3) var signed: texture_storage_2d_array<r32sint, atomic>;
@group(0) @binding(4) var wide: texture_storage_2d<r64uint, atomic>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) lane: u32) {
    textureAtomicAdd(unsigned, vec2(0, 0), lane + 1);
    textureAtomicOr(unsigned, vec2(1u, 0u), 1u << lane);
    textureAtomicXor(unsigned, vec2(2, 0), 3u << lane);
    textureAtomicMax(unsigned, vec2(3, 0), lane << 30);
    textureAtomicMin(signed, vec2(0, 0), 1, 1 - i32(lane));
    textureAtomicMax(signed, vec2(1, 0), 1, 1 - i32(lane));
    textureAtomicMax(wide, vec2(0, 0), (u64(lane) << 40) | u64(7 - lane));
    textureAtomicMax(wide, vec2(1, 0), 9lu << 32);
    textureBarrier();
    textureAtomicAnd(unsigned, vec2(1, 0), ~(lane & 2));
    textureAtomicMin(wide, vec2(1, 0), u64(lane + 5) << 32);
    textureBarrier();
    if lane != 0 { return; }
    for (var x = 0; x < 4; x++) {
        out[x] = textureLoad(unsigned, vec2(x, 0)).r; // expect: 10 13 17 0xc0000000
    }
    out[4] = u32(textureLoad(signed, vec2(0, 0), 1).r); // expect: -2
    out[5] = u32(textureLoad(signed, vec2(1, 0), 1).r); // expect: 1
    let most = textureLoad(wide, vec2(0, 0)).r;
    out[6] = u32(most >> 32); // expect: 0x300
    out[7] = u32(most); // expect: 4
    out[8] = u32(textureLoad(wide, vec2(1, 0)).r >> 32); // expect: 5
}
