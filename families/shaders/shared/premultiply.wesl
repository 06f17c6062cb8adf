// Straight to premultiplied alpha, after clamping each channel to [0, 1].
fn premultiply(color: vec4f) -> vec4f {
    let clamped = saturate(color);
    return vec4f(clamped.rgb * clamped.a, clamped.a);
}
