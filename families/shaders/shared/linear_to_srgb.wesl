// Encodes straight linear light in [0, 1] as sRGB (IEC 61966-2-1).
fn linear_to_srgb(color: vec3f) -> vec3f {
    let knee = vec3f(0.0031308);
    let curve = 1.055 * pow(max(color, knee), vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, color * 12.92, color <= knee);
}
