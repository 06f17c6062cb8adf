//! Defines the structures that the module mentions, each after those it is made of, and the
//! overloads of `_store` that assign one without touching its padding.

use super::Emitter;
use super::helpers::Helper;
use crate::base::wide::{Piece, piece};
use crate::ir::{List, Type, TypeId, TypeKind};

impl Emitter<'_> {
    #[inline]
    pub(super) const fn define_structs(&mut self) {
        let (mut index, count) = (0, self.out.order_structs());
        if self.out.helpers & (Helper::DeviceStore.bit() | Helper::ThreadgroupStore.bit()) != 0 {
            self.spread_stores();
        }
        while index < count {
            let ty = self.out.struct_at(index);
            self.define_struct(ty);
            // Most have none, and rustc then need not load `define_store`.
            if self.facts[ty.0 as usize].stores != 0 {
                self.define_store(ty, Helper::DeviceStore, piece!("device "));
                self.define_store(ty, Helper::ThreadgroupStore, piece!("threadgroup "));
            }
            index += 1;
        }
    }

    /// Passes the need for `_store` down from each type to its parts, which have lower ids.
    #[inline]
    const fn spread_stores(&mut self) {
        let mut id = self.types.len();
        while id > TypeId::FIXED {
            id -= 1;
            let stores = self.facts[id].stores;
            if let TypeKind::Array { element, .. } = self.types[id].kind {
                self.facts[element.0 as usize].stores |= stores;
            }
            let List { mut start, end } = self.out.members_of(TypeId::at(id));
            while stores != 0 && start < end {
                self.facts[self.module.members[start as usize].ty.0 as usize].stores |= stores;
                start += 1;
            }
        }
    }

    #[inline]
    const fn define_struct(&mut self, ty: TypeId) {
        self.out.text.put(piece!("\nstruct "));
        self.put_may_alias();
        self.put_type(ty);
        self.out.text.put(piece!(" {"));
        let List { start, end } = self.out.members_of(ty);
        let mut index = start;
        while index < end {
            let field = self.out.fields[index as usize];
            let member = &self.module.members[index as usize];
            self.put_padding(index - start, field.padding);
            self.out.text.put(piece!("\n\t"));
            if field.packed {
                self.out.text.put(piece!("metal::packed_"));
            }
            let (stored, ending) = match self.types[member.ty.0 as usize].kind {
                TypeKind::RuntimeArray { element, .. } => (element, piece!("[1];")),
                _ => (member.ty, piece!(";")),
            };
            self.put_type(stored);
            self.out.text.put(piece!(" "));
            self.out.put_field(index as usize);
            self.out.text.put(ending);
            index += 1;
        }
        let facts = self.facts[ty.0 as usize];
        self.put_padding(end - start, facts.padding);
        self.out.text.put(piece!("\n};\n"));

        let Type { flags, size, .. } = self.types[ty.0 as usize];
        if flags & (Type::HOST_SHAREABLE | Type::RUNTIME_SIZED) == Type::HOST_SHAREABLE {
            self.out.text.put_str("static_assert(sizeof(");
            self.put_type(ty);
            self.out.text.put(piece!(") == "));
            self.out.text.put_number(size);
            self.out.text.put_str(", \"as in WGSL\");\n");
        }
    }

    /// A view breaks C++'s rule that memory is read as the type it was written as.
    #[inline]
    pub(super) const fn put_may_alias(&mut self) {
        if self.has_views {
            self.out.text.put_str("__attribute__((may_alias)) ");
        }
    }

    #[inline]
    const fn put_padding(&mut self, position: u32, bytes: u32) {
        if bytes != 0 {
            self.out.text.put(piece!("\n\tchar _pad"));
            self.out.text.put_number(position);
            self.out.text.put(piece!("["));
            self.out.text.put_number(bytes);
            self.out.text.put(piece!("];"));
        }
    }

    #[inline]
    const fn define_store(&mut self, ty: TypeId, helper: Helper, space: Piece) {
        if self.facts[ty.0 as usize].stores & helper.bit() == 0 || !self.has_padding(ty) {
            return;
        }
        self.out.text.put_pair(piece!("\nvoid _store("), space);
        self.put_type(ty);
        self.out.text.put(piece!("& _to, "));
        self.put_type(ty);
        self.out.text.put(piece!(" _from) {"));
        let List { start, end } = self.out.members_of(ty);
        let mut index = start as usize;
        while index < end as usize {
            let nested =
                self.has_padding(self.module.members[index].ty) && !self.out.fields[index].packed;
            self.out.text.put(if nested {
                piece!("\n\t_store(_to.")
            } else {
                piece!("\n\t_to.")
            });
            self.out.put_field(index);
            self.out.text.put(if nested {
                piece!(", _from.")
            } else {
                piece!(" = _from.")
            });
            self.out.put_field(index);
            self.out
                .text
                .put(if nested { piece!(");") } else { piece!(";") });
            index += 1;
        }
        self.out.text.put(piece!("\n}\n"));
    }
}
