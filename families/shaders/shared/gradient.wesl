// The linear and radial gradients of SVG 2. The module that includes this declares `gradients`, an
// array of `Gradient`.

import family::gradients;

const LINEAR = 0u;
const RADIAL = 1u;
const REPEAT = 1u;
const REFLECT = 2u;
const MAX_STOPS = 16u;

struct Stop {
    // Straight alpha.
    color: vec4f,
    offset: f32,
}

struct Gradient {
    // From the path's coordinates to a space where the gradient starts at the origin. A linear
    // gradient ends at x = 1, and a radial or focal one on a circle of radius 1.
    to_unit_x: vec2f,
    to_unit_y: vec2f,
    to_unit_origin: vec2f,
    // The centre of a focal gradient's end circle, and the radius of its start circle.
    center: vec2f,
    start_radius: f32,
    kind: u32,
    spread: u32,
    stop_count: u32,
    stops: array<Stop, MAX_STOPS>,
}

// The largest t whose circle, between the start circle at 0 and the end circle at 1, passes through
// `point` with a radius that is not negative. The second component is 0 if there is none.
fn focal_offset(point: vec2f, center: vec2f, start_radius: f32) -> vec2f {
    // |point - t center| = start_radius + t growth, squared, is a t^2 - 2 b t + c = 0.
    let growth = 1 - start_radius;
    let a = dot(center, center) - growth * growth;
    let b = dot(point, center) + start_radius * growth;
    let c = dot(point, point) - start_radius * start_radius;
    let discriminant = b * b - a * c;
    if discriminant < 0 {
        return vec2f();
    }
    // This form of the roots stays accurate as the circles come to touch and `a` vanishes.
    let q = b + select(1f, -1f, b < 0) * sqrt(discriminant);
    let divisors = vec2(a, q);
    let defined = abs(divisors) > vec2(1e-12);
    let roots = vec2(q, c) / select(vec2(1f), divisors, defined);
    let valid = defined & (start_radius + roots * growth >= vec2f());
    let candidates = select(vec2(-1e30f), roots, valid);
    return vec2(max(candidates.x, candidates.y), f32(any(valid)));
}

// The premultiplied colour of gradient `index` at `point`, in the path's coordinates.
fn gradient_color(index: u32, point: vec2f) -> vec4f {
    let gradient = &gradients[index];
    let to_unit = mat3x2f(gradient.to_unit_x, gradient.to_unit_y, gradient.to_unit_origin);
    let unit = to_unit * vec3(point, 1);
    var t = unit.x;
    if gradient.kind == RADIAL {
        t = length(unit);
    } else if gradient.kind != LINEAR {
        let found = focal_offset(unit, gradient.center, gradient.start_radius);
        if found.y == 0 {
            return vec4f();
        }
        t = found.x;
    }
    if gradient.spread == REPEAT {
        t = fract(t);
    } else if gradient.spread == REFLECT {
        t = abs(t - 2 * round(0.5 * t));
    }

    // Find the stops on either side. Before the first and after the last, the two are the same.
    let count = min(gradient.stop_count, MAX_STOPS);
    var passed = 0u;
    for (var stop = 0u; stop < count; stop++) {
        passed += u32(gradient.stops[stop].offset <= t);
    }
    let before = gradient.stops[max(passed, 1) - 1];
    let after = gradient.stops[min(passed, count - 1)];
    let share = saturate((t - before.offset) / max(after.offset - before.offset, 1e-8));
    let color = before.color + (after.color - before.color) * share;
    return vec4(color.rgb * color.a, color.a);
}
