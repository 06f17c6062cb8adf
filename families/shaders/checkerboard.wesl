// A checkerboard over the whole target, as editors draw behind transparent images.

import shared::quad::quad_vertex;

struct Params {
    // Premultiplied. The cell whose top left corner is `origin` has the even colour.
    even: vec4f,
    odd: vec4f,
    origin: vec2i,
    // In pixels, and at least 1.
    cell_size: vec2i,
}

@group(0) @binding(0) var<uniform> params: Params;

@vertex
fn vs_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return quad_vertex(mat3x2f(2, 0, 0, -2, -1, 1), index);
}

@fragment
fn fs_main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let offset = vec2i(position.xy) - params.origin;
    // Division truncates, so negative offsets are reflected first, which flips the parity.
    let behind = offset >> vec2(31);
    let cell = ((offset ^ behind) / params.cell_size) ^ behind;
    return select(params.even, params.odd, ((cell.x ^ cell.y) & 1) == 1);
}
