// The entry point of a filter with 8-bit output. The filter supplies
// `fn shade(pixel: vec2i) -> vec4u`, each channel from 0 to 255.

import family::shade;

@group(0) @binding(0) var output: texture_storage_2d<rgba8unorm, write>;

// `a / b` to the nearest integer, halves up. Integers round alike on every GPU and on the host.
fn divide_rounding(a: vec3u, b: u32) -> vec3u {
    return (a + b / 2) / max(b, 1);
}

@compute @workgroup_size(16, 8)
public fn main(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(output)) {
        textureStore(output, id.xy, vec4f(shade(vec2i(id.xy))) / 255.0);
    }
}
