//! Sampling and gathering, with exact weights where a GPU has about eight bits.

use super::Machine;
use super::collective::{ALONG_X, ALONG_Y};
use super::formula::Vector;
use super::texture::CUBE_FACES;
use crate::interpreter::image::{AddressMode, CompareFunction, FilterMode, Sampler, Texel};
use crate::interpreter::number::{F32, floor, log2};
use crate::interpreter::plan::Slot;
use crate::interpreter::resource::Resource;
use crate::ir::{Builtin, Dimension, TextureCall, Value};

/// For each face of a cube, the axis and sign of the direction that it faces, that its `u` grows in,
/// and that its `v` grows in.
static FACES: [[(usize, f64); 3]; CUBE_FACES as usize] = [
    [(0, 1.0), (2, -1.0), (1, -1.0)],
    [(0, -1.0), (2, 1.0), (1, -1.0)],
    [(1, 1.0), (0, 1.0), (2, 1.0)],
    [(1, -1.0), (0, 1.0), (2, -1.0)],
    [(2, 1.0), (0, 1.0), (1, -1.0)],
    [(2, -1.0), (0, -1.0), (1, -1.0)],
];

/// The corners that a gather gives, in its order. Bit 0 is a step along x, and bit 1 along y.
const GATHERED: [usize; 4] = [0b10, 0b11, 0b01, 0b00];
/// A bias is clamped to this, as the specification says.
const BIAS_RANGE: (f64, f64) = (-16.0, 15.99);

/// The face that a direction points at.
#[inline]
const fn face_of(direction: &Vector) -> usize {
    let [x, y, z] = [direction[0].abs(), direction[1].abs(), direction[2].abs()];
    let axis = if z >= x && z >= y {
        2
    } else {
        (y >= x) as usize
    };
    2 * axis + (direction[axis] < 0.0) as usize
}

/// Where on the plane of a face a direction points.
#[inline]
const fn project(direction: &Vector, face: usize) -> Vector {
    let [major, u, v] = FACES[face];
    let scale = 0.5 / (direction[major.0] * major.1);
    [
        0.5 + direction[u.0] * u.1 * scale,
        0.5 + direction[v.0] * v.1 * scale,
        0.0,
        0.0,
    ]
}

/// How the point on a face changes when the direction changes by `change`.
#[inline]
const fn project_gradient(direction: &Vector, change: &Vector, face: usize) -> Vector {
    let ([(major, sign), u, v], at) = (FACES[face], project(direction, face));
    let (distance, growth) = (direction[major] * sign, change[major] * sign);
    [
        (0.5 * change[u.0] * u.1 - (at[0] - 0.5) * growth) / distance,
        (0.5 * change[v.0] * v.1 - (at[1] - 0.5) * growth) / distance,
        0.0,
        0.0,
    ]
}

#[inline]
const fn wrap(mode: AddressMode, index: i64, size: u32) -> u32 {
    let size = size as i64;
    (match mode {
        AddressMode::ClampToEdge if index < 0 => 0,
        AddressMode::ClampToEdge if index < size => index,
        AddressMode::ClampToEdge => size - 1,
        AddressMode::Repeat => index.rem_euclid(size),
        AddressMode::MirrorRepeat => match index.rem_euclid(2 * size) {
            forward if forward < size => forward,
            backward => 2 * size - 1 - backward,
        },
    }) as u32
}

/// One lane's look at a texture.
struct Lookup<'a, 'r> {
    texture: &'a Resource<'r>,
    sampler: Sampler,
    /// How many axes are filtered.
    axes: usize,
    /// From 0 to 1 across the texture or face.
    position: Vector,
    offset: [i64; 3],
    /// For a cube, the layer of its first face.
    layer: u32,
    face: Option<usize>,
    reference: f64,
}

impl Lookup<'_, '_> {
    /// The texel at `index`, or whether it passes the comparison.
    #[inline]
    const fn texel(&self, level: u32, index: [i64; 3]) -> Texel {
        let (image, modes) = (&self.texture.image, self.sampler.address_modes);
        let size = image.size_at(level);
        let at = match self.face {
            Some(face) => self.on_cube(face, index, size[0]),
            None => [
                wrap(modes[0], index[0], size[0]),
                wrap(modes[1], index[1], size[1]),
                if image.is_volume {
                    wrap(modes[2], index[2], size[2])
                } else {
                    self.layer
                },
            ],
        };
        let texel = image
            .encoding
            .read(&self.texture.bytes, image.offset(level, at, 0));
        let (reference, depth) = (self.reference, F32.real(texel[0]));
        let passes = match self.sampler.compare {
            None => return texel,
            Some(CompareFunction::Never) => false,
            Some(CompareFunction::Less) => reference < depth,
            Some(CompareFunction::Equal) => reference == depth,
            Some(CompareFunction::LessEqual) => reference <= depth,
            Some(CompareFunction::Greater) => reference > depth,
            Some(CompareFunction::NotEqual) => reference != depth,
            Some(CompareFunction::GreaterEqual) => reference >= depth,
            Some(CompareFunction::Always) => true,
        };
        [F32.nearest(passes as u8 as f64); 4]
    }

    /// A texel past the edge of a face is on the next. Past a corner it is one of the two there.
    #[inline]
    const fn on_cube(&self, face: usize, index: [i64; 3], size: u32) -> [u32; 3] {
        let ([major, u, v], mut direction, texels) = (FACES[face], [0.0; 4], size as f64);
        direction[major.0] = major.1;
        direction[u.0] = u.1 * ((2.0 * index[0] as f64 + 1.0) / texels - 1.0);
        direction[v.0] = v.1 * ((2.0 * index[1] as f64 + 1.0) / texels - 1.0);
        let face = face_of(&direction);
        let [u, v, ..] = project(&direction, face);
        [
            wrap(AddressMode::ClampToEdge, (u * texels) as i64, size),
            wrap(AddressMode::ClampToEdge, (v * texels) as i64, size),
            self.layer + face as u32,
        ]
    }

    /// A corner of the cell of texels around the position, and its weight. Bit `n` of `corner` is
    /// a step along axis `n`.
    #[inline]
    const fn corner(&self, level: u32, filter: FilterMode, corner: usize) -> ([i64; 3], f64) {
        let size = self.texture.image.size_at(level);
        let (mut index, mut weight, mut axis) = ([0; 3], 1.0, 0);
        while axis < self.axes {
            let (mut at, step) = (self.position[axis] * size[axis] as f64, corner >> axis & 1);
            if let FilterMode::Linear = filter {
                at -= 0.5;
                weight *= (1.0 - step as f64 - (at - floor(at))).abs();
            }
            index[axis] = (floor(at) as i64).saturating_add(self.offset[axis] + step as i64);
            axis += 1;
        }
        (index, weight)
    }

    /// Adds `share` of one level's filtered color to `sum`.
    #[inline]
    const fn add_level(&self, sum: &mut Vector, level: u32, filter: FilterMode, share: f64) {
        let mut corner = if let FilterMode::Linear = filter {
            1 << self.axes
        } else {
            1
        };
        while corner > 0 {
            corner -= 1;
            let (index, weight) = self.corner(level, filter, corner);
            if weight * share == 0.0 {
                continue;
            }
            let (texel, mut channel) = (self.texel(level, index), 0);
            while channel < 4 {
                sum[channel] += weight * share * F32.real(texel[channel]);
                channel += 1;
            }
        }
    }

    #[inline]
    const fn filtered(&self, lod: f64) -> Vector {
        let Sampler {
            magnify,
            minify,
            mipmap,
            lod_range: (least, most),
            ..
        } = self.sampler;
        let lod = lod.max(least as f64).min(most as f64);
        let filter = if lod > 0.0 { minify } else { magnify };
        let lod = lod.max(0.0).min((self.texture.image.levels - 1) as f64);
        let (mut sum, lower) = ([0.0; 4], floor(lod));
        let upper_share = match mipmap {
            FilterMode::Nearest => (lod - lower > 0.5) as u8 as f64,
            FilterMode::Linear => lod - lower,
        };
        self.add_level(&mut sum, lower as u32, filter, 1.0 - upper_share);
        if upper_share > 0.0 {
            self.add_level(&mut sum, lower as u32 + 1, filter, upper_share);
        }
        sum
    }

    #[inline]
    const fn gathered(&self, channel: usize) -> Texel {
        let (mut result, mut index) = ([0; 4], 0);
        while index < 4 {
            let (corner, _) = self.corner(0, FilterMode::Linear, GATHERED[index]);
            result[index] = self.texel(0, corner)[channel];
            index += 1;
        }
        result
    }

    /// The square of how many texels a change of the coordinates covers.
    #[inline]
    const fn footprint(&self, coordinates: &Vector, change: Vector) -> f64 {
        let change = match self.face {
            Some(face) => project_gradient(coordinates, &change, face),
            None => change,
        };
        let (mut sum, mut axis) = (0.0, 0);
        while axis < self.axes {
            let texels = change[axis] * self.texture.image.size[axis] as f64;
            sum += texels * texels;
            axis += 1;
        }
        sum
    }
}

impl<'r> Machine<'_, 'r> {
    #[inline]
    const fn floats(&self, frame: usize, value: Value) -> Vector {
        self.vector(frame, &self.slots[value.0 as usize], &F32)
    }

    #[inline]
    const fn lookup(
        &self,
        frame: usize,
        dimension: Dimension,
        call: &TextureCall,
    ) -> Lookup<'_, 'r> {
        let texture = &self.resources[self.handle(frame, call.texture)];
        let coordinates = self.floats(frame, call.coordinates);
        let (face, faces, axes, position) = if dimension.is_cube() {
            let face = face_of(&coordinates);
            (Some(face), CUBE_FACES, 2, project(&coordinates, face))
        } else {
            (None, 1, dimension.coordinates() as usize, coordinates)
        };
        let (layer, layers) = (
            self.integer(frame, call.layer, 0),
            texture.image.size[2] / faces,
        );
        Lookup {
            texture,
            sampler: self.resources[self.handle(frame, call.sampler)].sampler,
            axes,
            position,
            offset: [
                self.integer(frame, call.offset, 0),
                self.integer(frame, call.offset, 1),
                self.integer(frame, call.offset, 2),
            ],
            layer: wrap(AddressMode::ClampToEdge, layer, layers) * faces,
            face,
            reference: self.floats(frame, call.reference)[0],
        }
    }

    /// How the coordinates change along an axis of the screen: as `given`, or else across the quad.
    #[inline]
    const fn gradient(
        &self,
        frame: usize,
        call: &TextureCall,
        given: Value,
        axis: usize,
    ) -> Vector {
        let (mut gradient, mut index) = (self.floats(frame, given), 0);
        let coordinates = &self.slots[call.coordinates.0 as usize];
        while given.0 == Value::NONE.0 && index < coordinates.len {
            gradient[index] = self.slope(frame, coordinates.at + index, axis, false);
            index += 1;
        }
        gradient
    }

    #[inline]
    pub(super) const fn sample(
        &mut self,
        frame: usize,
        builtin: Builtin,
        dimension: Dimension,
        call: &TextureCall,
        slot: &Slot,
    ) {
        let mut lookup = self.lookup(frame, dimension, call);
        let lod = match builtin {
            Builtin::TextureGather | Builtin::TextureGatherCompare => {
                let texel = lookup.gathered(self.integer(frame, call.component, 0) as usize % 4);
                return self.put_texel(frame, slot, &texel);
            }
            Builtin::TextureSampleBaseClampToEdge => {
                lookup.sampler.address_modes = [AddressMode::ClampToEdge; 3];
                lookup.sampler.lod_range = (0.0, 0.0);
                0.0
            }
            Builtin::TextureSampleCompareLevel => 0.0,
            Builtin::TextureSampleLevel if self.number(call.level).is_float => {
                self.floats(frame, call.level)[0]
            }
            Builtin::TextureSampleLevel => self.integer(frame, call.level, 0) as f64,
            _ => {
                let at = self.floats(frame, call.coordinates);
                let x = lookup.footprint(&at, self.gradient(frame, call, call.ddx, ALONG_X));
                let y = lookup.footprint(&at, self.gradient(frame, call, call.ddy, ALONG_Y));
                let bias = self.floats(frame, call.bias)[0].clamp(BIAS_RANGE.0, BIAS_RANGE.1);
                0.5 * log2(x.max(y)) + bias
            }
        };
        let color = lookup.filtered(lod);
        self.put_vector(frame, slot, &F32, &color);
    }
}
