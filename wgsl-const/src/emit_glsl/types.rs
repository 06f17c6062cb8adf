//! The names of types, and the definitions of structures and tables.

use super::Emitter;
use super::helpers::Helper;
use crate::base::wide::{Piece, piece};
use crate::ir::{List, Scalar, Type, TypeId, TypeKind, has_shape};

/// The name of each scalar, vector and matrix type. Those that GLSL lacks have none.
pub static SHAPES: [Piece; TypeId::SHAPED] = {
    let (mut names, mut index) = ([Piece::EMPTY; TypeId::SHAPED], 0);
    while index < TypeId::SHAPED {
        let ty = TypeId::at(index);
        let words = match ty.scalar() {
            Scalar::Bool => Some(("bool", "bvec")),
            Scalar::I32 => Some(("int", "ivec")),
            Scalar::U32 => Some(("uint", "uvec")),
            Scalar::F32 => Some(("float", "vec")),
            _ => None,
        };
        if let Some((scalar, vector)) = words {
            let rows = Piece::decimal(ty.rows());
            let matrix = piece!("mat").join(Piece::decimal(ty.columns()));
            names[index] = match (ty.columns(), ty.rows()) {
                (1, 1) => Piece::new(scalar),
                (1, _) => Piece::new(vector).join(rows),
                _ if ty.columns() == ty.rows() => matrix,
                _ => matrix.join(piece!("x")).join(rows),
            };
        }
        index += 1;
    }
    names
};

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
            TypeKind::Atomic(scalar) => self.put_type(TypeId::vector(scalar, 1)),
            TypeKind::Array { .. } | TypeKind::RuntimeArray { .. } => {
                self.put_type(self.out.peel(ty, u32::MAX).0);
                self.put_counts(ty);
            }
            _ => panic!("no value has this type"),
        }
    }

    /// Writes the brackets of an array, the outermost first; nothing for any other type.
    #[inline]
    const fn put_counts(&mut self, mut ty: TypeId) {
        loop {
            ty = match self.types[ty.0 as usize].kind {
                TypeKind::Array { element, count, .. } => {
                    self.out.text.put_pair(piece!("["), Piece::decimal(count));
                    self.out.text.put(piece!("]"));
                    element
                }
                TypeKind::RuntimeArray { element, .. } => {
                    self.out.text.put(piece!("[]"));
                    element
                }
                _ => return,
            };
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
        self.out.text.put(piece!("_"));
        self.out.text.put_str(helper.name());
        self.out.text.put(piece!("_"));
        let first = self.module.members[members.start as usize].ty;
        self.out.put_generic(helper as u8, first);
    }

    /// Writes the type and name of the variable `value`, with an array's brackets after the name.
    #[inline]
    pub(super) const fn put_declarator(&mut self, value: u32) {
        let ty = self.values[value as usize].ty;
        self.put_type(self.out.peel(ty, u32::MAX).0);
        self.out.put_value_after(piece!(" "), value);
        self.put_counts(ty);
    }

    /// Writes `{`, each member on a line, and `}`.
    #[inline]
    pub(super) const fn put_members(&mut self, List { mut start, end }: List) {
        self.out.text.put(piece!(" {"));
        while start < end {
            let ty = self.module.members[start as usize].ty;
            self.out.text.put(piece!("\n\t"));
            if has_shape!(ty) {
                self.out.text.put_pair(SHAPES[ty.0 as usize], piece!(" "));
                self.out.put_field(start as usize);
            } else {
                self.put_type(self.out.peel(ty, u32::MAX).0);
                self.out.text.put(piece!(" "));
                self.out.put_field(start as usize);
                self.put_counts(ty);
            }
            self.out.text.put(piece!(";"));
            start += 1;
        }
        self.out.text.put(piece!("\n}"));
    }

    /// Defines the structures that the text mentions, each after those it is made of.
    #[inline]
    pub(super) const fn define_structs(&mut self) {
        let (mut index, count) = (0, self.out.order_structs());
        while index < count {
            let ty = self.out.struct_at(index);
            self.out.text.put(piece!("\nstruct "));
            self.put_type(ty);
            self.put_members(self.out.members_of(ty));
            self.out.text.put(piece!(";\n"));
            index += 1;
        }
    }

    /// Defines the constant arrays and structures that it mentions, likewise.
    #[inline]
    pub(super) const fn define_tables(&mut self) {
        let (mut index, count) = (0, self.out.order_tables());
        while index < count {
            self.line(self.out.plan_table(index));
            self.out.text.put(piece!("\n"));
            index += 1;
        }
    }
}
