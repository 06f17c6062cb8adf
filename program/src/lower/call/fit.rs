//! Whether a value fits a shader's variable.

use wgpu::{BindingType, TextureSampleType, TextureViewDimension};
use wgsl_const::reflect::{Resource, Scalar, Type, TypeKind};

use crate::error::{Result, ensure};
use crate::kernels::Word;
use crate::value::{Declaration, Element, Shape};

pub fn ensure_type(resource: Resource<'_>, ty: BindingType, value: &Declaration) -> Result<()> {
    let (fits, found) = match (value.shape, ty) {
        (Shape::Scalar(word), _) => (
            is_buffer(ty) && holds(resource.ty(), word),
            format!("a scalar of {}", scalar(word)),
        ),
        (Shape::Vector(element, _), _) => {
            let fits = takes_elements(resource.ty(), element);
            (
                is_buffer(ty) && fits,
                format!("a vector of {}", element.name),
            )
        }
        (Shape::Image(_, format), _) => {
            (takes_image(ty, format), format!("an image in {format:?}"))
        }
    };
    ensure!(
        fits,
        Format,
        "`{}` is a `{}`, but `{}` is {found}",
        resource.name(),
        resource.ty(),
        value.name
    );
    Ok(())
}

/// A buffer must be just as large as its variable, or hold whole elements of its last array.
pub fn ensure_size(resource: Resource<'_>, bytes: u64) -> Result<()> {
    let (name, least) = (resource.name(), u64::from(resource.min_size().unwrap_or(0)));
    match (
        resource.runtime_stride().map(u64::from),
        resource.ty().kind(),
    ) {
        (None, _) => ensure!(
            bytes == least,
            Length,
            "`{name}` has {least} bytes, but is given {bytes}"
        ),
        (Some(stride), TypeKind::Array { .. }) if bytes >= least => {
            ensure!(
                bytes.is_multiple_of(stride),
                Length,
                "`{name}` has elements of {stride} bytes, but is given {bytes}"
            );
        }
        _ => ensure!(
            bytes >= least,
            Length,
            "`{name}` needs at least {least} bytes, but is given {bytes}"
        ),
    }
    Ok(())
}

fn is_buffer(ty: BindingType) -> bool {
    matches!(ty, BindingType::Buffer { .. })
}

fn scalar(word: Word) -> Scalar {
    match word {
        Word::F32 => Scalar::F32,
        Word::I32 => Scalar::I32,
        Word::U32 => Scalar::U32,
    }
}

/// An array must have elements of that size. Anything else takes them as its bytes.
fn takes_elements(mut ty: Type<'_>, element: Element) -> bool {
    while let (1, Some(only)) = (ty.members().len(), ty.members().get(0)) {
        ty = only.ty();
    }
    let has_other_stride =
        matches!(ty.kind(), TypeKind::Array { stride, .. } if u64::from(stride) != element.bytes);
    !has_other_stride && element.word.is_none_or(|word| holds(ty, word))
}

/// Whether every number in it is of that type.
fn holds(ty: Type<'_>, word: Word) -> bool {
    match ty.kind() {
        TypeKind::Array { element, .. } => holds(element, word),
        TypeKind::Struct => ty.members().all(|member| holds(member.ty(), word)),
        TypeKind::Buffer { .. } => true,
        TypeKind::Atomic(own) => own == scalar(word),
        _ => ty.scalar() == Some(scalar(word)),
    }
}

fn takes_image(ty: BindingType, format: wgpu::TextureFormat) -> bool {
    match ty {
        BindingType::StorageTexture {
            format: own,
            view_dimension: TextureViewDimension::D2,
            ..
        } => own == format,
        BindingType::Texture {
            sample_type,
            view_dimension: TextureViewDimension::D2,
            multisampled: false,
        } => match (sample_type, format.sample_type(None, None)) {
            (TextureSampleType::Float { .. }, Some(TextureSampleType::Float { .. })) => true,
            (own, found) => Some(own) == found,
        },
        _ => false,
    }
}
