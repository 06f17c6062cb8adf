// feDiffuseLighting: Lambert's law. The result is opaque.

import shared::lighting::params;
public import shared::lighting::main;

fn reflected(normal: vec3f, to_light: vec3f, color: vec3f) -> vec4f {
    return vec4f(saturate(params.reflectance * dot(normal, to_light) * color), 1.0);
}
