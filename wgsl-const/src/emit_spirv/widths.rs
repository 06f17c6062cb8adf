//! Conversions and builtins of bits for the scalar types of wgpu's dialect. Vulkan's instructions
//! that count or move bits take only 32 of them.

use super::builtin::by_type;
use super::spec::{glsl, op};
use super::{Emitter, GLSL, Id};
use crate::base::float;
use crate::ir::scalars::SIGNED_INTEGERS;
use crate::ir::{Builtin, List, Scalar, TypeId, fold};

impl Emitter<'_> {
    /// Converts between numbers of which one is of the dialect.
    #[inline]
    pub(super) const fn convert_other_width(&mut self, id: Id, from: TypeId, to: TypeId) -> Id {
        match (fold::format_of(from.scalar()), to.is_float()) {
            (Some(_), true) => self.by_column(op::F_CONVERT, to, from, id, 0),
            (Some(format), false) => {
                let [low, high] = fold::saturation(format, to.scalar());
                let (low, high) = (
                    self.repeated_wide(from, low),
                    self.repeated_wide(from, high),
                );
                let clamped = self.op5(op::EXT_INST, from, GLSL, glsl::F_CLAMP, id, low, high);
                let opcode = by_type(to, 0, op::CONVERT_F_TO_S, op::CONVERT_F_TO_U);
                let converted = self.op1(opcode, to, clamped);
                if let Scalar::U64 = to.scalar() {
                    // NVIDIA's driver 580 drops the clamp, and saturates at a greater value.
                    let most =
                        float::to_integer(format, float::largest(format), 0, u64::MAX as i128);
                    let most = self.repeated_wide(to, most as u64);
                    return self.glsl2(glsl::U_MIN, to, converted, most);
                }
                converted
            }
            (None, true) => self.op1(
                by_type(from, 0, op::CONVERT_S_TO_F, op::CONVERT_U_TO_F),
                to,
                id,
            ),
            _ if from.scalar().bits() == to.scalar().bits() => self.op1(op::BITCAST, to, id),
            _ if from.is_of(SIGNED_INTEGERS) => self.op1(op::S_CONVERT, to, id),
            _ => {
                let unsigned = to.with_scalar(to.scalar().unsigned());
                let resized = self.op1(op::U_CONVERT, unsigned, id);
                self.bitcast(resized, unsigned, to)
            }
        }
    }

    /// `(x ^ MAX) - MAX`, which is `-x`. NVIDIA's driver 580 does not wrap the negation of the least
    /// `i16`, and turns plainer forms back into a negation.
    #[inline]
    pub(super) const fn negate_i16(&mut self, value: Id, ty: TypeId) -> Id {
        let greatest = self.repeated(ty, i16::MAX as u32);
        let flipped = self.op2(op::BITWISE_XOR, ty, value, greatest);
        self.op2(op::I_SUB, ty, flipped, greatest)
    }

    /// A builtin of bits whose first argument is `value`.
    #[inline]
    pub(super) const fn other_width_bits(
        &mut self,
        builtin: Builtin,
        mut value: Id,
        arguments: List,
        ty: TypeId,
    ) -> Id {
        let (width, words) = (ty.scalar().bits(), ty.with_scalar(Scalar::U32));
        match builtin {
            Builtin::ExtractBits | Builtin::InsertBits => {
                return self.other_width_field(value, arguments, ty);
            }
            Builtin::ReverseBits => return self.other_width_reversal(value, ty),
            Builtin::FirstLeadingBit if ty.is_of(SIGNED_INTEGERS) => {
                let signs = self.shifted(op::SHIFT_RIGHT_ARITHMETIC, ty, value, width - 1);
                value = self.op2(op::BITWISE_XOR, ty, value, signs);
            }
            _ => {}
        }
        let (low, high) = self.words_of(value, ty);
        let result = match builtin {
            Builtin::CountOneBits => {
                let count = self.op1(op::BIT_COUNT, words, low);
                match high {
                    Some(high) => {
                        let more = self.op1(op::BIT_COUNT, words, high);
                        self.op2(op::I_ADD, words, count, more)
                    }
                    None => count,
                }
            }
            Builtin::FirstLeadingBit | Builtin::CountLeadingZeros => {
                self.search(glsl::FIND_U_MSB, glsl::S_MAX, words, low, high)
            }
            _ => self.search(glsl::FIND_I_LSB, glsl::U_MIN, words, low, high),
        };
        let result = match builtin {
            Builtin::CountLeadingZeros => {
                let top = self.repeated(words, width - 1);
                self.op2(op::I_SUB, words, top, result)
            }
            Builtin::CountTrailingZeros => {
                let all = self.repeated(words, width);
                self.glsl2(glsl::U_MIN, words, result, all)
            }
            _ => result,
        };
        self.op1(op::S_CONVERT, ty, result)
    }

    #[inline]
    const fn shifted(&mut self, opcode: u32, ty: TypeId, value: Id, count: u32) -> Id {
        let count = self.repeated(ty.with_scalar(Scalar::U32), count);
        self.op2(opcode, ty, value, count)
    }

    /// The low 32 bits of each component, and the high ones if it has any.
    #[inline]
    const fn words_of(&mut self, value: Id, ty: TypeId) -> (Id, Option<Id>) {
        let words = ty.with_scalar(Scalar::U32);
        let low = self.op1(op::U_CONVERT, words, value);
        if ty.scalar().bits() < 64 {
            return (low, None);
        }
        let high = self.shifted(op::SHIFT_RIGHT_LOGICAL, ty, value, 32);
        (low, Some(self.op1(op::U_CONVERT, words, high)))
    }

    /// The position that `find` gives in either word, as `choose` prefers, or -1 if it finds none.
    #[inline]
    const fn search(
        &mut self,
        find: u32,
        choose: u32,
        words: TypeId,
        low: Id,
        high: Option<Id>,
    ) -> Id {
        let in_low = self.op3(op::EXT_INST, words, GLSL, find, low);
        let Some(high) = high else { return in_low };
        let (in_high, above) = (
            self.op3(op::EXT_INST, words, GLSL, find, high),
            self.repeated(words, 32),
        );
        // This adds 32 to a position, and leaves -1 as it is.
        let in_high = self.op2(op::BITWISE_OR, words, in_high, above);
        self.glsl2(choose, words, in_low, in_high)
    }

    #[inline]
    const fn other_width_reversal(&mut self, value: Id, ty: TypeId) -> Id {
        let (words, wide) = (ty.with_scalar(Scalar::U32), ty.with_scalar(Scalar::U64));
        let (low, high) = self.words_of(value, ty);
        let top = self.op1(op::BIT_REVERSE, words, low);
        let Some(high) = high else {
            let half = self.shifted(op::SHIFT_RIGHT_LOGICAL, words, top, 16);
            return self.op1(op::S_CONVERT, ty, half);
        };
        let bottom = self.op1(op::BIT_REVERSE, words, high);
        let (top, bottom) = (
            self.op1(op::U_CONVERT, wide, top),
            self.op1(op::U_CONVERT, wide, bottom),
        );
        let top = self.shifted(op::SHIFT_LEFT_LOGICAL, wide, top, 32);
        self.op2(op::BITWISE_OR, ty, top, bottom)
    }

    /// `extractBits` or `insertBits`, by shifts. For an empty field their counts may be too large,
    /// and their result is not used.
    #[inline]
    const fn other_width_field(&mut self, value: Id, arguments: List, ty: TypeId) -> Id {
        let (width, counts) = (ty.scalar().bits(), ty.with_scalar(Scalar::U32));
        let (offset, count) = self.bit_field(arguments, arguments.len() - 2, width);
        let (offset, count) = (self.spread(offset, counts), self.spread(count, counts));
        let (all, none) = (self.repeated(counts, width), self.repeated(counts, 0));
        let outside = self.op2(op::I_SUB, counts, all, count);
        let is_empty = self.op2(op::I_EQUAL, ty.with_scalar(Scalar::Bool), count, none);
        let (if_empty, result) = if arguments.len() == 3 {
            let above = self.op2(op::I_SUB, counts, outside, offset);
            let at_top = self.op2(op::SHIFT_LEFT_LOGICAL, ty, value, above);
            let down = by_type(ty, 0, op::SHIFT_RIGHT_ARITHMETIC, op::SHIFT_RIGHT_LOGICAL);
            (self.repeated(ty, 0), self.op2(down, ty, at_top, outside))
        } else {
            let ones = self.repeated_wide(ty, u64::MAX >> (64 - width));
            let mask = self.op2(op::SHIFT_RIGHT_LOGICAL, ty, ones, outside);
            let mask = self.op2(op::SHIFT_LEFT_LOGICAL, ty, mask, offset);
            let new = self.value(self.argument(arguments, 1));
            let new = self.op2(op::SHIFT_LEFT_LOGICAL, ty, new, offset);
            let changes = self.op2(op::BITWISE_XOR, ty, value, new);
            let changes = self.op2(op::BITWISE_AND, ty, changes, mask);
            (value, self.op2(op::BITWISE_XOR, ty, value, changes))
        };
        self.op3(op::SELECT, ty, is_empty, if_empty, result)
    }

    /// A `ty` with `scalar` in every component.
    #[inline]
    const fn spread(&mut self, scalar: Id, ty: TypeId) -> Id {
        match ty.rows() {
            1 => scalar,
            rows => self.op_with(op::COMPOSITE_CONSTRUCT, ty, [scalar; 8], rows as usize),
        }
    }
}
