//! Places: finding them, loading and storing, and atomics. `plan` says how cells hold one.

use super::Machine;
use super::races::Scope;
use crate::interpreter::finding::What;
use crate::interpreter::number::Number;
use crate::interpreter::plan::Slot;
use crate::interpreter::settings::Fault;
use crate::ir::{
    BinaryOp, Builtin, Inst, List, Op, Shape, Space, TypeId, TypeKind, Value, has_shape,
};

/// The resource and the offset that the first cell of a place holds.
#[inline]
pub(super) const fn address(cell: u64) -> (usize, usize) {
    ((cell >> 32) as usize, cell as u32 as usize)
}

/// `cell` with a larger offset. That of a view which does not fit its buffer stays out of it.
#[inline]
const fn advanced(cell: u64, distance: u64) -> u64 {
    if cell as u32 as u64 + distance > u32::MAX as u64 {
        cell | u32::MAX as u64
    } else {
        cell + distance
    }
}

impl Machine<'_, '_> {
    #[inline]
    pub(super) const fn member(&mut self, base: Value, slot: &Slot) {
        let base = self.cell(base);
        each_lane!(self, |frame| {
            self.cells[frame + slot.at] = advanced(self.cells[frame + base], slot.link as u64);
            self.cells[frame + slot.at + 1] = self.cells[frame + base + 1];
        });
    }

    /// A lane's integer at `cell` as an index, clamped as unsigned to the last of `count`.
    #[inline]
    const fn checked_index(
        &mut self,
        frame: usize,
        cell: usize,
        number: &Number,
        count: u64,
    ) -> u64 {
        let index = number.integer(self.cells[frame + cell]);
        if (index as u64) < count {
            return index as u64;
        }
        self.fault(frame, Fault::Index, What::Index { index, count });
        count.saturating_sub(1)
    }

    /// The checker's proof that an index is in range goes unused, so that a wrong proof would show.
    #[inline]
    pub(super) const fn index(&mut self, inst: &Inst, base: Value, index: Value, slot: &Slot) {
        let (whole, cell, number) = (self.cell(base), self.cell(index), self.number(index));
        let part = &self.module.types[inst.ty.0 as usize];
        let (count, bytes) = match *self.plan.kind_of(base) {
            TypeKind::Vector { size, .. } => (Some(size as u64), part.size),
            TypeKind::Matrix { columns, .. } => (Some(columns as u64), part.align),
            TypeKind::Array { count, stride, .. } => (Some(count as u64), stride),
            TypeKind::RuntimeArray { stride, .. } => (None, stride),
            _ => return self.choose_resource(whole, cell, number, slot),
        };
        let stride = match inst.space {
            Space::None | Space::Function | Space::Private => self.plan.cells(inst.ty) as u64,
            _ => bytes as u64,
        };
        each_lane!(self, |frame| {
            let count = match count {
                Some(count) => count,
                None => self.array_length(frame + whole, bytes),
            };
            let distance = self.checked_index(frame, cell, number, count) * stride;
            if let Space::None = inst.space {
                self.copy_cells(frame + slot.at, frame + whole + distance as usize, slot.len);
            } else {
                self.cells[frame + slot.at] = advanced(self.cells[frame + whole], distance);
            }
        });
    }

    /// Indexes a binding array, whose cells are its first resource and how many are bound.
    #[inline]
    const fn choose_resource(&mut self, array: usize, index: usize, number: &Number, slot: &Slot) {
        each_lane!(self, |frame| {
            let index = self.checked_index(frame, index, number, self.cells[frame + array + 1]);
            let resource = address(self.cells[frame + array]).0 + index as usize;
            self.cells[frame + slot.at] = (resource as u64) << 32;
            self.cells[frame + slot.at + 1] = self.resources[resource].end;
        });
    }

    #[inline]
    const fn array_length(&self, place: usize, stride: u32) -> u64 {
        ((self.cells[place + 1] as u32).saturating_sub(self.cells[place] as u32) / stride) as u64
    }

    #[inline]
    pub(super) const fn load(&mut self, place: Value, to: &Slot) {
        let at = self.cell(place);
        match self.module.values[place.0 as usize].space {
            Space::Function | Space::Private => each_lane!(self, |frame| {
                self.copy_cells(
                    frame + to.at,
                    frame + self.cells[frame + at] as usize,
                    to.len,
                );
            }),
            _ => self.transfer(place, to, false),
        }
    }

    #[inline]
    pub(super) const fn store(&mut self, place: Value, from: &Slot) {
        let (inst, at) = (&self.module.values[place.0 as usize], self.cell(place));
        if let Space::Function | Space::Private = inst.space {
            return each_lane!(self, |frame| {
                self.copy_cells(
                    frame + self.cells[frame + at] as usize,
                    frame + from.at,
                    from.len,
                );
            });
        }
        // By the specification, writing one component may access all of its vector.
        if let Op::Index { base, .. } = inst.op
            && let vector = self.module.values[base.0 as usize].ty
            && vector.is_vector()
        {
            let size = self.module.types[vector.0 as usize].size as usize;
            each_lane!(self, |frame| {
                self.watch(
                    frame,
                    address(self.cells[frame + self.cell(base)]),
                    size,
                    true,
                );
            });
        }
        self.transfer(place, from, true);
    }

    /// Moves a value between its cells and a resource, a vector at a time. Padding is left alone.
    #[inline]
    const fn transfer(&mut self, place: Value, value: &Slot, is_store: bool) {
        let (ty, at) = (self.module.values[place.0 as usize].ty, self.cell(place));
        let mut done = 0;
        while done < value.len {
            let (vector, distance) = self.vector_at(ty, done);
            let (number, rows) = (Number::of(vector), vector.rows() as usize);
            each_lane!(self, |frame| {
                if is_store && self.is_helper(frame) {
                    continue;
                }
                let (resource, offset) = address(advanced(self.cells[frame + at], distance));
                self.watch(frame, (resource, offset), rows * number.bytes, is_store);
                let (bytes, mut row) = (&mut self.resources[resource].bytes, 0);
                while row < rows {
                    let cell = &mut self.cells[frame + value.at + done + row];
                    let offset = offset.saturating_add(row * number.bytes);
                    if is_store {
                        bytes.write(offset, number.bytes, *cell);
                    } else {
                        *cell = bytes.read(offset, number.bytes);
                    }
                    row += 1;
                }
            });
            done += rows;
        }
    }

    /// The scalar or vector that starts at a cell of a value of type `ty`, and its offset in memory.
    #[inline]
    const fn vector_at(&self, mut ty: TypeId, mut cell: usize) -> (TypeId, u64) {
        let mut offset = 0;
        while !has_shape!(ty) {
            match self.module.types[ty.0 as usize].kind {
                TypeKind::Array {
                    element, stride, ..
                } => {
                    let cells = self.plan.cells(element);
                    offset += (cell / cells) as u64 * stride as u64;
                    (ty, cell) = (element, cell % cells);
                }
                TypeKind::Struct { mut members, .. } => {
                    while members.len() > 1 {
                        let middle = members.start + members.len() / 2;
                        if self.plan.member_cells[middle as usize] <= cell {
                            members.start = middle;
                        } else {
                            members.end = middle;
                        }
                    }
                    let member = &self.module.members[members.start as usize];
                    offset += member.offset as u64;
                    (ty, cell) = (
                        member.ty,
                        cell - self.plan.member_cells[members.start as usize],
                    );
                }
                TypeKind::Atomic(scalar) => ty = Shape::SCALAR.of(scalar),
                _ => panic!("only plain types are loaded and stored"),
            }
        }
        let column = (cell / ty.rows() as usize) as u64;
        (
            ty.column(),
            offset + column * self.module.types[ty.0 as usize].align as u64,
        )
    }

    /// A builtin of [`Family::Memory`](crate::ir::Family::Memory) on the place `first`.
    #[inline]
    pub(super) const fn measure(
        &mut self,
        inst: &Inst,
        builtin: Builtin,
        first: Value,
        arguments: List,
        slot: &Slot,
    ) {
        let place = self.cell(first);
        match (builtin, self.plan.kind_of(first)) {
            (Builtin::ArrayLength, &TypeKind::RuntimeArray { stride, .. }) => {
                each_lane!(self, |frame| {
                    self.cells[frame + slot.at] = self.array_length(frame + place, stride);
                })
            }
            (Builtin::BufferLength, _) => self.copy(slot.at, place + 1, 1),
            (Builtin::BufferView | Builtin::BufferArrayView, _) => {
                each_lane!(self, |frame| self.view(frame, inst.ty, arguments, slot.at));
            }
            _ => self.stop(What::Unsupported),
        }
    }

    /// Views a buffer as a `ty`. A view that reaches past its end is moved back or cut short.
    #[inline]
    const fn view(&mut self, frame: usize, ty: TypeId, arguments: List, to: usize) {
        let ty = &self.module.types[ty.0 as usize];
        let (least, aligned) = (self.least_size(ty), !(ty.align as u64 - 1));
        let buffer = frame + self.plan.argument(arguments, 0).at;
        let len = self.cells[buffer + 1];
        let mut start = self.cells[frame + self.plan.argument(arguments, 1).at] & aligned;
        let mut end = match arguments.len() {
            3 => start + self.cells[frame + self.plan.argument(arguments, 2).at],
            _ => len,
        };
        if end < start + least {
            end = start + least;
        }
        if end > len {
            self.fault(frame, Fault::Index, What::View { end, len });
            if start + least > len {
                start = len.saturating_sub(least) & aligned;
            }
            end = len;
        }
        self.cells[frame + to] = self.cells[buffer] + start;
        self.cells[frame + to + 1] = end;
    }

    /// The size of a type whose runtime-sized array, if it has one, has one element.
    #[inline]
    const fn least_size(&self, ty: &crate::ir::Type) -> u64 {
        if let TypeKind::Struct { members, .. } = ty.kind
            && let last = &self.module.members[members.end as usize - 1]
            && let TypeKind::RuntimeArray { stride, .. } =
                self.module.types[last.ty.0 as usize].kind
        {
            return last.offset as u64 + stride as u64;
        }
        ty.size as u64
    }

    /// Lanes take their turns in order, and a weak exchange never fails without cause.
    #[inline]
    pub(super) const fn atomic(
        &mut self,
        builtin: Builtin,
        first: Value,
        arguments: List,
        slot: &Slot,
    ) {
        let TypeKind::Atomic(scalar) = *self.plan.kind_of(first) else {
            return self.stop(What::Unsupported);
        };
        let (number, place) = (Number::of(Shape::SCALAR.of(scalar)), self.cell(first));
        let (second, third) = (
            self.plan.argument(arguments, 1).at,
            self.plan.argument(arguments, 2).at,
        );
        each_lane!(self, |frame| {
            let (resource, offset) = address(self.cells[frame + place]);
            let old = self.resources[resource].bytes.read(offset, number.bytes);
            let operand = self.cells[frame + second];
            let new = match builtin {
                Builtin::AtomicLoad => old,
                Builtin::AtomicCompareExchangeWeak => {
                    self.cells[frame + slot.at + 1] = (old == operand) as u64;
                    if old == operand {
                        self.cells[frame + third]
                    } else {
                        old
                    }
                }
                _ => combine(builtin, number, old, operand),
            };
            if !self.is_helper(frame) {
                self.resources[resource]
                    .bytes
                    .write(offset, number.bytes, new);
            }
            if slot.len > 0 {
                self.cells[frame + slot.at] = old;
            }
        });
    }

    /// All lanes are here, since a barrier is in uniform control flow.
    #[inline]
    pub(super) const fn barrier(&mut self, builtin: Builtin, first: Value, slot: &Slot) {
        self.synchronise(match builtin {
            Builtin::StorageBarrier => Scope::Storage,
            Builtin::TextureBarrier => Scope::Texture,
            _ => Scope::Workgroup,
        });
        if let Builtin::WorkgroupUniformLoad = builtin {
            self.load(first, slot);
            self.synchronise(Scope::Workgroup);
        }
    }
}

/// What an atomic or subgroup operation makes of what it has so far, and one more operand.
#[inline]
pub(super) const fn combine(builtin: Builtin, number: &Number, old: u64, operand: u64) -> u64 {
    use Builtin::*;
    let op = match builtin {
        AtomicAdd | TextureAtomicAdd | SubgroupAdd | SubgroupExclusiveAdd
        | SubgroupInclusiveAdd => BinaryOp::Add,
        AtomicSub => BinaryOp::Subtract,
        SubgroupMul | SubgroupExclusiveMul | SubgroupInclusiveMul => BinaryOp::Multiply,
        AtomicAnd | TextureAtomicAnd | SubgroupAnd | SubgroupAll => BinaryOp::And,
        AtomicOr | TextureAtomicOr | SubgroupOr | SubgroupAny => BinaryOp::Or,
        AtomicXor | TextureAtomicXor | SubgroupXor => BinaryOp::Xor,
        AtomicMin | TextureAtomicMin | SubgroupMin => return number.min(old, operand),
        AtomicMax | TextureAtomicMax | SubgroupMax => return number.max(old, operand),
        AtomicStore | AtomicExchange => return operand,
        _ => panic!("not a builtin that combines two numbers"),
    };
    number.binary(op, old, operand)
}
