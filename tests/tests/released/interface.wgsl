enable f16;
enable dual_source_blending;

struct Light { position: vec3f, @align(16) @size(32) turn: mat2x3f }
struct Scene { count: atomic<u32>, fixed: array<i32, 3>, lights: array<Light> }
struct Corner {
    @builtin(position) @invariant at: vec4f,
    @location(2) @interpolate(linear, centroid) uv: vec2f,
}
struct Colors { @location(0) @blend_src(0) color: vec4f, @location(0) @blend_src(1) factor: vec4f }

@id(5) override lanes = 8u;
override half = 1.5h;
override unset: u32;

@group(0) @binding(1) var<storage, read_write> scene: Scene;
@group(0) @binding(3) var<uniform> sun: Light;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;
@group(1) @binding(2) var output: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(3) var video: texture_external;
@group(2) @binding(0) var<storage> bytes: buffer<64>;
var<immediate> time: f32;
var<workgroup> tile: array<f32, 8>;

@compute @workgroup_size(lanes, 2)
fn count() { atomicAdd(&scene.count, u32(tile[0] + time + sun.position.x)); }

@vertex
fn place(@location(4) uv: vec2f) -> Corner { return Corner(vec4f(), uv); }

@fragment
fn shade(corner: Corner) -> Colors {
    return Colors(textureSample(picture, filtering, corner.uv), vec4f());
}
