//! Shader modules: WGSL for wgpu to translate, and the one call that hands it precompiled code.

use crate::error::{at_once, capture};
use crate::one_entry::one_entry;
use crate::program::Program;
use crate::{Error, GroupLayout, Requirements, guards, metal, opengl, overrides, vulkan};
use std::collections::BTreeMap;
use wgsl_const::reflect::EntryPoint;
use wgsl_const::{Projection, ShaderRef};

/// The shader as a module for pipelines of your own, in place of `include_wgsl!`.
///
/// It is made from WGSL, so wgpu holds it against each pipeline, and overrides work as usual.
///
/// # Errors
/// If the shader lacks WGSL or a guard, the device lacks a feature that it needs, or wgpu refuses.
pub fn shader_module<'a>(
    device: &wgpu::Device,
    shader: impl Into<ShaderRef<'a>>,
) -> Result<wgpu::ShaderModule, Error> {
    let shader = shader.into();
    guards::require(shader.reflection())?;
    // SAFETY: it has every guard.
    unsafe { unguarded_shader_module(device, shader) }
}

/// As [`shader_module`], but wgpu leaves out the index clamps and loop caps that `Options::without`
/// names. Zeroing is up to each pipeline's `zero_initialize_workgroup_memory`.
///
/// # Errors
/// As for `shader_module`, whatever the guards.
///
/// # Safety
/// As for [`trust_unguarded`](crate::ComputeBuilder::trust_unguarded), in every use of the module.
pub unsafe fn unguarded_shader_module<'a>(
    device: &wgpu::Device,
    shader: impl Into<ShaderRef<'a>>,
) -> Result<wgpu::ShaderModule, Error> {
    let shader = shader.into().with_fallback();
    if shader.wgsl().is_none() {
        return Err(Error::MissingProjection {
            shader: shader.reflection().name().to_owned(),
            freeze: Projection::Wgsl,
            reason: "wgpu checks a pipeline of your own only against WGSL".to_owned(),
        });
    }
    Requirements::of(shader).check_features(device.features())?;
    // SAFETY: the caller's promise.
    unsafe { from_wgsl(device, shader, shader.reflection().entry_points()) }
}

/// Hands wgpu the WGSL of `shader`, for pipelines of these entry points.
///
/// # Safety
/// The shader has every guard, or the user has vouched for it.
unsafe fn from_wgsl<'a>(
    device: &wgpu::Device,
    shader: ShaderRef<'_>,
    entry_points: impl IntoIterator<Item = EntryPoint<'a>>,
) -> Result<wgpu::ShaderModule, Error> {
    let backend = device.adapter_info().backend;
    if backend == wgpu::Backend::Gl
        && let Some(reason) = entry_points.into_iter().find_map(opengl::misreading)
    {
        let projection = Projection::Wgsl;
        return Err(Error::UnusableProjection { projection, reason });
    }
    let wgsl = match backend {
        wgpu::Backend::BrowserWebGpu => shader.wgsl(),
        _ => shader.wgsl_for_naga(),
    };
    let mut attempt = None;
    let created = capture(device, || {
        let descriptor = wgpu::ShaderModuleDescriptor {
            label: Some(shader.reflection().name()),
            source: wgpu::ShaderSource::Wgsl(wgsl.unwrap_or_default().into()),
        };
        let checks = guards::runtime_checks(shader.reflection());
        // SAFETY: the caller's promise.
        let module = unsafe { device.create_shader_module_trusted(descriptor, checks) };
        attempt = Some(module.clone());
        module
    });
    created.map_err(|error| with_compiler_messages(error, attempt))
}

/// A stage that is ready for a pipeline descriptor.
pub(crate) struct Module<'a> {
    pub(crate) module: wgpu::ShaderModule,
    pub(crate) entry_point: &'a str,
    constants: BTreeMap<String, f64>,
}

impl<'a> Module<'a> {
    pub(crate) fn constants(&self) -> Vec<(&str, f64)> {
        self.constants
            .iter()
            .map(|(key, value)| (key.as_str(), *value))
            .collect()
    }

    /// Hands WGSL to wgpu.
    ///
    /// # Safety
    /// As for [`from_wgsl`].
    pub(crate) unsafe fn translated(
        device: &wgpu::Device,
        program: Program<'a>,
        constants: &[(&str, f64)],
        specialise: Option<overrides::Specialise>,
    ) -> Result<Self, Error> {
        let mut values = overrides::keyed(constants, program);
        // Lowered WGSL has no overrides left, so it is made again with these values.
        let is_lowered = program.shader.code(Projection::LoweredWgsl).is_some()
            && device.adapter_info().backend != wgpu::Backend::BrowserWebGpu;
        let remade = match specialise {
            Some(specialise) if is_lowered && let Some((name, value)) = values.pop_first() => {
                values.clear();
                let invalid = |error: wgsl_const::runtime::Diagnostic| Error::InvalidOverride {
                    name,
                    value,
                    reason: error.message().into(),
                };
                Some(specialise(constants, program).map_err(invalid)?)
            }
            _ => None,
        };
        let shader = remade.as_ref().map_or(program.shader, ShaderRef::from);
        Ok(Self {
            // SAFETY: the caller's promise. What is made again has every guard.
            module: unsafe { from_wgsl(device, shader, [program.entry]) }?,
            entry_point: program.entry.name(),
            constants: values,
        })
    }

    /// Hands SPIR-V or MSL to wgpu, or says why the device cannot run it.
    ///
    /// # Safety
    /// `program` must have been checked against the device and `groups`, with no obstacle found,
    /// and have every guard unless the user has vouched for it. The module may go only to a pipeline of that layout.
    pub(crate) unsafe fn precompiled(
        device: &wgpu::Device,
        Program { shader, entry }: Program<'a>,
        projection: Projection,
        groups: &[Option<GroupLayout>],
        has_immediates: bool,
    ) -> Result<Self, String> {
        let mut descriptor = wgpu::ShaderModuleDescriptorPassthrough {
            label: Some(shader.reflection().name()),
            ..Default::default()
        };
        let groups = groups.iter().map(Option::as_ref);
        let entry_point = if projection == Projection::Msl {
            let groups: Vec<_> = groups
                .map(|group| group.map(GroupLayout::for_metal).unwrap_or_default())
                .collect();
            let mut entries = groups.iter().flat_map(|group| group.entries);
            if entries.any(|it| {
                it.count.is_some()
                    || matches!(it.ty, wgpu::BindingType::AccelerationStructure { .. })
            }) {
                return Err("only WGSL runs on Metal with a binding array or acceleration structure in its layout".to_owned());
            }
            let msl = shader.msl().unwrap_or_default();
            descriptor.msl = Some(metal::fit(msl, entry, &groups, has_immediates)?.into());
            entry.msl_name()
        } else {
            let groups: Vec<_> = groups
                .map(|group| group.map_or(&[][..], GroupLayout::entries))
                .collect();
            let is_lavapipe = device.adapter_info().driver == "llvmpipe";
            let sized =
                vulkan::size_arrays(shader.spirv().unwrap_or_default(), &groups, is_lavapipe);
            let spirv = vulkan::renumber(one_entry(&sized, entry.name()), &groups);
            descriptor.spirv = Some(spirv.into_owned().into());
            entry.name()
        };
        #[cfg(not(wgsl_only))]
        descriptor
            .entry_points
            .to_mut()
            .push(wgpu::PassthroughShaderEntryPoint {
                name: entry_point.into(),
                workgroup_size: entry.workgroup_size().unwrap_or([1; 3]).into(),
            });
        // SAFETY: only the compiler makes a `ShaderRef`, so the code is valid, guards its own
        // accesses unless its reflection says otherwise, and matches its reflection. The caller has
        // checked that reflection, and the code now has the layouts' numbers and lengths.
        let created = capture(device, || unsafe {
            device.create_shader_module_passthrough(descriptor)
        });
        Ok(Self {
            module: created.map_err(|error| refusal(projection, &error))?,
            entry_point,
            constants: BTreeMap::new(),
        })
    }
}

/// The reason to give when the system's compiler refuses precompiled code.
pub(crate) fn refusal(projection: Projection, error: &Error) -> String {
    let error = error.to_string();
    let error = error.split_whitespace().collect::<Vec<_>>().join(" ");
    match projection {
        Projection::Msl => format!(
            "Apple's compiler refused the MSL, which needs macOS 11 or iOS 14; wgpu logs its \
             message ({error})"
        ),
        _ => format!("the driver refused the `{projection}` ({error})"),
    }
}

/// wgpu's error says only that a module was refused. The module has the reason.
fn with_compiler_messages(mut error: Error, module: Option<wgpu::ShaderModule>) -> Error {
    if let Error::Wgpu(error) = &mut error
        && let wgpu::Error::Validation { description, .. } = &mut **error
        && let Some(info) = module.and_then(|module| at_once(module.get_compilation_info()))
    {
        description.extend(info.messages.into_iter().map(|it| it.message));
    }
    error
}
