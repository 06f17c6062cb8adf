// Every kind of resource, input and output, for the conventions of the HLSL.
enable clip_distances;
enable dual_source_blending;

struct Frame { turn: mat4x4f, taps: u32 }
@group(0) @binding(3) var<uniform> frame: Frame;
@group(0) @binding(4) var<storage> weights: array<f32>;
@group(0) @binding(5) var<storage, read_write> hits: atomic<u32>;
@group(1) @binding(0) var colours: texture_2d_array<f32>;
@group(1) @binding(1) var blend: sampler;
@group(1) @binding(2) var shadows: texture_depth_cube;
@group(1) @binding(3) var nearer: sampler_comparison;
@group(2) @binding(0) var before: texture_storage_2d<rgba8unorm, read>;
@group(2) @binding(1) var after: texture_storage_2d<rgba8unorm, write>;
var<immediate> fade: f32;

struct Between {
    @location(2) @interpolate(flat) layer: u32,
    @builtin(clip_distances) clip: array<f32, 5>,
    @location(0) @interpolate(linear, centroid) uv: vec2f,
    @builtin(position) @invariant position: vec4f,
}

@vertex
fn point(@builtin(instance_index) instance: u32, @location(7) corner: vec4f) -> Between {
    return Between(instance, array(corner.x, 1, 2, 3, 4), corner.xy, frame.turn * corner);
}

struct Shaded {
    @builtin(frag_depth) depth: f32,
    @location(0) @blend_src(1) mask: vec4f,
    @location(0) @blend_src(0) colour: vec4f,
}

@fragment
fn sample(
    @builtin(front_facing) front: bool,
    @location(2) @interpolate(flat) layer: u32,
    @location(0) @interpolate(linear, centroid) uv: vec2f,
) -> Shaded {
    var sum = vec4f();
    for (var tap = 0u; tap < frame.taps; tap++) {
        sum += weights[tap] * textureSample(colours, blend, uv * f32(tap), layer);
    }
    if !front { discard; }
    let depth = textureSampleCompare(shadows, nearer, sum.xyz, 0.5);
    return Shaded(depth, vec4(f32(atomicAdd(&hits, 1))), sum * fade);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    textureStore(after, id.xy, textureLoad(before, textureDimensions(before) - 1 - id.xy));
}
