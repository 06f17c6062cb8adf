//! Gives every host-shareable structure the offsets and the size that it has in WGSL.
//!
//! MSL's types are laid out as WGSL's are, except that a vector of three is as large as one of four.
//! So a `vec3` is packed if something lies in its last quarter, and explicit padding stands wherever
//! C++ would not leave the right gap by itself. That always works, because the checker allows no
//! `@align` below that of the member's type.

use super::Emitter;
use crate::base::support::round_up;
use crate::emit_text::Helpers;
use crate::ir::{List, Scalar, Space, Type, TypeId, TypeKind};

/// What is known of an array or structure.
#[derive(Clone, Copy)]
pub struct TypeFacts {
    /// Its alignment in MSL.
    pub align: u32,
    /// Bytes of explicit padding after the last member.
    pub padding: u32,
    /// The `_store` helpers that have to take it.
    pub stores: Helpers,
}

impl TypeFacts {
    pub const NONE: Self = Self {
        align: 0,
        padding: 0,
        stores: 0,
    };
}

impl Emitter<'_> {
    #[inline]
    pub(super) const fn lay_out_types(&mut self) {
        let (mut id, count) = (TypeId::FIXED, self.types.len());
        while id < count {
            let ty = &self.types[id];
            match ty.kind {
                TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } => {
                    self.facts[id].align = self.native_align(element);
                }
                TypeKind::Struct { members, .. }
                    if ty.flags & (Type::HOST_SHAREABLE | Type::BUILTIN_RESULT)
                        == Type::HOST_SHAREABLE =>
                {
                    self.lay_out_struct(id, members);
                }
                _ => {}
            }
            id += 1;
        }
    }

    /// Finds the buffers that have views, and the variables that are packed: a buffer of one `vec3`,
    /// and a `bool` in workgroup memory, which AMD and Intel Macs need as a `uint`.
    #[inline]
    pub(super) const fn lay_out_globals(&mut self) {
        let (mut globals, mut passes_bool) = (self.module.globals, None);
        while let [global, rest @ ..] = globals {
            globals = rest;
            match self.types[global.ty.0 as usize].kind {
                _ if !global.live => {}
                // The buffer may end with the third component.
                TypeKind::Vector { size: 3, .. }
                    if !matches!(global.space, Space::Private | Space::Workgroup) =>
                {
                    self.out.packed[global.value.0 as usize] = true;
                    self.packs_vectors = true;
                }
                TypeKind::Scalar(Scalar::Bool) if matches!(global.space, Space::Workgroup) => {
                    if passes_bool.is_none() {
                        passes_bool = Some(self.passes_workgroup_bool());
                    }
                    if let Some(false) = passes_bool {
                        self.out.packed[global.value.0 as usize] = true;
                        self.out.packs = true;
                    }
                }
                TypeKind::Buffer | TypeKind::RuntimeBuffer => {
                    (self.has_views, self.packs_vectors) = (true, true);
                }
                _ => {}
            }
        }
    }

    /// Whether a parameter points at a `bool` in workgroup memory. That may lie in a composite, where
    /// it stays a `bool`.
    #[inline]
    const fn passes_workgroup_bool(&self) -> bool {
        let mut functions = self.module.functions;
        while let [function, rest @ ..] = functions {
            let (mut at, end) = (
                function.body.start,
                function.body.start + function.params.len(),
            );
            while function.live && at < end {
                let parameter = &self.values[at as usize];
                if let (Space::Workgroup, TypeId::BOOL) = (parameter.space, parameter.ty) {
                    return true;
                }
                at += 1;
            }
            functions = rest;
        }
        false
    }

    #[inline]
    const fn native_align(&self, ty: TypeId) -> u32 {
        match self.facts[ty.0 as usize].align {
            0 => self.types[ty.0 as usize].align,
            align => align,
        }
    }

    #[inline]
    const fn lay_out_struct(&mut self, id: usize, members: List) {
        let size = self.types[id].size as u64;
        let (mut end, mut struct_align) = (0, 1);
        let mut index = members.start as usize;
        while index < members.end as usize {
            let member = &self.module.members[index];
            let offset = member.offset as u64;
            let mut align = self.native_align(member.ty);
            let mut bytes = self.types[member.ty.0 as usize].size as u64;
            if member.ty.is_vec3() {
                let is_last = index + 1 == members.end as usize;
                let next = if is_last {
                    size
                } else {
                    self.module.members[index + 1].offset as u64
                };
                bytes = align as u64;
                if offset + bytes > next {
                    (align, bytes) = (align / 4, bytes / 4 * 3);
                    self.out.fields[index].packed = true;
                    self.packs_vectors = true;
                }
            }
            if round_up(align, end) < offset {
                self.out.fields[index].padding = (offset - end) as u32;
            }
            if align > struct_align {
                struct_align = align;
            }
            end = offset + bytes;
            index += 1;
        }
        let facts = &mut self.facts[id];
        facts.align = struct_align;
        if round_up(struct_align, end) < size && self.types[id].flags & Type::RUNTIME_SIZED == 0 {
            facts.padding = (size - end) as u32;
        }
    }
}
