//! The back end on wgpu.

mod commands;
mod memory;
mod pipelines;
mod timing;

use wgsl_const_gpu::Projection;

use crate::bindings::{self, Sealed};
use crate::error::Result;
use crate::lower::lower;
use crate::store::Form;
use crate::{Backend, Bindings, Error, ErrorKind, Options, Program};
pub use commands::Commands;
use memory::Memory;
use pipelines::Pipelines;
pub use timing::Timer;

/// Compiles programs for one device. It keeps their pipelines, so keep it.
#[derive(Debug)]
pub struct Gpu {
    options: Options,
    pipelines: Pipelines,
}

impl Sealed for Gpu {}

impl Backend for Gpu {
    type Buffer = wgpu::Buffer;
    type Texture = wgpu::Texture;
}

impl bindings::Memory for wgpu::Buffer {
    fn form(&self) -> Form {
        Form::Buffer {
            size: self.size(),
            usage: self.usage(),
        }
    }
}

impl bindings::Memory for wgpu::Texture {
    fn form(&self) -> Form {
        match (
            self.dimension(),
            self.depth_or_array_layers(),
            self.sample_count(),
        ) {
            _ if self
                .usage()
                .contains(wgpu::TextureUsages::TRANSIENT_ATTACHMENT) =>
            {
                Form::Unusable
            }
            (wgpu::TextureDimension::D2, 1, 1) => Form::Texture {
                size: [self.width(), self.height()],
                format: self.format(),
                usage: self.usage(),
            },
            _ => Form::Unusable,
        }
    }
}

fn refused(error: wgsl_const_gpu::Error) -> Error {
    // On the web, wgpu's errors cannot leave their thread.
    #[cfg(target_family = "wasm")]
    let error = error.to_string();
    Error::caused(ErrorKind::Backend, error)
}

impl Gpu {
    /// Any device with WebGPU's default limits will do. One with `PASSTHROUGH_SHADERS` takes the
    /// kernels precompiled.
    #[must_use]
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            options: Options::new(),
            pipelines: Pipelines::new(device, None),
        }
    }

    /// Sets how programs are lowered.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Has every shader run from this projection, not from the best that the device takes.
    #[must_use]
    pub fn projection(self, projection: Projection) -> Self {
        Self {
            pipelines: Pipelines::new(&self.pipelines.device, Some(projection)),
            ..self
        }
    }

    /// Checks and lowers a program, and makes its pipelines, transients and bind groups.
    ///
    /// # Errors
    /// The first fault, with its operation's path.
    pub fn compile(
        &mut self,
        program: &Program,
        bindings: &Bindings<Self>,
    ) -> Result<Commands, Error> {
        let device = self.pipelines.device.clone();
        let graph = lower(program, &bindings.externals, device.limits(), &self.options)?;
        let mut memory = Memory::new(&device, &graph, bindings);
        let steps = graph.nodes.iter().map(|node| {
            memory
                .step(&mut self.pipelines, node)
                .map_err(|error| error.at(&node.path()))
        });
        let steps = steps.collect::<Result<_>>()?;
        Ok(Commands {
            device,
            graph: graph.into(),
            steps,
        })
    }
}
