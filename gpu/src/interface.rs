//! WebGPU's rules for what flows through a render pipeline, which wgpu does not apply to
//! precompiled stages: attributes to vertex inputs, outputs to fragment inputs, outputs to targets.

use crate::Error;
use crate::requirements::{clip_distance_slots, within};
use wgsl_const::reflect::{Builtin, EntryPoint, Scalar, Type, TypeKind, Varying};

/// The scalar and the number of components of an input or output.
fn shape(ty: Type<'_>) -> (Option<Scalar>, u32) {
    match ty.kind() {
        TypeKind::Vector { scalar, len, .. } => (Some(scalar), len),
        _ => (ty.scalar(), 1),
    }
}

/// Attributes and targets do not tell 16 bits from 32.
fn numeric_class(ty: Type<'_>) -> Option<Scalar> {
    ty.scalar().map(|scalar| match scalar {
        Scalar::F16 => Scalar::F32,
        Scalar::I16 => Scalar::I32,
        Scalar::U16 => Scalar::U32,
        _ => scalar,
    })
}

fn with_locations<'a>(
    varyings: impl Iterator<Item = Varying<'a>>,
) -> impl Iterator<Item = (u32, Varying<'a>)> {
    varyings.filter_map(|varying| Some((varying.location()?, varying)))
}

pub(crate) fn located(
    targets: &[Option<wgpu::ColorTargetState>],
) -> impl Iterator<Item = (u32, &wgpu::ColorTargetState)> {
    (0..)
        .zip(targets)
        .filter_map(|(location, target)| Some((location, target.as_ref()?)))
}

fn attribute_class(format: wgpu::VertexFormat) -> Option<Scalar> {
    use wgpu::VertexFormat as F;
    match format {
        F::Uint8 | F::Uint8x2 | F::Uint8x4 | F::Uint16 | F::Uint16x2 | F::Uint16x4 => {
            Some(Scalar::U32)
        }
        F::Uint32 | F::Uint32x2 | F::Uint32x3 | F::Uint32x4 => Some(Scalar::U32),
        F::Sint8 | F::Sint8x2 | F::Sint8x4 | F::Sint16 | F::Sint16x2 | F::Sint16x4 => {
            Some(Scalar::I32)
        }
        F::Sint32 | F::Sint32x2 | F::Sint32x3 | F::Sint32x4 => Some(Scalar::I32),
        F::Float64 | F::Float64x2 | F::Float64x3 | F::Float64x4 => None,
        _ => Some(Scalar::F32),
    }
}

pub(crate) fn check_vertex_inputs(
    vertex: EntryPoint<'_>,
    attributes: &[wgpu::VertexAttribute],
) -> Result<(), Error> {
    for (location, input) in with_locations(vertex.inputs()) {
        let reason = match attributes
            .iter()
            .find(|attribute| attribute.shader_location == location)
        {
            None => "has no attribute in any vertex buffer".to_owned(),
            Some(attribute) if attribute_class(attribute.format) != numeric_class(input.ty()) => {
                format!(
                    "is `{}`, but its attribute is {:?}",
                    input.ty(),
                    attribute.format
                )
            }
            Some(_) => continue,
        };
        return Err(Error::VertexInput {
            name: input.name().to_owned(),
            location,
            reason,
        });
    }
    Ok(())
}

/// The size of a point takes one inter-stage variable.
pub(crate) fn check_point_size(
    vertex: EntryPoint<'_>,
    topology: wgpu::PrimitiveTopology,
    limits: &wgpu::Limits,
) -> Result<(), Error> {
    if topology != wgpu::PrimitiveTopology::PointList {
        return Ok(());
    }
    let needed = with_locations(vertex.outputs()).count() as u64 + clip_distance_slots(vertex) + 1;
    within(
        "max_inter_stage_shader_variables",
        needed,
        limits.max_inter_stage_shader_variables.into(),
    )
}

pub(crate) fn check_fragment_inputs(
    vertex: EntryPoint<'_>,
    fragment: EntryPoint<'_>,
) -> Result<(), Error> {
    let interpolation = |varying: Varying<'_>| {
        varying
            .interpolation()
            .map(|(kind, sampling)| format!("@interpolate({kind}, {sampling})"))
            .unwrap_or_default()
    };
    for (location, input) in with_locations(fragment.inputs()) {
        let from = vertex.name();
        let reason = match vertex
            .outputs()
            .find(|output| output.location() == Some(location))
        {
            None => format!("is not an output of `{from}`"),
            Some(output) if shape(output.ty()) != shape(input.ty()) => {
                format!("is `{}`, but `{from}` writes `{}`", input.ty(), output.ty())
            }
            Some(output) if output.interpolation() != input.interpolation() => {
                format!(
                    "has `{}`, but `{from}` has `{}`",
                    interpolation(input),
                    interpolation(output)
                )
            }
            Some(_) => continue,
        };
        return Err(Error::FragmentInput {
            name: input.name().to_owned(),
            location,
            reason,
        });
    }
    Ok(())
}

pub(crate) fn check_targets(
    fragment: EntryPoint<'_>,
    targets: &[Option<wgpu::ColorTargetState>],
) -> Result<(), Error> {
    for (location, target) in located(targets) {
        let output = fragment
            .outputs()
            .find(|output| output.location() == Some(location));
        let fault = match output {
            Some(output) => target_fault(output, target),
            None if target.write_mask.is_empty() => None,
            None => Some(format!(
                "has a write mask, but `{}` has no output there",
                fragment.name()
            )),
        };
        if let Some(reason) = fault {
            return Err(Error::ColorTarget {
                location,
                format: target.format,
                reason,
            });
        }
    }
    Ok(())
}

fn target_fault(output: Varying<'_>, target: &wgpu::ColorTargetState) -> Option<String> {
    use wgpu::BlendFactor as Factor;
    let (ty, components) = (output.ty(), shape(output.ty()).1);
    let class = match target.format.sample_type(None, None) {
        Some(wgpu::TextureSampleType::Uint) => Scalar::U32,
        Some(wgpu::TextureSampleType::Sint) => Scalar::I32,
        _ => Scalar::F32,
    };
    if numeric_class(ty) != Some(class) {
        return Some(format!("takes `{class}` values, but the output is `{ty}`"));
    }
    if components < target.format.components().into() {
        return Some(format!(
            "has {} channels, but the output is `{ty}`",
            target.format.components()
        ));
    }
    let wgpu::BlendState { color, alpha } = target.blend?;
    let factors = [
        color.src_factor,
        color.dst_factor,
        alpha.src_factor,
        alpha.dst_factor,
    ];
    let reads_second = |factor: &Factor| {
        matches!(
            factor,
            Factor::Src1 | Factor::OneMinusSrc1 | Factor::Src1Alpha | Factor::OneMinusSrc1Alpha
        )
    };
    if factors.iter().any(reads_second) && output.blend_source().is_none() {
        return Some("blends with a second source, but the output has no `@blend_src`".to_owned());
    }
    let reads_alpha = |factor: &Factor| {
        matches!(
            factor,
            Factor::SrcAlpha
                | Factor::OneMinusSrcAlpha
                | Factor::SrcAlphaSaturated
                | Factor::Src1Alpha
                | Factor::OneMinusSrc1Alpha
        )
    };
    (components < 4 && factors[..2].iter().any(reads_alpha))
        .then(|| format!("blends with the source's alpha, but the output is `{ty}`"))
}

pub(crate) fn check_depth(
    fragment: EntryPoint<'_>,
    depth_stencil: Option<&wgpu::DepthStencilState>,
) -> Result<(), Error> {
    let writes_depth = fragment
        .outputs()
        .any(|output| output.builtin() == Some(Builtin::FragDepth));
    if writes_depth && !depth_stencil.is_some_and(|state| state.format.has_depth_aspect()) {
        return Err(Error::MissingDepth {
            entry_point: fragment.name().to_owned(),
        });
    }
    Ok(())
}
