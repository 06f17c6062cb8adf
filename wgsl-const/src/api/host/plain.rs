//! What the interpreter must know to read and make values of a Rust type. Anyone can claim a layout,
//! so a layout alone is not enough.

use super::HostLayout;
use core::marker::PhantomData;

/// Whether `T` is known to be numbers at the places that its layout gives, with any values.
#[doc(hidden)]
pub struct Plain<T: ?Sized>(pub(crate) bool, PhantomData<fn(&T) -> &T>);

impl<T: ?Sized> Plain<T> {
    pub(super) const UNKNOWN: Self = Self(false, PhantomData);

    /// # Safety
    /// If it `holds`, that must be so.
    #[inline]
    #[must_use]
    pub const unsafe fn new(holds: bool) -> Self {
        Self(holds, PhantomData)
    }

    /// # Safety
    /// `layout` must be that of the struct `T`, with the true offsets and types of its fields.
    #[inline]
    #[must_use]
    pub const unsafe fn of_fields(layout: &HostLayout) -> Self {
        let (mut fields, mut holds) = (layout.fields(), true);
        while let [field, rest @ ..] = fields {
            (fields, holds) = (rest, holds && field.is_plain);
        }
        Self(holds, PhantomData)
    }
}

#[cfg(feature = "interpreter")]
impl HostLayout {
    #[inline]
    pub(crate) const fn size(&self) -> usize {
        self.size
    }

    /// The type and the number of its elements or components.
    #[inline]
    pub(crate) const fn elements(&self) -> Option<(&'static Self, usize)> {
        if self.is_shuffled() {
            None
        } else {
            self.components()
        }
    }

    /// The offset and the type of the field for a member, unless it has none or needs none.
    #[inline]
    pub(crate) const fn for_member(&self, member: &str) -> Option<(usize, &'static Self)> {
        match self.partner(member) {
            Some(field) => Some((field.offset, &field.layout)),
            None => None,
        }
    }

    /// The name of a field, in Rust and in WGSL.
    #[inline]
    pub(crate) const fn field_names(&self, index: usize) -> Option<(&'static str, &'static str)> {
        match self.fields() {
            fields if index < fields.len() => Some((fields[index].name, fields[index].wgsl_name)),
            _ => None,
        }
    }

    /// Whether every byte of each struct in it is in a listed field.
    #[inline]
    pub(crate) const fn is_listed_whole(&self) -> bool {
        match self.shape {
            super::Shape::Number(_) => true,
            super::Shape::Array { element, .. } => element.is_listed_whole(),
            super::Shape::Struct {
                mut fields, size, ..
            } => {
                while let [field, rest @ ..] = fields {
                    if !field.layout.is_listed_whole() {
                        return false;
                    }
                    fields = rest;
                }
                self.gap(size).is_none()
            }
        }
    }
}
