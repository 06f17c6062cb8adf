// Draws an image under an affine transform.
//
// The output is premultiplied and always goes through source-over blending. A blend mode only
// changes the source colour, as Compositing and Blending 1 describes it.

import shared::blend_modes::mix_colors;
import shared::load::load;
import shared::quad::quad_vertex;
import shared::unpremultiply::unpremultiply;

const NEAREST = 0u;
const PIXELATED = 2u;

struct Params {
    quad_x: vec2f,
    quad_y: vec2f,
    quad_origin: vec2f,
    // Target pixels to image texels.
    to_image_x: vec2f,
    to_image_y: vec2f,
    to_image_origin: vec2f,
    // A mask texel is worth its dot product with these. All zero: there is no mask.
    mask_weights: vec4f,
    // The length in target pixels of a texel's sides.
    pixels_per_texel: vec2f,
    // The whole number of times that pixelated sampling repeats each texel.
    repeats: vec2f,
    size: vec2f,
    opacity: f32,
    sampling: u32,
    blend_mode: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
// Premultiplied.
@group(0) @binding(1) var image: texture_2d<f32>;
// Must magnify and minify linearly.
@group(0) @binding(2) var image_sampler: sampler;
// These two line up with the target, and are transparent beyond their edges.
@group(0) @binding(3) var mask: texture_2d<f32>;
@group(0) @binding(4) var backdrop: texture_2d<f32>;

@vertex
fn vs_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return quad_vertex(mat3x2f(params.quad_x, params.quad_y, params.quad_origin), index);
}

// The image at `point`, in texels, with its edge texels continued outwards.
fn resample(point: vec2f) -> vec4f {
    var center = point;
    if params.sampling == PIXELATED {
        // Filter the image as if it had been enlarged by repeating its texels.
        let enlarged = point * params.repeats - 0.5;
        let before = floor(enlarged);
        let first = floor((before + 0.5) / params.repeats);
        let second = floor((before + 1.5) / params.repeats);
        center = first + (second - first) * (enlarged - before) + 0.5;
    }
    center = clamp(center, vec2(0.5), params.size - 0.5);
    if params.sampling == NEAREST {
        return load(image, vec2i(center));
    }
    return textureSampleLevel(image, image_sampler, center / vec2f(textureDimensions(image)), 0);
}

@fragment
fn fs_main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let to_image = mat3x2f(params.to_image_x, params.to_image_y, params.to_image_origin);
    let point = to_image * vec3(position.xy, 1);
    var color = resample(point);

    let pixel = vec2i(position.xy);
    if params.blend_mode != 0 {
        let below = load(backdrop, pixel);
        let blended = mix_colors(params.blend_mode, unpremultiply(color).rgb, unpremultiply(below).rgb);
        color = vec4(mix(color.rgb, blended * color.a, below.a), color.a);
    }
    if any(params.mask_weights != vec4(0)) {
        color *= dot(load(mask, pixel), params.mask_weights);
    }

    // The share of the pixel that lies between each pair of the image's edges.
    let between = saturate(point * params.pixels_per_texel + 0.5)
        - saturate((point - params.size) * params.pixels_per_texel + 0.5);
    return color * (between.x * between.y * params.opacity);
}
