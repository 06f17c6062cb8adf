// `pixel` modulo `size`, never negative.
fn wrap(pixel: vec2i, size: vec2i) -> vec2i {
    // `%` sees no negative operand: Vulkan drivers disagree on what that gives.
    let negative = pixel < vec2i();
    let rest = select(pixel, ~pixel, negative) % size;
    return select(rest, size - 1 - rest, negative);
}
