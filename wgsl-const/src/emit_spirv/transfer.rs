//! Loading and storing a composite part by part.
//!
//! A buffer's arrays and structures have other types than values do, a store must leave padding
//! alone, and a raw variable has no composites at all. Short arrays are unrolled; long ones go
//! through a loop and a variable.

use super::spec::op;
use super::{Emitter, Id};
use crate::base::limits::MAX_TYPE_DEPTH;
use crate::ir::{Space, TypeId, TypeKind, Value, is_scalar_or_vector};

const MAX_UNROLLED_ELEMENTS: u32 = 8;
const MAX_UNROLLED_BYTES: u32 = 256;

/// The memory that a transfer reads or writes.
#[derive(Clone, Copy)]
pub struct Memory {
    /// Its address space.
    pub space: Space,
    /// Its global if that is raw, else `NONE`.
    pub raw: Value,
    /// Whether it is in a binding array that is indexed non-uniformly.
    pub is_non_uniform: bool,
}

/// Where a part lies.
#[derive(Clone, Copy)]
pub struct Spot {
    /// A pointer. In raw memory, a number of bytes that is known only at run time, or 0.
    pub id: Id,
    /// In raw memory, more bytes.
    pub offset: u32,
    /// In raw memory, whether the run-time bytes are known to be a multiple of 16.
    pub whole_rows: bool,
}

impl Spot {
    /// Where `pointer` points, or with 0, the start of raw memory.
    #[inline]
    pub const fn at(pointer: Id) -> Self {
        Self {
            id: pointer,
            offset: 0,
            whole_rows: true,
        }
    }
}

/// A part to load or store.
#[derive(Clone, Copy)]
struct Part {
    ty: TypeId,
    spot: Spot,
    /// The value to store, or 0 to load.
    stored: Id,
}

/// A composite whose parts are being transferred. Loaded parts wait on the stack.
#[derive(Clone, Copy)]
struct Open {
    whole: Part,
    next: u32,
    count: u32,
    mark: usize,
    /// For an array in a loop, which counts as one part: the counter, and the variable with the value.
    counter: Id,
    variable: Id,
}

impl Emitter<'_> {
    /// Stores `stored`, or if that is 0, loads a value and returns it.
    #[inline]
    pub(super) const fn transfer(
        &mut self,
        memory: Memory,
        ty: TypeId,
        spot: Spot,
        stored: Id,
    ) -> Id {
        let mut part = Part { ty, spot, stored };
        self.last_row = None;
        let unused = Open {
            whole: part,
            next: 0,
            count: 0,
            mark: 0,
            counter: 0,
            variable: 0,
        };
        let (mut open, mut depth) = ([unused; MAX_TYPE_DEPTH + 1], 0);
        loop {
            let mut loaded = 0;
            if is_indivisible(memory, part) {
                loaded = self.transfer_indivisible(memory, part);
            } else {
                open[depth] = self.open_composite(part);
                depth += 1;
            }
            loop {
                if depth == 0 {
                    return loaded;
                }
                if loaded != 0 {
                    self.stack.word(loaded);
                }
                let composite = &mut open[depth - 1];
                // Nested structures can have exponentially many parts.
                if composite.next < composite.count && !self.code.overflowed {
                    part = self.next_part(memory, composite);
                    break;
                }
                loaded = self.close_composite(composite);
                depth -= 1;
            }
        }
    }

    #[inline]
    const fn transfer_indivisible(&mut self, memory: Memory, part: Part) -> Id {
        match (memory.raw, part.stored) {
            (Value::NONE, 0) => return self.op1(op::LOAD, part.ty, part.spot.id),
            (Value::NONE, value) => self.code.put2(op::STORE, part.spot.id, value),
            (global, 0) => return self.load_raw(global, part.ty, part.spot),
            (global, value) => self.store_raw(global, part.ty, part.spot, value),
        }
        0
    }

    #[inline]
    const fn open_composite(&mut self, whole: Part) -> Open {
        let ty = &self.types[whole.ty.0 as usize];
        let mut open = Open {
            whole,
            next: 0,
            count: 1,
            mark: self.stack.len,
            counter: 0,
            variable: 0,
        };
        match ty.kind {
            TypeKind::Struct { members, .. } => open.count = members.end - members.start,
            TypeKind::Array { count, .. }
                if count > MAX_UNROLLED_ELEMENTS || count > 1 && ty.size > MAX_UNROLLED_BYTES =>
            {
                open.variable = self.local(whole.ty);
                if whole.stored != 0 {
                    self.code.put2(op::STORE, open.variable, whole.stored);
                }
                let zero = self.uint(0);
                open.counter = self.begin_count(zero, count);
            }
            TypeKind::Array { count, .. } => open.count = count,
            _ => open.count = whole.ty.columns(),
        }
        open
    }

    #[inline]
    const fn next_part(&mut self, memory: Memory, open: &mut Open) -> Part {
        let whole = open.whole;
        let index = open.next;
        open.next += 1;
        let layout = &self.types[whole.ty.0 as usize];
        let (ty, offset) = match layout.kind {
            TypeKind::Struct { members, .. } => {
                let member = &self.module.members[(members.start + index) as usize];
                (member.ty, member.offset)
            }
            TypeKind::Array {
                element, stride, ..
            } if open.counter != 0 => {
                return self.looped_part(memory, open, element, stride);
            }
            TypeKind::Array {
                element, stride, ..
            } => (element, index * stride),
            _ => (whole.ty.column(), index * layout.align),
        };
        let mut spot = whole.spot;
        if memory.raw.0 == 0 {
            let index = self.uint(index);
            spot.id = self.part_pointer(memory, spot.id, index, ty);
        } else {
            spot.offset = spot.offset.wrapping_add(offset);
        }
        let stored = if whole.stored == 0 {
            0
        } else {
            self.op2(op::COMPOSITE_EXTRACT, ty, whole.stored, index)
        };
        Part { ty, spot, stored }
    }

    #[inline]
    const fn part_pointer(&mut self, memory: Memory, whole: Id, index: Id, ty: TypeId) -> Id {
        let pointer = self.element_pointer(whole, index, ty, memory.space);
        self.marked(pointer, memory.is_non_uniform)
    }

    #[inline]
    const fn looped_part(&mut self, memory: Memory, open: &Open, ty: TypeId, stride: u32) -> Part {
        let mut part = Part {
            ty,
            spot: open.whole.spot,
            stored: 0,
        };
        match memory.raw {
            Value::NONE => part.spot.id = self.part_pointer(memory, part.spot.id, open.counter, ty),
            _ => self.advance(&mut part.spot, open.counter, stride),
        }
        if open.whole.stored != 0 {
            let pointer = self.element_pointer(open.variable, open.counter, ty, Space::Function);
            part.stored = self.op1(op::LOAD, ty, pointer);
        }
        part
    }

    #[inline]
    const fn close_composite(&mut self, open: &Open) -> Id {
        let (ty, is_load) = (open.whole.ty, open.whole.stored == 0);
        if open.counter == 0 {
            return if is_load {
                self.op_from_stack(op::COMPOSITE_CONSTRUCT, ty, open.mark)
            } else {
                0
            };
        }
        if let (true, TypeKind::Array { element, .. }) = (is_load, self.types[ty.0 as usize].kind) {
            let pointer =
                self.element_pointer(open.variable, open.counter, element, Space::Function);
            self.code
                .put2(op::STORE, pointer, self.stack.get(open.mark));
            self.stack.len = open.mark;
        }
        self.end_count(open.counter, 1);
        if is_load {
            self.op1(op::LOAD, ty, open.variable)
        } else {
            0
        }
    }
}

/// A matrix moves whole unless it is raw, or is stored and has padding between its columns.
#[inline]
const fn is_indivisible(memory: Memory, part: Part) -> bool {
    let ty = part.ty;
    is_scalar_or_vector!(ty)
        || ty.is_matrix() && memory.raw.0 == 0 && (part.stored == 0 || ty.rows() != 3)
}
