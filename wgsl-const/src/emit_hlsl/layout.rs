//! Decides which variables are *raw*: declared as bytes or words, and read by offset.
//!
//! A storage buffer always is, and so is a `buffer` in workgroup memory. A uniform or immediate
//! variable keeps its type if a constant buffer's packing, with some padding between members, puts
//! every scalar where WGSL does. That packing starts each structure, array element and matrix row
//! in a new register of 16 bytes, and lets no vector cross from one register to the next.

use super::Emitter;
use crate::base::support::round_up;
use crate::ir::diagnostic::{Arg, Diagnostic, problem};
use crate::ir::{List, Space, Type, TypeId, TypeKind};

/// Bytes in a register of a constant buffer.
pub const REGISTER: u32 = 16;
/// The most bytes of padding that are spelled out before a member.
const MOST_PADDING: u32 = 64;

/// What is known of a type.
#[derive(Clone, Copy)]
pub struct TypeFacts {
    /// For an array or structure that a constant buffer can hold, where its last scalar ends; else 0.
    end: u32,
    /// Whether a constant buffer holds it, so that it has its padding.
    pub is_padded: bool,
    /// Whether it is an array whose `typedef` is used.
    pub is_named: bool,
    /// Whether the function that constructs it is used.
    pub is_made: bool,
    /// Whether the function that gives its zero is used.
    pub is_zeroed: bool,
    /// For a texture, the number of the function that measures it, or 0.
    pub measured: u32,
}

impl TypeFacts {
    pub const NONE: Self = Self {
        end: 0,
        is_padded: false,
        is_named: false,
        is_made: false,
        is_zeroed: false,
        measured: 0,
    };
}

impl Emitter<'_> {
    /// Marks the raw variables as packed, and the structures of the others as padded.
    #[inline]
    pub(super) const fn lay_out_globals(&mut self) -> Result<(), Diagnostic> {
        let (mut globals, mut measured, mut last_padded) = (self.module.globals, TypeId::FIXED, 0);
        while let [global, rest @ ..] = globals {
            globals = rest;
            let ty = global.ty.index() as usize;
            let is_raw = match global.space {
                _ if !global.live => continue,
                Space::Uniform if self.register(global).is_taken() => {
                    let text = "`{0}` is at a register that the HLSL keeps for itself";
                    return Err(
                        problem!(BeyondHlsl, global.token, text, Arg::Name(global.name))
                            .help("give it another `@group`"),
                    );
                }
                Space::Uniform | Space::Immediate => {
                    while measured <= ty {
                        self.facts[measured].end = self.measure(TypeId::at(measured));
                        measured += 1;
                    }
                    let fits = self.end_of(global.ty) != 0;
                    self.facts[ty].is_padded = fits;
                    if fits && ty > last_padded {
                        last_padded = ty;
                    }
                    !fits
                }
                Space::StorageRead | Space::StorageReadWrite => true,
                _ => matches!(self.types[ty].kind, TypeKind::Buffer),
            };
            self.out.packed[global.value.0 as usize] = is_raw;
            self.out.packs |= is_raw;
        }
        self.spread_padding(last_padded);
        Ok(())
    }

    /// Passes the need for padding down from each type to its parts, which have lower ids.
    #[inline]
    const fn spread_padding(&mut self, mut id: usize) {
        while id >= TypeId::FIXED {
            match self.types[id].kind {
                _ if !self.facts[id].is_padded => {}
                TypeKind::Array { element, .. } => self.facts[element.0 as usize].is_padded = true,
                TypeKind::Struct { mut members, .. } => {
                    while members.start < members.end {
                        let member = self.module.members[members.start as usize].ty;
                        self.facts[member.0 as usize].is_padded = true;
                        members.start += 1;
                    }
                }
                _ => {}
            }
            id -= 1;
        }
    }

    /// Where the last scalar of `ty` ends in a constant buffer, or 0 if it cannot stand in one.
    #[inline]
    const fn end_of(&self, ty: TypeId) -> u32 {
        match self.types[ty.0 as usize].kind {
            _ if !ty.has_shape() => self.facts[ty.0 as usize].end,
            _ if self.types[ty.component().0 as usize].size != 4 => 0,
            TypeKind::Matrix { rows: 2, .. } => 0,
            _ => (ty.columns() - 1) * REGISTER + ty.rows() * 4,
        }
    }

    /// Likewise for an array or structure whose parts have been measured.
    #[inline]
    const fn measure(&mut self, ty: TypeId) -> u32 {
        let Type { kind, flags, .. } = self.types[ty.0 as usize];
        match kind {
            _ if flags & Type::HOST_SHAREABLE == 0 || flags & Type::CONSTRUCTIBLE == 0 => 0,
            TypeKind::Array {
                element,
                count,
                stride,
            } => match self.end_of(element) {
                end @ 1.. if next_register(end) == stride => (count - 1) * stride + end,
                _ => 0,
            },
            TypeKind::Struct { members, .. } => self.measure_members(members),
            _ => 0,
        }
    }

    #[inline]
    const fn measure_members(&mut self, List { mut start, end }: List) -> u32 {
        let mut at = 0;
        while start < end {
            let member = &self.module.members[start as usize];
            let size = self.end_of(member.ty);
            let starts_register = !member.ty.is_scalar_or_vector();
            let placed = match starts_register || at % REGISTER + size > REGISTER {
                true => next_register(at),
                false => at,
            };
            let is_reachable = member.offset.is_multiple_of(REGISTER) || !starts_register;
            if size == 0 || !is_reachable || member.offset - at > MOST_PADDING {
                return 0;
            }
            if placed != member.offset {
                self.padding[start as usize] = (member.offset - at) / 4;
            }
            at = member.offset + size;
            start += 1;
        }
        at
    }
}

#[inline]
const fn next_register(offset: u32) -> u32 {
    round_up(REGISTER, offset as u64) as u32
}
