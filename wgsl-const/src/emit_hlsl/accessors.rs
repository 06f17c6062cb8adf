//! The functions that load or store one type in one raw variable, part by part, where no single
//! instruction does. A store so leaves padding alone.

use super::answers::from_bits;
use super::{Emitter, TEXT};
use crate::base::wide::{Piece, piece};
use crate::emit_text::hash_of_pair;
use crate::ir::diagnostic::{Diagnostic, Place};
use crate::ir::{List, Space, TypeId, TypeKind, Value};

/// No statement for a part is shorter.
const LEAST_PART_BYTES: usize = 16;

/// Which way an access goes.
#[derive(Clone, Copy)]
pub enum Direction {
    Load,
    Store,
}

/// One such function.
#[derive(Clone, Copy)]
pub struct Accessor {
    direction: Direction,
    variable: Value,
    ty: TypeId,
    /// The number of the accessor before it that has the same hash, or 0.
    earlier: u32,
}

impl Accessor {
    pub const NONE: Self = Self {
        direction: Direction::Load,
        variable: Value::NONE,
        ty: TypeId::VOID,
        earlier: 0,
    };
}

impl Emitter<'_> {
    /// The number of an accessor, which then has to be defined. It counts from 1 and ends the name.
    #[inline]
    const fn want_accessor(&mut self, direction: Direction, variable: Value, ty: TypeId) -> u32 {
        let room = self.accessors.len();
        let hash = hash_of_pair(variable.0, ty.index() as u64, room);
        let earlier = self.latest_accessors[hash];
        let mut number = earlier;
        while number != 0 {
            let known = &self.accessors[number as usize - 1];
            if known.variable.0 == variable.0
                && known.ty.0 == ty.0
                && known.direction as u8 == direction as u8
            {
                return number;
            }
            number = known.earlier;
        }
        number = self.accessor_count as u32 + 1;
        if self.accessor_count < room {
            self.accessors[self.accessor_count] = Accessor {
                direction,
                variable,
                ty,
                earlier,
            };
            self.latest_accessors[hash] = number;
        }
        self.accessor_count += 1;
        number
    }

    /// Writes the name of an accessor.
    #[inline]
    pub(super) const fn put_accessor(&mut self, direction: Direction, variable: Value, ty: TypeId) {
        let number = self.want_accessor(direction, variable, ty);
        self.out.put_value_after(piece!("_"), variable.0);
        let verb = match direction {
            Direction::Load => piece!("_load"),
            Direction::Store => piece!("_store"),
        };
        self.out.text.put_pair(verb, Piece::decimal(number));
    }

    /// The type of the parts of an array, matrix or vector, and how many it has.
    #[inline]
    const fn parts_of(&self, ty: TypeId) -> Option<(TypeId, u32)> {
        match self.types[ty.0 as usize].kind {
            TypeKind::Array { element, count, .. } => Some((element, count)),
            TypeKind::Matrix { columns, .. } => Some((ty.column(), columns as u32)),
            TypeKind::Vector { size, .. } => Some((ty.component(), size as u32)),
            _ => None,
        }
    }

    #[inline]
    const fn want_part(&mut self, whole: Accessor, part: TypeId) {
        if !self.is_direct(whole.variable, part) {
            self.want_accessor(whole.direction, whole.variable, part);
        }
    }

    /// Defines the accessors in use and those that they call, each after those of its type's parts.
    #[inline]
    pub(super) const fn define_accessors(&mut self) -> Result<(), Diagnostic> {
        let (mut index, mut deepest) = (0, 0);
        // Each variable has accessors of its own, so their parts can be far more than there is room for.
        let (mut parts, most_parts) = (0, self.out.text.buffer().len() / LEAST_PART_BYTES);
        while index < self.accessor_count {
            if self.accessor_count > self.accessors.len() {
                let what = "the functions that read buffers";
                return Err(Diagnostic::out_of_room(Place::Nowhere, what));
            }
            let whole = self.accessors[index];
            if let Some((part, _)) = self.parts_of(whole.ty) {
                self.want_part(whole, part);
            }
            let List { mut start, end } = self.out.members_of(whole.ty);
            parts += (end - start) as usize;
            if parts > most_parts {
                return Err(Diagnostic::output_full(TEXT));
            }
            while start < end {
                self.want_part(whole, self.module.members[start as usize].ty);
                start += 1;
            }
            let depth = self.types[whole.ty.0 as usize].depth;
            deepest = if depth > deepest { depth } else { deepest };
            index += 1;
        }
        let mut depth = 0;
        while depth <= deepest {
            index = 0;
            while index < self.accessor_count {
                if self.types[self.accessors[index].ty.0 as usize].depth == depth {
                    self.define_accessor(self.accessors[index]);
                }
                index += 1;
            }
            depth += 1;
        }
        Ok(())
    }

    #[inline]
    const fn define_accessor(&mut self, accessor: Accessor) {
        let Accessor {
            direction,
            variable,
            ty,
            ..
        } = accessor;
        let loads = matches!(direction, Direction::Load);
        self.out.text.put(piece!("\n"));
        self.put_type(if loads { ty } else { TypeId::VOID });
        self.out.text.put(piece!(" "));
        self.put_accessor(direction, variable, ty);
        self.out.text.put(piece!("(uint _at"));
        if !loads {
            self.out.text.put(piece!(", "));
            self.put_type(ty);
            self.out.text.put(piece!(" _value"));
        }
        self.out.text.put(piece!(") {\n\t"));
        if ty.is_scalar() {
            self.access_scalar(accessor);
        } else if loads {
            self.put_type(ty);
            self.out.text.put(piece!(" _value = ("));
            self.put_type(ty);
            self.out.text.put(piece!(")0;\n\t"));
            self.access_parts(accessor);
            self.out.text.put_str("\n\treturn _value;");
        } else {
            self.access_parts(accessor);
        }
        self.out.text.put(piece!("\n}\n"));
    }

    /// Writes a statement for each part, or for an array a loop.
    #[inline]
    const fn access_parts(&mut self, whole: Accessor) {
        let (members, stride) = (self.out.members_of(whole.ty), self.stride_of(whole.ty));
        let (element, mut count) = match self.parts_of(whole.ty) {
            Some(parts) => parts,
            None => (TypeId::VOID, members.len()),
        };
        if members.len() == 0 && !whole.ty.has_shape() {
            self.out.text.put_str("for (uint _i = 0u; _i < ");
            self.out
                .text
                .put_pair(Piece::decimal(count), piece!("u; _i++) "));
            return self.access_part(whole, element, Selector::Counter, stride);
        }
        let mut index = 0;
        while count > 0 {
            if members.len() == 0 {
                self.access_part(whole, element, Selector::Index(index), index * stride);
            } else {
                let at = (members.start + index) as usize;
                let member = &self.module.members[at];
                self.access_part(whole, member.ty, Selector::Member(at), member.offset);
            }
            (index, count) = (index + 1, count - 1);
            if count > 0 {
                self.out.text.put(piece!("\n\t"));
            }
        }
    }

    /// Writes the statement for one part, which is at `offset`, or at that times the counter.
    #[inline]
    const fn access_part(&mut self, whole: Accessor, ty: TypeId, selector: Selector, offset: u32) {
        if let Direction::Load = whole.direction {
            self.put_part(selector);
            self.out.text.put(piece!(" = "));
        }
        let casts = self.open_access(whole.direction, whole.variable, ty);
        self.out.text.put(piece!("_at"));
        if offset != 0 {
            self.out
                .text
                .put_pair(piece!(" + "), Piece::decimal(offset));
            self.out.text.put(match selector {
                Selector::Counter => piece!("u * _i"),
                _ => piece!("u"),
            });
        }
        if let Direction::Store = whole.direction {
            self.out.text.put(if casts {
                piece!(", asuint(")
            } else {
                piece!(", ")
            });
            self.put_part(selector);
        }
        self.out
            .text
            .put(if casts { piece!("));") } else { piece!(");") });
    }

    #[inline]
    const fn put_part(&mut self, selector: Selector) {
        match selector {
            Selector::Counter => self.out.text.put(piece!("_value[_i]")),
            Selector::Index(index) => {
                self.out
                    .text
                    .put_pair(piece!("_value["), Piece::decimal(index));
                self.out.text.put(piece!("]"));
            }
            Selector::Member(member) => {
                self.out.text.put(piece!("_value."));
                self.out.put_field(member);
            }
        }
    }

    /// Writes the word at `_at` of a variable that is an array of registers or of words.
    #[inline]
    const fn put_word(&mut self, before: Piece, variable: Value, after: &str) {
        self.out.put_value_after(before, variable.0);
        self.out
            .text
            .put_str(match self.values[variable.0 as usize].space {
                Space::Workgroup => "[_at / 4u]",
                _ => "[_at / 16u][_at / 4u % 4u]",
            });
        self.out.text.put_str(after);
    }

    #[inline]
    const fn access_scalar(
        &mut self,
        Accessor {
            direction,
            variable,
            ty,
            ..
        }: Accessor,
    ) {
        match (direction, self.types[ty.0 as usize].size) {
            (Direction::Load, 4) => {
                self.out.text.put(piece!("return "));
                self.put_word(from_bits(ty), variable, ");");
            }
            (Direction::Store, 4) => self.put_word(Piece::EMPTY, variable, " = asuint(_value);"),
            (Direction::Load, 8) => {
                self.put_word(
                    piece!("uint _low = "),
                    variable,
                    ";\n\t_at += 4u;\n\treturn ",
                );
                self.put_word(piece!("uint64_t("), variable, ") << 32ull | _low;");
            }
            (Direction::Store, 8) => {
                self.put_word(Piece::EMPTY, variable, " = uint(_value);\n\t_at += 4u;\n\t");
                self.put_word(Piece::EMPTY, variable, " = uint(_value >> 32u);");
            }
            (Direction::Load, _) => {
                self.out.text.put_pair(piece!("return "), from_bits(ty));
                self.put_word(piece!("uint16_t("), variable, " >> (_at & 2u) * 8u));");
            }
            // The other half of the word may be another invocation's.
            (Direction::Store, _) => {
                let clear = ", ~(0xffffu << (_at & 2u) * 8u));\n\t";
                self.put_word(piece!("InterlockedAnd("), variable, clear);
                let set = ", uint(asuint16(_value)) << (_at & 2u) * 8u);";
                self.put_word(piece!("InterlockedOr("), variable, set);
            }
        }
    }
}

/// What selects a part of `_value`.
#[derive(Clone, Copy)]
enum Selector {
    Counter,
    Index(u32),
    Member(usize),
}
