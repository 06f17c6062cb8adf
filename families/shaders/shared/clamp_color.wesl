// The nearest valid premultiplied colour: alpha within [0, 1] and no channel above it.
fn clamp_color(color: vec4f) -> vec4f {
    return min(saturate(color), vec4f(saturate(color.a)));
}
