//! The back end on the interpreter. It runs the same graph and the same shaders as a GPU, and stops
//! at an index out of range, a data race or a NaN.
//!
//! ```
//! use wgsl_const_program::cpu::{Buffer, Cpu};
//! use wgsl_const_program::{Bindings, Program};
//!
//! let mut program = Program::new();
//! let x = program.external_vector::<f32>("x", 2);
//! let square = program.dot(x, x);
//! program.scale(x, square, x);
//!
//! let buffer = Buffer::new(&[1.0_f32, 2.0]);
//! Cpu::new().compile(&program, Bindings::new().vector(x, &buffer))?.run()?;
//! assert_eq!(buffer.read::<f32>(), [5.0, 10.0]);
//! # Ok::<(), wgsl_const_program::Error>(())
//! ```

mod execute;
mod memory;
mod raster;

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use wgsl_const::interpreter::{Interpreter, Settings};
use wgsl_const::{Dialect, Source};

use crate::error::{Result, ensure, error};
use crate::graph::{Command, ShaderKey, Shading};
use crate::lower::lower;
use crate::store::{Origin, StoreId};
use crate::{Backend, Bindings, Error, ErrorKind, Graph, Options, Program};
pub use memory::{Buffer, Texture};

/// The most bytes of one program's own buffers and textures.
const MAX_MEMORY: u64 = i32::MAX as u64;

/// Compiles programs for the interpreter, with WebGPU's default limits. It keeps their shaders.
#[derive(Debug, Default)]
pub struct Cpu {
    options: Options,
    settings: Settings,
    shaders: HashMap<ShaderKey, Arc<Interpreter>>,
}

impl crate::bindings::Sealed for Cpu {}

impl Backend for Cpu {
    type Buffer = Buffer;
    type Texture = Texture;
}

/// A compiled program. It holds on to its transients and to the memory that was bound.
#[derive(Debug)]
pub struct Commands {
    graph: Graph,
    settings: Settings,
    shaders: HashMap<ShaderKey, Arc<Interpreter>>,
    memory: HashMap<StoreId, Buffer>,
}

impl Cpu {
    /// The default options and settings.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how programs are lowered.
    #[must_use]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Sets what the interpreter looks for, and its limits.
    #[must_use]
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Checks and lowers a program, and makes its transients.
    ///
    /// # Errors
    /// The first fault, with its operation's path.
    pub fn compile(
        &mut self,
        program: &Program,
        bindings: &Bindings<Self>,
    ) -> Result<Commands, Error> {
        let graph = lower(
            program,
            &bindings.externals,
            wgpu::Limits::default(),
            &self.options,
        )?;
        ensure!(
            graph.memory() <= MAX_MEMORY,
            Limit,
            "the program's transients take {} bytes, and the interpreter has {MAX_MEMORY}",
            graph.memory()
        );
        for node in &graph.nodes {
            if let Command::Dispatch { shading, .. } | Command::Draw { shading, .. } = &node.command
            {
                self.load(shading).map_err(|error| error.at(&node.path()))?;
            }
        }
        let buffers = bindings
            .buffers
            .iter()
            .map(|(buffer, store)| (*store, buffer.clone()));
        let textures = bindings
            .textures
            .iter()
            .map(|(texture, store)| (*store, texture.texels.clone()));
        let own = graph.own_stores().map(|(id, store)| {
            let bytes = match &store.origin {
                Origin::Filled(contents) => contents.clone(),
                _ => vec![0; store.form.bytes() as usize],
            };
            (id, Buffer::holding(bytes))
        });
        let memory = buffers.chain(textures).chain(own).collect();
        Ok(Commands {
            graph,
            settings: self.settings,
            shaders: self.shaders.clone(),
            memory,
        })
    }

    fn load(&mut self, shading: &Shading) -> Result<()> {
        if let Entry::Vacant(entry) = self.shaders.entry(shading.key()) {
            let (shader, name) = (
                shading.shader.with_fallback(),
                shading.shader.reflection().name(),
            );
            let wgsl = shader.wgsl().ok_or_else(|| {
                error!(
                    Backend,
                    "the interpreter needs `{name}` frozen with `wgsl` or `native`"
                )
            })?;
            let interpreter = Interpreter::with(
                &[Source::new(name, wgsl)],
                &wgsl_const::Options::new().dialect(Dialect::Wgpu),
            );
            entry.insert(Arc::new(interpreter.map_err(found)?));
        }
        Ok(())
    }
}

fn found(diagnostic: wgsl_const::runtime::Diagnostic) -> Error {
    Error::caused(ErrorKind::Backend, diagnostic)
}

impl Commands {
    /// The nodes, with their operations and memory.
    #[must_use]
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Runs the whole program. It can be run any number of times.
    ///
    /// # Errors
    /// What the interpreter finds or cannot do, with the operation's path. The commands before that
    /// one have taken effect.
    pub fn run(&mut self) -> Result<(), Error> {
        let mut nodes = self.graph.order().map(|index| &self.graph.nodes[index]);
        nodes.try_for_each(|node| self.execute(node).map_err(|error| error.at(&node.path())))
    }
}
