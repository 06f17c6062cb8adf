// Writes a path's coverage to every channel, for use as a clip or a mask. Clips nest by drawing
// each with the one before as its `clip_mask`.

import shared::coverage::{Shape, coverage, shape_vertex, to_path};

@group(0) @binding(0) var<uniform> params: Shape;

@vertex
fn vs_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return shape_vertex(params, index);
}

@fragment
fn fs_main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4(coverage(params, position.xy, to_path(params, position.xy)));
}
