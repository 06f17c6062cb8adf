// What feDiffuseLighting and feSpecularLighting share: the surface that alpha describes and the
// three kinds of light. The filter supplies `fn reflected(normal, to_light, color) -> vec4f`.

import family::reflected;
import package::power::power;
import package::store::{in_output, store};

const DISTANT = 0u;
const SPOT = 2u;

struct Params {
    // A distant light's unit vector towards it, or another light's position in pixels.
    light: vec3f,
    kind: u32,
    // The unit vector along which a spot light shines.
    spot_axis: vec3f,
    spot_exponent: f32,
    color: vec3f,
    // The cosine of the limiting cone's angle, or -2 without a cone.
    cone: f32,
    surface_scale: f32,
    reflectance: f32,
    specular_exponent: f32,
}

@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var source: texture_2d<f32>;

// `normalize`, but the zero vector stays zero.
fn unit(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-30));
}

// Alpha to the left of a pixel, at it and to its right. Past the edge, the edge repeats.
fn heights(pixel: vec2i, last: vec2i) -> vec3f {
    let x = clamp(pixel.x + vec3i(-1, 0, 1), vec3i(), last.xxx);
    let y = clamp(pixel.y, 0, last.y);
    return vec3f(
        textureLoad(source, vec2i(x[0], y), 0).a,
        textureLoad(source, vec2i(x[1], y), 0).a,
        textureLoad(source, vec2i(x[2], y), 0).a,
    );
}

// All nine pairs of Sobel kernels in the specification follow one rule: a missing row or
// column has no weight, and the difference is divided by the distance that it spans.
fn surface_normal(pixel: vec2i, last: vec2i, rows: mat3x3f) -> vec3f {
    let before = vec2f(pixel > vec2i());
    let after = vec2f(pixel < last);
    let across = rows * vec3f(before.y, 2.0, after.y);
    let slope = vec2f(across.z - across.x, dot(rows[2] - rows[0], vec3f(before.x, 2.0, after.x)));
    let span = before + after;
    let factor = 2.0 / ((span.yx + 2.0) * max(span, vec2f(1.0)));
    return normalize(vec3f(-params.surface_scale * factor * slope, 1.0));
}

// How much of a spot light arrives along `ray`, which leads from the surface to the light.
fn spot_intensity(ray: vec3f, to_light: vec3f) -> f32 {
    let cosine = -dot(to_light, params.spot_axis);
    // The cone's edge fades over one pixel. The cosine changes by `rate / length(ray)` in one.
    let rate = length((params.spot_axis + cosine * to_light).xy);
    let coverage = saturate((cosine - params.cone) * length(ray) / max(rate, 1e-12) + 0.5);
    return select(0.0, coverage * power(cosine, params.spot_exponent), cosine > 0.0);
}

// An invocation lights four pixels of a column, reading each row of heights once.
@compute @workgroup_size(16, 8)
public fn main(@builtin(global_invocation_id) id: vec3u) {
    let start = vec2i(id.xy) * vec2i(1, 4);
    if !in_output(start) {
        return;
    }
    let last = vec2i(textureDimensions(source)) - 1;
    var rows = mat3x3f(vec3f(), heights(start - vec2i(0, 1), last), heights(start, last));
    for (var row = 0; row < 4; row++) {
        let pixel = start + vec2i(0, row);
        rows = mat3x3f(rows[1], rows[2], heights(pixel + vec2i(0, 1), last));
        var to_light = params.light;
        var color = params.color;
        if params.kind != DISTANT {
            let ray = params.light - vec3f(vec2f(pixel), params.surface_scale * rows[1].y);
            to_light = unit(ray);
            if params.kind == SPOT {
                color *= spot_intensity(ray, to_light);
            }
        }
        store(pixel, reflected(surface_normal(pixel, last, rows), to_light, color));
    }
}
