// The entry point of a filter that computes each pixel on its own. The filter supplies
// `fn shade(pixel: vec2i) -> vec4f`.

import family::shade;

@group(0) @binding(0) var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(16, 8)
public fn main(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(output)) {
        textureStore(output, id.xy, shade(vec2i(id.xy)));
    }
}
