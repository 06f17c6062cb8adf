//! Records a graph into an encoder.

use std::ops::Range;
use std::sync::Arc;

use wgpu::{CommandEncoder, LoadOp};

use crate::Graph;

/// A compiled program. It holds on to its transients and to the memory that was bound.
#[derive(Clone, Debug)]
pub struct Commands {
    pub(super) device: wgpu::Device,
    pub(super) graph: Arc<Graph>,
    /// One for each node.
    pub(super) steps: Vec<Step>,
}

/// A buffer and an offset.
type Place = (wgpu::Buffer, u64);

#[derive(Clone, Debug)]
pub enum Step {
    Dispatch {
        pipeline: wgpu::ComputePipeline,
        arguments: Arguments,
        workgroups: [u32; 3],
    },
    Draw {
        pipeline: wgpu::RenderPipeline,
        arguments: Arguments,
        target: wgpu::TextureView,
        vertices: Range<u32>,
        instances: u32,
        /// A pass has no barriers, which a draw needs if it stores or has a storage texture.
        needs_own_pass: bool,
    },
    Clear {
        target: wgpu::TextureView,
        color: wgpu::Color,
    },
    CopyBuffer {
        target: Place,
        source: Place,
        size: u64,
    },
    CopyTexture {
        target: wgpu::Texture,
        source: wgpu::Texture,
    },
}

#[derive(Clone, Debug)]
pub struct Arguments {
    pub groups: Vec<(u32, wgpu::BindGroup)>,
    pub immediate: Option<Arc<[u8]>>,
    pub launch: Option<Place>,
}

impl Commands {
    /// The nodes, with their operations and memory.
    #[must_use]
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Adds the whole program to `encoder`. It can be recorded any number of times.
    pub fn record(&self, encoder: &mut CommandEncoder) {
        let mut recorder = Recorder::new(encoder);
        self.graph
            .order()
            .for_each(|node| recorder.record(&self.steps[node], None));
    }
}

/// A set of queries, and the first of the two that take a pass's start and end.
pub type Stamps<'a> = Option<(&'a wgpu::QuerySet, u32)>;

/// Keeps a pass open for as many steps as can share it. wgpu puts the barriers between them.
pub struct Recorder<'a> {
    encoder: &'a mut CommandEncoder,
    compute: Option<wgpu::ComputePass<'static>>,
    render: Option<(wgpu::RenderPass<'static>, wgpu::TextureView)>,
}

/// Sets what both sorts of pass take.
macro_rules! prepare {
    ($pass:expr, $pipeline:expr, $arguments:expr) => {
        $pass.set_pipeline($pipeline);
        for (index, group) in &$arguments.groups {
            $pass.set_bind_group(*index, group, &[]);
        }
        if let Some(bytes) = &$arguments.immediate {
            $pass.set_immediates(0, bytes);
        }
    };
}

impl<'a> Recorder<'a> {
    pub fn new(encoder: &'a mut CommandEncoder) -> Self {
        Self {
            encoder,
            compute: None,
            render: None,
        }
    }

    /// With `stamps`, the step has a pass of its own.
    pub fn record(&mut self, step: &Step, stamps: Stamps<'_>) {
        if stamps.is_some()
            || matches!(
                step,
                Step::Draw {
                    needs_own_pass: true,
                    ..
                }
            )
        {
            self.end_pass();
        }
        match step {
            Step::Dispatch {
                pipeline,
                arguments,
                workgroups: [x, y, z],
            } => {
                let pass = self.compute_pass(stamps, [true, true]);
                prepare!(pass, pipeline, arguments);
                match &arguments.launch {
                    Some((buffer, offset)) => pass.dispatch_workgroups_indirect(buffer, *offset),
                    None => pass.dispatch_workgroups(*x, *y, *z),
                }
            }
            Step::Draw {
                pipeline,
                arguments,
                target,
                vertices,
                instances,
                needs_own_pass,
            } => {
                let pass = self.render_pass(target, LoadOp::Load, stamps);
                prepare!(pass, pipeline, arguments);
                match &arguments.launch {
                    Some((buffer, offset)) => pass.draw_indirect(buffer, *offset),
                    None => pass.draw(vertices.clone(), 0..*instances),
                }
                if *needs_own_pass {
                    self.end_pass();
                }
            }
            Step::Clear { target, color } => {
                self.end_pass();
                self.render_pass(target, LoadOp::Clear(*color), stamps);
            }
            Step::CopyBuffer {
                target,
                source,
                size,
            } => self.copy(stamps, |encoder| {
                encoder.copy_buffer_to_buffer(&source.0, source.1, &target.0, target.1, *size);
            }),
            Step::CopyTexture { target, source } => self.copy(stamps, |encoder| {
                encoder.copy_texture_to_texture(
                    source.as_image_copy(),
                    target.as_image_copy(),
                    source.size(),
                );
            }),
        }
    }

    fn end_pass(&mut self) {
        (self.compute, self.render) = (None, None);
    }

    /// A copy is in no pass, so empty ones around it take its time.
    fn copy(&mut self, stamps: Stamps<'_>, copy: impl FnOnce(&mut CommandEncoder)) {
        let stamp = |recorder: &mut Self, which| {
            if stamps.is_some() {
                recorder.compute_pass(stamps, which);
            }
            recorder.end_pass();
        };
        stamp(self, [true, false]);
        copy(self.encoder);
        stamp(self, [false, true]);
    }

    fn compute_pass(
        &mut self,
        stamps: Stamps<'_>,
        [start, end]: [bool; 2],
    ) -> &mut wgpu::ComputePass<'static> {
        self.render = None;
        self.compute.get_or_insert_with(|| {
            let timestamp_writes =
                stamps.map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: start.then_some(first),
                    end_of_pass_write_index: end.then_some(first + 1),
                });
            self.encoder
                .begin_compute_pass(&wgpu::ComputePassDescriptor {
                    label: None,
                    timestamp_writes,
                })
                .forget_lifetime()
        })
    }

    fn render_pass(
        &mut self,
        target: &wgpu::TextureView,
        load: LoadOp<wgpu::Color>,
        stamps: Stamps<'_>,
    ) -> &mut wgpu::RenderPass<'static> {
        self.compute = None;
        self.render.take_if(|(_, open)| open != target);
        let (pass, _) = self.render.get_or_insert_with(|| {
            let pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: target,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations {
                        load,
                        store: wgpu::StoreOp::Store,
                    },
                })],
                timestamp_writes: stamps.map(|(query_set, first)| {
                    wgpu::RenderPassTimestampWrites {
                        query_set,
                        beginning_of_pass_write_index: Some(first),
                        end_of_pass_write_index: Some(first + 1),
                    }
                }),
                ..Default::default()
            });
            (pass.forget_lifetime(), target.clone())
        });
        pass
    }
}
