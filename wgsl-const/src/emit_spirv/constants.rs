//! Constants, and the table that keeps whatever must be declared only once from being repeated.

use super::spec::op;
use super::{Emitter, Id};
use crate::base::limits::MAX_TYPE_DEPTH;
use crate::base::support::coded;
use crate::ir::scalars::OF_WGPU;
use crate::ir::{List, Op, Scalar, TypeId, Value, component, index, is_of, is_scalar, rows};

/// The id of a value that an instruction uses. The hot paths' form of [`Emitter::value`].
macro_rules! id_of {
    ($emitter:ident, $value:expr) => {{
        // A binding in an arm would index again.
        let id = $emitter.ids[$value.0 as usize];
        match id {
            0 => $emitter.constant($value),
            _ => id,
        }
    }};
}
pub(super) use id_of;

coded! {
    /// What an interned id stands for, given two numbers.
    pub struct Key {
        /// A scalar constant, by type and bits.
        Scalar,
        /// One of 64 bits, by type and high word, and then by the id for those and the low word.
        HighWord,
        LowWord,
        /// A vector constant, by type and the id of every component.
        Splat,
        /// A `vec4<u32>` constant, by a byte for each component.
        Bytes,
        /// The zero value of a type.
        Null,
        /// A pointer type, by storage class and the id of the pointee.
        Pointer,
        /// An image type, by its packed operands.
        Image,
        /// A sampled image type, by the id of the image type.
        SampledImage,

        /// A function type, by the id for its shorter prefix and the id of its last type.
        FunctionType,
        /// A specialised function, by the id for a prefix of its signature and the next word.
        Signature,
        /// The variable that holds a constant, by the ids of the function and the constant.
        Table,
        /// A type without operands, by its opcode.
        Opaque,
        /// A specialisation constant, by its `SpecId`.
        Specialised,
    }
}

/// A hash table from keys to ids.
pub struct Interner<'a> {
    keys: &'a mut [u64],
    ids: &'a mut [Id],
    capacity: usize,
    room: usize,
    /// Whether the latest look-up made a new id, which the caller must then declare.
    pub is_new: bool,
    /// Whether a key was lost for lack of room.
    pub overflowed: bool,
}

impl<'a> Interner<'a> {
    /// A table over zeroed slices of one length.
    #[inline]
    pub const fn new(keys: &'a mut [u64], ids: &'a mut [Id]) -> Self {
        let capacity = keys.len();
        Self {
            keys,
            ids,
            capacity,
            room: capacity / 4 * 3,
            is_new: false,
            overflowed: false,
        }
    }
}

impl Emitter<'_> {
    /// The id for a key; see [`Interner::is_new`]. `small` must fit in 24 bits.
    #[inline]
    pub(super) const fn intern(&mut self, kind: Key, small: u32, word: u32) -> Id {
        let table = &mut self.interner;
        // The top bit keeps the key from being 0.
        let key = (kind.0 as u64 | 0x80) << 56_u32 | (small as u64) << 32_u32 | word as u64;
        let mut slot =
            ((key as u128 * 0x9e37_79b9_7f4a_7c15) >> 44_u32) as u32 as usize % table.capacity;
        loop {
            let held = &mut table.keys[slot];
            if *held == 0 {
                let id = self.next_id;
                self.next_id = id + 1;
                table.is_new = true;
                if table.room == 0 {
                    table.overflowed = true;
                } else {
                    table.room -= 1;
                    *held = key;
                    table.ids[slot] = id;
                }
                return id;
            }
            if *held == key {
                table.is_new = false;
                return table.ids[slot];
            }
            slot = (slot + 1) % table.capacity;
        }
    }

    /// The id of a value that an instruction uses.
    #[inline]
    pub(super) const fn value(&mut self, value: Value) -> Id {
        id_of!(self, value)
    }

    /// Declares a constant of the IR.
    #[inline]
    pub(super) const fn constant(&mut self, value: Value) -> Id {
        let inst = &self.values[value.0 as usize];
        let id = match inst.op {
            Op::Scalar(bits @ ..=0xffff_ffff) => self.scalar(inst.ty, bits as u32),
            Op::Scalar(bits) => self.wide_scalar(inst.ty, bits),
            Op::Composite(_) => return self.composite_constant(value),
            _ => self.null(inst.ty),
        };
        self.ids[value.0 as usize] = id;
        id
    }

    /// Declares a composite constant after its parts.
    #[inline]
    const fn composite_constant(&mut self, outermost: Value) -> Id {
        // Each open composite, how many of its parts are on the stack, and where they start.
        let mut open = [(outermost, 0, self.stack.len); MAX_TYPE_DEPTH + 1];
        let mut depth = 0;
        'composites: loop {
            let (value, done, mark) = open[depth];
            let inst = &self.values[value.0 as usize];
            let Op::Composite(parts) = inst.op else {
                unreachable!()
            };
            let mut next = parts.start + done;
            while next < parts.end {
                let part = self.operands[next as usize];
                let mut id = self.ids[part.0 as usize];
                if id == 0 {
                    let inst = &self.values[part.0 as usize];
                    id = match inst.op {
                        Op::Scalar(bits @ ..=0xffff_ffff) => self.scalar(inst.ty, bits as u32),
                        Op::Composite(_) => {
                            open[depth].1 = next - parts.start;
                            depth += 1;
                            open[depth] = (part, 0, self.stack.len);
                            continue 'composites;
                        }
                        _ => self.constant(part),
                    };
                    self.ids[part.0 as usize] = id;
                }
                self.stack.word(id);
                next += 1;
            }
            let id = self.constant_from_stack(inst.ty, mark);
            self.ids[value.0 as usize] = id;
            if depth == 0 {
                return id;
            }
            depth -= 1;
        }
    }

    #[inline]
    const fn constant_from_stack(&mut self, ty: TypeId, mark: usize) -> Id {
        let (type_id, id) = (self.plain_type(ty), self.fresh(1));
        let start = self.declarations.len;
        self.declarations.put2(op::CONSTANT_COMPOSITE, type_id, id);
        self.declarations.close_with(start, &mut self.stack, mark);
        id
    }

    /// A scalar constant whose bits fit a word.
    #[inline]
    pub(super) const fn scalar(&mut self, ty: TypeId, bits: u32) -> Id {
        let id = self.intern(Key::Scalar, index!(ty), bits);
        if self.interner.is_new {
            let type_id = self.plain_type(ty);
            match (ty, bits) {
                (TypeId::F32 | TypeId::U32 | TypeId::I32, _) => {
                    self.declarations.put3(op::CONSTANT, type_id, id, bits)
                }
                (TypeId::BOOL, 0) => self.declarations.put2(op::CONSTANT_FALSE, type_id, id),
                (TypeId::BOOL, _) => self.declarations.put2(op::CONSTANT_TRUE, type_id, id),
                _ => self.optional_constant(ty, id, bits as u64),
            }
        }
        id
    }

    /// Any scalar constant.
    #[inline]
    const fn wide_scalar(&mut self, ty: TypeId, bits: u64) -> Id {
        let high @ 1.. = (bits >> 32) as u32 else {
            return self.scalar(ty, bits as u32);
        };
        let prefix = self.intern(Key::HighWord, ty.index(), high);
        let id = self.intern(Key::LowWord, prefix, bits as u32);
        if self.interner.is_new {
            self.optional_constant(ty, id, bits);
        }
        id
    }

    /// Declares a constant of 16 or 64 bits. A signed one fills its word with its sign.
    #[inline]
    const fn optional_constant(&mut self, ty: TypeId, id: Id, bits: u64) {
        let (type_id, section) = (self.plain_type(ty), &mut self.declarations);
        match ty {
            TypeId::F16 | TypeId::U16 => section.put3(op::CONSTANT, type_id, id, bits as u32),
            TypeId::I16 => section.put3(op::CONSTANT, type_id, id, bits as i16 as u32),
            _ => section.put4(op::CONSTANT, type_id, id, bits as u32, (bits >> 32) as u32),
        }
    }

    /// Like [`Emitter::repeated`], for bits of any width.
    #[inline]
    pub(super) const fn repeated_wide(&mut self, ty: TypeId, bits: u64) -> Id {
        let component = self.wide_scalar(ty.component(), bits);
        self.splat_constant(ty, component)
    }

    /// A `u32` constant.
    #[inline]
    pub(super) const fn uint(&mut self, number: u32) -> Id {
        if number < 64 {
            let known = self.small_numbers[number as usize];
            if known != 0 {
                return known;
            }
        }
        let id = self.scalar(TypeId::U32, number);
        if number < 64 {
            self.small_numbers[number as usize] = id;
        }
        id
    }

    /// A scalar, or a vector with `bits` in every component.
    #[inline]
    pub(super) const fn repeated(&mut self, ty: TypeId, bits: u32) -> Id {
        let component = self.scalar(component!(ty), bits);
        self.splat_constant(ty, component)
    }

    /// Like [`Emitter::repeated`], for a whole number from 0 to 3 of any type.
    #[inline]
    pub(super) const fn small(&mut self, ty: TypeId, number: usize) -> Id {
        let bits = match ty.scalar() {
            Scalar::F32 => [0, 0x3f80_0000, 0x4000_0000, 0x4040_0000][number],
            Scalar::F16 => [0, 0x3c00, 0x4000, 0x4200][number],
            Scalar::F64 => return self.repeated_wide(ty, (number as f64).to_bits()),
            _ => number as u32,
        };
        self.repeated(ty, bits)
    }

    /// The constant `component`, or a vector of it if `ty` is one.
    #[inline]
    pub(super) const fn splat_constant(&mut self, ty: TypeId, component: Id) -> Id {
        if is_scalar!(ty) {
            return component;
        }
        let id = self.intern(Key::Splat, index!(ty), component);
        if self.interner.is_new {
            let type_id = self.plain_type(ty);
            let section = &mut self.declarations;
            let c = component;
            match rows!(ty) {
                2 => section.put4(op::CONSTANT_COMPOSITE, type_id, id, c, c),
                3 => section.put5(op::CONSTANT_COMPOSITE, type_id, id, c, c, c),
                _ => section.put6(op::CONSTANT_COMPOSITE, type_id, id, c, c, c, c),
            }
        }
        id
    }

    /// A constant `vec4<u32>`.
    #[inline]
    pub(super) const fn uint4(&mut self, numbers: [u8; 4]) -> Id {
        let id = self.intern(Key::Bytes, 0, u32::from_le_bytes(numbers));
        if self.interner.is_new {
            let [x, y, z, w] = numbers;
            let (x, y) = (self.uint(x as u32), self.uint(y as u32));
            let (z, w) = (self.uint(z as u32), self.uint(w as u32));
            let type_id = self.plain_type(super::types::VEC4_U32);
            self.declarations
                .put6(op::CONSTANT_COMPOSITE, type_id, id, x, y, z, w);
        }
        id
    }

    /// The zero value of a type.
    #[inline]
    pub(super) const fn null(&mut self, ty: TypeId) -> Id {
        let id = self.intern(Key::Null, 0, ty.index());
        if self.interner.is_new {
            let type_id = self.plain_type(ty);
            self.declarations.put2(op::CONSTANT_NULL, type_id, id);
        }
        id
    }

    /// The bits of each component of a scalar or vector, if it is a constant or a `let` of one. A
    /// scalar counts for all four, and a short vector repeats its last component. The types of wgpu's
    /// dialect are never known.
    #[inline]
    pub(super) const fn known_components(&self, mut value: Value) -> Option<[u32; 4]> {
        if let Op::Let { value: named, .. } = self.values[value.0 as usize].op {
            value = named;
        }
        let inst = &self.values[value.0 as usize];
        match inst.op {
            Op::Scalar(bits) if !is_of!(inst.ty, OF_WGPU) => Some([bits as u32; 4]),
            Op::Composite(parts) if !inst.ty.is_of(OF_WGPU) => self.scalar_parts(parts),
            _ => None,
        }
    }

    #[inline]
    const fn scalar_parts(&self, parts: List) -> Option<[u32; 4]> {
        let (mut components, mut lane, mut at) = ([0; 4], 0, parts.start);
        while lane < 4 {
            let part = self.operands[at as usize];
            let Op::Scalar(bits) = self.values[part.0 as usize].op else {
                return None;
            };
            components[lane] = bits as u32;
            lane += 1;
            at += (at + 1 < parts.end) as u32;
        }
        Some(components)
    }
}
