enable f16;
struct Light { position: vec3f, color: vec3f }
struct Scene {
    viewProj: mat4x4f,
    normal: mat3x3f,
    @align(32) box: u32,
    @size(200) größe: f32,
    _pad0: vec2u,
    corners: array<vec3f, 40>,
    sun: Light,
    lamps: array<Light>,
}
struct Halves { a: f16, b: vec3h, count: atomic<u32>, rest: array<f16> }
struct Values { all: array<f32> }
struct Hit { found: bool }
struct Hits { two: array<Hit, 2> }
@group(0) @binding(0) var<storage> scene: Scene;
