// Four invocations reach elements directly, through `let` and through parameters. Texture `n` of
// each array is the two texels 10n + 1 and 10n + 2.
enable wgpu_binding_array;

@group(0) @binding(1) var<storage, read_write> out: array<array<u32, 4>>;
@group(0) @binding(2) var sampled: binding_array<texture_2d<u32>, 4>;
@group(0) @binding(5) var stored: binding_array<texture_storage_2d<r32uint, read_write>>;
@group(0) @binding(6) var single: texture_2d<u32>;

fn second(image: texture_2d<u32>) -> u32 { return textureLoad(image, vec2(1, 0), 0).r; }
fn passed_on(image: texture_2d<u32>) -> u32 { return second(image); }

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) lane: u32) {
    out[0][lane] = textureLoad(sampled[lane], vec2(0), 0).r; // expect: 1 11 21 31
    var chosen = 3 - i32(lane);
    let named = sampled[chosen];
    chosen = 0;
    out[1][lane] = textureLoad(named, vec2(0), 0).r; // expect: 31 21 11 1
    out[2][lane] = passed_on(sampled[3]) + second(single) + second(sampled[1]); // expect: 46 46 46 46
    let old = textureLoad(stored[lane], vec2(1, 0)).r;
    textureStore(stored[lane], vec2(0), vec4(old * 2));
    out[3][lane] = textureLoad(stored[lane], vec2(0)).r + textureDimensions(stored[2]).x; // expect: 6 26 46 66
}
