//! Members of structures, and swizzles of vectors.

use super::operand::{Form, Operand};
use super::swizzle_view::{component_at, compose};
use super::table::key;
use super::{Checked, Checker};
use crate::base::near_miss::NearMiss;
use crate::base::support::{DONE, attempt};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{
    List, NameId, Op, Shape, TokenId, TypeId, TypeKind, Value, component, has_shape, index,
    is_vector, rows, shape,
};
use crate::parser::Node;

/// For each letter of a swizzle: its component, plus 4 for `xyzw` or 8 for `rgba`.
static LETTERS: [u8; 256] = {
    let (mut letters, mut component) = ([0; 256], 0);
    while component < 4 {
        letters[b"xyzw"[component] as usize] = 4 | component as u8;
        letters[b"rgba"[component] as usize] = 8 | component as u8;
        component += 1;
    }
    letters
};

impl Checker<'_> {
    #[inline]
    pub(super) const fn member(&mut self, name: NameId, node: &Node) -> Checked {
        let slot = self.height - 1;
        let operand = &self.stack[slot];
        let form = operand.form;
        let ty = operand.ty;
        let base = operand.value;
        let (Form::Reference
        | Form::Runtime
        | Form::Pointer
        | Form::Const
        | Form::Override
        | Form::View) = form
        else {
            return self.wrong_kind(slot, "a value before `.`");
        };
        if has_shape!(ty) {
            // Most swizzles have one letter, whose constant is at hand.
            let spelling = &self.lexed.names[name.0 as usize];
            if let 1 = spelling.len
                && let Form::Runtime | Form::Reference = form
                && let letter @ 1.. = LETTERS[spelling.piece.0 as u8 as usize]
                && let component = letter as u32 & 3
                && component < rows!(ty)
                && let Shape::VEC2 | Shape::VEC3 | Shape::VEC4 = shape!(ty)
                && let index @ Value(1..) = self.components[component as usize]
            {
                let op = Op::Index {
                    base,
                    index,
                    in_range: true,
                };
                return self.reach(slot, op, component!(ty), node);
            }
            return self.swizzle(name, node);
        }
        let member = *self.table.entry(key!(Member, index!(ty), name.0));
        let members = match &self.types[ty.0 as usize].kind {
            TypeKind::Struct { members, .. } if member != 0 => members,
            _ => return self.unknown_member(ty, node.token),
        };
        let index = member - 1;
        if let Form::Const | Form::Override = form {
            return self.constant_member(index, node.token);
        }
        self.reach(
            slot,
            Op::Member { base, index },
            self.members[(members.start + index) as usize].ty,
            node,
        )
    }

    #[inline]
    const fn constant_member(&mut self, index: u32, last: TokenId) -> Checked {
        let slot = self.height - 1;
        let Operand { form, value, .. } = self.stack[slot];
        let part = attempt!(self.part(value, index));
        self.replace_folded(slot, form, part, last)
    }

    #[inline]
    const fn unknown_member(&mut self, ty: TypeId, token: TokenId) -> Checked {
        let error = problem!(
            UnknownMember,
            token,
            "`{0}` has no member `{1}`",
            Arg::Type(ty),
            Arg::Token(token)
        );
        let TypeKind::Struct {
            members: List { mut start, end },
            ..
        } = self.types[ty.0 as usize].kind
        else {
            return self.fail(error.help("only structures and vectors have members"));
        };
        let (mut search, mut meant) = (NearMiss::new(self.lexed.token_text(token)), Arg::None);
        while start < end {
            let name = self.members[start as usize].name;
            if search.improves(self.lexed.spelling(name)) {
                meant = Arg::Name(name);
            }
            start += 1;
        }
        self.fail(error.suggest(meant))
    }

    #[inline]
    const fn swizzle(&mut self, name: NameId, node: &Node) -> Checked {
        let slot = self.height - 1;
        let operand = &self.stack[slot];
        let form = operand.form;
        let ty = operand.ty;
        let size = rows!(ty);
        let spelling = &self.lexed.names[name.0 as usize];
        let mut letters = spelling.piece.0 as u32;
        let count = spelling.len;
        // `sets` keeps the bit of a set that every letter is in.
        let mut components = 0;
        let mut shift = 0;
        let mut sets = 12;
        while letters != 0 {
            let letter = LETTERS[letters as u8 as usize];
            sets &= if (letter & 3) as u32 >= size {
                0
            } else {
                letter
            };
            components |= (letter & 3) << shift;
            shift += 2;
            letters >>= 8;
        }
        if sets == 0 || count > 4 || !is_vector!(ty) {
            return self.invalid_swizzle(ty, node.token);
        }
        let vector = operand.value;
        let result = ty.resized(count);
        match form {
            Form::Const | Form::Override => self.swizzle_constant(components, result, node.token),
            Form::View if count == 1 => self.view_component(slot, components as u32, node),
            _ if count == 1 => {
                let index = attempt!(self.component_index(components));
                self.reach(
                    slot,
                    Op::Index {
                        base: vector,
                        index,
                        in_range: true,
                    },
                    result,
                    node,
                )
            }
            Form::Runtime => self.reach(slot, Op::Swizzle { vector, components }, result, node),
            _ => {
                let view = &mut self.stack[slot];
                view.components = match form {
                    Form::View => compose(view.components, components, count),
                    _ => components,
                };
                view.form = Form::View;
                view.ty = result;
                if node.keep {
                    DONE
                } else {
                    self.load_view(node.token)
                }
            }
        }
    }

    /// The constant that `.x`, `.y`, `.z` or `.w` indexes with.
    #[inline]
    pub(super) const fn component_index(&mut self, component: u8) -> Checked<Value> {
        let known = self.components[component as usize];
        if known.0 != 0 {
            return Ok(known);
        }
        self.components[component as usize] = attempt!(self.scalar(TypeId::U32, component as u64));
        Ok(self.components[component as usize])
    }

    #[inline]
    const fn swizzle_constant(&mut self, components: u8, ty: TypeId, last: TokenId) -> Checked {
        let slot = self.height - 1;
        let Operand { form, value, .. } = self.stack[slot];
        let result = attempt!(self.swizzled(value, components, ty));
        self.replace_folded(slot, form, result, last)
    }

    /// The `ty` that is made of these `components` of the constant `vector`.
    #[inline]
    pub(super) const fn swizzled(
        &mut self,
        vector: Value,
        components: u8,
        ty: TypeId,
    ) -> Checked<Value> {
        let (mut parts, mut count) = ([Value::NONE; 4], 0);
        while count < ty.rows() {
            parts[count as usize] =
                attempt!(self.part(vector, component_at(components, count) as u32));
            count += 1;
        }
        match count {
            1 => Ok(parts[0]),
            _ => self.small_composite(ty, &parts, count),
        }
    }

    #[inline]
    const fn invalid_swizzle(&mut self, ty: TypeId, token: TokenId) -> Checked {
        let help = match ty.shape() {
            Shape::VEC2 => "a swizzle of it is one to four letters, all from `xy` or all from `rg`",
            Shape::VEC3 => {
                "a swizzle of it is one to four letters, all from `xyz` or all from `rgb`"
            }
            Shape::VEC4 => {
                "a swizzle of it is one to four letters, all from `xyzw` or all from `rgba`"
            }
            _ => return self.unknown_member(ty, token),
        };
        self.fail(
            problem!(
                UnknownMember,
                token,
                "`{0}` has no component `{1}`",
                Arg::Type(ty),
                Arg::Token(token)
            )
            .help(help),
        )
    }
}
