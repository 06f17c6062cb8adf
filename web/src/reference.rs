//! The right pixels, computed on the CPU with no shader.

use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use crate::Picture;
use crate::cubes::{INSTANCES, Instance, SIZE, SKIN, camera};

/// A rasterizer may move a vertex by this much of a pixel, so an edge may fall on either side.
const SNAP: f32 = 1.0 / 16.0;

fn to_linear(byte: u8) -> f32 {
    match f32::from(byte) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    }
}

fn to_pixel(color: Vec3) -> [u8; 4] {
    let encode = |channel: f32| match channel {
        ..=0.003_130_8 => channel * 12.92,
        _ => 1.055 * channel.powf(1.0 / 2.4) - 0.055,
    };
    let channels = color.map(encode).extend(1.0).to_array();
    channels.map(|channel| (channel * 255.0).round() as u8)
}

/// A Gaussian in linear light, cut off at three standard deviations, with the edges repeated.
pub fn blur(source: &Picture, sigma: f32) -> Vec<[u8; 4]> {
    let [width, height] = source.size.map(|length| length as i32);
    let radius = (3.0 * sigma).ceil() as i32;
    let weight = |distance: i32| (-0.5 * (distance as f32 / sigma).powi(2)).exp();
    let total: f32 = (-radius..=radius).map(weight).sum();
    let taps = Vec::from_iter((-radius..=radius).map(|at| (at, weight(at) / total)));

    let decode = |&[r, g, b, _]: &[u8; 4]| Vec3::from([r, g, b].map(to_linear));
    let mut image = Vec::from_iter(source.pixels.iter().map(decode));
    for [across, down] in [[1, 0], [0, 1]] {
        let blurred = |index: i32| -> Vec3 {
            let tap = |&(distance, weight): &(i32, f32)| {
                let x = (index % width + across * distance).clamp(0, width - 1);
                let y = (index / width + down * distance).clamp(0, height - 1);
                image[(y * width + x) as usize] * weight
            };
            taps.iter().map(tap).sum()
        };
        image = (0..width * height).map(blurred).collect();
    }
    image.into_iter().map(to_pixel).collect()
}

/// The colors that the pixel at an index may have: those of rays through and beside its centre.
pub fn cubes() -> impl Fn(usize) -> Box<dyn Iterator<Item = [u8; 4]>> {
    let camera = camera();
    let (to_world, to_light) = (camera.view_projection.inverse(), camera.to_light);
    move |index| {
        let (x, y) = (index as u32 % SIZE, index as u32 / SIZE);
        let centre = vec2(x as f32, y as f32) + 0.5;
        let steps = [0.0, -SNAP, SNAP];
        let offsets = (steps.into_iter()).flat_map(move |x| steps.map(|y| vec2(x, y)));
        Box::new(offsets.map(move |offset| to_pixel(cast(to_world, to_light, centre + offset))))
    }
}

/// The color of the nearest cube behind a point of the picture.
fn cast(to_world: Mat4, to_light: Vec3, point: Vec2) -> Vec3 {
    let clip = (point / SIZE as f32 * 2.0 - 1.0) * vec2(1.0, -1.0);
    let [near, far] = [0.0, 1.0].map(|depth| to_world.project_point3(clip.extend(depth)));
    let direction = far - near;
    let hits = INSTANCES.iter().filter_map(|cube| {
        // The ray is inside the cube from its last entry into a pair of faces to its first exit.
        let crossings = |side: f32| (cube.centre + direction.signum() * side - near) / direction;
        let (entries, exits) = (crossings(-0.5), crossings(0.5));
        let normal = Vec3::AXES[entries.max_position()] * -direction.signum();
        let distance = entries.max_element();
        (distance < exits.min_element()).then_some((distance, normal, cube))
    });
    match hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((distance, normal, cube)) => {
            let light = 0.2 + 0.8 * normal.dot(to_light).max(0.0);
            surface(cube, normal, near + direction * distance) * light
        }
        None => Vec3::ZERO,
    }
}

/// The unlit color of a point on the face that has this normal.
fn surface(cube: &Instance, normal: Vec3, point: Vec3) -> Vec3 {
    let across = vec3(normal.y, normal.z, normal.x);
    let [column, row] = [across, normal.cross(across)].map(|axis| {
        let texel = ((point - cube.centre).dot(axis) + 0.5) * SKIN.len() as f32;
        (texel as usize).min(SKIN.len() - 1)
    });
    let [red, green, blue, _] = cube.tint.map(f32::from);
    vec3(red, green, blue) / 255.0 * to_linear(SKIN[row][column])
}
