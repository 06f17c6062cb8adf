// The `edgeMode` attribute.

import package::wrap::wrap;

const EDGE_NONE = 0u;
const EDGE_WRAP = 2u;

// A pixel of an image that is extended past its bounds as `edge_mode` says.
fn load_extended(image: texture_2d<f32>, pixel: vec2i, edge_mode: u32) -> vec4f {
    let size = vec2i(textureDimensions(image));
    var nearest = clamp(pixel, vec2i(), size - 1);
    if any(nearest != pixel) {
        if edge_mode == EDGE_NONE {
            return vec4f();
        }
        if edge_mode == EDGE_WRAP {
            nearest = wrap(pixel, size);
        }
    }
    return textureLoad(image, nearest, 0);
}
