//! Render pipelines.

use crate::methods::{builder_methods, pipeline_methods};
use crate::pipeline::{Common, Draw, Settings};
use crate::program::Program;
use crate::{Error, VertexBuffers, interface};
use std::num::NonZeroU32;
use wgsl_const::ShaderRef;
use wgsl_const::host::VertexLayout;
use wgsl_const::reflect::{EntryPoint, Stage};

/// A render pipeline, with the layouts of its entry points.
#[derive(Clone, Debug)]
pub struct Render {
    pipeline: wgpu::RenderPipeline,
    common: Common,
}

/// Describes a [`Render`] pipeline. Made by [`Render::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct RenderBuilder<'a> {
    vertex: (ShaderRef<'a>, &'a str),
    fragment: Option<(ShaderRef<'a>, &'a str)>,
    buffers: VertexBuffers,
    targets: Vec<Option<wgpu::ColorTargetState>>,
    primitive: wgpu::PrimitiveState,
    depth_stencil: Option<wgpu::DepthStencilState>,
    multisample: wgpu::MultisampleState,
    multiview_mask: Option<NonZeroU32>,
    trusts_indices: bool,
    settings: Settings<'a>,
}

impl Render {
    /// Starts a pipeline from its `@vertex` entry point.
    pub fn builder<'a>(
        shader: impl Into<ShaderRef<'a>>,
        entry_point: &'a str,
    ) -> RenderBuilder<'a> {
        RenderBuilder {
            vertex: (shader.into(), entry_point),
            fragment: None,
            buffers: VertexBuffers::default(),
            targets: Vec::new(),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            trusts_indices: false,
            settings: Settings::default(),
        }
    }

    /// wgpu's pipeline.
    #[must_use]
    pub fn pipeline(&self) -> &wgpu::RenderPipeline {
        &self.pipeline
    }

    pipeline_methods!();
}

impl<'a> RenderBuilder<'a> {
    /// Sets the `@fragment` entry point, which may be in another shader.
    pub fn fragment(mut self, shader: impl Into<ShaderRef<'a>>, entry_point: &'a str) -> Self {
        self.fragment = Some((shader.into(), entry_point));
        self
    }

    /// Adds the vertex buffers that `vertex_layout!` describes, in the next slots.
    pub fn vertex_layout(mut self, layout: &VertexLayout) -> Self {
        for buffer in VertexBuffers::new(layout).iter() {
            self.buffers.push(&buffer);
        }
        self
    }

    /// Adds a vertex buffer as wgpu describes it, in the next slot.
    pub fn vertex_buffer(mut self, layout: wgpu::VertexBufferLayout<'_>) -> Self {
        self.buffers.push(&layout);
        self
    }

    /// Adds a colour target at the next location: a `TextureFormat` or a `ColorTargetState`.
    pub fn target(mut self, target: impl Into<wgpu::ColorTargetState>) -> Self {
        self.targets.push(Some(target.into()));
        self
    }

    /// Leaves the next location without a colour target.
    pub fn skip_target(mut self) -> Self {
        self.targets.push(None);
        self
    }

    /// Sets the topology, culling and so on.
    pub fn primitive(mut self, state: wgpu::PrimitiveState) -> Self {
        self.primitive = state;
        self
    }

    /// Sets the depth and stencil attachment.
    pub fn depth_stencil(mut self, state: wgpu::DepthStencilState) -> Self {
        self.depth_stencil = Some(state);
        self
    }

    /// Sets multisampling.
    pub fn multisample(mut self, state: wgpu::MultisampleState) -> Self {
        self.multisample = state;
        self
    }

    /// Draws to several layers at once: one for each bit of `mask`, which must be the pass's too.
    pub fn multiview(mut self, mask: u32) -> Self {
        self.multiview_mask = NonZeroU32::new(mask);
        self
    }

    /// Lets Metal run MSL although the pipeline has per-vertex buffers. Nothing there checks an
    /// index against the buffer's size, so without this such a pipeline takes WGSL on Metal.
    ///
    /// # Safety
    /// In every indexed draw with this pipeline, each index plus the base vertex must be in range
    /// for every per-vertex buffer.
    pub unsafe fn trust_indices(mut self) -> Self {
        self.trusts_indices = true;
        self
    }

    builder_methods!();

    /// Checks the entry points against each other, the vertex buffers, the targets, the device and
    /// their layouts, and creates the pipeline.
    ///
    /// # Errors
    /// For any mismatch among those, or if a shader has no projection that the device can run.
    pub fn build(&self, device: &wgpu::Device) -> Result<Render, Error> {
        let vertex = Program::new(self.vertex.0, self.vertex.1, Stage::Vertex)?;
        let mut programs = vec![vertex];
        let attributes: Vec<_> = self
            .buffers
            .iter()
            .flat_map(|buffer| buffer.attributes.to_vec())
            .collect();
        interface::check_vertex_inputs(vertex.entry, &attributes)?;
        interface::check_point_size(vertex.entry, self.primitive.topology, &device.limits())?;
        if let Some((shader, name)) = self.fragment {
            let fragment = Program::new(shader, name, Stage::Fragment)?;
            interface::check_fragment_inputs(vertex.entry, fragment.entry)?;
            interface::check_targets(fragment.entry, &self.targets)?;
            interface::check_depth(fragment.entry, self.depth_stencil.as_ref())?;
            programs.push(fragment);
        } else if let Some((location, target)) = interface::located(&self.targets).next() {
            let reason = "has no fragment stage to write it".to_owned();
            return Err(Error::ColorTarget {
                location,
                format: target.format,
                reason,
            });
        }
        let draw = Draw {
            vertex_buffers: self.buffers.iter().len(),
            metal_obstacle: self.metal_obstacle(vertex.entry),
        };
        let (pipeline, common) =
            self.settings
                .build(device, &programs, draw, |layout, modules| {
                    let constants: Vec<_> =
                        modules.iter().map(|module| module.constants()).collect();
                    let options = |stage: usize| wgpu::PipelineCompilationOptions {
                        constants: &constants[stage],
                        ..Default::default()
                    };
                    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                        label: self.settings.label.or(Some(self.vertex.1)),
                        layout: Some(layout),
                        vertex: wgpu::VertexState {
                            module: &modules[0].module,
                            entry_point: Some(modules[0].entry_point),
                            compilation_options: options(0),
                            buffers: &self.buffers.layouts(),
                        },
                        fragment: modules.get(1).map(|fragment| wgpu::FragmentState {
                            module: &fragment.module,
                            entry_point: Some(fragment.entry_point),
                            compilation_options: options(1),
                            targets: &self.targets,
                        }),
                        primitive: self.primitive,
                        depth_stencil: self.depth_stencil.clone(),
                        multisample: self.multisample,
                        multiview_mask: self.multiview_mask,
                        cache: self.settings.cache,
                    })
                })?;
        Ok(Render { pipeline, common })
    }

    pub(crate) fn shaders(&self) -> Vec<ShaderRef<'a>> {
        let stages = [Some(self.vertex), self.fragment].into_iter().flatten();
        stages.map(|(shader, _)| shader).collect()
    }

    /// Has it build other [`shaders`](Self::shaders), for the bind groups of `old`.
    pub(crate) fn in_place_of(mut self, old: &Render, shaders: &[ShaderRef<'a>]) -> Self {
        self.vertex.0 = shaders[0];
        self.fragment = self.fragment.map(|(_, name)| (shaders[1], name));
        self.settings.kept = Some(old.common.layouts.clone());
        self
    }

    /// What wgpu does for WGSL on Metal but not for precompiled MSL, if this pipeline needs it.
    fn metal_obstacle(&self, vertex: EntryPoint<'_>) -> Option<&'static str> {
        let is_indexed = |buffer: wgpu::VertexBufferLayout<'_>| {
            buffer.step_mode == wgpu::VertexStepMode::Vertex && !buffer.attributes.is_empty()
        };
        if self.buffers.iter().any(is_indexed) && !self.trusts_indices {
            Some("Metal does not check indices into vertex buffers (see `trust_indices`)")
        } else if self.primitive.topology == wgpu::PrimitiveTopology::PointList {
            Some("the MSL writes no point size")
        } else if vertex.outputs().any(|output| output.is_invariant()) {
            Some("wgpu keeps `@invariant` on Metal only for WGSL")
        } else {
            None
        }
    }
}
