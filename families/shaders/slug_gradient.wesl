// Fills a path with one gradient, held in a uniform. The output is premultiplied.

import shared::coverage::{Shape, coverage, shape_vertex, to_path};
import shared::gradient::{Gradient, gradient_color};

@group(0) @binding(0) var<uniform> params: Shape;
@group(0) @binding(4) var<uniform> gradients: array<Gradient, 1>;

@vertex
fn vs_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return shape_vertex(params, index);
}

@fragment
fn fs_main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = to_path(params, position.xy);
    let covered = coverage(params, position.xy, point);
    if covered == 0 {
        return vec4f();
    }
    return gradient_color(0, point) * covered;
}
