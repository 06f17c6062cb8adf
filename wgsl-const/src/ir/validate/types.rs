//! Types: their order, their interning, and their layout as the specification gives it.

use super::{Fault, Kept, each, element, elements, require, require_name};
use crate::base::limits::MAX_TYPE_DEPTH;
use crate::ir::{Extension, List, Module, Scalar, Type, TypeId, TypeKind};
use alloc::collections::BTreeSet;
use alloc::format;

/// The flags that a composite has if all its parts do. It has the others if any part does.
const OF_ALL_PARTS: u16 = Type::CONSTRUCTIBLE | Type::HOST_SHAREABLE | Type::PLAIN;

#[derive(Clone, Copy, PartialEq)]
struct Layout {
    size: u64,
    align: u64,
    flags: u16,
    depth: u16,
}

impl Layout {
    fn of(ty: &Type) -> Self {
        Self {
            size: ty.size.into(),
            align: ty.align.into(),
            flags: ty.flags,
            depth: ty.depth,
        }
    }

    fn opaque(flags: u16) -> Self {
        Self {
            size: 0,
            align: 1,
            flags,
            depth: 0,
        }
    }

    fn scalar(scalar: Scalar) -> Self {
        let (size, flags) = match scalar {
            Scalar::Bool => (4, 0),
            Scalar::AbstractInt | Scalar::AbstractFloat => (4, Type::ABSTRACT),
            Scalar::I32 | Scalar::U32 | Scalar::F32 => (4, Type::HOST_SHAREABLE),
            Scalar::I64 | Scalar::U64 | Scalar::F64 => (8, Type::HOST_SHAREABLE),
            Scalar::F16 | Scalar::I16 | Scalar::U16 => (2, Type::HOST_SHAREABLE | Type::HAS_F16),
        };
        Self {
            size,
            align: size,
            flags: flags | Type::CONSTRUCTIBLE | Type::PLAIN,
            depth: 0,
        }
    }

    fn vector(scalar: Scalar, size: u8) -> Self {
        let component = Self::scalar(scalar);
        Self {
            size: component.size * u64::from(size),
            align: component.size * if size == 2 { 2 } else { 4 },
            depth: 1,
            ..component
        }
    }

    fn stride(self) -> u64 {
        self.size.next_multiple_of(self.align)
    }

    /// `count` of these in a row, with more flags.
    fn repeated(self, count: u32, flags: u16) -> Self {
        Self {
            size: self.stride() * u64::from(count),
            align: self.align,
            flags: self.flags | flags | padding(self.stride() != self.size),
            depth: self.depth + 1,
        }
    }
}

fn padding(is_padded: bool) -> u16 {
    if is_padded { Type::HAS_PADDING } else { 0 }
}

pub(super) fn validate(module: &Module<'_>) -> Result<(), Fault> {
    let mut seen = BTreeSet::new();
    each("type", module.types, |index, ty| {
        let id = TypeId::at(index as usize);
        let fixed = fixed_id(ty.kind);
        let is_unused = matches!(ty.kind, TypeKind::Void) && id.has_shape() && id.rows() == 1;
        require(
            fixed == id.is_fixed().then_some(id) || is_unused && id.columns() > 1,
            "the types of every module have their fixed ids",
        )?;
        let layout = expected_layout(module, id, ty)?;
        require(
            (layout.size, layout.align) == (ty.size.into(), ty.align.into()),
            "a type has the size and alignment of its kind",
        )?;
        require(layout.flags == ty.flags, "a type has the flags of its kind")?;
        require(
            layout.depth == ty.depth && usize::from(ty.depth) <= MAX_TYPE_DEPTH,
            "a type is one deeper than its parts, within the limit",
        )?;
        let identity = match ty.kind {
            _ if id.is_fixed() || ty.flags & Type::OVERRIDE_SIZED != 0 => return Ok(()),
            TypeKind::Struct { name, members } if ty.flags & Type::BUILTIN_RESULT != 0 => {
                format!("{name:?} {:?}", module.members[members.start as usize].ty)
            }
            kind => format!("{kind:?} {}", ty.size),
        };
        require(seen.insert(identity), "equal types have equal ids")
    })
}

/// The id that a type has in every module, if it has one.
fn fixed_id(kind: TypeKind) -> Option<TypeId> {
    match kind {
        TypeKind::Void => Some(TypeId::VOID),
        TypeKind::Scalar(scalar) => Some(TypeId::vector(scalar, 1)),
        TypeKind::Vector {
            scalar,
            size: size @ 2..=4,
        } => Some(TypeId::vector(scalar, size.into())),
        TypeKind::Matrix {
            scalar,
            columns: columns @ 2..=4,
            rows: rows @ 2..=4,
        } => Some(TypeId::matrix(scalar, columns.into(), rows.into())),
        TypeKind::Sampler { comparison: false } => Some(TypeId::SAMPLER),
        TypeKind::Sampler { comparison: true } => Some(TypeId::SAMPLER_COMPARISON),
        TypeKind::Atomic(scalar) => TypeId::atomic(scalar),
        _ => None,
    }
}

fn expected_layout(module: &Module<'_>, id: TypeId, ty: &Type) -> Kept<Layout> {
    let override_sized = ty.flags & Type::OVERRIDE_SIZED;
    Ok(match ty.kind {
        TypeKind::Void => Layout::opaque(0),
        TypeKind::Sampler { .. }
        | TypeKind::Texture { .. }
        | TypeKind::AccelerationStructure { .. } => Layout::opaque(Type::HANDLE),
        TypeKind::RayQuery { .. } => Layout::opaque(0),
        TypeKind::BindingArray { element: of, count } => {
            require(of.index() < id.index(), "a type follows its parts")?;
            let lost =
                Type::CONSTRUCTIBLE | Type::PLAIN | Type::RUNTIME_SIZED | Type::BUILTIN_RESULT;
            let sizing = match (override_sized, count) {
                (0, 0) => Type::RUNTIME_SIZED,
                _ => override_sized,
            };
            Layout::opaque(element(module.types, of.0)?.flags & !lost | sizing)
        }
        TypeKind::Scalar(scalar) => Layout::scalar(scalar),
        TypeKind::Vector { scalar, size } => Layout::vector(scalar, size),
        TypeKind::Matrix {
            scalar,
            columns,
            rows,
        } => Layout::vector(scalar, rows).repeated(columns.into(), Type::HAS_MATRIX),
        TypeKind::Atomic(scalar) => Layout {
            flags: Type::HOST_SHAREABLE | Type::PLAIN | Type::HAS_ATOMIC,
            ..Layout::scalar(scalar)
        },
        TypeKind::Array {
            element,
            count,
            stride,
        } => {
            let mut layout = array(part(module, element, id)?, count, stride)?;
            if override_sized == 0 {
                require(count > 0, "an array has elements")?;
            } else {
                layout.flags &= !(Type::CONSTRUCTIBLE | Type::HOST_SHAREABLE);
                layout.flags |= override_sized;
                // Too large an override is an error only where a pipeline needs it.
                layout.size = u32::try_from(layout.size).unwrap_or(0).into();
            }
            layout
        }
        TypeKind::RuntimeArray { element, stride } => {
            let mut layout = array(part(module, element, id)?, 1, stride)?;
            layout.flags = layout.flags & !Type::CONSTRUCTIBLE | Type::RUNTIME_SIZED;
            layout
        }
        TypeKind::Struct { members, .. } => {
            structure(module, id, members, ty.flags & Type::BUILTIN_RESULT)?
        }
        TypeKind::Buffer => Layout {
            size: ty.size.into(),
            align: 4,
            ..Layout::opaque(Type::HOST_SHAREABLE | override_sized)
        },
        TypeKind::RuntimeBuffer => Layout {
            align: 4,
            ..Layout::opaque(Type::HOST_SHAREABLE | Type::RUNTIME_SIZED)
        },
        TypeKind::Pointer { store, .. } => {
            require(store.index() < id.index(), "a type follows its parts")?;
            Layout::opaque(0)
        }
    })
}

/// The layout of an element or member of `whole`, with the flags that it hands on.
fn part(module: &Module<'_>, part: TypeId, whole: TypeId) -> Kept<Layout> {
    require(part.index() < whole.index(), "a type follows its parts")?;
    let mut layout = Layout::of(element(module.types, part.0)?);
    require(
        layout.flags & (Type::PLAIN | Type::OVERRIDE_SIZED) == Type::PLAIN,
        "a part of a type is plain, and not sized by an override",
    )?;
    layout.flags &= !Type::BUILTIN_RESULT;
    Ok(layout)
}

fn array(element: Layout, count: u32, stride: u32) -> Kept<Layout> {
    require(
        element.flags & Type::RUNTIME_SIZED == 0 && element.stride() == u64::from(stride),
        "an array's stride is its element's fixed size, aligned",
    )?;
    Ok(element.repeated(count, Type::HAS_ARRAY))
}

fn structure(module: &Module<'_>, id: TypeId, members: List, builtin: u16) -> Kept<Layout> {
    let members = elements(module.members, members)?;
    require(!members.is_empty(), "a structure has members")?;
    let mut whole = Layout::opaque(OF_ALL_PARTS | builtin);
    let (mut filled, mut names) = (0, BTreeSet::new());
    for member in members {
        let part = part(module, member.ty, id)?;
        let (size, align) = (u64::from(member.size), u64::from(member.align));
        let may_be_of_a_ray = module.extensions.has(Extension::RayQuery) && member.token.0 == 0;
        if builtin == 0 && !may_be_of_a_ray {
            require_name(module, member.token, member.name)?;
        }
        require(names.insert(member.name.0), "members differ in name")?;
        require(
            whole.flags & Type::RUNTIME_SIZED == 0,
            "only the last member is runtime-sized",
        )?;
        require(
            size >= part.size && align >= part.align && align.is_power_of_two(),
            "a member has the room and alignment that its type needs",
        )?;
        require(
            u64::from(member.offset) == whole.size.next_multiple_of(align),
            "a member lies at the first aligned offset after the one before",
        )?;
        filled += part.size;
        whole = Layout {
            size: u64::from(member.offset) + size,
            align: whole.align.max(align),
            flags: whole.flags & part.flags | (whole.flags | part.flags) & !OF_ALL_PARTS,
            depth: whole.depth.max(part.depth + 1),
        };
    }
    whole.size = whole.stride();
    whole.flags |= padding(filled != whole.size);
    Ok(whole)
}

/// How many parts a composite of fixed size has; 0 for any other type.
pub(super) fn part_count(ty: &Type) -> u32 {
    match ty.kind {
        TypeKind::Vector { size: count, .. } | TypeKind::Matrix { columns: count, .. } => {
            count.into()
        }
        TypeKind::Array { count, .. } | TypeKind::BindingArray { count, .. } => count,
        TypeKind::Struct { members, .. } => members.len(),
        _ => 0,
    }
}

/// The type of a component, column, element or member. Only a member depends on `index`.
pub(super) fn part_type(module: &Module<'_>, whole: TypeId, index: u32) -> Option<TypeId> {
    match module.types[whole.0 as usize].kind {
        TypeKind::Vector { .. } => Some(whole.component()),
        TypeKind::Matrix { .. } => Some(whole.column()),
        TypeKind::Array { element, .. }
        | TypeKind::RuntimeArray { element, .. }
        | TypeKind::BindingArray { element, .. } => Some(element),
        TypeKind::Struct { members, .. } if index < members.len() => {
            Some(module.members[(members.start + index) as usize].ty)
        }
        _ => None,
    }
}

/// Whether `parts` are the types of all the parts of `whole`, in order.
pub(super) fn are_parts(module: &Module<'_>, whole: TypeId, parts: &[TypeId]) -> bool {
    let is_part = |(index, &part)| part_type(module, whole, index) == Some(part);
    !parts.is_empty()
        && parts.len() == part_count(&module.types[whole.0 as usize]) as usize
        && (0..).zip(parts).all(is_part)
}
