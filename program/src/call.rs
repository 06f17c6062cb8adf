//! The operations that run a shader of the user's.

use std::ops::Range;

use bytemuck::NoUninit;
use wgsl_const::ShaderRef;

use crate::operation::{Argument, Dispatch, Draw, Invocation, Work};
use crate::{Blend, Image, Program, Value};

/// Shaders.
impl Program {
    /// Runs a compute entry point.
    ///
    /// It has an invocation for each element or pixel of the first vector or image that it can
    /// write, by group and binding, or else of the first that it reads. The last workgroup may have more, so the shader
    /// must compare its index with the length.
    pub fn dispatch(
        &mut self,
        shader: impl Into<ShaderRef<'static>>,
        entry: &str,
    ) -> Call<'_, Dispatch> {
        self.dispatch_as(entry, shader.into(), entry)
    }

    /// Draws a list of triangles on `target`, with a vertex and a fragment entry point and no
    /// vertex buffer.
    pub fn draw(
        &mut self,
        shader: impl Into<ShaderRef<'static>>,
        entries: [&str; 2],
        target: Image,
        vertices: Range<u32>,
    ) -> Call<'_, Draw> {
        self.draw_as(entries[1], shader.into(), entries, target, vertices)
    }

    pub(crate) fn dispatch_as(
        &mut self,
        name: &str,
        shader: ShaderRef<'static>,
        entry: &str,
    ) -> Call<'_, Dispatch> {
        let kind = Dispatch {
            entry: entry.to_owned(),
            invocations: None,
            is_piecewise: false,
        };
        let invocation = Invocation {
            shader,
            arguments: Vec::new(),
            kind,
        };
        match self.push(name, Work::Dispatch(invocation.into())) {
            Work::Dispatch(invocation) => Call(invocation),
            _ => unreachable!("it is what was pushed"),
        }
    }

    pub(crate) fn draw_as(
        &mut self,
        name: &str,
        shader: ShaderRef<'static>,
        entries: [&str; 2],
        target: Image,
        vertices: Range<u32>,
    ) -> Call<'_, Draw> {
        let entries = entries.map(str::to_owned);
        let kind = Draw {
            entries,
            target,
            vertices,
            instances: 1,
            blend: Blend::default(),
        };
        let invocation = Invocation {
            shader,
            arguments: Vec::new(),
            kind,
        };
        match self.push(name, Work::Draw(invocation.into())) {
            Work::Draw(invocation) => Call(invocation),
            _ => unreachable!("it is what was pushed"),
        }
    }
}

/// The dispatch or draw that was just added. It takes a value for each variable that the shader
/// uses, by name. One that the shader declares but does not use is ignored.
#[derive(Debug)]
pub struct Call<'a, K>(&'a mut Invocation<K>);

impl<K> Call<'_, K> {
    /// Binds a value. The variable's access says whether it is read, written or both.
    ///
    /// A vector must be in one piece, at an offset that the device can bind, unless the dispatch is
    /// [`piecewise`](Call::piecewise).
    pub fn bind(self, name: &str, value: impl Into<Value>) -> Self {
        self.with(name, Argument::Value(value.into()))
    }

    /// Binds a value of which the shader writes all and reads nothing. Reflection cannot tell that,
    /// so a new transient needs this. Any part that the shader leaves holds another transient's data.
    pub fn output(self, name: &str, value: impl Into<Value>) -> Self {
        self.with(name, Argument::Output(value.into()))
    }

    /// Binds a copy of `value` to a uniform, a read-only storage buffer or an immediate.
    pub fn data(self, name: &str, value: &impl NoUninit) -> Self {
        self.slice(name, std::slice::from_ref(value))
    }

    /// Binds a copy of `values`, as [`data`](Self::data) does.
    pub fn slice(self, name: &str, values: &[impl NoUninit]) -> Self {
        self.with(name, Argument::Data(bytemuck::cast_slice(values).into()))
    }

    /// Binds a sampler.
    pub fn sampler(self, name: &str, filter: wgpu::FilterMode, address: wgpu::AddressMode) -> Self {
        self.with(name, Argument::Sampler((filter, address)))
    }

    pub(crate) fn with(self, name: &str, argument: Argument) -> Self {
        self.0.arguments.push((name.to_owned(), argument));
        self
    }
}

impl Call<'_, Dispatch> {
    /// Sets how many invocations it has at least, along each axis.
    pub fn invocations(self, extent: [u32; 3]) -> Self {
        self.0.kind.invocations = Some(extent);
        self
    }

    /// For a shader that takes each element alone: runs it once for each piece in which all its
    /// vectors are unbroken, with an invocation for each element. It sees the piece as the whole
    /// array.
    ///
    /// Each piece must start where the device can bind, as those of transients do if a binding holds 64
    /// elements. For other cuts, use [`Lowering::pieces`](crate::Lowering::pieces).
    pub fn piecewise(self) -> Self {
        self.0.kind.is_piecewise = true;
        self
    }
}

impl Call<'_, Draw> {
    /// Sets the number of instances, which is 1 otherwise.
    pub fn instances(self, count: u32) -> Self {
        self.0.kind.instances = count;
        self
    }

    /// Sets how fragments meet the target.
    pub fn blend(self, blend: Blend) -> Self {
        self.0.kind.blend = blend;
        self
    }
}
