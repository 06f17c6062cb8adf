// Change a number and save: the window follows.

const SUN = vec3(1.0, 0.95, 0.85);
const SKY = vec3(0.10, 0.13, 0.20);
const TO_SUN = normalize(vec3(0.5, 0.8, 0.3));
const SHININESS = 40.0;

/// What a surface of this colour sends towards the eye.
fn shade(color: vec3f, normal: vec3f, to_eye: vec3f) -> vec3f {
    let facing = saturate(dot(normal, TO_SUN));
    let gleam = pow(saturate(dot(normal, normalize(TO_SUN + to_eye))), SHININESS);
    return color * SKY + (color + gleam) * facing * SUN;
}
