var<immediate> alpha: f32;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) tint: vec4f,
}

@vertex
fn place(@location(0) at: vec2f, @location(1) tint: vec4f) -> Corner {
    return Corner(vec4(at, 0, 1), tint);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    return vec4(corner.tint.rgb, alpha);
}
