//! Structures in buffers that another order of their members would shrink.

use super::{Linted, Linter};
use crate::base::lint::Lint;
use crate::base::support::{attempt, round_up, slice};
use crate::ir::diagnostic::{Arg, problem};
use crate::ir::{Member, Space, TokenId, TokenKind, Type, TypeId, TypeKind};

/// Finding an order takes the square of their number.
const MOST_MEMBERS: usize = u128::BITS as usize;
/// Where a uniform buffer may have to start an array or a structure, and what follows one.
const UNIFORM_ALIGN: u32 = 16;

impl Linter<'_> {
    #[inline]
    pub(super) const fn loose_structs(&mut self, buffered: &mut [bool]) -> Linted {
        let (module, mut globals) = (self.module, self.module.globals);
        while let [global, rest @ ..] = globals {
            if let Space::Uniform
            | Space::StorageRead
            | Space::StorageReadWrite
            | Space::Immediate = global.space
            {
                buffered[global.ty.0 as usize] = true;
            }
            globals = rest;
        }
        // A type follows its parts.
        let mut index = module.types.len();
        while index > TypeId::FIXED {
            index -= 1;
            match module.types[index].kind {
                _ if !buffered[index] => {}
                TypeKind::Array { element, .. }
                | TypeKind::RuntimeArray { element, .. }
                | TypeKind::BindingArray { element, .. } => buffered[element.0 as usize] = true,
                TypeKind::Struct { members, .. } => {
                    let members = slice(module.members, members.start, members.len());
                    let mut rest = members;
                    while let [member, later @ ..] = rest {
                        (buffered[member.ty.0 as usize], rest) = (true, later);
                    }
                    attempt!(self.loose_struct(TypeId::at(index), members));
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[inline]
    const fn loose_struct(&mut self, id: TypeId, members: &[Member]) -> Linted {
        let (ty, tokens) = (&self.module.types[id.0 as usize], self.module.lexed.tokens);
        let (mut open, mut close) = (members[0].token.0, members[members.len() - 1].token.0);
        if open == 0 || members.len() > MOST_MEMBERS || ty.flags & Type::RUNTIME_SIZED != 0 {
            return Ok(());
        }
        while !matches!(tokens[open as usize].kind, TokenKind::OpenBrace) {
            open -= 1;
        }
        while !matches!(tokens[close as usize].kind, TokenKind::CloseBrace) {
            close += 1;
        }
        let least = round_up(ty.align, self.packed_end(members));
        if least >= ty.size as u64
            || self.is_arranged(members)
            || self.is_conditional(TokenId(open), TokenId(close))
        {
            return Ok(());
        }
        let text = "`{0}` takes {1} bytes, and would take {2} in another order";
        let sizes = (Arg::Number(ty.size as i64), Arg::Number(least as i64));
        let finding = problem!(
            LooseStruct,
            TokenId(open - 1),
            text,
            Arg::Type(id),
            sizes.0,
            sizes.1
        );
        let help =
            "put the members with the greatest alignment first, and a scalar after each `vec3`";
        self.find(Lint::LooseStruct, finding.help(help))
    }

    /// Whether `@align`, `@size` or a member of padding shows that the author chose the layout.
    #[inline]
    const fn is_arranged(&self, mut members: &[Member]) -> bool {
        while let [member, rest @ ..] = members {
            let ty = &self.module.types[member.ty.0 as usize];
            if member.size != ty.size || member.align != ty.align || self.is_excused(member.name) {
                return true;
            }
            members = rest;
        }
        false
    }

    /// Where the members end if the next is always the one that needs the least padding, and of those
    /// the most aligned.
    #[inline]
    const fn packed_end(&self, members: &[Member]) -> u64 {
        let (mut end, mut placed) = (0, 0_u128);
        while (placed.count_ones() as usize) < members.len() {
            let (mut index, mut best, mut start, mut best_align) = (0, 0, u64::MAX, 0);
            while index < members.len() {
                let align = uniform_align(&members[index]);
                let own = round_up(align, end);
                if placed >> index & 1 == 0 && (own < start || own == start && align > best_align) {
                    (best, start, best_align) = (index, own, align);
                }
                index += 1;
            }
            placed |= 1 << best;
            end = start + members[best].size as u64;
            if !members[best].ty.is_fixed() {
                end = round_up(best_align, end);
            }
        }
        end
    }
}

/// An array or structure that could be in a uniform buffer where it is must stay so.
#[inline]
const fn uniform_align(member: &Member) -> u32 {
    match member.align {
        ..UNIFORM_ALIGN if !member.ty.is_fixed() && member.offset.is_multiple_of(UNIFORM_ALIGN) => {
            UNIFORM_ALIGN
        }
        align => align,
    }
}
