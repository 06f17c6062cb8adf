// Colours a potential on a square grid, with a line at each of some levels.

@group(0) @binding(0) var<storage> potential: array<f32>;
// The sum of its squares.
@group(0) @binding(1) var<uniform> energy: f32;
@group(0) @binding(2) var picture: texture_storage_2d<rgba8unorm, write>;

const COLD = vec3(0.1, 0.3, 0.7);
const PAPER = vec3(0.98, 0.96, 0.92);
const WARM = vec3(0.8, 0.15, 0.1);
const LINES = 12;

// From -1 to 1.
fn level(pixel: vec2u) -> f32 {
    let size = textureDimensions(picture);
    let inside = min(pixel, size - 1);
    let typical = sqrt(energy / f32(arrayLength(&potential)));
    return tanh(0.4 * potential[inside.y * size.x + inside.x] / typical);
}

@compute @workgroup_size(16, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(picture)) {
        return;
    }
    let here = level(id.xy);
    let slope = length(vec2(level(id.xy + vec2(1, 0)), level(id.xy + vec2(0, 1))) - here);
    let pixels_to_line = abs(fract(here * LINES) - 0.5) / max(slope * LINES, 1e-6);
    let color = mix(PAPER, select(COLD, WARM, here > 0), abs(here));
    textureStore(picture, id.xy, vec4(color * mix(0.55, 1, saturate(pixels_to_line)), 1));
}
