// The weight of the second corner, in sixteenths, along a row of four pixels. That corner is twice as
// far away as the others, which only the first entry point sees.
@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1) * 4 - 1, f32(corner >> 1) * 4 - 1, 0, 1) * f32(1 + (corner & 1));
}

@fragment
fn perspective(@builtin(barycentric) weights: vec3f) -> @location(0) u32 { return u32(round(weights.y * 16)); }

@fragment
fn linear(@builtin(barycentric_no_perspective) weights: vec3f) -> @location(0) u32 { return u32(round(weights.y * 16)); }
