//! Variables that are declared as an array of words and reached by byte offsets.
//!
//! These are `buffer` variables, which have no one type; uniform buffers that are packed tighter
//! than Vulkan's uniform layout allows, as any `matCx2<f32>` is; and immediates with `f16`. A
//! uniform array needs a stride of 16, so there the words come in *rows* of four.
//!
//! The id of a buffer view is its offset, and its note the offset at which it ends.

use super::call::STEPS;
use super::place::ID_BITS;
use super::spec::{decoration, glsl, op};
use super::transfer::Spot;
use super::types::VEC4_U32;
use super::{Emitter, GLSL, Id};
use crate::ir::{Global, List, Op, Space, Type, TypeId, TypeKind, Value};

/// Where a place lies in a raw variable.
#[derive(Clone, Copy)]
pub struct Address {
    /// The variable.
    pub global: Value,
    /// The offset of the place.
    pub spot: Spot,
    /// The global, parameter or view that the place is a part of.
    region: Value,
}

impl Emitter<'_> {
    #[inline]
    pub(super) const fn needs_raw(&mut self, global: &Global, space: Space) -> bool {
        let ty = &self.types[global.ty.0 as usize];
        match space {
            _ if matches!(ty.kind, TypeKind::Buffer | TypeKind::RuntimeBuffer) => true,
            Space::Immediate => ty.flags & Type::HAS_F16 != 0,
            Space::Uniform => {
                // A type follows its parts.
                while self.tightness_known <= global.ty.index() as usize {
                    self.too_tight[self.tightness_known] =
                        self.has_tight_parts(self.tightness_known);
                    self.tightness_known += 1;
                }
                self.is_too_tight(global.ty)
            }
            _ => false,
        }
    }

    #[inline]
    pub(super) const fn is_too_tight(&self, ty: TypeId) -> bool {
        let layout = &self.types[ty.0 as usize];
        match layout.kind {
            TypeKind::Matrix { .. } => layout.align < 16,
            _ => self.too_tight[ty.0 as usize],
        }
    }

    /// In a uniform buffer, arrays, matrices and structures take whole multiples of 16 bytes.
    #[inline]
    const fn has_tight_parts(&self, ty: usize) -> bool {
        match self.types[ty].kind {
            TypeKind::Array {
                element, stride, ..
            } => stride & 15 != 0 || self.is_too_tight(element),
            TypeKind::Struct {
                members: List { mut start, end },
                ..
            } => {
                let mut free = 0;
                while start < end {
                    let member = &self.module.members[start as usize];
                    if (member.offset as u64) < free {
                        return true;
                    }
                    if !member.ty.is_scalar_or_vector() {
                        if member.offset & 15 != 0 || self.is_too_tight(member.ty) {
                            return true;
                        }
                        free = (member.offset as u64
                            + self.types[member.ty.0 as usize].size as u64
                            + 15)
                            & !15;
                    }
                    start += 1;
                }
                false
            }
            _ => false,
        }
    }

    /// The number of words in a raw variable, or 0 if its binding decides.
    #[inline]
    pub(super) const fn raw_words(&self, ty: TypeId) -> u32 {
        match &self.types[ty.0 as usize] {
            Type {
                kind: TypeKind::RuntimeBuffer,
                ..
            } => 0,
            sized => sized.size.div_ceil(4),
        }
    }

    #[inline]
    pub(super) const fn raw_type(&mut self, global: &Global) -> Id {
        let words = self.raw_words(global.ty);
        let (element, count, stride) = match global.space {
            Space::Uniform => (VEC4_U32, words.div_ceil(4), 16),
            Space::Workgroup => (TypeId::U32, words, 0),
            _ => (TypeId::U32, words, 4),
        };
        let element = self.plain_type(element);
        let array = self.array_type(element, count, stride);
        if let Space::Workgroup = global.space {
            return array;
        }
        let block = self.fresh(1);
        self.declarations.put2(op::TYPE_STRUCT, block, array);
        self.annotations
            .put4(op::MEMBER_DECORATE, block, 0, decoration::OFFSET, 0);
        self.annotations
            .put2(op::DECORATE, block, decoration::BLOCK);
        block
    }

    #[inline]
    pub(super) const fn raw_address(&mut self, place: Value) -> Address {
        let global = self.global_of(self.values[place.0 as usize].root);
        let (mut region, mut spot) = (place, Spot::at(0));
        let start = loop {
            let at = region.0 as usize;
            match self.values[at].op {
                Op::Let { value, .. } => region = value,
                Op::Member { base, index } => {
                    let TypeKind::Struct { members, .. } = self.type_of(base).kind else {
                        unreachable!()
                    };
                    let member = &self.module.members[(members.start + index) as usize];
                    spot.offset = spot.offset.wrapping_add(member.offset);
                    region = base;
                }
                Op::Index {
                    base,
                    index,
                    in_range,
                } => {
                    let stride = self.stride_of(base);
                    match self.values[index.0 as usize].op {
                        Op::Scalar(index) if in_range => {
                            spot.offset =
                                spot.offset.wrapping_add(stride.wrapping_mul(index as u32));
                        }
                        _ => self.advance(&mut spot, self.ids[at] & ID_BITS, stride),
                    }
                    region = base;
                }
                Op::Param { .. } => {
                    break self.queue.get(self.notes[at] as usize + STEPS) & ID_BITS;
                }
                Op::Builtin(..) => break self.ids[at],
                _ => break 0,
            }
        };
        if start != 0 {
            self.advance(&mut spot, start, 1);
        }
        Address {
            global,
            spot,
            region,
        }
    }

    #[inline]
    pub(super) const fn type_of(&self, value: Value) -> &Type {
        &self.types[self.values[value.0 as usize].ty.0 as usize]
    }

    #[inline]
    const fn stride_of(&self, indexed: Value) -> u32 {
        let ty = self.type_of(indexed);
        match ty.kind {
            TypeKind::Array { stride, .. } | TypeKind::RuntimeArray { stride, .. } => stride,
            TypeKind::Vector { size, .. } => ty.size / size as u32,
            _ => ty.align,
        }
    }

    /// Moves a spot on by `index` strides.
    #[inline]
    pub(super) const fn advance(&mut self, spot: &mut Spot, index: Id, stride: u32) {
        spot.id = self.add_scaled(spot.id, index, stride);
        spot.whole_rows &= stride & 15 == 0;
    }

    /// `sum + index * scale`, where a `sum` of 0 is nothing.
    #[inline]
    pub(super) const fn add_scaled(&mut self, sum: Id, mut index: Id, scale: u32) -> Id {
        if scale != 1 {
            index = self.with_number(op::I_MUL, index, scale);
        }
        if sum == 0 {
            index
        } else {
            self.op2(op::I_ADD, TypeId::U32, sum, index)
        }
    }

    #[inline]
    pub(super) const fn with_number(&mut self, opcode: u32, left: Id, right: u32) -> Id {
        let right = self.uint(right);
        self.op2(opcode, TypeId::U32, left, right)
    }

    /// The whole offset of a spot.
    #[inline]
    pub(super) const fn raw_offset(&mut self, spot: Spot) -> Id {
        match spot {
            Spot { id: 0, offset, .. } => self.uint(offset),
            Spot { id, offset: 0, .. } => id,
            Spot { id, offset, .. } => self.with_number(op::I_ADD, id, offset),
        }
    }

    /// The offset at which the memory around an address ends.
    #[inline]
    pub(super) const fn raw_limit(&mut self, address: Address) -> Id {
        let at = address.region.0 as usize;
        let ty = self.type_of(address.region);
        match (self.values[at].op, ty.kind, ty.size) {
            (Op::Builtin(..), ..) => self.notes[at],
            (Op::Global(_), TypeKind::RuntimeBuffer, _) => {
                let words = self.op2(op::ARRAY_LENGTH, TypeId::U32, self.ids[at], 0);
                self.with_number(op::I_MUL, words, 4)
            }
            // A sized parameter is no larger than its argument.
            (Op::Global(_), _, size) | (_, TypeKind::Buffer, size) => self.uint(size),
            _ => self.queue.get(self.notes[at] as usize + STEPS + 1) & ID_BITS,
        }
    }

    #[inline]
    pub(super) const fn buffer_length(&mut self, buffer: Value) -> Id {
        let address = self.raw_address(buffer);
        self.raw_limit(address)
    }

    /// `bufferView` and `bufferArrayView`. An offset is rounded down to the alignment.
    #[inline]
    pub(super) const fn buffer_view(&mut self, view: Value, arguments: List) -> Id {
        let mut limit = self.buffer_length(self.argument(arguments, 0));
        let offset = self.value(self.argument(arguments, 1));
        let offset = self.with_number(op::BITWISE_AND, offset, !(self.type_of(view).align - 1));
        if arguments.len() == 3 {
            let size = self.value(self.argument(arguments, 2));
            let end = self.op2(op::I_ADD, TypeId::U32, offset, size);
            limit = self.op4(op::EXT_INST, TypeId::U32, GLSL, glsl::U_MIN, end, limit);
        }
        self.notes[view.0 as usize] = limit;
        offset
    }

    #[inline]
    pub(super) const fn raw_array_length(&mut self, array: Value) -> Id {
        let address = self.raw_address(array);
        let (start, limit) = (self.raw_offset(address.spot), self.raw_limit(address));
        let end = self.op4(op::EXT_INST, TypeId::U32, GLSL, glsl::U_MAX, limit, start);
        let bytes = self.op2(op::I_SUB, TypeId::U32, end, start);
        self.with_number(op::U_DIV, bytes, self.stride_of(array))
    }
}
