// Decodes straight sRGB (IEC 61966-2-1) in [0, 1] to linear light.
fn srgb_to_linear(color: vec3f) -> vec3f {
    let curve = pow((color + 0.055) / 1.055, vec3f(2.4));
    return select(curve, color / 12.92, color <= vec3f(0.04045));
}
