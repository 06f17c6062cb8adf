//! Takes the place of `reloader` where there is no hot reload. It holds nothing and does nothing.

use crate::Error;
use std::marker::PhantomData;
use wgsl_const::ShaderRef;

pub(super) struct Reloader<T>(PhantomData<fn() -> T>);

impl<T> Reloader<T> {
    pub(super) fn new(
        _: &wgpu::Device,
        _: &[ShaderRef<'static>],
        _: impl Fn(&T, &[ShaderRef<'_>]) -> Result<T, Error>,
    ) -> Self {
        Self(PhantomData)
    }

    pub(super) fn poll(&mut self, _: &T) -> Result<Option<T>, Error> {
        Ok(None)
    }
}
