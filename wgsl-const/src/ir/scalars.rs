//! Sets of scalar types. Ask whether a type's components are in one with
//! [`TypeId::is_of`](super::TypeId::is_of).

use super::{Scalar, Shape, TypeId};

/// A set of scalar types, a bit for each by its discriminant.
pub type Scalars = u32;

pub const BOOL: Scalars = 1 << Scalar::Bool as u8;
pub const ABSTRACT_INT: Scalars = 1 << Scalar::AbstractInt as u8;
pub const ABSTRACT_FLOAT: Scalars = 1 << Scalar::AbstractFloat as u8;
pub const I32: Scalars = 1 << Scalar::I32 as u8;
pub const U32: Scalars = 1 << Scalar::U32 as u8;
pub const F32: Scalars = 1 << Scalar::F32 as u8;
pub const F16: Scalars = 1 << Scalar::F16 as u8;
pub const I64: Scalars = 1 << Scalar::I64 as u8;
pub const U64: Scalars = 1 << Scalar::U64 as u8;
pub const F64: Scalars = 1 << Scalar::F64 as u8;
pub const I16: Scalars = 1 << Scalar::I16 as u8;
pub const U16: Scalars = 1 << Scalar::U16 as u8;

/// Those that only wgpu's dialect has.
pub const OF_WGPU: Scalars = I64 | U64 | F64 | I16 | U16;
pub const BITS_16: Scalars = F16 | I16 | U16;
pub const BITS_32: Scalars = F32 | I32 | U32;
pub const BITS_64: Scalars = F64 | I64 | U64;

pub const ABSTRACT: Scalars = ABSTRACT_INT | ABSTRACT_FLOAT;
pub const SIGNED_INTEGERS: Scalars = I32 | I64 | I16;
pub const UNSIGNED_INTEGERS: Scalars = U32 | U64 | U16;
pub const CONCRETE_INTEGERS: Scalars = SIGNED_INTEGERS | UNSIGNED_INTEGERS;
pub const CONCRETE_FLOATS: Scalars = F32 | F16 | F64;
pub const CONCRETE_NUMBERS: Scalars = CONCRETE_INTEGERS | CONCRETE_FLOATS;
pub const INTEGERS: Scalars = ABSTRACT_INT | CONCRETE_INTEGERS;
pub const FLOATS: Scalars = ABSTRACT_FLOAT | CONCRETE_FLOATS;
pub const NUMBERS: Scalars = INTEGERS | FLOATS;
pub const SIGNED: Scalars = NUMBERS & !UNSIGNED_INTEGERS;
pub const ANY: Scalars = NUMBERS | BOOL;

const _: () = assert!(
    ANY.count_ones() as usize == Scalar::COUNT,
    "each scalar type belongs to one of the sets above"
);

/// For each scalar type, those that it converts to by itself.
pub static CONVERTS_TO: [Scalars; Scalar::COUNT] = {
    let mut table = [0; Scalar::COUNT];
    let mut scalar = 0;
    while scalar < Scalar::COUNT {
        table[scalar] = match 1 << scalar {
            ABSTRACT_INT => NUMBERS,
            ABSTRACT_FLOAT => FLOATS,
            itself => itself,
        };
        scalar += 1;
    }
    table
};

/// For each set, the type that a value takes if it may be any of them: the first in [`Scalar`].
/// `VOID` for the empty set.
pub static BEST: [TypeId; ANY as usize + 1] = {
    let mut best = [TypeId::VOID; ANY as usize + 1];
    let mut scalar = 0;
    while scalar < Scalar::COUNT {
        // The sets whose lowest bit is this scalar's.
        let (ty, mut set) = (Shape::SCALAR.of(Scalar::ALL[scalar]), 1 << scalar);
        while set <= ANY as usize {
            best[set] = ty;
            set += 2 << scalar;
        }
        scalar += 1;
    }
    best
};
