//! Compute pipelines.

use crate::methods::{builder_methods, pipeline_methods};
use crate::pipeline::{Common, Draw, Settings};
use crate::program::Program;
use crate::{Error, overrides};
use wgsl_const::reflect::Stage;
use wgsl_const::runtime::Compiled;
use wgsl_const::{Guard, Projection, ShaderRef};

/// A compute pipeline, with the layouts and workgroup size of its entry point.
#[derive(Clone, Debug)]
pub struct Compute {
    pipeline: wgpu::ComputePipeline,
    workgroup_size: [u32; 3],
    common: Common,
}

/// Describes a [`Compute`] pipeline. Made by [`Compute::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ComputeBuilder<'a> {
    shader: ShaderRef<'a>,
    entry_point: &'a str,
    settings: Settings<'a>,
}

impl Compute {
    /// Starts a pipeline for one `@compute` entry point.
    pub fn builder<'a>(
        shader: impl Into<ShaderRef<'a>>,
        entry_point: &'a str,
    ) -> ComputeBuilder<'a> {
        ComputeBuilder {
            shader: shader.into(),
            entry_point,
            settings: Settings::default(),
        }
    }

    /// wgpu's pipeline.
    #[must_use]
    pub fn pipeline(&self) -> &wgpu::ComputePipeline {
        &self.pipeline
    }

    /// The numbers in `@workgroup_size`, with the values that overrides have in this pipeline.
    #[must_use]
    pub fn workgroup_size(&self) -> [u32; 3] {
        self.workgroup_size
    }

    /// The fewest workgroups that give each point of `extent` an invocation.
    #[must_use]
    pub fn workgroups(&self, extent: [u32; 3]) -> [u32; 3] {
        std::array::from_fn(|axis| extent[axis].div_ceil(self.workgroup_size[axis]))
    }

    pipeline_methods!();
}

impl<'a> ComputeBuilder<'a> {
    builder_methods!();

    /// Checks the entry point against the device and its layouts, and creates the pipeline.
    ///
    /// # Errors
    /// For any mismatch among those, or if the shader has no projection that the device can run.
    pub fn build(&self, device: &wgpu::Device) -> Result<Compute, Error> {
        let mut program = Program::new(self.shader, self.entry_point, Stage::Compute)?;
        let specialised = self.specialised(program)?;
        if let Some(shader) = &specialised {
            program.entry = shader.reflection().entry_point(self.entry_point);
        }
        let Some(workgroup_size) = program.entry.workgroup_size() else {
            return Err(Error::UnknownWorkgroupSize {
                entry_point: self.entry_point.to_owned(),
            });
        };
        let (pipeline, common) =
            self.settings
                .build(device, &[program], Draw::default(), |layout, modules| {
                    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                        label: self.settings.label.or(Some(self.entry_point)),
                        layout: Some(layout),
                        module: &modules[0].module,
                        entry_point: Some(modules[0].entry_point),
                        compilation_options: wgpu::PipelineCompilationOptions {
                            constants: &modules[0].constants(),
                            zero_initialize_workgroup_memory: self
                                .shader
                                .reflection()
                                .has_guard(Guard::WorkgroupZeroing),
                        },
                        cache: self.settings.cache,
                    })
                })?;
        Ok(Compute {
            pipeline,
            workgroup_size,
            common,
        })
    }

    /// The shader with the values given to `constant`, which may size its workgroups and their
    /// memory. There is none if they change nothing, or if it has no WGSL to take them.
    fn specialised(&self, program: Program<'_>) -> Result<Option<Compiled>, Error> {
        let Settings {
            constants,
            specialise,
            ..
        } = &self.settings;
        let changed = overrides::changed(constants, &[program])?;
        let (Some(specialise), Some((name, value))) = (specialise, changed) else {
            return Ok(None);
        };
        let compiled = program
            .has(Projection::Wgsl)
            .then(|| specialise(constants, program));
        compiled
            .transpose()
            .map_err(|error| Error::InvalidOverride {
                name: name.to_owned(),
                value,
                reason: error.message().to_owned(),
            })
    }

    pub(crate) fn shaders(&self) -> Vec<ShaderRef<'a>> {
        vec![self.shader]
    }

    /// Has it build other [`shaders`](Self::shaders), for the bind groups of `old`.
    pub(crate) fn in_place_of(mut self, old: &Compute, shaders: &[ShaderRef<'a>]) -> Self {
        self.shader = shaders[0];
        self.settings.kept = Some(old.common.layouts.clone());
        self
    }
}
