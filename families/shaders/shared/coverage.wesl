// How much of a pixel a clipped path covers.
//
// The method is Eric Lengyel's Slug: "GPU-Centered Font Rendering Directly from Glyph Outlines",
// Journal of Computer Graphics Techniques 6(2), 2017. Two perpendicular rays leave the pixel's
// centre, and each sums the fractional crossings of the curves in its band. Only the side of the
// ray on which each control point lies decides whether a curve counts, so rounding can neither
// drop nor double a crossing where two curves meet.
//
// Two things differ from the paper. The host cuts curves at their extremes, so that a curve
// crosses a ray at most once. And a crossing is weighed by the area that its tangent cuts off the
// pixel, which keeps diagonal edges as smooth as upright ones.

import package::load::load;
import package::quad::quad_vertex;

// A quadratic curve that is monotonic in x and in y. Rays run along +x: the curves of a vertical
// band are stored with x and y exchanged.
struct Curve {
    start: vec2f,
    end: vec2f,
    control: vec2f,
}

// The curves `first..end`, ordered by their largest x, descending.
struct Band {
    first: u32,
    end: u32,
}

struct Shape {
    quad_x: vec2f,
    quad_y: vec2f,
    quad_origin: vec2f,
    // Target pixels to the path's own coordinates.
    to_path_x: vec2f,
    to_path_y: vec2f,
    to_path_origin: vec2f,
    // Left, top, right and bottom, in target pixels.
    clip_rect: vec4f,
    // The length in target pixels of a unit along each of the path's axes.
    pixels_per_unit: vec2f,
    band_origin: vec2f,
    bands_per_unit: vec2f,
    // The number of vertical bands (x) and of horizontal bands (y).
    band_counts: vec2u,
    // The vertical bands come first.
    first_band: u32,
    even_odd: u32,
    binary: u32,
    masked: u32,
}

@group(0) @binding(1) var<storage> curves: array<Curve>;
@group(0) @binding(2) var<storage> bands: array<Band>;
// Its red channel is the coverage of the enclosing clips.
@group(0) @binding(3) var clip_mask: texture_2d<f32>;

const TINY = 1e-18;

fn shape_vertex(shape: Shape, index: u32) -> vec4f {
    return quad_vertex(mat3x2f(shape.quad_x, shape.quad_y, shape.quad_origin), index);
}

fn to_path(shape: Shape, position: vec2f) -> vec2f {
    return mat3x2f(shape.to_path_x, shape.to_path_y, shape.to_path_origin) * vec3(position, 1);
}

// Returns the winding number averaged over the pixel, and the trust that it deserves: zero if no
// edge is near, and highest if one passes squarely through the centre.
fn cast_ray(band_index: u32, origin: vec2f, pixels_per_unit: vec2f, binary: bool) -> vec2f {
    let band = bands[band_index];
    let end = min(band.end, arrayLength(&curves));
    var winding = 0f;
    var trust = 0f;
    for (var index = band.first; index < end; index++) {
        // From here on, coordinates are in pixels from the ray's origin.
        let p0 = (curves[index].start - origin) * pixels_per_unit;
        let p2 = (curves[index].end - origin) * pixels_per_unit;
        if max(p0.x, p2.x) < -1 {
            break;
        }
        var crossing = f32(p2.y > 0) - f32(p0.y > 0);
        if crossing != 0 && min(p0.x, p2.x) < 1 {
            let p1 = (curves[index].control - origin) * pixels_per_unit;
            // The ends straddle the ray and the curve is monotonic, so neither sum can cancel.
            let rise = sqrt(p1.y * p1.y + abs(p0.y * p2.y));
            let t = abs(p0.y) / max(abs(p1.y - p0.y) + rise, TINY);
            // Unlike `mix`, this is exact on an upright edge.
            let early = p0.x + (p1.x - p0.x) * t;
            let late = p1.x + (p2.x - p1.x) * t;
            let x = early + (late - early) * t;

            // The tangent cuts a triangle or a trapezium off the side of the pixel that x is on.
            let slant = abs(late - early) / max(rise, TINY);
            let run = min(slant, 1);
            let depth = select(max(0.5 + 0.5 * run - abs(x), 0), 0, binary);
            let corner = min(depth, run);
            let cut = depth - corner + corner * corner / max(2 * run, TINY);
            crossing *= select(cut, 1 - cut, x > 0);

            let grazing = 1 + min(slant * slant, 1e6);
            trust = max(trust, depth / (grazing * grazing));
        }
        winding += crossing;
    }
    return vec2(winding, trust);
}

fn clip_coverage(shape: Shape, position: vec2f) -> f32 {
    let between = saturate(position - shape.clip_rect.xy + 0.5)
        - saturate(position - shape.clip_rect.zw + 0.5);
    var coverage = between.x * between.y;
    if shape.masked != 0 {
        coverage *= load(clip_mask, vec2i(position)).r;
    }
    return coverage;
}

// `position` is the pixel's centre on the target, and `point` the same in the path's coordinates.
fn coverage(shape: Shape, position: vec2f, point: vec2f) -> f32 {
    let clip = clip_coverage(shape, position);
    if clip == 0 {
        return 0;
    }
    // The conversion takes negative values to zero.
    let cell = vec2u((point - shape.band_origin) * shape.bands_per_unit);
    let band = min(cell, shape.band_counts - 1) + shape.first_band;
    let binary = shape.binary != 0;
    let across = cast_ray(band.y + shape.band_counts.x, point, shape.pixels_per_unit, binary);
    var down = across;
    if !binary {
        down = cast_ray(band.x, point.yx, shape.pixels_per_unit.yx, false);
    }

    var windings = vec2(across.x, down.x);
    if shape.even_odd != 0 {
        windings -= 2 * round(0.5 * windings);
    }
    let inside = min(abs(windings), vec2(1));
    // With no edge near, the rays agree, and the first one's answer stands.
    let share = select(down.y / max(across.y + down.y, TINY), 1, across.y == 0 && down.y > 0);
    return mix(inside.x, inside.y, share) * clip;
}
