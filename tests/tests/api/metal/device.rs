//! A `wgpu::Device` that says it is Metal, so that the gpu crate runs its Metal path unchanged.
//!
//! A real device behind it validates layouts and bind groups and runs WGSL. The stand-in for
//! Apple's compiler judges MSL. Make buffers, textures and samplers on the real device.

use super::objects::{Buffer, Group, GroupLayout, Kernel, Module, PipelineLayout, Stages};
use std::cell::RefCell;
use std::pin::Pin;
use std::sync::Arc;
use wgpu::custom::*;
use wgpu::*;
use wgsl_const_tests::metal;

/// What can go wrong on a Mac.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// Metal is of the version 2.2.
    OldSystem,
    /// The MSL compiles, but no pipeline can be made from it.
    NoPipeline,
}

#[derive(Debug)]
pub struct Metal {
    pub real: Device,
    pub fault: Option<Fault>,
}

struct Scope {
    filter: ErrorFilter,
    real: ErrorScopeGuard,
    raised: Option<Error>,
}

thread_local! {
    static SCOPES: RefCell<Vec<Scope>> = const { RefCell::new(Vec::new()) };
}

/// Reports an error that the real device does not see.
fn raise(filter: ErrorFilter, description: String) {
    let source = description.clone().into();
    SCOPES.with_borrow_mut(|scopes| {
        let scope = scopes.iter_mut().rfind(|scope| scope.filter == filter);
        scope.expect("wgpu would panic").raised = Some(match filter {
            ErrorFilter::Internal => Error::Internal {
                source,
                description,
            },
            _ => Error::Validation {
                source,
                description,
            },
        });
    });
}

impl Metal {
    fn module_of(&self, module: &ShaderModule) -> Module {
        let module: &Module = module.as_custom().unwrap();
        if self.fault == Some(Fault::NoPipeline) && matches!(module, Module::Msl { .. }) {
            raise(ErrorFilter::Internal, "the compiler service stopped".into());
        }
        module.clone()
    }
}

/// Methods that the gpu crate does not call to make pipelines and bind groups.
macro_rules! unused {
    ($($(@$safety:tt)? $name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {$(
        $($safety)? fn $name(&self, $(_: $parameter),*) $(-> $result)? {
            unimplemented!(stringify!($name))
        }
    )*};
}

impl DeviceInterface for Metal {
    fn features(&self) -> Features {
        self.real.features()
    }

    fn limits(&self) -> Limits {
        self.real.limits()
    }

    fn adapter_info(&self) -> AdapterInfo {
        AdapterInfo::new(DeviceType::IntegratedGpu, Backend::Metal)
    }

    fn create_shader_module(
        &self,
        desc: ShaderModuleDescriptor<'_>,
        _: ShaderRuntimeChecks,
    ) -> DispatchShaderModule {
        DispatchShaderModule::custom(Module::Wgsl(self.real.create_shader_module(desc)))
    }

    unsafe fn create_shader_module_passthrough(
        &self,
        desc: &ShaderModuleDescriptorPassthrough<'_>,
    ) -> DispatchShaderModule {
        let text = desc.msl.as_deref().expect("Metal takes MSL").to_owned();
        let version = if self.fault == Some(Fault::OldSystem) {
            220
        } else {
            230
        };
        let versioned =
            format!("#undef __METAL_VERSION__\n#define __METAL_VERSION__ {version}\n{text}");
        if let Err(errors) = metal::check(&versioned) {
            raise(ErrorFilter::Validation, errors);
        }
        DispatchShaderModule::custom(Module::Msl {
            text,
            function: desc.entry_points[0].name.to_string(),
            workgroup_size: desc.entry_points[0].workgroup_size.into(),
        })
    }

    fn create_bind_group_layout(
        &self,
        desc: &BindGroupLayoutDescriptor<'_>,
    ) -> DispatchBindGroupLayout {
        let mut entries = desc.entries.to_vec();
        entries.sort_by_key(|entry| entry.binding);
        let real = self.real.create_bind_group_layout(desc);
        DispatchBindGroupLayout::custom(GroupLayout { real, entries })
    }

    fn create_bind_group(&self, desc: &BindGroupDescriptor<'_>) -> DispatchBindGroup {
        let (mut entries, mut buffers) = (desc.entries.to_vec(), Vec::new());
        for entry in &mut entries {
            if let BindingResource::Buffer(BufferBinding {
                buffer,
                offset,
                size,
            }) = &mut entry.resource
            {
                *buffer = buffer.as_custom().map_or(buffer, |Buffer(real)| real);
                let end = size.map_or(buffer.size(), |size| *offset + size.get());
                buffers.push((entry.binding, buffer.clone(), *offset..end));
            }
        }
        let real = self.real.create_bind_group(&BindGroupDescriptor {
            label: desc.label,
            layout: &desc.layout.as_custom::<GroupLayout>().unwrap().real,
            entries: &entries,
        });
        DispatchBindGroup::custom(Group { real, buffers })
    }

    fn create_pipeline_layout(
        &self,
        desc: &PipelineLayoutDescriptor<'_>,
    ) -> DispatchPipelineLayout {
        let groups = desc.bind_group_layouts.iter();
        let groups: Vec<Option<GroupLayout>> = groups
            .map(|group| group.map(|it| it.as_custom().cloned().unwrap()))
            .collect();
        let real_groups: Vec<_> = groups
            .iter()
            .map(|group| Some(&group.as_ref()?.real))
            .collect();
        let real = self.real.create_pipeline_layout(&PipelineLayoutDescriptor {
            bind_group_layouts: &real_groups,
            ..desc.clone()
        });
        let has_immediates = desc.immediate_size != 0;
        DispatchPipelineLayout::custom(PipelineLayout {
            real,
            groups,
            has_immediates,
        })
    }

    fn create_compute_pipeline(
        &self,
        desc: &ComputePipelineDescriptor<'_>,
    ) -> DispatchComputePipeline {
        let module = self.module_of(desc.module);
        let layout: PipelineLayout = desc.layout.unwrap().as_custom().cloned().unwrap();
        let (real_module, entry_point) = match &module {
            Module::Wgsl(real) => (real.clone(), desc.entry_point),
            Module::Msl { .. } => {
                let source = ShaderSource::Wgsl("@compute @workgroup_size(1) fn idle() {}".into());
                (
                    self.real.create_shader_module(ShaderModuleDescriptor {
                        label: None,
                        source,
                    }),
                    None,
                )
            }
        };
        let real = self
            .real
            .create_compute_pipeline(&ComputePipelineDescriptor {
                layout: Some(&layout.real),
                module: &real_module,
                entry_point,
                ..desc.clone()
            });
        DispatchComputePipeline::custom(Kernel {
            real,
            module,
            layout,
        })
    }

    fn create_render_pipeline(
        &self,
        desc: &RenderPipelineDescriptor<'_>,
    ) -> DispatchRenderPipeline {
        let fragment = desc.fragment.as_ref().map(|fragment| fragment.module);
        let modules = [desc.vertex.module].into_iter().chain(fragment);
        DispatchRenderPipeline::custom(Stages(modules.map(|it| self.module_of(it)).collect()))
    }

    fn create_buffer(&self, desc: &BufferDescriptor<'_>) -> DispatchBuffer {
        let usage = desc.usage | BufferUsages::COPY_SRC;
        DispatchBuffer::custom(Buffer(self.real.create_buffer(&BufferDescriptor {
            usage,
            ..desc.clone()
        })))
    }

    fn push_error_scope(&self, filter: ErrorFilter) -> u32 {
        SCOPES.with_borrow_mut(|scopes| {
            let real = self.real.push_error_scope(filter);
            scopes.push(Scope {
                filter,
                real,
                raised: None,
            });
            scopes.len() as u32
        })
    }

    fn pop_error_scope(&self, _: u32) -> Pin<Box<dyn PopErrorScopeFuture>> {
        let Scope { real, raised, .. } = SCOPES.with_borrow_mut(Vec::pop).unwrap();
        Box::pin(std::future::ready(
            pollster::block_on(real.pop()).or(raised),
        ))
    }

    unused! {
        is_surface_supported(&DispatchSurface) -> bool;
        queue() -> DispatchQueue;
        create_mesh_pipeline(&MeshPipelineDescriptor<'_>) -> DispatchRenderPipeline;
        create_ray_tracing_pipeline(&RayTracingPipelineDescriptor<'_>) -> DispatchRayTracingPipeline;
        @unsafe create_pipeline_cache(&PipelineCacheDescriptor<'_>) -> DispatchPipelineCache;
        create_texture(&TextureDescriptor<'_>) -> DispatchTexture;
        create_external_texture(&ExternalTextureDescriptor<'_>, &[&TextureView]) -> DispatchExternalTexture;
        create_blas(&CreateBlasDescriptor<'_>, BlasGeometrySizeDescriptors) -> (Option<u64>, DispatchBlas);
        create_tlas(&CreateTlasDescriptor<'_>) -> DispatchTlas;
        create_sampler(&SamplerDescriptor<'_>) -> DispatchSampler;
        create_query_set(&QuerySetDescriptor<'_>) -> DispatchQuerySet;
        create_command_encoder(&CommandEncoderDescriptor<'_>) -> DispatchCommandEncoder;
        create_render_bundle_encoder(&RenderBundleEncoderDescriptor<'_>) -> DispatchRenderBundleEncoder;
        set_device_lost_callback(BoxDeviceLostCallback);
        on_uncaptured_error(Arc<dyn UncapturedErrorHandler>);
        @unsafe start_graphics_debugger_capture();
        @unsafe stop_graphics_debugger_capture();
        poll(wgt::PollType<u64>) -> Result<PollStatus, PollError>;
        get_internal_counters() -> InternalCounters;
        generate_allocator_report() -> Option<AllocatorReport>;
        destroy();
    }
}
