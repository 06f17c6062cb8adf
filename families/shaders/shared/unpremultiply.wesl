// Premultiplied to straight alpha. A transparent pixel is black.
fn unpremultiply(color: vec4f) -> vec4f {
    if color.a <= 0.0 {
        return vec4f();
    }
    // Division on a GPU is approximate, and a full channel has to come out as exactly 1.
    let straight = select(color.rgb / color.a, vec3f(1.0), color.rgb >= color.aaa);
    return vec4f(saturate(straight), color.a);
}
