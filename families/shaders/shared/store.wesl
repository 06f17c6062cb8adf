// The output of a filter whose invocations each compute a run of pixels.

@group(0) @binding(0) var output: texture_storage_2d<rgba16float, write>;

// The last run of a row or column may reach past the image.
fn in_output(pixel: vec2i) -> bool {
    return all(vec2u(pixel) < textureDimensions(output));
}

fn store(pixel: vec2i, color: vec4f) {
    if in_output(pixel) {
        textureStore(output, pixel, color);
    }
}
