//! What a shader takes a binding to hold, to tell two uses of one binding apart.

use wgsl_const::reflect::{Type, TypeKind};

/// Enough to tell types apart. Nested structs can have far more.
const MOST_PARTS: usize = 64;

/// The offset and type of the first scalars, vectors and matrices. An array counts as its first
/// element and an atomic as its scalar, since shaders that share a buffer differ in those.
#[derive(Clone, Debug)]
pub(crate) struct Contents(Vec<(u32, String)>);

impl Contents {
    pub(crate) fn of(ty: Type<'_>) -> Self {
        let (mut parts, mut pending) = (Vec::new(), vec![(0, ty)]);
        while parts.len() < MOST_PARTS
            && let Some((offset, ty)) = pending.pop()
        {
            match ty.kind() {
                TypeKind::Struct => {
                    let first = pending.len();
                    pending.extend(ty.members().map(|it| (offset + it.offset(), it.ty())));
                    pending[first..].reverse();
                }
                TypeKind::Array { element, .. } | TypeKind::BindingArray { element, .. } => {
                    pending.push((offset, element))
                }
                TypeKind::Atomic(scalar) => parts.push((offset, scalar.to_string())),
                TypeKind::Buffer { .. } => {}
                _ => parts.push((offset, ty.to_string())),
            }
        }
        Self(parts)
    }

    /// Whether the two have one type wherever both have something.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.0.iter().all(|(offset, ty)| {
            (other.0.iter()).all(|(other_offset, other)| other_offset != offset || other == ty)
        })
    }
}
