//! The traits that the types of the compiler and of the wgpu layer have.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use wgsl_const::runtime::{Compiled, Diagnostic, Severity};
use wgsl_const::{Artifact, Options, Projection, Shader, ShaderRef, Source, host, reflect::*};
use wgsl_const_gpu as gpu;

implement!([Clone, Debug, Send, Sync, Unpin, UnwindSafe, RefUnwindSafe]:
    Artifact, Compiled, host::VertexLayout);
implement!([Copy, Debug, Send, Sync, Unpin, UnwindSafe, RefUnwindSafe]:
    Shader, ShaderRef, Source, Options, host::HostLayout, Reflection, EntryPoint, Resource, Immediate,
    Override, SampledPair, Varying, Type, TypeKind, Member, Function, Parameter, Value);
implement!([Copy, Debug, Eq, Send, Sync]:
    Resource, MetalSlots, Span, Texture, ArrayLength, host::VertexBuffer, host::VertexAttribute,
    host::VertexComponent);
implement!([Copy, Debug, Eq, Hash, Send, Sync]: ResourceKind);
implement!([Copy, Debug, Display, Eq, Hash, Send, Sync]:
    Projection, Severity, Access, AddressSpace, Builtin, Extension, Interpolation, SampleType, Sampling,
    Scalar, Stage, TexelFormat, TextureDimension);
implement!([Clone, Debug, ExactSizeIterator, Send, Sync]:
    List<EntryPoint>, List<Function>, List<Immediate>, List<Member>, List<Override>, List<Parameter>,
    List<Resource>, List<SampledPair>, List<Type>, List<Varying>);
implement!([Clone, Error, Send, Sync]: Diagnostic, host::LayoutMismatch);
implement!([Eq]: Diagnostic);
implement!([PartialEq]: Value);
implement!([Display]: Type);
implement!([Default]: Options);

implement!([Clone, Debug, Send, Sync]:
    gpu::Compute, gpu::ComputeBuilder, gpu::Render, gpu::RenderBuilder, gpu::Filter, gpu::FilterPass,
    gpu::GroupLayout, gpu::GroupLayoutBuilder);
implement!([Clone, Debug, Default, Eq, Send, Sync]: gpu::Requirements);
implement!([Error, Send, Sync]: gpu::Error);
