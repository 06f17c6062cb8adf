//! naga as wgpu runs it on WGSL, and the layouts that it then gives to buffers.

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Handle, Module, TypeInner};
use std::error::Error;
use std::iter::successors;
use std::panic::catch_unwind;
use wgsl_const::reflect::{Reflection, Type, TypeKind};

/// Parses and validates `text` for a device with every feature but 16-bit integers, which no
/// standard WGSL should need.
pub fn load(text: &str) -> Result<(Module, ModuleInfo), String> {
    load_for(text, Capabilities::all() - Capabilities::SHADER_INT16)
}

/// The same for a device with every feature.
pub fn load_dialect(text: &str) -> Result<(Module, ModuleInfo), String> {
    load_for(text, Capabilities::all())
}

fn load_for(text: &str, capabilities: Capabilities) -> Result<(Module, ModuleInfo), String> {
    let run = || {
        let module = naga::front::wgsl::parse_str(text).map_err(|error| error.to_string())?;
        let info = Validator::new(ValidationFlags::all(), capabilities)
            .validate(&module)
            .map_err(|error| with_causes(error.as_inner()))?;
        Ok((module, info))
    };
    catch_unwind(run).unwrap_or_else(|_| Err("naga panicked".to_owned()))
}

fn with_causes(error: &(dyn Error + 'static)) -> String {
    let causes = successors(Some(error), |&error| error.source());
    Vec::from_iter(causes.map(ToString::to_string)).join(": ")
}

/// Holds each offset, size and stride that naga has in a buffer or in immediate data to `reflection`.
pub fn compare_layouts(module: &Module, reflection: Reflection<'_>) -> Result<(), String> {
    let resources = reflection.resources().map(|one| (one.name(), one.ty()));
    let immediates = reflection.immediates().map(|one| (one.name(), one.ty()));
    for (name, ours) in resources.chain(immediates) {
        let (_, variable) = (module.global_variables.iter())
            .find(|(_, variable)| variable.name.as_deref() == Some(name))
            .ok_or_else(|| format!("naga has no variable `{name}`"))?;
        compare(module, variable.ty, ours, name)?;
    }
    Ok(())
}

fn compare(
    module: &Module,
    theirs: Handle<naga::Type>,
    ours: Type<'_>,
    path: &str,
) -> Result<(), String> {
    let same = |what: &str, theirs: u32, ours: u32| match theirs == ours {
        true => Ok(()),
        false => Err(format!("naga gives `{path}` {what} {theirs}, not {ours}")),
    };
    let theirs = &module.types[theirs].inner;
    match (theirs, ours.kind()) {
        (TypeInner::Struct { members, .. }, TypeKind::Struct) => {
            for (theirs, ours) in members.iter().zip(ours.members()) {
                let name = ours.name();
                same(&format!("`{name}` at"), theirs.offset, ours.offset())?;
                compare(module, theirs.ty, ours.ty(), &format!("{path}.{name}"))?;
            }
        }
        (
            &TypeInner::Array { base, stride, .. },
            TypeKind::Array {
                element,
                stride: ours,
                ..
            },
        ) => {
            same("the stride", stride, ours)?;
            compare(module, base, element, &format!("{path}[]"))?;
        }
        _ => {}
    }
    same("the size", theirs.size(module.to_ctx()), ours.size())
}

/// Whether an error of `require_naga` is about what naga takes, and only misreads on Direct3D.
pub fn is_misreading(error: &wgsl_const::runtime::Diagnostic) -> bool {
    error.message().starts_with("on Direct3D")
}
