//! Structures and their layout.

use super::operand::{Form, pop_type};
use super::table::key;
use super::types::{CONTAINED, SHARED};
use super::{Checked, Checker, fail};
use crate::base::support::{DONE, attempt, round_up};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{Io, List, Member, NameId, TokenId, Type, TypeId, TypeKind, Value, has_shape};
use crate::parser::Attribute;

impl Checker<'_> {
    /// Adds a member, whose offset is settled with its structure.
    #[inline]
    pub(super) const fn struct_member(&mut self, token: TokenId) -> Checked {
        let ty = pop_type!(self);
        let inner = &self.types[ty.0 as usize];
        let size = inner.size;
        let align = inner.align;
        if !has_shape!(ty) && !matches!(inner.kind, TypeKind::RuntimeArray { .. }) {
            attempt!(self.check_part(ty, token, "a member of a structure"));
        }
        let mut member = Member {
            name: self.lexed.name_of(token),
            token,
            ty,
            offset: 0,
            size,
            align,
            io: Io::NONE,
        };
        if self.attributes.set != 0 {
            attempt!(self.layout_attributes(&mut member));
            member.io = attempt!(self.take_io(ty));
        }
        // It cannot take its place yet: an expression in a later member can add the members of a
        // builtin's result.
        self.pending_members += 1;
        self.members[self.members.len() - self.pending_members] = member;
        DONE
    }

    #[inline]
    const fn layout_attributes(&mut self, member: &mut Member) -> Checked {
        let ty = Arg::Type(member.ty);
        if let Some(align) = self.attributes.take(Attribute::Align) {
            if align.value < member.align {
                let text = "`@align({0})` is less than {1}, the alignment of `{2}`";
                fail!(
                    self,
                    Layout,
                    align.token,
                    text,
                    Arg::Number(align.value as i64),
                    Arg::Number(member.align as i64),
                    ty
                );
            }
            member.align = align.value;
        }
        if let Some(size) = self.attributes.take(Attribute::Size) {
            if self.has(member.ty, Type::RUNTIME_SIZED) {
                fail!(
                    self,
                    Layout,
                    size.token,
                    "`@size` cannot apply to `{0}`, which has no fixed size",
                    ty
                );
            }
            if size.value < member.size {
                let text = "`@size({0})` is less than {1}, the size of `{2}`";
                fail!(
                    self,
                    Layout,
                    size.token,
                    text,
                    Arg::Number(size.value as i64),
                    Arg::Number(member.size as i64),
                    ty
                );
            }
            member.size = size.value;
        }
        DONE
    }

    #[inline]
    pub(super) const fn structure(&mut self, count: u32) -> Checked {
        if count == 0 {
            fail!(
                self,
                InvalidType,
                self.decl.token,
                "a structure must have at least one member"
            );
        }
        let members = List {
            start: self.member_count,
            end: self.member_count + count,
        };
        // The pending members lie backwards at the far end. Where the two runs overlap, a member
        // changes places with the one that is in its way.
        let mut pending = self.members.len();
        while self.member_count < members.end {
            pending -= 1;
            let place = self.member_count as usize;
            if place < pending {
                let member = self.members[pending];
                if pending < members.end as usize {
                    self.members[pending] = self.members[place];
                }
                self.members[place] = member;
            }
            self.member_count += 1;
        }
        self.pending_members = 0;
        let ty = attempt!(self.add_structure(self.decl.name, members, 0));
        attempt!(self.check_member_locations(members));
        self.define(Form::Type, ty, Value::NONE)
    }

    /// Lays out `members`, and adds the structure that they make.
    #[inline]
    pub(super) const fn add_structure(
        &mut self,
        name: NameId,
        members: List,
        mut flags: u16,
    ) -> Checked<TypeId> {
        let id = self.summary.types;
        let (mut shared, mut align, mut depth) = (SHARED, 1, 0);
        // Where the latest member ends, and how many bytes the members' types take.
        let (mut end, mut filled) = (0, 0);
        let mut index = members.start;
        while index < members.end {
            let member = &mut self.members[index as usize];
            let inner = &self.types[member.ty.0 as usize];
            let mask = member.align as u64 - 1;
            let offset = (end + mask) & !mask;
            member.offset = offset as u32;
            end = offset + member.size as u64;
            filled += inner.size as u64;
            flags |= inner.flags & const { CONTAINED | Type::RUNTIME_SIZED };
            shared &= inner.flags;
            if member.align > align {
                align = member.align;
            }
            if inner.depth > depth {
                depth = inner.depth;
            }
            index += 1;
            let position = self.table.entry(key!(Member, id, member.name.0));
            if *position != 0 || flags & Type::RUNTIME_SIZED != 0 && index < members.end {
                let earlier = *position;
                return self.misplaced_member(members, index - 1, earlier);
            }
            *position = index - members.start;
        }
        let size = round_up(align, end);
        attempt!(self.check_composite(size, depth + 1, self.decl.token));
        flags |= shared | if filled == size { 0 } else { Type::HAS_PADDING };
        self.add_type(Type {
            kind: TypeKind::Struct { name, members },
            size: size as u32,
            align,
            flags,
            depth: depth + 1,
        })
    }

    /// Reports the member at `index`: it repeats the name of the `earlier`-th, or else it is a
    /// runtime-sized array that is not last.
    #[inline]
    const fn misplaced_member<T>(&mut self, members: List, index: u32, earlier: u32) -> Checked<T> {
        let token = self.members[index as usize].token;
        if earlier == 0 {
            fail!(
                self,
                InvalidType,
                token,
                "a runtime-sized array must be the last member of its structure"
            );
        }
        let error = problem!(
            Redeclaration,
            token,
            "there are two members named `{0}`",
            Arg::Token(token)
        );
        self.fail(error.note(
            self.members[(members.start + earlier - 1) as usize].token,
            "the first is here",
        ))
    }
}
