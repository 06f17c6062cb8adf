// Sets every pixel of an image by a draw, which unlike a clear or a copy can be gated and can
// change the format.

const VERTICES = 3u;

@group(0) @binding(0) var<uniform> color: vec4f;
@group(0) @binding(1) var source: texture_2d<f32>;

// One triangle that holds the whole target.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(select(vec2(-1f), vec2(3f), vec2(index) == vec2(1, 2)), 0, 1);
}

@fragment
fn clear() -> @location(0) vec4f {
    return color;
}

@fragment
fn copy(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(source, vec2u(position.xy), 0);
}
