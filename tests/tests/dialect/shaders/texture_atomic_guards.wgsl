// An atomic operation outside a texture of four texels changes none of them.
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var unsigned: texture_storage_2d<r32uint, atomic>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) lane: u32) {
    textureAtomicAdd(unsigned, array(vec2(4, 0), vec2(-1, 0), vec2(0, 1), vec2(2, 0))[lane], 1u);
    textureBarrier();
    out[lane] = textureLoad(unsigned, vec2(lane, 0)).r; // expect: 0 0 1 0
}
