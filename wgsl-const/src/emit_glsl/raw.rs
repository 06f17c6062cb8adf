//! Lengths, and the variables that are declared as words. A place in one is an offset, in words, that
//! is passed to a function of `made`.
//!
//! A buffer view is named for its offset, and comes with `_N_length` if it ends in a runtime-sized
//! array.

use super::Emitter;
use super::helpers::Helper;
use super::interface::GlslRole;
use super::syntax::Form;
use crate::base::wide::{Piece, piece};
use crate::emit_text::{Plan, Syntax, plan};
use crate::ir::{Global, List, Op, Space, Type, TypeId, TypeKind, Value};

impl Emitter<'_> {
    #[inline]
    const fn put_unsigned(&mut self, before: Piece, number: u32) {
        self.out.text.put(before);
        self.out.text.put_pair(Piece::decimal(number), piece!("u"));
    }

    /// Writes how many parts `base` has.
    #[inline]
    pub(super) const fn put_bound(&mut self, base: Value) {
        let count = match self.types[self.values[base.0 as usize].ty.0 as usize].kind {
            TypeKind::Array { count, .. } => count,
            TypeKind::Vector { size: count, .. } | TypeKind::Matrix { columns: count, .. } => {
                count as u32
            }
            _ => return self.put_length(base),
        };
        self.put_unsigned(Piece::EMPTY, count);
    }

    /// Writes the count of the runtime-sized array `place`, or the bytes of a buffer.
    #[inline]
    pub(super) const fn put_length(&mut self, mut place: Value) {
        loop {
            let inst = &self.values[place.0 as usize];
            let Type { kind, size, .. } = self.types[inst.ty.0 as usize];
            match inst.op {
                _ if matches!(kind, TypeKind::Buffer) => {
                    return self.put_unsigned(Piece::EMPTY, size);
                }
                Op::Let { value: base, .. } | Op::Member { base, .. } => place = base,
                Op::Global(_) => return self.put_variable_length(self.global(place)),
                _ => {
                    let view = self.out.texts[place.0 as usize];
                    return self.out.text.put_pair(view, piece!("_length"));
                }
            }
        }
    }

    #[inline]
    const fn put_variable_length(&mut self, global: &Global) {
        if !self.out.is_packed(global.value) {
            self.out.put_value_after(piece!("uint("), global.value.0);
            if let List { end: end @ 1.., .. } = self.out.members_of(global.ty) {
                self.out.text.put(piece!("."));
                self.out.put_field(end as usize - 1);
            }
            return self.out.text.put(piece!(".length())"));
        }
        let (offset, stride) = self.out.tail_of(global.ty);
        self.out.text.put(match offset {
            0 => piece!("("),
            _ => piece!("(("),
        });
        if self.state.is_kernel {
            self.put_row_name(GlslRole::BufferSize, global.value, Value::NONE);
        } else {
            self.out.put_value_after(piece!("uint("), global.value.0);
            self.out.text.put(piece!(".length()) * 4u"));
        }
        if offset != 0 {
            self.put_unsigned(piece!(" - "), offset);
            self.out.text.put(piece!(")"));
        }
        self.put_unsigned(piece!(" / "), stride);
        self.out.text.put(piece!(")"));
    }

    /// The words between one part of `base` and the next.
    #[inline]
    pub(super) const fn stride_of(&self, base: Value) -> u32 {
        let ty = &self.types[self.values[base.0 as usize].ty.0 as usize];
        match ty.kind {
            TypeKind::Array { stride, .. } | TypeKind::RuntimeArray { stride, .. } => stride / 4,
            TypeKind::Matrix { .. } => ty.align / 4,
            _ => 1,
        }
    }

    #[inline]
    pub(super) const fn put_stride(&mut self, base: Value) {
        if let stride @ 2.. = self.stride_of(base) {
            self.put_unsigned(piece!(" * "), stride);
        }
    }

    /// The base of `place`, and the words from there if they are constant. A variable or view has none.
    #[inline]
    pub(super) const fn step(&self, place: Value) -> Option<(Value, Option<u32>)> {
        Some(match self.values[place.0 as usize].op {
            Op::Let { value, .. } => (value, Some(0)),
            Op::Member { base, index } => {
                let members = self.out.members_of(self.values[base.0 as usize].ty);
                let member = &self.module.members[(members.start + index) as usize];
                (base, Some(member.offset / 4))
            }
            Op::Index {
                base,
                index,
                in_range,
            } => match self.values[index.0 as usize].op {
                Op::Scalar(index) if in_range => (
                    base,
                    Some((index as u32).wrapping_mul(self.stride_of(base))),
                ),
                _ => (base, None),
            },
            _ => return None,
        })
    }

    /// Writes the constant part of the offset of `place`, and plans the rest.
    #[inline]
    pub(super) const fn plan_offset(&mut self, place: Value) -> Plan {
        let (mut start, mut constant) = (place, 0_u32);
        while let Some((base, words)) = self.step(start) {
            if let Some(words) = words {
                constant = constant.wrapping_add(words);
            }
            start = base;
        }
        self.put_unsigned(Piece::EMPTY, constant);
        if let Op::Builtin(..) = self.values[start.0 as usize].op {
            let view = self.out.texts[start.0 as usize];
            self.out.text.put_pair(piece!(" + "), view);
        }
        self.plan_terms(place)
    }

    /// Plans a term for each index on the way to `place` that is not constant.
    #[inline]
    pub(super) const fn plan_terms(&self, mut place: Value) -> Plan {
        while let Some((base, words)) = self.step(place) {
            if words.is_none()
                && let Op::Index {
                    index, in_range, ..
                } = self.values[place.0 as usize].op
            {
                let form = if in_range {
                    Form::Term
                } else {
                    Form::ClampedTerm
                };
                return plan!(form, place.0, base.0, index.0);
            }
            place = base;
        }
        plan!(Syntax::Nothing)
    }

    /// The plan of a store to storage or workgroup memory.
    #[inline]
    pub(super) const fn plan_shared_store(&self, place: Value, value: Value) -> Plan {
        if !self.out.is_packed(place) {
            self.out.plan_assignment(place, value)
        } else if self.state.is_kernel {
            plan!(Form::OutputStore, 0, place.0, value.0)
        } else {
            plan!(Form::RawStore, 0, place.0, value.0)
        }
    }

    /// The plan of the atomic `place`. Among words, a signed one is reached by a second declaration.
    #[inline]
    pub(super) const fn plan_atomic(&mut self, place: Value) -> Plan {
        let inst = &self.values[place.0 as usize];
        if !self.out.is_packed(place) {
            return plan!(Syntax::Operand, place.0, place.0);
        }
        if let TypeId::ATOMIC_I32 = inst.ty {
            self.row(GlslRole::StorageBlock, inst.root, inst.root);
            self.put_derived_name(piece!("_ints"), self.global(inst.root));
        } else {
            self.out.put_value(inst.root.0);
        }
        plan!(Form::Word, place.0, place.0)
    }

    /// Writes the word of `global` at `_at`.
    #[inline]
    pub(super) const fn put_loaded_word(&mut self, global: &Global) {
        if let Space::Uniform | Space::Immediate = global.space {
            self.out.put_value(global.value.0);
            self.out.text.put_str("[_at >> 2][_at & 3u]");
        } else if self.state.is_kernel {
            self.out.helpers |= Helper::Word.bit();
            self.out.text.put(piece!("_word("));
            self.put_row_name(GlslRole::BufferTexture, global.value, Value::NONE);
            self.put_unsigned(piece!(", _at, "), self.texel_words(global));
            self.out.text.put(piece!(")"));
        } else {
            self.out.put_value(global.value.0);
            self.out.text.put(piece!("[_at]"));
        }
    }

    /// Writes a store to that word, on a new line, up to its value.
    #[inline]
    pub(super) const fn begin_stored_word(&mut self, global: &Global) {
        if self.state.is_kernel {
            self.out.text.put_str("\n\t_written = true;\n\t_texel");
        } else {
            self.out.put_value_after(piece!("\n\t"), global.value.0);
        }
        self.out.text.put(piece!("[_at] = "));
    }

    /// Declares the result of `bufferView` or `bufferArrayView`. A view that would pass the end of
    /// its buffer is moved back, and then shortened, until it lies inside.
    #[inline]
    pub(super) const fn declare_view(&mut self, at: u32, args: List) {
        let ty = self.values[at as usize].ty;
        let operands = self.module.operands;
        let (buffer, offset) = (
            operands[args.start as usize],
            operands[args.start as usize + 1],
        );
        let Type { size, align, .. } = self.types[ty.0 as usize];
        let (tail, stride) = self.out.tail_of(ty);
        let has_length = self.out.carries_length(ty);

        let name = self.out.temporary();
        self.out.put_short_line(piece!("uint "));
        self.out.text.put(name);
        self.write(plan!(Form::ViewOffset, at, offset.0));
        self.put_length(buffer);
        self.put_unsigned(piece!(", "), if has_length { tail + stride } else { size });
        self.put_unsigned(piece!(", "), align);
        self.out.text.put(piece!(");"));
        self.out.texts[at as usize] = name;
        if !has_length {
            return;
        }
        self.out.helpers |= Helper::ViewLength.bit();
        self.out.put_short_line(piece!("uint "));
        self.out.text.put(name);
        self.out.text.put_str("_length = _view_length(");
        self.put_length(buffer);
        self.out.text.put_pair(piece!(" - 4u * "), name);
        if args.len() == 3 {
            self.write(plan!(
                Form::UintArgument,
                at,
                operands[args.start as usize + 2].0
            ));
        } else {
            self.out.text.put(piece!(", ~0u"));
        }
        self.put_unsigned(piece!(", "), tail);
        self.put_unsigned(piece!(", "), stride);
        self.out.text.put(piece!(");"));
    }
}
