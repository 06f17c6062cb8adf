// The 16 blend modes of Compositing and Blending 1, numbered as `BlendMode` numbers them.
// `s` is the source and `b` the backdrop, both straight.

fn screen(s: vec3f, b: vec3f) -> vec3f {
    return s + b - s * b;
}

fn hard_light(s: vec3f, b: vec3f) -> vec3f {
    return select(screen(2.0 * s - 1.0, b), 2.0 * s * b, s <= vec3f(0.5));
}

fn soft_light(s: vec3f, b: vec3f) -> vec3f {
    let lifted = select(sqrt(b), ((16.0 * b - 12.0) * b + 4.0) * b, b <= vec3f(0.25));
    return b + (2.0 * s - 1.0) * select(lifted - b, b - b * b, s <= vec3f(0.5));
}

// The floor under the divisor gives both special cases: 0 where `b` is 0, else 1 where `s` is 1.
fn color_dodge(s: vec3f, b: vec3f) -> vec3f {
    return min(b / max(1.0 - s, vec3f(1e-20)), vec3f(1.0));
}

fn luminosity(color: vec3f) -> f32 {
    return dot(color, vec3f(0.3, 0.59, 0.11));
}

// The least and the greatest channel.
fn extremes(color: vec3f) -> vec2f {
    return vec2f(min(color.r, min(color.g, color.b)), max(color.r, max(color.g, color.b)));
}

// `color` with the luminosity of `model`, pulled towards grey until it is within [0, 1].
fn with_luminosity(color: vec3f, model: vec3f) -> vec3f {
    let grey = luminosity(model);
    let chroma = color - luminosity(color);
    let room = vec2f(grey, 1.0 - grey) / max(abs(extremes(chroma)), vec2f(1e-20));
    return grey + chroma * saturate(min(room.x, room.y));
}

// `color` with the saturation of `model`.
fn with_saturation(color: vec3f, model: vec3f) -> vec3f {
    let own = extremes(color);
    let wanted = extremes(model);
    return (color - own.x) / max(own.y - own.x, 1e-20) * (wanted.y - wanted.x);
}

fn mix_colors(mode: u32, s: vec3f, b: vec3f) -> vec3f {
    switch mode {
        case 1: { return s * b; }                                     // multiply
        case 2: { return screen(s, b); }
        case 3: { return hard_light(b, s); }                          // overlay
        case 4: { return min(s, b); }                                 // darken
        case 5: { return max(s, b); }                                 // lighten
        case 6: { return color_dodge(s, b); }
        case 7: { return 1.0 - color_dodge(1.0 - s, 1.0 - b); }       // color-burn
        case 8: { return hard_light(s, b); }
        case 9: { return soft_light(s, b); }
        case 10: { return abs(s - b); }                               // difference
        case 11: { return s + b - 2.0 * s * b; }                      // exclusion
        case 12: { return with_luminosity(with_saturation(s, b), b); } // hue
        case 13: { return with_luminosity(with_saturation(b, s), b); } // saturation
        case 14: { return with_luminosity(s, b); }                    // color
        case 15: { return with_luminosity(b, s); }                    // luminosity
        default: { return s; }                                        // normal
    }
}
