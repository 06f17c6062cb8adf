//! How a type's id is encoded, which no other file knows.
//!
//! Scalars, vectors and matrices have the id `scalar * 16 + (columns - 1) * 4 + (rows - 1)`, where a
//! vector is one column. The other types that every module has come next, then a module's own.
//!
//! Ask by method. The macros at the end answer like the methods of their names, without an
//! interpreted call: they are for code that runs for most instructions of a shader.
use super::Scalar;
use super::scalars::{FLOATS, INTEGERS, Scalars};

/// The columns and rows of a scalar, vector or matrix. Its number is as private as a [`TypeId`]'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(pub u8);

#[allow(missing_docs, reason = "each is the shape of its name")]
impl Shape {
    pub const SCALAR: Self = Self::vector(1);
    pub const VEC2: Self = Self::vector(2);
    pub const VEC3: Self = Self::vector(3);
    pub const VEC4: Self = Self::vector(4);
    pub const MAT2X2: Self = Self::matrix(2, 2);
    pub const MAT3X3: Self = Self::matrix(3, 3);
    pub const MAT4X4: Self = Self::matrix(4, 4);
}

impl Shape {
    /// The length of a table by [`index`](Self::index).
    pub const COUNT: usize = 16;

    /// `vecN`, or a scalar if `size` is 1.
    #[inline]
    pub const fn vector(size: u32) -> Self {
        Self(size as u8 - 1)
    }

    /// `matCxR`, or a vector if `columns` is 1.
    #[inline]
    pub const fn matrix(columns: u32, rows: u32) -> Self {
        Self(((columns - 1) * 4 + rows - 1) as u8)
    }

    /// Its place in a table of all shapes.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The type of this shape whose components are `scalar`s.
    #[inline]
    pub const fn of(self, scalar: Scalar) -> TypeId {
        TypeId((scalar as u32) << 4 | self.0 as u32)
    }
}

/// An index into [`Module::types`](super::Module::types).
///
/// Outside `ir` the number serves only to index a table, as `table[ty.0 as usize]`, and to compare
/// two ids, as `a.0 == b.0`. A test holds the code to that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeId(pub u32);

#[allow(missing_docs, reason = "each is the WGSL type of its name")]
impl TypeId {
    pub const BOOL: Self = Shape::SCALAR.of(Scalar::Bool);
    pub const ABSTRACT_INT: Self = Shape::SCALAR.of(Scalar::AbstractInt);
    pub const ABSTRACT_FLOAT: Self = Shape::SCALAR.of(Scalar::AbstractFloat);
    pub const I32: Self = Shape::SCALAR.of(Scalar::I32);
    pub const U32: Self = Shape::SCALAR.of(Scalar::U32);
    pub const F32: Self = Shape::SCALAR.of(Scalar::F32);
    pub const F16: Self = Shape::SCALAR.of(Scalar::F16);
    pub const I64: Self = Shape::SCALAR.of(Scalar::I64);
    pub const U64: Self = Shape::SCALAR.of(Scalar::U64);
    pub const F64: Self = Shape::SCALAR.of(Scalar::F64);
    pub const I16: Self = Shape::SCALAR.of(Scalar::I16);
    pub const U16: Self = Shape::SCALAR.of(Scalar::U16);
    /// The type of statements and of calls that return nothing.
    pub const VOID: Self = Self(Self::FIRST_UNSHAPED);
    pub const SAMPLER: Self = Self(Self::VOID.0 + 1);
    pub const SAMPLER_COMPARISON: Self = Self(Self::SAMPLER.0 + 1);
    pub const ATOMIC_I32: Self = Self(Self::SAMPLER_COMPARISON.0 + 1);
    pub const ATOMIC_U32: Self = Self(Self::ATOMIC_I32.0 + 1);
    pub const ATOMIC_F32: Self = Self(Self::ATOMIC_U32.0 + 1);
    pub const ATOMIC_I64: Self = Self(Self::ATOMIC_F32.0 + 1);
    pub const ATOMIC_U64: Self = Self(Self::ATOMIC_I64.0 + 1);
}

impl TypeId {
    /// The length of a table of the scalars, vectors and matrices. They have the lowest ids, and
    /// among those ids are some of no type, with several columns of one row.
    pub const SHAPED: usize = Scalar::COUNT * Shape::COUNT;
    /// The length of a table of the types whose ids are the same in every module. They come first.
    pub const FIXED: usize = Self::ATOMIC_U64.0 as usize + 1;
    /// For the macros alone.
    pub const FIRST_UNSHAPED: u32 = Self::SHAPED as u32;

    /// The type at `index` of a table of types.
    #[inline]
    pub const fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its place in a table of types, to keep it in a word or a key.
    #[inline]
    pub const fn index(self) -> u32 {
        self.0
    }

    /// `vecN<scalar>`, or the scalar itself if `size` is 1.
    #[inline]
    pub const fn vector(scalar: Scalar, size: u32) -> Self {
        Self(scalar as u32 * 16 + size - 1)
    }

    /// `matCxR<scalar>`, or a vector if `columns` is 1.
    #[inline]
    pub const fn matrix(scalar: Scalar, columns: u32, rows: u32) -> Self {
        Self(scalar as u32 * 16 + (columns - 1) * 4 + rows - 1)
    }

    /// `atomic<scalar>`, if there is such a type.
    #[inline]
    pub const fn atomic(scalar: Scalar) -> Option<Self> {
        Some(match scalar {
            Scalar::U32 => Self::ATOMIC_U32,
            Scalar::I32 => Self::ATOMIC_I32,
            Scalar::F32 => Self::ATOMIC_F32,
            Scalar::I64 => Self::ATOMIC_I64,
            Scalar::U64 => Self::ATOMIC_U64,
            _ => return None,
        })
    }

    /// Whether its id is the same in every module. No array or structure is such a type.
    #[inline]
    pub const fn is_fixed(self) -> bool {
        (self.0 as usize) < Self::FIXED
    }

    /// Whether it is a scalar, vector or matrix.
    #[inline]
    pub const fn has_shape(self) -> bool {
        has_shape!(self)
    }

    /// Whether it is a scalar.
    #[inline]
    pub const fn is_scalar(self) -> bool {
        is_scalar!(self)
    }

    /// Whether it is a vector.
    #[inline]
    pub const fn is_vector(self) -> bool {
        is_vector!(self)
    }

    /// Whether it is a vector of three.
    #[inline]
    pub const fn is_vec3(self) -> bool {
        is_vec3!(self)
    }

    /// Whether it is a scalar or a vector.
    #[inline]
    pub const fn is_scalar_or_vector(self) -> bool {
        is_scalar_or_vector!(self)
    }

    /// Whether it is a matrix.
    #[inline]
    pub const fn is_matrix(self) -> bool {
        is_matrix!(self)
    }

    /// Whether it is a scalar, vector or matrix whose components are among `scalars`.
    #[inline]
    pub const fn is_of(self, scalars: Scalars) -> bool {
        has_shape!(self) && is_of!(self, scalars)
    }

    /// Whether it is a scalar, vector or matrix of floats.
    #[inline]
    pub const fn is_float(self) -> bool {
        has_shape!(self) && is_of!(self, FLOATS)
    }

    /// Whether it is a scalar or vector of integers.
    #[inline]
    pub const fn is_integer(self) -> bool {
        has_shape!(self) && is_of!(self, INTEGERS)
    }
}

/// These apply only to a type that [has a shape](Self::has_shape).
impl TypeId {
    /// What each component is.
    #[inline]
    pub const fn scalar(self) -> Scalar {
        Scalar::ALL[scalar_index!(self)]
    }

    /// The type of each component.
    #[inline]
    pub const fn component(self) -> Self {
        component!(self)
    }

    /// The type of a matrix's columns. A scalar or vector is its own column.
    #[inline]
    pub const fn column(self) -> Self {
        Self(self.0 & !12)
    }

    /// Its columns and rows.
    #[inline]
    pub const fn shape(self) -> Shape {
        shape!(self)
    }

    /// Whether `other` has as many columns and rows.
    #[inline]
    pub const fn same_shape(self, other: Self) -> bool {
        same_shape!(self, other)
    }

    /// The size of a vector or of a matrix's column; 1 for a scalar.
    #[inline]
    pub const fn rows(self) -> u32 {
        rows!(self)
    }

    /// The columns of a matrix; 1 for a scalar or vector.
    #[inline]
    pub const fn columns(self) -> u32 {
        (self.0 >> 2 & 3) + 1
    }

    /// How many components it has in all.
    #[inline]
    pub const fn lanes(self) -> u32 {
        lanes!(self)
    }

    /// The same shape with other components.
    #[inline]
    pub const fn with_scalar(self, scalar: Scalar) -> Self {
        Self((scalar as u32) << 4 | self.0 & 15)
    }

    /// The same shape with the components of `other`.
    #[inline]
    pub const fn with_component(self, other: Self) -> Self {
        with_component!(self, component!(other))
    }

    /// A vector of `size` such components, or one by itself if `size` is 1.
    #[inline]
    pub const fn resized(self, size: u32) -> Self {
        Self((self.0 & !15) + size - 1)
    }
}

macro_rules! index {
    ($ty:expr) => {
        $ty.0
    };
}

macro_rules! has_shape {
    ($ty:expr) => {
        matches!($ty.0, ..$crate::ir::TypeId::FIRST_UNSHAPED)
    };
}

macro_rules! is_scalar {
    ($ty:expr) => {
        $ty.0 & 15 == 0 && $crate::ir::has_shape!($ty)
    };
}

macro_rules! is_vector {
    ($ty:expr) => {
        $ty.0 & 3 != 0 && $crate::ir::is_scalar_or_vector!($ty)
    };
}

macro_rules! is_vec3 {
    ($ty:expr) => {
        $ty.0 & 15 == 2 && $crate::ir::has_shape!($ty)
    };
}

macro_rules! is_scalar_or_vector {
    ($ty:expr) => {
        $ty.0 & 12 == 0 && $crate::ir::has_shape!($ty)
    };
}

macro_rules! is_matrix {
    ($ty:expr) => {
        $ty.0 & 12 != 0 && $crate::ir::has_shape!($ty)
    };
}

/// Unlike the method, only for a type that has a shape.
macro_rules! is_of {
    ($ty:expr, $scalars:expr) => {
        $scalars >> ($ty.0 >> 4_u32) & 1 != 0
    };
}

/// `ty.scalar() as usize`, to index a table of [`Scalar::COUNT`] entries.
macro_rules! scalar_index {
    ($ty:expr) => {
        ($ty.0 >> 4_u32) as usize
    };
}

/// Unlike the method, it takes any type. One without a shape gives an id that is no scalar's.
macro_rules! component {
    ($ty:expr) => {
        $crate::ir::TypeId($ty.0 & !15)
    };
}

macro_rules! shape {
    ($ty:expr) => {
        $crate::ir::Shape($ty.0 as u8 & 15)
    };
}

/// The type in `$shape` whose components have the scalar type `$component`.
macro_rules! of_shape {
    ($component:expr, $shape:expr) => {
        $crate::ir::TypeId($component.0 | $shape.0 as u32)
    };
}

/// Unlike the method, only for a `$component` that is a scalar type.
macro_rules! with_component {
    ($ty:expr, $component:expr) => {
        $crate::ir::TypeId($component.0 | $ty.0 & 15)
    };
}

macro_rules! same_shape {
    ($ty:expr, $other:expr) => {
        ($ty.0 ^ $other.0) & 15 == 0
    };
}

macro_rules! rows {
    ($ty:expr) => {
        ($ty.0 & 3) + 1
    };
}

macro_rules! lanes {
    ($ty:expr) => {
        (($ty.0 & 3) + 1) * (($ty.0 >> 2 & 3) + 1)
    };
}

pub(crate) use {
    component, has_shape, index, is_matrix, is_of, is_scalar, is_scalar_or_vector, is_vec3,
    is_vector, lanes, of_shape, rows, same_shape, scalar_index, shape, with_component,
};
