//! The handles by which operations name their values.

use std::any::TypeId;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::Pod;

use crate::kernels::Word;

/// Unique in the process, so that no program mistakes another's value for its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueId(u64);

impl ValueId {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub is_external: bool,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Scalar(Word),
    Vector(Element, u64),
    Image([u32; 2], wgpu::TextureFormat),
}

/// The type of a vector's elements.
#[derive(Clone, Copy, Debug)]
pub struct Element {
    pub name: &'static str,
    pub bytes: u64,
    /// For a plain number.
    pub word: Option<Word>,
}

impl Element {
    pub fn of<T: Pod>() -> Self {
        let words = [
            (TypeId::of::<f32>(), Word::F32),
            (TypeId::of::<i32>(), Word::I32),
            (TypeId::of::<u32>(), Word::U32),
        ];
        Self {
            name: std::any::type_name::<T>(),
            bytes: size_of::<T>() as u64,
            word: words
                .iter()
                .find(|pair| pair.0 == TypeId::of::<T>())
                .map(|pair| pair.1),
        }
    }
}

pub trait Sealed: Copy {
    const WORD: Word;
    fn bits(self) -> u32;
}

/// What a [`Scalar`] holds: `f32`, `i32`, `u32` or `bool`. In a buffer, a `bool` is a `u32` of
/// which any but 0 is true.
pub trait ScalarType: Sealed {}

/// `f32`, `i32` or `u32`.
pub trait Number: ScalarType {}

macro_rules! scalar_types {
    ($($type:ty: $word:ident, $bits:expr;)*) => {$(
        impl Sealed for $type {
            const WORD: Word = Word::$word;
            fn bits(self) -> u32 {
                $bits(self)
            }
        }
        impl ScalarType for $type {}
    )*};
}

scalar_types! {
    f32: F32, f32::to_bits;
    i32: I32, i32::cast_unsigned;
    u32: U32, u32::from;
    bool: U32, u32::from;
}

impl Number for f32 {}
impl Number for i32 {}
impl Number for u32 {}

/// One number or predicate on the device.
#[derive(Clone, Copy, Debug)]
pub struct Scalar<T> {
    pub(crate) id: ValueId,
    pub(crate) holds: PhantomData<T>,
}

/// A row of elements on the device. `T` has a multiple of four bytes.
#[derive(Clone, Copy)]
pub struct Vector<T> {
    pub(crate) id: ValueId,
    pub(crate) len: u64,
    pub(crate) holds: PhantomData<T>,
}

impl<T> Vector<T> {
    /// The number of elements.
    #[must_use]
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether it has none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

impl<T> fmt::Debug for Vector<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Vector")
            .field(&self.id)
            .field(&self.len)
            .finish()
    }
}

/// A sparse matrix in compressed rows (CSR). Row `i` has the entries from `offsets[i]` up to
/// `offsets[i + 1]`.
///
/// An entry whose column is out of range counts as 0. Offsets that are out of range or do not
/// ascend give meaningless sums, but reach no other memory, and take a time in proportion to the matrix.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SparseMatrix {
    /// The number of rows and of columns.
    pub size: [u32; 2],
    /// One more than there are rows.
    pub offsets: Vector<u32>,
    /// The column of each entry.
    pub columns: Vector<u32>,
    /// The value of each entry.
    pub values: Vector<f32>,
}

impl SparseMatrix {
    /// A matrix of so many rows and columns, from three vectors, which may be transients.
    #[must_use]
    pub fn new(
        size: [u32; 2],
        offsets: Vector<u32>,
        columns: Vector<u32>,
        values: Vector<f32>,
    ) -> Self {
        Self {
            size,
            offsets,
            columns,
            values,
        }
    }
}

/// A 2D texture of one level.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    pub(crate) id: ValueId,
    pub(crate) size: [u32; 2],
    pub(crate) format: wgpu::TextureFormat,
}

impl Image {
    /// The width and height.
    #[must_use]
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The format of its texels.
    #[must_use]
    pub fn format(&self) -> wgpu::TextureFormat {
        self.format
    }
}

/// A piece of a vector that one binding can hold. [`Lowering::pieces`](crate::Lowering::pieces)
/// makes it.
///
/// A binding cannot start just anywhere, so it may hold other memory before the piece. A shader
/// must start at [`first`](Self::first), and two windows that one dispatch writes must not be that near.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub(crate) vector: ValueId,
    pub(crate) start: u64,
    pub(crate) end: u64,
    pub(crate) first: u32,
}

impl Window {
    /// Which elements of the vector it has.
    #[must_use]
    pub fn elements(&self) -> Range<u64> {
        self.start..self.end
    }

    /// The index in the binding of the first of those. The last one ends the binding.
    #[must_use]
    pub fn first(&self) -> u32 {
        self.first
    }
}

/// A [`Scalar`], [`Vector`], [`Image`] or [`Window`].
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub(crate) id: ValueId,
    pub(crate) window: Option<Window>,
}

impl From<ValueId> for Value {
    fn from(id: ValueId) -> Self {
        Self { id, window: None }
    }
}

impl<T> From<Scalar<T>> for Value {
    fn from(scalar: Scalar<T>) -> Self {
        scalar.id.into()
    }
}

impl<T> From<Vector<T>> for Value {
    fn from(vector: Vector<T>) -> Self {
        vector.id.into()
    }
}

impl From<Image> for Value {
    fn from(image: Image) -> Self {
        image.id.into()
    }
}

impl From<Window> for Value {
    fn from(window: Window) -> Self {
        Self {
            id: window.vector,
            window: Some(window),
        }
    }
}

/// What an operation reads.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    Value(ValueId),
    Bits(u32),
}

/// A [`Scalar`], or a plain value in its place.
#[derive(Clone, Copy, Debug)]
pub struct Operand<T>(pub(crate) Input, PhantomData<T>);

impl<T: ScalarType> From<T> for Operand<T> {
    fn from(value: T) -> Self {
        Self(Input::Bits(value.bits()), PhantomData)
    }
}

impl<T: ScalarType> From<Scalar<T>> for Operand<T> {
    fn from(scalar: Scalar<T>) -> Self {
        Self(Input::Value(scalar.id), PhantomData)
    }
}

/// What multiplies a vector: an `f32`, a [`Scalar`], or a [`Vector`], element by element.
#[derive(Clone, Copy, Debug)]
pub struct Factor(pub(crate) Input);

impl From<f32> for Factor {
    fn from(value: f32) -> Self {
        Self(Input::Bits(value.to_bits()))
    }
}

impl From<Scalar<f32>> for Factor {
    fn from(scalar: Scalar<f32>) -> Self {
        Self(Input::Value(scalar.id))
    }
}

impl From<Vector<f32>> for Factor {
    fn from(vector: Vector<f32>) -> Self {
        Self(Input::Value(vector.id))
    }
}
