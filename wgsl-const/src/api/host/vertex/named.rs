//! The vertex formats that a field can be given by name.

use super::VertexComponent::{self, *};
use crate::base::message::Message;
use crate::reflect::Scalar;

/// A vertex format of WebGPU.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    pub(super) component: VertexComponent,
    pub(super) count: usize,
    pub(super) size: usize,
}

/// How the names of formats start, with the bytes of one component.
const COMPONENTS: [(&str, VertexComponent, usize); 12] = [
    ("Uint8", Uint8, 1),
    ("Sint8", Sint8, 1),
    ("Unorm8", Unorm8, 1),
    ("Snorm8", Snorm8, 1),
    ("Uint16", Uint16, 2),
    ("Sint16", Sint16, 2),
    ("Unorm16", Unorm16, 2),
    ("Snorm16", Snorm16, 2),
    ("Float16", Float16, 2),
    ("Float32", Float32, 4),
    ("Uint32", Uint32, 4),
    ("Sint32", Sint32, 4),
];

impl Format {
    /// The format that wgpu calls `name`.
    #[inline]
    #[track_caller]
    pub(crate) const fn named(name: &str) -> Self {
        let (stem, count) = match name.as_bytes() {
            b"Unorm8x4Bgra" => return Self::word(Unorm8Bgra),
            b"Unorm10_10_10_2" => return Self::word(Unorm10_10_10_2),
            [stem @ .., b'x', count @ b'2'..=b'4'] => (stem, (*count - b'0') as usize),
            stem => (stem, 1),
        };
        let mut rest = COMPONENTS.as_slice();
        while let &[(start, component, size), ref later @ ..] = rest {
            if stem.eq_ignore_ascii_case(start.as_bytes()) && (count != 3 || size == 4) {
                let size = size * count;
                return Self {
                    component,
                    count,
                    size,
                };
            }
            rest = later;
        }
        let mut out = Message::new();
        out.text("the Rust field is given the vertex format `")
            .text(name);
        out.text("`, which does not exist\n  help: name one as wgpu does, such as `Unorm8x4` or `Float16x2`");
        panic!("{}", out.as_str())
    }

    /// Four components in four bytes.
    #[inline]
    const fn word(component: VertexComponent) -> Self {
        Self {
            component,
            count: 4,
            size: 4,
        }
    }

    /// Whether an input with this scalar can read it.
    #[inline]
    pub(super) const fn gives(self, scalar: Scalar) -> bool {
        match self.component {
            Uint8 | Uint16 | Uint32 => matches!(scalar, Scalar::U32),
            Sint8 | Sint16 | Sint32 => matches!(scalar, Scalar::I32),
            _ => matches!(scalar, Scalar::F32 | Scalar::F16),
        }
    }
}
