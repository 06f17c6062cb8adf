// feSpecularLighting: the Blinn-Phong highlight, seen from straight above. The result is
// premultiplied, with its brightest channel as alpha.

import shared::lighting::{params, unit};
import shared::power::power;
public import shared::lighting::main;

fn reflected(normal: vec3f, to_light: vec3f, color: vec3f) -> vec4f {
    let halfway = unit(to_light + vec3f(0.0, 0.0, 1.0));
    let highlight = power(dot(normal, halfway), params.specular_exponent);
    let lit = saturate(params.reflectance * highlight * color);
    return vec4f(lit, max(lit.r, max(lit.g, lit.b)));
}
