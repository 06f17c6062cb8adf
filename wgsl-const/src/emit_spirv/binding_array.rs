//! Binding arrays.
//!
//! An index is a step like any other, clamped to the length. SPIR-V cannot ask for the length of an
//! array that the layout sizes, so that is a specialisation constant; `docs/spirv.md` has the contract.
//!
//! If some index into an array may differ between invocations, all that is reached through the array
//! is `NonUniform`: each index, pointer and handle.

use super::constants::Key;
use super::extensions::Extended;
use super::place::{ID_BITS, MAX_STEPS};
use super::spec::{decoration, op};
use super::types::storage_class;
use super::{Emitter, Id};
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{Global, Op, Space, TextureClass, TokenId, TypeId, TypeKind, Value, bound_kind};

/// In the note of a binding array's global, beside the id of its elements' type.
const ARRAY: u32 = 1 << 31;

/// The bits that a `SpecId` has for each of the group and the binding.
const SPEC_ID_BITS: u32 = 16;

/// The `SpecId` of the bits that are set in the last index of a non-uniform buffer.
const LIFT: u32 = u32::MAX;

/// A texture, sampler or acceleration structure.
#[derive(Clone, Copy)]
pub struct Handle {
    /// The pointer to it.
    pub pointer: Id,
    /// Whether it may be another in each invocation.
    pub is_non_uniform: bool,
}

/// Why an array has no SPIR-V, with the token of its name.
#[derive(Clone, Copy)]
pub enum Refusal {
    TooTight(TokenId),
    NoSpecId(TokenId),
}

impl Refusal {
    #[inline]
    pub const fn error(self) -> Diagnostic {
        match self {
            Self::TooTight(array) => {
                let text =
                    "the buffers of `{0}` are packed tighter than SPIR-V's uniform layout allows";
                problem!(Layout, array, text, Arg::Token(array)).help("use storage buffers")
            }
            Self::NoSpecId(array) => {
                let text =
                    "`{0}` has no length, so for SPIR-V its group and binding must be below 65535";
                problem!(Limit, array, text, Arg::Token(array))
            }
        }
    }
}

impl Emitter<'_> {
    /// The type of a binding array's variable.
    #[inline]
    pub(super) const fn binding_array_type(
        &mut self,
        global: &Global,
        element: TypeId,
        count: u32,
    ) -> Id {
        self.has_binding_arrays = true;
        if matches!(global.space, Space::Uniform) && self.is_too_tight(element) {
            self.refusal = Some(Refusal::TooTight(global.token));
        }
        let element = match global.space {
            Space::Handle => self.plain_type(element),
            _ => self.block_type(element),
        };
        self.notes[global.value.0 as usize] = ARRAY | element;
        if count == 0 {
            self.require_extended(Extended::RuntimeDescriptorArray);
            self.layout_length(global);
        }
        self.array_type(element, count, 0)
    }

    /// The specialisation constant for the length of an array that has none of its own.
    #[inline]
    const fn layout_length(&mut self, global: &Global) -> Id {
        if global.group >= LIFT >> SPEC_ID_BITS || global.binding >= LIFT >> SPEC_ID_BITS {
            self.refusal = Some(Refusal::NoSpecId(global.token));
        }
        self.spec_constant(global.group << SPEC_ID_BITS | global.binding, u32::MAX)
    }

    #[inline]
    const fn spec_constant(&mut self, spec_id: u32, default: u32) -> Id {
        let word = self.plain_type(TypeId::U32);
        let id = self.intern(Key::Specialised, 0, spec_id);
        if self.interner.is_new {
            self.declarations.put3(op::SPEC_CONSTANT, word, id, default);
            self.annotations
                .put3(op::DECORATE, id, decoration::SPEC_ID, spec_id);
        }
        id
    }

    /// The binding array that a place or handle lies in, if it does.
    #[inline]
    const fn binding_array_of(&self, part: Value) -> Option<Global> {
        let root = self.global_of(self.values[part.0 as usize].root).0 as usize;
        match self.values[root].op {
            Op::Global(id) if self.notes[root] & ARRAY != 0 => {
                Some(self.module.globals[id.0 as usize])
            }
            _ => None,
        }
    }

    /// Whether a place or handle lies in an array that is indexed non-uniformly.
    #[inline]
    pub(super) const fn is_non_uniform(&self, part: Value) -> bool {
        matches!(self.binding_array_of(part), Some(array) if array.is_indexed_non_uniformly)
    }

    /// Decorates `id` if it `is_non_uniform`, and returns it.
    #[inline]
    pub(super) const fn marked(&mut self, id: Id, is_non_uniform: bool) -> Id {
        if is_non_uniform {
            self.require_extended(Extended::ShaderNonUniform);
            self.annotations
                .put2(op::DECORATE, id, decoration::NON_UNIFORM);
        }
        id
    }

    /// `index` as a `u32`, or the last index of the array `base` if that is less.
    #[inline]
    pub(super) const fn clamp_binding_index(
        &mut self,
        base: Value,
        index: Value,
        count: u32,
    ) -> Id {
        let array = self.binding_array_of(base).unwrap();
        if array.is_indexed_non_uniformly {
            self.require_non_uniform(&array);
        }
        let (index, length) = (
            self.value(index),
            if count == 0 {
                self.layout_length(&array)
            } else {
                self.uint(count)
            },
        );
        let clamped = self.clamp_below(index, length, TypeId::U32);
        self.marked(clamped, array.is_indexed_non_uniformly)
    }

    /// Asks for the capability to index `array` non-uniformly.
    #[inline]
    const fn require_non_uniform(&mut self, array: &Global) {
        self.require_extended(match (array.space, bound_kind(self.types, array.ty)) {
            (_, TypeKind::AccelerationStructure { .. }) => Extended::ShaderNonUniform,
            (
                _,
                TypeKind::Texture {
                    class: TextureClass::Storage(..),
                    ..
                },
            ) => Extended::StorageImageArrayNonUniformIndexing,
            (Space::Handle, _) => Extended::SampledImageArrayNonUniformIndexing,
            (Space::Uniform, _) => Extended::UniformBufferArrayNonUniformIndexing,
            _ => Extended::StorageBufferArrayNonUniformIndexing,
        });
    }

    /// `last`, the last index of the runtime-sized array `array`, unless the host lifts that bound.
    ///
    /// lavapipe 26.2 measures the buffer of one invocation for all, even if it is `NonUniform`. A clamp
    /// would then change indices that are in range.
    #[inline]
    pub(super) const fn unless_lifted(&mut self, array: Value, last: Id) -> Id {
        if !self.is_non_uniform(array) {
            return last;
        }
        let lift = self.spec_constant(LIFT, 0);
        self.op2(op::BITWISE_OR, TypeId::U32, last, lift)
    }

    /// A pointer to the whole element that a place or handle lies in, if it lies in a binding array.
    #[inline]
    pub(super) const fn bound_element(&mut self, part: Value) -> Option<Id> {
        let Some(array) = self.binding_array_of(part) else {
            return None;
        };
        let first = self.trace(part);
        let element = self.notes[array.value.0 as usize] & !ARRAY;
        let (type_id, id) = (
            self.pointer_to(element, storage_class(array.space)),
            self.fresh(1),
        );
        self.code.put4(
            op::ACCESS_CHAIN,
            type_id,
            id,
            self.steps[first],
            self.steps[first + 1] & ID_BITS,
        );
        Some(self.marked(id, array.is_indexed_non_uniformly))
    }

    /// Like [`Emitter::pointer`], for a place that may be a whole element, whose type is a block.
    #[inline]
    pub(super) const fn pointer_or_element(&mut self, place: Value) -> Id {
        if matches!(self.type_of(place).kind, TypeKind::Struct { .. })
            && self.trace(place) == MAX_STEPS - 2
            && let Some(element) = self.bound_element(place)
        {
            return element;
        }
        self.pointer(place)
    }

    /// The handle `value`. The note of a `Param` says whether its argument is non-uniform.
    #[inline]
    pub(super) const fn handle(&mut self, value: Value) -> Handle {
        let at = value.0 as usize;
        match self.values[at].op {
            Op::Global(_) | Op::Param { .. } => Handle {
                pointer: self.ids[at],
                is_non_uniform: self.notes[at] != 0,
            },
            _ => Handle {
                pointer: self.bound_element(value).unwrap(),
                is_non_uniform: self.is_non_uniform(value),
            },
        }
    }

    /// Loads a handle of type `ty`.
    #[inline]
    pub(super) const fn load_handle(&mut self, handle: Handle, ty: TypeId) -> Id {
        let id = self.op1(op::LOAD, ty, handle.pointer);
        self.marked(id, handle.is_non_uniform)
    }
}
