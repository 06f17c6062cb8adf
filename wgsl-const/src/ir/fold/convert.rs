//! Conversions between scalar types, and `bitcast`.

use super::{Fault, Lanes, format_of, rank, wrap};
use crate::base::float::{self, Format};
use crate::base::support::attempt;
use crate::ir::{Scalar, TypeId};

/// `to(value)`, which is also what an automatic conversion does.
#[inline]
pub const fn convert_scalar(from: Scalar, to: Scalar, bits: u64) -> Result<u64, Fault> {
    // Literals come this way, so their usual conversions are kept apart from the rest.
    let converted = match (from, to) {
        (Scalar::AbstractInt, Scalar::I32 | Scalar::U32) if bits < 1 << 31 => return Ok(bits),
        (Scalar::AbstractFloat, Scalar::F32) => float::narrow(bits),
        (Scalar::AbstractInt, Scalar::F32) => float::from_i64(Format::Single, bits as i64),
        _ => return convert_any(from, to, bits),
    };
    match converted {
        Ok(converted) => Ok(converted),
        Err(_) => Err(Fault::Conversion { from, to, bits }),
    }
}

#[inline]
const fn convert_any(from: Scalar, to: Scalar, bits: u64) -> Result<u64, Fault> {
    let value = rank(from, bits);
    let (min, max) = match to {
        Scalar::Bool => return Ok((value != 0) as u64),
        _ => to.bounds(),
    };
    let converted = match (format_of(from), format_of(to)) {
        (Some(from), Some(to)) => float::convert(from, to, bits),
        (None, Some(to)) => float::from_integer(to, value),
        (Some(from), None) => return Ok(wrap(to, float::to_integer(from, bits, min, max))),
        (None, None) if matches!(from, Scalar::AbstractInt) && (value < min || value > max) => {
            Err(float::FloatError::Overflow)
        }
        (None, None) => return Ok(wrap(to, value)),
    };
    match converted {
        Ok(converted) => Ok(converted),
        Err(_) => Err(Fault::Conversion { from, to, bits }),
    }
}

/// The bits of the least and the greatest float that convert to `integer` without saturating.
#[inline]
pub const fn saturation(format: Format, integer: Scalar) -> [u64; 2] {
    let ((min, max), largest) = (integer.bounds(), float::largest(format));
    let low = float::to_integer(format, float::neg(format, largest), min, max);
    let high = float::to_integer(format, largest, min, max);
    match (
        float::from_integer(format, low),
        float::from_integer(format, high),
    ) {
        (Ok(low), Ok(high)) => [low, high],
        _ => panic!("each is a value of the float type"),
    }
}

/// Converts every component.
#[inline]
pub const fn convert(value: &Lanes, to: Scalar) -> Result<Lanes, Fault> {
    let (from, count) = (value.ty.scalar(), value.count());
    let mut result = Lanes {
        ty: value.ty.with_scalar(to),
        bits: [0; 16],
    };
    let mut lane = 0;
    while lane < count {
        result.bits[lane] = attempt!(convert_scalar(from, to, value.bits[lane]));
        lane += 1;
    }
    Ok(result)
}

/// `bitcast<to>(value)`. Where several components make one, the first is the lowest.
#[inline]
pub const fn bitcast(value: &Lanes, to: TypeId) -> Result<Lanes, Fault> {
    let (from, scalar) = (value.ty.scalar(), to.scalar());
    if let Scalar::AbstractInt = from {
        return convert(value, scalar);
    }
    // Every width is a multiple of 16 bits.
    let (mut result, mut offset) = (Lanes::new(to, 0), 0);
    let (from_width, to_width) = (from.bits() as usize, scalar.bits() as usize);
    while offset < value.count() * from_width {
        let piece = value.bits[offset / from_width] >> (offset % from_width) & 0xffff;
        result.bits[offset / to_width] |= piece << (offset % to_width);
        offset += 16;
    }
    let mut lane = 0;
    while lane < to.rows() as usize {
        if let Some(format) = format_of(scalar)
            && !float::is_finite(format, result.bits[lane])
        {
            return Err(Fault::NotFinite(scalar));
        }
        lane += 1;
    }
    Ok(result)
}
