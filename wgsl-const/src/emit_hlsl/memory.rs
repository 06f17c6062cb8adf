//! Loads and stores of places in [raw](super::layout) variables, by their offset in bytes. Buffer
//! views are offsets too.

use super::Emitter;
use super::accessors::Direction;
use super::answers::from_bits;
use super::helpers::Helper;
use super::syntax::Form;
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Plan, Syntax, plan};
use crate::ir::{List, Op, Scalar, Space, Type, TypeId, TypeKind, Value, is_scalar_or_vector};

/// What ends the name of `Load` and `Store` for so many words, less one.
static WORDS: [Piece; 4] = Piece::each(&["(", "2(", "3(", "4("]);

impl Emitter<'_> {
    /// Bytes from one part of an array, matrix or vector to the next.
    #[inline]
    pub(super) const fn stride_of(&self, ty: TypeId) -> u32 {
        let Type {
            kind, size, align, ..
        } = &self.types[ty.0 as usize];
        match *kind {
            TypeKind::Array { stride, .. } | TypeKind::RuntimeArray { stride, .. } => stride,
            TypeKind::Vector { size: count, .. } => *size / count as u32,
            _ => *align,
        }
    }

    /// Follows `place` outwards as far as its offset is constant. Gives that offset, and the place
    /// that it is from: a variable, a view, or a part whose index has to be computed.
    #[inline]
    const fn constant_part(&self, mut place: Value) -> (u32, Value) {
        let (values, mut offset) = (self.values, 0);
        loop {
            place = match values[place.0 as usize].op {
                Op::Member { base, index } => {
                    let members = self.out.members_of(values[base.0 as usize].ty);
                    offset += self.module.members[(members.start + index) as usize].offset;
                    base
                }
                Op::Index {
                    base,
                    index,
                    in_range: true,
                } if let Op::Scalar(index) = values[index.0 as usize].op => {
                    offset += index as u32 * self.stride_of(values[base.0 as usize].ty);
                    base
                }
                Op::Let { value, .. } => value,
                _ => return (offset, place),
            };
        }
    }

    /// Writes the start of the offset of `place`, and plans the rest.
    #[inline]
    pub(super) const fn plan_address(&mut self, place: Value) -> Plan {
        let (mut offset, innermost) = self.constant_part(place);
        let mut outer = innermost;
        while let Op::Index { base, .. } = self.values[outer.0 as usize].op {
            let (more, next) = self.constant_part(base);
            (offset, outer) = (offset + more, next);
        }
        if offset == 0 && innermost.0 >= self.module.first_instruction {
            return self.plan_terms(innermost, Piece::EMPTY);
        }
        self.out.text.put_pair(Piece::decimal(offset), piece!("u"));
        self.plan_terms(innermost, piece!(" + "))
    }

    /// Writes `before` and plans the terms of the offset of `place` that are not constant, if any.
    #[inline]
    pub(super) const fn plan_terms(&mut self, place: Value, before: Piece) -> Plan {
        let place = self.constant_part(place).1;
        match self.values[place.0 as usize].op {
            Op::Index {
                base,
                index,
                in_range,
            } => {
                let stride = self.stride_of(self.values[base.0 as usize].ty);
                self.out.text.put_pair(before, Piece::decimal(stride));
                self.out.text.put(piece!("u * "));
                let is_last = self.constant_part(base).1.0 < self.module.first_instruction;
                let form = match (in_range, is_last) {
                    (false, true) => Form::LastClampedTerm,
                    (false, false) => Form::ClampedTerm,
                    (true, true) => Form::LastTerm,
                    (true, false) => Form::Term,
                };
                return plan!(form, place.0, base.0, index.0);
            }
            Op::Builtin(..) => self.out.put_value_after(before, place.0),
            _ => {}
        }
        plan!(Syntax::Nothing)
    }

    /// Whether a `ty` in the raw `variable` is loaded and stored without an accessor.
    #[inline]
    pub(super) const fn is_direct(&self, variable: Value, ty: TypeId) -> bool {
        let space = self.values[variable.0 as usize].space;
        is_scalar_or_vector!(ty) && matches!(space, Space::StorageRead | Space::StorageReadWrite)
    }

    /// Writes a load or store of a `ty` in the raw `variable`, up to the offset. Tells whether the
    /// value needs a cast: after a load that is open already, and for a store it is `asuint`.
    #[inline]
    pub(super) const fn open_access(
        &mut self,
        direction: Direction,
        variable: Value,
        ty: TypeId,
    ) -> bool {
        if !self.is_direct(variable, ty) {
            self.put_accessor(direction, variable, ty);
            self.out.text.put(piece!("("));
            return false;
        }
        let scalar = ty.scalar();
        let casts = matches!(scalar, Scalar::F32 | Scalar::I32);
        let (cast, method) = match direction {
            Direction::Load if casts => (from_bits(ty), piece!(".Load")),
            Direction::Load => (Piece::EMPTY, piece!(".Load")),
            Direction::Store => (Piece::EMPTY, piece!(".Store")),
        };
        self.out.put_value_after(cast, variable.0);
        if casts || matches!(scalar, Scalar::U32) {
            self.out
                .text
                .put_pair(method, WORDS[ty.rows() as usize - 1]);
        } else {
            self.out.text.put_pair(method, piece!("<"));
            self.put_type(ty);
            self.out.text.put(piece!(">("));
        }
        casts
    }

    /// Plans the load of a raw place.
    #[inline]
    pub(super) const fn plan_load(&mut self, place: Value) -> Plan {
        let inst = &self.values[place.0 as usize];
        match self.open_access(Direction::Load, inst.root, inst.ty) {
            true => plan!(Form::LoadBits, 0, place.0),
            false => plan!(Form::Load, 0, place.0),
        }
    }

    /// Plans a store to storage or workgroup memory, or to a part of a local.
    #[inline]
    pub(super) const fn plan_store(&mut self, place: Value, value: Value) -> Plan {
        let inst = &self.values[place.0 as usize];
        let form = match inst.space {
            Space::Function | Space::Private => return self.plan_local_store(place, value),
            _ if !self.out.packed[inst.root.0 as usize] => {
                return self.out.plan_assignment(place, value);
            }
            _ if self.open_access(Direction::Store, inst.root, inst.ty) => Form::StoreBits,
            _ => Form::Store,
        };
        plan!(form, 0, place.0, value.0)
    }

    /// Names the offset of a `bufferView` or `bufferArrayView`, and its length if it has one. A view
    /// that would pass the end of its buffer is moved back, and then shortened, until it lies inside.
    #[inline]
    pub(super) const fn declare_view(&mut self, at: u32, arguments: List) {
        let (ty, operands) = (self.values[at as usize].ty, self.module.operands);
        let buffer = operands[arguments.start as usize];
        let Type {
            mut size, align, ..
        } = self.types[ty.0 as usize];
        let (has_length, (tail, stride)) = (self.out.carries_length(ty), self.out.tail_of(ty));
        if has_length {
            size = tail + stride;
        }

        let offset = self.out.temporary();
        self.out.texts[at as usize] = offset;
        self.out.put_short_line(piece!("const uint "));
        self.write(
            offset,
            plan!(
                Form::ViewOffset,
                at,
                operands[arguments.start as usize + 1].0
            ),
        );
        self.out.put_length(buffer);
        self.end_call(size, align);
        if !has_length {
            return;
        }

        self.out.helpers |= Helper::ViewCount.bit();
        self.out.put_short_line(piece!("const uint "));
        self.out.put_length(Value(at));
        self.out.text.put(piece!(" = _view_count("));
        self.out.put_length(buffer);
        self.out.text.put_pair(piece!(" - "), offset);
        match arguments.len() {
            3 => self.write(
                Piece::EMPTY,
                plan!(Form::Argument, at, operands[arguments.end as usize - 1].0),
            ),
            _ => self.out.text.put(piece!(", ~0u")),
        }
        self.end_call(tail, stride);
    }

    /// Ends a call, and its statement, with two more arguments.
    #[inline]
    const fn end_call(&mut self, first: u32, second: u32) {
        self.out.text.put_pair(piece!(", "), Piece::decimal(first));
        self.out
            .text
            .put_pair(piece!("u, "), Piece::decimal(second));
        self.out.text.put(piece!("u);"));
    }
}
