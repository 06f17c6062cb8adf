struct Camera { eye: vec3f, zoom: f32 }
struct Push { gain: f32, layer: u32 }

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage> weights: array<f32>;
@group(1) @binding(0) var skin: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;
var<immediate> push: Push;

@fragment
fn paint() -> @location(0) vec4f {
    return textureSample(skin, filtering, camera.eye.xy) * weights[push.layer];
}
