import package::camera::camera;
import package::light::shade;

@group(1) @binding(0) var skin: texture_2d<f32>;
@group(1) @binding(1) var skin_sampler: sampler;

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) tint: vec3f,
}

fn turn(angle: f32) -> mat3x3f {
    return mat3x3(cos(angle), 0, -sin(angle), 0, 1, 0, sin(angle), 0, cos(angle));
}

@vertex
fn place(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) centre: vec3f,
    @location(4) tint: vec4f,
) -> Surface {
    let phase = camera.seconds + length(centre) * 0.5;
    let world = centre + turn(phase) * position + vec3(0, 0.4 * sin(phase), 0);
    return Surface(camera.view_projection * vec4(world, 1), world, turn(phase) * normal, uv, tint.rgb);
}

@fragment
fn paint(surface: Surface) -> @location(0) vec4f {
    let color = textureSample(skin, skin_sampler, surface.uv).rgb * surface.tint;
    return vec4(shade(color, normalize(surface.normal), normalize(camera.eye - surface.world)), 1);
}
