//! Whether an edited shader still fits the Rust code. rustc held that code against the frozen
//! shader, so it does if all that the host lays out is as it was there.

use std::collections::HashSet;
use wgsl_const::reflect::{Reflection, Resource, Stage, Type, TypeKind, Varying};

/// What has changed that the host depends on, if anything has.
pub(super) fn change(frozen: Reflection<'_>, edited: Reflection<'_>) -> Option<String> {
    let slot = |resource: Resource<'_>| (resource.group(), resource.binding());
    let mut resources = edited.resources().filter_map(|new| {
        // One that was only renamed is bound as before.
        let old = (frozen.find_resource(new.name()))
            .or_else(|| frozen.resources().find(|&old| slot(old) == slot(new)))?;
        if slot(old) == slot(new) {
            difference(new.name(), old.ty(), new.ty())
        } else {
            Some(format!("`{}` has another group or binding", new.name()))
        }
    });
    let mut entry_points = edited.entry_points().filter_map(|new| {
        let old = frozen.find_entry_point(new.name())?;
        let data = old.immediate().zip(new.immediate());
        data.and_then(|(old, new)| difference(new.name(), old.ty(), new.ty()))
            .or_else(|| {
                let mut attributes = new.inputs().filter(|_| new.stage() == Stage::Vertex);
                attributes.find_map(|input| moved(input, old.inputs()))
            })
    });
    resources.next().or_else(|| entry_points.next())
}

/// Says so if the vertex stage had an input of this name, but elsewhere or of another type.
fn moved<'a>(new: Varying<'_>, old: impl Iterator<Item = Varying<'a>>) -> Option<String> {
    let form = |input: Varying<'_>| Some((input.location()?, input.ty().to_string()));
    let before = Vec::from_iter(old.filter(|it| it.name() == new.name()).filter_map(form));
    (!before.is_empty() && !before.contains(&form(new)?)).then(|| {
        format!(
            "the vertex input `{}` has another location or type",
            new.name()
        )
    })
}

/// The first place in which two types differ, apart from the names of structs.
fn difference(name: &str, old: Type<'_>, new: Type<'_>) -> Option<String> {
    let (mut pending, mut seen) = (vec![(name.to_owned(), old, new)], HashSet::new());
    while let Some((path, old, new)) = pending.pop() {
        match (old.kind(), new.kind()) {
            (TypeKind::Struct, TypeKind::Struct) if !seen.insert((old.name(), new.name())) => {}
            (TypeKind::Struct, TypeKind::Struct) => {
                let (before, after) = (outline(old), outline(new));
                if before != after {
                    return Some(format!("`{path}` had {before}, and now has {after}"));
                }
                pending.extend(
                    (old.members().zip(new.members()))
                        .map(|(old, new)| (format!("{path}.{}", new.name()), old.ty(), new.ty())),
                );
            }
            (
                TypeKind::Array {
                    element: old,
                    len: before,
                    ..
                },
                TypeKind::Array {
                    element: new,
                    len: after,
                    ..
                },
            ) if before == after => pending.push((format!("{path}[]"), old, new)),
            _ if old.to_string() == new.to_string() => {}
            _ => return Some(format!("`{path}` was a `{old}`, and now is a `{new}`")),
        }
    }
    None
}

/// A struct's members with their offsets, and its size.
fn outline(ty: Type<'_>) -> String {
    let members = ty
        .members()
        .map(|it| format!("`{}` at {}", it.name(), it.offset()));
    format!(
        "{} in {} bytes",
        Vec::from_iter(members).join(", "),
        ty.size()
    )
}
