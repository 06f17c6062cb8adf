//! One field of a Rust struct, as the macros list it.

use super::names::split_at_dot;
use super::vertex::Format;
use super::{HostLayout, HostType, Shape};

/// A field, or several that are joined.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub(super) name: &'static str,
    /// The name of the WGSL member or input that it stands for.
    pub(super) wgsl_name: &'static str,
    /// Whether `as` gave that name.
    pub(super) is_paired: bool,
    /// The inputs that it is divided among, if there are several.
    pub(super) parts: &'static [&'static str],
    pub(super) format: Option<Format>,
    pub(super) offset: usize,
    pub(super) layout: HostLayout,
    /// See [`Plain`](super::Plain).
    pub(super) is_plain: bool,
}

impl Field {
    /// `path` may lead into nested structs. The function is never called: it only carries the
    /// field's type.
    #[inline]
    #[must_use]
    pub const fn new<S, F: HostType<Via>, Via>(
        path: &'static str,
        offset: usize,
        _: fn(&S) -> *const F,
    ) -> Self {
        let mut last = path;
        while let (_, Some(rest)) = split_at_dot(last) {
            last = rest.trim_ascii();
        }
        Self {
            name: path,
            wgsl_name: match last.as_bytes() {
                [b'r', b'#', ..] => last.split_at(2).1,
                _ => last,
            },
            is_paired: false,
            parts: &[],
            format: None,
            offset,
            layout: F::LAYOUT,
            #[cfg(feature = "interpreter")]
            is_plain: F::__PLAIN.0,
            #[cfg(not(feature = "interpreter"))]
            is_plain: false,
        }
    }

    /// `self + next`
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn join(mut self, next: Self) -> Self {
        match (self.layout.run(), next.layout.run()) {
            (Some((number, count)), Some((other, more)))
                if number.is(other) && next.offset == self.offset + self.layout.size =>
            {
                self.layout = number.times(count + more);
                self.is_plain &= next.is_plain;
                self
            }
            _ => panic!(
                "the Rust fields around a `+` must hold one type of number, and lie side by side in that order"
            ),
        }
    }

    /// `self as "name"`, or `self as "first" + "second"`
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn pair(mut self, names: &'static [&'static str]) -> Self {
        (self.wgsl_name, self.is_paired) = (names[0], true);
        if let [b'r', b'#', ..] = self.wgsl_name.as_bytes() {
            self.wgsl_name = self.wgsl_name.split_at(2).1;
        }
        if let [_, _, ..] = names {
            self.parts = names;
            assert!(
                self.part().is_some(),
                "the Rust field before `as` cannot be divided evenly among the names after it"
            );
        }
        self
    }

    /// `self: Format`
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn format(mut self, name: &str) -> Self {
        self.format = Some(Format::named(name));
        self
    }

    /// The layout of each of its parts.
    #[inline]
    pub(super) const fn part(&self) -> Option<HostLayout> {
        let parts = self.parts.len();
        match (self.layout.unwrapped().shape, self.layout.run()) {
            (
                Shape::Array {
                    element,
                    len: Some(len),
                },
                _,
            ) if len == parts => Some(*element),
            (_, Some((number, count @ 1..))) if count.is_multiple_of(parts) => {
                Some(number.times(count / parts))
            }
            _ => None,
        }
    }
}
