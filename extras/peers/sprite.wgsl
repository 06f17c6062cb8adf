struct Params {
    offset: vec2f,
    scale: f32,
    // wgsl_to_wgpu adds no padding to the structs that it writes for bytemuck.
    unused: f32,
    tint: vec4f,
}

struct Vertex {
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
}

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var filtering: sampler;

@vertex
fn place(vertex: Vertex) -> Corner {
    return Corner(vec4(vertex.position * params.scale + params.offset, 0.0, 1.0), vertex.uv);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    return textureSample(picture, filtering, corner.uv) * params.tint;
}
