//! Binding arrays, in wgpu's dialect: their types, their variables, and indices into them.

use super::operand::Form;
use super::table::key;
use super::types::{CONTAINED, Extent};
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{
    Capability, Extension, Inst, Op, Space, TextureClass, TokenId, Type, TypeId, TypeKind, Value,
};
use crate::parser::Node;

/// How many instructions deep the proof that an index is uniform looks.
const REACH: u32 = 16;

impl Checker<'_> {
    /// `node` is the index of the `Template`.
    #[inline]
    pub(super) const fn generate_binding_array(
        &mut self,
        slot: usize,
        node: usize,
    ) -> Checked<TypeId> {
        let token = self.stack[slot].token;
        attempt!(self.need(Capability::BindingArrays, token));
        attempt!(self.require(Extension::BindingArray, token));
        attempt!(self.count_arguments(slot, 1, 2));
        let element = attempt!(self.expect_type(slot + 1));
        let inner = self.types[element.0 as usize];
        let flags = match inner.kind {
            TypeKind::Texture {
                class: TextureClass::External,
                ..
            } => None,
            TypeKind::Texture { .. }
            | TypeKind::Sampler { .. }
            | TypeKind::AccelerationStructure { .. } => Some(Type::HANDLE),
            TypeKind::Struct { .. } => {
                Some(inner.flags & const { CONTAINED | Type::HOST_SHAREABLE })
            }
            _ => None,
        };
        let Some(flags) = flags else {
            let text = "`{0}` cannot be an element of a binding array";
            let help = "only structures, samplers, acceleration structures and textures other than `texture_external` can";
            return self.fail(
                problem!(
                    InvalidType,
                    self.stack[slot + 1].token,
                    text,
                    Arg::Type(element)
                )
                .help(help),
            );
        };
        attempt!(self.check_composite(0, inner.depth + 1, token));
        let extent = match self.height - slot {
            2 => Extent::Runtime,
            _ => attempt!(self.extent(slot + 2, node, "a binding array's length")),
        };
        let (count, identity, sizing) = extent.parts();
        let ty = Type::opaque(TypeKind::BindingArray { element, count }, flags | sizing);
        self.intern_type(key!(BindingArray, element.index(), count, identity), ty)
    }

    /// The address space of a binding array of `element`, given the one written.
    #[inline]
    pub(super) const fn binding_array_space(
        &mut self,
        written: Space,
        ty: TypeId,
        element: TypeId,
        token: TokenId,
    ) -> Checked<Space> {
        match written {
            Space::None | Space::Uniform | Space::StorageRead | Space::StorageReadWrite => {
                self.global_space(written, element, token)
            }
            _ => self.cannot_hold(written, ty, token, BELONGS),
        }
    }

    /// Indexes a binding array of `count` elements. Every index that is not a constant within a
    /// known length is clamped.
    #[inline]
    pub(super) const fn index_binding_array(
        &mut self,
        element: TypeId,
        count: u32,
        node: &Node,
    ) -> Checked {
        let slot = self.height - 2;
        attempt!(self.concretize(slot + 1));
        let (array, given) = (self.stack[slot], self.stack[slot + 1]);
        let Inst { root, space, .. } = self.values[array.value.0 as usize];
        let (mut index, mut in_range) = (given.value, false);
        if let Form::Runtime = given.form {
            if let (Op::Global(global), false) =
                (self.values[root.0 as usize].op, self.is_uniform(index))
            {
                self.globals[global.0 as usize].is_indexed_non_uniformly = true;
            }
        } else {
            // naga takes a constant past the end.
            let position = self.integer(index);
            if position < 0 {
                index = attempt!(self.out_of_bounds(slot, position));
            }
            in_range = position <= 0 || position < count as i64;
        }
        let op = Op::Index {
            base: array.value,
            index,
            in_range,
        };
        let Space::Handle = space else {
            return self.reach(slot, op, element, node);
        };
        let value = self.emit_element(op, element, node.token, root);
        self.replace(slot, Form::Runtime, element, value);
        DONE
    }

    /// Appends an instruction that stands for a handle in the binding array `root`.
    #[inline]
    pub(super) const fn emit_element(
        &mut self,
        op: Op,
        ty: TypeId,
        token: TokenId,
        root: Value,
    ) -> Value {
        let value = self.emit(op, ty, token);
        let inst = &mut self.values[value.0 as usize];
        (inst.root, inst.space) = (root, Space::Handle);
        value
    }

    /// Whether `value` is plainly the same in all invocations of a draw or dispatch: it is made of
    /// constants and one load from memory that none of them can write.
    #[inline]
    const fn is_uniform(&self, mut value: Value) -> bool {
        let (constants, mut left) = (self.first_instruction, REACH);
        while left > 0 && value.0 >= constants {
            value = match self.values[value.0 as usize].op {
                Op::Load(only)
                | Op::Let { value: only, .. }
                | Op::Member { base: only, .. }
                | Op::Convert(only)
                | Op::Bitcast(only) => only,
                Op::Index {
                    base: only,
                    index: other,
                    ..
                }
                | Op::Binary(_, only, other)
                | Op::Binary(_, other, only)
                    if other.0 < constants =>
                {
                    only
                }
                _ => return false,
            };
            left -= 1;
        }
        value.0 < constants
            && matches!(
                self.values[value.0 as usize].space,
                Space::None | Space::Uniform | Space::Immediate | Space::StorageRead
            )
    }
}

/// Where a binding array can be.
pub const BELONGS: &str =
    "a binding array is a module-scope resource, of which only the elements can be passed on";
