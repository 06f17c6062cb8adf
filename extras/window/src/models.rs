//! What is drawn: one cube, where its copies stand, and its texture.

use bytemuck::NoUninit;
use glam::{Vec2, Vec3, vec2, vec3};

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct Instance {
    pub centre: Vec3,
    pub tint: [u8; 4],
}

pub const SKIN_SIDE: u32 = 4;

pub fn cube() -> Vec<Vertex> {
    let face = |normal: Vec3| {
        let across = vec3(normal.y, normal.z, normal.x);
        [0_u8, 1, 3, 0, 3, 2].map(|corner| {
            let uv = vec2((corner % 2).into(), (corner / 2).into());
            let position =
                normal / 2.0 + across * (uv.x - 0.5) + normal.cross(across) * (uv.y - 0.5);
            Vertex {
                position,
                normal,
                uv,
            }
        })
    };
    Vec3::AXES
        .into_iter()
        .flat_map(|axis| [face(axis), face(-axis)])
        .flatten()
        .collect()
}

pub fn grid() -> Vec<Instance> {
    const SIDE: u8 = 5;
    let place = |index: u8| f32::from(index) * 2.0 - f32::from(SIDE - 1);
    let instance = |(x, z)| Instance {
        centre: vec3(place(x), 0.0, place(z)),
        tint: [40 + 50 * x, 120, 40 + 50 * z, 255],
    };
    (0..SIDE * SIDE)
        .map(|it| (it % SIDE, it / SIDE))
        .map(instance)
        .collect()
}

/// A chequered square, in RGBA.
pub fn skin() -> Vec<u8> {
    let grey = |texel: u32| [255, 150][(texel + texel / SKIN_SIDE) as usize % 2];
    (0..SKIN_SIDE * SKIN_SIDE)
        .flat_map(|texel| [grey(texel); 4])
        .collect()
}
