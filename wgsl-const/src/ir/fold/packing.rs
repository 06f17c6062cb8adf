//! The builtins that pack a vector into a `u32`, lowest lane in the lowest bits, and those that read one.

use super::integer::field;
use super::{Fault, Lanes, convert_scalar, rank};
use crate::base::float::{self, FloatError, Format, Rounding};
use crate::base::support::attempt;
use crate::ir::{Builtin, Scalar, TypeId};

/// What each field of the word holds.
#[derive(Clone, Copy)]
enum Channel {
    /// The low bits of an integer.
    Wrapped,
    /// The nearest integer that fits.
    Clamped,
    /// A float up to 1, in steps of one over the field's largest value.
    Normalised,
    /// An `f16`.
    Half,
}

/// The channel of a packing builtin, and whether it has a sign.
#[inline]
const fn channel(function: Builtin) -> (Channel, bool) {
    use Builtin::*;
    match function {
        Pack4xI8 | Unpack4xI8 => (Channel::Wrapped, true),
        Pack4xU8 | Unpack4xU8 => (Channel::Wrapped, false),
        Pack4xI8Clamp => (Channel::Clamped, true),
        Pack4xU8Clamp => (Channel::Clamped, false),
        Pack2x16Snorm | Pack4x8Snorm | Unpack2x16Snorm | Unpack4x8Snorm => {
            (Channel::Normalised, true)
        }
        Pack2x16Unorm | Pack4x8Unorm | Unpack2x16Unorm | Unpack4x8Unorm => {
            (Channel::Normalised, false)
        }
        _ => (Channel::Half, false),
    }
}

/// One of the `pack` builtins.
#[inline]
pub(super) const fn pack(function: Builtin, vector: &Lanes) -> Result<Lanes, Fault> {
    let (channel, signed) = channel(function);
    let width = 32 / vector.ty.rows();
    let largest = (1 << (width - signed as u32)) - 1;
    let (mut word, mut lane) = (0, 0);
    while lane < vector.ty.rows() {
        let bits = vector.bits[lane as usize];
        let value = match channel {
            Channel::Wrapped => bits as i64,
            Channel::Clamped => clamp(
                rank(vector.ty.scalar(), bits) as i64,
                if signed { -largest - 1 } else { 0 },
                largest,
            ),
            Channel::Normalised => clamp(
                infallible(quantise(bits, largest)),
                if signed { -largest } else { 0 },
                largest,
            ),
            Channel::Half => attempt!(convert_scalar(Scalar::F32, Scalar::F16, bits)) as i64,
        };
        word |= (value as u64 & ((1 << width) - 1)) << (lane * width);
        lane += 1;
    }
    Ok(Lanes::new(TypeId::U32, word))
}

/// One of the `unpack` builtins, whose result is the vector type `ty`.
#[inline]
pub(super) const fn unpack(function: Builtin, word: u32, ty: TypeId) -> Result<Lanes, Fault> {
    let (channel, signed) = channel(function);
    let width = 32 / ty.rows();
    let largest = (1 << (width - signed as u32)) - 1;
    let (mut result, mut lane) = (Lanes::new(ty, 0), 0);
    while lane < ty.rows() {
        let value = field(word, lane * width, width, signed);
        result.bits[lane as usize] = match channel {
            Channel::Wrapped | Channel::Clamped => value as u32 as u64,
            Channel::Normalised => infallible(ratio(clamp(value, -largest, largest), largest)),
            Channel::Half if float::is_finite(Format::Half, value as u64) => {
                attempt!(convert_scalar(Scalar::F16, Scalar::F32, value as u64))
            }
            Channel::Half => return Err(Fault::NotFinite(Scalar::F16)),
        };
        lane += 1;
    }
    Ok(result)
}

/// `dot4I8Packed` or `dot4U8Packed`.
#[inline]
pub(super) const fn packed_dot(left: u32, right: u32, signed: bool) -> u32 {
    let (mut sum, mut offset) = (0, 0);
    while offset < 32 {
        sum += field(left, offset, 8, signed) * field(right, offset, 8, signed);
        offset += 8;
    }
    sum as u32
}

/// `floor(0.5 + scale * value)` for an `f32`. In binary64 the product is exact.
#[inline]
const fn quantise(bits: u64, scale: i64) -> Result<i64, FloatError> {
    let wide = Format::Double;
    let value = attempt!(float::convert(Format::Single, wide, bits));
    let product = attempt!(float::mul(
        wide,
        value,
        attempt!(float::from_i64(wide, scale))
    ));
    let raised = attempt!(float::add(wide, product, 0.5f64.to_bits()));
    Ok(float::to_i64(
        wide,
        float::to_whole(wide, raised, Rounding::Floor),
    ))
}

/// `value / scale` as an `f32`.
#[inline]
const fn ratio(value: i64, scale: i64) -> Result<u64, FloatError> {
    let format = Format::Single;
    float::div(
        format,
        attempt!(float::from_i64(format, value)),
        attempt!(float::from_i64(format, scale)),
    )
}

#[inline]
const fn infallible<T: Copy>(result: Result<T, FloatError>) -> T {
    match result {
        Ok(value) => value,
        Err(_) => panic!("scaling a channel stays far inside its format's range"),
    }
}

#[inline]
const fn clamp(value: i64, low: i64, high: i64) -> i64 {
    if value < low {
        low
    } else if value > high {
        high
    } else {
        value
    }
}
