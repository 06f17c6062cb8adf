// Fills a path with a colour, a pattern or a gradient. The output is premultiplied.

import shared::coverage::{Shape, coverage, shape_vertex, to_path};
import shared::gradient::{Gradient, gradient_color};

const PATTERN = 1u;
const GRADIENT = 2u;

struct Paint {
    // Premultiplied. It multiplies a pattern or a gradient, and so carries their opacity.
    color: vec4f,
    // The path's coordinates to texture coordinates.
    to_pattern_x: vec2f,
    to_pattern_y: vec2f,
    to_pattern_origin: vec2f,
    kind: u32,
    gradient: u32,
}

struct Fill {
    shape: Shape,
    paint: Paint,
}

// The plain entry points draw `params`, and the batch ones an element of `instances` each.
@group(0) @binding(0) var<uniform> params: Fill;
@group(0) @binding(4) var<storage> instances: array<Fill>;
@group(0) @binding(5) var<storage> gradients: array<Gradient>;
// Premultiplied. The sampler's address mode does the tiling.
@group(0) @binding(6) var pattern: texture_2d<f32>;
@group(0) @binding(7) var pattern_sampler: sampler;

fn shade(fill: Fill, position: vec2f) -> vec4f {
    let point = to_path(fill.shape, position);
    let covered = coverage(fill.shape, position, point);
    var color = fill.paint.color * covered;
    if covered > 0 {
        if fill.paint.kind == PATTERN {
            let paint = fill.paint;
            let to_pattern = mat3x2f(paint.to_pattern_x, paint.to_pattern_y, paint.to_pattern_origin);
            let uv = to_pattern * vec3(point, 1);
            color *= textureSampleLevel(pattern, pattern_sampler, uv, 0);
        } else if fill.paint.kind == GRADIENT {
            color *= gradient_color(fill.paint.gradient, point);
        }
    }
    return color;
}

@vertex
fn vs_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return shape_vertex(params.shape, index);
}

@fragment
fn fs_main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return shade(params, position.xy);
}

struct BatchVertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) instance: u32,
}

@vertex
fn vs_batch(
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) instance: u32,
) -> BatchVertex {
    return BatchVertex(shape_vertex(instances[instance].shape, index), instance);
}

@fragment
fn fs_batch(vertex: BatchVertex) -> @location(0) vec4f {
    return shade(instances[vertex.instance], vertex.position.xy);
}
