//! Which types GLSL has, and for which its `std140` and `std430` rules give WGSL's layout. It has no
//! `@align` or `@size`, and `std140` spaces arrays, structures and columns by 16 bytes.

use super::Emitter;
use super::types::SHAPES;
use crate::base::support::round_up;
use crate::ir::{List, Space, Type, TypeId, TypeKind, has_shape, is_matrix};

/// A rule of layout, as the least alignment that it gives an array, structure or matrix.
#[derive(Clone, Copy)]
enum Rule {
    Std140 = 16,
    Std430 = 4,
}

/// A type's size and alignment under a rule by which every offset in it is WGSL's.
#[derive(Clone, Copy)]
struct Layout {
    size: u64,
    align: u32,
}

/// What is known of a type.
#[derive(Clone, Copy)]
pub struct Facts {
    std140: Option<Layout>,
    std430: Option<Layout>,
    /// The type in it that the version lacks, if there is one.
    lacking: Option<TypeId>,
}

impl Facts {
    pub const NONE: Self = Self {
        std140: None,
        std430: None,
        lacking: None,
    };
}

impl Emitter<'_> {
    /// Finds the facts of each type. Its parts have lower ids.
    #[inline]
    pub(super) const fn lay_out_types(&mut self) {
        let (mut index, count) = (TypeId::FIXED, self.types.len());
        while index < count {
            let ty = TypeId::at(index);
            self.facts[index].lacking = self.find_lacking(ty);
            if self.types[index].flags & Type::HOST_SHAREABLE != 0 {
                self.facts[index].std140 = self.lay_out(ty, Rule::Std140);
                if !self.is_es300 {
                    self.facts[index].std430 = self.lay_out(ty, Rule::Std430);
                }
            }
            index += 1;
        }
    }

    /// The type in `ty` that the version lacks. Textures are judged where they are used.
    #[inline]
    pub(super) const fn lacking(&self, ty: TypeId) -> Option<TypeId> {
        match has_shape!(ty) {
            true if SHAPES[ty.0 as usize].0 == 0 => Some(ty),
            true => None,
            false => self.facts[ty.0 as usize].lacking,
        }
    }

    #[inline]
    const fn find_lacking(&self, ty: TypeId) -> Option<TypeId> {
        match self.types[ty.0 as usize].kind {
            TypeKind::Array { element, .. }
                if self.is_es300
                    && matches!(self.types[element.0 as usize].kind, TypeKind::Array { .. }) =>
            {
                Some(ty)
            }
            TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } => {
                self.lacking(element)
            }
            TypeKind::Struct { mut members, .. } => {
                while members.start < members.end {
                    let lacking = self.lacking(self.module.members[members.start as usize].ty);
                    if lacking.is_some() {
                        return lacking;
                    }
                    members.start += 1;
                }
                None
            }
            _ => None,
        }
    }

    /// Whether a variable of this type in `space` can be declared with that type.
    #[inline]
    pub(super) const fn keeps_layout(&self, ty: TypeId, space: Space) -> bool {
        match space {
            Space::Uniform | Space::Immediate => self.layout(ty, Rule::Std140).is_some(),
            Space::StorageRead | Space::StorageReadWrite => self.layout(ty, Rule::Std430).is_some(),
            _ => !matches!(self.types[ty.0 as usize].kind, TypeKind::Buffer),
        }
    }

    #[inline]
    const fn layout(&self, ty: TypeId, rule: Rule) -> Option<Layout> {
        let Type { size, align, .. } = self.types[ty.0 as usize];
        match rule {
            _ if is_matrix!(ty) && align < rule as u32 => None,
            _ if ty.is_fixed() => Some(Layout {
                size: size as u64,
                align,
            }),
            Rule::Std140 => self.facts[ty.0 as usize].std140,
            Rule::Std430 => self.facts[ty.0 as usize].std430,
        }
    }

    #[inline]
    const fn lay_out(&self, ty: TypeId, rule: Rule) -> Option<Layout> {
        let Type { kind, size, .. } = self.types[ty.0 as usize];
        match kind {
            TypeKind::Array {
                element, stride, ..
            }
            | TypeKind::RuntimeArray { element, stride } => {
                let Some(element) = self.layout(element, rule) else {
                    return None;
                };
                let align = larger(element.align, rule as u32);
                if round_up(align, element.size) != stride as u64 {
                    return None;
                }
                Some(Layout {
                    size: size as u64,
                    align,
                })
            }
            TypeKind::Struct { members, .. } => self.lay_out_members(members, rule),
            _ => None,
        }
    }

    #[inline]
    const fn lay_out_members(&self, List { mut start, end }: List, rule: Rule) -> Option<Layout> {
        let (mut size, mut align) = (0, rule as u32);
        while start < end {
            let member = &self.module.members[start as usize];
            let Some(layout) = self.layout(member.ty, rule) else {
                return None;
            };
            if round_up(layout.align, size) != member.offset as u64 {
                return None;
            }
            size = member.offset as u64 + layout.size;
            align = larger(align, layout.align);
            start += 1;
        }
        Some(Layout {
            size: round_up(align, size),
            align,
        })
    }
}

#[inline]
const fn larger(a: u32, b: u32) -> u32 {
    if a > b { a } else { b }
}
