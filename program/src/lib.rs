//! Programs of many GPU passes: say what to compute, and have it lowered to wgpu.
//!
//! A [`Program`] is typed values and a tree of operations, built without a device. [`Gpu`] compiles
//! it, with the [`Bindings`] of its external values, into [`Commands`] that you record into your own
//! encoder. Loops and conditions are decided on the GPU, so nothing is read back.
//!
//! ```no_run
//! use wgsl_const_program::{Bindings, Gpu, Program, wgpu};
//!
//! # fn run(device: &wgpu::Device, buffer: &wgpu::Buffer, encoder: &mut wgpu::CommandEncoder) -> Result<(), wgsl_const_program::Error> {
//! // Halves `x` until it is shorter than 1.
//! let mut program = Program::new();
//! let x = program.external_vector::<f32>("x", 1000);
//! let is_long = |program: &mut Program| {
//!     let square = program.dot(x, x);
//!     program.less_or_equal(1.0, square)
//! };
//! let go_on = is_long(&mut program);
//! program.repeat_while("shrink", go_on, 50, |program| {
//!     program.scale(x, 0.5, x);
//!     let still = is_long(program);
//!     program.assign(go_on, still);
//! });
//!
//! let commands = Gpu::new(device).compile(&program, Bindings::new().vector(x, buffer))?;
//! commands.record(encoder);
//! # Ok(()) }
//! ```
//!
//! | Cargo feature | Adds |
//! |---|---|
//! | `cpu` | A second back end, on the interpreter |
//! | `filters` | The SVG filters as operations, such as `Program::blur` |
//! | `canvas` | `Canvas`, which fills, strokes and clips paths |

mod algebra;
mod arithmetic;
mod bindings;
mod call;
#[cfg(feature = "canvas")]
mod canvas;
#[cfg(feature = "cpu")]
pub mod cpu;
mod error;
#[cfg(feature = "filters")]
mod filters;
mod gpu;
mod graph;
mod kernels;
mod lower;
mod operation;
mod options;
mod path;
mod program;
mod storage;
mod store;
mod value;

pub use bindings::{Backend, Bindings};
pub use call::Call;
#[cfg(feature = "canvas")]
pub use canvas::{Brush, Canvas};
pub use error::{Error, ErrorKind};
pub use gpu::{Commands, Gpu, Timer};
pub use graph::{Graph, Node, NodeKind};
pub use operation::{Blend, Dispatch, Draw};
pub use options::{Lowering, Options};
pub use path::Path;
pub use program::Program;
pub use value::{
    Factor, Image, Number, Operand, Scalar, ScalarType, SparseMatrix, Value, Vector, Window,
};
/// The version of wgpu that programs are lowered to.
pub use wgpu;
/// The parameters of the filters and of the canvas.
#[cfg(any(feature = "filters", feature = "canvas"))]
pub use wgsl_const_families as families;
