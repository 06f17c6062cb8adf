//! Structures: how their members are declared, and which of them a module has to define.

use super::Writer;
use super::sections::definition_key;
use crate::base::support::sort;
use crate::base::wide::Piece;
use crate::ir::{List, NameId, Op, Space, TypeId, TypeKind, Value, has_shape};

/// How a member is declared. The target decides on packing and padding.
#[derive(Clone, Copy)]
pub struct Field {
    /// Its name, once that is known, if it fits a piece.
    pub(super) text: Piece,
    /// Whether it is [packed](Writer::is_packed).
    pub packed: bool,
    /// Bytes of explicit padding before it.
    pub padding: u32,
}

impl Field {
    pub(super) const PLAIN: Self = Self {
        text: Piece::EMPTY,
        packed: false,
        padding: 0,
    };
}

impl Writer<'_> {
    /// The members of a structure; none for any other type.
    #[inline]
    pub const fn members_of(&self, ty: TypeId) -> List {
        match self.types[ty.0 as usize].kind {
            TypeKind::Struct { members, .. } => members,
            _ => List::EMPTY,
        }
    }

    /// The index in [`Module::members`](crate::ir::Module::members) of a member of `base`.
    #[inline]
    pub(super) const fn member_of(&self, base: Value, index: u32) -> u32 {
        match &self.types[self.values[base.0 as usize].ty.0 as usize].kind {
            TypeKind::Struct { members, .. } => members.start + index,
            _ => panic!("only a structure has members"),
        }
    }

    /// Whether `value` is a place that is declared with another type than its value has, as Metal's
    /// `packed_float3` is. It is loaded through [`Syntax::Unpack`](super::Syntax::Unpack), and is
    /// neither swizzled nor the target of a compound assignment.
    #[inline]
    pub const fn is_packed(&self, value: Value) -> bool {
        let inst = &self.values[value.0 as usize];
        match inst.op {
            _ if self.target.quirks.packs_variables => self.packed[inst.root.0 as usize],
            Op::Member { base, index } if !matches!(inst.space, Space::None) => {
                self.fields[self.member_of(base, index) as usize].packed
            }
            _ => self.packed[value.0 as usize],
        }
    }

    /// The type under `levels` levels of array, or under all of them, and how many there were.
    #[inline]
    pub const fn peel(&self, mut ty: TypeId, levels: u32) -> (TypeId, u32) {
        let mut peeled = 0;
        while peeled < levels
            && let TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } =
                self.types[ty.0 as usize].kind
        {
            (ty, peeled) = (element, peeled + 1);
        }
        (ty, peeled)
    }

    /// Writes the name of one of the shader's structures, which then has to be defined.
    #[inline]
    pub const fn put_struct_name(&mut self, ty: TypeId, name: NameId) {
        if !self.mentioned[ty.0 as usize] {
            self.mention(ty);
        }
        self.put_name(name, 0);
    }

    #[inline]
    const fn mention(&mut self, ty: TypeId) {
        self.mentioned[ty.0 as usize] = true;
        let depth = self.types[ty.0 as usize].depth;
        self.structs[self.struct_count] = definition_key(depth, self.struct_count, ty.index());
        self.struct_count += 1;
    }

    /// Counts the structures in use and those they are made of, and sorts them so that each
    /// follows its parts.
    #[inline]
    pub const fn order_structs(&mut self) -> usize {
        let mut index = 0;
        while index < self.struct_count {
            let List { mut start, end } = self.members_of(self.struct_at(index));
            while start < end {
                let member = self.module.members[start as usize].ty;
                if !has_shape!(member) {
                    let inner = self.peel(member, u32::MAX).0;
                    if let TypeKind::Struct { .. } = self.types[inner.0 as usize].kind
                        && !self.mentioned[inner.0 as usize]
                    {
                        self.mention(inner);
                    }
                }
                start += 1;
            }
            index += 1;
        }
        sort(self.structs, self.struct_count);
        self.struct_count
    }

    /// The structure at `index` of that order.
    #[inline]
    pub const fn struct_at(&self, index: usize) -> TypeId {
        TypeId::at(self.structs[index] as u32 as usize)
    }
}
