//! Module-scope variables, and the variables of a function.

use super::spec::{capability, class, decoration, op, semantics};
use super::types::{is_buffer, storage_class};
use super::{Emitter, Id};
use crate::ir::{Access, Global, Space, TextureClass, Type, TypeId, TypeKind, Value};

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
    const fn declare_global(&mut self, global: &Global) -> Id {
        let (ty, space) = (&self.types[global.ty.0 as usize], global.space);
        let class = storage_class(space);
        let pointer = if self.needs_raw(global) {
            self.has_raw = true;
            self.notes[global.value.0 as usize] = RAW;
            let words = self.raw_type(global);
            self.pointer_to(words, class)
        } else if is_buffer(space) {
            if !matches!(ty.kind, TypeKind::Struct { .. }) {
                self.notes[global.value.0 as usize] = WRAPPED;
            }
            if ty.flags & Type::HAS_F16 != 0 {
                self.require(match space {
                    Space::Uniform => capability::UNIFORM_AND_STORAGE_BUFFER_16_BIT_ACCESS,
                    _ => capability::STORAGE_BUFFER_16_BIT_ACCESS,
                });
            }
            let block = self.block_type(global.ty);
            self.pointer_to(block, class)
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
                Some(Access::ReadWrite) | None => {}
            }
        }
        id
    }

    /// The access mode of a storage buffer or storage texture.
    #[inline]
    const fn access_of(&self, global: &Global) -> Option<Access> {
        match (global.space, self.types[global.ty.0 as usize].kind) {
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
    /// a cache, so it is asked for only in a module with a barrier for that kind of memory.
    #[inline]
    pub(super) const fn mark_coherent(&mut self) {
        let mut globals = self.module.globals;
        while let [global, rest @ ..] = globals {
            let memory = match global.space {
                Space::Handle => semantics::IMAGE_MEMORY,
                _ => semantics::UNIFORM_MEMORY,
            };
            let shared = global.live && self.barrier_semantics & memory != 0;
            if shared && matches!(self.access_of(global), Some(Access::ReadWrite)) {
                let id = self.ids[global.value.0 as usize];
                self.annotations
                    .put2(op::DECORATE, id, decoration::COHERENT);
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
