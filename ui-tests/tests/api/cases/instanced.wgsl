struct Corner { @location(0) position: vec2f }
struct Sprite { @location(1) position: vec3f }

@vertex
fn place(corner: Corner, sprite: Sprite) -> @builtin(position) vec4f {
    return vec4(vec3(corner.position, 0) + sprite.position, 1);
}
