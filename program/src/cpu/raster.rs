//! Draws triangles by WebGPU's rules, with the interpreter for both stages.

use wgsl_const::interpreter::{Component, Io, Run, decode_texels, encode_texels};
use wgsl_const::reflect::{Builtin, EntryPoint, Interpolation, TexelFormat, TypeKind};

use super::found;
use crate::Blend;
use crate::error::{Result, ensure, error};
use crate::graph::Triangles;

/// Corners are rounded to this fraction of a pixel, as most GPUs round them.
const SUBPIXELS: i128 = 256;
/// The greatest coordinate in subpixels, so that areas cannot overflow.
const FARTHEST: i128 = 1 << 56;
/// The pixels of a quad, from its top left one.
const QUAD: [[u32; 2]; 4] = [[0, 0], [1, 0], [0, 1], [1, 1]];

pub struct Target<'a> {
    pub size: [u32; 2],
    pub format: TexelFormat,
    pub texels: &'a mut [u8],
}

pub fn draw(
    [mut vertex, mut fragment]: [Run<'_>; 2],
    entry: EntryPoint<'_>,
    triangles: &Triangles,
    mut target: Target<'_>,
) -> Result<()> {
    for instance in 0..triangles.instances {
        for first in triangles
            .vertices
            .clone()
            .step_by(3)
            .take(triangles.vertices.len() / 3)
        {
            let [a, b, c] = [0, 1, 2].map(|corner| {
                vertex
                    .vertex(
                        &Io::new()
                            .with_builtin(Builtin::VertexIndex, [first + corner])
                            .with_builtin(Builtin::InstanceIndex, [instance]),
                    )
                    .map_err(found)
            });
            let triangle = Triangle::new([a?, b?, c?], target.size)?;
            let quads = triangle.quads(target.size);
            // The quads run as one image, side by side.
            let pixel = |[x, y]: [u32; 2]| {
                [
                    quads[x as usize / 2][0] + x % 2,
                    quads[x as usize / 2][1] + y,
                ]
            };
            let inputs = |place| triangle.inputs(entry, pixel(place));
            let outputs = |place, outputs: Io| {
                if let Some(color) = numbers(&outputs, 0).filter(|_| triangle.covers(pixel(place)))
                {
                    target.blend(pixel(place), color, triangles.blend);
                }
            };
            if !quads.is_empty() {
                fragment
                    .fragments([2 * quads.len() as u32, 2], inputs, outputs)
                    .map_err(found)?;
            }
        }
    }
    Ok(())
}

/// The value at a location, and zeros after it.
fn numbers(io: &Io, location: u32) -> Option<[f64; 4]> {
    fn sized<T: Component + Into<f64>, const N: usize>(io: &Io, location: u32) -> Option<[f64; 4]> {
        let value = io.location::<T, N>(location)?;
        Some(std::array::from_fn(|index| {
            value.get(index).map_or(0.0, |&part| part.into())
        }))
    }
    fn typed<T: Component + Into<f64>>(io: &Io, location: u32) -> Option<[f64; 4]> {
        [sized::<T, 4>, sized::<T, 3>, sized::<T, 2>, sized::<T, 1>]
            .iter()
            .find_map(|get| get(io, location))
    }
    [typed::<f32>, typed::<u32>, typed::<i32>]
        .iter()
        .find_map(|get| get(io, location))
}

impl Target<'_> {
    fn blend(&mut self, [x, y]: [u32; 2], mut color: [f64; 4], blend: Blend) {
        let [width, height] = self.size.map(|side| side as usize);
        if x as usize >= width || y as usize >= height {
            return;
        }
        let bytes = self.texels.len() / (width * height);
        let texel = &mut self.texels[(y as usize * width + x as usize) * bytes..][..bytes];
        if let (Blend::Over, Some(below)) = (blend, decode_texels(self.format, texel).next()) {
            if self.format.name().ends_with("unorm") {
                color = color.map(|channel| channel.clamp(0.0, 1.0));
            }
            color = std::array::from_fn(|index| color[index] + below[index] * (1.0 - color[3]));
        }
        texel.copy_from_slice(&encode_texels(self.format, [color]));
    }
}

struct Triangle {
    outputs: [Io; 3],
    /// In subpixels, with y down.
    corners: [[i128; 2]; 3],
    depths: [f64; 3],
    inverse_ws: [f64; 3],
    /// Twice the area, positive if the corners run clockwise.
    area: i128,
}

/// Twice the area of a triangle, positive if its corners run clockwise.
fn area([ax, ay]: [i128; 2], [bx, by]: [i128; 2], [cx, cy]: [i128; 2]) -> i128 {
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}

fn weighted(weights: [f64; 3], values: [f64; 3]) -> f64 {
    weights
        .iter()
        .zip(values)
        .map(|(weight, value)| weight * value)
        .sum()
}

impl Triangle {
    fn new(outputs: [Io; 3], size: [u32; 2]) -> Result<Self> {
        let mut positions = [[0.0; 4]; 3];
        for (position, outputs) in positions.iter_mut().zip(&outputs) {
            let own: [f32; 4] = outputs
                .builtin(Builtin::Position)
                .ok_or_else(|| error!(Backend, "a vertex has no position"))?;
            ensure!(
                own[3] > 0.0,
                Backend,
                "a vertex is behind the eye, and the interpreter does not clip"
            );
            *position = own.map(f64::from);
        }
        let snapped = |share: f64, side: u32| {
            ((share * f64::from(side) * SUBPIXELS as f64).round() as i128)
                .clamp(-FARTHEST, FARTHEST)
        };
        let corners = positions.map(|[x, y, _, w]| {
            [
                snapped(0.5 + 0.5 * x / w, size[0]),
                snapped(0.5 - 0.5 * y / w, size[1]),
            ]
        });
        Ok(Self {
            outputs,
            corners,
            depths: positions.map(|[_, _, z, w]| z / w),
            inverse_ws: positions.map(|position| position[3].recip()),
            area: area(corners[0], corners[1], corners[2]),
        })
    }

    /// The edge across from each corner.
    fn edges(&self) -> [[[i128; 2]; 2]; 3] {
        [[1, 2], [2, 0], [0, 1]].map(|ends| ends.map(|corner| self.corners[corner]))
    }

    /// Twice the area between each edge and the pixel's centre.
    fn areas(&self, pixel: [u32; 2]) -> [i128; 3] {
        let centre = pixel.map(|index| i128::from(index) * SUBPIXELS + SUBPIXELS / 2);
        self.edges().map(|[from, to]| area(from, to, centre))
    }

    fn weights(&self, pixel: [u32; 2]) -> [f64; 3] {
        self.areas(pixel).map(|area| area as f64 / self.area as f64)
    }

    /// A centre on a top or left edge is inside.
    fn covers(&self, pixel: [u32; 2]) -> bool {
        let sign = self.area.signum();
        let is_inside = |([from, to], area): ([[i128; 2]; 2], i128)| {
            (
                sign * area,
                sign * (from[1] - to[1]),
                sign * (to[0] - from[0]),
            ) > (0, 0, 0)
        };
        self.edges()
            .into_iter()
            .zip(self.areas(pixel))
            .all(is_inside)
            && (0.0..=1.0).contains(&(weighted(self.weights(pixel), self.depths) as f32))
    }

    /// The top left pixels of the quads that it touches.
    fn quads(&self, size: [u32; 2]) -> Vec<[u32; 2]> {
        let [columns, rows] = [0, 1].map(|axis| {
            let [a, b, c] = self.corners.map(|corner| {
                (corner[axis] / SUBPIXELS).clamp(0, i128::from(size[axis]) - 1) as u32
            });
            (a.min(b).min(c) & !1..=a.max(b).max(c)).step_by(2)
        });
        let quads = rows.flat_map(|y| columns.clone().map(move |x| [x, y]));
        quads
            .filter(|[x, y]| {
                QUAD.iter()
                    .any(|[right, down]| self.covers([x + right, y + down]))
            })
            .collect()
    }

    fn inputs(&self, entry: EntryPoint<'_>, pixel: [u32; 2]) -> Io {
        let linear = self.weights(pixel);
        let inverse_w = weighted(linear, self.inverse_ws);
        let perspective =
            std::array::from_fn(|corner| linear[corner] * self.inverse_ws[corner] / inverse_w);
        let position = [
            f64::from(pixel[0]) + 0.5,
            f64::from(pixel[1]) + 0.5,
            weighted(linear, self.depths),
            inverse_w,
        ];
        // What is flat keeps the first corner's value.
        let mut io = (self.outputs[0].clone())
            .with_builtin(Builtin::Position, position.map(|part| part as f32))
            .with_builtin(Builtin::FrontFacing, [self.area < 0]);
        for input in entry.inputs() {
            let (location, weights) = match (input.location(), input.interpolation()) {
                (Some(location), Some((Interpolation::Perspective, _))) => (location, perspective),
                (Some(location), Some((Interpolation::Linear, _))) => (location, linear),
                _ => continue,
            };
            let corners = self
                .outputs
                .each_ref()
                .map(|outputs| numbers(outputs, location).unwrap_or_default());
            let [x, y, z, w] = std::array::from_fn(|part| {
                weighted(weights, corners.map(|corner| corner[part])) as f32
            });
            io = match input.ty().kind() {
                TypeKind::Vector { len: 2, .. } => io.with_location(location, [x, y]),
                TypeKind::Vector { len: 3, .. } => io.with_location(location, [x, y, z]),
                TypeKind::Vector { .. } => io.with_location(location, [x, y, z, w]),
                _ => io.with_location(location, [x]),
            };
        }
        io
    }
}
