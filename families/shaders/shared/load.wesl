// A pixel of an image that is transparent black outside its bounds. A negative coordinate
// converts to a huge one, so one comparison covers both sides. A compiler that guards the load
// takes the same `min`, so a driver needs it only once.
fn load(image: texture_2d<f32>, pixel: vec2i) -> vec4f {
    let size = textureDimensions(image);
    return select(vec4f(), textureLoad(image, min(vec2u(pixel), size - 1), 0), all(vec2u(pixel) < size));
}
