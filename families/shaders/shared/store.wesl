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

// The first pixel of the run of invocation `id`. A GPU is quickest when neighbouring invocations
// read neighbouring pixels, so for runs along x, each whole block of 8 by 8 is transposed.
fn run_start(id: vec2u, axis: vec2i, run: i32) -> vec2i {
    let stride = axis * (run - 1) + 1;
    let is_transposed = axis.x == 1 && in_output(vec2i(id | vec2(7)) * stride);
    let changed_bits = select(0, (id.x ^ id.y) & 7, is_transposed);
    return vec2i(id ^ vec2(changed_bits)) * stride;
}
