//! The names of types.

use super::Emitter;
use super::helpers::Helper;
use crate::base::wide::{Piece, piece};
use crate::ir::{Dimension, List, Scalar, TextureClass, Type, TypeId, TypeKind, has_shape};

/// The name of each scalar, vector and matrix type.
pub static SHAPES: [Piece; TypeId::SHAPED] = {
    let (mut names, mut index) = ([Piece::EMPTY; TypeId::SHAPED], 0);
    while index < TypeId::SHAPED {
        let ty = TypeId::at(index);
        let scalar = match ty.scalar() {
            Scalar::Bool => piece!("bool"),
            Scalar::I32 | Scalar::AbstractInt => piece!("int"),
            Scalar::U32 => piece!("uint"),
            Scalar::F32 | Scalar::AbstractFloat => piece!("float"),
            Scalar::F16 => piece!("half"),
            Scalar::I64 => piece!("long"),
            Scalar::U64 => piece!("ulong"),
            Scalar::I16 => piece!("short"),
            Scalar::U16 => piece!("ushort"),
            // Metal has none.
            Scalar::F64 => Piece::EMPTY,
        };
        let rows = Piece::decimal(ty.rows());
        let columns = Piece::decimal(ty.columns()).join(piece!("x"));
        names[index] = match (ty.columns(), ty.rows()) {
            (1, 1) => scalar,
            (1, _) => scalar.join(rows),
            _ => piece!("metal::").join(scalar).join(columns).join(rows),
        };
        index += 1;
    }
    names
};

/// Metal spells a texture's dimension as WGSL does.
static DIMENSIONS: [Piece; Dimension::COUNT] = Piece::each(Dimension::NAMES);

impl Emitter<'_> {
    #[inline]
    pub(super) const fn put_type(&mut self, ty: TypeId) {
        if has_shape!(ty) {
            self.out.text.put(SHAPES[ty.0 as usize]);
        } else {
            self.put_other_type(ty);
        }
    }

    #[inline]
    const fn put_other_type(&mut self, ty: TypeId) {
        let Type { kind, flags, .. } = &self.types[ty.0 as usize];
        match *kind {
            TypeKind::Struct { members, .. } if *flags & Type::BUILTIN_RESULT != 0 => {
                self.put_result_type(members);
            }
            TypeKind::Struct { name, .. } => self.out.put_struct_name(ty, name),
            TypeKind::Void => self.out.text.put(piece!("void")),
            TypeKind::Array { .. } => self.put_array_type(ty),
            TypeKind::Atomic(scalar) => self.out.text.put_str(match scalar {
                Scalar::U32 => "metal::atomic_uint",
                Scalar::I32 => "metal::atomic_int",
                Scalar::F32 => "metal::atomic_float",
                // An `atomic<i64>` gets here only if nothing touches it.
                _ => "metal::atomic_ulong",
            }),
            TypeKind::Sampler { .. } => self.out.text.put(piece!("metal::sampler")),
            TypeKind::Texture { dimension, class } => self.put_texture_type(dimension, class),
            _ => panic!("no value has this type"),
        }
    }

    /// An array is wrapped in a structure, which makes it a value.
    #[inline]
    const fn put_array_type(&mut self, ty: TypeId) {
        self.out.helpers |= Helper::Array.bit();
        let (innermost, mut levels) = self.out.peel(ty, u32::MAX);
        let mut level = 0;
        while level < levels {
            self.out.text.put(piece!("wgsl::array<"));
            level += 1;
        }
        self.put_type(innermost);
        while levels > 0 {
            levels -= 1;
            let array = self.out.peel(ty, levels).0;
            if let TypeKind::Array { count, .. } = self.types[array.0 as usize].kind {
                self.out.text.put(piece!(", "));
                self.out.text.put_number(count);
                self.out.text.put(piece!(">"));
            }
        }
    }

    /// The result of a builtin, which its second member tells apart.
    #[inline]
    const fn put_result_type(&mut self, members: List) {
        let helper = match self.module.members[members.start as usize + 1].ty {
            TypeId::BOOL => Helper::ExchangeResult,
            second if second.is_integer() => Helper::FrexpResult,
            _ => Helper::ModfResult,
        };
        self.out.helpers |= helper.bit();
        self.out.text.put(piece!("wgsl::"));
        self.out.text.put_str(helper.name());
        self.out.text.put(piece!("<"));
        self.put_type(self.module.members[members.start as usize].ty);
        self.out.text.put(piece!(", "));
        self.put_type(self.module.members[members.start as usize + 1].ty);
        self.out.text.put(piece!(">"));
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
        self.out.text.put_pair(kind, DIMENSIONS[dimension as usize]);
        let multisampled = matches!(class, Multisampled(_) | DepthMultisampled);
        self.out.text.put(if multisampled {
            piece!("_ms<")
        } else {
            piece!("<")
        });
        self.put_type(TypeId::vector(texel, 1));
        if let Storage(_, access) = class {
            self.out.text.put_str(", metal::access::");
            self.out.text.put_str(access.name());
        }
        self.out.text.put(piece!(">"));
    }
}
