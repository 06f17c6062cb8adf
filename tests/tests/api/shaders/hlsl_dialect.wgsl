// What the HLSL carries of wgpu's dialect.
enable f16;
enable wgpu_int16;

struct Numbers { long: vec2<i64>, short: vec2<i16>, word: u16, count: u64 }
@group(0) @binding(0) var<uniform> given: Numbers;
@group(0) @binding(1) var<storage, read_write> made: Numbers;
@group(0) @binding(2) var<storage, read_write> total: atomic<u64>;
var<workgroup> least: atomic<i64>;

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) i: u32) {
    var n = given;
    n.long = (-n.long * n.long.yx / n.long % 7li) << vec2(i) >> vec2(i);
    n.short = abs(n.short - bitcast<vec2<i16>>(i)) << vec2(i) >> vec2(i);
    n.word = n.word / u16(f32(i)) + bitcast<u16>(f16(i)) + u16(3);
    n.count = atomicSub(&total, n.count % bitcast<u64>(n.long.x)) + u64(f32(i));
    atomicMin(&least, select(-9223372036854775807li, n.long.y, i == 0));
    n.count += atomicCompareExchangeWeak(&total, 1lu, 2lu).old_value + u64(atomicLoad(&least));
    made = n;
}

@fragment @early_depth_test(force)
fn shade(
    @builtin(view_index) view: u32,
    @builtin(barycentric) weights: vec3f,
    @builtin(barycentric_no_perspective) flat: vec3f,
) -> @location(0) vec4f {
    return vec4(weights + flat, f32(view));
}
