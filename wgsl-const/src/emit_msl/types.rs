//! The names of types.

use super::Emitter;
use super::helpers::Helper;
use super::names::join;
use crate::ir::{Dimension, List, Scalar, TextureClass, Type, TypeId, TypeKind};
use crate::wide::{Piece, piece};

/// Whether a [`TypeId`] is a vector of three numbers. A macro, because it is asked of most loads.
macro_rules! is_vec3 {
    ($ty:expr) => {
        matches!($ty.0, 50 | 66 | 82 | 98)
    };
}
pub(super) use is_vec3;

const _: () = assert!(
    is_vec3!(TypeId::vector(Scalar::I32, 3))
        && is_vec3!(TypeId::vector(Scalar::U32, 3))
        && is_vec3!(TypeId::vector(Scalar::F32, 3))
        && is_vec3!(TypeId::vector(Scalar::F16, 3))
);

/// The name of each scalar, vector and matrix type, and of `void`.
pub static SHAPES: [Piece; TypeId::VOID.0 as usize + 1] = {
    let mut names = [piece!("void"); TypeId::VOID.0 as usize + 1];
    let mut ty = TypeId(0);
    while ty.has_shape() {
        let scalar = match ty.scalar() {
            Scalar::Bool => piece!("bool"),
            Scalar::I32 | Scalar::AbstractInt => piece!("int"),
            Scalar::U32 => piece!("uint"),
            Scalar::F32 | Scalar::AbstractFloat => piece!("float"),
            Scalar::F16 => piece!("half"),
        };
        let rows = Piece((b'0' as u32 + ty.rows()) as u128 | 1 << 120);
        let columns = Piece((b'0' as u32 + ty.columns()) as u128 | (b'x' as u128) << 8 | 2 << 120);
        names[ty.0 as usize] = match (ty.columns(), ty.rows()) {
            (1, 1) => scalar,
            (1, _) => join(scalar, rows),
            _ => join(join(piece!("metal::"), scalar), join(columns, rows)),
        };
        ty.0 += 1;
    }
    names
};

impl Emitter<'_> {
    #[inline]
    pub(super) const fn put_type(&mut self, ty: TypeId) {
        if ty.0 <= 112 {
            self.text.put(SHAPES[ty.0 as usize]);
        } else {
            self.put_other_type(ty);
        }
    }

    /// The type under `levels` levels of array, or under all of them, and how many there were.
    #[inline]
    pub(super) const fn peel(&self, mut ty: TypeId, levels: u32) -> (TypeId, u32) {
        let mut peeled = 0;
        while peeled < levels
            && let TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } =
                self.types[ty.0 as usize].kind
        {
            (ty, peeled) = (element, peeled + 1);
        }
        (ty, peeled)
    }

    #[inline]
    const fn put_other_type(&mut self, ty: TypeId) {
        let Type { kind, flags, .. } = &self.types[ty.0 as usize];
        match *kind {
            TypeKind::Struct { members, .. } if *flags & Type::BUILTIN_RESULT != 0 => {
                self.put_result_type(members);
            }
            TypeKind::Struct { name, .. } => {
                self.use_struct(ty);
                self.put_name(name, 0);
            }
            TypeKind::Array { .. } => self.put_array_type(ty),
            TypeKind::Atomic(Scalar::I32) => self.text.put_str("metal::atomic_int"),
            TypeKind::Atomic(_) => self.text.put_str("metal::atomic_uint"),
            TypeKind::Sampler { .. } => self.text.put(piece!("metal::sampler")),
            TypeKind::Texture { dimension, class } => self.put_texture_type(dimension, class),
            _ => panic!("no value has this type"),
        }
    }

    /// An array is wrapped in a structure, which makes it a value.
    #[inline]
    const fn put_array_type(&mut self, ty: TypeId) {
        self.helpers |= Helper::Array.bit();
        let (innermost, mut levels) = self.peel(ty, u32::MAX);
        let mut level = 0;
        while level < levels {
            self.text.put(piece!("wgsl::array<"));
            level += 1;
        }
        self.put_type(innermost);
        while levels > 0 {
            levels -= 1;
            if let TypeKind::Array { count, .. } =
                self.types[self.peel(ty, levels).0.0 as usize].kind
            {
                self.text.put(piece!(", "));
                self.text.put_number(count);
                self.text.put(piece!(">"));
            }
        }
    }

    /// The template behind a builtin's result, and the names of its two members.
    #[inline]
    pub(super) const fn result_template(&self, members: List) -> (Helper, [Piece; 2]) {
        match self.module.members[members.start as usize + 1].ty.scalar() {
            Scalar::Bool => (
                Helper::ExchangeResult,
                [piece!("old_value"), piece!("exchanged")],
            ),
            Scalar::I32 | Scalar::AbstractInt => {
                (Helper::FrexpResult, [piece!("fract"), piece!("exp")])
            }
            _ => (Helper::ModfResult, [piece!("fract"), piece!("whole")]),
        }
    }

    #[inline]
    const fn put_result_type(&mut self, members: List) {
        let helper = self.result_template(members).0;
        self.helpers |= helper.bit();
        self.text.put(piece!("wgsl::"));
        self.text.put_str(helper.name());
        self.text.put(piece!("<"));
        self.put_type(self.module.members[members.start as usize].ty);
        self.text.put(piece!(", "));
        self.put_type(self.module.members[members.start as usize + 1].ty);
        self.text.put(piece!(">"));
    }

    #[inline]
    const fn put_texture_type(&mut self, dimension: Dimension, class: TextureClass) {
        use TextureClass::*;
        let (kind, texel) = match class {
            Depth | DepthMultisampled => (piece!("metal::depth"), Scalar::F32),
            Sampled(scalar) | Multisampled(scalar) => (piece!("metal::texture"), scalar),
            Storage(format, _) => (piece!("metal::texture"), format.channel()),
            External => (piece!("metal::texture"), Scalar::F32),
        };
        self.text.put(kind);
        self.text.put_str(dimension.name());
        let multisampled = matches!(class, Multisampled(_) | DepthMultisampled);
        self.text.put(if multisampled {
            piece!("_ms<")
        } else {
            piece!("<")
        });
        self.put_type(TypeId::vector(texel, 1));
        if let Storage(_, access) = class {
            self.text.put_str(", metal::access::");
            self.text.put_str(access.name());
        }
        self.text.put(piece!(">"));
    }
}
