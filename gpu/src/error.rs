//! Everything that can be wrong between a shader, its pipeline and the device.

use std::task::{Context, Poll, Waker};
use wgsl_const::reflect::Stage;
use wgsl_const::{Guard, Projection};

/// Why a pipeline, layout or bind group could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    /// The shader has no entry point of that name.
    #[error("`{shader}` has no entry point `{name}`; it has {}", list(.known))]
    #[non_exhaustive]
    UnknownEntryPoint {
        shader: String,
        name: String,
        known: Vec<String>,
    },

    /// The entry point belongs to another stage.
    #[error("`{name}` is a {found} entry point, but a {expected} one is needed")]
    #[non_exhaustive]
    WrongStage {
        name: String,
        expected: Stage,
        found: Stage,
    },

    /// The shader does not have the shape that a `Filter` runs.
    #[error("`{shader}` is not a filter: it must {reason}")]
    #[non_exhaustive]
    NotAFilter {
        shader: String,
        reason: &'static str,
    },

    /// The shader lacks the projection that the device needs.
    #[error(
        "`{shader}` has no projection that this device can run: {reason}; freeze it with `{freeze}`"
    )]
    #[non_exhaustive]
    MissingProjection {
        shader: String,
        freeze: Projection,
        reason: String,
    },

    /// The projection that was asked for cannot be used here.
    #[error("the `{projection}` projection cannot be used: {reason}")]
    #[non_exhaustive]
    UnusableProjection {
        projection: Projection,
        reason: String,
    },

    /// The adapter or device lacks features that the shader needs.
    #[error("the shader needs features that the device lacks: {features}")]
    #[non_exhaustive]
    MissingFeatures { features: wgpu::Features },

    /// The adapter or device falls short of WebGPU in a way that the shader needs.
    #[error("the shader needs downlevel flags that the device lacks: {flags:?}")]
    #[non_exhaustive]
    MissingDownlevelFlags { flags: wgpu::DownlevelFlags },

    /// The shader needs more than a limit allows.
    #[error("the shader needs `{limit}` to be {needed}, but the device has {available}")]
    #[non_exhaustive]
    LimitExceeded {
        limit: &'static str,
        needed: u64,
        available: u64,
    },

    /// wgpu has no way to do something that the shader or layout asks for.
    #[error("{what} is not supported")]
    #[non_exhaustive]
    Unsupported { what: &'static str },

    /// A name is not among the resources of the pipeline or group.
    #[error("no resource in use here is named `{name}`; there are {}", list(.known))]
    #[non_exhaustive]
    UnknownResource { name: String, known: Vec<String> },

    /// The pipeline has no bind group at that index.
    #[error("the pipeline uses nothing in group {group}")]
    #[non_exhaustive]
    UnknownGroup { group: u32 },

    /// A layout does not fit a resource, or two users of one binding disagree.
    #[error("`{name}` at @group({group}) @binding({binding}) does not fit its layout: {reason}")]
    #[non_exhaustive]
    LayoutMismatch {
        name: String,
        group: u32,
        binding: u32,
        reason: String,
    },

    /// A filtering sampler meets a texture that cannot be filtered.
    #[error(
        "`{sampler}` filters, but `{texture}`, which it samples, is not filterable in its layout"
    )]
    #[non_exhaustive]
    Filtering { texture: String, sampler: String },

    /// A bind group lacks the resources in `names`, of which `name` is the first.
    #[error("nothing was given for {} in group {group}", list(.names))]
    #[non_exhaustive]
    MissingResource {
        name: String,
        names: Vec<String>,
        group: u32,
    },

    /// A bind group was given a resource twice.
    #[error("`{name}` was given twice")]
    #[non_exhaustive]
    DuplicateResource { name: String },

    /// A resource is of the wrong sort, such as a sampler for a buffer.
    #[error("`{name}` must be {expected}")]
    #[non_exhaustive]
    WrongResource {
        name: String,
        expected: &'static str,
    },

    /// A filter was given the parameters of another family.
    #[error("`{name}` takes a `{expected}`, but was given a `{given}`")]
    #[non_exhaustive]
    WrongType {
        name: String,
        expected: &'static str,
        given: &'static str,
    },

    /// A bound buffer is too small.
    #[error("`{name}` needs at least {needed} bytes, but {bound} are bound")]
    #[non_exhaustive]
    BufferTooSmall {
        name: String,
        needed: u64,
        bound: u64,
    },

    /// A binding array was given no resource, or more than its layout has room for.
    #[error("`{name}` takes from 1 to {most} resources, but was given {given}")]
    #[non_exhaustive]
    ArrayLength {
        name: String,
        most: u32,
        given: usize,
    },

    /// No override has that name or id.
    #[error("there is no override `{name}`; there are {}", list(.known))]
    #[non_exhaustive]
    UnknownOverride { name: String, known: Vec<String> },

    /// An override cannot take that value at run time.
    #[error("the override `{name}` cannot be set to {value}: {reason}")]
    #[non_exhaustive]
    InvalidOverride {
        name: String,
        value: f64,
        reason: String,
    },

    /// The workgroup size depends on an override that has no value.
    #[error(
        "the workgroup size of `{entry_point}` depends on an override with no value; give it one with `constant`, or with `Options` when compiling"
    )]
    #[non_exhaustive]
    UnknownWorkgroupSize { entry_point: String },

    /// A vertex input has no attribute, or one of another numeric type.
    #[error("the vertex input `@location({location}) {name}` {reason}")]
    #[non_exhaustive]
    VertexInput {
        name: String,
        location: u32,
        reason: String,
    },

    /// A fragment input does not match the vertex stage's output.
    #[error("the fragment input `@location({location}) {name}` {reason}")]
    #[non_exhaustive]
    FragmentInput {
        name: String,
        location: u32,
        reason: String,
    },

    /// A colour target does not match the fragment stage's output.
    #[error("colour target {location} ({format:?}) {reason}")]
    #[non_exhaustive]
    ColorTarget {
        location: u32,
        format: wgpu::TextureFormat,
        reason: String,
    },

    /// The fragment stage writes `frag_depth`, but the pipeline has no depth attachment.
    #[error("`{entry_point}` writes `frag_depth`, but the pipeline has no depth attachment")]
    #[non_exhaustive]
    MissingDepth { entry_point: String },

    /// The shader was compiled without a guard, and no `unsafe` code has vouched for it.
    #[error("`{shader}` was compiled without {guard}, so it needs `unsafe`: see `trust_unguarded`")]
    #[non_exhaustive]
    Unguarded { shader: String, guard: Guard },

    /// An edit of a shader's files was refused, and what was made before it stays in use.
    #[error("`{shader}` was not reloaded: {reason}")]
    #[non_exhaustive]
    Reload { shader: String, reason: String },

    /// wgpu refused. For a shader module, the message ends in what its compiler said.
    /// In a browser, such errors go to the device's error handler instead.
    #[error(transparent)]
    Wgpu(Box<wgpu::Error>),
}

fn list(names: &[String]) -> String {
    match names {
        [] => "none".to_owned(),
        names => format!("`{}`", names.join("`, `")),
    }
}

/// Runs `create`, and returns what wgpu objects to instead of letting it panic.
pub fn capture<T>(device: &wgpu::Device, create: impl FnOnce() -> T) -> Result<T, Error> {
    // A browser answers later, so a scope would only hide its errors.
    if device.adapter_info().backend == wgpu::Backend::BrowserWebGpu {
        return Ok(create());
    }
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let [outer, middle, inner] =
        [Internal, Validation, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let created = create();
    let errors = [inner, middle, outer].map(|scope| at_once(scope.pop()).flatten());
    match errors.into_iter().flatten().next() {
        Some(error) => Err(Error::Wgpu(Box::new(error))),
        None => Ok(created),
    }
}

/// The result of one of wgpu's futures, which are ready from the start except in a browser.
pub(crate) fn at_once<T>(future: impl Future<Output = T>) -> Option<T> {
    match std::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}
