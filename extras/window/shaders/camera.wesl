struct Camera {
    view_projection: mat4x4f,
    eye: vec3f,
    seconds: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
