// Each pixel of a row of four picks its own texture and sampler. Texture `n` is the two texels
// 10n + 1 and 10n + 2, and past its right edge sampler 0 clamps while sampler 1 repeats.
// expect: 2 11 22 31
enable wgpu_binding_array;

@group(0) @binding(3) var textures: binding_array<texture_2d<f32>>;
@group(0) @binding(7) var samplers: binding_array<sampler, 2>;

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1) * 4 - 1, f32(corner >> 1) * 4 - 1, 0, 1);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) u32 {
    let column = u32(position.x);
    let color = textureSample(textures[column], samplers[column % 2], vec2f(1.25, 0.5));
    return u32(round(color.r * 255));
}
