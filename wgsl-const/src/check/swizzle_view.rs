//! Swizzles of several components of a vector in memory, which can be assigned.
//!
//! Such a view is an operand and never an instruction. One component of it is a place like any other,
//! and assigning to it stores the whole vector.

use super::operand::{Form, Operand};
use super::{Checked, Checker};
use crate::base::support::{DONE, attempt, copy_to};
use crate::ir::diagnostic::problem;
use crate::ir::{Builtin, List, Op, Scalar, TokenId, TokenKind, TypeId, Value};
use crate::parser::Node;

/// The component that `components`, as in [`Op::Swizzle`], has at `position`.
#[inline]
pub const fn component_at(components: u8, position: u32) -> u8 {
    components >> (2 * position) & 3
}

/// The components of a vector that the `count` of `outer` pick from its swizzle `inner`.
#[inline]
pub const fn compose(inner: u8, outer: u8, mut count: u32) -> u8 {
    let mut components = 0;
    while count > 0 {
        count -= 1;
        components = components << 2 | component_at(inner, component_at(outer, count) as u32);
    }
    components
}

impl Checker<'_> {
    /// Replaces the view on top with the value in it.
    #[inline]
    pub(super) const fn load_view(&mut self, token: TokenId) -> Checked {
        let slot = self.height - 1;
        let Operand {
            ty,
            value: place,
            components,
            ..
        } = self.stack[slot];
        self.stack[slot].ty = self.values[place.0 as usize].ty;
        attempt!(self.load(token));
        let vector = self.stack[slot].value;
        let value = self.emit(Op::Swizzle { vector, components }, ty, token);
        self.replace(slot, Form::Runtime, ty, value);
        DONE
    }

    /// Replaces the view in `slot` with a reference to the component at `index` of its vector.
    #[inline]
    const fn reach_through_view(&mut self, slot: usize, index: Value, node: &Node) -> Checked {
        let Operand {
            ty, value: base, ..
        } = self.stack[slot];
        if slot == 0 && self.is_before_update(node.token) {
            self.note_swizzle_assignment(slot);
        }
        let op = Op::Index {
            base,
            index,
            in_range: true,
        };
        self.reach(slot, op, ty.component(), node)
    }

    /// Replaces the view in `slot` with a reference to its component at `position`.
    #[inline]
    pub(super) const fn view_component(
        &mut self,
        slot: usize,
        position: u32,
        node: &Node,
    ) -> Checked {
        let component = component_at(self.stack[slot].components, position);
        let index = attempt!(self.component_index(component));
        self.reach_through_view(slot, index, node)
    }

    /// Likewise, for a position that is only known at run time: `v.zx[i]` is `v[vec2(2u, 0u)[i]]`.
    #[inline]
    pub(super) const fn index_view(
        &mut self,
        slot: usize,
        position: Value,
        in_range: bool,
        node: &Node,
    ) -> Checked {
        let Operand { ty, components, .. } = self.stack[slot];
        let (mut parts, mut count) = ([Value::NONE; 4], 0);
        while count < ty.rows() {
            parts[count as usize] = attempt!(self.component_index(component_at(components, count)));
            count += 1;
        }
        let op = Op::Index {
            base: attempt!(self.small_composite(ty.with_scalar(Scalar::U32), &parts, count)),
            index: position,
            in_range,
        };
        let index = self.emit(op, TypeId::U32, node.token);
        self.reach_through_view(slot, index, node)
    }

    /// Whether only closing parentheses stand between `token` and the operator of an assignment.
    #[inline]
    const fn is_before_update(&self, token: TokenId) -> bool {
        let mut next = token.0 as usize + 1;
        while let TokenKind::CloseParen = self.lexed.tokens[next].kind {
            next += 1;
        }
        self.lexed.tokens[next].kind.is_update()
    }

    #[inline]
    const fn note_swizzle_assignment(&mut self, slot: usize) {
        let first = &mut self.functions[self.function].swizzle_assignment;
        if first.is_none() {
            *first = Some(self.stack[slot].token);
        }
    }

    /// Checks that the view in `slot` names no component twice.
    #[inline]
    pub(super) const fn check_view_target(&mut self, slot: usize) -> Checked {
        let Operand {
            ty,
            components,
            token,
            ..
        } = self.stack[slot];
        let (mut seen, mut position) = ([false; 4], 0);
        while position < ty.rows() {
            let component = component_at(components, position) as usize;
            if seen[component] {
                let text = "this swizzle names a component twice, so it cannot be assigned";
                return self.fail(problem!(NotAssignable, token, text).over_expression());
            }
            seen[component] = true;
            position += 1;
        }
        self.note_swizzle_assignment(slot);
        DONE
    }

    /// The whole vector that assigning `value` to the view in `slot` leaves in memory. The other
    /// components are read only now, since evaluating `value` may have changed them.
    #[inline]
    pub(super) const fn merge_into_view(
        &mut self,
        slot: usize,
        value: Value,
        token: TokenId,
    ) -> Checked<Value> {
        let Operand {
            ty,
            value: place,
            components,
            ..
        } = self.stack[slot];
        let whole = self.values[place.0 as usize].ty;
        // For each component of the vector: where `value` has it, and whether it lacks it.
        let (mut sources, mut is_kept) = (0, [attempt!(self.scalar(TypeId::BOOL, 1)); 4]);
        let mut position = 0;
        while position < ty.rows() {
            let component = component_at(components, position);
            sources |= (position as u8) << (2 * component);
            is_kept[component as usize] = attempt!(self.scalar(TypeId::BOOL, 0));
            position += 1;
        }
        let spread = if value.0 < self.first_instruction {
            attempt!(self.swizzled(value, sources, whole))
        } else {
            self.emit(
                Op::Swizzle {
                    vector: value,
                    components: sources,
                },
                whole,
                token,
            )
        };
        if ty.0 == whole.0 {
            return Ok(spread);
        }
        let mask =
            attempt!(self.small_composite(whole.with_scalar(Scalar::Bool), &is_kept, whole.rows()));
        self.note_access(place, true, false);
        let old = self.emit(Op::Load(place), whole, token);
        let start = self.operand_count;
        self.operand_count += 3;
        copy_to(self.operands, start as usize, &[spread, old, mask]);
        let arguments = List {
            start,
            end: self.operand_count,
        };
        Ok(self.emit(Op::Builtin(Builtin::Select, arguments), whole, token))
    }
}
