//! The checks of an entry point against its pipeline layout, which passthrough skips.

use crate::binding::{Adjustments, Binding, binding_type, mismatch, same_type, slot};
use crate::program::Program;
use crate::{Error, GroupLayout, arrays, convert};
use wgpu::{BindingType, SamplerBindingType, TextureSampleType};
use wgsl_const::reflect::{Reflection, Resource};

const SAME_THING: &str = "if they are one thing, build the layout with this shader too";

/// Leaves to wgpu the groups for which `is_own` holds.
pub(crate) fn verify(
    program: Program<'_>,
    groups: &[Option<GroupLayout>],
    adjustments: &Adjustments<'_>,
    is_own: impl Fn(u32) -> bool,
) -> Result<(), Error> {
    let entry = program.entry;
    let is_ours = |resource: &Resource<'_>| !is_own(resource.group());
    // The table of sizes is not among the bindings, so no shader can declare it.
    let bindings = |resource: Resource<'_>| {
        let group = groups.get(resource.group() as usize);
        group
            .and_then(Option::as_ref)
            .map_or(&[][..], GroupLayout::bindings)
    };
    let find = |resource: Resource<'_>| {
        let mut bindings = bindings(resource).iter();
        bindings
            .find(|binding| binding.entry.binding == resource.binding())
            .ok_or_else(|| mismatch(resource, "the layout has no such binding".to_owned()))
    };
    for resource in entry.resources().filter(is_ours) {
        let binding = find(resource)?;
        let (found, wanted) = (binding.entry, binding_type(resource)?);
        let bound = match found.ty {
            BindingType::Buffer {
                min_binding_size, ..
            } => min_binding_size.map_or(0, u64::from),
            _ => 0,
        };
        let needed = u64::from(resource.min_size().unwrap_or(0));
        let reason = if !same_type(found.ty, wanted) {
            format!(
                "it is `{}`, but the layout has {:?}",
                resource.ty(),
                found.ty
            )
        } else if let Some(reason) = arrays::misfit(resource, found.count) {
            reason
        } else if !found.visibility.contains(convert::stage(entry.stage())) {
            format!("it is not visible to the {} stage", entry.stage())
        } else if bound < needed {
            format!("it needs a `min_binding_size` of {needed}, but the layout has {bound}")
        } else if adjustments.dynamic.contains(&resource.name()) && !found.ty.has_dynamic_offset() {
            "it should have a dynamic offset, but the shared layout gives it none".to_owned()
        } else if adjustments.unfilterable.contains(&resource.name()) && is_filtered(found.ty) {
            "it should be unfilterable, but the shared layout filters it".to_owned()
        } else if binding.is_named(resource.name()) {
            continue;
        } else {
            let shader = program.shader.reflection();
            let purpose = format!("the layout was made for `{}` there", binding.names[0]);
            let Some(sign) = sign_of_mix_up(resource, shader, binding, bindings(resource)) else {
                log::warn!(
                    "`{}` in `{}`: {purpose}; {SAME_THING}",
                    resource.name(),
                    shader.name()
                );
                continue;
            };
            format!("{purpose}, {sign}; {SAME_THING}")
        };
        return Err(mismatch(resource, reason));
    }
    let pairs = entry.sampled_pairs();
    for pair in pairs.filter(|pair| is_ours(&pair.texture()) && is_ours(&pair.sampler())) {
        let (texture, sampler) = (find(pair.texture())?, find(pair.sampler())?);
        if is_filtered(sampler.entry.ty) && !is_filtered(texture.entry.ty) {
            return Err(Error::Filtering {
                texture: pair.texture().name().to_owned(),
                sampler: pair.sampler().name().to_owned(),
            });
        }
    }
    Ok(())
}

/// Why `resource` is evidently not what `binding`, of another name, was made for. Two names alone
/// prove nothing: one shader's `camera` may be another's `view`.
fn sign_of_mix_up(
    resource: Resource<'_>,
    shader: Reflection<'_>,
    binding: &Binding,
    group: &[Binding],
) -> Option<String> {
    let is_meant =
        |other: &Resource<'_>| binding.is_named(other.name()) && slot(*other) != slot(resource);
    if let Some(meant) = shader.resources().find(is_meant) {
        let (name, (group, binding)) = (meant.name(), slot(meant));
        return Some(format!(
            "and the shader has `{name}` at @group({group}) @binding({binding})"
        ));
    }
    if let Some(other) = group.iter().find(|other| other.is_named(resource.name())) {
        return Some(format!(
            "and has `{}` at @binding({})",
            resource.name(),
            other.entry.binding
        ));
    }
    binding
        .holds_other_than(resource.ty())
        .then(|| format!("which does not hold a `{}`", resource.ty()))
}

fn is_filtered(ty: BindingType) -> bool {
    matches!(
        ty,
        BindingType::Sampler(SamplerBindingType::Filtering)
            | BindingType::Texture {
                sample_type: TextureSampleType::Float { filterable: true },
                ..
            }
            | BindingType::ExternalTexture
    )
}
