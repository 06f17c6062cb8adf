//! Rust's numbers, and the types that are runs of them: vectors and packed words.

use super::names::{NO_AXIS, axis, is_padding};
use super::{HostLayout, HostType, Plain, Shape};
use crate::base::support::equal;
use crate::reflect::Scalar;

macro_rules! numbers {
    ($($rust:ident $number:ident)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Number { $($number,)* }

        impl Number {
            #[inline]
            const fn layout(self) -> &'static HostLayout {
                match self { $(Self::$number => &<$rust>::LAYOUT,)* }
            }

            #[inline]
            pub(super) const fn size(self) -> usize {
                match self { $(Self::$number => size_of::<$rust>(),)* }
            }
        }

        $(impl HostType for $rust {
            // SAFETY: it is a number.
            const __PLAIN: Plain<Self> = unsafe { Plain::new(true) };
            const LAYOUT: HostLayout = HostLayout {
                name: stringify!($rust),
                size: size_of::<$rust>(),
                shape: Shape::Number(Number::$number),
            };
        })*
    };
}
numbers!(f32 F32 u32 U32 i32 I32 u16 U16 i16 I16 u8 U8 i8 I8 f64 F64 u64 U64 i64 I64);

/// The most components of a vector.
const MAX_WIDTH: usize = 4;
const WORD: usize = size_of::<u32>();

impl Number {
    #[inline]
    pub(super) const fn is(self, other: Self) -> bool {
        self as u8 == other as u8
    }

    /// Whether it is the scalar, or holds its bits.
    #[inline]
    const fn holds(self, scalar: Scalar) -> bool {
        match (self, scalar) {
            (Self::F32, Scalar::F32) | (Self::U16, Scalar::F16) => true,
            _ => equal(self.layout().name.as_bytes(), scalar.name().as_bytes()),
        }
    }

    /// The layout of an array of `len`, or of the number alone if that is 1.
    #[inline]
    pub(super) const fn times(self, len: usize) -> HostLayout {
        let element = self.layout();
        if len == 1 {
            return *element;
        }
        HostLayout {
            name: "",
            size: len * element.size,
            shape: Shape::Array {
                element,
                len: Some(len),
            },
        }
    }
}

impl HostLayout {
    /// The number that it is or wraps, if it has no other bytes.
    #[inline]
    const fn number(&self) -> Option<Number> {
        match self.unwrapped().shape {
            Shape::Number(number) if number.size() == self.size => Some(number),
            _ => None,
        }
    }

    /// The elements of an array, or the fields of a struct such as `Point { x, y }`: two to four
    /// numbers of one type, side by side from its start.
    #[inline]
    pub(super) const fn components(&self) -> Option<(&'static Self, usize)> {
        let plain = self.unwrapped();
        if let Shape::Array {
            element,
            len: Some(len),
        } = plain.shape
        {
            return Some((element, len));
        }
        let (mut fields, mut first, mut count, mut places) = (plain.fields(), None, 0, 0_u32);
        while let [field, rest @ ..] = fields {
            fields = rest;
            if is_padding(field.name) {
                continue;
            }
            let Some(number) = field.layout.number() else {
                return None;
            };
            let place = field.offset / number.size();
            if place >= MAX_WIDTH
                || field.offset % number.size() != 0
                || matches!(first, Some(first) if !number.is(first))
            {
                return None;
            }
            (first, count, places) = (Some(number), count + 1, places | 1 << place);
        }
        match first {
            Some(number) if count > 1 && places.trailing_ones() as usize == count => {
                Some((number.layout(), count))
            }
            _ => None,
        }
    }

    /// Whether its fields are named as a vector's components are, but lie in another order, as
    /// `{ w, x, y, z }` and `{ b, g, r, a }` do.
    #[inline]
    pub(super) const fn is_shuffled(&self) -> bool {
        let fields = self.unwrapped().fields();
        let (mut pair, mut is_shuffled) = (0, false);
        while pair < fields.len() * fields.len() {
            let (one, other) = (&fields[pair / fields.len()], &fields[pair % fields.len()]);
            pair += 1;
            if is_padding(one.name) || is_padding(other.name) {
                continue;
            }
            let ((set, rank), (other_set, other_rank)) =
                (axis(one.wgsl_name), axis(other.wgsl_name));
            if set != other_set || set == NO_AXIS {
                return false;
            }
            is_shuffled |= rank < other_rank && one.offset > other.offset;
        }
        // `{ a, b }` is no colour.
        is_shuffled && (self.field("a").is_none() || fields.len() > 2)
    }

    /// The one type of number that fills it, and how many there are.
    #[inline]
    pub(super) const fn run(&self) -> Option<(Number, usize)> {
        if let Some(number) = self.number() {
            return Some((number, 1));
        }
        match self.components() {
            Some((element, len)) if element.size * len == self.size => match element.run() {
                Some((number, count)) => Some((number, count * len)),
                None => None,
            },
            _ => None,
        }
    }

    /// Whether it starts with four bytes of narrow integers that a shader reads as one `scalar`.
    #[inline]
    pub(super) const fn is_word(&self, scalar: Scalar) -> bool {
        let Some((element, len @ 2..)) = self.components() else {
            return false;
        };
        element.size * len == WORD
            && matches!(
                (element.number(), scalar),
                (Some(_), Scalar::U32) | (Some(Number::I8 | Number::I16), Scalar::I32)
            )
    }

    /// Whether it starts with this scalar.
    #[inline]
    pub(crate) const fn is_scalar(&self, scalar: Scalar) -> bool {
        match self.unwrapped().shape {
            Shape::Number(number) => number.holds(scalar),
            _ => self.is_word(scalar),
        }
    }

    /// Whether an array of it has such scalars with nothing between them.
    #[inline]
    pub(super) const fn is_component(&self, scalar: Scalar) -> bool {
        match self.number() {
            Some(number) => number.holds(scalar),
            None => self.size == WORD && self.is_word(scalar),
        }
    }

    /// Whether it starts with a vector. One of three components may have a fourth.
    #[inline]
    pub(super) const fn is_vector(&self, scalar: Scalar, width: u32) -> bool {
        let Some((element, len)) = self.components() else {
            return false;
        };
        (len == width as usize || width == 3 && len == MAX_WIDTH)
            && element.is_component(scalar)
            && !self.is_shuffled()
    }
}
