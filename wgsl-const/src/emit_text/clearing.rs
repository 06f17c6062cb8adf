//! Zeroes a workgroup variable, for targets that cannot treat it as bytes. Each part of it that holds
//! no array is one assignment, in a loop by which the invocations share the arrays around it:
//!
//! ```text
//! for (uint _i = _local_invocation_index; _i < 12u; _i += 64u) tile.rows[_i / 4u][_i % 4u] =
//! ```

use super::Writer;
use crate::base::limits::MAX_TYPE_DEPTH;
use crate::base::wide::{Piece, piece};
use crate::ir::{Global, Type, TypeId, TypeKind};

/// How far one variable is cleared.
pub struct Clearing<'a> {
    global: &'a Global,
    invocations: u32,
    /// The member that is taken in each structure on the way to the next part.
    members: [u32; MAX_TYPE_DEPTH],
    is_done: bool,
}

impl<'a> Clearing<'a> {
    /// Begins on `global`, for a workgroup of so many `invocations`.
    #[inline]
    pub const fn new(global: &'a Global, invocations: u32) -> Self {
        Self {
            global,
            invocations,
            members: [0; MAX_TYPE_DEPTH],
            is_done: false,
        }
    }
}

impl Writer<'_> {
    /// Writes the next assignment on a new line, up to its `= `, and gives the type of its target.
    /// With `splits_atomics`, that is an atomic or holds none.
    #[inline]
    pub const fn clear_next(
        &mut self,
        state: &mut Clearing,
        splits_atomics: bool,
    ) -> Option<TypeId> {
        // Structures within structures can have far more parts than the text has room for.
        if state.is_done || !self.text.fits() {
            return None;
        }
        let split = Type::HAS_ARRAY | if splits_atomics { Type::HAS_ATOMIC } else { 0 };
        let (mut ty, mut depth, mut total) = (state.global.ty, 0, 1);
        // The innermost structure that has a member after the one taken.
        let mut unfinished = None;
        while let Type { kind, flags, .. } = self.types[ty.0 as usize]
            && flags & split != 0
        {
            match kind {
                TypeKind::Array { element, count, .. } => (ty, total) = (element, total * count),
                TypeKind::Struct { members, .. } => {
                    let member = members.start + state.members[depth];
                    if member + 1 < members.end {
                        unfinished = Some(depth);
                    }
                    (ty, depth) = (self.module.members[member as usize].ty, depth + 1);
                }
                _ => break,
            }
        }
        self.put_clearing(state, ty, total);
        match unfinished {
            None => state.is_done = true,
            Some(level) => {
                state.members[level] += 1;
                while depth > level + 1 {
                    depth -= 1;
                    state.members[depth] = 0;
                }
            }
        }
        Some(ty)
    }

    /// Writes the head of a loop by which so many `invocations` share the values of `_i` below `total`.
    #[inline]
    pub const fn put_shared_loop(&mut self, total: u32, invocations: u32) {
        self.put_line("for (uint _i = _local_invocation_index; _i < ");
        self.text
            .put_pair(Piece::decimal(total), piece!("u; _i += "));
        self.text
            .put_pair(Piece::decimal(invocations), piece!("u) "));
    }

    /// Writes the loop over the `total` parts of type `part` that `state` leads to, and their place.
    #[inline]
    const fn put_clearing(&mut self, state: &Clearing, part: TypeId, total: u32) {
        if total == 1 {
            self.put_line("if (_local_invocation_index == 0u) ");
        } else {
            self.put_shared_loop(total, state.invocations);
        }
        self.put_value(state.global.value.0);
        let (mut ty, mut depth, mut inner) = (state.global.ty, 0, total);
        while ty.0 != part.0 {
            match self.types[ty.0 as usize].kind {
                TypeKind::Array {
                    element, count: 1, ..
                } => {
                    self.text.put(piece!("[0]"));
                    ty = element;
                }
                TypeKind::Array { element, count, .. } => {
                    let is_outermost = inner == total;
                    (ty, inner) = (element, inner / count);
                    self.text.put(piece!("[_i"));
                    if inner != 1 {
                        self.text.put_pair(piece!(" / "), Piece::decimal(inner));
                        self.text.put(piece!("u"));
                    }
                    if !is_outermost {
                        self.text.put_pair(piece!(" % "), Piece::decimal(count));
                        self.text.put(piece!("u"));
                    }
                    self.text.put(piece!("]"));
                }
                _ => {
                    let member = (self.members_of(ty).start + state.members[depth]) as usize;
                    self.text.put(piece!("."));
                    self.put_field(member);
                    (ty, depth) = (self.module.members[member].ty, depth + 1);
                }
            }
        }
        self.text.put(piece!(" = "));
    }
}
