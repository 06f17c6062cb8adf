//! Rust types held against the shader's: buffer layouts and vertex layouts.
//!
//! [`assert_layout!`](crate::assert_layout), [`host_struct!`](crate::host_struct) and
//! [`vertex_layout!`](crate::vertex_layout) cover ordinary use. The items here describe other
//! crates' types to them, and hold their results.

pub(crate) mod bindings;
mod compare;
mod field;
mod macros;
#[doc(hidden)]
pub mod mirror;
mod names;
mod numbers;
mod plain;
mod report;
pub(crate) mod vertex;

pub use compare::LayoutMismatch;
#[doc(hidden)]
pub use field::Field;
#[doc(hidden)]
pub use plain::Plain;
pub use vertex::{VertexAttribute, VertexBuffer, VertexComponent, VertexLayout};

use crate::base::message::Message;
use crate::base::support::equal;
use names::is_filler;
pub(crate) use names::is_padding;
use numbers::Number;

/// A Rust type whose bytes a shader can read.
///
/// Numbers and arrays have it, and [`host_struct!`](crate::host_struct) gives it to a struct.
///
/// [`foreign_type!`](crate::foreign_type) gives it to another crate's type, and the crate
/// `wgsl-const-math` to those of glam, mint and nalgebra. `Via` is what lets them: any type of the
/// implementing crate's own, which the macros infer.
///
/// ```
/// use wgsl_const::host::{HostLayout, HostType};
/// # mod mint { #[repr(C)] pub struct Vector2 { pub x: f32, pub y: f32 } }
///
/// struct Mint;
/// impl HostType<Mint> for mint::Vector2 {
///     const LAYOUT: HostLayout = HostLayout::like::<Self, [f32; 2]>("Vector2");
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "the layout of `{Self}` is not known to wgsl-const",
    label = "cannot be compared with a WGSL type",
    note = "for a struct of your own, add `wgsl_const::host_struct!({Self} {{ its, fields }});`",
    note = "for glam, mint and nalgebra, add `use wgsl_const_math as _;` with that crate's feature for your version",
    note = "for another crate's type, say what it holds, as in `wgsl_const::foreign_type!({Self} = [f32; 2]);`",
    note = "WGSL has no `usize`, and no `bool` in buffers: use `u32`"
)]
pub trait HostType<Via = ()> {
    /// How its bytes are laid out.
    const LAYOUT: HostLayout;
    #[doc(hidden)]
    const __PLAIN: Plain<Self> = Plain::UNKNOWN;
}

/// The layout of a Rust type: see [`HostType`].
#[derive(Clone, Copy, Debug)]
pub struct HostLayout {
    /// Empty for an array, which is spelled from its element.
    name: &'static str,
    size: usize,
    shape: Shape,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Number(Number),
    /// A slice has no length.
    Array {
        element: &'static HostLayout,
        len: Option<usize>,
    },
    Struct {
        fields: &'static [Field],
        /// Its own size, to which `like` adds nothing.
        size: usize,
        align: usize,
    },
}

/// Bytes of a struct that are in no listed field.
#[derive(Clone, Copy)]
struct Gap {
    start: usize,
    end: usize,
}

impl HostLayout {
    /// The layout of `T`.
    #[inline]
    #[must_use]
    pub const fn of<T: HostType<Via> + ?Sized, Via>() -> Self {
        T::LAYOUT
    }

    /// The layout of a type `T`, called `name` in messages, that starts with the bytes of `Like`.
    /// The rest of it is padding.
    ///
    /// # Panics
    /// If `T` is smaller than `Like`.
    #[track_caller]
    #[inline]
    #[must_use]
    pub const fn like<T, Like: HostType>(name: &'static str) -> Self {
        assert!(
            size_of::<T>() >= size_of::<Like>(),
            "the type is smaller than the one it is like"
        );
        Self {
            name,
            size: size_of::<T>(),
            shape: Like::LAYOUT.shape,
        }
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn __struct<T>(name: &'static str, fields: &'static [Field]) -> Self {
        Self {
            name,
            size: size_of::<T>(),
            shape: Shape::Struct {
                fields,
                size: size_of::<T>(),
                align: align_of::<T>(),
            },
        }
    }

    #[inline]
    const fn fields(&self) -> &'static [Field] {
        match self.shape {
            Shape::Struct { fields, .. } => fields,
            _ => &[],
        }
    }

    #[inline]
    const fn field(&self, wgsl_name: &str) -> Option<&'static Field> {
        let mut fields = self.fields();
        while let [field, rest @ ..] = fields {
            if equal(field.wgsl_name.as_bytes(), wgsl_name.as_bytes()) {
                return Some(field);
            }
            fields = rest;
        }
        None
    }

    /// The field that is compared with a member. Filler need not be like filler of the same name.
    #[inline]
    const fn partner(&self, member: &str) -> Option<&'static Field> {
        match self.field(member) {
            Some(field) if !field.is_paired && is_filler(member) => None,
            field => field,
        }
    }

    /// The single value that a struct wraps, with or without padding after it.
    #[inline]
    const fn wrapped(&self) -> Option<&'static Self> {
        let (mut fields, mut only) = (self.fields(), None);
        while let [field, rest @ ..] = fields {
            if !is_padding(field.name) {
                if only.is_some() || field.offset != 0 {
                    return None;
                }
                only = Some(&field.layout);
            }
            fields = rest;
        }
        only
    }

    /// Looks through structs that wrap a single value.
    #[inline]
    const fn unwrapped(&self) -> &Self {
        match self.wrapped() {
            Some(inner) => inner.unwrapped(),
            None => self,
        }
    }

    /// The first of the bytes up to `size` that are in no listed field.
    #[inline]
    const fn gap(&self, size: usize) -> Option<Gap> {
        let mut start = 0;
        while start < size {
            let (mut fields, mut end, before) = (self.fields(), size, start);
            while let [field, rest @ ..] = fields {
                if field.offset == start {
                    start += field.layout.size;
                } else if field.offset > start && field.offset < end {
                    end = field.offset;
                }
                fields = rest;
            }
            if start == before {
                return Some(Gap { start, end });
            }
        }
        None
    }

    /// A gap in the structs that stand for a number or a vector. What `#[repr(align)]` adds at the end
    /// is none: that is what such a struct is for.
    #[inline]
    const fn unlisted_in_wrapper(&self) -> Option<Gap> {
        let Shape::Struct { size, align, .. } = self.shape else {
            return None;
        };
        let inner = match (self.wrapped(), self.components()) {
            (Some(inner), _) | (_, Some((inner, _))) => inner,
            _ => return None,
        };
        match self.gap(size) {
            Some(gap) if gap.end < size || gap.start.next_multiple_of(align) < size => Some(gap),
            _ => inner.unlisted_in_wrapper(),
        }
    }

    /// Appends the type as Rust spells it.
    #[inline]
    pub(crate) const fn write(&self, out: &mut Message) {
        match self.shape {
            Shape::Array { element, len } if self.name.is_empty() => {
                element.write(out.text("["));
                if let Some(len) = len {
                    out.text("; ").number(len as i64);
                }
                out.text("]")
            }
            _ => out.text(self.name),
        };
    }
}

impl<T: HostType<Via>, Via, const N: usize> HostType<Via> for [T; N] {
    // SAFETY: an array is its elements.
    const __PLAIN: Plain<Self> = unsafe { Plain::new(T::__PLAIN.0) };
    const LAYOUT: HostLayout = HostLayout {
        name: "",
        size: size_of::<Self>(),
        shape: Shape::Array {
            element: &T::LAYOUT,
            len: Some(N),
        },
    };
}

impl<T: HostType<Via>, Via> HostType<Via> for [T] {
    const LAYOUT: HostLayout = HostLayout {
        name: "",
        size: 0,
        shape: Shape::Array {
            element: &T::LAYOUT,
            len: None,
        },
    };
}
