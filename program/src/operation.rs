//! The tree that a program is.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use wgsl_const::ShaderRef;

use crate::kernels::{Code, Word};
use crate::value::{Input, Value, ValueId};
use crate::{Image, SparseMatrix};

#[derive(Clone, Debug)]
pub struct Operation {
    pub name: String,
    pub work: Work,
}

#[derive(Clone, Debug)]
pub enum Work {
    Arithmetic {
        code: Code,
        word: Word,
        result: ValueId,
        operands: Vec<Input>,
    },
    /// Without a product, it copies bits.
    Elementwise {
        output: ValueId,
        product: Option<[Input; 2]>,
        addend: Input,
    },
    Dot {
        result: ValueId,
        vectors: [ValueId; 2],
    },
    SparseProduct {
        output: ValueId,
        matrix: SparseMatrix,
        source: ValueId,
    },
    Dispatch(Box<Invocation<Dispatch>>),
    Draw(Box<Invocation<Draw>>),
    Clear {
        target: Image,
        color: [f32; 4],
    },
    CopyImage {
        target: Image,
        source: Image,
    },
    Group(Vec<Operation>),
    Branch {
        predicate: ValueId,
        then: Vec<Operation>,
        otherwise: Vec<Operation>,
    },
    Loop {
        predicate: Option<ValueId>,
        most: u32,
        body: Vec<Operation>,
    },
    Custom {
        operation: Arc<dyn Any + Send + Sync>,
        type_name: &'static str,
    },
    /// Building never fails. A fault waits here until the program is compiled.
    #[cfg(any(feature = "filters", feature = "canvas"))]
    Refused(crate::Error),
}

/// A shader, and what its variables stand for.
#[derive(Clone, Debug)]
pub struct Invocation<K> {
    pub shader: ShaderRef<'static>,
    pub arguments: Vec<(String, Argument)>,
    pub kind: K,
}

#[derive(Clone, Debug)]
pub enum Argument {
    Value(Value),
    /// A value of which all is written and none read.
    Output(Value),
    Data(Arc<[u8]>),
    Sampler(Sampler),
}

pub type Sampler = (wgpu::FilterMode, wgpu::AddressMode);

/// What a [`Call`](crate::Call) of a compute shader has besides its arguments.
#[derive(Clone, Debug)]
pub struct Dispatch {
    pub(crate) entry: String,
    pub(crate) invocations: Option<[u32; 3]>,
    pub(crate) is_piecewise: bool,
}

/// What a [`Call`](crate::Call) of a vertex and a fragment shader has besides its arguments.
#[derive(Clone, Debug)]
pub struct Draw {
    pub(crate) entries: [String; 2],
    pub(crate) target: Image,
    pub(crate) vertices: Range<u32>,
    pub(crate) instances: u32,
    pub(crate) blend: Blend,
}

/// How a fragment meets the pixel under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// It takes the pixel's place.
    #[default]
    Replace,
    /// It lies over the pixel. Both are premultiplied.
    Over,
}
