// A pixel of an image that is transparent black outside its bounds. A negative coordinate
// converts to a huge one, so one comparison covers both sides.
fn load(image: texture_2d<f32>, pixel: vec2i) -> vec4f {
    let inside = all(vec2u(pixel) < textureDimensions(image));
    return select(vec4f(), textureLoad(image, select(vec2(0), pixel, inside), 0), inside);
}
