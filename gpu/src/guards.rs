//! Shaders that were compiled without some guards, which only `unsafe` code may run.

use crate::Error;
use wgsl_const::Guard;
use wgsl_const::reflect::Reflection;

/// Refuses a shader that lacks a guard. Every safe way to a device comes through here.
pub(crate) fn require(shader: Reflection<'_>) -> Result<(), Error> {
    match shader.missing_guards().next() {
        Some(guard) => Err(Error::Unguarded {
            shader: shader.name().to_owned(),
            guard,
        }),
        None => Ok(()),
    }
}

/// The guards that wgpu is to give the shader's WGSL.
pub(crate) fn runtime_checks(shader: Reflection<'_>) -> wgpu::ShaderRuntimeChecks {
    wgpu::ShaderRuntimeChecks {
        bounds_checks: shader.has_guard(Guard::IndexClamps),
        force_loop_bounding: shader.has_guard(Guard::LoopCaps),
        ..wgpu::ShaderRuntimeChecks::checked()
    }
}
