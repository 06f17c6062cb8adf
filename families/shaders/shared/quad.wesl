// The two triangles that every drawing family rasterises: draw six vertices, with no vertex buffer.
//
// Buffers hold each transform as three vectors, since wgpu on OpenGL reads a `mat3x2f` in a uniform
// with columns of 16 bytes.

// `quad` takes the unit square to clip space.
fn quad_vertex(quad: mat3x2f, index: u32) -> vec4f {
    // Bit `index` of each mask is a coordinate of (0,0) (1,0) (0,1) (0,1) (1,0) (1,1).
    let corner = (vec2(0x32u, 0x2cu) >> vec2(index)) & vec2(1u);
    return vec4(quad * vec3(vec2f(corner), 1), 0, 1);
}
