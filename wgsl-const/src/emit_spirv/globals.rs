//! Module-scope variables, and the variables of a function.

use super::spec::{capability, class, decoration, op, semantics};
use super::types::{is_buffer, storage_class};
use super::{Emitter, Id};
use crate::ir::{Access, Global, Space, TextureClass, Type, TypeId, TypeKind, Value, bound_kind};

/// The note of a global whose value is the only member of its variable.
pub const WRAPPED: u32 = 1;
/// The note of a global that is declared as words; see `raw`.
pub const RAW: u32 = 2;

impl Emitter<'_> {
    /// Declares every live global, under its authored group and binding.
    #[inline]
    pub(super) const fn declare_globals(&mut self) {
        let mut globals = self.module.globals;
        while let [global, rest @ ..] = globals {
            if global.live {
                self.ids[global.value.0 as usize] = self.declare_global(global);
            }
            globals = rest;
        }
    }

    #[inline]
    pub(super) const fn declare_global(&mut self, global: &Global) -> Id {
        let ty = &self.types[global.ty.0 as usize];
        let mut space = global.space;
        if let Space::Immediate = space {
            if self.copies_immediates.is_none() {
                self.copies_immediates = Some(self.indexes_immediates());
            }
            space = self.memory_of(space);
        }
        let class = storage_class(space);
        let pointer = if self.needs_raw(global, space) {
            self.has_raw = true;
            self.notes[global.value.0 as usize] = RAW;
            let words = self.raw_type(global);
            self.pointer_to(words, class)
        } else if is_buffer(space) {
            if ty.flags & Type::HAS_F16 != 0 {
                self.require(match space {
                    Space::Uniform => capability::UNIFORM_AND_STORAGE_BUFFER_16_BIT_ACCESS,
                    _ => capability::STORAGE_BUFFER_16_BIT_ACCESS,
                });
            }
            let block = match ty.kind {
                TypeKind::Struct { .. } => self.block_type(global.ty),
                TypeKind::BindingArray { element, count } => {
                    self.binding_array_type(global, element, count)
                }
                _ => {
                    self.notes[global.value.0 as usize] = WRAPPED;
                    self.block_type(global.ty)
                }
            };
            self.pointer_to(block, class)
        } else if let TypeKind::BindingArray { element, count } = ty.kind {
            let array = self.binding_array_type(global, element, count);
            self.pointer_to(array, class)
        } else {
            self.pointer_type(global.ty, space)
        };

        let id = self.fresh(1);
        if let Space::Private = space {
            let init = self.initial_value(global.init, global.ty);
            self.declarations
                .put4(op::VARIABLE, pointer, id, class, init);
        } else {
            self.declarations.put3(op::VARIABLE, pointer, id, class);
        }
        if global.is_resource() {
            self.annotations
                .put3(op::DECORATE, id, decoration::DESCRIPTOR_SET, global.group);
            self.annotations
                .put3(op::DECORATE, id, decoration::BINDING, global.binding);
            match self.access_of(global) {
                Some(Access::Read) => {
                    self.annotations
                        .put2(op::DECORATE, id, decoration::NON_WRITABLE)
                }
                Some(Access::Write) => {
                    self.annotations
                        .put2(op::DECORATE, id, decoration::NON_READABLE)
                }
                Some(Access::ReadWrite | Access::Atomic) | None => {}
            }
        }
        id
    }

    /// The access mode of a storage buffer or storage texture.
    #[inline]
    const fn access_of(&self, global: &Global) -> Option<Access> {
        match (global.space, bound_kind(self.types, global.ty)) {
            (Space::StorageRead, _) => Some(Access::Read),
            (Space::StorageReadWrite, _) => Some(Access::ReadWrite),
            (
                _,
                TypeKind::Texture {
                    class: TextureClass::Storage(_, access),
                    ..
                },
            ) => Some(access),
            _ => None,
        }
    }

    /// A barrier shows one invocation's writes to another only in `Coherent` memory. That can cost
    /// a cache, so it is asked for only in a module with a barrier for that kind of memory, or
    /// by an attribute of wgpu's dialect.
    #[inline]
    pub(super) const fn decorate_memory(&mut self) {
        let mut globals = self.module.globals;
        while let [global, rest @ ..] = globals {
            let memory = match global.space {
                Space::Handle => semantics::IMAGE_MEMORY,
                _ => semantics::UNIFORM_MEMORY,
            };
            let shared = global.live && self.barrier_semantics & memory != 0;
            let is_written = matches!(
                self.access_of(global),
                Some(Access::ReadWrite | Access::Atomic)
            );
            let id = self.ids[global.value.0 as usize];
            if shared && is_written || global.live && global.coherent {
                self.annotations
                    .put2(op::DECORATE, id, decoration::COHERENT);
            }
            if global.live && global.volatile {
                self.annotations
                    .put2(op::DECORATE, id, decoration::VOLATILE);
            }
            globals = rest;
        }
    }

    /// `init`, or zero if there is none.
    #[inline]
    pub(super) const fn initial_value(&mut self, init: Value, ty: TypeId) -> Id {
        if init.0 == 0 {
            self.null(ty)
        } else {
            self.value(init)
        }
    }

    /// A new variable of the current function.
    #[inline]
    pub(super) const fn local(&mut self, ty: TypeId) -> Id {
        let pointer = self.pointer_type(ty, Space::Function);
        let id = self.next_id;
        self.next_id = id + 1;
        self.locals.put3(op::VARIABLE, pointer, id, class::FUNCTION);
        id
    }

    /// A `var` is set each time it is reached. Outside loops that is at most once, so a constant
    /// can be the variable's initialiser.
    #[inline]
    pub(super) const fn variable(&mut self, ty: TypeId, init: Value) -> Id {
        if let Value::NONE = init
            && let TypeKind::RayQuery { .. } = self.types[ty.0 as usize].kind
        {
            return self.ray_query_variable(ty);
        }
        let value = self.initial_value(init, ty);
        if init.0 >= self.module.first_instruction || self.flow.continue_to != 0 {
            let id = self.local(ty);
            self.code.put2(op::STORE, id, value);
            return id;
        }
        let (pointer, id) = (self.pointer_type(ty, Space::Function), self.fresh(1));
        self.locals
            .put4(op::VARIABLE, pointer, id, class::FUNCTION, value);
        id
    }
}
