//! The builtins that count and move the bits of an integer.

use super::{Lanes, rank, wrap};
use crate::ir::Builtin;
use crate::ir::scalars::SIGNED_INTEGERS;

/// One component of such a builtin's result. The field of `extractBits` or `insertBits` has been checked.
#[inline]
pub(super) const fn bit_function(function: Builtin, args: &[Lanes], lane: usize) -> u64 {
    let (scalar, bits) = (args[0].ty.scalar(), args[0].bits[lane]);
    let (width, value) = (scalar.bits() as i128, rank(scalar, bits));
    let result = match function {
        Builtin::CountLeadingZeros => bits.leading_zeros() as i128 - (64 - width),
        Builtin::CountOneBits => bits.count_ones() as i128,
        Builtin::CountTrailingZeros if bits == 0 => width,
        Builtin::FirstTrailingBit if bits == 0 => -1,
        Builtin::CountTrailingZeros | Builtin::FirstTrailingBit => bits.trailing_zeros() as i128,
        Builtin::ReverseBits => bits.reverse_bits() as i128 >> (64 - width),
        Builtin::FirstLeadingBit => {
            let unlike_sign = if value < 0 { !value } else { value };
            127 - unlike_sign.leading_zeros() as i128
        }
        Builtin::ExtractBits => {
            let (offset, count) = (args[1].bits[0] as u32, args[2].bits[0] as u32);
            wide_field(bits, offset, count, args[0].ty.is_of(SIGNED_INTEGERS))
        }
        Builtin::InsertBits => {
            let (offset, count) = (args[2].bits[0], args[3].bits[0]);
            let mask = ((1 << count) - 1) << offset;
            (value & !mask) | ((args[1].bits[lane] as i128) << offset & mask)
        }
        _ => panic!("not a builtin of bits"),
    };
    wrap(scalar, result)
}

/// The `count` bits of `word` from `offset` up, as a number.
#[inline]
pub(super) const fn field(word: u32, offset: u32, count: u32, signed: bool) -> i64 {
    wide_field(word as u64, offset, count, signed) as i64
}

#[inline]
const fn wide_field(bits: u64, offset: u32, count: u32, signed: bool) -> i128 {
    let value = (bits as i128 >> offset) & ((1 << count) - 1);
    if signed && value << 1 >> count != 0 {
        value - (1 << count)
    } else {
        value
    }
}
