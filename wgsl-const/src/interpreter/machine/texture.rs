//! The texture builtins that take no sampler.

use super::Machine;
use super::memory::{address, combine};
use crate::interpreter::finding::What;
use crate::interpreter::image::{Image, Texel};
use crate::interpreter::plan::Slot;
use crate::interpreter::settings::Fault;
use crate::ir::{Builtin, Dimension, TextureCall, TypeKind, Value};

pub(super) const CUBE_FACES: u32 = 6;

/// A coordinate, layer, level or sample that is out of range: its name, itself and the count.
type Excess = Option<(&'static str, i64, u32)>;

/// `index` clamped, as unsigned, to the last of `count`. The first that needs it is kept in `excess`.
#[inline]
const fn within(name: &'static str, index: i64, count: u32, excess: &mut Excess) -> u32 {
    if (index as u64) < count as u64 {
        return index as u32;
    }
    if excess.is_none() {
        *excess = Some((name, index, count));
    }
    count - 1
}

impl Machine<'_, '_> {
    /// The resource that a lane's texture or sampler is.
    #[inline]
    pub(super) const fn handle(&self, frame: usize, value: Value) -> usize {
        address(self.cells[frame + self.cell(value)]).0
    }

    /// A component of a lane's integer scalar or vector; 0 if there is no such.
    #[inline]
    pub(super) const fn integer(&self, frame: usize, value: Value, component: usize) -> i64 {
        let slot = &self.slots[value.0 as usize];
        if component < slot.len {
            self.number(value)
                .integer(self.cells[frame + slot.at + component])
        } else {
            0
        }
    }

    #[inline]
    pub(super) const fn put_texel(&mut self, frame: usize, slot: &Slot, texel: &Texel) {
        let mut index = 0;
        while index < slot.len {
            self.cells[frame + slot.at + index] = texel[index];
            index += 1;
        }
    }

    #[inline]
    pub(super) const fn texture(&mut self, builtin: Builtin, call: &TextureCall, slot: &Slot) {
        let TypeKind::Texture { dimension, .. } = *self.plan.kind_of(call.texture) else {
            return self.stop(What::Unsupported);
        };
        match builtin {
            Builtin::TextureLoad => each_lane!(self, |frame| self.load_texel(frame, call, slot)),
            Builtin::TextureStore => each_lane!(self, |frame| self.store_texel(frame, call)),
            Builtin::TextureDimensions
            | Builtin::TextureNumLayers
            | Builtin::TextureNumLevels
            | Builtin::TextureNumSamples => {
                each_lane!(self, |frame| self
                    .query(frame, builtin, dimension, call, slot));
            }
            _ if builtin.is_texture_atomic() => {
                each_lane!(self, |frame| self.update_texel(frame, builtin, call))
            }
            _ => each_lane!(self, |frame| self
                .sample(frame, builtin, dimension, call, slot)),
        }
    }

    #[inline]
    const fn refuse(&mut self, frame: usize, excess: Excess) {
        if let Some((name, index, count)) = excess {
            self.fault(frame, Fault::Index, What::Texel { name, index, count });
        }
    }

    #[inline]
    const fn query(
        &mut self,
        frame: usize,
        builtin: Builtin,
        dimension: Dimension,
        call: &TextureCall,
        slot: &Slot,
    ) {
        let (image, mut excess) = (
            &self.resources[self.handle(frame, call.texture)].image,
            None,
        );
        let [x, y, z] = match builtin {
            Builtin::TextureDimensions => {
                let level = self.integer(frame, call.level, 0);
                image.size_at(within("mip level", level, image.levels, &mut excess))
            }
            Builtin::TextureNumLayers if dimension.is_cube() => [image.size[2] / CUBE_FACES; 3],
            Builtin::TextureNumLayers => [image.size[2]; 3],
            Builtin::TextureNumLevels => [image.levels; 3],
            _ => [image.samples; 3],
        };
        self.put_texel(frame, slot, &[x as u64, y as u64, z as u64, 0]);
        self.refuse(frame, excess);
    }

    /// The offset of the texel that a lane's call names, after clamping.
    #[inline]
    const fn locate(
        &self,
        frame: usize,
        call: &TextureCall,
        image: &Image,
        excess: &mut Excess,
    ) -> usize {
        let level = within(
            "mip level",
            self.integer(frame, call.level, 0),
            image.levels,
            excess,
        );
        let [width, height, depth] = image.size_at(level);
        let x = within("x", self.integer(frame, call.coordinates, 0), width, excess);
        let y = within(
            "y",
            self.integer(frame, call.coordinates, 1),
            height,
            excess,
        );
        let z = if image.is_volume {
            within("z", self.integer(frame, call.coordinates, 2), depth, excess)
        } else {
            within("layer", self.integer(frame, call.layer, 0), depth, excess)
        };
        let sample = within(
            "sample",
            self.integer(frame, call.sample, 0),
            image.samples,
            excess,
        );
        image.offset(level, [x, y, z], sample)
    }

    #[inline]
    const fn load_texel(&mut self, frame: usize, call: &TextureCall, slot: &Slot) {
        let (resource, mut excess) = (self.handle(frame, call.texture), None);
        let texture = &self.resources[resource];
        let offset = self.locate(frame, call, &texture.image, &mut excess);
        let texel = texture.image.encoding.read(&texture.bytes, offset);
        self.put_texel(frame, slot, &texel);
        self.refuse(frame, excess);
        self.watch(frame, (resource, offset), 1, false);
    }

    /// Like a store, an atomic operation outside the texture does nothing.
    #[inline]
    const fn update_texel(&mut self, frame: usize, builtin: Builtin, call: &TextureCall) {
        let (resource, mut excess) = (self.handle(frame, call.texture), None);
        let offset = self.locate(frame, call, &self.resources[resource].image, &mut excess);
        if excess.is_none() && !self.is_helper(frame) {
            let (number, operand) = (
                self.number(call.texel),
                self.cells[frame + self.cell(call.texel)],
            );
            let bytes = &mut self.resources[resource].bytes;
            let new = combine(builtin, number, bytes.read(offset, number.bytes), operand);
            bytes.write(offset, number.bytes, new);
        }
    }

    /// A store outside the texture is no fault: the specification has it do nothing.
    #[inline]
    const fn store_texel(&mut self, frame: usize, call: &TextureCall) {
        let (resource, mut excess) = (self.handle(frame, call.texture), None);
        let offset = self.locate(frame, call, &self.resources[resource].image, &mut excess);
        if excess.is_none() && !self.is_helper(frame) {
            let (cells, at) = (&*self.cells, frame + self.cell(call.texel));
            let texel = [cells[at], cells[at + 1], cells[at + 2], cells[at + 3]];
            let texture = &mut self.resources[resource];
            texture
                .image
                .encoding
                .write(&mut texture.bytes, offset, &texel);
            self.watch(frame, (resource, offset), 1, true);
        }
    }
}
