//! Spells out the alignments that naga would forget.
//!
//! naga aligns a structure as the types of its members ask, whatever their `@align`. It does obey
//! `@align` on a member, and with that on each member that holds such a structure, every offset,
//! size and stride is the specification's.

use super::edits::{Edit, Replacement};
use crate::ir::{Lexed, Member, Module, TokenId, TokenKind, TypeId, TypeKind};

/// Stores an edit at each member that needs `@align`, and returns how many there are. `lost` is zero
/// at first, and becomes for each type how much of its alignment naga loses.
#[inline]
pub const fn plan(module: &Module, edits: &mut [Edit], lost: &mut [u32]) -> usize {
    let (types, mut index, mut count) = (module.types, TypeId::FIXED, 0);
    let end = types.len();
    while index < end {
        match types[index].kind {
            TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } => {
                lost[index] = lost[element.0 as usize];
            }
            TypeKind::Struct { members, .. } => {
                let (mut at, mut naga_align) = (members.start as usize, 1);
                while at < members.end as usize {
                    let member = &module.members[at];
                    let loss = lost[member.ty.0 as usize];
                    let align = types[member.ty.0 as usize].align - loss;
                    if align > naga_align {
                        naga_align = align;
                    }
                    if loss != 0 && !has_align(&module.lexed, member) {
                        edits[member.token.0 as usize] =
                            Edit::through(member.token, Replacement::Aligned(member.align));
                        count += 1;
                    }
                    at += 1;
                }
                lost[index] = types[index].align - naga_align;
            }
            _ => {}
        }
        index += 1;
    }
    count
}

/// Whether `@align` is among the attributes before a member's name.
#[inline]
const fn has_align(lexed: &Lexed, member: &Member) -> bool {
    let (mut index, mut depth) = (member.token.0, 0);
    loop {
        index -= 1;
        match lexed.tokens[index as usize].kind {
            TokenKind::CloseParen => depth += 1,
            TokenKind::OpenParen => depth -= 1,
            TokenKind::Comma | TokenKind::OpenBrace if depth == 0 => return false,
            TokenKind::At if matches!(lexed.token_text(TokenId(index + 1)), b"align") => {
                return true;
            }
            _ => {}
        }
    }
}
