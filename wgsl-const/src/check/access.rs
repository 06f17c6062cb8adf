//! Reaching into values and memory: loads, indices, `&` and `*`.

use super::operand::{Form, Operand, value};
use super::{Checked, Checker, fail};
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{
    Builtin, Function, Op, Space, TokenId, Type, TypeId, TypeKind, Value, component, has_shape,
};
use crate::parser::Node;

impl Checker<'_> {
    /// Replaces the reference on top with the value in it.
    #[inline]
    pub(super) const fn load(&mut self, token: TokenId) -> Checked {
        let operand = &mut self.stack[self.height - 1];
        let place = operand.value;
        let ty = operand.ty;
        if !has_shape!(ty) && self.types[ty.0 as usize].flags & Type::CONSTRUCTIBLE == 0 {
            return self.unloadable(token);
        }
        let next = self.next;
        self.next = next + 1;
        operand.form = Form::Runtime;
        operand.value.0 = next;
        let inst = &mut self.values[next as usize];
        inst.op = Op::Load(place);
        inst.ty = ty;
        inst.token = token;
        if self.flags & Function::TAKES_POINTER != 0
            || matches!(
                self.values[place.0 as usize].space,
                Space::Private | Space::Workgroup | Space::StorageReadWrite
            )
        {
            self.note_access(place, true, false);
        }
        DONE
    }

    #[inline]
    const fn unloadable(&mut self, last: TokenId) -> Checked {
        let slot = self.height - 1;
        let Operand { ty, token, .. } = self.stack[slot];
        let error = problem!(
            InvalidType,
            token,
            "`{0}` cannot be read as a value",
            Arg::Type(ty)
        );
        let TypeKind::Atomic(scalar) = self.types[ty.0 as usize].kind else {
            return self
                .fail(error.help("read its parts one by one, or take its address with `&`"));
        };
        attempt!(self.unless_wgpu(error.help("use `atomicLoad(&…)`")));
        // A compound assignment reads at its operator, after the indices of its target.
        let is_compound = self.lexed.tokens[last.0 as usize].kind.is_update();
        let at = if is_compound { last } else { token };
        self.plain_atomic(slot, Builtin::AtomicLoad, TypeId::vector(scalar, 1), at)
    }

    /// Makes the top operand the result of `op` on the operand in `slot`, which is a run-time value
    /// or memory.
    #[inline]
    pub(super) const fn reach(&mut self, slot: usize, op: Op, ty: TypeId, node: &Node) -> Checked {
        let operand = &mut self.stack[slot];
        self.height = slot + 1;
        let values = &mut *self.values;
        let base = &values[operand.value.0 as usize];
        let root = base.root.0;
        let space = base.space;
        let next = self.next;
        let inst = &mut values[next as usize];
        inst.op = op;
        inst.ty = ty;
        inst.token = node.token;
        operand.ty = ty;
        operand.value.0 = next;
        self.next = next + 1;
        if let Space::None = space {
            operand.form = Form::Runtime;
            return DONE;
        }
        inst.root.0 = root;
        inst.space = space;
        operand.form = Form::Reference;
        if node.keep {
            DONE
        } else {
            self.load(node.token)
        }
    }

    #[inline]
    pub(super) const fn parentheses(&mut self, node: &Node) -> Checked {
        let operand = &mut self.stack[self.height - 1];
        let inner = operand.token;
        operand.token = node.token;
        match operand.form {
            Form::Reference if !node.keep => self.load(inner),
            Form::View if !node.keep => self.load_view(inner),
            _ => DONE,
        }
    }

    #[inline]
    pub(super) const fn index(&mut self, node: &Node) -> Checked {
        let slot = self.height - 2;
        if !matches!(
            self.stack[slot].form,
            value!() | Form::Pointer | Form::Reference | Form::View
        ) {
            return self.wrong_kind(slot, "a value before `[`");
        }
        let index = self.stack[slot + 1];
        let (value!(), TypeId::I32 | TypeId::U32 | TypeId::ABSTRACT_INT) = (index.form, index.ty)
        else {
            return self.uncommon_index(slot + 1, node);
        };
        if let (Form::Const, Form::Override | Form::Runtime) = (self.stack[slot].form, index.form) {
            attempt!(self.concretize(slot));
        }
        let base = self.stack[slot];
        let (element, count) = match self.types[base.ty.0 as usize].kind {
            TypeKind::Array { element, count, .. } => (element, count),
            TypeKind::RuntimeArray { element, .. } => (element, 0),
            TypeKind::Vector { size, .. } => (component!(base.ty), size as u32),
            TypeKind::Matrix { columns, .. } => (base.ty.column(), columns as u32),
            TypeKind::BindingArray { element, count } => {
                return self.index_binding_array(element, count, node);
            }
            _ => return self.not_indexable(&base),
        };
        let Form::Runtime = index.form else {
            return self.constant_index(element, count, node);
        };
        if matches!(base.form, value!()) && !base.ty.is_vector() {
            self.flags |= Function::INDEXES_VALUE;
        }
        let in_range = count > 0 && self.prove_index(index.value, count);
        if let Form::View = base.form {
            return self.index_view(slot, index.value, in_range, node);
        }
        self.reach(
            slot,
            Op::Index {
                base: base.value,
                index: index.value,
                in_range,
            },
            element,
            node,
        )
    }

    #[inline]
    const fn not_indexable(&mut self, base: &Operand) -> Checked {
        fail!(
            self,
            InvalidIndex,
            base.token,
            "`{0}` cannot be indexed",
            Arg::Type(base.ty)
        )
    }

    #[inline]
    const fn uncommon_index(&mut self, slot: usize, node: &Node) -> Checked {
        attempt!(self.expect_value(slot));
        if let TypeId::I64 | TypeId::U64 | TypeId::I16 | TypeId::U16 = self.type_of(slot) {
            attempt!(self.narrow_index(slot));
            return self.index(node);
        }
        let ty = Arg::Type(self.type_of(slot));
        fail!(
            self,
            InvalidIndex,
            self.stack[slot].token,
            "an index must be an `i32` or `u32`, not `{0}`",
            ty
        )
    }

    /// Indexes by a constant something with `count` elements, or a runtime-sized array.
    #[inline]
    const fn constant_index(&mut self, element: TypeId, count: u32, node: &Node) -> Checked {
        let slot = self.height - 2;
        attempt!(self.concretize(slot + 1));
        let (base, mut index) = (self.stack[slot], self.stack[slot + 1].value);
        let mut position = self.integer(index);
        let runtime_sized = self.has(base.ty, Type::RUNTIME_SIZED);
        if position < 0 || position >= count as i64 && !runtime_sized {
            index = attempt!(self.out_of_bounds(slot, position));
            position = 0;
        }
        match base.form {
            Form::Const | Form::Override => {
                return self.constant_element(slot, position as u32, node.token);
            }
            Form::View => return self.view_component(slot, position as u32, node),
            _ => {}
        }
        // A runtime-sized array in a binding has at least one element; one in a view may have none.
        let in_range = !runtime_sized || position == 0 && !self.lies_in_buffer(base.value);
        self.reach(
            slot,
            Op::Index {
                base: base.value,
                index,
                in_range,
            },
            element,
            node,
        )
    }

    /// Reports the index above `slot`. If that does not stop checking, returns one that is in range.
    #[inline]
    pub(super) const fn out_of_bounds(&mut self, slot: usize, position: i64) -> Checked<Value> {
        let (ty, index) = (self.stack[slot].ty, self.stack[slot + 1]);
        let late = position >= 0 && self.has(ty, Type::OVERRIDE_SIZED);
        let text = "the index {0} is out of bounds for `{1}`";
        let error = problem!(
            InvalidIndex,
            index.token,
            text,
            Arg::Number(position),
            Arg::Type(ty)
        );
        attempt!(self.fail_early(
            if late { Form::Override } else { index.form },
            error.over_expression()
        ));
        self.component_index(0)
    }

    #[inline]
    const fn constant_element(&mut self, slot: usize, position: u32, last: TokenId) -> Checked {
        let base = self.stack[slot];
        let part = attempt!(self.part(base.value, position));
        let form = if let Form::Const = base.form {
            self.stack[slot + 1].form
        } else {
            base.form
        };
        self.replace_folded(slot, form, part, last)
    }

    /// Whether `place` may be part of a view of a `buffer`.
    #[inline]
    const fn lies_in_buffer(&self, place: Value) -> bool {
        let root = &self.values[self.values[place.0 as usize].root.0 as usize];
        !matches!(root.op, Op::Global(_)) || !self.has(root.ty, Type::PLAIN)
    }

    #[inline]
    pub(super) const fn address_of(&mut self, node: &Node) -> Checked {
        let slot = self.height - 1;
        let operand = self.stack[slot];
        let why = match (
            operand.form,
            self.values[if let Form::Reference = operand.form {
                operand.value.0 as usize
            } else {
                0
            }]
            .op,
        ) {
            (Form::Reference, Op::Index { base, .. })
                if self.values[base.0 as usize].ty.is_vector() =>
            {
                "a component of a vector has no address; point at the whole vector"
            }
            (Form::Reference, _) => {
                self.stack[slot] = Operand {
                    form: Form::Pointer,
                    token: node.token,
                    ..operand
                };
                return DONE;
            }
            (Form::Runtime, _) if self.has(operand.ty, Type::HANDLE) => {
                "textures and samplers are passed as they are"
            }
            (Form::View, _) => "a swizzle has no address; point at the whole vector",
            (Form::Pointer, _) => "this is a pointer already",
            _ => {
                attempt!(self.expect_value(slot));
                "only a `var`, or a part of one, has an address"
            }
        };
        let error = problem!(
            InvalidPointer,
            operand.token,
            "cannot take the address of this"
        );
        self.fail(error.through(node.last).help(why))
    }

    #[inline]
    pub(super) const fn indirection(&mut self, node: &Node) -> Checked {
        let slot = self.height - 1;
        let operand = &mut self.stack[slot];
        let Form::Pointer = operand.form else {
            attempt!(self.expect_value(slot));
            let Operand { ty, token, .. } = self.stack[slot];
            return self.fail(
                problem!(
                    InvalidPointer,
                    token,
                    "`*` needs a pointer, but this is `{0}`",
                    Arg::Type(ty)
                )
                .through(node.last),
            );
        };
        operand.form = Form::Reference;
        operand.token = node.token;
        if node.keep {
            DONE
        } else {
            self.load(node.token)
        }
    }
}
