import constants::MAX_LIGHTS;

struct Lights { directions: array<vec4f, MAX_LIGHTS> }
@group(1) @binding(0) var<uniform> lights: Lights;

fn lambert(normal: vec3f) -> f32 {
    var sum = package::AMBIENT;
    for (var i = 0; i < MAX_LIGHTS; i++) {
        sum += max(dot(normal, lights.directions[i].xyz), 0);
    }
    return sum;
}
